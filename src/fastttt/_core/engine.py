"""The Engine type: the C searches, with a table that is kept between calls."""

from __future__ import annotations

import os
import sys
from _thread import RLock

from .. import _arguments as arguments
from .._errors import check
from .._native import ffi, lib
from .board import Board, as_board, cells_in
from .limits import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from random import Random
    from typing import Any, TypeVar

    from . import results
    from .board import BoardLike
    from .results import Analysis, OnProgress, Solution

    Result = TypeVar("Result")
else:

    class _Results:
        """The results module, loaded on first use. An import in each call would cost too much."""

        def __getattr__(self, name):
            from . import results as module

            setattr(self, name, getattr(module, name))
            return getattr(self, name)

    results = _Results()

__all__ = ["DEFAULT_SECONDS", "Engine", "results"]

DEFAULT_SECONDS = 1.0
_LARGEST_INT = 2**31 - 1
_NOT_COPIED = "_native", "_lock", "_stops"

_in_use: dict[object, Engine] = {}  # by the call that has the engine, or waits for it


class Engine:
    """A search that keeps its table, of at most `memory_mb` MiB, between calls.

    The methods are the module's functions of the same names, with two more arguments.
    `node_limit` is reproducible: the search starts from an empty table, and has no time limit
    unless one is given too. `progress` is called with a Progress about every 20 ms, and once as
    a search ends. A search uses up to `threads` threads, but only one under a `node_limit`.
    `book=False` turns off the opening book of Connect Four.
    Callers that share an engine take turns.
    """

    __module__ = "fastttt"
    _stops = 0  # calls of stop(), for work that spans several searches

    def __init__(
        self, memory_mb: float = lib.TTT_DEFAULT_TABLE_MB, *, threads: int = 1, book: bool = True
    ) -> None:
        self._memory_mb = arguments.amount("memory_mb", memory_mb, allow_zero=False)
        self._threads = arguments.count("threads", threads, 1, lib.TTT_MAX_THREADS)
        if book not in (True, False):
            raise arguments.wrong_type("book", "True or False", book)
        self._book = bool(book)
        self._allocate()

    def _allocate(self) -> None:
        megabytes, made = self._memory_mb, ffi.new("ttt_engine **")
        if lib.ttt_engine_new(made, int(min(megabytes * 2**20, sys.maxsize))):
            raise MemoryError(f"cannot allocate a table of {megabytes:g} MiB; lower memory_mb")
        self._native = ffi.gc(made[0], lib.ttt_engine_free)
        check(lib.ttt_engine_set_threads(self._native, self._threads))
        check(lib.ttt_engine_set_book(self._native, self._book))
        # Re-entrant, so that a search started from `progress` is refused and does not hang.
        self._lock = RLock()

    def best_move(
        self,
        board: BoardLike,
        player: str | int | None = None,
        *,
        k: int | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
    ) -> int:
        """The best cell that the limits allow. See fastttt.best_move."""
        cell = ffi.new("int *")
        board = as_board(board, player, k, marks, rules)
        is_default = time_limit is None and node_limit is None
        search = lib.ttt_sure_best_move if is_default else lib.ttt_best_move
        self._search(search, board, cell, time_limit, node_limit, progress)
        return int(cell[0])

    def choose_move(
        self,
        board: BoardLike,
        player: str | int | None = None,
        *,
        level: str | float = "medium",
        k: int | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
        rng: Random | int | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
    ) -> int:
        """A move at a `level`. See fastttt.choose_move."""
        board = as_board(board, player, k, marks, rules)
        number, seed = arguments.level_number(level), arguments.seed_from(rng)
        return self._dial_move(board, number, seed, time_limit, node_limit, progress)

    def analyze(
        self,
        board: BoardLike,
        player: str | int | None = None,
        *,
        k: int | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
    ) -> Analysis:
        """Every move's outcome, plies and reason. See fastttt.analyze."""
        found = ffi.new("ttt_analysis *")
        board = as_board(board, player, k, marks, rules)
        self._search(lib.ttt_analyze, board, found, time_limit, node_limit, progress)
        return results.analysis_from(board, found)

    def solve(
        self,
        board: BoardLike,
        player: str | int | None = None,
        *,
        k: int | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
    ) -> Solution:
        """The proven outcome, and a move that keeps it. See fastttt.solve."""
        found = ffi.new("ttt_solution *")
        board = as_board(board, player, k, marks, rules)
        time_limit = float("inf") if time_limit is None else time_limit
        self._search(lib.ttt_solve, board, found, time_limit, node_limit, progress)
        return results.solution_from(found)

    def winning_moves(
        self,
        board: BoardLike,
        player: str | int | None = None,
        *,
        within: int,
        k: int | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
    ) -> tuple[int, ...] | None:
        """Every move that wins in at most `within` plies. See fastttt.winning_moves."""
        found = ffi.new("ttt_cell_list *", {"count": -1})  # a call that is stopped leaves it so
        board = as_board(board, player, k, marks, rules)
        plies = min(arguments.count("within", within, 1), _LARGEST_INT)

        def find(engine: Any, native: Any, limits: Any, moves: Any) -> Any:
            error = lib.ttt_winning_moves(engine, native, plies, limits, moves)
            return lib.TTT_OK if error == lib.TTT_ERR_STOPPED else error

        time_limit = float("inf") if time_limit is None else time_limit
        self._search(find, board, found, time_limit, node_limit, progress)
        return None if found.count < 0 else cells_in(found)

    def stop(self) -> None:
        """Makes the running search, if there is one, return what it has. Safe from any thread."""
        self._stops += 1
        check(lib.ttt_engine_stop(self._native))

    def clear(self) -> None:
        """Forgets every position."""
        check(self._in_turn(lib.ttt_engine_clear))

    def _cap_depth(self, plies: int) -> None:
        """Caps how far the timed search looks ahead, or with 0 lifts the cap."""
        lib.ttt_engine_set_depth(self._native, plies)

    def _dial_move(
        self,
        board: Board,
        level: float,
        seed: int,
        time_limit: float | None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
    ) -> int:
        is_default = time_limit is None and node_limit is None
        search = lib.ttt_sure_dial_move if is_default else lib.ttt_dial_move

        def choose(engine: Any, native: Any, limits: Any, cell: Any) -> Any:
            return search(engine, native, level, seed, limits, cell)

        cell = ffi.new("int *")
        self._search(choose, board, cell, time_limit, node_limit, progress)
        return int(cell[0])

    def _search(
        self,
        search: Callable[[Any, Any, Any, Any], int],
        board: Board,
        result: Any,
        time_limit: float | None,
        node_limit: int | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        # To the engine 0 means no limit, so a limit of 0 becomes the least that there is.
        nodes = 0 if node_limit is None else arguments.count("node_limit", node_limit) or 1
        if time_limit is None:
            seconds = 0 if nodes else DEFAULT_SECONDS
        else:
            seconds = arguments.amount("time_limit", time_limit) or sys.float_info.min
        report = None if progress is None else self._reporter(progress)

        def call(limits: Any) -> int:
            return self._in_turn(lambda engine: search(engine, board._native, limits, result))

        board._check(run(call, seconds, nodes, report))

    def _reporter(self, progress: OnProgress) -> Callable[[int, float], object]:
        if not callable(progress):
            raise arguments.wrong_type("progress", "a function", progress)
        best = ffi.new("ttt_progress *")

        def report(nodes: int, seconds: float) -> None:
            lib.ttt_engine_progress(self._native, best)
            progress(results.progress_from(nodes, seconds, best))

        return report

    def _in_turn(self, call: Callable[[Any], Result]) -> Result:
        """Passes `call` the C engine, once no other thread has it."""
        try:
            _in_use[call] = self
            with self._lock:
                return call(self._native)
        finally:
            _in_use.pop(call, None)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The settings, and what a subclass has added. A copy starts with an empty table."""
        added = {name: value for name, value in vars(self).items() if name not in _NOT_COPIED}
        return {name: added.pop(f"_{name}") for name in ("memory_mb", "threads", "book")}, added

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]] | int) -> None:
        if isinstance(state, int):  # release 1.1 passed the memory, and stored the threads
            state = {"memory_mb": self._memory_mb, "threads": state}, {}
        Engine.__init__(self, **state[0])
        vars(self).update(state[1])

    def __repr__(self) -> str:
        threads = f", threads={self._threads}" if self._threads > 1 else ""
        book = "" if self._book else ", book=False"
        return f"Engine(memory_mb={self._memory_mb:.12g}{threads}{book})"


def _replace_abandoned_engines() -> None:
    """A fork copies no other thread, so their searches would hold their engines for ever."""
    while _in_use:
        _in_use.popitem()[1]._allocate()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_replace_abandoned_engines)
