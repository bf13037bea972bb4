"""Ultimate and the vanishing game in pictures, commands, tables and JSON-RPC."""

import csv
import io
import json
import random
import shlex
from xml.etree import ElementTree

import pytest
from terminal import assert_refused, command

import fastttt
from fastttt import Board, InvalidBoardError
from fastttt._protocols import jsonrpc, methods

GAMES = "ultimate", "ultimate_majority", "vanishing"
FADING = Board(rules="vanishing").after([0, 3, 1, 4, 8, 7])
# O has won the centre, and X is sent to the top.
ONE_WON = Board(rules="ultimate").after([40, 30, 10, 32, 16, 31])


def game(rules, seed):
    rng, boards = random.Random(seed), [Board(rules=rules)]
    while not boards[-1].is_over:
        boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards


def state_of(board):
    if board.order:
        return {"order": list(board.order)}
    return {"active": board.active[0] if len(board.active) == 1 else "any"}


def marks_of(board):
    return board.notation.partition(":")[0]


def shapes(svg, tag, **attributes):
    found = ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}")
    return [shape for shape in found if attributes.items() <= shape.attrib.items()]


@pytest.mark.parametrize("rules", GAMES)
def test_the_commands_take_the_state_as_an_option_or_in_the_notation(rules):
    for board in (game(rules, seed)[-2] for seed in range(3)):
        ((option, value),) = state_of(board).items()
        flag = f"--{option}={str(value).strip('[]')}"
        for given in [board.notation], [marks_of(board), flag]:
            given = *given, "--rules", rules
            found = json.loads(command("solve", *given, "--json").out)
            assert (found["board"], found["rules"]) == (board.notation, rules)
            assert found["outcome"] == fastttt.solve(board).outcome
            assert int(command("move", *given, "--time", 0.01).out) in board.legal_moves
            cell = board.legal_moves[0]
            reviewed = command("review", cell, "--time", 0.01, "--json", "--board", *given)
            assert json.loads(reviewed.out)[0]["board"] == board.notation


@pytest.mark.parametrize("rules", GAMES)
def test_the_rules_alone_give_the_empty_board(rules):
    found = json.loads(command("analyze", "--rules", rules, "--time", 0, "--json").out)
    assert found["board"] == Board(rules=rules).notation


def test_a_state_that_is_missing_or_misplaced_is_refused():
    assert_refused(command("move", marks_of(FADING), "--rules", "vanishing"), "pass --order")
    assert_refused(command("move", "3x3", "--active", 4), "--rules ultimate")
    assert_refused(command("move", "--rules", "vanishing", "--order", "4"), "each marked cell")
    assert_refused(command("move", "--rules", "ultimate", "--active", 9), "0 to 8")
    assert_refused(command("move", "--rules", "vanishing", "--order", "b2"), "4,0,8")
    assert_refused(command("move", "--rules", "gravity"), "BOARD")
    assert_refused(command("solve", "--rules", "vanishing", "--proof", "-"), "not for vanishing")


def test_label_says_where_a_missing_state_goes():
    ran = command("label", "-", "--rules", "vanishing", stdin=f"board\n{marks_of(FADING)}\n")
    assert_refused(ran, "order in doubt", "after a ':'")


def test_the_terminal_shows_active_and_won_boards():
    typed = "5 5\n9 9\nquit\n"
    out = command("play", ONE_WON.notation, "--rules", "ultimate", stdin=typed).out
    assert "  1  .  .  . | *  *  * | .  .  .  1\n" in out
    assert "  5  .  .  . | (  O  ) | .  .  .  5\n" in out
    assert "Won by O: centre. X must play in the top small board." in out
    assert "9 9 is in a small board that is not active" in out


def test_the_terminal_shows_the_mark_that_leaves():
    out = command("analyze", FADING.notation, "--rules", "vanishing").out
    assert out.splitlines()[3].split()[:2] == ["0", "x"]
    assert "The top left X leaves next." in out
    assert "X leaves next" in command("review", *FADING.order, "--rules", "vanishing").out


@pytest.mark.parametrize(
    ("rules", "ending"),
    [("ultimate", "three small boards in a row"), ("ultimate_majority", "small boards to")],
)
def test_play_says_how_ultimate_was_won(rules, ending):
    def is_such(end):
        return end.winner and bool(Board(end.small_winners, "X").winner) == (rules == "ultimate")

    *_, before, end = next(g for seed in range(99) if is_such((g := game(rules, seed))[-1]))
    row, col = divmod(next(cell for cell in before.legal_moves if before.play(cell) == end), 9)
    ran = command("play", before.notation, "--rules", rules, stdin=f"{row + 1} {col + 1}\n")
    assert ending in ran.out.splitlines()[-1]
    assert len(shapes(end.svg(), "line")) == (rules == "ultimate")


def test_a_drawn_vanishing_game_is_left_and_taken_up_again():
    start = Board(rules="vanishing").after([4, 0])
    ran = command("play", start.notation, "--rules", "vanishing", stdin="hint\n2 1\n")
    assert "the game never ends" in ran.out
    again = shlex.split(ran.out.partition("To go on later: fastttt ")[2].splitlines()[0])
    assert again[1].partition(":")[2].startswith("403")
    assert command(*again).status == 0


def test_pictures_show_the_state():
    def frames(svg):
        return len(shapes(svg, "rect", fill="none"))

    assert frames(Board(rules="ultimate").svg()) == 9
    for svg in ONE_WON.svg(), fastttt.analyze(ONE_WON, time_limit=0).svg():
        assert frames(svg) == 1
        assert len(shapes(svg, "circle")) == 3 + 1
        assert "Won by O: centre. X must play in the top small board." in svg
    for svg in FADING.svg(), fastttt.analyze(FADING).svg():
        assert len(shapes(svg, "path", opacity="0.35")) == 1
        assert "The top left X leaves next." in svg
    assert "leaves" not in Board(rules="vanishing").after([0, 3, 1, 4]).svg()


def test_json_rpc_takes_and_gives_the_state():
    def status(board):
        params = {"board": list(board), "rules": board.rules, **state_of(board)}
        return methods.call("status", params, 1)

    found = status(ONE_WON)
    assert (found["board"], found["active"]) == (ONE_WON.notation, [1])
    assert found["small_winners"] == [None] * 4 + ["O"] + [None] * 4
    assert status(FADING)["order"] == [0, 3, 1, 4, 8, 7]
    with pytest.raises(jsonrpc.RpcError, match="order"):
        methods.call("best_move", {"board": list(FADING), "rules": "vanishing"}, 1)


@pytest.mark.parametrize("rules", GAMES)
def test_label_reads_a_column_of_notations(rules):
    boards = [board for seed in range(3) for board in game(rules, seed)[-2:]]
    table = "".join(f"{board.notation},{rules}\n" for board in boards)
    ran = command("label", "-", stdin=f"board,rules\n{table}")
    assert [(row["board"], row["outcome"]) for row in csv.DictReader(io.StringIO(ran.out))] == [
        (board.notation, fastttt.solve(board).outcome) for board in boards
    ]


@pytest.mark.parametrize(
    ("free", "between_cells", "between_boards", "rule"),
    [
        (".", " ", " | ", "------+-------+------"),
        ("-", " ", " | ", "-" * 21),
        (".", "", "|", "---+---+---"),
        ("·", " ", " │ ", "──────┼───────┼──────"),
        (".", "", " ", ""),
        (".", " ", " # ", "#" * 21),
        (" ", " | ", " || ", "=" * 35),
        (" ", " ", " | ", "------+-------+------"),
        (" ", "", "|", "---+---+---"),
    ],
)
def test_ultimate_is_read_as_people_print_it(free, between_cells, between_boards, rule):
    for board in Board(rules="ultimate").play(74), *game("ultimate", 1)[1:-1:7]:
        cells = [mark or free for mark in board]
        threes = [between_cells.join(cells[at : at + 3]) for at in range(0, 81, 3)]
        rows = [between_boards.join(threes[at : at + 3]) for at in range(0, 27, 3)]
        text = "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])
        assert Board(text, rules="ultimate", **state_of(board)) == board


def test_a_list_of_small_boards_is_refused():
    with pytest.raises(InvalidBoardError, match="rows of the whole grid"):
        Board([[[None] * 3] * 3] * 9, rules="ultimate")
