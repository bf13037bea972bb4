"""Connect Four: the book, the moves that are sure, and the solver on threads and on 128 bits."""

import os
import pickle
import random

import pytest
from support import ROOT, run_command

from fastttt import Board, Engine, batch, best_move, choose_move
from fastttt._core import pool

EMPTY = Board.empty(6, 7, rules="gravity")
BOOK_MARKS = 8  # it has every position of up to so many
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def after(columns, board=EMPTY):
    for column in columns:
        board = board.drop(int(column))
    return board


def random_columns(rng, marks, start=EMPTY):
    """Of a game that is not over."""
    while True:
        board, columns = start, []
        while len(columns) < marks and not board.is_over:
            cell = rng.choice(board.legal_moves)
            board, columns = board.play(cell), [*columns, cell % board.cols]
        if not board.is_over:
            return columns


def scores(analysis):
    return {move.cell % 7: (move.outcome, move.plies) for move in analysis.moves}


def looked_up(board):
    """Too few nodes to prove anything but a win at once."""
    return Engine(1).analyze(board, node_limit=100)


def test_the_first_move_has_its_published_scores():
    edge, side, draw = ("loss", 40), ("loss", 42), ("draw", None)
    reports = []
    analysis = Engine(1).analyze(EMPTY, progress=reports.append)
    assert scores(analysis) == dict(enumerate([edge, side, draw, ("win", 41), draw, side, edge]))
    assert reports[-1].nodes <= 500
    assert not EMPTY.after(analysis.line).is_over


def test_every_column_of_an_opening_is_known_whoever_started_and_in_a_mirror():
    rng = random.Random(1)
    o_starts = Board.empty(6, 7, player="O", rules="gravity")
    for marks in [*range(BOOK_MARKS)] * 25:
        columns = random_columns(rng, marks)
        known = scores(looked_up(after(columns)))
        assert all(outcome == "draw" or plies for outcome, plies in known.values()), columns
        assert scores(looked_up(after(columns, o_starts))) == known
        mirrored = scores(looked_up(after(6 - column for column in columns)))
        assert {6 - column: score for column, score in mirrored.items()} == known


def test_a_sample_of_the_book_is_what_the_solver_finds_without_it(monkeypatch):
    rng, boards, plies = random.Random(2), [], []
    while len(boards) < 12:
        board = after(random_columns(rng, BOOK_MARKS - 1))
        move = rng.choice(looked_up(board).moves)
        if move.plies and 1 < move.plies < 29:  # longer games take seconds
            boards.append(board.play(move.cell))
            plies.append(move.plies - 1)
    monkeypatch.setitem(pool._idle, False, [Engine(book=False)])
    assert (
        batch.plies(*batch.from_boards(boards, rules="gravity"), rules="gravity").tolist() == plies
    )


def test_the_book_is_only_for_its_own_game_and_for_turns_that_were_taken():
    for board in (
        Board.empty(6, 7, 5, rules="gravity"),
        Board.empty(7, 6, rules="gravity"),
        Board.empty(6, 7, 4, rules="plain"),
        Board("......./......./......./......./......./X.....X", "O", rules="gravity"),
        Board("......./......./......./......./......./X......", "X", rules="gravity"),
    ):
        assert looked_up(board) == Engine(1, book=False).analyze(board, node_limit=100)


def test_the_book_is_small():
    assert (ROOT / "csrc/prover/connect4/book_lines.inc").stat().st_size < 500_000


def test_the_book_can_be_turned_off():
    engine = Engine(1, book=False)
    assert repr(engine) == "Engine(memory_mb=1, book=False)"
    for copy in engine, pickle.loads(pickle.dumps(engine)):
        assert copy.solve(EMPTY, node_limit=1000).outcome is None
    assert Engine(1).solve(EMPTY, node_limit=1000).outcome == "win"
    solve = "solve", "6x7", "--rules", "gravity", "--time", "0.05"
    assert run_command(*solve).stdout.startswith("win")
    assert run_command(*solve, "--no-book").stdout.startswith("unknown")
    with pytest.raises(TypeError, match="book"):
        Engine(book="no")


def test_a_move_keeps_the_outcome_however_soon_the_default_time_is_up(monkeypatch):
    monkeypatch.setattr("fastttt._core.engine.DEFAULT_SECONDS", 1e-9)
    rng, judge = random.Random(3), Engine()
    openings = [[2, 1], *(random_columns(rng, marks) for marks in [0, 1, 2, 3, *range(8, 15)] * 2)]
    for board in map(after, openings):
        moves = best_move(board), choose_move(board, level="perfect", rng=rng)
        for reply in map(board.play, moves):
            assert OPPOSITE[judge.solve(reply).outcome] == judge.solve(board).outcome


def test_a_limit_that_the_caller_gives_is_kept():
    reports = []
    Engine().best_move(after("333332222"), node_limit=50, progress=reports.append)
    assert reports[-1].nodes <= 50


def test_the_environment_s_perfect_opponent_keeps_the_outcome():
    gymnasium = pytest.importorskip("gymnasium")
    env, judge = gymnasium.make("fastttt.env:ConnectFour-v0", opponent="perfect"), Engine()
    rng = random.Random(4)
    for seed in range(30):
        board = after(random_columns(rng, 10))
        env.reset(seed=seed, options={"boards": board})
        cell = rng.choice(board.legal_moves)
        planes, _, ended, _, _ = env.step(cell % 7)
        if not ended:
            reply = Board(planes[..., 0] - planes[..., 1], "X", rules="gravity")
            assert OPPOSITE[judge.solve(reply).outcome] == judge.solve(board.play(cell)).outcome


@pytest.mark.parametrize(
    ("rows", "cols", "outcome"), [(4, 6, "loss"), (5, 6, "draw"), (4, 7, "draw"), (7, 5, "draw")]
)
@pytest.mark.parametrize("memory_mb", [0.25, 16])
def test_threads_prove_the_published_outcomes(rows, cols, outcome, memory_mb):
    board = Board.empty(rows, cols, rules="gravity")
    assert Engine(memory_mb, threads=3).solve(board).outcome == outcome


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_among_threads_finishes_the_proof_alone():
    forks = []

    def fork_once(progress):
        if not forks and progress.nodes > 10_000:
            forks.append(os.fork())

    board = Board.empty(6, 6, rules="gravity")
    outcome = Engine(threads=2).solve(board, progress=fork_once).outcome
    if forks == [0]:
        os._exit(outcome != "loss")
    assert (outcome, os.waitpid(forks[0], 0)[1]) == ("loss", 0)


@pytest.mark.parametrize(("rows", "cols"), [(8, 8), (6, 10), (7, 16), (15, 8)])
def test_wins_are_proven_on_boards_of_128_bits(rows, cols):
    rng, engine, proven = random.Random(5), Engine(), 0
    start = Board.empty(rows, cols, rules="gravity")
    for _ in range(6):
        board = after(random_columns(rng, 24, start), start)
        solution = engine.solve(board, node_limit=20_000)
        if solution.outcome == "win":
            proven += 1
            assert engine.solve(board.play(solution.move)).outcome == "loss"
    assert proven >= 2
