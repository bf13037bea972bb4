"""The work that is timed. A call's figure is a mean over all 4,520 unfinished 3x3 positions."""

from __future__ import annotations

import os
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .. import Board, Engine, best_move, perft
from .timing import Work

_NUMBERS = {None: 0, "X": 1, "O": -1}


def _rows(cells: list[Any]) -> list[list[Any]]:
    return [cells[:3], cells[3:6], cells[6:]]


FORMS: dict[str, Callable[[Board], Any]] = {
    "text": lambda board: board.notation,
    "Board": lambda board: Board(board),
    "flat list": lambda board: [mark or " " for mark in board],
    "nested lists": lambda board: _rows([mark or " " for mark in board]),
    "flat numbers": lambda board: [_NUMBERS[mark] for mark in board],
    "nested numbers": lambda board: _rows([_NUMBERS[mark] for mark in board]),
}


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


def moves(form: str) -> Work:
    """fastttt remembers no question, so each of these calls is a first sight."""
    return calls(f"best_move, {form}", best_move, held_as(form))


def games(rows: int, cols: int, k: int, count: int) -> Work:
    """The same random games in each run, dice included. It returns the moves last listed."""
    rng = random.Random()

    def run() -> tuple[int, ...]:
        draw = rng.random
        for _ in range(count):
            board = Board.empty(rows, cols, k)
            while not board.is_over:
                moves = board.legal_moves
                board = board.play(moves[int(draw() * len(moves))])
        return moves

    return Work(f"a game through Board, {rows}x{cols}, k={k}", run, count, lambda: rng.seed(0))


def _process(name: str, code: str) -> Work:
    # An installed package has its bytecode cached, so a source tree must be free to cache it too.
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return Work(name, lambda: subprocess.run([sys.executable, "-c", code], env=env, check=True))


def bare_process() -> Work:
    return _process("bare Python", "pass")


def one_move_process() -> Work:
    return _process("start, import, one move", "import fastttt; fastttt.best_move('.../.../...')")


def perft_9() -> Work:
    board = Board()
    return Work("perft to depth 9", lambda: perft(board, 9))


def proof(rows: int, cols: int, k: int) -> Work:
    board = Board.empty(rows, cols, k)
    return Work(f"solve, empty {rows}x{cols}, k={k}", lambda: Engine().solve(board))
