"""Files that appear whole or not at all."""

from __future__ import annotations

import errno
import os
import shutil
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def writable(name: str | os.PathLike[str]) -> Path:
    """Fails now if `replacing` would, and not after hours of search."""
    with _draft_for(name):
        return Path(name).absolute()  # the working folder may change meanwhile


@contextmanager
def replacing(name: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Writes beside a file, and takes its place only if the block ends without an error."""
    with _draft_for(name) as (draft, target):
        with draft.open("wb") as file:
            with suppress(FileNotFoundError, PermissionError):  # some disks have no modes
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)


@contextmanager
def _draft_for(name: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    """An empty file that lasts no longer than the block, and the file that it is to replace."""
    name = os.fspath(name)
    if os.path.basename(name) in ("", ".", ".."):  # which realpath() would make a file's name
        raise OSError(errno.EISDIR, "that names a folder; give a file's name", name)
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(os.stat(name).st_mode):
            raise OSError(errno.EINVAL, "not a regular file", name)
        open(name, "ab").close()  # replacing would get round its being read-only
    target = Path(os.path.realpath(name))
    # Not hidden, since SIGKILL leaves it behind and it may be huge.
    draft = target.parent / f"{target.name[:40]}.{os.urandom(6).hex()}.draft"
    try:
        with _removed_in_the_end(draft):
            draft.touch(exist_ok=False)
            yield draft, target
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, name) from None
        raise


@contextmanager
def _removed_in_the_end(draft: Path) -> Iterator[None]:
    """Also if the end is a signal that the program leaves alone, which skips every `finally`."""

    def clean_up() -> None:
        with suppress(OSError):
            draft.unlink()
        for number in _ENDINGS:
            if signal.getsignal(number) is end:
                signal.signal(number, signal.SIG_DFL)

    def end(number: int, _: object) -> None:
        clean_up()
        signal.raise_signal(number)

    try:
        with suppress(ValueError):  # only the main thread may catch a signal
            for number in _ENDINGS:
                if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup
                    signal.signal(number, end)
        yield
    finally:
        clean_up()
