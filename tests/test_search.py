"""The selective search's sense on large boards, at limits too small for a proof."""

import random

import pytest

from fastttt import Board, Engine, choose_move

SIZES = [(15, 15, 5), (20, 20, 5), (10, 10, 4), (12, 12, 6)]


@pytest.fixture(scope="module")
def engine():
    return Engine(memory_mb=4)


def reasons(engine, board):
    return {move.reason for move in engine.analyze(board, node_limit=0).moves}


def allows_a_fork(engine, board, cell):
    replies = reasons(engine, board.play(cell))
    return "fork" in replies and "block" not in replies


def open_threes(engine, size):
    """Positions from careless games, where the mover has to stop a fork and can."""
    rng = random.Random(1)
    while True:
        board = Board.empty(*size)
        while not board.is_over:
            moves = engine.analyze(board, node_limit=0).moves
            blocks = [move.cell for move in moves if move.reason == "block_fork"]
            urgent = any(move.reason in ("win", "block", "fork") for move in moves)
            if not urgent and any(not allows_a_fork(engine, board, cell) for cell in blocks):
                yield board
            board = board.play(choose_move(board, level="easy", rng=rng))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_an_open_three_is_answered_at_any_limit(engine, size):
    boards = open_threes(engine, size)
    for board in (next(boards) for _ in range(8)):
        for nodes in 0, 5, 30, 200:
            assert not allows_a_fork(engine, board, engine.best_move(board, node_limit=nodes))
            advised = engine.analyze(board, node_limit=nodes).best_move
            assert not allows_a_fork(engine, board, advised)


@pytest.mark.parametrize("size", [(15, 15, 5), (19, 19, 5), (20, 20, 5), (13, 20, 6)], ids=str)
def test_a_wide_board_is_opened_at_its_centre(engine, size):
    board = Board.empty(*size)
    cells = [engine.best_move(board, node_limit=nodes) for nodes in (0, 30, 300, 30_000)]
    cells += [choose_move(board, level="perfect", rng=seed, time_limit=0.005) for seed in range(4)]
    for row, col in (divmod(cell, board.cols) for cell in cells):
        assert abs(row - (board.rows - 1) / 2) <= 1
        assert abs(col - (board.cols - 1) / 2) <= 1
