"""Takes the rules between Ultimate's small boards off a picture, which leaves a grid of cells."""

from __future__ import annotations

import re

from .marks import Marks
from .rows import shows_empty

_RULE = re.compile(r"(?=.*(?:[+=]|[-#]{4}))[-+=#| ]*")
_WALLS = "||", " # ", "|"  # between two small boards, the thickest first


def without_walls(lines: list[str], marks: Marks) -> list[str]:
    """The lines as they are, unless nine of them each have two walls, or four with a frame."""
    rows = [line for line in lines if not _RULE.fullmatch(line)]
    for wall in _WALLS:
        if sum(row.count(wall) in (2, 4) for row in rows) >= 9:
            bare = [row.replace(wall, " ") for row in rows]
            if any("|" in row for row in bare):  # between the cells too
                return [row.replace(wall, "|") for row in rows]
            if shows_empty(bare, marks):
                return [" ".join(row.split()) for row in bare]
            return _by_place(rows) or lines
    return lines


def _by_place(rows: list[str]) -> list[str]:
    """With bars round each cell, where free cells are blank and only the walls show the columns."""
    walls, *others = {tuple(at for at, char in enumerate(row) if char == "|") for row in rows}
    if others or not walls:
        return []
    left, right = walls[len(walls) // 2 - 1 :][:2]
    offsets = {4: (1, 2, 3), 6: (1, 3, 5), 8: (2, 4, 6)}.get(right - left, ())
    places = [start + offset for start in (2 * left - right, left, right) for offset in offsets]
    written = {at for row in rows for at, char in enumerate(row) if char not in " |"}
    if not places or places[0] < 0 or not written <= set(places):
        return []
    return ["|" + "".join(f"{row[at : at + 1]:^3}|" for at in places) for row in rows]
