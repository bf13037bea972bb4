"""Runs `fastttt` as a person would: in this process for speed, or on a pseudo-terminal."""

import contextlib
import io
import os
import select
import signal
import subprocess
import sys
import time
from typing import NamedTuple
from unittest import mock

import pytest

from fastttt._cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def command(*arguments, stdin=b""):
    typed = io.TextIOWrapper(
        io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin), "utf-8"
    )
    out, err = io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=typed, stdout=out, stderr=err):
        status = main([str(argument) for argument in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


def assert_refused(ran, *phrases):
    assert ran.status != 0
    assert ran.out == ""
    assert ran.err.count("\n") == 1
    assert len(ran.err) < 600
    for phrase in phrases:
        assert phrase in ran.err


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard = process, keyboard
        self._screen, self._seen = b"", 0

    @property
    def screen(self):
        return self._screen.decode(errors="replace")

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def interrupt(self):
        time.sleep(0.05)  # Python misses a signal in the microseconds before it blocks on a read
        self.process.send_signal(signal.SIGINT)

    def expect(self, text):
        """Waits for `text`, after whatever was expected last."""
        deadline = time.monotonic() + 60
        while (found := self._screen.find(text.encode(), self._seen)) < 0:
            assert self._read(deadline), f"no {text!r} in {self.screen!r}"
        self._seen = found + len(text.encode())

    def finish(self):
        deadline = time.monotonic() + 60
        while self._read(deadline):
            pass
        return self.process.wait(timeout=10)

    def _read(self, deadline):
        data = b""
        if select.select([self._keyboard], [], [], max(0, deadline - time.monotonic()))[0]:
            with contextlib.suppress(OSError):  # how Linux says that the program has ended
                data = os.read(self._keyboard, 65536)
        self._screen += data
        return bool(data)


# A test runner in the background hands its children an ignored SIGINT.
_LAUNCH = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
from fastttt._cli import main
sys.exit(main())
"""


@contextlib.contextmanager
def on_terminal(*arguments, **variables):
    ours, theirs = pytest.importorskip("pty").openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1", **variables}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [sys.executable, "-c", _LAUNCH, *arguments], env=env, **streams
    ) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)
