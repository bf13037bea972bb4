"""Stones, discs and star points, and the names of the side to move."""

import numpy as np
import pytest
from board_forms import cells, drawn, flat, joined

from fastttt import Board, InvalidBoardError, best_move, reference

X_LEADS = "X O .\n. X .\n. . ."
ROWS = ["XO.", ".X.", "..."]


@pytest.mark.parametrize("stones", ["●○", "⚫⚪", "BW", "bw", "●◯"])
@pytest.mark.parametrize("empty", ".·+ _0")
def test_stones(stones, empty):
    for rows in ROWS, ["...", ".X.", "..."], ["XOX", "XOO", "OXX"]:
        grid = cells(rows, *stones, empty)
        for source in grid, flat(grid), drawn(grid), joined(grid, "", "/"), joined(grid, ","):
            assert Board(source).notation == "/".join(rows), source


@pytest.mark.parametrize(
    "text", ["X●.", "●O.", "X⚪.", "XW.", "BO.", "●0.", "bXw", "RX.", "YW.", "🔴⭕."]
)
def test_stones_do_not_mix_with_letters(text):
    with pytest.raises(InvalidBoardError, match="marks="):
        Board(text + "/.../...")


@pytest.mark.parametrize(
    "source",
    [
        " ● ○ ·\n ·(●)·\n · · ·",
        "⚫⚪➕\n➕⚫➕\n➕➕➕",
        "1E+00 -1E+00 0E+00\n0E+00 1E+00 0E+00\n0E+00 0E+00 0E+00",
    ],
)
def test_a_marked_last_move_crossings_and_exponents(source):
    assert Board(source) == Board(X_LEADS)


def test_b_is_still_blank_alone_and_beside_letters_or_numbers():
    assert Board("bbb/bbb/bbb") == Board()
    assert Board("X○b/bXb/bbb") == Board("1,2,b,b,1,b,b,b,b") == Board(X_LEADS)


@pytest.mark.parametrize("discs", ["RY", "ry", "🔴🟡"])
@pytest.mark.parametrize("empty", ". _0⚪⚫🔵⬛⬜○")
def test_red_is_x_and_yellow_is_o(discs, empty):
    for rows in ["...", ".X.", "XO."], ["...", "...", ".X."], ["...", "...", "..."]:
        if empty == "○" and "X" not in "".join(rows):
            continue  # alone, rings are O
        grid = cells(rows, *discs, empty)
        for source in grid, flat(grid), drawn(grid), joined(grid), joined(grid, ","):
            assert Board(source, rules="gravity").notation == "/".join(rows), source


def test_only_one_further_colour_can_be_empty():
    with pytest.raises(InvalidBoardError, match="only one can mean empty"):
        Board("🔴🟡⚪/⚪⚪⚫/⚪⚪⚪")


def test_star_points_are_free_cells_if_they_lie_as_star_points_do():
    board = Board.empty(15, 15).after("h8 d4 i9")
    for marks in "XO.", "●○·":
        grid = cells(board.notation.split("/"), *marks)
        for row, col in (3, 3), (3, 11), (11, 11):
            grid[row][col] = "+"
        assert Board(grid) == Board(joined(grid, " ")) == board
        grid[0][1] = "+"
        with pytest.raises(InvalidBoardError, match="only one can mean empty"):
            Board(grid)


@pytest.mark.parametrize(
    ("player", "marks", "turn"),
    [
        *((one, None, "X") for one in (1, np.int8(1), 1.0)),
        *((other, None, "O") for other in (2, -1, np.int64(-1))),
        (1, (0, 1, -1), "O"),
        (0, (0, 1, -1), "X"),
        (2, (2, 1, 0), "X"),
        ("blue", ("red", "blue", ""), "O"),
        ("O", ("red", "blue", ""), "O"),
        ("X", "OX.", "O"),
    ],
)
def test_player_is_a_number_or_the_sides_own_mark(player, marks, turn):
    source = cells(["XX.", "OO.", "..."], *marks or "XO.")
    assert Board(source, player, marks=marks).turn == turn
    for call in best_move, reference.best_move:
        assert call(source, player, marks=marks) == {"X": 2, "O": 5}[turn]


def test_a_named_mark_with_a_space_is_not_taken_for_the_one_without():
    board = Board(["a ", "a", "a "] + [None] * 6, marks=("a ", "a", None))
    assert board.notation == "XOX/.../..."
