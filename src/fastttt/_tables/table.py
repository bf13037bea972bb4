"""A table whose layout is known: which of its other columns count, and the board in each row."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from .._arguments import brief
from .._core.board import Board
from .._read.values import clean
from .cell_names import doubt_about_order, names_the_order
from .heading import Heading
from .layout import Layout
from .records import Record, is_missing, value_in
from .settings import SETTINGS, SIDE, Coding, Setting, squeezed, whole_number

_OWN_TURN = re.compile(r"turn|(side.)?to.move", re.IGNORECASE)


class _Column(NamedTuple):
    """One that holds a setting."""

    at: int
    setting: Setting
    coding: Coding
    is_trusted: bool = False  # even against the marks


class Table:
    """`is_listed` says that the user gave the order of the cells."""

    def __init__(self, layout: Layout, is_listed: bool) -> None:
        self.layout, self._heading = layout, Heading(layout)
        self.names = self._heading.names
        self.notes: list[str] = []  # of what was passed over, or taken on trust
        self._titles = [record.line for record in self._heading.titles]
        if self._titles:
            shown = ", ".join(map(str, self._titles[:10])) + ", ..." * (len(self._titles) > 10)
            self.notes.append(f"skipped as a title or header: line {shown}")
        if not is_listed and (doubt := doubt_about_order(layout.cells(self.names))):
            self.notes.append(doubt)
        is_turned = not is_listed and list(layout.columns) != sorted(layout.columns)
        if is_turned and not names_the_order(layout.cells(self.names)):
            self.notes.append("read the cells column by column from the bottom, or marks float")
        self._columns: list[_Column] = []
        for setting in SETTINGS:
            if setting.keyword not in layout.reader.given:
                self._columns += self._find(setting)[:1]

    @property
    def columns(self) -> list[int]:
        """All that a row's board depends on."""
        return [*self.layout.columns, *(column.at for column in self._columns)]

    def is_data(self, record: Record) -> bool:
        return record.line not in self._titles and not self._heading.is_filler(record)

    def board(self, record: Record) -> Board | str:
        """The record's board, or why it has none."""
        return self.layout.fault(record) or self._read(record, self._columns)

    def keywords(self, record: Record) -> dict[str, Any] | None:
        """All that Board is told of the record's game, unless a field has no meaning."""
        settings, unknown = _settings(record, self._columns)
        return None if unknown else settings | self.layout.reader.given

    def fits(self, board: Board, settings: dict[str, Any]) -> bool:
        return _contradicted(board, settings, self._columns) is None

    def _read(self, record: Record, columns: list[_Column]) -> Board | str:
        settings, unknown = _settings(record, columns)
        board = self.layout.reader.read(self.layout.cells(record.fields), **settings)
        for column in unknown:
            # Logs have many ways to say that nobody moves in a finished game.
            is_over = isinstance(board, Board) and board.is_over
            if column.is_trusted or column.setting is not SIDE or not is_over:
                return f"{self._quote(record, column)}, not {column.setting.wanted}"
        if isinstance(board, Board) and (wrong := _contradicted(board, settings, columns)):
            return f"{self._quote(record, wrong)}, which its marks contradict"
        return board

    def _quote(self, record: Record, column: _Column) -> str:
        name = squeezed(self.names[column.at])[:20]
        return f"its {name} is {brief(record.field(column.at).strip())}"

    def _find(self, setting: Setting) -> list[_Column]:
        """The columns that hold it, the most explicit first."""
        others = [at for at in range(len(self.names)) if at not in self.layout.columns]
        named = [at for at in others if setting.is_named(self.names[at])]
        if not named:
            return []
        rows = [row for row in self.layout.sample if self.is_data(row)]
        rows = [row for row in rows if not self.layout.fault(row)]
        for at in named:
            # What this command writes itself may go against the marks, as after --player.
            own = _Column(at, setting, {"x": "X", "o": "O"}.get, is_trusted=True)
            if _OWN_TURN.fullmatch(self.names[at]) and {"x", "o"} & {_field(r, own) for r in rows}:
                return [own]
        named.sort(key=lambda at: not re.search("next|to|turn|rule", squeezed(self.names[at])))
        return [column for at in named if (column := self._judge(setting, at, rows))]

    def _judge(self, setting: Setting, at: int, rows: list[Record]) -> _Column | None:
        """A column counts if there is one way to read it that spoils no sampled row."""
        name = squeezed(self.names[at])
        fields = {row.line: _field(row, _Column(at, setting, str)) for row in rows}
        codings = setting.codings(name, set(fields.values()) - {""}, self.layout.reader.marks)
        if setting.is_beyond_doubt(set(fields.values()) - {""}):
            return _Column(at, setting, codings[0])
        if not codings or not any(fields.values()):
            return None
        before = [(row, self._read(row, self._columns)) for row in rows if fields[row.line]]
        good = [(row, board) for row, board in before if isinstance(board, Board)]
        fitting, cause = [], "nothing shows what its values stand for"
        for column in (_Column(at, setting, coding) for coding in codings):
            after = ((row, self._read(row, [*self._columns, column])) for row, _ in good)
            faults = (f"line {row.line}: {one}" for row, one in after if isinstance(one, str))
            if fault := next(faults, None):
                cause = fault
            else:
                fitting.append(column)
        if name == "turn" and _counts_moves([(fields[row.line], board) for row, board in good]):
            cause = "it counts the moves"
        elif len(fitting) == 1:
            return fitting[0]
        self.notes.append(f"passed over the column {brief(self.names[at])}: {cause}")
        return None


def _settings(record: Record, columns: list[_Column]) -> tuple[dict[str, Any], list[_Column]]:
    """The record's keywords, and the columns whose fields have no meaning."""
    settings: dict[str, Any] = {}
    unknown = []
    for column in columns:
        if field := _field(record, column):
            if (value := column.coding(field)) is None:
                unknown.append(column)
            else:
                settings[column.setting.keyword] = value
    return settings, unknown


def _contradicted(board: Board, settings: dict[str, Any], columns: list[_Column]) -> _Column | None:
    for column in columns:
        value = None if column.is_trusted else settings.get(column.setting.keyword)
        if value and not column.setting.fits(board, value):
            return column
    return None


def _field(record: Record, column: _Column) -> str:
    field = clean(value_in(record.field(column.at))).strip().lower()
    return "" if is_missing(field) and not column.is_trusted else field


def _counts_moves(rows: list[tuple[str, Board]]) -> bool:
    """Whether each field is the number of marks on its board, or each is one more."""
    made = [(whole_number(field), sum(map(bool, board))) for field, board in rows]
    return {None if number is None else number - marks for number, marks in made} in ({0}, {1})
