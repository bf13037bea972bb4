"""One way to read a table: a delimiter and the board's columns, and the boards that they give."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from .._core.board import Board
from .cells import Reader
from .records import Record, is_blank, is_missing, split, value_in

PATIENCE = 100  # how many more bad rows than good ones rule a layout out
_REMARK = re.compile(r"\s*(%|# |//|```|@(relation|attribute|data)\b)", re.IGNORECASE)


@dataclass
class Layout:
    """All that it knows of the table is from `sample`, the first records."""

    delimiter: str
    columns: Sequence[int]
    sample: list[Record]
    reader: Reader

    def cells(self, fields: list[str]) -> tuple[str, ...]:
        return tuple(value_in(fields[column]) for column in self.columns if column < len(fields))

    @cached_property
    def boards(self) -> dict[int, Board]:
        """The legal boards by line, but for those that a blank row or a header would give too."""
        found: dict[int, Board] = {}
        bad = 0
        for record in self.sample:
            words = pieces(self.cells(record.fields))
            if is_blank(words) or counts_columns(words):
                continue
            if isinstance(board := self.board(record), Board):
                found[record.line] = board
            elif not is_remark(record) and (bad := bad + 1) > len(found) + PATIENCE:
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
    def values(self) -> list[set[str]]:
        """What each column holds."""
        rows = [record.fields for record in self.good if len(record.fields) == self.width]
        return [set(map(str.strip, column)) for column in zip(*rows, strict=True)]

    @cached_property
    def uses_blanks(self) -> bool:
        """Whether a blank cell is a free one. If more rows mark their free cells, it is a gap."""
        rows = [self.cells(record.fields) for record in self.good]
        cells = [row if len(row) > 1 else tuple(row[0]) for row in rows]
        marked = sum(
            self.reader.marks.shows_empty(set(filterfalse(is_missing, row))) for row in cells
        )
        return marked <= sum(any(map(is_missing, row)) for row in cells)

    def fault(self, record: Record) -> str:
        """Why the record's cells cannot be trusted, whatever board they make."""
        fields, cells = record.fields, self.cells(record.fields)
        if record.fault:
            return record.fault
        if record.spans_lines and self._swallows_a_row(fields):
            return "a quote opens here and takes in the rows below"
        if len(cells) < len(self.columns) or self._has_slipped(fields):
            needed = max(self.width, max(self.columns) + 1)
            return f"it has {len(fields)} field{'s' * (len(fields) != 1)}, not {needed}"
        if any(gaps := list(map(is_missing, cells))) and not self.uses_blanks:
            gap = f"cell {gaps.index(True)} has no value, where other rows mark their free cells"
            return "its board is missing" if all(gaps) else gap
        return ""

    def board(self, record: Record) -> Board | None:
        cells = self.cells(record.fields)
        is_whole = len(cells) == len(self.columns) and not record.fault
        return self.reader.recall(cells) if is_whole else None

    def _has_slipped(self, fields: list[str]) -> bool:
        """Whether a cell too many or too few would go unseen, as the next field looks like one."""
        if len(self.columns) == 1 or len(fields) == self.width:
            return False
        after = max(self.columns) + 1
        if len(fields) < self.width:
            return any(self.is_mark(value) for seen in self.values[after:][:1] for value in seen)
        return not is_blank(fields[self.width :]) and any(
            self.reader.marks.is_cell(value_in(field)) for field in fields[after:][:1]
        )

    def _swallows_a_row(self, fields: list[str]) -> bool:
        others = [field for at, field in enumerate(fields) if at not in self.columns]
        lines = [(0, line.replace('"', "")) for field in others for line in field.split("\n")[1:]]
        rows = (row for row in split(lines, self.delimiter) if not is_blank(row.fields))
        return any(map(self.board, rows))

    def is_mark(self, field: str) -> bool:
        return bool(field.strip()) and self.reader.marks.is_cell(value_in(field))


def is_remark(record: Record) -> bool:
    """Whether it is a comment, a code fence, or a line of an ARFF preamble."""
    return bool(record.fields and _REMARK.match(record.fields[0] + " "))


def pieces(cells: Sequence[str]) -> Sequence[str]:
    """The cells, also where the wrong delimiter has left them as one field."""
    return re.split(r"[,;\s]", cells[0].replace('"', "")) if len(cells) == 1 else cells


def counts_columns(cells: Sequence[str]) -> bool:
    words = {cell.strip() for cell in cells}
    counts = ({str(first + step) for step in range(len(cells))} for first in (0, 1))
    return len(cells) > 3 and words in counts
