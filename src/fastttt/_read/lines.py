"""Which lines of a text are rows, and whether they are those of one board."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise

from .._errors import InvalidBoardError
from .margins import caption_in
from .marks import Marks
from .picture import MOST_LINES, column_labels, read_picture
from .rows import shows_empty, width
from .sizes import MOST_SIDE, Grid
from .values import clean

Reader = Callable[[list[str], Marks], Grid]

_BOX = {
    **dict.fromkeys(range(0x2500, 0x2571), "+"),
    **dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍"), "="),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦∣❘"), "|"),
    ord("\u2800"): " ",  # a Braille blank, which chat programs do not collapse
}
_BREAK = re.compile(r"[-=_~*#+<>↓→\s]*|\s*(?:vs\.?|then|and|or)\s*")
_NOTATION = re.compile(r"(?<![^\s|,;])[^\s/|,;]+(?:/[^\s/|,;]+)+")


def read_strings(items: list[str], marks: Marks) -> Grid | None:
    """Reads a list of strings as rows, or gives None if they are cells."""
    lines = [cleaned(item).rstrip("\r\n") for item in items]
    # Padding is narrow, and puts each mark in the same place; rows with few marks do not.
    places = {line.index(line.strip()) for line in lines if line.strip().isalpha()}
    is_spaced = len(set(map(len, lines))) == 1 and " " in "".join(lines)
    are_rows = is_spaced and (len(lines[0]) > 3 or len(places) > 1)
    if are_cells(lines, marks) and (shows_empty(lines, marks) or not are_rows):
        return None
    return one_board(lines, marks, lambda part, _: read_picture(rows_in(part, marks), marks))


def cleaned(text: str) -> str:
    text = clean(re.sub(r"\x1b\[[0-9;]{0,40}m", "", text)).translate(_BOX)
    plain = re.sub(r"\*\*(\w[\w ]{0,10})\*\*", r"\1", text).replace("&nbsp;", " ")
    return text if "*" in plain else plain  # where "*" is a free cell, "**X**" is a row


def rows_in(lines: list[str], marks: Marks) -> list[str]:
    """A blank line stays only if it has the shape of a row whose empty cells are blank."""
    model = next((line for line in lines if line.strip()), max(lines, key=len, default=""))
    unlabelled = [line for line in lines if line != model] if column_labels(model) > 1 else lines
    if "|" in model or shows_empty(unlabelled, marks):
        return [line for line in lines if line.strip()]
    tabs = model.count("\t")
    written = [at for at, line in enumerate(lines) if line.strip()]
    inner = lines[written[0] : written[-1] + 1] if written else []
    if len(inner) == (tabs + 1 if tabs else len(model)) and "" in inner and any(inner[1::2]):
        return inner  # not double spacing, so the empty line may be a row that was trimmed
    return [
        line
        for line in lines
        if line.strip() or 0 < len(line) == len(model) or 0 < line.count("\t") == tabs
    ]


def are_cells(pieces: list[str], marks: Marks) -> bool:
    """Whether these are cells, not rows. "   " and "120" could be either: the count decides."""
    count, widths = len(pieces), set(map(len, pieces))
    could_be_flat = count > MOST_SIDE or (count >= 9 and count in marks.widths.keys() - widths)
    if len(widths) == 1 < min(widths) and not could_be_flat and not "".join(pieces).isalpha():
        return False
    return sum(map(marks.is_cell, pieces)) * 2 > count or not pieces


# ---- Where one board ends ----


def one_board(lines: list[str], marks: Marks, read: Reader) -> Grid:
    """What `read` makes of the lines, unless they are several boards, or a cube's layers."""
    try:
        grid = rows, cols, _ = read(lines, marks)
    except InvalidBoardError:
        if not (parts := _boards_in(lines, marks, read)):
            raise
    else:
        if rows == (cols * cols if marks.rules.layered else cols):
            return grid  # gaps in a square only guide the eye
        parts = _boards_in(lines, marks, read)
        if not parts or (len(parts) == rows and cols <= parts[0][1] + 2):  # the rows of tall cells
            return grid
    side = len(parts)
    if marks.rules.layered and all(part[:2] == (side, side) for part in parts):
        return side * side, side, b"".join(cells for _, _, cells in parts)
    shapes = " and ".join(f"{rows}x{cols}" for rows, cols, _ in parts[:2])
    raise InvalidBoardError(f"the text holds more than one board ({shapes}); give one at a time")


def _boards_in(lines: list[str], marks: Marks, read: Reader) -> list[Grid]:
    for parts in _ways_to_part(lines, marks) if len(lines) <= MOST_LINES else ():
        if len(parts) > 1 and all(len(part) > 1 for part in parts):
            grids = read_all(parts, marks, read)
            if grids and all(min(rows, cols) > 2 or rows == cols for rows, cols, _ in grids):
                return grids
    return []


def read_all(parts: list[list[str]], marks: Marks, read: Reader) -> list[Grid]:
    with suppress(InvalidBoardError):
        return [read(part, marks) for part in parts]
    return []


def _ways_to_part(lines: list[str], marks: Marks) -> Iterator[list[list[str]]]:
    """At blank lines and captions; at a kind of rule too; where either is doubled; and across."""
    rows = rows_in(lines, marks)
    gaps = {line for line in set(lines) if line not in rows or caption_in(line, marks) is not None}
    rules = [line for line in dict.fromkeys(rows) if line.strip() and _BREAK.fullmatch(line)]
    marked = [line for line in rows if line not in rules and line not in gaps] or rules
    # Dashes in a row's shape are a row, if other rows have dashes too.
    used, widths = set("".join(marked)), set(map(width, marked))
    rules = [rule for rule in rules if set(rule) - used or width(rule) not in widths]
    for breaks in gaps, *({*gaps, rule} for rule in rules[:3]):
        runs = [(is_gap, [*run]) for is_gap, run in groupby(lines, breaks.__contains__)]
        for least in {1, max((len(run) for is_gap, run in runs[1:-1] if is_gap), default=1)}:
            parted = groupby(runs, lambda run: run[0] and len(run[1]) >= least)  # noqa: B023
            yield [
                [line for _, run in part for line in run] for is_gap, part in parted if not is_gap
            ]
    if marked:
        yield _side_by_side(marked, marks)


def _side_by_side(rows: list[str], marks: Marks) -> list[list[str]]:
    """Notations, or drawings parted by the widest gap between their bars or their cells."""
    text = "\n".join(rows)
    if not re.search(r"[^\s/|,;>→-]", _NOTATION.sub("", text)):
        return [board.split("/") for board in _NOTATION.findall(text)]
    if shows_empty(rows, marks):
        gaps = re.findall(r" +(?:\|+|-+>|=+>|→) +|\s+", rows[-1].strip())
        widest = max(gaps, key=lambda gap: len(gap.expandtabs()), default="\n")
        columns = [re.split(rf"{re.escape(widest)}\s*", row.strip()) for row in rows]
        is_even = len(set(map(len, columns))) == 1 and len(columns[0][0]) > 2
        return [list(part) for part in zip(*columns, strict=True)] if is_even else []
    cells = list(pairwise(bar.start() for bar in re.finditer(r"\|", rows[0])))
    narrowest = min((end - start for start, end in cells), default=0)
    cuts = [(start + end + 1) // 2 for start, end in cells if end - start > 2 * narrowest > 2]
    return [[row[start:end] for row in rows] for start, end in pairwise([0, *cuts, len(text)])]
