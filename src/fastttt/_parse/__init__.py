"""Reads a board as a person holds it."""

from __future__ import annotations

from .._errors import InvalidBoardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CODES = bytes.maketrans(b".XO", b"\0\1\2")


def read(source: object, marks: Sequence[object] | None) -> tuple[int, int, bytes]:
    """Gives rows, columns, and rows * columns bytes: 0 for empty, 1 for X and 2 for O."""
    if not isinstance(source, str) or marks is not None or source.strip(".XO/"):
        raise InvalidBoardError("the board must be in notation, such as XO./.X./...")
    rows = source.removesuffix("/").split("/")
    if len(set(map(len, rows))) != 1:
        raise InvalidBoardError("the rows differ in length")
    return len(rows), len(rows[0]), "".join(rows).encode().translate(_CODES)
