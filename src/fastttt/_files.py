"""Files that appear whole or not at all."""

from __future__ import annotations

import errno
import gzip
import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

Write = Callable[[bytes], object]

_GZIP_LEVEL = 3  # higher ones take longer than the search does


def writable(name: str | os.PathLike[str]) -> Path:
    """Fails now, if it must, and not after hours of search."""
    path = Path(name).absolute()  # the working folder may change meanwhile
    try:
        if not os.path.basename(name):  # Path has dropped the slash at its end
            raise OSError(errno.EISDIR, "give a file's name")
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise OSError(errno.EINVAL, "not a regular file")
            path.open("ab").close()  # replacing would get round its being read-only
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None
    return path


@contextmanager
def replacing(path: Path, *, gzipped: bool = False) -> Iterator[Write]:
    """Writes beside `path`, and takes its place only if the block ends without an error."""
    target = path.resolve()
    # Not hidden, since a kill leaves it behind and it may be huge.
    draft = target.with_name(f"{target.name[:40]}.{secrets.token_hex(4)}.draft")
    try:
        with draft.open("xb") as file, packing(file) if gzipped else file as output:
            with suppress(FileNotFoundError, PermissionError):  # some disks have no modes
                shutil.copymode(target, draft)
            yield output.write
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def packing(file: BinaryIO) -> gzip.GzipFile:
    """With no name or time in it, so that the same proof is the same bytes."""
    return gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0)
