"""What is particular to each rule set, and each beside OpenSpiel's game."""

import random

import numpy as np
import pytest

import fastttt
from fastttt import Board, GameOverError, IllegalMoveError, InvalidBoardError


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("X../.../...", {"rules": "gravity"}, "upside down"),
        (".../X../...", {"rules": "gravity"}, "row 1, column 0 is floating"),
        ("OOO./XXXX", {"rules": "gravity", "k": 3}, "both sides"),
        ("OXO./XXX./OOXO", {"rules": "gravity", "k": 3}, "on top of the line"),
        ("..../..../....", {"rules": "torus", "k": 4}, "shorter side, 3"),
        ("..../", {"rules": "torus", "k": 2}, "a side must be at least 2"),
        (".../.../...", {"rules": "cube"}, "9x3 or 16x4"),
        (np.zeros((3, 3, 3)), {}, 'pass rules="cube"'),
        (np.zeros((5, 5, 5)), {"rules": "cube"}, "a cube is 3x3x3 or 4x4x4"),
        (np.zeros((2, 3, 3, 3)), {"rules": "cube"}, "a cube is 3x3x3 or 4x4x4"),
        ([np.zeros((3, 3, 3))] * 3, {"rules": "cube"}, "a cube is 3x3x3 or 4x4x4"),
        ("." * 64, {"rules": "cube", "k": 3}, "this cube's k is 4"),
        ("XXX/OO./OO.", {"rules": "misere"}, "X has made a line, yet O has more"),
        ("XXX../OO.OO/..XXX/O....", {"rules": "misere", "k": 3}, "all the loser's lines"),
        # The last move would have spoilt a line that had already won.
        ("..XXXX/.XX.../X.X...", {"rules": "exact", "k": 3, "player": "O"}, "no single move"),
    ],
)
def test_a_refusal_names_its_cause(board, options, cause):
    with pytest.raises(InvalidBoardError, match=cause):
        Board(board, **options)


def test_the_names_of_rules():
    for name in "mis\xe8re", "mise\u0300re":
        assert Board(rules=name).rules == "misere"
    assert Board(rules="plain") == Board(rules=None) == Board() != Board(rules="exact")
    assert Board(Board(rules="torus"), rules="plain") == Board()
    with pytest.raises(ValueError, match=r"rules must be one of plain, gravity.*'renju'"):
        fastttt.best_move(".../.../...", rules="renju")
    with pytest.raises(TypeError, match="rules must be"):
        Board.empty(3, 3, rules=1)


def test_gravity():
    sizes = (6, 7), (2, 3), (20, 20), (1, 9)
    assert [Board.empty(*size, rules="gravity").k for size in sizes] == [4, 3, 4, 4]
    board = Board.empty(2, 3, rules="gravity").drop(1)
    assert (board.notation, board.legal_moves) == (".../.X.", (1, 3, 5))
    with pytest.raises(IllegalMoveError, match=r"would float.*drop\(2\)"):
        board.play(2)
    with pytest.raises(IllegalMoveError, match="column 1 is full"):
        board.drop(1).drop(1)
    with pytest.raises(IllegalMoveError, match="column 3 is off the board"):
        board.drop(3)
    with pytest.raises(GameOverError, match="X has won"):
        Board("OO./XXX", rules="gravity").drop(2)
    with pytest.raises(ValueError, match='needs rules="gravity"'):
        Board().drop(0)


def test_misere():
    board = Board("XXX/OO./...", rules="misere")
    assert (board.winner, board.turn, board.winning_cells) == ("O", "O", (0, 1, 2))
    found = fastttt.analyze(board)
    assert (found.outcome, found.plies, fastttt.solve(board).outcome) == ("win", 0, "win")
    assert fastttt.playouts(board, 5) == (0, 5, 0)
    assert fastttt.analyze(".../.../...", rules="misere").optimal_moves == (4,)
    tempting = Board("XX./OO./...", rules="misere")
    assert fastttt.heuristic_move(tempting) != 2
    for level in "medium", "hard", "perfect":
        assert 2 not in {fastttt.choose_move(tempting, level=level, rng=seed) for seed in range(60)}


def test_exact():
    row = "XXX.XX........./OO.OO........../O" + "." * 14 + ("/" + "." * 15) * 12
    assert fastttt.best_move(row, time_limit=0.01) == 3
    assert fastttt.best_move(row, time_limit=0.01, rules="exact") == 17
    assert not Board(row, rules="exact").play(3).is_over


@pytest.mark.parametrize(
    ("board", "sensible"),
    [
        (Board.empty(6, 7, rules="gravity"), {37, 38, 39}),
        (Board.empty(9, 9, rules="torus").after([40, 41, 31]), {22, 49}),
    ],
    ids=["gravity", "torus"],
)
def test_an_analysis_prefers_a_sensible_move_wherever_it_is_cut_short(board, sensible):
    engine = fastttt.Engine(1)
    limits = [int(300 * 1.3**step) for step in range(20)]
    assert {engine.analyze(board, node_limit=nodes).best_move for nodes in limits} <= sensible


def test_a_cube_is_read_from_three_dimensions():
    cube = np.zeros((4, 4, 4), int)
    cube[0, 0, 0] = cube[1, 1, 1] = cube[2, 2, 2] = 1
    cube[3, 0, :3] = -1
    board = Board(cube, rules="cube")
    assert board == Board(cube.tolist(), rules="cube") == Board(cube.ravel(), rules="cube")
    assert (board.rows, board.cols, board.k, fastttt.best_move(board)) == (16, 4, 4, 63)


@pytest.mark.parametrize(
    ("name", "rules", "size"),
    [
        ("connect_four", "gravity", (6, 7, 4)),
        ("misere(game=tic_tac_toe())", "misere", (3, 3, 3)),
        ("misere(game=mnk(m=5,n=5,k=4))", "misere", (5, 5, 4)),
        ("gomoku(size=6,connect=4,anti=True)", "misere", (6, 6, 4)),
        ("gomoku(size=6,connect=4,wrap=True)", "torus", (6, 6, 4)),
        ("gomoku(size=4,connect=4,wrap=True)", "torus", (4, 4, 4)),
        ("gomoku(size=3,connect=3,dims=3)", "cube", (9, 3, 3)),
        ("gomoku(size=4,connect=4,dims=3)", "cube", (16, 4, 4)),
    ],
)
def test_random_games_go_as_in_openspiel(name, rules, size):
    game, rng = pytest.importorskip("pyspiel").load_game(name), random.Random(6)
    for _ in range(60):
        board, state = Board.empty(*size, rules=rules), game.new_initial_state()
        while not board.is_over:
            actions = {c % board.cols if rules == "gravity" else c: c for c in board.legal_moves}
            assert sorted(actions) == state.legal_actions()
            state.apply_action(action := rng.choice(sorted(actions)))
            board = board.play(actions[action])
        assert state.is_terminal()
        assert state.returns()[0] == {"X": 1, "O": -1, None: 0}[board.winner]
