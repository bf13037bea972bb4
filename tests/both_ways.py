"""Answers calls in a process that has no shortcut, for comparison with one that has."""

import os
import pickle
import subprocess
import sys
import warnings
from contextlib import contextmanager

import fastttt
from fastttt import Board


def game(size, rules, moves):
    board = Board.empty(*size, rules=rules)
    for method, where in moves:
        board = getattr(board, method)(where)
    return board


BOARD_CALLS = {"game": game, "play": Board.play, "item": Board.__getitem__}


def described(board):
    core = board.rows, board.cols, board.k, board.turn, board.winner, board.is_over
    return type(board).__name__, *core, board.legal_moves, board._bytes


def outcome(name, arguments, options):
    """What a call gives or raises, as plain data."""
    function = BOARD_CALLS.get(name) or getattr(Board if name == "empty" else fastttt, name)
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            result = function(*arguments, **options)
        except Exception as error:
            result = type(error).__name__, str(error)
    shown = described(result) if isinstance(result, Board) else repr(result)
    return shown, [str(warning.message) for warning in warned]


@contextmanager
def without_the_shortcut():
    """Gives `outcome` as it is in such a process."""
    env = {**os.environ, "_FASTTTT_NO_SHORTCUT": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, __file__], stdin=pipe, stdout=pipe, env=env) as worker:

        def ask(*call):
            worker.stdin.write(pickle.dumps(call))
            worker.stdin.flush()
            return pickle.load(worker.stdout)

        yield ask


if __name__ == "__main__":
    assert fastttt._core.shortcut.speedups is None
    while sys.stdin.buffer.peek(1):
        sys.stdout.buffer.write(pickle.dumps(outcome(*pickle.load(sys.stdin.buffer))))
        sys.stdout.buffer.flush()
