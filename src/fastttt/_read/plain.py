"""Reads notation, plain lists and arrays, with little work in Python and no slow import.

Whatever is accepted here, the general steps read in the same way. So does shortcut/reading.h.
"""

from __future__ import annotations

import sys

from .sizes import MOST_CELLS, MOST_SIDE, SIDES, Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_OTHER = 3
_CHARACTERS = bytes.maketrans(
    bytes(range(256)) + b"._-XxOo", bytes([_OTHER]) * 256 + b"\0\0\0\1\1\2\2"
)
_SPACED = bytes.maketrans(b" XxOo", b"\0\1\1\2\2")
_LONGEST_NOTATION = MOST_CELLS + MOST_SIDE

_SEQUENCES = frozenset({list, tuple})
_are_plain = frozenset({str, int, float, bool, type(None)}).issuperset
# A value's code here also says which family it is from, since families must not be mixed.
_VALUES: dict[object, str] = {
    **dict.fromkeys((None, "", " ", ".", "_", "-"), "\0"),
    **dict.fromkeys("Xx", "\1"),
    **dict.fromkeys("Oo", "\2"),
    **dict(zip((0, 1, 2, -1), "\4\5\6\7", strict=True)),
}
_ONE_TYPE: dict[type, dict[object, str]] = {
    str: _VALUES,
    int: {0: "\0", 1: "\1", 2: "\2", -1: "\3"},
}
_FAMILIES = (b"\0\1\2", b"\4\5\7", b"\4\5\6", b"\4\1\2", b"\0\5\6", b"\0\5\7")
_CODES = bytes.maketrans(b"\4\5\6\7", b"\0\1\2\2")


def read_plain(source: Any) -> Grid | None:
    kind = type(source)
    if kind is list or kind is tuple:
        return _nine_cells(source) or _plain_list(source)
    if kind is str:
        return read_notation(source)
    is_array = kind is getattr(sys.modules.get("numpy"), "ndarray", None)
    if is_array and source.ndim in (1, 2) and 0 < source.nbytes <= 8 * MOST_CELLS:
        return read_plain(source.tolist())
    return None


def read_notation(text: str) -> Grid | None:
    """Our own notation, as Board.notation writes it, or a square without its slashes."""
    if len(text) > _LONGEST_NOTATION or not text.isascii():
        return None
    cells = text.encode().translate(_CHARACTERS, b"/")
    if _OTHER in cells:
        if len(text) == 9 and not text.strip(" XxOo"):
            return 3, 3, text.encode().translate(_SPACED)
        return None
    slashes = len(text) - len(cells)
    if not slashes:
        side = SIDES.get(len(cells))
        return (side, side, cells) if side else None
    rows, cols = slashes + 1, text.find("/")
    if cols and rows * cols == len(cells) and text[cols :: cols + 1] == "/" * slashes:
        return rows, cols, cells
    return None


def _nine_cells(items: Sequence[Any]) -> Grid | None:
    """The commonest boards: 3x3, all letters or all ints. Written out, it takes half the time."""
    try:
        if len(items) == 3:
            top, middle, bottom = items
            if not type(top) is type(middle) is type(bottom) in _SEQUENCES:
                return None
            (a, b, c), (d, e, f), (g, h, i) = top, middle, bottom
        else:
            a, b, c, d, e, f, g, h, i = items
        kind = type(a)
        if not (
            kind is type(b) is type(c) is type(d) is type(e)
            and kind is type(f) is type(g) is type(h) is type(i)
            and (v := _ONE_TYPE[kind])
        ):
            return None
        codes = f"{v[a]}{v[b]}{v[c]}{v[d]}{v[e]}{v[f]}{v[g]}{v[h]}{v[i]}"
    except (KeyError, ValueError):
        return None
    if "\3" in codes:  # -1, which may not stand beside 2
        return None if "\2" in codes else (3, 3, codes.replace("\3", "\2").encode())
    return 3, 3, codes.encode()


def _plain_list(items: Sequence[Any]) -> Grid | None:
    rows = len(items)
    cells: list[Any] = []
    if 0 < rows <= MOST_SIDE and type(items[0]) in _SEQUENCES:
        cols = len(items[0])
        for row in items:
            if type(row) not in _SEQUENCES or not len(row) == cols <= MOST_SIDE:
                return None
            cells += row
    else:
        rows = cols = SIDES.get(rows, 0)
        cells += items[: rows * cols]
    # From here on only the copy is read, since another thread may change the caller's lists.
    if not 0 < len(cells) == rows * cols:
        return None
    # The types come first: hashing a deeply nested tuple would overflow the C stack.
    if not _are_plain(map(type, cells)):
        return None
    try:
        codes = "".join(map(_VALUES.__getitem__, cells)).encode()
    except KeyError:
        return None
    for family in _FAMILIES:
        if not codes.lstrip(family):
            return rows, cols, codes.translate(_CODES)
    return None
