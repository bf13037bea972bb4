"""Labels, rules and second boards are told from rows, or the error names both readings."""

import numpy as np
import pytest
from board_forms import ANY_SHAPE, SQUARE, aligned, cells, drawn, flat, joined, with_labels
from support import cases

from fastttt import Board, InvalidBoardError, best_move
from fastttt._read import read

ROWS = ["XO.", ".X.", "..."]


def each(text):
    return [line.strip() for line in text.replace("\n", "|").split("|") if line.strip()]


@pytest.mark.parametrize("case", cases("misreads"), ids=lambda case: case["what"])
def test_listed_misreads(case):
    def make():
        return Board(case["input"], case.get("player"), k=case.get("k"))

    if "error" in case:
        with pytest.raises(InvalidBoardError, match=case["error"]):
            make()
    elif case["what"] == "rules that look like rows":
        with pytest.raises(InvalidBoardError, match=r"5x3 or 3x3, since .* may be rules"):
            make()
    else:
        board = make()
        assert board.notation == case["notation"]
        assert (board.turn, board.k) == (case.get("turn", board.turn), case.get("k_is", board.k))


@pytest.mark.parametrize(
    "between", ["\n\n", "\n \n\n", "\n=====\n", "\nAfter the move:\n", "\n->\n"]
)
@pytest.mark.parametrize(
    "form", ["lines", "spaced", "drawn", "drawn, border", "labels", "markdown", "notation", "csv"]
)
def test_two_boards_are_refused(form, between):
    for rows in ROWS, ["X...", ".O..", "...."]:
        with pytest.raises(InvalidBoardError, match="more than one board"):
            Board(between.join([ANY_SHAPE[form](rows)] * 2), "X")


@pytest.mark.parametrize(
    "source",
    [
        "X . .   X . .\n. O .   . O .\n. . .   . . X",
        "X.. X..\n.O. .O.\n... ..X",
        "X.. X.. X..\n... .O. .O.\n... ... ..X",
        "X..\n.O.\n...\n---\nX..\n.O.\n..X",
        "X  \n O \n   \n\nX  \n O \n  X",
        "X../.O./... X../.O./..X",
        "X . .\n\n. O .\n\n. . .\n\n\n\nX . .\n\n. O .\n\n. . X",
        "X - -\n- O -\n- - -\n-----\nX - -\n- O -\n- - X",
        "X . .\tX . .\n. O .\t. O .\n. . .\t. . X",
        " X |   |       X |   |\n   | O |         | O |\n   |   |         |   | X",
        "\n".join([drawn(cells(ROWS, empty=" "), border=True)] * 2),
        "\n\n".join([ANY_SHAPE["a row a line"](ROWS)] * 2),
        [*ROWS, "", *ROWS],
        [cells(ROWS)] * 2,
        f"{cells(ROWS)}\n{cells(ROWS)}",
    ],
)
def test_other_ways_to_hold_two_boards(source):
    with pytest.raises(InvalidBoardError, match="more than one board"):
        Board(source, "X")


def test_a_square_may_have_gaps_to_guide_the_eye():
    half = "X . .  . . .\n. . .  . O .\n. . .  . . ."
    assert Board(f"{half}\n\n{half}").notation == "/".join(["X.....", "....O.", "......"] * 2)


@pytest.mark.parametrize("rows", [["XOX", "XOO", "OXX"], ["XOXO", "XOXO", "OXOX", "OXOX"]])
@pytest.mark.parametrize("row", ["{} |{}|", "{}|{}|", "{} | {} |", "{0} |{1}| {0}", "{} |{}"])
@pytest.mark.parametrize("gap", ["", " "])
def test_a_full_board_with_labels_and_edge_bars(rows, row, gap):
    lines = [row.format(index, gap.join(text)) for index, text in enumerate(rows)]
    for header in "0123", "abcd":
        text = "\n".join(["   " + gap.join(header[: len(rows)]), *lines])
        assert Board(text).notation == "/".join(rows), text


def test_bars_round_rows_of_blanks_are_not_a_column():
    assert Board("|X  |\n| O |\n|   |").notation == "X../.O./..."


@pytest.mark.parametrize("gap", ["", " ", "|"])
@pytest.mark.parametrize("first", [0, 1])
def test_column_numbers_do_not_become_a_row(gap, first):
    rows = [".......", "...O...", "..XXO.."]
    for marks in None, "XO-", "🔴🟡⚪":
        grid = cells(rows, *marks or "XO.")
        for lines in [range(first, first + 7), *grid], [*grid, range(first, first + 7)]:
            assert Board(joined(lines, gap), marks=marks).notation == "/".join(rows)
    for rows in ["XOX", "...", "XOO"], ["...", "XOX", "OXO"], ["XOXO", "....", "OXOX"]:
        text = joined([range(first, first + len(rows[0])), *cells(rows, empty="-")], gap)
        assert Board(text).notation == "/".join(rows), text


def test_a_new_game_of_dashes_between_rules_and_under_column_numbers():
    assert Board("=====\n0 1 2\n=====\n- - -\n- - -\n- - -\n=====") == Board()


def test_a_blank_row_under_column_numbers_is_kept():
    assert Board("123\nXOX\n   \nXOO").notation == "XOX/.../XOO"


def test_numbers_that_may_be_free_cells_or_labels_are_refused():
    text = aligned(with_labels(cells(["XOXO", "XOXO", "OXOX"]), range(1, 5)))
    for call in Board, best_move:
        with pytest.raises(InvalidBoardError, match=r"4x4 or 3x4, .* labels"):
            call(text)


@pytest.mark.parametrize(
    "source",
    [
        *each("h8 i9 h9 | H8,I9,J10 | h8i9j10 | 1. h8 i9 2. h9 | X: b2, O: a1 | h8 | 7,7 8,8 7,8"),
        *each("(7, 7), (8, 8) | 4 0 8 | [4, 0, 8, 2] | 4453 | a1 b2 c3 a2 | Moves: h8 i9"),
        *each("h8, i9, h9. | ;B[hh];W[ii]"),
        "h8\ni9\nh9",
        ["h8", "i9", "h9"],
        [4, 0, 8],
        [4, 0, 8, 2, 1, 7, 6, 3, 5],
        [(7, 7), (8, 8), (7, 8)],
        [[1, 1], [0, 0], [2, 2]],
    ],
    ids=str,
)
def test_a_list_of_moves_is_named(source):
    with pytest.raises(InvalidBoardError, match="a list of moves"):
        Board(source)


@pytest.mark.parametrize("side", [3, 4])
def test_a_cubes_layers_are_stacked(side):
    codes = bytes(np.random.default_rng(side).integers(0, 3, side**3, np.uint8))
    array = np.frombuffer(codes, np.uint8).reshape(side, side, side)
    layers = [["".join(".XO"[code] for code in row) for row in layer] for layer in array]
    rows = flat(layers)
    sources = [array, array.tolist(), list(array), array.ravel(), str(array), repr(array), layers]
    sources += [str(array.tolist()), rows, "/".join(rows), ["/".join(layer) for layer in layers]]
    sources += [SQUARE[name](rows) for name in ("characters", "flat", "spaces for empty", "commas")]
    sources += [joined(zip(*layers, strict=True), gap) for gap in (" ", " | ")]
    for name in "lines", "spaced", "drawn", "labels", "notation", "markdown":
        drawings = [ANY_SHAPE[name](layer) for layer in layers]
        sources += [gap.join(drawings) for gap in ("\n\n", "\n=======\n")]
        sources.append("\n".join(f"Layer {at}\n{text}" for at, text in enumerate(drawings)))
    for source in sources:
        assert read(source, None, 0, None, "cube")[:3] == (side**2, side, codes), source
    with pytest.raises(InvalidBoardError, match="26 cells, not 27"):
        read("." * 26, None, 0, None, "cube")
