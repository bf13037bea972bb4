"""Which cell a column's name stands for: top_left, NW, r0c2, c7, b2 or g."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from string import ascii_lowercase
from typing import Any, NamedTuple

CONNECT_FOUR = 42  # cells, in 6 rows of 7
SIZES = frozenset({side * side for side in range(3, 21)} | {27, CONNECT_FOUR})  # 27 is a cube

_KEYPAD = [7, 8, 9, 4, 5, 6, 1, 2, 3]
_NUMBER = re.compile(r"[0-9]{1,3}")
_TWO_COORDINATES = (  # r0c2, b2 and cell02
    re.compile(r"([0-9]{1,2})\D+([0-9]{1,2})\D*$"),
    re.compile(r"([a-z])([0-9]{1,2})$"),
    re.compile(r"([0-9])([0-9])$"),
)
_COLUMN_FIRST = re.compile(r"(?<![a-z])(c|col|column|x)[\W_]*\d+[\W_]*(r|row|y)[\W_]*\d")
_ROW_FIRST = re.compile(r"(?<![a-z])(r|row|y)[\W_]*\d+[\W_]*(c|col|column|x)[\W_]*\d")
_NOUNS = re.compile(r"square|cell|field|pos(ition)?|board|corner|edge|row|col(umn)?|sq|[\W_]")
_SPELT_OUT = {
    "t": "top|upper|up|north",
    "b": "bottom|bot|lower|low|down|south",
    "l": "left|west",
    "r": "right|east",
    "m": "middle|mid|center|centre",
}
_INITIALS = str.maketrans("undswec", "ttbblrm")


class Place(NamedTuple):
    """Where the board is in a row."""

    columns: list[int]  # of its cells, row by row from the top left, or the one of its text
    cols: int = 0  # the board's width, where the number of cells does not give it
    has_order: bool = False  # the header or the user said which cell is which


def named_places(header: Sequence[str]) -> Iterator[Place]:
    """Each board that has a name for every cell. `cols` is -1 if they are in no known order."""
    if len(set(header)) < min(SIZES):
        return
    names = [name.strip().lower()[:100] for name in header]
    letters = set(takewhile(names.__contains__, ascii_lowercase))
    groups: dict[str, dict[int, Any]] = defaultdict(dict)
    for column, name in enumerate(names):
        if cell := _compass(re.sub("^l(?=.$)", "b", name) if "ul" in names else name):
            groups["compass"][column] = cell
        if name in letters:
            groups["letters"][column] = name
        if _NUMBER.search(name):
            groups[_NUMBER.sub("#", name)][column] = name
        if re.fullmatch(r"(.*[\W_])?[a-z][0-9]{1,2}", name):
            groups[re.sub(r"[a-z][0-9]+$", "@#", name)][column] = name
    for pattern, group in groups.items():
        if len(set(group.values())) == len(group) >= min(SIZES):
            if "#" not in pattern and len(group) in SIZES:
                yield Place(sorted(group, key=group.__getitem__))
            elif "#" in pattern and (place := _numbered(pattern, group) or _on_a_grid(group)):
                yield place


def _numbered(pattern: str, names: dict[int, str]) -> Place | None:
    if pattern.count("#") != 1 or "@" in pattern or len(names) not in SIZES:
        return None
    numbers = {column: int(_NUMBER.findall(name)[0]) for column, name in names.items()}
    if sorted(numbers.values()) not in ([*range(at, at + len(names))] for at in (0, 1)):
        return None
    is_keypad = list(numbers.values()) == _KEYPAD  # whose numbers are written as they lie
    return Place(list(names) if is_keypad else sorted(names, key=numbers.__getitem__))


def _on_a_grid(names: dict[int, str]) -> Place | None:
    """For names of two coordinates, which together fill a board."""
    for form in _TWO_COORDINATES:
        found = [match.groups() for name in names.values() if (match := form.search(name))]
        pairs = [(int(one, 36 if one.isalpha() else 10), int(other)) for one, other in found]
        sides = [max(axis) - min(axis) + 1 for axis in zip(*pairs, strict=True)]
        if len(set(pairs)) == len(names) and sides[0] * sides[1] == len(names) and min(sides) > 2:
            break
    else:
        return None
    first = next(iter(names.values()))
    if found[0][0].isalpha() and sides[0] != sides[1]:  # as in Connect Four: a1 is the bottom left
        cells = [(-row, col) for col, row in pairs]
    elif _COLUMN_FIRST.search(first) or _ROW_FIRST.search(first):
        cells = pairs if _ROW_FIRST.search(first) else [(row, col) for col, row in pairs]
        if re.search(r"y[\W_]*\d", first) and cells[0][0] == max(cells)[0]:  # y counts upwards
            cells = [(-row, col) for row, col in cells]
    else:  # nothing says which way the rows run, so they must stand one after another
        axis = int(pairs[0][0] != pairs[1][0])
        rows = [[pair[1 - axis] for pair in row] for _, row in groupby(pairs, lambda p: p[axis])]
        tops = [pair[axis] for pair in pairs]
        is_tidy = all(row == sorted(rows[0]) for row in rows) and sorted(tops) in (tops, tops[::-1])
        return Place(list(names), len(rows[0]) if is_tidy else -1, True)
    columns = [column for _, column in sorted(zip(cells, names, strict=True))]
    return Place(columns, len({col for _, col in cells}), True)


def _compass(name: str) -> tuple[int, ...]:
    """The row and column, on 3x3, of top-left-square, TL, center or NE."""
    name = _NOUNS.sub("", name)
    for initial, words in _SPELT_OUT.items():
        name = re.sub(words, initial, name)
    if not re.fullmatch("[tblrm]{1,2}", name := name.translate(_INITIALS)):
        return ()
    return 1 - ("t" in name) + ("b" in name), 1 - ("l" in name) + ("r" in name)
