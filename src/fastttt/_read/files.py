"""Where bytes become text, and where a stream is read no further than a limit.

Text is UTF-8, or the UTF-16 that Windows tools save. A byte order mark is dropped.
"""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from json import detect_encoding
from typing import IO

NOT_TEXT = "is not text in UTF-8 or UTF-16; save it as UTF-8"

_BLOCK_BYTES = 2**16


def decode(data: bytes, name: str = "the input", errors: str = "strict") -> str:
    """With `errors="replace"`, a stray byte, as in a player's name, becomes U+FFFD."""
    try:
        return data.decode(detect_encoding(data), errors)
    except UnicodeError:
        raise UnicodeError(f"{name} {NOT_TEXT}") from None


def read_text(
    stream: IO[bytes], most_bytes: int, name: str = "the input", errors: str = "strict"
) -> str:
    """All of a stream that holds one board or one game."""
    data = stream.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"{name} is over {most_bytes // 1024:,} KiB")
    return decode(data, name, errors)


def read_blocks(stream: IO[bytes]) -> Iterator[str]:
    """A stream of any length, in pieces.

    A byte that is not UTF-8 becomes a lone surrogate, which equals no real text. So it does no
    harm in a column that nobody reads, and can be refused in any other.
    """
    blocks = iter(partial(stream.read, _BLOCK_BYTES), b"")
    head = next(blocks, b"")
    try:
        yield from codecs.iterdecode(
            chain([head], blocks), detect_encoding(head), "surrogateescape"
        )
    except UnicodeError:
        raise UnicodeError(f"the input {NOT_TEXT}") from None


def read_line(stream: IO[bytes], most_bytes: int) -> bytes:
    """The next line, or b"" at the end. One that is too long is cut a byte past the limit."""
    line = rest = stream.readline(most_bytes + 1)
    while len(rest) > most_bytes and not rest.endswith(b"\n"):
        rest = stream.readline(most_bytes + 1)
    return line
