"""Reads text as a printed list, a picture or a single line, and sees that it holds one board."""

from __future__ import annotations

import re

from .._arguments import brief
from .._errors import InvalidBoardError, Mend
from .lines import are_cells, cleaned, one_board, read_all, rows_in
from .margins import is_prose, without_captions
from .marks import NAME_THE_MARKS, Marks
from .picture import read_picture
from .printed import printed_list, unescaped
from .rows import separators, shows_empty, splits, the_reading
from .sequences import read_sequence
from .sizes import Grid

_LINE_END = re.compile(r"\n|<br ?/?>|(?:\\r)?\\n")  # escapes come from a repr or a shell's quotes
_QUOTED = re.compile(r"""\s*(?:b(?=["']))?(\"{3}|'{3}|`{3}|["'`])([^"'`]*)\1\s*""")
_BRACKETED = re.compile(r"""\[[^\[\],'"\n]*\]|\([^(),'"\n]{1,3}\)""")
_OWN_NOTATION = re.compile(r"/[-._XOxo]{2,20}/[-._XOxo]")


def read_text(text: str, marks: Marks) -> tuple[Grid, list[str], bool]:
    """The board, its captions, and whether it is written in our own notation."""
    text, captions = without_captions(cleaned(text), marks)
    if quoted := _QUOTED.fullmatch(text):
        text, inner = without_captions(cleaned(unescaped(quoted[2])), marks)
        captions += inner
    lines = _LINE_END.split(text) if "[" not in text else text.split("\n")
    try:
        return one_board(lines, marks, _read_lines), captions, bool(_OWN_NOTATION.search(text))
    except InvalidBoardError:
        # A line of words is to blame, if the text is a board without it.
        lines = text.strip("\n").split("\n")
        for line, rest in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
            if is_prose(line, marks) and read_all([rest], marks, _read_lines):
                cause = f"the text {brief(line.strip())} is neither a row of marks nor a caption"
                raise InvalidBoardError(cause, Mend(hint="leave it out"), NAME_THE_MARKS) from None
        raise


def _read_lines(lines: list[str], marks: Marks) -> Grid:
    text = _brackets_as_bars("\n".join(lines))
    if (found := printed_list(text, marks)) is not None:
        if not isinstance(found, str):
            return read_sequence(found, marks)
        return one_board(_LINE_END.split(cleaned(found)), marks, _read_lines)
    rows = rows_in(_LINE_END.split(text), marks)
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


# ---- A board on one line ----


def _read_line(line: str, marks: Marks) -> Grid:
    if len(line) != 9 and (size := re.fullmatch(r"([1-9][0-9]?)[x×]([1-9][0-9]?)", line)):
        mend = Mend(hint=f"pass Board.empty({size[1]}, {size[2]})")
        raise InvalidBoardError(f"{line!r} is a size", mend)
    if separators("/", line, marks):
        rows = line.split("/")
        if len(rows[-1]) < len(rows[0]) and not rows[-1].strip():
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
            if len(pieces) == 1 or are_cells(pieces, marks):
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
