"""The review of a game, held to the solver."""

import json
import pickle
import random
import sys

import pytest
from support import ROOT
from terminal import command

from fastttt import Board, MoveReview, review, solve
from fastttt._arguments import RULES
from fastttt._native import ffi, lib
from fastttt._protocols import methods

OTHER = {"win": "loss", "draw": "draw", "loss": "win"}
POINTS = {"win": 1, "draw": 0.5, "loss": 0}
GOMOKU = Board.empty(15, 15)
PATIENCE = 100  # seconds, so that the clock never decides
# The rules, the size, and how many of a game's last moves are reviewed.
GAMES = [(rules, (3, 3, 3), 99) for rules in ("plain", "gravity", "misere", "exact", "torus")]
GAMES += [("vanishing", (3, 3, 3), 99), ("cube", (9, 3, 3), 99), ("plain", (4, 4, 4), 99)]
GAMES += [("plain", (5, 5, 4), 12), ("gravity", (4, 5, 4), 99), ("misere", (3, 4, 3), 99)]
GAMES += [("exact", (3, 5, 3), 99), ("ultimate", (9, 9, 3), 6), ("ultimate_majority", (9, 9, 3), 6)]


def random_game(board, rng):
    moves = []
    while not board.is_over:
        moves.append(rng.choice(board.legal_moves))
        board = board.play(moves[-1])
    return moves


def turning_places(reviews):
    return [place for place, move in enumerate(reviews, 1) if move.is_turning_point]


def test_every_rule_set_is_tried():
    assert {game[0] for game in GAMES} == set(RULES)


@pytest.mark.parametrize(("rules", "size", "last"), GAMES, ids=str)
def test_a_review_agrees_with_a_proof_of_each_position(rules, size, last):
    empty = Board.empty(*size, rules=rules)
    for seed in range(5):
        game = random_game(empty, random.Random(seed))
        for moves in game[-last:], game[-last:-2]:
            start = empty.after(game[:-last])
            reviews, winner = review(start, moves, time_limit=PATIENCE), start.after(moves).winner
            assert [move.cell for move in reviews] == moves
            chances = []
            for at, move in enumerate(reviews):
                before, after = move.outcome_before, move.outcome_after
                assert move.board == start.after(moves[:at])
                assert before == solve(move.board).outcome
                assert after == OTHER[solve(move.board.play(move.cell)).outcome]
                assert before == OTHER[solve(move.board.play(move.best_move)).outcome]
                assert move.is_mistake is (before != after)
                assert (move.expected_before, move.expected_after) == (
                    POINTS[before],
                    POINTS[after],
                )
                chances += [at + 1] * (winner not in (None, move.board.turn) and before != "loss")
            assert turning_places(reviews) == chances[-1:]
    assert pickle.loads(pickle.dumps(reviews)) == reviews


@pytest.mark.parametrize("rules", ["plain", "vanishing"])
def test_the_command_and_json_rpc_give_the_same(rules):
    moves = random_game(Board(rules=rules), random.Random(1))
    shown = json.loads(command("review", *moves, "--rules", rules, "--json").out)
    assert shown == methods.call("review", {"board": "." * 9, "rules": rules, "moves": moves}, 10)
    for name in "is_mistake", "is_turning_point", "expected_before", "expected_after":
        assert [move[name] for move in shown] == [
            getattr(move, name) for move in review(Board(rules=rules), moves)
        ]


def test_a_game_may_have_more_moves_than_any_board_has_cells():
    start = board = Board(rules="vanishing")
    moves = []
    while len(moves) < 500:  # two who never win
        moves.append(next(c for c in board.legal_moves if not board.play(c).is_over))
        board = board.play(moves[-1])
    reviews = review(start, moves)
    assert [move.outcome_before for move in reviews] == [solve(m.board).outcome for m in reviews]
    assert (len(reviews), turning_places(reviews)) == (500, [])


def test_one_who_was_lost_from_the_start_has_no_turning_point():
    assert turning_places(review(Board("X../.../..O").play(2), "b3 a1 b2 a2")) == []
    out = command("review", "b3 a1 b2 a2", "--board", "X.X/.../..O").out
    assert out.endswith("X has won. O was lost from the start.\n")


def test_what_is_not_proven_is_not_judged_but_one_move_is_still_named():
    game = "h8 h9 i8 a3 j8 a5 k8 a7 l8"
    first, *_, four, late, last = reviews = review(GOMOKU, game, time_limit=0)
    assert (first.outcome_before, first.is_mistake) == (None, None)
    assert 0 < first.expected_after <= first.expected_before < 1
    assert (last.outcome_after, last.is_mistake) == ("win", False)
    [place] = turning_places(reviews)
    assert reviews[place - 1].board.turn == "O"
    out = command("review", game, "--board", "15x15", "--time", 0).out
    assert f"O probably lost it at move {place}," in out
    *_, four, late, last = review(GOMOKU, game, time_limit=0.02)
    assert (four.outcome_before, four.is_mistake) == ("win", False)
    assert (late.outcome_before, late.outcome_after, late.is_mistake) == ("loss", "loss", False)


def by_nodes(board, moves, nodes):
    """The C call, whose limit on nodes gives the same answer on any machine."""
    found = ffi.new("ttt_move_review[]", len(moves))
    limits = ffi.new("ttt_limits *", {"nodes": nodes})
    assert lib.ttt_review(ffi.NULL, board._native, moves, len(moves), limits, found) == lib.TTT_OK
    return found


def test_a_gomoku_game_turns_on_the_loser_s_move_though_the_winner_erred_just_before():
    game = "g8f7h7f9f8h8g7e9g6g9h9f10e11c9d9d8g11f11j6c7b6e7g5g4b10c6d7f13f12c8c10c5"
    moves = [move.cell for move in review(GOMOKU, game, time_limit=0)]
    found = by_nodes(GOMOKU, moves, 300_000)
    assert turning_places(found) == [19]
    assert (found[17].is_mistake, found[18].is_mistake) == (1, 1)
    assert solve(GOMOKU.after([*moves[:18], found[18].best_move])).outcome == "loss"
    # Move 17 is proven to lose too, but what it offers there is not.
    assert (found[16].outcome_after, found[16].is_mistake) == (lib.TTT_LOSS, -1)
    assert found[16].best_move != moves[16]


def test_the_turning_point_is_a_move_that_could_have_been_bettered():
    game = "e8f7e10e7d7b5h11f8f5h7f9g10g4g7i7e6e5g9i6d6c5h10"
    [turn] = [move for move in review(GOMOKU, game, time_limit=0) if move.is_turning_point]
    assert turn.best_move != turn.cell


def test_connect_four_is_exact_from_the_first_move():
    four = Board.empty(6, 7, rules="gravity")
    reviews = review(four, "d1d2d3d4c1e1a1b1e2e3g1e4e5f1f2a2f3f4c2g2d5e6f5b2b3b4c3c4")
    assert turning_places(reviews) == [5]
    for move in reviews:
        assert move.is_mistake is not None
        assert move.outcome_before == OTHER[solve(move.board.play(move.best_move)).outcome]


def test_connect_four_outlasts_the_default_time_but_not_the_caller_s(monkeypatch):
    four, game = Board.empty(6, 7, rules="gravity"), "d1d2d3d4c1e1a1b1e2e3g1e4"
    monkeypatch.setattr(sys.modules["fastttt._core.review"], "DEFAULT_SECONDS", 0)
    assert None not in [move.is_mistake for move in review(four, game)]
    assert None in [move.is_mistake for move in review(four, game, time_limit=0)]


def test_the_c_call_refuses_a_bad_game_and_changes_nothing():
    found = ffi.new("ttt_move_review[]", [{"best_move": 77}] * 2)
    for moves, error in ([4, 4], lib.TTT_ERR_OCCUPIED), ([4, 9], lib.TTT_ERR_CELL):
        assert lib.ttt_review(ffi.NULL, Board()._native, moves, 2, ffi.NULL, found) == error
    assert (
        lib.ttt_review(ffi.NULL, Board()._native, [4], -1, ffi.NULL, found) == lib.TTT_ERR_ARGUMENT
    )
    assert found[0].best_move == 77
    assert review("XX./OO./...", []) == ()
    with pytest.raises(ValueError, match="time_limit"):
        review(Board(), [], time_limit=-1)


def test_an_old_pickle_has_the_new_fields():
    loaded = pickle.loads((ROOT / "tests" / "fixtures" / "release_1.1.pickle").read_bytes())
    [move] = [value for value in loaded if isinstance(value, MoveReview)]
    assert (move.expected_before, move.expected_after, move.is_turning_point) == (None, None, False)
