"""Boards as people hold them: each gives the clean form's board, or an error with the mend."""

import enum
import itertools
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from board_forms import ANY_SHAPE, SQUARE, cells, drawn, flat, joined
from fuzz import fuzz_boards
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, run_python

from fastttt import Board, InvalidBoardError
from fastttt._read import read, read_any

CLEAN = "XO./.X./..."


def notation(source, marks=None):
    """What the reader makes of it, whether or not play could leave that board."""
    _, cols, codes, *_ = read(source, marks, 0, None, "plain")
    text = "".join(".XO"[code] for code in codes)
    return "/".join(text[start : start + cols] for start in range(0, len(text), cols))


@st.composite
def arrangements(draw, square=False, least=3):
    sides = st.integers(least, 4) | st.integers(least, 20)
    rows = draw(sides)
    cols = rows if square else draw(sides)
    size = rows * cols
    filled = draw(st.sampled_from([0, 1, size - 1, size]) | st.integers(0, size))
    marks = list(("XO" * size)[:filled].ljust(size, "."))
    draw(st.randoms(use_true_random=True)).shuffle(marks)
    return ["".join(marks[start : start + cols]) for start in range(0, size, cols)]


# What each refusal in boards.jsonl must say.
MESSAGES = {
    "eight cells": "8 cells, not 9",
    "empty text": "no cells",
    "ten items": r"10 items.*board\[1:\] and add 1",
    "keys from 1": r"mapping.*list\(board.values\(\)\).*list\(board\)\[move\]",
    "ragged rows": "row 0 has 2 cells and row 1 has 3",
    "unknown mark": "'Q' at cell 1",
    "both 2 and -1": "two codes for O.*marks",
    "-1 for empty, unnamed": "0 X and 9 O.*marks",
    "X moved twice": "2 X and 0 O.*player",
    "two winners": "both sides have a line",
    "play went on after a win": "X has won, yet O has more marks",
    "two separate wins": "no single move",
    "k too long": "k is 4.*3",
    "too wide": "21 columns; the limit is 20",
}


@pytest.mark.parametrize("case", cases("boards"), ids=lambda case: case["what"])
def test_listed_boards(case):
    def make():
        return Board(case["input"], case.get("player"), k=case.get("k"), marks=case.get("marks"))

    if "error" in case:
        with pytest.raises(InvalidBoardError, match=MESSAGES[case["what"]]):
            make()
    else:
        assert (make().notation, make().turn) == (case["notation"], case["turn"])


@settings(max_examples=40)
@given(arrangements())
def test_any_board_survives_each_form(rows):
    for name, write in ANY_SHAPE.items():
        assert notation(write(rows)) == "/".join(rows), name


@settings(max_examples=60)
@given(arrangements(square=True))
def test_a_square_board_survives_each_form(rows):
    for name, write in SQUARE.items():
        assert notation(write(rows)) == "/".join(rows), name


@settings(max_examples=30)
@given(arrangements(square=True), st.sampled_from(["AB.", "#@-", "01-", "OX_", "●○+", "aA*"]))
def test_named_marks_in_text(rows, marks):
    grid = cells(rows, *marks)
    for text in joined(grid), joined(grid, "", ""), joined(grid, " ", "/"), drawn(grid), str(grid):
        assert notation(text, tuple(marks)) == "/".join(rows), text


@settings(max_examples=30)
@given(
    arrangements(square=True),
    st.sampled_from([("red", "blue", ""), (0, 1, -1), (True, False, None), (1, 2, 3)]),
)
def test_named_values_in_lists_and_text(rows, marks):
    grid = cells(rows, *marks)
    for source in grid, flat(grid), np.array(grid), repr(grid), joined(grid, ","), drawn(grid):
        assert notation(source, marks) == "/".join(rows), source


@pytest.mark.parametrize("rows", range(1, 21))
def test_notation_and_str_read_back_on_every_size(rows):
    rng = random.Random(rows)
    for cols in range(1 + (rows == 1), 21):
        game = [Board.empty(rows, cols, k=max(rows, cols))]
        for cell in rng.sample(range(rows * cols), rows * cols):
            if not game[-1].is_over:
                game.append(game[-1].play(cell))
        for board in game[0], rng.choice(game), game[-1]:
            assert Board(board.notation, k=board.k) == board
            assert Board(str(board), k=board.k, rules="plain") == board


class Piece(enum.Enum):
    CROSS, NOUGHT, FREE = "cross", "nought", "free"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("X O\nO X\nX O", "X.O/O.X/X.O"),
        ("X O X\nO X O\nO X O", "XOX/OXO/OXO"),
        ("X O X O X", "X.O/.X./O.X"),
        ("OX  \nO X \n    ", "OX../O.X./...."),
        (["    ", " X  ", "    "], "..../.X../...."),
        ("| |\n|X|\n| |", ".../.X./..."),
        ("XOX\n---\nOXO\n---\nOXO", "XOX/OXO/OXO"),
        ("XOX\nOXO\nOXO\n---", "XOX/OXO/OXO/..."),
        ("- - -\n-----\n- - -\n-----\n- - -", ".../.../..."),
        ("X,O,O,\nX,O,X,\nO,X,X,", "XOO/XOX/OXX"),
        ("X,O,,\n,X,,\n,,,", "XO../.X../...."),
        (",a,b,c,d\n1,O,X,O,\n2,O,X,O,\n3,X,X,X,", "OXO./OXO./XXX."),
        ("X O  X O   X O X  O X    ", "X.O../X.O../.X.O./X..O./X...."),
        ("X/./O", "X/./O"),
        ("XO..X..../", "XO..X...."),
        ("1 2 3\nX O X\nO X O", ".../XOX/OXO"),
        ("0XOXOXXOO", ".XO/XOX/XOO"),
        ("0000X0000", ".../.X./..."),
        ("X0X0X00X0", "XOX/OXO/OXO"),
        ("-1 0 1\n-1 0 0\n-1 1 1", "O.X/O../OXX"),
        ("XO..\n----\n.X..\n....", "XO../..../.X../...."),
        ("X-O\n.-X\n_-.", "X.O/..X/..."),
        ("**X**\n*****\n**O**\n*****\n**X**", "..X../...../..O../...../..X.."),
        ("1OXOXXOXO", ".OX/OXX/OXO"),
    ],
)
def test_close_calls(source, expected):
    assert notation(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "XO.\n---\n.X.\n---\n...",
        "X O .\n- - -\n. X .\n- - -\n. . .",
        "XO./\n.X./\n...",
        "XO.,\n.X.,\n...,",
        "XO./.X./…",
        "XO–/–X–/–––",
        "XO00X0000",
        "X0  X    ",
        "`XO./.X./...`",
        "'XO  X    '",
        "x,o,b,b,x,b,b,b,b,\n",
        "Board('XO./.X./...')",
        "board = [1, -1, 0, 0, 1, 0, 0, 0, 0,]",
        "tensor([[ 1., -1., -0.],\n        [ 0.,  1.,  0.],\n        [ 0.,  0.,  0.]])",
        "❌⭕3\ufe0f\u20e3\n4\ufe0f\u20e3❌6\ufe0f\u20e3\n7\ufe0f\u20e38\ufe0f\u20e39\ufe0f\u20e3",
        "X O 9\n4 X 6\n1 2 3",
        "X - O - .\n. - X - .\n. - . - .",
        "- X O .\n- . X .\n- . . .",
        "#####\n#XO.#\n#.X.#\n#...#\n#####",
        "[X] O .\n. [X] .\n. . .",
        "X  O  [3]\n[4]  X  [6]\n[7] [8] [9]",
        "X  O  [ ]\n[ ]  X  [ ]\n[ ] [ ] [ ]",
        "b'XO./.X./...'",
        "```XO.\n.X.\n...```",
        cells(CLEAN.split("/"), *enum.Enum("Cell", "X O FREE")),
        " abc\n1XO.\n2.X.\n3...",
        "1. X O .\n2. . X .\n3. . . .",
        "X O . | 3\n. X . | 2\n. . . | 1\n------\na b c",
        "   0   1   2\n0: X | O |\n  -----------\n1:   | X |\n  -----------\n2:   |   |",
        "| | Col 1 | Col 2 | Col 3 |\n|-|-|-|-|\n| 1 | X | O | |\n| 2 | | X | |\n| 3 | | | |",
        "| **X** | **O** | . |\n|:-:|:-:|:-:|\n| . | **X** | . |\n| . | . | . |",
        "_X_|_O_|___\n___|_X_|___\n   |   |   ",
        " _ _ _\n|X|O|_|\n|_|X|_|\n|_|_|_|",
        "+-----+\n|X O .|\n|. X .|\n|. . .|\n+-----+",
        "┌───┐\n│XO │\n│ X │\n│   │\n└───┘",
        ["X|O| ", "-+-+-", " |X| ", "-+-+-", " | | "],
        ["", "XO.", ".X.", "...", ""],
        ["120", "010", "000"],
        [["X", "O", "."], ".X.", (".", ".", ".")],
        [Fraction(1), Decimal(2), False, 0j, True, 0.0, -0.0, 0, 0],
        np.array("XO./.X./..."),
        memoryview(b"XO./.X./..."),
    ],
    ids=ascii,
)
def test_further_forms(source):
    assert notation(source) == CLEAN


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([0, 1, None, None, None, None, None, None, None], "both 0 and None.*marks"),
        ([True, False, None, None, None, None, None, None, None], "both False and None.*marks"),
        (["X", 0, "", "", "", "", "", "", ""], "both 0 and ''.*marks"),
        ("10.......", "both '0' and '.'.*marks"),
        ("XX0000000", "'0' beside X could mean O or empty.*marks"),
        ("X...B....", "both 'B' and '.'.*marks"),
        ("⬛⬜⬜/⬜⬜⬜/⬜⬜⬜", "only one can mean empty"),
        ("X1.......", "'1' at cell 1"),
        ("XO34X6798", "'9' at cell 7"),
        ([1, 2, 3, 0, 0, 0, 0, 0, 0], "3 at cell 2"),
        ([0.5, 0, 0, 0, 0, 0, 0, 0, 0], "0.5 at cell 0"),
        (["red", "blue", "", "", "", "", "", "", ""], "'red' at cell 0.*marks"),
        ([Piece.FREE] * 9, "type Piece at cell 0.*marks"),
        ("X O  \n  X  \n     ", "3x5 or 3x3.*gaps"),
        ("    XO \n     X \n       ", "3x7 or 3x3.*indent"),
        ("0 1 2\n0 0 0\n0 1 0\n0 0 0", "4x3 or 3x3.*labels"),
        ("|X|O|-|\n|-|-|-|\n|-|X|-|\n|-|-|-|", "4x3 or 3x3.*rule"),
        ("XO\n X\nO", "row 0 has 2 cells and row 1 has 1"),
        ("#####\n#XOX#\n#OXO#\n#OXO#\n#####", "5x5 or 3x3.*frame"),
        ("XO.\n.X.\n...\nQQQ", "'Q' at cell 9"),
        ("XO.\n.X.\n...\nhello", "'hello' is neither a row"),
        ([*enum.IntEnum("Swapped", {"X": 2, "O": 1}), *[0] * 7], "Swapped.X.* at cell 0.*marks"),
        ('{"1": "X", "2": "O"}', "mapping"),
        ("[[1, 2, 0], [0, 1, 0], [0, 0, 0]", "does not close"),
        ([" "] * 17, r"17 items.*board\[1:\]"),
        ([0] * 27, 'rules="cube"'),
        ("XO.\\.X.\\...", "11 cells, not 9"),
        ("/XO./.X./.../", "row 0 has 0 cells"),
        ([], "no cells"),
        ([[], [], []], "no cells"),
        ([[0, 0, 0], [0, 0, 0], None], "row 2 is of type NoneType"),
        (np.zeros((3, 3, 2)), "3 dimensions.*from_planes"),
        (b"X\xd7.......", "not UTF-8"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(InvalidBoardError, match=message):
        Board(source)


@pytest.mark.parametrize(
    "source",
    [None, 9, 1.5, True, {"X"}, frozenset(), iter("XO..X...."), object(), np.int8(1), list],
)
def test_wrong_types(source):
    with pytest.raises(TypeError, match="a board is text, a list"):
        Board(source)


def test_blank_rows_with_a_stray_separator_give_no_other_error():
    with pytest.raises(InvalidBoardError):
        Board("  \t  /   ", marks=("X", "x", "\n"))


def test_marks_may_be_any_values_and_exclude_the_usual_ones():
    assert notation(cells(CLEAN.split("/"), *Piece), tuple(Piece)) == CLEAN
    assert notation("AB  A    ", "AB ") == CLEAN
    with pytest.raises(InvalidBoardError, match=r"'X' at cell 2 .* only 'A', 'B' and '.'"):
        Board("ABX......", marks="AB.")


@pytest.mark.parametrize(
    ("marks", "kind"),
    [
        (3, TypeError),
        ({"X", "O", "."}, TypeError),
        (([], 1, 2), TypeError),
        (("X", "O"), ValueError),
        ((1, True, 0), ValueError),
        (range(10**30), ValueError),
    ],
)
def test_bad_marks(marks, kind):
    with pytest.raises(kind, match="marks must be"):
        Board(CLEAN, marks=marks)


def outcome(reader, source):
    try:
        return reader(source, None, 0, None)
    except InvalidBoardError:
        return None


VALUES = [None, "", " ", ".", "-", "X", "o", 0, 1, 2, -1]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(VALUES), min_size=1, max_size=4), st.randoms())
def test_shortcuts_and_equal_values_read_alike(values, rng):
    items = rng.choices(values, k=9)
    twins = [rng.choice([v, *(t for t in (0.0, 1.0, 2.0, False, True) if t == v)]) for v in items]
    expected = outcome(read_any, items)
    assert outcome(read, items) == outcome(read, twins) == outcome(read_any, twins) == expected
    assert outcome(read, [items[:3], items[3:6], items[6:]]) == expected


@settings(max_examples=300)
@given(st.text("Xo.-_/", max_size=12) | st.text("XO ", min_size=9, max_size=9))
def test_the_text_shortcut_reads_as_the_general_steps_do(text):
    assert outcome(read, text) == outcome(read_any, text)


def test_common_forms_import_nothing_heavy():
    script = """if True:
        import sys
        import _cffi_backend
        before = set(sys.modules)
        import fastttt
        for board in "XO./.X./...", "XO  X    ", [0] * 9, [[None] * 3] * 3, ["X", *range(1, 9)]:
            fastttt.best_move(board)
        print(*{"re", "json", "unicodedata", "typing", "collections"} & (set(sys.modules) - before))
    """
    done = run_python("-c", script)
    assert (done.stdout.strip(), done.stderr) == ("", "")


def test_a_short_fuzzing_run_meets_only_documented_errors():
    assert set(itertools.islice(fuzz_boards.fuzz(seed=1), 1000)) == {"read", "refused"}


@settings(max_examples=30)
@given(arrangements(), st.sampled_from(" .-_"), st.sampled_from(["", "\t", "\t\t "]))
def test_tall_cells_and_doubled_bars_under_any_indent(rows, empty, indent):
    grid = cells(rows, empty=empty)
    underlined = drawn(grid, stroke="_", cross="|", pad=2, tall=True)
    for text in underlined, drawn(grid, tall=True), joined(grid, " || "):
        indented = "\n".join(indent + line for line in text.split("\n"))
        assert notation(indented) == "/".join(rows), indented


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X||O\n||\n|X|", "X.O/.../.X."),
        ("X\tO\t \t\n \tX\t \t\n \t \t \t", CLEAN),
        ("\tX\tO\t \n\t \tX\t \n\t \t \t ", CLEAN),
        ("X\tO\t\t\n\tX\t\t\n\t\t\t", "XO../.X../...."),
        (
            " X |   |   |\n---|---|---|---\n   | O |   |\n---|---|---|---\n   |   |   |",
            "X.../.O../....",
        ),
        ("X O X\n\nO X O\n\nO X O", "XOX/OXO/OXO"),
    ],
)
def test_a_blank_at_an_edge_or_between_separators(text, expected):
    assert notation(text) == expected


@pytest.mark.parametrize("gap", ["  ", "   ", "    "])
def test_wide_gaps_between_blank_cells_are_not_read_as_cells(gap):
    text = joined(cells(CLEAN.split("/"), empty=" "), gap)
    with pytest.raises(InvalidBoardError, match="or 3x3, since its spaces may be gaps"):
        Board(text)


@pytest.mark.parametrize("text", ["   X\n\nO  O\n X X", "\t\t\tX\n\nO\t\t\tO\n\tX\t\tX"])
def test_a_row_that_was_trimmed_to_nothing_is_not_dropped(text):
    with pytest.raises(InvalidBoardError, match="row 1 has"):
        Board(text)


def test_a_size_is_no_board():
    with pytest.raises(InvalidBoardError, match=r"Board.empty\(6, 7\)"):
        Board("6x7")
