"""Reads text as a printed list, a picture or a single line, and sees that it holds one board."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from .._arguments import brief
from .._errors import InvalidBoardError, Mend
from .margins import caption_in, is_prose, without_captions
from .marks import NAME_THE_MARKS, Marks
from .picture import MOST_LINES, column_labels, read_picture
from .printed import printed_list, unescaped
from .rows import separators, shows_empty, splits, the_reading, width
from .sequences import read_sequence
from .sizes import MOST_SIDE
from .values import clean

if TYPE_CHECKING:
    from .sizes import Grid

    Reader = Callable[[list[str], Marks], Grid]

_BOX = {
    **dict.fromkeys(range(0x2500, 0x2571), "+"),
    **dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍"), "="),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦∣❘"), "|"),
    ord("\u2800"): " ",  # a Braille blank, which chat programs do not collapse
}
_LINE_END = re.compile(r"\n|<br ?/?>|(?:\\r)?\\n")  # escapes come from a repr or a shell's quotes
_QUOTED = re.compile(r"""\s*(?:b(?=["']))?(\"{3}|'{3}|`{3}|["'`])([^"'`]*)\1\s*""")
_BRACKETED = re.compile(r"""\[[^\[\],'"\n]*\]|\([^(),'"\n]{1,3}\)""")
_BREAK = re.compile(r"[-=_~*#+<>↓→\s]*|\s*(?:vs\.?|then|and|or)\s*")
_NOTATION = re.compile(r"(?<![^\s|,;])[^\s/|,;]+(?:/[^\s/|,;]+)+")
_OWN_NOTATION = re.compile(r"/[-._XOxo]{2,20}/[-._XOxo]")


def read_text(text: str, marks: Marks) -> tuple[Grid, list[str], bool]:
    """The board, its captions, and whether it is written in our own notation."""
    text, captions = without_captions(_cleaned(text), marks)
    if quoted := _QUOTED.fullmatch(text):
        text, inner = without_captions(_cleaned(unescaped(quoted[2])), marks)
        captions += inner
    lines = _LINE_END.split(text) if "[" not in text else text.split("\n")
    try:
        return _one_board(lines, marks, _read_lines), captions, bool(_OWN_NOTATION.search(text))
    except InvalidBoardError:
        # A line of words is to blame, if the text is a board without it.
        lines = text.strip("\n").split("\n")
        for line, rest in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
            if is_prose(line, marks) and _read_all([rest], marks, _read_lines):
                cause = f"the text {brief(line.strip())} is neither a row of marks nor a caption"
                raise InvalidBoardError(cause, NAME_THE_MARKS) from None
        raise


def read_strings(items: list[str], marks: Marks) -> Grid | None:
    """Reads a list of strings as rows, or gives None if they are cells."""
    lines = [_cleaned(item).rstrip("\r\n") for item in items]
    # Padding is narrow, and puts each mark in the same place; rows with few marks do not.
    places = {line.index(line.strip()) for line in lines if line.strip().isalpha()}
    is_spaced = len(set(map(len, lines))) == 1 and " " in "".join(lines)
    are_rows = is_spaced and (len(lines[0]) > 3 or len(places) > 1)
    if _are_cells(lines, marks) and (shows_empty(lines, marks) or not are_rows):
        return None
    return _one_board(lines, marks, lambda part, _: read_picture(_rows_in(part, marks), marks))


def _cleaned(text: str) -> str:
    text = clean(re.sub(r"\x1b\[[0-9;]{0,40}m", "", text)).translate(_BOX)
    plain = re.sub(r"\*\*(\w[\w ]{0,10})\*\*", r"\1", text).replace("&nbsp;", " ")
    return text if "*" in plain else plain  # where "*" is a free cell, "**X**" is a row


def _read_lines(lines: list[str], marks: Marks) -> Grid:
    text = _brackets_as_bars("\n".join(lines))
    if (found := printed_list(text, marks)) is not None:
        if not isinstance(found, str):
            return read_sequence(found, marks)
        return _one_board(_LINE_END.split(_cleaned(found)), marks, _read_lines)
    rows = _rows_in(_LINE_END.split(text), marks)
    return read_picture(rows, marks, True) if len(rows) > 1 else _read_line("".join(rows), marks)


def _brackets_as_bars(text: str) -> str:
    """Brackets can also be drawing, as in "[X][O][ ]", or enclose rows, as in "[1 2; 0 0]"."""
    if whole := re.fullmatch(r"""\s*\[([^\[\]'";/]*[;/][^\[\]'"]*)\]\s*""", text):
        return whole[1]
    rest, groups = _BRACKETED.subn("", text)
    if groups < 2 or re.search(r"[\[\](){}|]", rest):
        return text
    if re.search(r"\b[XOxo]\b", rest):  # only some cells have them: "[1] X [ ]"
        return _BRACKETED.sub(lambda group: f" {group[0][1:-1].strip() or '.'} ", text)
    return re.sub(r"[\])][ ,]*[\[(]|[\])],?|[\[(]", "|", text)


def _rows_in(lines: list[str], marks: Marks) -> list[str]:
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


# ---- A board on one line ----


def _read_line(line: str, marks: Marks) -> Grid:
    if len(line) != 9 and (size := re.fullmatch(r"([1-9][0-9]?)[x×]([1-9][0-9]?)", line)):
        mend = Mend(hint=f"pass Board.empty({size[1]}, {size[2]})")
        raise InvalidBoardError(f"{line!r} is a size", mend)
    if slashes := separators("/\\", line, marks):
        rows = line.split(slashes[0])
        if len(rows) > 3 and rows[0] == rows[-1] == "":
            rows = rows[1:-1]
        elif len(rows[-1]) < len(rows[0]) and not rows[-1].strip():
            rows.pop()
        return the_reading(splits(rows, marks), marks)
    padded, ways = shows_empty([line], marks), []
    # Any separator may part the rows or the cells. Only one way gives rows of equal length.
    for separator in separators(";|,\t:", line, marks):
        pieces = (line.strip(separator + " ") if padded else line).split(separator)
        is_edged = separator == "|" and pieces[0] == pieces[-1] == ""
        ways.append(pieces[1:-1] if is_edged and len(pieces) not in marks.widths else pieces)
    if not ways and not padded and len(line) in marks.widths and not _is_spaced_out(line, marks):
        return marks.flat(line)  # its spaces are its empty cells
    errors = []
    for pieces in [*ways, line.split()]:
        try:
            if len(pieces) == 1 or _are_cells(pieces, marks):
                return marks.flat(pieces if len(pieces) != 1 else "".join(pieces[0].split()))
            return the_reading(splits(pieces, marks), marks)
        except InvalidBoardError as error:
            errors.append(error)
    raise errors[0]


def _is_spaced_out(line: str, marks: Marks) -> bool:
    """Whether the spaces are gaps between the cells, or between the rows, of a full board."""
    words = line.split()
    if len(words) >= 9 and (side := marks.widths.get(len(words))):
        gaps = re.findall(r"\s+", line.strip())
        regular = ([gaps[0]] * (side - 1) + [gaps[side - 1]]) * (len(words) // side)
        return gaps == regular[:-1] and all(map(marks.is_cell, words))
    is_even = " ".join(words) == line and len(set(map(len, words))) == 1
    return is_even and min(len(words), len(words[0])) >= 3


def _are_cells(pieces: list[str], marks: Marks) -> bool:
    """Whether these are cells, not rows. "   " and "120" could be either: the count decides."""
    count, widths = len(pieces), set(map(len, pieces))
    could_be_flat = count > MOST_SIDE or (count >= 9 and count in marks.widths.keys() - widths)
    if len(widths) == 1 < min(widths) and not could_be_flat and not "".join(pieces).isalpha():
        return False
    return sum(map(marks.is_cell, pieces)) * 2 > count or not pieces


# ---- Where one board ends ----


def _one_board(lines: list[str], marks: Marks, read: Reader) -> Grid:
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
            grids = _read_all(parts, marks, read)
            if grids and all(min(rows, cols) > 2 or rows == cols for rows, cols, _ in grids):
                return grids
    return []


def _read_all(parts: list[list[str]], marks: Marks, read: Reader) -> list[Grid]:
    with suppress(InvalidBoardError):
        return [read(part, marks) for part in parts]
    return []


def _ways_to_part(lines: list[str], marks: Marks) -> Iterator[list[list[str]]]:
    """At blank lines and captions; at a kind of rule too; where either is doubled; and across."""
    rows = _rows_in(lines, marks)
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
