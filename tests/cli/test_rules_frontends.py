"""Pictures, commands, tables and JSON-RPC under each rule set, beside the Python API."""

import csv
import io
import json
import random
import shlex
from xml.etree import ElementTree

import pytest
from terminal import assert_refused, command

import fastttt
from fastttt import Board
from fastttt._protocols import jsonrpc, methods
from fastttt._show.geometry import winning_runs

GAMES = {  # rows, columns, k, and what a sentence says of it
    "plain": (4, 4, 3, "4x4, 3 in a row"),
    "gravity": (3, 4, 3, "3x4 with gravity, 3 in a row"),
    "misere": (3, 4, 3, "3x4 misere, 3 in a row lose"),
    "exact": (3, 5, 3, "3x5, exactly 3 in a row"),
    "torus": (3, 4, 3, "3x4 torus, 3 in a row"),
    "cube": (9, 3, 3, "3x3x3 cube, 3 in a row"),
}
each_rule_set = pytest.mark.parametrize("rules", GAMES)


def game(board, seed):
    """Every board of a random game."""
    rng, boards = random.Random(seed), [board]
    while not boards[-1].is_over:
        boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards


def empty(rules):
    return Board.empty(*GAMES[rules][:3], rules=rules)


def late(rules, count=4):
    return [game(empty(rules), seed)[-2] for seed in range(count)]


def flags(board):
    return board.notation, "-k", board.k, "--rules", board.rules


def labelled(table, *options):
    ran = command("label", "-", *options, stdin=table.encode())
    assert ran.status == 0, ran.err
    return list(csv.DictReader(io.StringIO(ran.out)))


def label_of(board):
    found = fastttt.analyze(board)
    return board.notation, board.winner or "", found.outcome, str(found.best_move)


def essence(row):
    return row["board"], row["winner"], row["outcome"], row["best_move"] or "None"


def shapes(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


@each_rule_set
def test_move_analyze_and_solve(rules):
    for board in late(rules):
        found = fastttt.analyze(board)
        assert command("move", *flags(board)).out == f"{found.best_move}\n"
        assert command("analyze", *flags(board)).out.startswith(GAMES[rules][3] + ". ")
        shown = json.loads(command("analyze", *flags(board), "--json").out)
        assert (shown["rules"], shown["k"], shown["plies"]) == (rules, board.k, found.plies)
        assert tuple(shown["optimal_moves"]) == found.optimal_moves
        shown = json.loads(command("solve", *flags(board), "--json").out)
        assert (shown["rules"], shown["k"], shown["outcome"]) == (rules, board.k, found.outcome)


@each_rule_set
def test_json_rpc(rules):
    def call(method, **params):
        given = {"board": board.notation, "k": board.k, "rules": rules, **params}
        return methods.call(method, given, 10)

    for board in late(rules):
        found = fastttt.analyze(board)
        assert call("best_move") == call("analyze")["best_move"] == found.best_move
        assert call("heuristic_move") == fastttt.heuristic_move(board)
        assert call("choose_move", level="perfect") in found.optimal_moves
        assert call("solve")["outcome"] == found.outcome
        assert tuple(call("status")["legal_moves"]) == board.legal_moves
        after = call("play", cell=found.best_move)
        assert after["winner"] == board.play(found.best_move).winner
        assert after.get("rules", "plain") == rules
    with pytest.raises(jsonrpc.RpcError) as refusal:
        call("status", rules="renju")
    assert "rules must be one of" in refusal.value.json["message"]


@each_rule_set
def test_pictures_name_the_rules_and_mark_the_lines(rules):
    for seed in range(30):
        end = game(empty(rules), seed)[-1]
        joined = {at for run, _ in winning_runs(end) for at in run}
        assert len(joined) == len(end.winning_cells)
    board = late(rules)[0]
    picture = fastttt.analyze(board).svg()
    assert any(GAMES[rules][3] in text.text for text in shapes(picture, "text"))
    assert picture.count("<title>cell ") == len(board.legal_moves)
    captions = [text.text for text in shapes(board.svg(), "text")]
    assert (GAMES[rules][3] in captions) == (rules != "plain")


@pytest.mark.parametrize(
    ("marks", "rules", "strokes"),
    [
        ("XX.X/OO../....", "torus", 2),  # off the right, and back on the left
        ("XXX/OO./...", "torus", 1),
        (".X./..X/XOO", "torus", 2),
        ("XXX/OO./...", "misere", 1),
        ("XXXX./.X.../.X..O/O.O.O", "exact", 1),  # the four is no line
    ],
)
def test_a_line_s_strokes(marks, rules, strokes):
    assert len(shapes(Board(marks, "O", k=3, rules=rules).svg(), "line")) == strokes


def test_a_cube_s_layers_stand_side_by_side():
    board = Board("XOO/.../.../.../.X./.../.../.../..X", rules="cube")
    picture = ElementTree.fromstring(board.svg())
    assert float(picture.get("width")) > 2 * float(picture.get("height"))
    assert [path.get("d").count("Q") for path in shapes(board.svg(), "path")] == [0, 0, 0, 2]
    out = command("analyze", *flags(board)).out
    assert "layer 0" in out.splitlines()[2]
    assert out.splitlines()[4].split() == ["0", "[X]", "O", "O", *"......", "0"]
    assert "(layer 1, row 1, column 1)" in command("solve", "9x3", "--rules", "cube").out


def test_sizes_and_names():
    for size in ("3x3x3",), ("9x3", "--rules", "CUBE"):
        assert command("analyze", *size).out.startswith("3x3x3 cube")
    assert command("move", "3x3", "--rules", "mis\xe8re").out == "4\n"
    assert_refused(command("move", "3x3x3", "--rules", "torus"), "a cube's")
    assert_refused(command("move", "4x4", "--rules", "cube"), "9x3 or 16x4")
    assert "one of plain, gravity" in command("move", "3x3", "--rules", "renju").err


def play(*arguments, typed):
    ran = command("play", "--time", 0.01, *arguments, stdin="\n".join([*typed, ""]).encode())
    assert (ran.status, ran.err) == (0, "")
    return ran.out


@each_rule_set
def test_play_goes_on_under_the_same_rules(rules):
    move = {"gravity": "2", "cube": "1 1 2"}.get(rules, "1 2")
    out = play(*flags(empty(rules)), "--level", "random", typed=[move, "hint", "quit"])
    assert out.startswith(GAMES[rules][3])
    again = shlex.split(out.split("fastttt play ")[1].splitlines()[0])
    assert Board(again[0], k=3, rules=rules)[9 if rules == "gravity" else 1] == "X"
    assert play(*again, typed=["quit"]).startswith(GAMES[rules][3])


def test_play_under_gravity_takes_a_column():
    assert play("--rules", "gravity", typed=["quit"]).startswith("6x7 with gravity, 4 in a row")
    out = play("O.../X..O/XX.O", "--rules", "gravity", "-k", 3, typed=["1", "5", "1 3", "h", "3"])
    assert "Column 1 is full" in out
    assert "columns run from 1 to 4." in out
    assert out.count("Type a column") == 2
    assert "Hint: column 3." in out
    assert out.endswith("You win, with the line 3 1, 3 2, 3 3.\n")


def test_play_in_a_cube_and_in_misere():
    assert "layer 4" in play("--rules", "cube", typed=["quit"])
    out = play("XOO/.../.../.../.X./.../.../.../...", "--rules", "cube", typed=["4 1 1", "333"])
    assert "layers run from 1 to 3" in out
    assert out.endswith("You win, with the line 1 1 1, 2 2 2, 3 3 3.\n")
    out = play("XX./OO./...", "--rules", "misere", typed=["1 3"])
    assert out.endswith("O wins, as you have made the line 1 1, 1 2, 1 3.\n")


@pytest.mark.parametrize("rules", ["gravity", "misere", "exact", "torus"])
def test_positions(rules):
    out = command("positions", "3x3", "--unique", "--rules", rules).out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert len(rows) > 50
    for row in rows[::10]:
        assert essence(row) == label_of(Board(row["board"], row["turn"], rules=rules))


def test_label_takes_rules_from_a_column_or_the_option():
    boards = [board for rules in GAMES for board in late(rules)]
    table = "board,k,Rules\n" + "".join(f"{b.notation},{b.k},{b.rules}\n" for b in boards)
    assert list(map(essence, labelled(table))) == list(map(label_of, boards))
    table = "board,rules\nXXX/OO./...,Mis\xe8re\nXXX/OO./...,\nXXX/OO./...,plain\n"
    assert [row["winner"] for row in labelled(table)] == ["O", "X", "X"]
    assert [row["winner"] for row in labelled(table, "--rules", "misere")] == ["O"] * 3


@pytest.mark.parametrize(("last", "cause"), [("renju", "'renju', not one of"), ("gravity", "down")])
def test_a_column_of_rules_is_never_passed_over(last, cause):
    table = f"board,rules\nX../.../...,misere\nX../.../...,{last}\n"
    ran = command("label", "-", stdin=table.encode())
    assert ran.status == 1
    assert "line 3" in ran.err
    assert cause in ran.err


BY_ROWS = list(range(42))
BY_COLUMNS = [row * 7 + col for col in range(7) for row in reversed(range(6))]


@pytest.mark.parametrize(
    ("size", "order", "name"),
    [
        ((6, 7), BY_ROWS, None),
        ((6, 7), BY_ROWS, lambda cell: f"pos_{cell + 1:02}"),
        ((6, 7), BY_COLUMNS, lambda cell: f"r{cell // 7}c{cell % 7}"),
        ((6, 7), BY_COLUMNS, lambda cell: f"{'abcdefg'[cell % 7]}{6 - cell // 7}"),
        ((6, 7), BY_COLUMNS, None),
        ((9, 3), range(27), None),
        ((9, 3), sorted(range(27), key=str), lambda cell: f"c{cell}"),
        ((16, 4), range(64), lambda cell: f"z{cell // 16}y{cell // 4 % 4}x{cell % 4}"),
    ],
)
def test_label_reads_a_column_for_each_cell(size, order, name):
    rules = "gravity" if size == (6, 7) else "cube"
    boards = [game(Board.empty(*size, rules=rules), seed)[-1] for seed in range(8)]
    rows = [[(board[cell] or "b").lower() for cell in order] for board in boards]
    header = [",".join([*map(name, order), "rules"])] if name else []
    table = "\n".join(header + [",".join([*row, rules]) for row in rows])
    for options in [("--rules", rules)] + [()] * bool(name):
        assert list(map(essence, labelled(table, *options))) == list(map(label_of, boards))
