"""The selective search's sense on large boards, at limits too small for a proof."""

import dataclasses
import pickle
import random

import pytest

from fastttt import Board, Engine, MoveAnalysis, analyze, choose_move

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


@pytest.mark.parametrize("moves", ["g8 c5 a1 d4", "g5 c5 d4 c4"])
def test_a_fork_is_stopped_even_if_that_is_proven_to_lose(engine, moves):
    board = Board.empty(8, 8, 4).after(moves)
    for nodes in range(0, 400, 10):
        assert not allows_a_fork(engine, board, engine.best_move(board, node_limit=nodes))


@pytest.mark.parametrize("size", [(6, 7), (9, 9), (20, 20), (20, 3)], ids=str)
def test_a_board_with_gravity_is_opened_in_a_middle_column(engine, size):
    board = Board.empty(*size, rules="gravity")
    cells = [engine.choose_move(board, level=1, rng=seed, node_limit=300) for seed in range(4)]
    for cell in [*cells, engine.best_move(board, node_limit=300)]:
        assert abs(cell % board.cols - (board.cols - 1) / 2) < 1


@pytest.mark.parametrize("size", [(15, 15, 5), (19, 19, 5), (20, 20, 5), (13, 20, 6)], ids=str)
def test_a_wide_board_is_opened_at_its_centre(engine, size):
    board = Board.empty(*size)
    cells = [engine.best_move(board, node_limit=nodes) for nodes in (0, 30, 300, 30_000)]
    cells += [choose_move(board, level="perfect", rng=seed, time_limit=0.005) for seed in range(4)]
    for row, col in (divmod(cell, board.cols) for cell in cells):
        assert abs(row - (board.rows - 1) / 2) <= 1
        assert abs(col - (board.cols - 1) / 2) <= 1


def test_a_forced_move_is_rated_at_any_limit(engine):
    board = Board.empty(15, 15).after("a15 b15 h8 c15 i8 d15 h9 e15")
    for nodes in 0, 1, 30, 1000:
        analysis = engine.analyze(board, node_limit=nodes)
        assert board.cell_name(analysis.best_move) == "f15"
        assert analysis.expected_score > 0.6
        assert {move.expected_score for move in analysis.moves[1:]} == {0}


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"node_limit": 1}], ids=str)
def test_an_analysis_with_no_time_sees_what_follows_a_block(engine, limit):
    rows = [".....XO", "...X.XO", "....X.OO", "...X.OOOX", "......X"]
    board = [row.ljust(15, ".") for row in [""] * 8 + rows + [""] * 2]
    assert engine.solve(board).outcome == "loss"
    assert engine.analyze(board, **limit).expected_score < 0.1


@pytest.mark.parametrize("rules", ["plain", "torus", "gravity"])
def test_an_analysis_with_no_time_tells_moves_apart(engine, rules):
    board = Board.empty(9, 9, rules=rules)
    for _ in range(4):
        board = board.play(engine.best_move(board, node_limit=100))
    assert len({move.score for move in engine.analyze(board, time_limit=0).moves}) > 2


@pytest.mark.parametrize(
    ("moves", "blocks"),
    [
        ("i8 h9 i9 i10 g8 h7 h8", {"f8", "j8"}),
        ("f2 g2 g3 h4 f4 f3 e5 h2 d6 c7 d5 h1", {"h3"}),  # lost whatever is played
    ],
)
def test_a_move_that_there_is_no_time_for_does_not_pass_for_a_defence(engine, moves, blocks):
    board = Board.empty(15, 15, rules="torus").after(moves)
    found = engine.analyze(board, time_limit=0)
    assert board.cell_name(found.best_move) in blocks
    assert all(m.expected_score < 0.1 for m in found.moves if board.cell_name(m.cell) not in blocks)


def test_a_search_that_sees_an_end_proves_it_or_uses_its_limit(engine):
    board, nodes, checked = Board.empty(15, 15).after("h8 g12 i9 a1"), 4000, 0
    while not board.is_over:
        reports = []
        cell = engine.best_move(board, node_limit=nodes, progress=reports.append)
        if 0 < reports[-1].nodes < nodes:
            assert engine.solve(board, node_limit=20 * nodes).outcome is not None
            checked += 1
        board = board.play(cell)
    assert checked
    assert board.winner == "X"


def test_beside_a_known_win_the_other_moves_are_proven_too(engine):
    board = Board.empty(15, 15).after("e8 a1 f8 o1 g8 a15 h8 o15")
    assert engine.analyze(board, node_limit=50_000).optimal_moves == board.legal_moves


def test_beside_a_win_in_one_the_slower_wins_get_their_lengths(engine):
    board = "........./........./...XX..../..XXO..../..OOOOXX./...X...../...OO..../....X...."
    moves = engine.analyze(board + "/.........", node_limit=1_000_000).moves
    assert [move.plies for move in moves[:4]] == [1, 5, 5, 5]


def test_threads_share_a_timed_search():
    board = Board.empty(15, 15).after("e8 a1 f8 o1 g8")
    cell = Engine(4, threads=3).best_move(board.after("h8 a15 i9"), time_limit=0.05)
    assert cell in board.legal_moves
    assert board.cell_name(Engine(4, threads=3).best_move(board, time_limit=0.05)) in ("d8", "h8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("XO./.../...", 1), (".../.../...", 0.5), ("XXX/OO./...", 0), ("XOX/XOO/OXX", 0.5)],
)
def test_a_proven_outcome_has_an_exact_expected_score(text, expected):
    analysis = analyze(text)
    assert (
        analysis.expected_score == pickle.loads(pickle.dumps(analysis)).expected_score == expected
    )
    for move in analysis.moves:
        assert move.expected_score == {"win": 1, "draw": 0.5, "loss": 0}[move.outcome]
    assert "expected_score" not in {*dataclasses.asdict(analysis), *vars(analysis)}


def test_an_estimate_rises_with_the_score_and_is_never_certain():
    scores = -30_000, -600, -200, -1, 0, 1, 200, 600, 30_000
    shares = [MoveAnalysis(0, None, None, score, "quiet").expected_score for score in scores]
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < 0.05
    assert shares == pytest.approx([1 - share for share in reversed(shares)])


@pytest.mark.parametrize("rules", ["plain", "exact", "torus"])
def test_the_expected_score_favours_the_side_that_is_ahead(engine, rules):
    board = Board.empty(15, 15, rules=rules).after("h8 a1 i9 c12 h9")
    assert engine.analyze(board, node_limit=3000).expected_score < 0.48
    assert engine.analyze(board.after("m3"), node_limit=3000).expected_score > 0.6
