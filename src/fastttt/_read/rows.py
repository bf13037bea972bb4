"""Splits rows of text into cells: at a separator, else at spaces, else at every character."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .._errors import InvalidBoardError
from .marks import Marks
from .sizes import Grid

Cells = list[list[str]]
Split = tuple[Cells, str]  # one way to read a text, and why it is another way than the first

LABELS = "the digits at its edge may be labels"

_WIDEST_PITCH = 5  # from one cell to the next, where only spaces part them
_WORD = re.compile(r"[^\s|,;/]+")
_LIST = re.compile(r" *\[([^\[\],]*,[^\[\]]*)\],? *")  # after a label: "Row 1: [1, 2, 0]"


def the_reading(splits: Iterable[Split], marks: Marks) -> Grid:
    """The one board that these give. A board that has a side under 3, or that writes its free
    cells in several ways, yields to one that does not. Any other two are an error."""
    found: dict[Grid, tuple[tuple[bool, bool], str]] = {}
    error = None
    for cells, why in splits:
        try:
            grid = marks.grid(cells)
        except InvalidBoardError as refusal:
            error = refusal if not error or why == LABELS else error
            continue
        written = zip(map(str.strip, chain(*cells)), grid[2], strict=True)
        free = {cell for cell, code in written if not code and not cell.isdecimal()}
        found.setdefault(grid, ((min(grid[:2]) < 3, len(free) > 1), why))
    if error and not found:
        raise error
    best = min(flaws for flaws, _ in found.values())
    one, *others = (grid for grid, (flaws, _) in found.items() if flaws == best)
    if others and not (best[0] and found[others[0]][1] == LABELS):  # any two digits can count
        raise InvalidBoardError(
            f"the board could be {one[0]}x{one[1]} or {others[0][0]}x{others[0][1]}, since "
            f"{found[others[0]][1]}; write it with X, O and '.' alone, as in 'XO./.X./...'"
        )
    return one


def shows_empty(lines: list[str], marks: Marks) -> bool:
    """Whether free cells are written with something visible, so that blanks are padding."""
    words = _WORD.findall("\n".join(lines))
    cells = {cell for word in set(words) for cell in ([word] if marks.is_cell(word) else word)}
    is_lone_stone = len(words) == 1 and words[0] in "Bb●⚫⚪"
    return marks.shows_empty(cells) and not is_lone_stone


def separators(choices: str, text: str, marks: Marks) -> list[str]:
    """Those of `choices` that the text has, unless the caller has named one as a mark."""
    return [char for char in choices if char in text and (char == "\t" or not marks.is_cell(char))]


def width(row: str) -> int:
    return len("".join(row.split()))


def splits(
    lines: list[str], marks: Marks, cols: int = 0, labels: str = "", may_be_indented: bool = False
) -> Iterator[Split]:
    """`cols` is the count if the picture shows it. `labels` has "<" and ">" where labels stood."""
    if all(lists := [_LIST.fullmatch(line) for line in lines]):
        lines = [found[1] for found in lists if found]
    padded = shows_empty(lines, marks)
    for separator in separators("|,;\t:", "".join(lines), marks):
        rows = [
            (line.strip(separator + " \t") if padded else line).split(separator) for line in lines
        ]
        ways = [rows]
        if separator == "|" and not padded and _are_only_edges(rows, marks):
            ways = [[row[1:2] for row in rows]]
        elif not padded and len(set(map(len, rows))) == 1:
            cuts = _bar_cuts(rows, cols) if separator == "|" else [_cut(rows, cols, labels)]
            ways = [[row[left : len(row) - right] for row in rows] for left, right in cuts]
        if any(len(row) != 1 for row in ways[0]):
            yield from ((way, "a bar at its edge may be a border") for way in ways)
            return
        lines = [row[0] for row in ways[0]]  # the separator was only a border
    words = [line.split() for line in lines]
    every = [word for row in words for word in row]
    spelled_out = any(len(w) > 1 and not w.isdecimal() and marks.is_cell(w) for w in set(every))
    if not padded and not spelled_out and _spaces_are_cells(lines, words):
        yield from _among_spaces(lines, cols, may_be_indented)
    else:
        apart = spelled_out or all(len(row) > 1 for row in words)
        apart = apart and sum(map(marks.is_cell, every)) * 2 > len(every)
        yield words if apart else [list("".join(row)) for row in words], ""


def _are_only_edges(rows: Cells, marks: Marks) -> bool:
    """Whether the bars stand round whole rows, as in "|X O X|", and not round one column."""
    inner = [row[1] for row in rows if len(row) == 3 and not (row[0] + row[2]).strip()]
    return len(inner) == len(rows) and any(
        not marks.is_cell(text) or (len(text) == 3 and text[::2].strip()) for text in inner
    )


def _blank_edges(rows: Cells) -> tuple[bool, bool]:
    return not any(row[0].strip() for row in rows), not any(row[-1].strip() for row in rows)


def _cut(rows: Cells, cols: int, labels: str) -> tuple[int, int]:
    """How many fields go from the left and the right, where a blank one may be a free cell.

    One goes after a label, or where the rest is a square that has something in every field.
    """
    left, right = _blank_edges(rows)
    cut = left and "<" in labels, right and ">" in labels
    if len(rows[0]) - sum(cut) == cols:
        return cut
    bare = not any(row[0] for row in rows), not any(row[-1] for row in rows)
    for stray, padding in (bare, ""), ((left, right), " "):
        inner = [
            [cell.strip(padding) for cell in row[stray[0] : len(row) - stray[1]]] for row in rows
        ]
        is_board = len(inner[0]) == (cols or len(rows)) > 2 or width("".join(inner[0][:1])) > 2
        if is_board and all(map(all, inner)):
            return stray
    return cut


def _bar_cuts(rows: Cells, cols: int) -> list[tuple[int, int]]:
    """As _cut(), where the blank beyond an outer bar is a free cell or the outside of a border.

    The count of columns decides, then the padding, and then a square is preferred.
    """
    count, (left, right) = len(rows[0]), _blank_edges(rows)
    possible = [(a, b) for a in range(1 + left) for b in range(1 + right)]
    # An outer cell is padded like the inner ones, unless the ends of lines were trimmed.
    narrowest = min((len(cell) for row in rows for cell in row[1:-1]), default=1)
    thin = [max(len(row[end]) for row in rows) < max(1, narrowest - 1) for end in (0, -1)]
    if not narrowest:
        likely = [(0, 0), (1, 1)]
    elif thin[0]:
        likely = [(1, 1)] if thin[1] and right else [(1, 0), (1, 1)]
    else:
        likely = [(0, 0), (0, 1), (1, 1)] if thin[1] else [(0, 0)]
    likely = [cut for cut in likely if cut in possible] or possible[-1:]
    # "| |" over "|X|" is the middle column of a 3x3 whose outer spaces were trimmed.
    if count == len(rows) == 3 and all(len(row[1]) < 4 and width(row[1]) < 2 for row in rows):
        likely = [(0, 0)]
    possible.sort(key=lambda cut: (cut not in likely, cut[0] != likely[0][0]))
    counted = [cut for cut in possible if count - sum(cut) == cols > 0]
    square = [cut for cut in likely if count - sum(cut) == len(rows)]
    return (counted or square)[:1] or likely


def _spaces_are_cells(lines: list[str], words: Cells) -> bool:
    """For a board with no other empty mark: it is full, or its empty cells are spaces."""
    if len(set(map(len, lines))) != 1 or not any(" " in line for line in lines):
        return False
    if len({re.sub(r"\S", "#", line) for line in lines}) > 1:
        return True  # the spaces move from row to row
    spaced_out = len(words[0]) >= 3 and all(len(word) == 1 for word in words[0])
    padded_square = len(words[0]) == 1 and len(words[0][0]) == len(lines) >= 3
    return not (spaced_out or padded_square)


def _among_spaces(lines: list[str], cols: int, may_be_indented: bool) -> Iterator[Split]:
    yield [list(line) for line in lines], ""
    side, length = len(lines), len(lines[0])
    if length == cols or not length > side > 2:
        return
    used = {at for line in lines for at, char in enumerate(line) if char != " "}
    for pitch in range(2, _WIDEST_PITCH + 1):
        offsets = {at % pitch for at in used} or {0}
        if (side - 1) * pitch < length <= side * pitch + 1 and len(offsets) == 1:
            rows = [list(line[min(offsets) :: pitch].ljust(side)[:side]) for line in lines]
            yield rows, "its spaces may be gaps"
    if may_be_indented and min(used, default=length) >= length - side:
        yield [list(line[-side:]) for line in lines], "its spaces may be an indent"
