"""Boards as Connect Four's programs hold them."""

import re

import numpy as np
import pytest
from board_forms import ANY_SHAPE, SQUARE, cells, codes, flat
from support import cases

from fastttt import Board, InvalidBoardError, best_move

GAME = Board.empty(6, 7, rules="gravity").after("d d c e b d")
ROWS = GAME.notation.split("/")
ARRAY = np.array(codes(ROWS))


@pytest.mark.parametrize("case", cases("unclear_boards"), ids=lambda case: case["what"])
def test_listed_boards_are_read_or_get_their_error(case):
    try:
        board = Board(case["input"], **case.get("args", {}))
    except InvalidBoardError as error:
        message = str(error)
    else:
        assert (board.notation, board.turn) == (case["notation"], case["turn"])
        assert board.rules == case.get("rules", board.rules)
        return
    assert re.search(case["or_error"], message)


@pytest.mark.parametrize(
    "form", [name for name in SQUARE if re.match("flat|characters|digits|one line|commas", name)]
)
def test_42_cells_are_six_rows_under_gravity(form):
    assert Board(SQUARE[form](ROWS), rules="Gravity") == GAME
    with pytest.raises(InvalidBoardError, match=r'42 cells.*rules="gravity"'):
        Board(SQUARE[form](ROWS))


@pytest.mark.parametrize("rows", [ROWS, ["X....."] + ["......"] * 6], ids=["6x7", "7x6"])
def test_its_size_needs_rules_but_for_our_own_notation(rows):
    plain = Board("/".join(rows))
    assert (plain.rules, plain.k) == ("plain", 5)
    for text in f" {plain.notation}\n", f"Board: {plain.notation}", repr(plain):
        assert Board(text) == plain
    for form in "nested", "tuples", "array of u1", "lines", "drawn", "JSON", "row strings":
        source = ANY_SHAPE[form](rows)
        assert Board(source, rules="plain") == plain
        for call in Board, best_move, lambda source: Board(source, k=4):
            with pytest.raises(InvalidBoardError, match=r'rules="gravity".*rules="plain"'):
                call(source)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (ARRAY.T, "column by column"),
        (ARRAY[::-1].T, "column by column"),
        (ARRAY[::-1].T.ravel(), "column by column"),
        ([[cell for cell in column if cell] for column in ARRAY[::-1].T], "stacks"),
        ([[1], [2], [1], [2], [1], [2], [1]], "stacks"),
        ([[]] * 7, "stacks"),
        (ARRAY[::-1], "upside down"),
        (ARRAY[::-1].ravel(), "upside down"),
        (ARRAY - 1, "-1 .* a free cell"),
        (flat(cells(ROWS, 1, 0, -1)), "-1 .* a free cell"),
        (cells(ROWS, 1, 2, -1), "-1 .* a free cell"),
        ({"board": ARRAY.ravel().tolist(), "mark": 1}, "observation"),
        ('{"board": [0, 0], "mark": 1}', "observation"),
    ],
)
def test_a_board_held_another_way_gets_that_cause(source, cause):
    for player in None, "X":
        with pytest.raises(InvalidBoardError, match=cause):
            Board(source, player, rules="gravity")
