"""`fastttt label` and the header: who moves, k, the order of the cells, and --keep."""

# ruff: noqa: SIM905
import csv
import io
import random

import pytest
from support import cases
from terminal import assert_refused, command
from test_label import BOARDS, HEADER, NAMES, cells, column, label, table

from fastttt import Board

NOTATIONS = [board.notation for board in BOARDS]
# O began the first, which the marks alone cannot show.
GAMES = ["X../.O./...", "XX./OO./...", "X../.../...", "O../.../..."]


def logged(name, values, boards=GAMES):
    return f"board,{name}\n" + "".join(f"{b},{v}\n" for b, v in zip(boards, values, strict=True))


def read(ran):
    assert ran.status == 0, ran.err
    return list(csv.DictReader(io.StringIO(ran.out)))


@pytest.mark.parametrize("case", cases("tables"), ids=lambda case: case["what"])
def test_each_kind_of_table(case):
    ran = label(case["text"], *case.get("options", []))
    if "error_has" in case:
        assert_refused(ran, case["error_has"])
    else:
        for row, expected in zip(read(ran), case["rows"], strict=True):
            assert row.items() >= expected.items()


@pytest.mark.parametrize(
    "name",
    "player|Current Player|next_player|PlayerTurn|side|toPlay|whose_turn|who moves|stm|colour|"
    "player_to_move|mover|next|Side to play|player_id|mark|next_move|"
    "Turn (X/O)|player's turn".split("|"),
)
def test_names_for_who_moves(name):
    ran = label(logged(name, "OXOX"))
    assert (column(ran, "turn"), ran.err) == (list("OXOX"), "")


@pytest.mark.parametrize("name", ["turn", "player"])
@pytest.mark.parametrize(
    "sides",
    "1 -1|1 2|1.0 -1.0|+1 -1|0 1|1 0|True False|black white|B W|● ○|⚫ ⚪|❌ ⭕|+ -|P1 P2|"
    "1 \u22121|1.00e+00 -1.00e+00|"
    "player_1 player_2|player_0 player_1|first second|crosses noughts|b'x' b'o'|'X' 'O'".split("|"),
)
def test_values_for_who_moves(name, sides):
    x, o = sides.split()
    ran = label(logged(name, [o, x, o, x]))
    assert (column(ran, "turn"), ran.err) == (list("OXOX"), "")


@pytest.mark.parametrize(
    ("name", "values"),
    [("xIsNext", ["false", "true"]), ("white_to_move", "10"), ("last_player", "XO")],
)
def test_names_that_turn_the_meaning(name, values):
    assert column(label(logged(name, values, GAMES[:2])), "turn") == ["O", "X"]


def test_who_moves_in_the_marks_of_the_table():
    text = logged("player", ["yellow", "R"], ["R../.Y./..."] * 2)
    assert column(label(text, "--marks", "R,Y,."), "turn") == ["O", "X"]
    text = logged("player", "12", ["200/010/000"] * 2)
    assert column(label(text, "--marks", "2,1,0"), "turn") == ["O", "X"]


@pytest.mark.parametrize(
    "text",
    [
        "player,a,b,c,d,e,f,g,h,i\n-1,1,0,0,0,-1,0,0,0,0\n",
        "0,1,2,3,4,5,6,7,8,player\n0,1,0,0,-1,0,0,0,0,-1\n",
        "pos,player\nX../.O./...,O\n",
        "board player\n0 X../.O./... O\n",
        "a b c d e f g h i player\n7 x b b b o b b b b o\n",
        "board,turn,player\nX../.O./...,3,O\n",
        "board,player,next_player\nX../.O./...,X,O\n",
        "board,player\nX../.O./...,2\nXXX/OO./...,-4\n",
        "board,player\nX../.O./...,2\nO../.../...,1\nXXX/OO./...,0\n",
        '"board;player"\n"""X../.O./..."";O"\n',
    ],
)
def test_who_moves_is_found_among_other_columns(text):
    assert column(label(text), "turn")[0] == "O"


@pytest.mark.parametrize(
    ("name", "values", "boards", "cause"),
    [
        ("player", "OOXO", GAMES, "line 4: its player is 'X', which its marks contradict"),
        ("player", ["O", "Ann"], GAMES[:2], "line 3: its player is 'Ann', not X or O"),
        ("player", "OO", [GAMES[0], "XX./OOO/X.."], "line 3"),
        ("player", "-", GAMES[:1], "line 2: its player is '-'"),
        ("player", "01", GAMES[:2], "nothing shows"),
        ("turn", "2", GAMES[:1], "it counts the moves"),
        ("k", "29", GAMES[:2], "line 3: k is 9"),
        ("k", "2", ["XX./OO./..."], "both sides have a line"),
    ],
)
def test_a_column_that_does_not_fit_is_passed_over_with_a_note(name, values, boards, cause):
    ran = label(logged(name, values, boards))
    assert (ran.status, ran.out) == (0, label(logged("note", values, boards)).out)
    assert ran.err.startswith(f"fastttt: passed over the column {name!r}: ")
    assert cause in ran.err


@pytest.mark.parametrize("name", ["next_move", "move", "players", "turns", "winner", "win_count"])
def test_other_numbers_are_no_settings(name):
    assert label(logged(name, "2", GAMES[:1])) == label(logged("note", "2", GAMES[:1]))


def test_a_contradiction_beyond_the_sample_is_a_bad_row():
    ran = label(logged("player", "O" * 1000 + "X", [GAMES[0]] * 1000 + [GAMES[2]]))
    assert ran.status == 1
    assert "line 1002: its player is 'X', which its marks contradict" in ran.err


@pytest.mark.parametrize("name", ["k", "K", "win_length", "n in a row", "connect", "numToWin"])
def test_a_column_for_k(name):
    text = logged(name, ["3", "", "2.0"], ["XX../OO../..../...."] * 2 + ["X...../O....."])
    assert column(label(text, "--time", 9), "plies") == ["1", "", "1"]


def test_options_override_columns():
    text = "board,k,player\nXX../OO../..../....,4,O\n"
    assert column(label(text, "-k", 3), "best_move") == ["6"]
    assert column(label(text, "-k", 3, "--player", "X"), "best_move") == ["2"]


PLACES = [divmod(cell, 3) for cell in range(9)]
WORDS = [f"{row}-{col}" for row in ("top", "middle", "bottom") for col in ("left", "mid", "right")]


@pytest.mark.parametrize(
    "names",
    [
        NAMES,
        [f"{word}-square" for word in WORDS],
        "NW N NE W C E SW S SE".split(),
        "UL UC UR ML MC MR LL LC LR".split(),
        "topLeft top topRight left center right bottomLeft bottom bottomRight".split(),
        [f"r{row}c{col}" for row, col in PLACES],
        [f"col{col + 1}_row{row + 1}" for row, col in PLACES],
        [f"cell {cell + 1}" for cell in range(9)],
        list("012345678"),
        list("abcdefghi"),
    ],
    ids=lambda names: names[0],
)
@pytest.mark.parametrize("seed", range(2))
def test_the_header_gives_the_order_of_the_cells(names, seed):
    order = random.Random(seed).sample(range(10), 10)
    rows = [[*names, "label"], *([*cells(board, "120"), "1"] for board in BOARDS)]
    ran = label("".join(",".join(row[at] for at in order) + "\n" for row in rows))
    assert (column(ran, "board"), ran.err) == (NOTATIONS, "")


def test_a_range_takes_its_order_from_the_header_and_a_list_does_not():
    text = "BL,BM,BR,ML,MM,MR,TL,TM,TR\nx,b,b,b,b,b,b,b,b\n"
    assert column(label(text, "--columns", "1-9"), "board") == [".../.../X.."]
    assert column(label(text, "--columns", "1-3,4-9"), "board") == ["X../.../..."]


def test_named_cells_that_cannot_be_read_are_not_passed_over_for_their_neighbours():
    text = ",".join([*NAMES, "label"]) + "\nq,0,0,0,1,0,0,0,0,0" * 5
    assert_refused(label(text), "line 2: 'q' at cell 0")


def test_sixteen_cells_sorted_as_text_among_many_columns():
    names = sorted(f"c{cell}" for cell in range(16))
    row = [{"c2": "1", "c10": "-1"}.get(name, "0") for name in names]
    ran = label(f"{','.join(names)},u,v,w,y,z\n{','.join(row)},0,0,0,0,0\n", "--time", 0)
    assert column(ran, "board") == ["..X./..../..O./...."]


@pytest.mark.parametrize(
    ("names", "has_note"),
    [
        ("7 8 9 4 5 6 1 2 3", False),
        ("00 01 02 10 11 12 20 21 22", False),
        ("a3 b3 c3 a2 b2 c2 a1 b1 c1", False),
        ("a1 b1 c1 a2 b2 c2 a3 b3 c3", True),
        ("A1 A2 A3 B1 B2 B3 C1 C2 C3", True),
        ("0_0 1_0 2_0 0_1 1_1 2_1 0_2 1_2 2_2", True),
    ],
)
def test_names_that_may_be_row_by_row_stay_so(names, has_note):
    ran = label(table(header=names.split()))
    assert (column(ran, "board"), "--columns" in ran.err) == (NOTATIONS, has_note)


def test_an_order_in_doubt_is_refused():
    text = table(header="b2 a1 a2 a3 b1 b3 c1 c2 c3".split())
    assert_refused(label(text), "order of the cells", "--columns")


@pytest.mark.parametrize("side", [4, 5])
@pytest.mark.parametrize("first", [[], ["7"]])
def test_the_advice_for_a_larger_board_names_all_its_cells(side, first):
    row = [*first, *cells(Board.empty(side, side).play(0).play(side + 1), "120"), "1"]
    assert_refused(label(",".join(row)), f"--columns {len(first) + 1}-{len(first) + side**2}")


def test_kept_columns_follow_the_labels_in_the_order_given():
    text = "id,board,turn,Note\n007,XX./OO./...,X,a\n008,XX./OO./...,X\n"
    assert label(text, "--keep", "note,1,turn").out.splitlines() == [
        f"{HEADER},Note,id,input_turn",
        "2,XX./OO./...,X,,win,1,2,2,a,007,X",
        "3,XX./OO./...,X,,win,1,2,2,,008,X",
    ]
    assert read(label("XX./OO./...;a,b\n", "--keep", "2"))[0]["column_2"] == "a,b"
    for spec in "nowhere", "5", "":
        assert_refused(label(text, "--keep", spec), "--keep", "does not name columns")


def kept(texts):
    saved = io.StringIO()
    csv.writer(saved).writerows([["board", "note"], *(["X../.../...", text] for text in texts)])
    return [row["note"] for row in read(label(saved.getvalue(), "--keep", "note"))]


def test_kept_text_is_copied_as_it_is():
    texts = ['say, "hi" ; "x" ,', 'two\n "lines" , "here', " é○ ", "1e5", "-1.5", "-", "--X-O----"]
    assert kept([*texts, "b'x'", ""]) == [*texts, "b'x'", ""]


def test_kept_text_is_never_a_formula():
    formulas = ["=1+1", "@SUM(A1)", "+1+1", "-2+A1", ' =HYPERLINK("a","b")']
    assert kept(formulas) == ["'" + formula for formula in formulas]


def test_kept_text_is_not_mangled():
    data = b"board,note\n" + b"X../.../...,a\n" * 400 + b"X../.../...,caf\xe9\n"
    assert label(data).status == 0
    assert "line 402: a kept field is not UTF-8" in label(data, "--keep", "note").err


def test_the_output_reads_back_with_its_k():
    first = command("label", "-", "--keep", "k", stdin="board,k\nXX../OO../..../....,3\n")
    assert label(first.out, "--keep", "k") == first
