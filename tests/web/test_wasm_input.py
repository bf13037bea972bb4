"""What the ES module reads as a board, a move or an option, and how it refuses the rest."""

import random
import re

from frontends import (
    needs,
)
from javascript import position_of
from support import ROOT

from fastttt import Board

pytestmark = needs("node")


def test_a_move_may_be_a_place_a_name_or_a_column(evaluate):
    moves = [
        "[2, 1]",
        "'B1'",
        "'b', { rules: 'gravity' }",
        "2, { rules: 'gravity', firstColumn: 1 }",
    ]
    calls = ", ".join(f"engine.play('..../..../....', {move}).notation" for move in moves)
    assert evaluate(f"[{calls}]") == ["..../..../.X.."] * len(moves)
    assert evaluate("engine.play(Array(27), [1, 2, 0], { rules: 'cube' }).cells.indexOf('X')") == 15


def test_arrays_are_read_as_games_hold_them(evaluate):
    boards = [
        "['X', 'O', null, null, 'X', null, null, null, null]",
        "[['x', 'o', ''], ['', 'x', ' '], ['', '', undefined]]",
        "Object.assign(Array(9), { 0: 'X', 1: 'O', 4: 'X' })",
        "['X', 'O', 2, 3, 'X', 5, 6, 7, 8]",
        "['❌', '⭕️', '3', '4', '❌', '6', '7', '8', '9']",
        "['XO.', '.X.', '...']",
        "Int8Array.of(1, -1, 0, 0, 1, 0, 0, 0, 0)",
        "[[1n, 2n, 0n], Uint8Array.of(0, 1, 0), ['0', '0', '0']]",
        "[0, 1, -1, -1, 0, -1, -1, -1, -1], { marks: [0, 1, -1] }",
        "[true, false, null, , true, , , , null], { marks: [true, false, null] }",
        "[Map, Set, 0, 0, Map, 0, 0, 0, 0], { marks: [Map, Set, 0] }",
        "'ab-/-a-/---', { marks: ['a', 'b', '-'] }",
        "engine.status('XO./.X./...'), { marks: [1, 2, 0] }",
    ]
    calls = ", ".join(f"engine.status({board}).notation" for board in boards)
    assert evaluate(f"[{calls}]") == ["XO./.X./..."] * len(boards)


def test_a_cube_is_read_flat_or_in_layers(evaluate):
    layers = [[[0] * 3 for _ in range(3)] for _ in range(3)]
    layers[1][2][0] = 1
    found = evaluate(
        "[0, 1, 2].map((depth) => engine.status(data.flat(depth), { rules: 'cube' }).notation)",
        layers,
    )
    assert found == [".../.../.../.../.../X../.../.../..."] * 3


def random_arrays(count):
    """Boards of a few values each, with marks or not: some are usual, and many are ambiguous."""
    values = [*"XxOo.-_ 012abw×○", "", "-1", None, 0, 1, 2, -1, 3, True, False]
    generator = random.Random(1)
    for _ in range(count):
        x, o, *empties = generator.sample(values, generator.choice([3, 3, 4]))
        marks = generator.choice([None, None, [x, o, empties[0]]])
        x, o = generator.choice([(x, o), (x, o), ("X", "O"), (1, 2)])
        first = generator.choice([None, None, None, 0, 1])
        cells = generator.choices(empties, k=9) if first is None else [*range(first, first + 9)]
        for turn, cell in enumerate(generator.sample(range(9), generator.randrange(10))):
            cells[cell] = o if turn % 2 else x
        yield generator.choice([cells, [cells[:3], cells[3:6], cells[6:]]]), marks


def test_an_array_that_is_read_is_read_as_in_python(evaluate):
    cases = list(random_arrays(5000))
    readings = evaluate(
        """data.map(([board, marks]) => {
            try { return engine.status(board, { marks }).notation } catch { return null }
        })""",
        cases,
    )
    agreed = 0
    for (board, marks), reading in zip(cases, readings, strict=True):
        try:
            expected = Board(board, marks=marks).notation
        except ValueError:
            # True and 1 are two values in JavaScript, and one in Python.
            assert reading is None or len(set(marks)) < 3, (board, marks)
        else:
            assert reading in (None, expected), (board, marks)
            agreed += reading == expected
    assert agreed > 1000


def test_connect_four_is_read_as_its_programs_hold_it(evaluate):
    notation = "......./" * 4 + "...O.../..OXX.."
    cells = notation.replace("/", "")
    boards = [cells, [".XO".index(mark) for mark in cells]]
    for discs in "RY.", "ry0", "🔴🟡⚪":
        boards.append(
            [list(row.translate(str.maketrans("XO.", discs))) for row in notation.split("/")]
        )
    found = evaluate("data.map((board) => engine.status(board, { rules: 'Gravity' }))", boards)
    assert found == [position_of(Board(notation, rules="gravity"))] * len(boards)
    refusals = evaluate("data.map((board) => fields(() => engine.status(board, { k: 4 })))", boards)
    assert {(each["reason"], each["option"]) for each in refusals} == {("rules_needed", "rules")}
    plain = "[engine.status(data), engine.status(data.split('/'), { rules: 'plain' })]"
    assert evaluate(plain, notation) == [position_of(Board(notation))] * 2


def test_a_list_of_moves_may_be_names_cells_or_columns(evaluate):
    games = [
        ("4453", {"firstColumn": 1}),
        ("3 3 4 2", {"firstColumn": 0}),
        ([4, 4, 5, 3], {"firstColumn": 1}),
        ("38, 31, 39, 37", {}),
        ("d1d2E1c1", {}),
        ("1. d1 d2? 2. e1-c1", {}),
        ("ddec", {}),
        ([[5, 3], "d2", 39, "c"], {}),
    ]
    read = """data.map(([moves, options]) =>
        engine.readMoves(Array(42), moves, { rules: "gravity", ...options }))"""
    assert evaluate(read, games) == [[38, 31, 39, 37]] * len(games)
    only_one_way = [("4473", {}), ("3362", {"firstColumn": 0}), ([3, 3, 0], {}), ("38", {})]
    assert evaluate(read, only_one_way) == [[38, 31, 41, 37]] * 2 + [[38, 31, 35], [38]]
    after = evaluate("engine.after('.........', 'b2 a3', { player: 'O' })")
    assert after == position_of(Board("X../.O./...", "O"))


def test_a_player_may_be_a_number_or_an_own_mark(evaluate):
    turns = {
        "{ player: 1 }": "X",
        "{ player: 2 }": "O",
        "{ player: -1 }": "O",
        "{ player: 1, marks: [2, 1, 0] }": "O",
        "{ player: 'b', marks: ['a', 'b', 0] }": "O",
        "{ player: 'O', marks: ['a', 'b', 0] }": "O",
    }
    calls = ", ".join(f"engine.status(Array(9).fill(0), {options}).turn" for options in turns)
    assert evaluate(f"[{calls}]") == list(turns.values())


def test_names_take_any_case(evaluate):
    assert evaluate("engine.chooseMove('X../.../...', { level: 'PERFECT' })") == 4
    assert evaluate("engine.status('.........', { rules: 'MISÈRE' }).rules") == "misere"


def test_a_state_that_is_missing_or_misplaced_is_refused(evaluate):
    vanishing, ultimate = {"rules": "vanishing"}, {"rules": "ultimate"}
    cases = [
        ("XO./X../...", vanishing, "state_needed", "order"),
        ("XO./X../...", vanishing | {"order": [0, 3, 1]}, "state", "order"),
        ("XO./.../...:01", vanishing | {"order": [1, 0]}, "state", "order"),
        ("X../.../...", vanishing | {"order": []}, "option", "order"),
        ("X../.../...", vanishing | {"order": "0"}, "option", "order"),
        ("XO./.../...:01", {}, "rules_needed", "rules"),
        ("XO./.../...", {"active": 4}, "rules_needed", "rules"),
        ("X" + "." * 80, ultimate | {"active": 4}, "state", "active"),
        ("X" + "." * 80, ultimate | {"active": 9}, "option", "active"),
    ]
    errors = evaluate("data.map(([text, more]) => fields(() => engine.status(text, more)))", cases)
    assert [(error["reason"], error["option"]) for error in errors] == [case[2:] for case in cases]


def test_an_error_has_fields_for_its_cause(evaluate):
    fours = "engine.status(Array(42), { rules: 'gravity' })"
    faults = {
        "engine.bestMove(data, { time_limit: 5 })": ("unknown_option", {"option": "time_limit"}),
        "engine.analyze(data, { level: 'easy' })": ("unknown_option", {"option": "level"}),
        "engine.status(data, { rule: 'torus' })": ("unknown_option", {"option": "rule"}),
        "engine.bestMove(data, 5)": ("option", {}),
        "engine.status(data, { k: 2.5 })": ("option", {"option": "k"}),
        "engine.status(data, { player: 0 })": ("option", {"option": "player"}),
        "engine.status('XX./.../...')": ("counts", {"option": "player", "code": 6}),
        "engine.status(['X', '?', '', ''])": ("mark", {"option": "marks", "cell": 1}),
        "engine.status(['R', 'X', '', ''])": ("mark", {"cell": 1}),
        "engine.status(['🔴', '⚪', '⚫', '⚪'])": ("ambiguous", {"option": "marks"}),
        "engine.status(Array(7).fill(Array(6)))": ("rules_needed", {"option": "rules"}),
        "engine.after(data, 'b2 b1 B2')": ("occupied", {"place": 3, "name": "EngineError"}),
        "engine.after(data, 'b2 then b1')": ("move", {"place": 2}),
        "engine.after(data, '1 b2 2 c1')": ("ambiguous", {}),
        "engine.after(data, '1. b2 a1 3. c1 c2')": ("ambiguous", {}),
        "engine.after(data, '1,2 2,0')": ("ambiguous", {}),
        "engine.after(data, '1', { firstColumn: 1 })": ("option", {"option": "firstColumn"}),
        f"engine.after({fours}, '4453')": ("ambiguous", {"option": "firstColumn"}),
        f"engine.after({fours}, '7777777')": ("occupied", {"place": 7}),
        f"engine.after({fours}, '448', {{ firstColumn: 1 }})": ("cell", {"place": 3}),
        f"engine.after({fours}, '12121212', {{ firstColumn: 1 }})": ("game_over", {"place": 8}),
    }
    calls = ", ".join(f"fields(() => {call})" for call in faults)
    found = evaluate(f"[{calls}]", "X../.../...")
    for fault, (reason, more) in zip(found, faults.values(), strict=True):
        assert ({"reason": reason} | more).items() <= fault.items()
    assert evaluate("await load({ memory: 1 }).catch((error) => error.option)") == "memory"


def test_the_reasons_are_the_errors_of_the_header():
    header = (ROOT / "csrc" / "fastttt.h").read_text()
    listed = re.search(r"ERRORS = `(.*?)`", (ROOT / "wasm" / "native.js").read_text(), re.DOTALL)
    codes = {name.lower(): int(code) for name, code in re.findall(r"TTT_ERR_(\w+) = (\d+)", header)}
    assert {"ok": 0} | codes == {name: code for code, name in enumerate(listed[1].split())}


def test_bad_input_gets_a_clear_error(evaluate):
    errors = {
        "engine.bestMove('XXX/OOO/...')": "EngineError: both sides have a line",
        "engine.bestMove('XXX/OO./...')": "EngineError: the game is over",
        "engine.bestMove('.'.repeat(1e8))": "EngineError: a board is a rectangle",
        "engine.bestMove('.........\\0X')": "EngineError: a cell is not",
        "engine.bestMove('⭕'.repeat(900))": "EngineError: a cell is not",
        "engine.bestMove(null)": "TypeError: board must be text",
        "engine.play(data, 0)": "EngineError: the cell is taken",
        "engine.play(data, 2 ** 32 + 1)": "EngineError: the cell is off the board",
        "engine.play(data, 1.5)": "TypeError: a move must be",
        "engine.play(data, [0, 3])": "EngineError: the cell is off the board",
        "engine.play(data, [1, -1])": "EngineError: the cell is off the board",
        "engine.play(data, [1, 1, 1])": "TypeError: a move must be",
        "engine.play(data, [1, '1'])": "TypeError: a move must be",
        "engine.status(data, 'O')": "TypeError: options must be an object",
        "engine.status(data, { rules: 'renju' })": "RangeError: rules must be one of plain,",
        "engine.status(data, { rules: 'gravity' })": "EngineError: the marks float because",
        "engine.status(data, { rules: 'cube' })": "EngineError: a cube is",
        "engine.status([])": "EngineError: a board is a rectangle",
        "engine.status([Array(21)])": "EngineError: a board is a rectangle",
        "engine.status(Array(1e9))": "RangeError: a board has at most 20 rows",
        "engine.status(Array(42))": "RangeError: the board has 42 cells, which is no square",
        "engine.status([[1, 0, 0], [0, 0], [0, 0, 0]])": "RangeError: the rows are not all",
        "engine.status(['XO.', '---', '.X.', '...'])": 'RangeError: "XO." at cell 0 is not a mark',
        "engine.status([[[0]]])": "RangeError: a board of layers can only be a cube",
        "engine.status([0, 1, null, null])": "RangeError: the board has both 0 and null",
        "engine.status([1, 2, -1, 0])": "RangeError: the board has both 2 and -1",
        "engine.status(['X', 1, '', ''])": "RangeError: 1 at cell 1 is not a mark; pass marks",
        "engine.status([{}, {}, {}, {}])": "RangeError: an object at cell 0 is not a mark",
        "engine.status([1, 2, 3, 0], { marks: [1, 2, 0] })": "RangeError: 3 at cell 2 is not",
        "engine.status([1], { marks: [1, 1, 0] })": "RangeError: marks must be three different",
        "engine.status([1], { marks: { x: 1 } })": "TypeError: marks must be [x, o, empty]",
        "engine.status(data, { k: 0 })": "EngineError: k must be",
        "engine.status(data, { k: 2 ** 32 + 3 })": "EngineError: k must be",
        "engine.status(data, { player: 'Z' })": "RangeError: player must be",
        "engine.solve(data, { timeLimit: NaN })": "RangeError: timeLimit must be",
        "engine.solve(data, { nodeLimit: '5' })": "TypeError: nodeLimit must be",
        "engine.chooseMove(data, { level: 3 })": "RangeError: level must be from 0 to 1",
        "engine.chooseMove(data, { level: NaN })": "RangeError: level must be from 0 to 1",
        "engine.chooseMove(data, { level: 'best' })": "RangeError: level must be",
    }
    calls = ", ".join(f"thrown(() => {call})" for call in errors)
    *messages, move = evaluate(f"[{calls}, engine.bestMove(data)]", "X../.../...")
    for message, start in zip(messages, errors.values(), strict=True):
        assert message.startswith(start)
    assert move == 4
    assert evaluate("await load({ memoryMb: 1e6 }).catch(String)") == "EngineError: out of memory"
