"""The engines behind the module's functions. Each call has one to itself."""

from __future__ import annotations

from .._native import ffi, lib
from .board import Board
from .engine import Engine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_IDLE = 2
_NO_TABLE_MB = 0.01  # a table's answers are looked up, so their engines need none
_idle: dict[bool, list[Engine]] = {False: [], True: []}  # by whether their games are tables
_desks: list[tuple[Any, Any]] = []  # for table_analysis: a C engine, and room for its numbers
_analyze, _unpack = lib.ttt_packed_analyze, ffi.unpack


def use_engine(threads: int, book: bool) -> None:
    """For a command, which has the process to itself: the next search has these settings."""
    if threads > 1 or not book:
        _idle[False][:] = [Engine(threads=threads, book=book)]


class Borrowed:
    """Lends an engine that suits `board`, for a `with` block."""

    def __init__(self, board: Board) -> None:
        self._is_table = board.rows * board.cols <= lib.TTT_TABLE_CELLS

    def __enter__(self) -> Engine:
        try:
            self._engine = _idle[self._is_table].pop()
        except IndexError:
            self._engine = Engine(_NO_TABLE_MB) if self._is_table else Engine()
        return self._engine

    def __exit__(self, *_: object) -> None:
        if len(_idle[self._is_table]) < _MOST_IDLE:
            _idle[self._is_table].append(self._engine)


def table_analysis(packed: bytes) -> tuple[int, ...]:
    """What ttt_packed_analyze writes, or nothing if it fails."""
    try:
        engine, numbers = desk = _desks.pop()
    except IndexError:
        engine, numbers = desk = (
            Engine(_NO_TABLE_MB)._native,
            ffi.new("int32_t[]", lib.TTT_PACKED_NUMBERS),
        )
    count = _analyze(engine, packed, numbers)
    found = tuple(_unpack(numbers, count)) if count > 0 else ()
    if len(_desks) < _MOST_IDLE:
        _desks.append(desk)
    return found
