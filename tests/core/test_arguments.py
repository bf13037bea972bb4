"""Bad arguments get errors that name them, and memory that cannot be had is a MemoryError."""

import math
import random
import sys
from fractions import Fraction

import numpy as np
import pytest
from support import run_python

import fastttt
from fastttt import Board, Engine, InvalidBoardError, reference

HUGE = 10**5000  # too long for Python even to print
NOT_NUMBERS = [True, np.True_, "3", b"3", [3], 3j, np.array([3, 3]), int, object()]
NOT_INTEGERS = [*NOT_NUMBERS, 3.0, math.nan, math.inf, np.float32(3), Fraction(3)]
ENGINE = Engine(memory_mb=1)
METHODS = [ENGINE.best_move, ENGINE.analyze, ENGINE.solve]
TIMED = [fastttt.best_move, fastttt.choose_move, fastttt.analyze, fastttt.solve, *METHODS]
TIMED.append(reference.best_move)
READERS = [*TIMED, fastttt.heuristic_move, reference.heuristic_move, Board]
each_board = pytest.mark.parametrize("board", ["X........", Board(), Board.empty(4, 4)], ids=repr)


def refuses(call, name, wrong_types, wrong_values, kind=ValueError):
    """Each error names the argument, in one short line."""
    for expected, values in (TypeError, wrong_types), (kind, wrong_values):
        for value in values:
            with pytest.raises(expected, match=rf"\b{name}\b") as caught:
                call(value)
            assert len(str(caught.value)) < 120
            assert "\n" not in str(caught.value)


def by_name(call, board, name):
    return lambda value: call(board, **{name: value})


@each_board
def test_player(board):
    for call in READERS:
        wrong_values = [0, 3, "", "Z", "XO", "X" * 10**6]
        refuses(by_name(call, board, "player"), "player", [True, False, b"X", ["X"]], wrong_values)


@each_board
def test_k(board):
    for call in READERS:
        wrong_values = [-1, 0, 1, 5, 259, 2**32 + 3, HUGE, -HUGE]
        refuses(by_name(call, board, "k"), "k", NOT_INTEGERS, wrong_values, InvalidBoardError)


@each_board
def test_time_limit(board):
    for call in TIMED:
        wrong_values = [-1, -1e-9, math.nan, -math.inf, HUGE]
        refuses(by_name(call, board, "time_limit"), "time_limit", NOT_NUMBERS, wrong_values)


@each_board
def test_node_limit_and_progress(board):
    for call in METHODS:
        refuses(by_name(call, board, "node_limit"), "node_limit", NOT_INTEGERS, [-1, 2**63, HUGE])
        refuses(by_name(call, board, "progress"), "progress", [0, True, "print"], [])


@each_board
def test_level_and_rng(board):
    choose = fastttt.choose_move
    refuses(
        by_name(choose, board, "level"), "level", [None, [0.5], True], ["", "eazy", "x" * 10**6]
    )
    refuses(by_name(choose, board, "level"), "level", [], ["0.5", 2, -0.1, float("nan"), 10**400])
    wrong_types = [*NOT_INTEGERS, random, np.random.default_rng(0)]
    refuses(by_name(choose, board, "rng"), "rng", wrong_types, [])
    refuses(lambda rng: fastttt.playouts(board, 1, rng=rng), "rng", wrong_types, [])


@each_board
def test_depth_and_games(board):
    wrong_types = [*NOT_INTEGERS, None]
    refuses(by_name(fastttt.perft, board, "depth"), "depth", wrong_types, [-1, 2**31, HUGE])
    refuses(by_name(fastttt.playouts, board, "games"), "games", wrong_types, [-1, 2**63, HUGE])


def test_sizes():
    wrong = [*NOT_INTEGERS, None], [-1, 0, 21, 259, 2**32 + 3, HUGE], InvalidBoardError
    refuses(lambda rows: Board.empty(rows, 3), "rows", *wrong)
    refuses(lambda cols: Board.empty(3, cols), "col(s|umns)", *wrong)
    with pytest.raises(InvalidBoardError, match="one cell"):
        Board.empty(1, 1, 2)


def test_cells():
    wrong_types = [True, "4", 4.0, None, slice(2), (1, 1, 1), (1, 1.0), (True, 1)]
    refuses(Board().play, "(cell|row|column)", wrong_types, [-1, HUGE], fastttt.IllegalMoveError)
    refuses(Board().__getitem__, "(cell|row|column)", wrong_types, [-1, HUGE], IndexError)


def test_boards_of_the_wrong_type():
    for call in [*READERS, lambda board: fastttt.perft(board, 1)]:
        refuses(call, "board", [None, 5, 1.5, object()], [])


def test_memory_mb():
    refuses(Engine, "memory_mb", [*NOT_NUMBERS, None], [0, -1, math.nan, HUGE])
    refuses(Engine, "memory_mb", [], [10**12, 2**64, 1e300, math.inf], MemoryError)


def test_numbers_of_any_kind_are_taken():
    three = np.int8(3)
    board = Board.empty(three, np.uint64(4), three).play((np.int64(1), np.int64(1)))
    engine = Engine(memory_mb=np.float32(0.5))
    assert repr(engine) == "Engine(memory_mb=0.5)"
    for seconds in 100, np.float32(100), Fraction(100), math.inf:
        solution = engine.solve(board, time_limit=seconds, node_limit=np.int32(10**6))
        assert solution.outcome == "loss"
    assert fastttt.choose_move(board, rng=three) == fastttt.choose_move(board, rng=3)
    assert fastttt.choose_move(board, rng=HUGE) in board.legal_moves


def test_the_errors_are_value_errors():
    for name in "InvalidBoardError", "IllegalMoveError", "GameOverError":
        assert issubclass(getattr(fastttt, name), ValueError)


if sys.platform == "linux":  # elsewhere a process cannot cap its own memory

    def test_under_a_memory_cap():
        script = """
import resource, fastttt
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 100 * 2**20, -1))
try:
    fastttt.Engine(memory_mb=256)
except MemoryError as error:
    print(error)
print(fastttt.Engine(memory_mb=8).solve(fastttt.Board.empty(5, 5, 4)).outcome)
"""
        assert run_python("-c", script).stdout.splitlines() == [
            "cannot allocate a table of 256 MiB; lower memory_mb",
            "draw",
        ]
