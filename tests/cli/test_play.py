import itertools
import shlex

import pytest
from terminal import command, on_terminal

from fastttt import Board
from fastttt._arguments import LEVELS

EVERY_CELL = [f"{row} {col}" for row, col in itertools.product((1, 2, 3), repeat=2)]


def play(*arguments, typed=()):
    keys = b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in typed)
    ran = command("play", "--seed", 1, *arguments, stdin=keys)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def way_back(out):
    """The arguments of the command that goes on with an unfinished game."""
    return shlex.split(out.split("fastttt play ")[1].splitlines()[0])


def test_the_default_engine_punishes_careless_play():
    out = play(typed=EVERY_CELL)
    assert "You are X; the engine's level is perfect" in out
    assert "O wins, with the line" in out
    assert out.count("[O]") == 3
    assert out.isascii()
    assert "\x1b" not in out


def test_a_win_and_a_draw():
    out = play("XX./OO./...", typed=["1 3"])
    assert "[X]|[X]|[X]" in out
    assert out.endswith("You win, with the line 1 1, 1 2, 1 3.\n")
    assert play("XOX/XOO/OX.", typed=["3 3"]).endswith("It is a draw.\n")


@pytest.mark.parametrize("level", [*LEVELS, 0.45])
def test_a_seed_repeats_the_game(level):
    out = play("--level", level, "--player", "o", typed=EVERY_CELL)
    assert out == play("--level", level, "--player", "o", typed=EVERY_CELL)
    assert out.index("X plays") < out.index("Your move (O)")
    assert "Goodbye" not in out


@pytest.mark.parametrize("typed", ["2 3", " 2\t3 ", "2,3", "(2, 3)", "2;3\r", "２ ３", "02 +3"])
def test_ways_to_type_a_move(typed):
    assert Board(way_back(play(typed=[typed]))[0])[1, 2] == "X"


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        *((typo, "Type a row") for typo in ("", "5", "23", "a b", "2 3 1", "2.0 3", "² ³", "hnit")),
        *((cell, "from 1 to 3") for cell in ("0 0", "4 1", "1 4", "-1 -1", "9" * 40 + " 1")),
        ("1 1", "taken by X"),
        ("2 2", "taken by O"),
        (b"\xff\xfe\0", "Type a row"),
        pytest.param("9" * 5000 + " 1", "Type a row", id="huge"),
        pytest.param("x" * 100 + "3 3", "Type a row", id="a move after junk"),
    ],
)
def test_a_slip_is_explained_and_costs_nothing(typed, phrase):
    out = play(typed=["1 1", typed, "1 2"])
    assert phrase in out.split("Your move")[2]
    assert way_back(out) == way_back(play(typed=["1 1", "1 2"]))


@pytest.mark.parametrize(
    ("board", "phrases"),
    [
        ("XX./OO./...", ["Hint: 1 3", "wins"]),
        ("X.X/.O./...", ["Hint: 1 2", "blocks X", "a draw"]),
        ("XO./.X./..O", ["fork", "force a win in 2 moves"]),
        ("XO./.X./...", ["Hint: 3 3", "X can force a win in 2 moves"]),
        ("20x20", ["estimate, not a proof"]),
    ],
)
def test_hints(board, phrases):
    out = play(board, "--time", 0.02, typed=["HINT"])
    assert all(phrase in out for phrase in phrases)


@pytest.mark.parametrize("side", "XO")
def test_undo(side):
    arguments = ("--player", side, "--size", "9", "--time", 0, "--level", "random")
    assert "no move to undo" in play(*arguments, typed=["undo"])
    assert "no move to undo" in play(*arguments, typed=["1 1", "undo", "undo"])
    undone = play(*arguments, typed=["1 1", "9 9", "undo"])
    assert way_back(undone) == way_back(play(*arguments, typed=["1 1"]))


@pytest.mark.parametrize("ending", [[], ["quit", "3 3"]])
def test_a_game_that_is_left_can_go_on(ending):
    first = play("--size", "4x5", "-k", 4, "--player", "O", "--time", 0, typed=["1 1", *ending])
    assert first.endswith("Goodbye.\n")
    second = play(*way_back(first))
    assert "4x5, 4 in a row. You are O" in second
    last_board = [out.split("\n\n")[-2].replace("(X)", " X ") for out in (first, second)]
    assert last_board[0].split() == last_board[1].split()


def test_the_largest_board_fits_a_terminal_and_marks_the_last_move():
    out = play("--size", "20x20", "--time", 0, typed=["20 20"])
    assert out.count("(O)") == 1
    assert " X  20" in out
    assert max(map(len, out.split("To go on")[0].splitlines())) <= 80


@pytest.mark.parametrize(
    ("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour(variables, coloured):
    with on_terminal("play", "XX./OO./...", **variables) as terminal:
        terminal.type("1 3\n")
        assert terminal.finish() == 0
    assert terminal.screen.count("[X]") == 3
    assert ("\x1b[" in terminal.screen) == coloured


@pytest.mark.parametrize("moment", ["Your move", "is thinking"])
def test_ctrl_c_leaves_a_way_back(moment):
    # The first reply is forced, and the second would take minutes.
    start = "/".join(["XXXX" + "." * 16, *["." * 20] * 19])
    with on_terminal("play", start, "-k", "6", "--player", "X", "--time", "600") as terminal:
        terminal.type("1 5\n")
        terminal.expect("O plays 1 6")
        if moment == "is thinking":
            terminal.type("10 10\n")
        terminal.expect(moment)
        terminal.interrupt()
        assert terminal.finish() == 130
    assert "Traceback" not in terminal.screen
    assert way_back(terminal.screen)[0] == "XXXXXO" + start[6:]
