"""The first records of a table: its header, the lines that are no data, and its columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import dropwhile, takewhile
from math import isqrt

from .._arguments import brief
from .cell_names import named_places
from .fields import REMARK, is_blank, is_like_data, is_mark, spellings_of, word
from .records import Broken, Record
from .settings import setting_named

_BOARD_NAMES = frozenset({"board", "boardstate", "position", "state", "grid", "cells", "notation"})
_MOST_TITLES = 20
_MOVES = re.compile(r"[\s(\[']*(?:[a-t]?\d[\s,;()\[\].']*)+")


class Sheet:
    """`marks` are the words of --marks, and `spec` is the text of --columns or --moves."""

    def __init__(
        self,
        sample: list[Record],
        marks: Collection[str],
        spec: str | None,
        has_moves: bool,
        keys: list[str] | None = None,
    ) -> None:
        self.marks, self._has_moves = marks, has_moves
        self.has_keys = keys is not None  # of JSON objects, and so no header
        self._chosen = {
            name.lower() for name in (spec, "moves" * has_moves) if name and name[0].isalpha()
        }
        written = [record for record in sample if not self.is_filler(record[1])]
        data = written if keys else [*dropwhile(lambda r: not self._is_data(r[1]), written)]
        widths = Counter(len(fields) for _, fields in data or written if fields)
        self.width = len(keys or ()) or max(widths, key=widths.__getitem__, default=1)

        above = [r for r in sample if not is_blank(r[1]) and (not data or r[0] < data[0][0])]
        line, self.header = self._header(above, [fields for _, fields in data[:100]])
        self.start = line + 1  # from here on, no line is a title
        self.titles = [r for r in above if r[0] < self.start and r[1] is not self.header]
        self.is_named = bool(self.header and self._rank(self.header))
        if self.is_named and len(self.header) in widths:  # rows may lack their last, blank fields
            self.width = max(self.width, len(self.header))
        rows = (fields for line, fields in written if line >= self.start and fields != self.header)
        self.rows = [fields for fields in rows if len(fields) == self.width]
        self.names = keys or self._names()
        # Lines that may come again anywhere, and that could be taken for a board.
        rules = dict.fromkeys(tuple(fields) for _, fields in sample if _is_a_rule(fields))
        self.no_data = [list(fields) for fields in (self.header, *rules) if fields]

    def is_filler(self, fields: list[str]) -> bool:
        """Whether it is blank, a remark or a drawn rule."""
        if is_blank(fields):
            return not isinstance(fields, Broken)
        if REMARK.match(fields[0]):
            return fields[0][0] in "%@" or not is_like_data(fields, self.marks)
        return _is_a_rule(fields)

    def _is_data(self, fields: list[str]) -> bool:
        is_a_game = self._has_moves and any(map(_MOVES.fullmatch, fields))
        is_like = is_a_game or isinstance(fields, Broken) or is_like_data(fields, self.marks)
        return is_like and not any(named_places(fields))

    def _header(self, above: list[Record], data: list[list[str]]) -> Record:
        """The last line of the heading, and the header's fields if there is one."""
        pairs = zip(above[-1][1], data[0], strict=False) if above and data else ()
        if sum(one == other != "" for one, other in pairs) > 4:
            above = above[:-1]  # a new game, whose free cells hold their numbers
        nearest = above[-_MOST_TITLES:] if data else above[:_MOST_TITLES]
        rank, named = max(((self._rank(r[1]), r) for r in nearest), default=(0, (0, [])))
        if rank or not data:
            return named if rank else (0, [])
        # With no name that is known, a line that has the same fields as the rows is a bad row.
        titles = [*takewhile(lambda r: not any(_is_beside(r[1], row) for row in data), above)]
        last = next((fields for _, fields in titles[::-1] if not self.is_filler(fields)), [])
        is_header = sum(map(bool, last)) * 2 > self.width and len(last) >= self.width - 1
        return titles[-1][0] if titles else 0, last if is_header else []

    def _rank(self, fields: list[str]) -> int:
        """How plainly a line is the header: it names the board, or at least a setting."""
        names = [name.strip().lower() for name in _without_hash(fields, self.width)]
        if self.is_filler(fields) and (fields[0][:1] != "#" or len(names) != self.width):
            return 0
        numbers = [str(at) for at in range(self.width)]  # as pandas names columns
        has_board = (
            any(is_board_name(name) or name in self._chosen for name in names)
            or any(named_places(names))
            or (self.width > 3 and [*filter(None, names)] in (numbers, numbers[:-1]))
        )
        has_setting = len(names) >= self.width - 1 and any(map(setting_named, names))
        return 2 * has_board + has_setting

    def _names(self) -> list[str]:
        names = [name.strip() for name in _without_hash(self.header, self.width)]
        # R and pandas print no name for the index.
        if len(names) == self.width - 1 and self.rows and not self._has_moves:
            index = [word(fields[0]) for fields in self.rows]
            is_text = all(is_like_data([first], self.marks) for first in index)
            if len(set(index)) == len(index) and not is_text and not {*index} <= {*"xob.", "-1"}:
                return ["", *names]
        return names

    def some_rows(self, most: int) -> list[list[str]]:
        return self.rows[:: len(self.rows) // most + 1]

    @cached_property
    def words(self) -> list[Counter[str]]:
        """What each column holds."""
        columns = zip(*self.some_rows(100), strict=True)
        return [Counter(map(word, column)) for column in columns] or [Counter()] * self.width

    @cached_property
    def mark_columns(self) -> set[int]:
        """Those in which at least half the fields could be cells."""
        return {
            at
            for at, words in enumerate(self.words)
            if sum(n for one, n in words.items() if is_mark(one, self.marks)) * 2 >= words.total()
        }

    def columns(self, option: str, spec: str) -> list[int]:
        """The columns, from 0, that an option names: "2-10", "board", "TL-BR" or "id,3"."""
        names = [name.lower() for name in self.names]

        def column(name: str) -> int:
            if name.isdecimal() and len(name) < 7:
                return int(name) - 1
            return names.index(name) if name and names.count(name) == 1 else -1

        columns: list[int] = []
        for part in map(str.strip, spec.lower().split(",")):
            ends = [part] if part in names else re.split(r"\s*(?:-|:|\.\.)\s*", part)
            first, last = column(ends[0]), column(ends[-1])
            if len(ends) > 2 or not 0 <= first <= last < self.width:
                raise ValueError(
                    f"{option} {brief(spec)} does not name columns of this table, which has "
                    f"{self.width}: give names from its header, or numbers from 1, such as 2-10"
                )
            columns += range(first, last + 1)
        return list(dict.fromkeys(columns))


def _is_a_rule(fields: list[str]) -> bool:
    """Dashes that are as many as a square's cells, in one run or one for each row, are a board."""
    text = " ".join(fields)
    if text.strip("-=+|: ") or ("---" not in text and "===" not in text):
        return False
    runs, side = text.split(), isqrt(text.count("-"))
    return not fields[0] or runs not in (["-" * side**2], ["-" * side] * side)


def is_board_name(name: str) -> bool:
    return not _BOARD_NAMES.isdisjoint(spellings_of(name))


def _without_hash(fields: list[str], width: int) -> list[str]:
    """NumPy saves a header as a remark."""
    if fields[:1] == ["#"] and len(fields) > width:  # split at its spaces
        return fields[1:]
    return [fields[0][2:], *fields[1:]] if fields and fields[0].startswith("# ") else fields


def _is_beside(fields: Sequence[str], row: Sequence[str]) -> bool:
    """Whether the two have a number, or the same text, in one column."""
    return len(fields) == len(row) and any(
        one.strip() and (one == other or (one.isdecimal() and other.isdecimal()))
        for one, other in zip(fields, row, strict=True)
    )
