"""winning_moves, held to brute force."""

import random
from functools import cache

import pytest

import fastttt
from fastttt import Board, Engine, winning_moves
from fastttt._arguments import RULES
from fastttt._protocols import methods
from fastttt._protocols.jsonrpc import RpcError

GOMOKU = Board.empty(15, 15)
# The rules, the size, the deepest horizon, and how many of a game's last positions are tried.
GAMES = [
    ("plain", (3, 3, 3), 9, 8),
    ("plain", (4, 4, 3), 5, 4),
    ("plain", (2, 6, 3), 7, 4),
    ("plain", (9, 8, 4), 3, 1),
    ("gravity", (3, 3, 3), 9, 8),
    ("gravity", (6, 7, 4), 5, 4),
    ("gravity", (12, 6, 3), 5, 3),
    ("misere", (3, 3, 3), 9, 8),
    ("misere", (3, 4, 3), 8, 4),
    ("exact", (2, 4, 2), 8, 4),
    ("exact", (2, 6, 3), 7, 4),
    ("torus", (3, 3, 3), 9, 8),
    ("torus", (4, 4, 3), 5, 3),
    ("cube", (9, 3, 3), 3, 3),
    ("ultimate", (9, 9, 3), 5, 6),
    ("ultimate_majority", (9, 9, 3), 6, 6),
    ("vanishing", (3, 3, 3), 11, 8),
]


@cache
def can_force(board, side, plies):
    if board.is_over or not plies:
        return board.winner == side
    results = (can_force(board.play(cell), side, plies - 1) for cell in board.legal_moves)
    return any(results) if board.turn == side else all(results)


def test_every_rule_set_is_tried():
    assert {game[0] for game in GAMES} == set(RULES)


@pytest.mark.parametrize(("rules", "size", "deepest", "last"), GAMES, ids=str)
def test_against_brute_force(rules, size, deepest, last):
    rng, lengths = random.Random(1), set()
    for _ in range(8):
        boards = [Board.empty(*size, rules=rules)]
        while not boards[-1].is_over:
            boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
        for board in boards[-last - 1 :]:
            shorter = ()
            for within in range(1, deepest + 1):
                wins = tuple(
                    cell
                    for cell in board.legal_moves
                    if can_force(board.play(cell), board.turn, within - 1)
                )
                assert winning_moves(board, within=within) == wins, (board, within)
                lengths |= {within} if wins != shorter else set()
                shorter = wins
    can_force.cache_clear()
    assert len(lengths) > 1
    if rules == "ultimate_majority":  # where the loser's own move can end the game
        assert {length % 2 for length in lengths} == {0, 1}


@pytest.mark.parametrize("rules", ["plain", "exact"])
def test_on_a_large_board(rules):
    board = Board.empty(15, 15, rules=rules).after("h8 a1 i8 o1 j9 a15 j10 o15")
    found = {within: winning_moves(board, within=within) for within in (3, 5)}
    assert found == {3: (), 5: (7 * 15 + 9,)}


def test_no_horizon_is_too_far():
    board = Board.empty(4, 4, 3).play(0).play(5)
    wins = sorted(move.cell for move in fastttt.analyze(board).moves if move.outcome == "win")
    assert winning_moves(board, within=10**15) == tuple(wins) != ()


def test_a_limit_gives_none_and_never_a_part_of_the_list():
    assert winning_moves(GOMOKU, within=99, time_limit=0.01) is None
    board, engine = GOMOKU.after("h8 a1 i8 o1 j9 a15 j10 o15"), Engine()
    found = {engine.winning_moves(board, within=7, node_limit=4**power) for power in range(12)}
    assert found == {None, winning_moves(board, within=7)}
    assert engine.winning_moves(GOMOKU, within=99, progress=lambda _: engine.stop()) is None


@pytest.mark.parametrize(
    ("within", "kind"), [(0, ValueError), (-1, ValueError), (1.0, TypeError), (True, TypeError)]
)
def test_a_bad_horizon(within, kind):
    with pytest.raises(kind, match="within"):
        winning_moves(Board(), within=within)


def test_json_rpc():
    assert list(methods.call("winning_moves", {"board": "XX./OO./...", "within": 1}, 1)) == [2]
    assert methods.call("winning_moves", {"board": GOMOKU.notation, "within": 99}, 0.01) is None
    with pytest.raises(RpcError, match="needs within"):
        methods.call("winning_moves", {"board": "XX./OO./..."}, 1)
