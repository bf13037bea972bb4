"""Ultimate's own playouts, search and rule of thumb. tests/c/rules_check.c checks its prover."""

import random
from functools import cache
from statistics import fmean

import pytest

import fastttt
from fastttt import Board, Engine, reference

pytestmark = pytest.mark.parametrize("rules", ["ultimate", "ultimate_majority"])


def random_game(rules, seed):
    rng, boards = random.Random(seed), [Board(rules=rules)]
    while not boards[-1].is_over:
        boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards[:-1]


@cache
def chance_of(winner, board):
    if board.is_over:
        return board.winner == winner
    return fmean(chance_of(winner, board.play(cell)) for cell in board.legal_moves)


def open_cells(board):
    return len(Board(board.notation[:89], board.turn, rules=board.rules, active="any").legal_moves)


def test_playouts_end_as_often_as_uniform_moves_would(rules):
    games = [random_game(rules, seed) for seed in range(40)]
    ends = [board for game in games for board in game if open_cells(board) == 8]
    assert sum(len(board.active) > 1 for board in ends) > 3
    for board in ends:
        shares = [count / 20_000 for count in fastttt.playouts(board, 20_000, rng=1)]
        assert shares == pytest.approx([chance_of(w, board) for w in ("X", "O", None)], abs=0.015)


def test_the_rule_of_thumb_is_the_references_all_through_a_game(rules):
    for board in random_game(rules, 1) + random_game(rules, 2):
        assert fastttt.heuristic_move(board) == reference.heuristic_move(board), board


def test_a_reason_counts_winning_cells_in_every_open_board(rules):
    # X has the first two boards. A mark at cell 6 or 7 would leave him cell 7 or 6 to win on.
    rows = "XXXXXX..X/OO.OO..../" + "........./" * 2 + "O..O..O../" + "........./" * 3 + "." * 9
    board = Board(rows, "X", rules=rules, active=2)
    reasons = {move.cell: move.reason for move in Engine().analyze(board, node_limit=200).moves}
    assert [reasons[cell] for cell in (6, 7, 15)] == ["threat", "threat", "quiet"]


def test_images_of_a_position_get_one_estimate(rules):
    def estimates(cells):
        board = Board(rules=rules)
        for cell in cells:
            board = board.play(cell)
        return sorted(move.score for move in Engine().analyze(board, node_limit=1).moves)

    cells = [41, 34, 13]
    assert len(set(estimates(cells))) > 1
    assert estimates(cells) == estimates([cell % 9 * 9 + cell // 9 for cell in cells])


def test_a_short_search_beats_the_rule_of_thumb(rules):
    engine, wins = Engine(), 0
    for seed, side in enumerate("XO" * 5):
        board = random_game(rules, seed)[4]
        while not board.is_over:
            searches = board.turn == side
            board = board.play(
                engine.best_move(board, node_limit=2000)
                if searches
                else fastttt.heuristic_move(board)
            )
        wins += board.winner == side
    assert wins >= 8
