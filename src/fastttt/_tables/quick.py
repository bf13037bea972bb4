"""Reads, with little work, the rows that are written like one already read with care."""

from __future__ import annotations

import re
from operator import itemgetter
from typing import Any

from .._core.board import Board
from .._errors import InvalidBoardError
from .._read.plain import read_plain
from .records import Record
from .table import Table

_MOST_KEPT = 256  # spellings, and combinations of settings
_BLANKED = bytes.maketrans(b"XOxo_-", b"......")


class QuickReader:
    """Its keys are the fields of `table.columns`. Whatever it reads, the table reads alike."""

    def __init__(self, table: Table) -> None:
        self._table, self._count = table, len(table.layout.columns)
        self._shapes: set[bytes] = set()  # of board text, with every cell free
        self._spellings: dict[frozenset[str], dict[str, str]] = {}
        # By the fields beside the cells: Board's keywords, and the notation with %s for each cell.
        self._games: dict[tuple[str, ...], tuple[dict[str, Any], str]] = {}

    def learn(self, key: tuple[str, ...], record: Record, board: Board) -> None:
        cells, beside = key[: self._count], key[self._count :]
        keywords = self._table.keywords(record)
        if keywords is None or max(len(self._games), len(self._spellings)) >= _MOST_KEPT:
            return
        if self._count == 1:
            is_plain = " " not in cells[0] and read_plain(cells[0])
            if is_plain and not self._table.layout.reader.has_named_marks:
                self._shapes.add(cells[0].encode().translate(_BLANKED))
                self._games[beside] = keywords, ""
            return
        marks = board.notation.replace("/", "")
        spelling = dict(zip(cells, marks, strict=False))
        # With fewer values "0" may be O or free, and one free cell may hold its own number.
        if (
            len(marks) == len(cells)
            and len(spelling) == len({*marks}) == 3
            and marks.count(".") > 1
        ):
            self._spellings[frozenset(spelling)] = spelling
            self._games[beside] = keywords, re.sub("[^/]", "%s", board.notation)

    def read(self, key: tuple[str, ...]) -> Board | None:
        count = self._count
        if not (game := self._games.get(key[count:])):
            return None
        keywords, form = game
        if count == 1:
            text = key[0]
            if not text.isascii() or text.encode().translate(_BLANKED) not in self._shapes:
                return None
        elif spelling := self._spellings.get(frozenset(cells := key[:count])):
            text = form % itemgetter(*cells)(spelling)
        else:
            return None
        try:
            board = Board(text, **keywords)
        except InvalidBoardError:
            return None
        return board if "player" not in keywords or self._table.fits(board, keywords) else None
