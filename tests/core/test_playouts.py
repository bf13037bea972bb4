import random
from fractions import Fraction
from functools import cache

import pytest
from support import FACTS

from fastttt import Board, playouts

GAMES = 200_000


@cache
def chances(board):
    """The exact shares of X's wins, O's wins and draws."""
    if board.is_over:
        return tuple(float(board.winner == result) for result in ("X", "O", None))
    after = [chances(board.play(cell)) for cell in board.legal_moves]
    return tuple(sum(shares) / len(after) for shares in zip(*after, strict=True))


def assert_near(tally, shares):
    assert sum(tally) == GAMES
    for count, share in zip(tally, shares, strict=True):
        assert abs(count - GAMES * share) <= 5 * (GAMES * share * (1 - share)) ** 0.5


def test_random_play_has_the_known_results():
    known = FACTS["3x3"]["random_play"]
    assert_near(playouts(Board(), GAMES, rng=1), [Fraction(known[k]) for k in ("x", "o", "draw")])


@pytest.mark.parametrize(
    "board",
    [
        Board("X../.O./..."),
        Board("X../.O./...", "O"),
        Board("XX./XX./...", "O"),
        Board("XOX/XOO/OX."),
        Board.empty(3, 3, 2),
        Board.empty(1, 7, 3),
        Board.empty(7, 1, 3, "O"),
        Board("..X./O.../..XO", k=3),
        Board("X.../..../..O.", k=3, rules="misere"),
        Board("X..O/.O../X..X/..O.", k=3, rules="torus"),
        Board("XO.X/.OX./O..O/.XO.", "O"),
    ],
    ids=repr,
)
def test_every_free_cell_is_equally_likely(board):
    assert_near(playouts(board, GAMES, rng=2), chances(board))


def test_lines_end_at_the_edges_of_the_largest_board():
    cells = [["XO"[(col // 2 + row) % 2] for col in range(20)] for row in range(20)]
    for row, col in (0, 0), (0, 19), (1, 0), (19, 0), (18, 19), (19, 19):
        cells[row][col] = "."
    board = Board("/".join(map("".join, cells)), "X", k=3)
    assert_near(playouts(board, GAMES, rng=3), chances(board))


def test_a_finished_game_has_its_one_result():
    assert playouts("XXX/OO./...", 7) == (7, 0, 0)
    assert playouts("OOO/XX./X..", 7) == (0, 7, 0)
    assert playouts("XOX/XOO/OXX", 7) == (0, 0, 7)
    assert playouts(Board(), 0) == (0, 0, 0)


@pytest.mark.parametrize("board", [Board(), Board.empty(6, 7, 4)], ids=repr)
def test_a_seed_repeats_and_a_generator_moves_on(board):
    assert playouts(board, 9999, rng=5) == playouts(board, 9999, rng=5)
    rng = random.Random(5)
    assert playouts(board, 9999, rng=rng) != playouts(board, 9999, rng=rng)
