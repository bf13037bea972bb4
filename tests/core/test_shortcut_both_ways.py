"""A call gives the same result or error with the shortcut and without it."""

import random
from contextlib import suppress

import numpy as np
import pytest
from both_ways import outcome, without_the_shortcut
from hypothesis import given, settings
from hypothesis import strategies as st

from fastttt import Board, InvalidBoardError, _arguments
from fastttt._read import read_any
from fastttt._rules import RULE_SETS


@pytest.fixture(scope="module")
def in_python():
    with without_the_shortcut() as ask:
        yield ask


ALPHABETS = [
    "XO.", "xo ", "XO-", "XO_", ("X", "O", ""), ("X", "O", None), ("X", "O", 0), (1, 2, 0),
    (1, -1, 0), (1.0, -1.0, -0.0), (True, 2, False), (1, 2, None), (1, -1, " "), (1, 2, "."),
]  # fmt: skip
STRAYS = [*"XOx. -/0é\0\ud800", "", "XO", None, 0, 1, 2, -1, 3, 257, 2**64 + 1, 0.5, float("nan")]
STRAYS += [True, b"X", [], ["X"], (), 1j]
DTYPES = [
    None,
    None,
    "i1",
    "i2",
    "i4",
    "u1",
    "u8",
    "f2",
    "f4",
    "f8",
    ">i4",
    ">U1",
    "U1",
    "U2",
    "O",
    "?",
]
ODD = [None, None, None, None, 3, 3, 2, 4, 0, -1, 2**70, True, 3.0, "X", "o", "", " ", np.int8(3)]


def as_array(rng, cells):
    with suppress(ValueError, TypeError, OverflowError, RuntimeWarning):
        return np.array(cells, rng.choice(DTYPES))
    return cells


@st.composite
def sources(draw):
    rng = random.Random(draw(st.integers()))
    rows, cols = rng.choice(
        [(3, 3)] * 8 + [(4, 4), (3, 4), (1, 9), (9, 1), (2, 2), (20, 20), (21, 3)]
    )
    x, o, empty = rng.choice(ALPHABETS)
    marks = rng.randint(0, min(rows * cols, 16))
    cells = [x, o] * (marks // 2) + [x] * (marks % 2) + [empty] * (rows * cols - marks)
    rng.shuffle(cells)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        at = rng.randrange(len(cells))
        cells[at : at + 1] = [rng.choice(STRAYS)] * rng.choice([0, 1, 1, 1, 1, 2])
    kind = rng.choice([list, tuple])
    nested = kind(kind(cells[at : at + cols]) for at in range(0, len(cells), cols))
    text = rng.choice(["/", "/", ""]).join("".join(map(str, row)) for row in nested)
    return rng.choice(
        [text, text, kind(cells), nested, as_array(rng, cells), as_array(rng, nested)]
    )


PLAYERS = st.sampled_from([None, "X", "O", "x", "o", "", " ", ".", "XO", 1, np.str_("O")])
OPTIONS = st.fixed_dictionaries({}, optional={"k": st.sampled_from(ODD), "player": PLAYERS})
RULES = st.fixed_dictionaries({}, optional={"rules": st.sampled_from([*RULE_SETS, None, "go"])})


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=400)
@given(sources(), st.lists(PLAYERS, max_size=1), st.one_of(st.just({}), OPTIONS), st.booleans())
def test_both_ways_read_and_answer_alike(in_python, source, player, options, as_board):
    if as_board:
        with suppress(ValueError, TypeError):
            source = Board(source)
    call = (source, *player), options
    made = outcome("Board", *call)
    assert made == in_python("Board", *call)
    is_quick = isinstance(made[0], str) or made[0][1:4] == (3, 3, 3)
    for name in ["heuristic_move", *["best_move", "solve", "analyze"] * is_quick]:
        assert outcome(name, *call) == in_python(name, *call)


OWN_MARKS = [
    ("a", "b", None), ("a", "b", "."), ["A", "a", "-"], "ab_", "OX.", ("o", "x", ""), "120", "bw ",
    (2, 1, 0), (0, 1, -1), (1, 2, None), (True, False, None), (1.0, -1, 0), (7, 2**40, 0.5),
    ("red", "yellow", ""), ("ab", "ba", "aa"), ("🔴", "🟡", "⚪"), ("❌", "⭕", " "), "|/.",
    ("(o)", "(x)", "."), ("a", "a", None), (1, True, 0), ("a", "b"), ("a" * 200, "b", None),
    (None, "a", "b"), ("a ", "a", None), ("no 1", "no 2", ""), ("\0", "b", ""),
    (float("nan"), 1, 0),
]  # fmt: skip


def random_call(rng):
    """A position from play under some rules, in some form, with keywords that mostly suit it."""
    rules = rng.choice([*_arguments.RULES, "plain", "gravity", "gravity", "misere"])
    size = rng.choice([RULE_SETS[rules].usual_size] * 3 + [(3, 3), (2, 4), (4, 4), (7, 6), (7, 3)])
    board = Board()
    with suppress(InvalidBoardError):
        board = Board.empty(*size, 2 if size == (2, 4) else None, rng.choice("XO"), rules=rules)
    for _ in range(rng.randrange(len(board.legal_moves) + board.rows * board.cols)):
        if not board.is_over:
            board = board.play(rng.choice(board.legal_moves))
    marks = rng.choice([None, rng.choice(OWN_MARKS)])
    written = dict(zip(("X", "O", None), marks or rng.choice(ALPHABETS), strict=False))
    cells = [written.get(mark) for mark in board]
    if rng.random() < 0.1:
        cells[rng.randrange(len(cells))] = rng.choice(STRAYS)
    nested = [cells[at : at + board.cols] for at in range(0, len(cells), board.cols)]
    text = rng.choice(["/", "/", ""]).join("".join(map(str, row)) for row in nested)
    forms = [board, board.notation, text, cells, nested, as_array(rng, rng.choice([cells, nested]))]
    forms.append(board.notation.partition(":")[0] + rng.choice([":", ":4", ":any", ":40\0", ":0"]))
    options = {
        "marks": marks,
        "rules": rng.choice([rules] * 6 + ["".join(rules), rules.title(), None, "plain", "go", 1]),
        "k": rng.choice([board.k, rng.choice(ODD)]),
        "player": rng.choice([board.turn, *written.values(), "x", "O", 1, 2, -1, 0, True, 1.0]),
    }
    chances = {"marks": 0.95, "rules": 0.8, "k": 0.3, "player": 0.4}
    given = [item for item in options.items() if rng.random() < chances[item[0]]]
    return (rng.choice(forms),), dict(rng.sample(given, len(given)))


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_both_ways_take_marks_rules_and_limits_alike(in_python):
    rng, answered = random.Random(0), 0
    for _ in range(2000):
        source, options = random_call(rng)
        made = outcome("Board", source, options)
        assert made == in_python("Board", source, options), (source, options)
        assert outcome("heuristic_move", source, options) == in_python(
            "heuristic_move", source, options
        )
        is_refused = isinstance(made[0], str)
        if is_refused or made[0][1] * made[0][2] <= 9:
            answered += not is_refused
            limits = [None, 0.5, 0, 3, 1e999, 2**70, -1, -0.1, float("nan"), True, "1"]
            call = source, {**options, "time_limit": rng.choice(limits)}
            for name in "best_move", "solve":
                assert outcome(name, *call) == in_python(name, *call), call
    assert answered > 300


@pytest.mark.parametrize("rules", _arguments.RULES)
def test_both_ways_play_and_drop_alike_under_any_rules(in_python, rules):
    """The other process plays each game from its start, so it needs no board's pickle."""
    rng, size = random.Random(0), RULE_SETS[rules].usual_size
    for _ in range(3):
        board, moves = Board.empty(*size, rules=rules), []
        while len(moves) < 45:
            for name, reach in ("play", size[0] * size[1]), ("drop", size[1]):
                tried = (*moves, (name, rng.choice([rng.randint(-1, reach)] * 9 + [True, 1.0])))
                call = "game", (size, rules, tried), {}
                assert outcome(*call) == in_python(*call)
            if board.is_over:
                break
            moves.append(("play", rng.choice(board.legal_moves)))
            board = board.play(moves[-1][1])


@settings(max_examples=600)
@given(sources())
def test_the_general_reader_agrees(source):
    def attempt(make):
        try:
            return make()
        except InvalidBoardError as error:
            return str(error)

    def slowly():
        rows, cols, cells, side, k = read_any(source, None, 1, None)
        return Board._of(rows, cols, k, cells, side)

    assert attempt(lambda: Board(source, "X")) == attempt(slowly)


@given(st.integers(), st.sampled_from([(3, 3), (4, 5, 3), (1, 6, 2), (20, 20, 2)]))
@settings(max_examples=30)
def test_both_ways_play_alike(in_python, seed, size):
    rng, board = random.Random(seed), Board.empty(*size)
    for _ in range(14):
        pair = rng.randint(-1, board.rows), rng.randint(-1, board.cols)
        cell = rng.choice(
            [rng.randint(-1, board.rows * board.cols), pair, [*pair], rng.choice(ODD)]
        )
        for name in "play", "item":
            assert outcome(name, (board, cell), {}) == in_python(name, (board, cell), {})
        if not board.is_over:
            board = board.play(cell=rng.choice(board.legal_moves))
        assert board == Board(board.notation, board.turn, k=board.k)


@given(st.lists(st.sampled_from([*ODD, *range(22)]), max_size=4), OPTIONS, RULES)
def test_both_ways_start_a_game_alike(in_python, arguments, options, rules):
    options |= rules
    assert outcome("empty", arguments, options) == in_python("empty", arguments, options)


@pytest.mark.parametrize("name", ["best_move", "heuristic_move", "Board"])
def test_both_ways_refuse_a_wrong_call_alike(in_python, name):
    text = "XX./OO./..."
    others = ((text, None), {"player": "X"}), ((text,), {"": text}), ((text,), {"time_limit": 1})
    for call in (
        ((), {}),
        ((text, "X", 3), {}),
        ((text,), {"rows": 3}),
        ((), {"board": text}),
        *others,
    ):
        assert outcome(name, *call) == in_python(name, *call)
