"""Finds where a table keeps its boards, by trying each delimiter and each choice of columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from .._arguments import brief
from .._board import Board
from .._parse import MOST_CELLS, SIDES
from .._parse.marks import Marks
from .records import DELIMITERS, Line, Record, split

# The board in these cells, or why there is none.
Reader = Callable[[tuple[str, ...]], Board | str]

_PATIENCE = 100  # how many more bad rows than good ones rule a choice out
_MOST_COLUMNS = 500  # that are searched
_CLOSE = 0.9  # beside bad rows, a rival with this share of the good ones leaves a doubt
_REMARK = re.compile(r"\s*(%|# |//|@(relation|attribute|data)\b)", re.IGNORECASE)
_UNDERLINE = re.compile(r"[\s|:+=-]*(===|-{10}|-[|+ ]+:?-{3})[\s|:+=-]*")


@dataclass
class Layout:
    """One way to read a table, and how the first rows fare under it."""

    delimiter: str
    columns: Sequence[int]
    sample: list[Record]
    read: Reader
    marks: Marks

    def cells(self, fields: list[str]) -> tuple[str, ...]:
        return tuple(fields[column] for column in self.columns if column < len(fields))

    @cached_property
    def boards(self) -> dict[int, Board]:
        """The legal boards by line, but for those that a blank row or a header would give too."""
        found: dict[int, Board] = {}
        bad = 0
        for record in self.sample:
            cells = self.cells(record.fields)
            if is_blank(cells) or self._counts_columns(cells):
                continue
            if len(cells) == len(self.columns) and isinstance(board := self.read(cells), Board):
                found[record.line] = board
            elif not is_remark(record) and (bad := bad + 1) > len(found) + _PATIENCE:
                break
        return found

    @cached_property
    def good(self) -> list[Record]:
        return [record for record in self.sample if record.line in self.boards]

    @cached_property
    def width(self) -> int:
        """How many fields most rows have."""
        widths = Counter(len(record.fields) for record in self.good or self.sample)
        return max(widths, key=widths.__getitem__, default=0)

    @cached_property
    def _uses_blanks(self) -> bool:
        """Whether free cells are blank in this table, as far as its first rows show."""
        rows = [self.cells(record.fields) for record in self.good]
        words = {word for row in rows for word in (row if len(row) > 1 else row[0])}
        return not self.marks.shows_empty(words)

    @cached_property
    def _label_is_like_a_cell(self) -> bool:
        after = max(self.columns) + 1
        return any(map(self._is_mark, (f for r in self.good for f in r.fields[after : after + 1])))

    @cached_property
    def preamble(self) -> list[Record]:
        """The header, last, and the titles above it. A row that looks like data is never one."""
        first = min(self.boards, default=None)
        before = [r for r in self.sample if first is None or r.line < first]
        names = [r for r in before if self._is_header(r) and not is_remark(r)]
        if first is None:
            names = names[:1]
        end = names[-1].line if names else first or 0
        return [
            record
            for record in before
            if record.line <= end
            and not (is_blank(record.fields) or is_remark(record))
            and (record in names or not self._is_like_data(record, bool(names)))
        ]

    def is_filler(self, record: Record) -> bool:
        """Whether the record is no row of data: a blank, a remark, or the header once more."""
        if is_blank(record.fields):
            cells = self.cells(record.fields)
            is_whole = len(record.fields) == len(self.columns) and self._uses_blanks
            return not (is_whole and isinstance(self.read(cells), Board))
        if self.preamble and record.fields == self.preamble[-1].fields:
            return True
        if record.line < min(self.boards, default=0) and _UNDERLINE.fullmatch(self._text(record)):
            return not isinstance(self.read(self.cells(record.fields)), Board)
        return is_remark(record) and not self._is_like_data(record, True)

    def board(self, record: Record) -> Board | str:
        """The record's board, or why it has none."""
        fields, cells = record.fields, self.cells(record.fields)
        if record.fault:
            return record.fault
        if len(cells) < len(self.columns) or self._has_slipped(fields):
            needed = max(self.width, max(self.columns) + 1)
            return f"it has {len(fields)} field{'s' * (len(fields) != 1)}, not {needed}"
        if is_blank(cells) and not self._uses_blanks:
            return "its cells are blank"
        return self.read(cells)

    def _has_slipped(self, fields: list[str]) -> bool:
        """Whether a cell too many or too few would go unseen, as the next field looks like one."""
        if len(self.columns) == 1 or len(fields) == self.width:
            return False
        if len(fields) < self.width:
            return self._label_is_like_a_cell
        after = fields[max(self.columns) + 1 :]
        return not is_blank(fields[self.width :]) and self.marks.is_cell(after[0])

    def _text(self, record: Record) -> str:
        return self.delimiter.join(record.fields)

    def _is_mark(self, field: str) -> bool:
        return bool(field.strip()) and self.marks.is_cell(field)

    def _counts_columns(self, cells: Sequence[str]) -> bool:
        words = [cell.strip() for cell in cells]
        counts = ([str(first + step) for step in range(len(words))] for first in (0, 1))
        return len(words) > 3 and words in counts

    def _is_header(self, record: Record) -> bool:
        cells = self.cells(record.fields)
        if len(cells) < len(self.columns) or not all(map(str.strip, cells)):
            return False
        if self._counts_columns(cells):  # unless this table numbers its free cells
            rows = (self.cells(good.fields) for good in self.good)
            return not any(map(str.isdecimal, (c for r in rows for c in r if c.strip() > "2")))
        if len(cells) > 1 and len(set(cells)) == len(cells):
            return not {"x", "o"} & {cell.strip().lower() for cell in cells}
        return not self._is_like_data(record, False)

    def _is_like_data(self, record: Record, above_header: bool) -> bool:
        cells = self.cells(record.fields)
        if is_blank(cells) and not above_header and isinstance(self.read(cells), Board):
            return self._uses_blanks and len(cells) == len(self.columns)
        if len(self.columns) > 1:
            # Words in a title may be marks by chance, but those of a row mostly are.
            written = [field for field in cells or record.fields if field.strip()]
            marks = sum(map(self._is_mark, written))
            if marks * 2 >= len(written) > 1 or len(set(written)) * 2 < len(written):
                return True
        # It may also be a board in another form than the rest, or with another delimiter.
        text = re.sub(r"[\s\"',;|/\[\]]", "", cells[0] if len(self.columns) == 1 and cells else self._text(record))
        known = sum(map(self.marks.is_cell, text[:MOST_CELLS]))
        return known * 3 >= len(text[:MOST_CELLS]) * 2 > 0 and not _UNDERLINE.fullmatch(text) and text.lower() != "box"


def is_blank(fields: Sequence[str]) -> bool:
    return not "".join(fields).strip()


def is_remark(record: Record) -> bool:
    """Whether it is a comment, or a line of an ARFF preamble."""
    return bool(record.fields and _REMARK.match(record.fields[0] + " "))


def find_layout(lines: list[Line], columns: str | None, read: Reader, marks: Marks) -> Layout:
    """The layout that gives the most legal boards. `columns` is the option's text."""
    layouts = list(_layouts(lines, columns, read, marks))
    if not layouts:
        raise ValueError(
            f"--columns {brief(columns or '')} does not name columns of this table: give names "
            "from its header, or numbers from 1, such as 2-10"
        )
    most = max(len(layout.boards) for layout in layouts)
    if not most:  # the likeliest layout then, so that each row is refused with its own cause
        return max(layouts, key=_resemblance)
    best = next(layout for layout in layouts if len(layout.boards) == most)
    if columns:
        return best
    has_bad_rows = any(
        record.line > min(best.boards) and not best.is_filler(record) and isinstance(best.board(record), str)
        for record in best.sample
    )
    rivals = [one for one in layouts if len(one.boards) >= most * (_CLOSE if has_bad_rows else 1)]
    rivals = [one for one in rivals if _is_tidy(one)] or rivals
    best = max(rivals, key=lambda layout: len(layout.boards))
    for rival in rivals:
        if any(best.boards.get(line, board) != board for line, board in rival.boards.items()):
            first, second = sorted((best, rival), key=lambda layout: layout.columns[0])
            raise ValueError(
                f"the boards could be in {_name(first)} or in {_name(second)}; "
                f"say which, as in --columns {_name(first).split()[1]}"
            )
    return best


def _layouts(lines: list[Line], spec: str | None, read: Reader, marks: Marks) -> Iterator[Layout]:
    for delimiter in DELIMITERS:
        if delimiter != "," and not any(delimiter in text for _, text in lines):
            continue
        sample = list(split(lines, delimiter))
        width = min(max(len(record.fields) for record in sample), _MOST_COLUMNS)
        choices: list[Sequence[int]]
        if spec:
            choices = list(islice(_named_columns(spec, sample), 1))
        else:
            choices = [range(start, start + 9) for start in range(width - 8)]
            choices += [range(width)] * (width > 9 and width in SIDES)
            choices += [range(start, start + 1) for start in range(width)]
        yield from (Layout(delimiter, columns, sample, read, marks) for columns in choices)


def _named_columns(spec: str, sample: list[Record]) -> Iterator[list[int]]:
    """The columns that "2-10", "board" or "TL-BR" stand for. Numbers need no header."""
    for record in [Record(0, []), *sample[:_PATIENCE]]:
        names = [field.strip().lower() for field in record.fields]
        columns: list[int] = []
        for part in spec.lower().split(","):
            ends = [part.strip()] if part.strip() in names else re.split(r"-|:|\.\.", part)
            places = [_place(end.strip(), names) for end in ends]
            if len(places) > 2 or min(places) < 0 or not 0 <= places[-1] - places[0] < MOST_CELLS:
                break
            columns += range(places[0], places[-1] + 1)
        else:
            if len(columns) not in SIDES or len(set(columns)) < len(columns):
                raise ValueError(
                    f"--columns names {len(set(columns))} columns; it takes one of board text, "
                    "or one for each cell of a square board"
                )
            yield columns


def _place(name: str, names: list[str]) -> int:
    if name.isdecimal() and len(name) < 7:
        return int(name) - 1
    return names.index(name) if name and names.count(name) == 1 else -1


def _is_tidy(layout: Layout) -> bool:
    """Whether it stays clear of the blank columns that a spreadsheet leaves beside a table."""
    rows = [layout.cells(record.fields) for record in layout.preamble[-1:] + layout.good]
    if layout.preamble and layout._is_header(layout.preamble[-1]):
        return True
    return all(cell.strip() for row in rows for cell in row)


def _resemblance(layout: Layout) -> tuple[float, int]:
    """How much its cells look like marks, and then how many they are."""
    rows = [layout.cells(record.fields) for record in layout.sample[:_PATIENCE]]
    words = [word for row in rows for word in (row if len(layout.columns) > 1 else "".join(row)[:9])]
    return sum(map(layout.marks.is_cell, words)) - len(words) / 2, len(layout.columns)


def _name(layout: Layout) -> str:
    first, last = layout.columns[0] + 1, layout.columns[-1] + 1
    return f"column {first}" if first == last else f"columns {first}-{last}"
