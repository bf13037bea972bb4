"""The work that is timed. A call's figure is a mean over all 4,520 unfinished 3x3 positions."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .. import Board, Engine, _moves, best_move, perft
from .._errors import check
from .._native import ffi, lib
from .timing import Work

# Each makes a new object, as a caller would, so the memo cannot match it by identity.
FORMS: dict[str, Callable[[Board], Any]] = {
    "text": lambda board: board.notation,
    "Board": lambda board: Board(board),
    "flat list": lambda board: [mark or " " for mark in board],
    "nested lists": lambda board: [list(row) for row in board.notation.split("/")],
}
MOST_EMPTY_CALLS = {"text": 3, "Board": 3, "flat list": 7, "nested lists": 12}
MOST_BARE_STARTS = 2.5


@cache
def positions() -> tuple[Board, ...]:
    """Every unfinished position that play can reach, in the order of play."""
    found = [Board()]
    seen = set(found)
    for board in found:  # grows on the way
        for child in map(board.play, board.legal_moves):
            if child not in seen and not child.is_over:
                seen.add(child)
                found.append(child)
    return tuple(found)


def held_as(form: str) -> list[Any]:
    return list(map(FORMS[form], positions()))


def calls(
    name: str,
    function: Callable[[Any], object],
    inputs: Sequence[Any],
    prepare: Callable[[], object] = lambda: None,
) -> Work:
    """One call an input. Every side of a comparison pays for this same loop."""

    def run() -> None:
        call = function
        for one in inputs:
            call(one)

    return Work(name, run, len(inputs), prepare)


def empty_call() -> Work:
    def empty(board: object) -> None:
        pass

    return calls("an empty Python function", empty, positions())


def seen_before(form: str) -> Work:
    _moves.forget()
    for board in held_as(form):
        best_move(board)
    return calls(f"best_move, {form}", best_move, held_as(form))


def first_sight(form: str) -> Work:
    boards = held_as(form)

    def forget() -> None:
        _moves.forget()
        boards[:] = held_as(form)  # a Board keeps its answer, and a string its hash

    return calls(f"best_move, {form}, first sight", best_move, boards, forget)


def _process(name: str, code: str) -> Work:
    # An installed package has its bytecode cached, so a source tree must be free to cache it too.
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return Work(name, lambda: subprocess.run([sys.executable, "-c", code], env=env, check=True))


def bare_process() -> Work:
    return _process("bare Python", "pass")


def one_move_process() -> Work:
    return _process("start, import, one move", "import fastttt; fastttt.best_move('.../.../...')")


def negamax() -> Work:
    """The search itself: the table is cleared on the clock, and the 3x3 answers are not used."""
    engine, board, score = Engine(), Board(), ffi.new("int *")

    def run() -> int:
        check(lib.ttt_engine_clear(engine._native))
        check(lib.ttt_search_exact(engine._native, board._native, score))
        return int(score[0])

    return Work("negamax, empty 3x3, cleared table", run)


def perft_9() -> Work:
    board = Board()
    return Work("perft to depth 9", lambda: perft(board, 9))


def proof(rows: int, cols: int, k: int) -> Work:
    board = Board.empty(rows, cols, k)
    return Work(f"solve, empty {rows}x{cols}, k={k}", lambda: Engine().solve(board))
