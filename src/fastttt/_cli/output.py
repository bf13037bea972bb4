"""Where a result goes: standard output, or a file that is written all or nothing."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TextIO

from .._files import replacing


@contextmanager
def open_output(name: str | None) -> Iterator[TextIO]:
    """A file takes its place only once it is whole, so a failure leaves the old one as it was."""
    if name is None or name in ("-", "/dev/stdout"):
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        yield sys.stdout
        return
    is_stream = os.path.exists(name) and not os.path.isfile(name)  # a pipe or a device
    with (
        open(name, "wb") if is_stream else replacing(name) as file,
        io.TextIOWrapper(file, "utf-8", newline="", line_buffering=file.isatty()) as out,
    ):
        yield out


def check_not_the_input(name: str | None, source: IO[Any]) -> None:
    """To replace the input would lose it, and what is added to it would be read without end."""
    if name not in (None, "-") and _is_same_file(name, source):
        raise ValueError("-o names the input, which would be lost; write to another file")
    for stream in [sys.stdout] * (name in (None, "-")) + [sys.stderr]:
        if _is_same_file(stream, source):
            raise ValueError("the output goes to the input file; write to another file")


def _is_same_file(target: Any, source: IO[Any]) -> bool:
    try:
        found = os.stat(target) if isinstance(target, str) else os.fstat(target.fileno())
        return stat.S_ISREG(found.st_mode) and os.path.samestat(found, os.fstat(source.fileno()))
    except OSError:  # a new file, or a stream that is no file
        return False
