"""Goes through a table's rows in parts, and answers a row that repeats from memory."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress
from operator import itemgetter

from .._core.board import Board
from .kept import Kept
from .quick import QuickReader
from .records import Record, is_blank
from .table import Table

_MEMO_SIZE = 20_000  # all 3x3 arrangements
_MEMO_CHARACTERS = 2_000_000
_MOST_ROWS = 256  # in a part

Key = tuple[str, ...]


class Part:
    """Rows that follow each other. Only the last may be bad, and then it has no output."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, str | None, str]] = []  # line, answer if known, kept fields
        self.boards: list[Board] = []  # of the rows with no answer yet
        self.keys: list[Key | None] = []  # under which their answers may be remembered
        self.fault = ""


class Rows:
    def __init__(self, table: Table, kept: Kept | None, warn: Callable[[str], None]) -> None:
        self._table, self._kept, self._warn = table, kept, warn
        self._quick = QuickReader(table)
        self._memo: dict[Key | None, str] = {}
        self._characters = 0
        self._most_boards = 1  # in a part

    def pace(self, is_quick: bool) -> None:
        """Easy boards are cheaper many at once. Hard ones go singly, for threads to share."""
        most = self._most_boards
        self._most_boards = min(2 * most, _MOST_ROWS) if is_quick else max(most // 2, 1)

    def parts(self, records: Iterable[Record]) -> Iterator[Part]:
        needed, kept, width = self._table.columns, self._kept, self._table.layout.width
        # A slice keeps a lone field in a sequence.
        fields_of = itemgetter(*needed if needed[1:] else [slice(needed[0], needed[0] + 1)])
        width = width if width > max(needed) else -1
        recall, read_quickly = self._memo.get, self._quick.read
        part = Part()
        for record in records:
            line, fields, fault, spans_lines = record
            key = text = board = None
            if len(fields) == width and not fault and not spans_lines:
                key = tuple(fields_of(fields))
                if (text := recall(key)) is None:
                    board = read_quickly(key)
            if text is None and board is None:
                if not self._table.is_data(record):
                    continue
                board, key, fault = self._read(record, key)
            if fault := fault or (kept.fault(record) if kept else ""):
                part.fault = f"line {line}: {fault}"
            else:
                part.rows.append((line, text, kept.text(record) if kept else ""))
                if board is not None:
                    part.boards.append(board)
                    part.keys.append(key)
            if fault or len(part.boards) >= self._most_boards or len(part.rows) >= _MOST_ROWS:
                yield part
                part = Part()
        yield part

    def output(self, part: Part, answers: list[str]) -> str:
        """The part's rows as CSV, given an answer for each of its boards."""
        self._characters += len("".join(chain(answers, *filter(None, part.keys))))
        if len(self._memo) >= _MEMO_SIZE or self._characters > _MEMO_CHARACTERS:
            self._memo.clear()
            self._characters = 0
        self._memo.update(compress(zip(part.keys, answers, strict=True), part.keys))
        new = iter(answers)
        return "".join([f"{line},{text or next(new)}{rest}\n" for line, text, rest in part.rows])

    def _read(self, record: Record, key: Key | None) -> tuple[Board | None, Key | None, str]:
        """The board, the key unless the same fields could be read otherwise, and the fault."""
        with warnings.catch_warnings(record=True) as doubts:
            board = self._table.board(record)
        for doubt in doubts:
            self._warn(f"line {record.line}: {doubt.message}")
        if isinstance(board, str):
            return None, None, board
        if key is None or doubts or is_blank(self._table.layout.cells(record.fields)):
            return board, None, ""
        self._quick.learn(key, record, board)
        return board, key, ""
