"""`fastttt label` and the header: who moves, k, the order of the cells, and --keep."""

# ruff: noqa: SIM905
import csv
import io
import random
import re

import pytest
from support import cases
from terminal import assert_refused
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


@pytest.mark.parametrize("case", cases("unclear_tables"), ids=lambda case: case["what"])
def test_one_reading_or_an_error(case):
    ran = label(case["text"], *case.get("options", []))
    if "error" in case or (ran.status and "or_error" in case):
        assert (ran.status, ran.err.count("\n")) == (1, 1)
        assert re.search(case.get("error") or case["or_error"], ran.err)
    else:
        assert ran.err == ""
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
        ("player", "OOOO", GAMES, "line 5: its player is 'O', which its marks contradict"),
        ("player", ["O", "Ann"], GAMES[:2], "line 3: its player is 'Ann', not X or O"),
        ("to_play", "OO", [GAMES[0], "XX./OOO/X.."], "line 3"),
        ("next_player", "XO", GAMES[2:], "line 2"),
        ("to_play", "-", GAMES[:1], "line 2: its to_play is '-'"),
        ("turn", "2417", GAMES, "line 5: its turn is '7', which its marks contradict"),
        ("player", "01", GAMES[:2], "the marks do not show what the column 'player' means"),
        ("turn", "2", GAMES[:1], "the marks do not show"),
        ("k", "29", GAMES[:2], "line 3: k is 9"),
        ("k", "2", ["XX./OO./..."], "both sides have a line"),
        ("k", ["3", "3.5"], GAMES[:2], "line 3: its k is '3.5', not a whole number"),
        ("k,win_length", ["3,2"], GAMES[:1], "which another column contradicts"),
        ("turn,next_player", ["X,O"], GAMES[:1], "which another column contradicts"),
        ("rules", ["connect4"], GAMES[:1], "its rules is 'connect4', not one of plain, gravity"),
        ("variant", ["B"], GAMES[:1], "line 2: its variant is 'B'"),
        ("game", ["Connect Four"], GAMES[:1], "line 2: its game is 'Connect Four'"),
    ],
)
def test_a_row_that_disagrees_with_its_column_is_bad(name, values, boards, cause):
    ran = label(logged(name, values, boards))
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("name", "values", "turns"),
    [
        ("player", "XOXO", "OXOX"),
        ("player", ["Bob", "Ann", "Bob", "Ann"], "OXOX"),
        ("player", ["Bob", "Ann", "Cy", "Ann"], "XXOX"),
        ("player_id", ["17", "52", "8", "1"], "XXOX"),
        ("turn", "2411", "XXOX"),
        ("turn", "3522", "XXOX"),
        ("turn", "2311", "XXOX"),
    ],
)
def test_the_marks_show_what_a_column_for_the_side_means(name, values, turns):
    assert column(label(logged(name, values)), "turn") == list(turns)


@pytest.mark.parametrize(
    ("name", "values"),
    [("game", ["misere", "plain"]), ("kind", ["misere", ""]), ("is_misere", ["True", "False"])],
)
def test_rules_under_a_vaguer_name(name, values):
    assert column(label(logged(name, values, GAMES[:2])), "rules") == ["misere", "plain"]


@pytest.mark.parametrize(
    ("name", "value", "rules"),
    [
        ("game_mode", "Misère", "misere"),
        ("wrap", "true", "torus"),
        ("config.misere", "1", "misere"),
    ],
)
def test_rules_as_programs_log_them(name, value, rules):
    assert read(label(logged(name, [value], GAMES[:1])))[0]["rules"] == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (logged("mode", ["reverse"] * 4), "'reverse'"),
        (logged("env", ["ConnectFour-v0"] * 4), "'ConnectFour-v0'"),
        (logged("misere", ["1", "1", "0", "maybe"]), "'maybe'"),
        ('{"board": "X../.../..."}\n' * 1001 + '{"board": "X../.../...", "misere": 1}', "'misere'"),
        (logged("am_zug", "OOOX"), "column 2 may say who moves"),
        ("XX./OO./...,O\nX../.../...,O\n", "column 2 may say who moves"),
        ("board,rows,cols\nXO..............,2,8\n", "size is '2x8'"),
        ("% misere\nX../.../...\n", "--rules"),
        ("# Avoid three in a row\nX../.../...\n", "--rules"),
    ],
    ids=lambda text: text[:20],
)
def test_what_could_change_the_game_is_not_dropped(text, cause):
    ran = label(text)
    assert (ran.status, cause in ran.err) == (1, True), ran.err


def test_columns_that_agree_with_the_boards_or_are_labels_change_nothing():
    turns = ["X", "X", "O", "X"]
    for text in logged("am_zug", turns), logged("winner", "OOOX"), logged("rows,cols", ["3,3"] * 4):
        assert column(label(text), "turn") == turns
    assert column(label(logged("am_zug", "OOOX"), "--columns", "board"), "turn") == turns


@pytest.mark.parametrize(("rules", "side"), [("vanishing", 3), ("ultimate", 9)])
def test_games_with_a_state_beside_a_count_of_moves(rules, side):
    boards = [Board.empty(side, side, rules=rules)]
    for _ in range(9):
        after = map(boards[-1].play, boards[-1].legal_moves)
        boards.append(next(board for board in after if not board.is_over))
    notations = [board.notation for board in boards]
    ran = label(logged("turn", range(10), notations), "--rules", rules, "--time", 0)
    assert column(ran, "board") == column(label(ran.out, "--time", 0), "board") == notations


def test_pons_files_need_their_rules():
    assert_refused(label("4453 1\n", "--moves", 1), "--rules gravity")


def test_settings_count_where_rows_and_header_differ_in_length():
    assert column(label("X../.O./...,misere\n"), "rules") == ["misere"]
    assert column(label("board,k\nX../.O./...\nX../.../...\nX../.O./...,2\n"), "k") == list("332")
    assert_refused(label("board best cell k\nX../.O./... 4 2\n"), "4 words for 3 columns")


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
    "names",
    [
        "7 8 9 4 5 6 1 2 3",
        "00 01 02 10 11 12 20 21 22",
        "a3 b3 c3 a2 b2 c2 a1 b1 c1",
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "A1 A2 A3 B1 B2 B3 C1 C2 C3",
        "0_0 1_0 2_0 0_1 1_1 2_1 0_2 1_2 2_2",
        "x0y2 x1y2 x2y2 x0y1 x1y1 x2y1 x0y0 x1y0 x2y0",
    ],
)
def test_names_that_may_be_row_by_row_stay_so(names):
    ran = label(table(header=names.split()))
    assert (column(ran, "board"), ran.err) == (NOTATIONS, "")


@pytest.mark.parametrize("size", [12, 15, 20, 30, 40, 56])
@pytest.mark.parametrize("marks", ["XO.", "RY.", "120", ("X", "O", "")])
def test_a_board_is_never_a_window_into_a_long_run(size, marks):
    x, o, free = marks
    rows = [[free] * (size - 2) + [x, o], [free] * (size - 3) + [x, o, x]]
    assert_refused(label("".join(",".join(row) + "\n" for row in rows)), f"{size} columns")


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
        "2,XX./OO./...,X,,win,1,2,2,3,plain,a,007,X",
        "3,XX./OO./...,X,,win,1,2,2,3,plain,,008,X",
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
    assert "line 402: a kept field is not text in UTF-8" in label(data, "--keep", "note").err


@pytest.mark.parametrize("more", [(), ("--outcomes-only",)])
@pytest.mark.parametrize("options", [("-k", 3), ("--rules", "misere"), ("--player", "X")])
def test_the_output_reads_back_with_its_game(options, more):
    first = label(
        "board\nXXO./OOX./X.O./....\nXXO./OOX./X.OX/....\n", *options, *more, "--keep-going"
    )
    assert first.out
    assert label(first.out, *more).out == first.out


def test_json_lines_have_settings_and_kept_keys():
    text = '{"id": "a", "obs": {"board": [1,1,0,2,2,0,0,0,0], "mark": 2}, "rules": "Misere"}\n\n'
    text += '{"obs": {"board": [[1,0,0],[0,0,0],[0,0,0]], "mark": 2}, "k": 2, "id": [1]}\n'
    rows = read(label(text, "--keep", "id"))
    found = [(row["line"], row["turn"], row["k"], row["rules"], row["id"]) for row in rows]
    assert found == [("1", "O", "3", "misere", "a"), ("3", "O", "2", "plain", "[1]")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"board": "X../.O./..."', "it is not JSON"),
        ("[" * 5000, "it is not JSON"),
        ('"X../.O./..."', "no JSON object"),
        ('{"board": "X../.O./...", "board": "X../.../..."}', "a key twice"),
        ('{"id": 1}', "its board is missing"),
        ('{"board": "X../.O./...", "player": "Ann"}', "not X or O"),
        ('{"board": "X../.O./...", "to_move": "O"}', "which the first lines lack"),
    ],
    ids=range(7),
)
def test_a_bad_json_line_beyond_the_sample(line, cause):
    ran = label('{"board": "X../.O./..."}\n' * 1000 + line)
    assert (ran.status, ran.out.count("\n")) == (1, 1001)
    assert ran.err.startswith("fastttt: line 1001: ")
    assert cause in ran.err


QUICKLY = "--outcomes-only", "--time", 0
GRAVITY = "--rules", "gravity"
OPENING = "......./......./......./......./...O.../..OXX.."


@pytest.mark.parametrize(
    ("text", "options", "boards"),
    [
        ("4453 -1\n7 0\n", ("1", *GRAVITY), [OPENING, "......./" * 5 + "......X"]),
        ("4453 -1\n", ("1", *GRAVITY, "--first-column", 1), [OPENING]),
        ("id,game\n7,3342\n", ("game", *GRAVITY, "--first-column", 0), [OPENING]),
        ("moves,rules\nd d e c,gravity\nb2,\n", ("moves",), [OPENING, ".../.X./..."]),
        ('{"moves": [3, 3, 4, 2]}', ("moves", *GRAVITY, "--first-column", 0), [OPENING]),
        ("b2 a1\nb2 a1\nc3\n", ("1",), [".../.X./O.."] * 2 + ["..X/.../..."]),
        ("moves\n4,0\n4,8\n", ("moves",), ["O../.X./...", ".../.X./..O"]),
        ("id,moves\n1,\n2,0 5\n", ("2", "--board", "3x4"), ["..../..../....", "X.../.O../...."]),
        (
            "moves,player\n4,X\n4 1,O\n",
            ("1", "--board", "X../.../..O"),
            ["X../.X./..O", "XO./.X./..O"],
        ),
        ("4\n", ("1", "--player", "O"), [".../.O./..."]),
    ],
)
def test_boards_from_moves(text, options, boards):
    assert [row["board"] for row in read(label(text, *QUICKLY, "--moves", *options))] == boards


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("4453 -1\n", ("--moves", 1, *GRAVITY), "--first-column"),
        ("moves\nb2 b2\n", ("--moves", 1), "line 2: "),
        ("id,moves\n1,4,0,8\n", ("--moves", "moves"), "double quotes"),
        ("moves,turn\n4 0,O\n", ("--moves", 1), "line 2: its turn is 'O'"),
        ("4,0\n", ("--moves", "1-2"), "takes one"),
        ("4\n", ("--moves", 1, "--first-column", 1), "only under gravity"),
        ("X../.../...", ("--board", "3x3"), "--moves"),
    ],
)
def test_moves_that_give_no_board(text, options, cause):
    assert_refused(label(text, *QUICKLY, *options), cause)
