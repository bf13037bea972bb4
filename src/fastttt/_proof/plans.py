"""The calls into the C writer. docs/internals/proof-format.md says what plans and heroes are."""

from __future__ import annotations

import gzip
import time
from collections.abc import Callable
from typing import Any, BinaryIO

from .._core.board import Board, cells_in
from .._core.engine import Engine
from .._core.results import OnProgress, Progress, Solution
from .._errors import check
from .._native import ffi, lib

Write = Callable[[bytes], object]

OTHER = {"X": "O", "O": "X"}
_CODES = {"X": lib.TTT_X, "O": lib.TTT_O}
_GZIP_LEVEL = 3  # higher ones take longer than the search does


class Stopped(Exception):
    """The time ran out, or the engine was told to stop."""


def contradiction(board: Board) -> RuntimeError:
    return RuntimeError(f"the prover contradicts itself on {board!r}: this is a bug in fastttt")


class Effort:
    """The engine, the nodes and the time that several searches share, and reports of their sum."""

    def __init__(self, engine: Engine, seconds: float, progress: OnProgress | None = None) -> None:
        self.engine, self.nodes = engine, 0
        self._start, self._seconds, self._progress = time.monotonic(), seconds, progress
        self._stops = engine._stops

    def seconds_left(self) -> float:
        return max(0, self._start + self._seconds - time.monotonic())

    def report(self) -> None:
        """Also heeds engine.stop(), which by itself reaches only a search that is running."""
        if self._progress:
            self._progress(Progress(self.nodes, time.monotonic() - self._start))
        if self.engine._stops != self._stops:
            raise Stopped

    def go_on(self) -> None:
        """As report, between searches, where nothing else watches the clock."""
        self.report()
        if not self.seconds_left():
            raise Stopped

    def watcher(self) -> OnProgress:
        """The `progress` for one search."""
        before = self.nodes

        def watch(search: Progress) -> None:
            self.nodes = before + search.nodes
            self.report()

        return watch

    def solve(self, board: Board, node_limit: int | None = None) -> Solution:
        return self.engine.solve(
            board, time_limit=self.seconds_left(), node_limit=node_limit, progress=self.watcher()
        )

    def estimate(self, board: Board, node_limit: int) -> float:
        """The expected score of the side to move."""
        return self.engine.analyze(
            board, time_limit=self.seconds_left(), node_limit=node_limit, progress=self.watcher()
        ).expected_score

    def best_move(self, board: Board, node_limit: int) -> int:
        return self.engine.best_move(
            board, time_limit=self.seconds_left(), node_limit=node_limit, progress=self.watcher()
        )


def is_large(board: Board) -> bool:
    """If so, most moves lead to parts that could never be proven, and a draw is one pairing or out
    of reach."""
    return len(board.legal_moves) > 100


def packing(file: BinaryIO) -> gzip.GzipFile:
    """With no name or time in it, so that the same proof is the same bytes."""
    return gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0)


def questions(board: Board, outcome: str) -> list[tuple[str, str]]:
    """The attacker and the hero of each plan that an outcome takes, in the format's order."""
    mover, waiter = board.turn, OTHER[board.turn]
    if board.is_over:
        return []
    if outcome == "draw":
        return [(mover, waiter), (waiter, mover)]
    return [(mover, mover) if outcome == "win" else (waiter, waiter)]


def opening_passes(board: Board, hero: str) -> bytes:
    return b"-" if hero == board.turn else b"- -"


def is_empty(board: Board) -> bool:
    """If so, the plan in which the second player holds serves the first player too."""
    return not any(board)


def write_plans(board: Board, outcome: str, write: Write, effort: Effort) -> None:
    slot = -1
    for attacker, hero in questions(board, outcome):
        if slot >= 0 and is_empty(board):
            write(b"- - use %d\n" % slot)
        else:
            write(opening_passes(board, hero))
            _, slot = write_plan(board, attacker, hero, write, effort)


def write_plan(
    board: Board,
    attacker: str,
    hero: str | None,
    write: Write,
    effort: Effort,
    most_nodes: int = 0,
) -> tuple[str | None, int]:
    """Writes a plan without its opening passes. Returns its hero, and its first position's slot.

    Without a hero, `most_nodes` are spent on finding him. If they are too few, he stays None.
    """
    plan = ffi.new("ttt_plan *", {"attacker": _CODES[attacker], "hero": _CODES.get(hero or "", 0)})
    watch, last_node = effort.watcher(), effort.nodes + most_nodes

    def certify(native_engine: Any, native_board: Any, limits: Any, _: Any) -> Any:
        return lib.ttt_certify(native_engine, native_board, limits, most_nodes, plan)

    def drain(search: Progress) -> None:
        write(_taken(plan.text))
        watch(search)

    try:
        effort.engine._search(certify, board, None, effort.seconds_left(), None, drain)
    finally:
        lib.ttt_text_free(ffi.addressof(plan, "text"))
    if plan.state == lib.TTT_PLAN_REFUTED:
        raise contradiction(board)
    if plan.state == lib.TTT_PLAN_STOPPED and (plan.hero or effort.nodes < last_node):
        raise Stopped
    return (None, "X", "O")[plan.hero], plan.slot


def split(board: Board, attacker: str) -> tuple[tuple[int, ...], bytes]:
    """The moves that differ, the likeliest first, and the mirror steps that give all others."""
    moves, mirrors = ffi.new("ttt_cell_list *"), ffi.new("ttt_text *")
    try:
        check(lib.ttt_split(board._native, _CODES[attacker], moves, mirrors))
        return cells_in(moves), _taken(mirrors)
    finally:
        lib.ttt_text_free(mirrors)


def _taken(text: Any) -> bytes:
    length, text.length = text.length, 0
    return bytes(ffi.buffer(text.bytes, length)) if length else b""
