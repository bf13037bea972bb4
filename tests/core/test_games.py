"""Lists of moves, cell names and reviews, in Python, as a command and in JSON-RPC."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_python
from terminal import assert_refused, command

from fastttt import Board, GameOverError, IllegalMoveError, review
from fastttt._protocols import methods

GOMOKU = Board.empty(15, 15)
CONNECT_FOUR = Board.empty(6, 7, rules="gravity")


def test_names():
    assert [Board().cell_name(cell) for cell in (0, 6, (2, 2))] == ["a3", "a1", "c1"]
    board = Board.empty(12, 20)
    assert [board.cell_name(cell) for cell in (8, 239)] == ["i12", "t1"]
    assert all(board.after(board.cell_name(cell))[cell] == "X" for cell in range(240))
    with pytest.raises(IllegalMoveError, match="off the board"):
        Board().cell_name(9)


@pytest.mark.parametrize(
    "moves",
    [
        "h8 i9 j10",
        "h8i9j10",
        "\ufeffH8, I9, J10.\r\n",
        "h8-i9-j10",
        "h8 -> i9 \u2192 j10",
        "1. h8 i9 2. j10 1-0",
        "1.h8 1...i9?! 2.j10!",
        "1) h8\n2) i9\n3) j10",
        "Moves: X h8; O i9; X j10",
        "Move 1: Black: h8\nMove 2: White: i9\nMove 3: Black: j10",
        "B: h8 W: i9 B: j10 *",
        "X plays h8, O at i9, X plays j10",
        "* **h8**\n* **i9**\n\u2022 j10",
        "\uff48\uff18\u3001i9\uff0cj10\u3002",
        "h8 \u2013 i9\u2003\u201cj10\u201d \xbd-\xbd",
        "7... h8 8. i9 j10",
        "1: 112, 2: 98, 3: 84",
        '["h8", "i9", "j10"]',
        "112 98 84",
        "112,98,84",
        "112, 98,\n84",
        "[112, 98, 84]",
        "1. 112 98 2. 84.",
        "(7, 7), (6, 8), (5, 9)",
        "[[7,7],[6,8],[5,9]]",
        "[[7 7]\n [6 8]\n [5 9]]",
        "(7 7) (6 8) (5 9)",
        "7,7 6,8 5,9",
        "7,7, 6,8, 5,9",
        "7, 7\r\n6, 8\r\n5, 9",
        [112, (6, 8), "J10"],
        ["112", "6,8", " j10\n"],
        np.array([112, 98, 84], np.uint8),
        np.array([[7, 7], [6, 8], [5, 9]]),
        np.array(["h8", "i9", "j10"]),
        [np.array([7, 7]), (np.int64(6), np.int64(8)), np.int16(84)],
        range(112, 83, -14),
    ],
    ids=repr,
)
def test_a_game_as_people_write_it(moves):
    assert GOMOKU.after(moves) == GOMOKU.play(112).play(98).play(84)


def test_a_series_is_a_game_and_a_frame_is_not():
    pd = pytest.importorskip("pandas")
    assert GOMOKU.after(pd.Series([112, 98, 84], index=[2, 1, 0])) == GOMOKU.after("h8 i9 j10")
    with pytest.raises(TypeError, match="not DataFrame"):
        Board().after(pd.DataFrame([[1, 1]]))


def test_short_lists():
    assert Board().after("") == Board().after([]) == Board()
    assert Board().after("1,1") == Board().after("(1, 1)") == Board().after(iter([4]))
    assert Board().after("4,0") == Board().after("[4, 0]") == Board("O../.X./...")
    assert Board().after("[0, 1]") == Board().after((0, 1)) == Board("XO./.../...")
    assert Board().after("4 0\n8 2") == Board("O.O/.X./..X")
    assert GOMOKU.after("o4 O o5")[(10, 14)] == "O"


def test_columns_under_gravity():
    board = CONNECT_FOUR.drop(3).drop(3).drop(4)
    for moves in "dde", "1. D D 2. E", "d1 d2 e1", ["d", "d", "e"], [38, 31, 39]:
        assert CONNECT_FOUR.after(moves) == board
    for moves in "445", "4 4 5", "4,4,5", "1. 4,4 2. 5", "[4, 4, 5]", [4, "4", 5]:
        assert CONNECT_FOUR.after(moves, first_column=1) == board
    assert CONNECT_FOUR.after("334", first_column=0) == board
    assert CONNECT_FOUR.after("4,4", first_column=1) == CONNECT_FOUR.after("dd")
    assert CONNECT_FOUR.after("4 4, 5 3", first_column=1) == CONNECT_FOUR.after("ddec")


def test_columns_that_have_one_reading_need_no_first_column():
    assert CONNECT_FOUR.after("447") == CONNECT_FOUR.after([4, 4, 7]) == CONNECT_FOUR.after("ddg")
    assert CONNECT_FOUR.after("033") == CONNECT_FOUR.after("add")
    assert CONNECT_FOUR.after("36") == CONNECT_FOUR.play(36)  # a legal cell comes first
    assert CONNECT_FOUR.after("36", first_column=0) == CONNECT_FOUR.after("dg")
    full = "455714637617614767242476316455122212535333"
    assert CONNECT_FOUR.after(full) == CONNECT_FOUR.after(list(map(int, full)), first_column=1)


def test_columns_past_nine():
    wide = Board.empty(6, 10, rules="gravity")
    assert wide.after("9910", first_column=0) == wide.after("jjba")
    assert wide.after("9 9 10", first_column=1) == wide.after("iij")
    assert wide.after("991", first_column=1) == wide.after("iia")
    with pytest.raises(IllegalMoveError, match="put spaces"):
        wide.after("9910", first_column=1)


@pytest.mark.parametrize(
    ("board", "moves", "first", "kind", "message"),
    [
        (CONNECT_FOUR, "40", 1, IllegalMoveError, "move 2, '0': .* from 1 to 7"),
        (CONNECT_FOUR, "4453 2", 1, IllegalMoveError, "move 1, '4453': .* several columns"),
        (CONNECT_FOUR, "4 4 (3) 5", 1, IllegalMoveError, "may be a variation"),
        (CONNECT_FOUR, "4", 2, ValueError, "first_column must be at most 1"),
        (CONNECT_FOUR, "4", True, TypeError, "first_column"),
        (Board(), "1", 0, ValueError, "only under gravity"),
    ],
)
def test_a_bad_first_column(board, moves, first, kind, message):
    with pytest.raises(kind, match=message):
        board.after(moves, first_column=first)


def test_every_way_in_takes_first_column():
    cells = [38, 31, 39, 37]
    found = review(CONNECT_FOUR, "4453", first_column=1, time_limit=0)
    assert [move.cell for move in found] == cells
    ran = command("review", 4453, "--rules", "gravity", "--first-column", 1, "--time", 0, "--json")
    assert [move["cell"] for move in json.loads(ran.out)] == cells
    params = {"board": CONNECT_FOUR.notation, "rules": "gravity", "moves": "3342"}
    found = methods.call("review", params | {"first_column": 0}, 0)
    assert [move["cell"] for move in found] == cells
    assert_refused(command("review", 4453, "--rules", "gravity"), "--first-column")


def test_a_cube_s_moves_may_have_layers():
    cube = Board.empty(16, 4, rules="cube")
    for moves in "(0, 0, 1) (1, 2, 2)", "[[0,0,1],[1,2,2]]", [(0, 0, 1), "1,2,2"], "(0, 1) (6, 2)":
        assert cube.after(moves) == cube.play(1).play(26)
    with pytest.raises(IllegalMoveError, match="row 4 is off"):
        cube.after([(0, 4, 0)])


@pytest.mark.parametrize(
    ("board", "moves", "kind", "message"),
    [
        (Board(), "b2 a1 B2", IllegalMoveError, "move 3, 'B2': .* taken by X"),
        (Board(), [4, (3, 0)], IllegalMoveError, r"move 2, \(3, 0\): row 3 is off"),
        (Board(), "b2 d1", IllegalMoveError, "move 2, 'd1': .* a1 to c3"),
        (Board(), "a0", IllegalMoveError, "move 1, 'a0': .* off the board"),
        (Board(), "4 -1", IllegalMoveError, "move 2, '-1': .* off the board"),
        (Board(), "b2 pass a1", IllegalMoveError, "move 2, 'pass': that is no move"),
        (Board(), "b2 a 1", IllegalMoveError, "move 2, 'a'"),
        (Board(), "0,1", IllegalMoveError, "move 1, '0,1': .* or two cells"),
        (Board(), "0 1, 2 2", IllegalMoveError, "move 1, '0 1': .* or two cells"),
        (GOMOKU, "8,7,0\n9,6,12", IllegalMoveError, "move 1, '8,7,0': that group is no pair"),
        (Board(), "(0 1 2) (3 4 5)", IllegalMoveError, "no pair"),
        (Board(), "0-1 2-2", IllegalMoveError, "move 1, '0-1'"),
        (Board(), "1 b2 2 a1", IllegalMoveError, "move 1, '1': .* unclear"),
        (Board(), "4. 0. 8.", IllegalMoveError, "move 1, '4.': .* a move's number"),
        (Board(), "1. 2. 3.", IllegalMoveError, "move 1, '2.': .* out of step"),
        (GOMOKU, "1. h8 i9 4. j10", IllegalMoveError, "move 3, '4.': .* may be missing"),
        (GOMOKU, "2. i9 1. h8", IllegalMoveError, "move 2, '1.': .* out of order"),
        (GOMOKU, "1. h8 i9 (1... g7) 2. j10", IllegalMoveError, "move 3, .* a variation"),
        (Board(), "4.0 1.0", IllegalMoveError, "move 1, '4.0'"),
        (Board(), "04", IllegalMoveError, "move 1, '04': .* several cells"),
        (Board(), "X b2 X a1", IllegalMoveError, "move 2, 'a1': .* O is to move"),
        (Board(), ["b2 a1"], IllegalMoveError, "move 1, 'b2 a1': .* not one move"),
        (Board(), ["b"], IllegalMoveError, "only under gravity"),
        (Board(), [0, 3, 1, 4, 2, 5], GameOverError, "move 6, cell 5: .* X has won"),
        (Board(), [4, 1.0], TypeError, "move 2, 1.0: "),
        (Board(), [True], TypeError, "move 1, True: "),
        (Board(), [4, None], TypeError, "move 2, "),
        (Board(), {4, 0}, TypeError, "not set"),
        (Board(), 4, TypeError, "not int"),
        (GOMOKU, b"h8", TypeError, "not bytes"),
        (GOMOKU, "h8 " * 40_000, IllegalMoveError, "over 100,000 characters"),
        (CONNECT_FOUR, [3, 3], IllegalMoveError, "from 0 or from 1; pass first_column"),
        (CONNECT_FOUR, "4453", IllegalMoveError, "from 0 or from 1"),
        (CONNECT_FOUR, "407", IllegalMoveError, "move 3, '7': .* from 0 to 6"),
        (CONNECT_FOUR, "4444444", IllegalMoveError, "move 7, '4': that column is full"),
        (CONNECT_FOUR, "35 20", IllegalMoveError, "move 2, '20': .* float"),
        (CONNECT_FOUR, "1. 4 4 2. 5 3", IllegalMoveError, "pass first_column"),
        (CONNECT_FOUR, [3] * 7, IllegalMoveError, "move 7, column 3: that column is full"),
        (CONNECT_FOUR, "h", IllegalMoveError, "from a to g"),
        (Board(), itertools.count(), IllegalMoveError, "over 100,000 moves"),
        (CONNECT_FOUR, "aaaaaaa", IllegalMoveError, "move 7, 'a': that column is full"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_refusal_names_the_move_and_its_place(board, moves, kind, message):
    with pytest.raises(kind, match=message):
        board.after(moves)


@given(st.text("abcxo0123489 ,.;:-()[]\n\u0130\u212a\u017f\u0663", max_size=20))
def test_any_text_is_played_or_refused(text):
    try:
        Board().after(text)
    except (IllegalMoveError, GameOverError) as error:
        assert str(error).startswith("move ")  # noqa: PT017


def test_nothing_is_loaded_until_it_is_used():
    done = run_python(
        "-c",
        "import fastttt, sys; print([m for m in sys.modules if 'replay' in m or 'review' in m])",
    )
    assert done.stdout == "[]\n"


def test_the_command(tmp_path):
    out = command("review", "a3 a2 b3 b2 c1 c2").out
    assert "  5. X c1   mistake: turns a win into a loss; c3 keeps the win\n" in out
    assert out.endswith("O has won. X lost it at move 5, c1.\n")
    (tmp_path / "game.txt").write_text("1. a3 a2\n2. b3 b2\n3. c1 c2\n", encoding="utf-16")
    assert command("review", tmp_path / "game.txt").out == out
    assert command("review", "-", stdin="a3a2b3b2c1c2").out == out
    assert (
        "1. O c2   keeps the win"
        in command("review", "c2", "--board", "XX./OO./...", "--player", "O").out
    )
    assert_refused(command("review", "h8 i9"), "move 1, 'h8'", "--board")
    assert_refused(command("review", ""), "no move")
    assert_refused(command("review", tmp_path / "none.psq"), "none.psq")


def test_the_moves_of_a_request_share_its_cap(monkeypatch):
    limits = []
    monkeypatch.setattr(
        methods, "review", lambda _, moves, time_limit: limits.append(time_limit) or ()
    )
    methods.call("review", {"board": GOMOKU.notation, "moves": "h8i9j10k11"}, 2)
    assert limits == [0.5]
