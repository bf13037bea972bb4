"""`fastttt label`: the tables that it reads, and what it makes of each row."""

import csv
import io
import json
import random
from collections import Counter
from functools import cache

import pytest
from support import ROOT
from terminal import assert_refused, command

from fastttt import Board, analyze

HEADER = "line,board,turn,winner,outcome,plies,best_move,optimal_moves,k,rules"
NAMES = ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"]


@cache
def every_position():
    found, seen = [Board()], set()
    for board in found:
        children = set(map(board.play, board.legal_moves)) - seen
        seen |= children
        found += sorted(children, key=str)
    return found


BOARDS = [*random.Random(1).sample(every_position(), 30), Board(), Board("XOX/OXX/OXO")]


def label(text, *options):
    return command("label", "-", *options, stdin=text)


def rows_of(ran):
    assert ran.out.startswith(HEADER + "\n"), ran.err
    return list(csv.DictReader(io.StringIO(ran.out)))


def column(ran, name):
    return [row[name] for row in rows_of(ran)]


def cells(board, marks="xob"):
    return [marks[("X", "O", None).index(cell)] for cell in board]


def table(marks="xob", between=",", header=NAMES, index=False, after=None, quote=""):
    rows = [
        [*[str(number)] * index, *cells(board, marks), *([after[number % 2]] if after else [])]
        for number, board in enumerate(BOARDS)
    ]
    if header:
        rows.insert(0, [*["id"] * index, *header, *["class"] * bool(after)])
    return "".join(between.join(quote + field + quote for field in row) + "\n" for row in rows)


def texts(write, header=""):
    return header + "".join(write(board) + "\n" for board in BOARDS)


ARFF = "% games\n@relation 'tic tac toe'\n" + "@attribute c {x,o,b}\n" * 9 + "\n@DATA\n"
WORDS = ("positive", "negative")
TABLES = {
    "commas": table(),
    "semicolons": table(between=";", after=WORDS),
    "tabs": table(("X", "O", ""), "\t", index=True),
    "spaces": table("XO.", " ", index=True, after=WORDS),
    "aligned": table(("  1", " -1", "  0"), " ", None),
    "padded": table(between=" , ", quote='"', after=WORDS),
    "quoted": table("XO ", quote='"', index=True, after=("a, b", "c")),
    "quoted, spaces": table("XO ", " ", quote='"'),
    "no header": table(header=None),
    "no header, index and label": table(header=None, index=True, after=("true", "false")),
    "a label that could be a header": table(header=None, after=("state", "board")),
    "winner after the cells": table(after="xo"),
    "digits and a digit": table("120", header=None, after="01"),
    "decimal commas": table(("1,0", "-1,0", "0,0"), ";"),
    "an accountant's minus": table(("1", "(1)", "0")),
    "JSON Lines in a fence": texts(lambda b: json.dumps({"board": b.notation}), "```\n// all\n"),
    "numbers as names": table("120", header=list("012345678"), index=True),
    "letters as names": table(header=list("abcdefghi")),
    "blanks": table(("X", "O", "")),
    "blanks and a last comma": table(("X", "O", "")).replace("\n", ",\n"),
    "zeros beside letters": table("XO0"),
    "blank columns around": "".join(f",,{line},\n" for line in table().splitlines()),
    "blank rows": "\n\n" + table().replace("\n", "\n\n,,,,,,,,\n  \n"),
    "BOM and CRLF": "\ufeff" + table(header=None).replace("\n", "\r\n"),
    "CR": table().replace("\n", "\r").rstrip(),
    "Excel's hint": "sep=;\n" + table(between=";"),
    "ARFF": ARFF + table(header=None, after=WORDS, quote="'") + "%\n%\n",
    "code fence": f"```csv\n{table()}```\n",
    "Markdown": "".join(f"| {line} |\n" for line in table("XO ", " | ").splitlines()).replace(
        "\n", "\n" + "|---" * 9 + "|\n", 1
    ),
    **{
        encoding: table("×○·").encode(encoding)
        for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "Windows-1252 in a label": table(after=("gagné", "perdu")).encode("cp1252"),
    "numbered free cells": "".join(
        ",".join(mark or str(at + 1) for at, mark in enumerate(board)) + "\n"
        for board in BOARDS[:30]
    )
    + "1,2,3,4,5,6,7,8,9\nX,O,X,O,X,X,O,X,O\n",
    "a wide margin": table().replace("\n", "," * 30 + "\n"),
    "no header, a wide margin": table("XO.", header=None).replace("\n", "," * 30 + "\n"),
    "NumPy's header": "# " + table(("1.000e+00", "-1.000e+00", "0.000e+00"), " "),
    "R's row names": table(index=True, between=" ", quote='"').removeprefix('"id" '),
    "text, a list with None": texts(lambda board: f'7,"{list(board)}"'),
    "JSON Lines": texts(lambda board: json.dumps({"id": 7, "cells": list(board)})),
    "JSON Lines, nested": texts(lambda board: json.dumps({"seen": {"at": board.notation}})),
    "JSON Lines, a key a cell": texts(
        lambda board: json.dumps(dict(zip(NAMES, board, strict=True)))
    ),
    "whole rows in quotes": "".join(f'"{row}"\n' for row in table(after=WORDS).splitlines()),
    "quotes within them": "".join(
        f'"{row}";;\n' for row in table(quote='""', index=True).splitlines()
    ),
    "stones": table("●○·", index=True),
    "B and W": table("BW.", after=WORDS),
    "Python's bytes": table(("b'x'", "b'o'", "b''"), after=("b'yes'", "b'no'")),
    "text, Python's bytes": texts(lambda board: str(board.notation.encode()), "board\n"),
    "text": texts(lambda board: board.notation),
    "text, header": texts(lambda board: f"7,{board.notation},yes", "id,Board,seen\n"),
    "text, spaces for empty": texts(lambda board: "".join(cells(board, "XO "))),
    "text, rows by spaces": texts(lambda board: board.notation.replace("/", " ")),
    "text, rows by commas": texts(lambda board: board.notation.replace("/", ",")),
    "text, digits": texts(lambda board: "".join(cells(board, "120")) + "\t1", "state\tn\n"),
    "text, on three lines": texts(lambda board: f'a,"{board}"', "name,board\n"),
    "text, JSON": texts(lambda board: str(cells(board, "XO ")).replace("'", '"')),
    "text, a quoted list": texts(lambda board: f'"{cells(board, (1, -1, 0))}",3'),
}


@pytest.mark.parametrize("name", TABLES)
def test_each_saved_form_gives_every_board(name):
    ran = label(TABLES[name])
    assert (ran.status, ran.err) == (0, "")
    assert column(ran, "board") == [board.notation for board in BOARDS]


def test_the_fields():
    ran = label("board\nXO./.X./...\n\nXX./OO./...\nXXX/OO./...\nXOX/OXX/OXO\n.../.X./...\n")
    assert ran.out.splitlines() == [
        HEADER,
        "2,XO./.X./...,O,,loss,4,8,2 3 5 6 7 8,3,plain",
        "4,XX./OO./...,X,,win,1,2,2,3,plain",
        "5,XXX/OO./...,O,X,loss,0,,,3,plain",
        "6,XOX/OXX/OXO,O,,draw,,,,3,plain",
        "7,.../.X./...,O,,draw,,0,0 2 6 8,3,plain",
    ]


def test_all_finished_games():
    finished = [board for board in every_position() if board.is_over]
    ran = label("".join(",".join([*cells(board), "true"]) + "\n" for board in finished))
    assert Counter(column(ran, "winner")) == {"X": 626, "O": 316, "": 16}


def test_rows_beyond_the_first_thousand_and_repeats_agree_with_analyze():
    boards = random.Random(2).choices(every_position()[:400], k=1500)
    rows = rows_of(label("".join(",".join(cells(board)) + "\n" for board in boards)))
    for line, (board, row) in enumerate(zip(boards, rows, strict=True), 1):
        moves = " ".join(map(str, analyze(board).optimal_moves))
        assert (row["line"], row["board"], row["optimal_moves"]) == (
            str(line),
            board.notation,
            moves,
        )


def test_larger_boards():
    ran = label("OX../O.X./....\nXXX./OOO./..../....\n")
    assert column(ran, "best_move") == ["11", "3"]
    wide = ["7", *"xxx.ooo.........", "yes"]
    assert column(label(",".join(wide), "--columns", "2-17"), "best_move") == ["3"]
    assert column(label(",".join(wide)), "best_move") == ["3"]
    assert column(label(str([1, 1, 1, 0, 2, 2, 2] + [0] * 9)), "best_move") == ["3"]
    assert column(label("XX../OO../..../....", "-k", 3), "plies") == ["1"]


def test_what_is_not_proven_is_left_empty():
    (row,) = rows_of(label(Board.empty(15, 15).notation, "--time", 0.01))
    assert row["outcome"] == row["plies"] == row["best_move"] == row["optimal_moves"] == ""


@pytest.mark.parametrize(
    "title",
    [
        "Endgames\n\n",
        "Exported,2020-01-02 10:00\nRows,32\n",
        "Games,,,,,,,,\n",
        "top,,,mid,,,low,,\n",
    ],
)
@pytest.mark.parametrize("name", ["commas", "no header", "text", "text, header"])
def test_titles_are_skipped(title, name):
    ran = label(title + TABLES[name])
    assert (ran.status, ran.err, len(rows_of(ran))) == (0, "", len(BOARDS))


@pytest.mark.parametrize(
    ("title", "option"),
    [
        ("Misère endgames", ("--rules", "misere")),
        ("# First to make a line loses.", ("--rules", "misere")),
        ("Connect-4 positions", ("--rules", "gravity")),
        ("Three in a row", ("-k", 3)),
        ("k=3", ("-k", 3)),
        ("O moves first", ("--player", "O")),
    ],
)
def test_a_title_that_speaks_of_the_game_needs_its_option(title, option):
    text = f"{title}\nboard\n..../..../XO../XO..\n"
    assert_refused(label(text), "line 1", option[0])
    assert label(text, *option, "--time", 0).status == 0


def test_a_title_may_say_what_holds_anyway_and_a_later_remark_is_heeded_too():
    assert label("Three in a row\nXO./.X./...\n").status == 0
    assert "line 2" in label("XO./.X./...\n# misere from here\nXO./.X./...\n").err


@pytest.mark.parametrize(
    "text",
    [",,,,,,,,\nX,O,,,X,,,,", "1,2,3,4,5,6,7,8,9\nX,O,3,4,X,6,7,8,9", "         \nXO  X    "],
)
def test_a_new_game_of_blanks_may_come_first(text):
    assert column(label(text), "board") == [".../.../...", "XO./.X./..."]


@pytest.mark.parametrize(
    "text",
    [
        "| id | board |\n|---:|:" + "-" * 49 + "|\n| 1 | X.../..../..../.... |\n",
        " ".join(f"c{at}" for at in range(16)) + "\n" + "---- " * 16 + "\nX" + " ." * 15,
        f"{'=' * 19}\nboard\n{'-' * 19}\nX.../..../..../....\n{'=' * 19}\n",
    ],
    ids=["Markdown", "cells", "text"],
)
def test_a_drawn_rule_is_no_board_of_dashes(text):
    assert column(label(text, "--time", 0), "board") == ["X.../..../..../...."]


def test_files_that_were_joined():
    assert len(rows_of(label(("\ufeff" + table()) * 2))) == 2 * len(BOARDS)


def test_marks_and_player():
    ran = label(table(("0", "1", "-1")), "--marks", "0,1,-1")
    assert column(ran, "board") == [board.notation for board in BOARDS]
    assert column(label("a,b,,,a,,,,", "--marks", "a,b,"), "board") == ["XO./.X./..."]
    assert column(label("XO./.../...", "--player", "o"), "turn") == ["O"]
    assert_refused(label("a,b,,,a,,,,"), "--marks X,O,EMPTY")
    assert_refused(label("XX./.../..."), "line 1", "--player")
    assert_refused(label(table(), "--marks", "x,x,b"), "three different values")


def test_a_turn_column_says_who_moves():
    text = "board,turn\nXO./.../...,o\nXO./.../...,X\nXO./.../...,\nXX./.../...,O\n"
    assert column(label(text), "turn") == list("OXXO")
    assert column(label(text, "--player", "X"), "turn") == list("XXXX")
    assert "line 6: its turn is 'Q'" in label(text + "XO./.../...,Q").err
    assert column(label("board,turn\nXO./.../...,3\n"), "turn") == ["X"]


def test_a_doubt_about_the_columns_is_not_guessed():
    text = "0,1,2,0,0,1,0,0,0,0\n"
    assert_refused(label(text), "columns 1-9 or in columns 2-10", "--columns")
    assert column(label(text, "--columns", "2-10"), "board") == ["XO./.X./..."]
    assert_refused(label("0;X;X;O;O;O;X;O;X;"), "--columns")  # an index, or a last semicolon
    text = "before,after\nX../.../...,XO./.../...\n"
    assert_refused(label(text), "column 1 or in column 2")
    assert column(label(text, "--columns", "After"), "board") == ["XO./.../..."]


def test_columns_by_name_and_in_any_order():
    assert label(table(index=True), "--columns", "TL-BR") == label(table())
    ran = label("x,o,b,b,b,b,b,b,b", "--columns", "1,4,7,2,5,8,3,6,9")
    assert column(ran, "board") == ["X../O../..."]
    assert_refused(label(table(), "--columns", "nowhere"), "does not name columns")
    assert_refused(label(table(), "--columns", "1-8"), "names 8 columns")
    assert_refused(label(table(header=None), "--columns", "5-13"), "which has 9")


BAD_ROWS = [
    ("commas", "x,q,b,b,x,b,b,b,b", "'q' at cell 1"),
    ("commas", "x,x,x,o,o,o,b,b,b", "both sides have a line"),
    ("commas", "x,o,b,b,x,b,b,b", "8 fields, not 9"),
    ("commas", "x,o,b,b,x,b,b,b,b,o", "10 fields, not 9"),
    ("commas", "x,o,x,,x,o,o,x,o", "cell 3 has no value"),
    ("commas", "x,o,x,?,x,o,o,x,o", "cell 3 has no value"),
    ("commas", 'x,"o,b,b,x,b,b,b,b', "quotes do not pair up"),
    ("commas", "Total", "1 field, not 9"),
    ("no header", "x,q,b,b,x,b,b,b,b", "'q' at cell 1"),
    ("no header", "q,q,q,q,q,q,q,q,q", "'q' at cell 0"),
    ("no header", "x,o,b", "3 fields, not 9"),
    ("no header, index and label", "5,,,,,,,,,,true", "board is missing"),
    ("winner after the cells", "x,o,b,b,b,b,b,b,x", "9 fields, not 10"),
    ("text", "XQ./.X./...", "'Q' at cell 1"),
    ("text", "XO..X...", "8 cells, not 9"),
    ("text", "XX./.../...", "2 X and 0 O"),
    ("text, header", "1,hello,no", "5 cells, not 9"),
    ("text, header", "1,,no", "board is missing"),
    ("text, a quoted list", "hello,3", "5 cells, not 9"),
]


@pytest.mark.parametrize(("name", "bad", "cause"), BAD_ROWS)
@pytest.mark.parametrize("place", [0, 5, len(BOARDS)])
def test_a_bad_row_is_reported_wherever_it_is(name, bad, cause, place):
    lines = TABLES[name].splitlines()
    place += len(lines) - len(BOARDS)
    text = "\n".join([*lines[:place], bad, *lines[place:]])
    stopped, went_on = label(text), label(text, "--keep-going")
    for ran in stopped, went_on:
        assert ran.status == 1
        assert ran.err.startswith(f"fastttt: line {place + 1}: ")
        assert cause in ran.err
    assert stopped.err.count("\n") == 1
    assert went_on.err.endswith(f"skipped 1 of {len(BOARDS) + 1} rows\n")
    assert column(went_on, "board") == [board.notation for board in BOARDS]


@pytest.mark.parametrize("above", ["@data\nGames", "Games\n0 1 2 3 4 5 6 7 8"])
@pytest.mark.parametrize("between", " \t")
def test_a_lone_bad_row_is_refused_with_its_own_cause(above, between):
    ran = label(f"{above}\n0 0 0 0 1 q 2 0 0".replace(" ", between), "--keep-going")
    assert (ran.status, ran.out) == (1, "")
    assert "line 3: 'q' at cell 5" in ran.err


def test_an_index_is_not_taken_for_the_cell_that_a_board_lacks():
    ran = label("0 ../O.X/...\n1 XXO/.OX/OOX\n", "--keep-going")
    assert column(ran, "board") == ["XXO/.OX/OOX"]
    assert ran.err.startswith("fastttt: line 1: ")


def test_quoted_numbers_above_a_lone_bad_row_are_its_header():
    ran = label('"0","1","2","3","4","5","6","7","8"\n"","","","X","","q","","",""')
    assert_refused(ran, "line 2: 'q' at cell 5")


@pytest.mark.parametrize("between", ",;\t ")
def test_numbers_above_a_lone_bad_row_of_floats_are_its_header(between):
    ran = label("0,1,2,3,4,5,6,7,8\n1.0,1.0,2.0,2.0,1.0,2.0,q,2.0,1.0".replace(",", between))
    assert_refused(ran, "line 2: 'q' at cell 6")


def test_a_label_of_zero_is_not_taken_for_a_free_cell_without_asking():
    assert_refused(label("0,,X,O,X,X,O,X,O,O,0"), "--columns")


@pytest.mark.parametrize("title", ["", "Games\n", "Games;;;;;;;;\n"])
def test_a_bad_first_row_of_mostly_blanks_is_no_title(title):
    ran = label(f"{title};;X;;;q;;;\n;O;;X;;X;X;O;\nX;;;;;O;;;\n")
    assert (ran.status, ran.out) == (1, "")
    assert f"line {1 + bool(title)}: 'q' at cell 5" in ran.err


def test_no_title_comes_below_a_row_of_data():
    ran = label("O;X;O;X;q;X;X;O;X\n;;q;;;;;;\n;O;;X;;X;X;O;\nX;;;;;O;;;\n", "--keep-going")
    assert "line 2: 'q' at cell 2" in ran.err
    assert "title" not in ran.err


def test_two_stray_quotes_cannot_hide_the_rows_between_them():
    ran = label('X../.../...,a\nXO./.../...,"b\nXOX/.../...,c\nXOX/O../...,d"\n')
    assert (ran.status, ran.err) == (1, "fastttt: line 2: its quotes do not pair up\n")
    assert column(label('XO./.../...,"a\nremark"\nX../.../...,b\n'), "line") == ["1", "3"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (",".join(NAMES), "found no board"),
        ("a,b\n1,2\n", "found no board"),
        ("red,blue,,,red,,,,\n", "--marks"),
        (b"PK\3\4", "save it as CSV"),
        (b"\x1f\x8b\x08", "gzip"),
        ("x" * 1_000_000, "line 1 is over 100000 characters"),
    ],
    ids=range(7),
)
def test_input_that_is_no_table_of_boards(data, cause):
    assert_refused(label(data), cause)


@pytest.mark.parametrize(
    ("release", "options"),
    [("1.0", ()), ("1.1", ("--keep", "id,player")), ("2.0", ("--keep", "id"))],
)
def test_the_output_of_each_release_reads_back_whole(release, options):
    path = ROOT / "tests" / "fixtures" / f"label-{release}.csv"
    ran = command("label", path, "--time", 60, *options)
    assert (ran.status, ran.err) == (0, "")
    stored = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8")))
    for old, new in zip(stored, csv.DictReader(io.StringIO(ran.out)), strict=True):
        assert new.items() >= old.items()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,board\n", "found no board"),
        ("a,b,c,d,e,f,g,h,i\n", "found no board"),
        ("X,O,.\n.,X,.\n.,.,.\n", "found no board; it takes a column for each cell"),
        ('[{"board": "XO./.X./..."}]\n', "save it as JSON Lines"),
        (table("×o·").encode("cp1252"), "line 2: it is not text in UTF-8"),
        (table().encode("utf-16")[:-1], "the input is not text in UTF-8"),
    ],
)
def test_a_table_with_no_board_says_what_it_takes(text, cause):
    ran = label(text)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
