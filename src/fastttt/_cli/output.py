"""Where a command's table goes: standard output, or a file that is written all or nothing."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def open_output(name: str | None) -> Iterator[TextIO]:
    """A file takes its place only once it is whole, so a failure leaves the old one as it was."""
    if name is None or name in ("-", "/dev/stdout"):
        yield sys.stdout
        return
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
        with open(name, "w", encoding="utf-8", newline="") as out:
            yield out
        return
    target = Path(os.path.realpath(name))
    draft = target.with_name(f".fastttt-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists():
            target.open("a").close()  # replacing would get round its being read-only
        with draft.open("x", encoding="utf-8", newline="") as out:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield out
        draft.replace(target)
    except OSError as error:
        if error.filename in (str(draft), str(target)):
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
