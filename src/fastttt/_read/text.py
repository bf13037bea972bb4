"""Reads text: cleans it, and hands it on as a printed list, a picture or a single line."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .._errors import InvalidBoardError, Mend
from .brackets import brackets_as_bars, is_printed_list, printed_list, unescaped, with_brackets
from .captions import is_prose, unclear, without_captions
from .lines import are_cells, cleaned, one_board, without_blank_lines
from .marks import Marks
from .picture import read_picture
from .rows import separators, shows_empty, split_rows
from .sequences import read_sequence
from .sizes import SIDES

if TYPE_CHECKING:
    from .sizes import Grid, Reading

_LINE_END = re.compile(r"\n|(?:\\r)?\\n")  # escapes come from a repr or a shell's quotes
_QUOTED = re.compile(r"""\s*(?:b(?=["']))?(\"{3}|'{3}|`{3}|["'`])([^"'`]*)\1\s*""")
_SIZE = re.compile(r"([1-9][0-9]?)[x×]([1-9][0-9]?)")


def read_text(text: str, marks: Marks, side: int, k: int | None, rules: str | None) -> Reading:
    text, captions = without_captions(cleaned(text), marks)
    if quoted := _QUOTED.fullmatch(text):
        text, inner = without_captions(cleaned(unescaped(quoted[2])), marks)
        captions += inner
    try:
        grid = _read_board(text, marks)
    except InvalidBoardError:
        _check_no_stray_words(text, marks)
        raise
    if not captions:
        return *grid, side, k
    from .game import check_plain_rules, stated_k  # their patterns are slow to compile
    from .mover import stated_side

    if rules is None:
        check_plain_rules(captions, grid)
    side = side or stated_side(captions, marks, grid[2])
    return *grid, side, stated_k(captions, grid) if k is None else k


def _check_no_stray_words(text: str, marks: Marks) -> None:
    """Blames a line of words, if the text is a board without it."""
    lines = text.strip("\n").split("\n")
    for line, rest in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
        if is_prose(line, marks):
            try:
                _read_board("\n".join(rest), marks)
            except InvalidBoardError:
                continue
            fault = "is neither a row of marks nor a known caption"
            raise unclear(line, fault, Mend("marks")) from None


def _read_board(text: str, marks: Marks) -> Grid:
    def read(lines: list[str], warns: bool) -> Grid:
        text = brackets_as_bars(with_brackets("\n".join(lines)))
        if is_printed_list(text):
            found = printed_list(text, marks)
            if not isinstance(found, str):
                return read_sequence(found, marks)
            return _read_board(cleaned(found), marks)
        rows = without_blank_lines(_LINE_END.split(text), marks)
        if len(rows) > 1:
            return read_picture(rows, marks, warns=warns)
        return _read_line("".join(rows), marks)

    return one_board(re.split(r"\n|<br ?/?>", text), marks, read)


def _read_line(line: str, marks: Marks) -> Grid:
    if len(line) not in SIDES and (size := _SIZE.fullmatch(line)):
        raise InvalidBoardError(f"{line!r} is a size; pass Board.empty({size[1]}, {size[2]})")
    if slashes := separators("/\\", line, marks):
        rows = line.split(slashes[0])
        if len(rows) > 3 and rows[0] == rows[-1] == "":
            rows = rows[1:-1]
        elif len(rows[-1]) < len(rows[0]) and not rows[-1].strip():
            rows.pop()
        return marks.grid(split_rows(rows, marks, may_be_indented=False))
    padded = shows_empty([line], marks)
    errors = []
    # Any separator may part the rows or the cells. Only one way gives rows of equal length.
    for separator in separators(";|,\t:", line, marks):
        pieces = (line.strip(separator + " ") if padded else line).split(separator)
        if separator == "|" and len(pieces) not in marks.widths and pieces[0] == pieces[-1] == "":
            pieces = pieces[1:-1]
        try:
            return _read_pieces(pieces, marks)
        except InvalidBoardError as error:
            errors.append(error)
    words = line.split()
    if not errors and not padded and len(line) in marks.widths and not _is_spaced_out(line, marks):
        return marks.square(line)  # its spaces are its empty cells
    try:
        return _read_pieces(words, marks)
    except InvalidBoardError as error:
        raise (errors[0] if errors else error) from None


def _is_spaced_out(line: str, marks: Marks) -> bool:
    """Whether the spaces are gaps between the cells, or between the rows, of a full board."""
    words = line.split()
    if len(words) >= 9 and len(words) in SIDES:
        gaps, side = re.findall(r"\s+", line.strip()), SIDES[len(words)]
        is_regular = gaps == (([gaps[0]] * (side - 1) + [gaps[side - 1]]) * side)[:-1]
        return is_regular and all(map(marks.is_cell, words))
    is_even = " ".join(words) == line and len(set(map(len, words))) == 1
    return is_even and min(len(words), len(words[0])) >= 3


def _read_pieces(pieces: list[str], marks: Marks) -> Grid:
    if len(pieces) == 1:
        return marks.square("".join(pieces[0].split()))
    if are_cells(pieces, marks):
        return marks.square(pieces)
    return marks.grid(split_rows(pieces, marks, may_be_indented=False))
