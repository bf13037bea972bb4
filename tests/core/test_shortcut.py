"""The shortcut and the thin 3x3 calls may change the speed of a call, and nothing else."""

import functools
import gc
import inspect
import itertools
import os
import pickle
import random
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum

import numpy as np
import pytest
from both_ways import outcome, without_the_shortcut
from hypothesis import given, settings
from hypothesis import strategies as st
from support import random_position, run_python

import fastttt
from fastttt import Board, Engine, InvalidBoardError, _arguments, best_move, reference
from fastttt._bench.workloads import FORMS, positions
from fastttt._core import shortcut
from fastttt._native import ffi, lib
from fastttt._read import read_any
from fastttt._rules import RULE_SETS

HAS_SHORTCUT = sys.implementation.name == "cpython" and not os.environ.get("_FASTTTT_NO_SHORTCUT")


@functools.cache
def questions():
    """Every unfinished 3x3 board, whatever its counts, with each side to move."""
    found = []
    for cells, player in itertools.product(itertools.product(".XO", repeat=9), "XO"):
        with suppress(InvalidBoardError):
            found.append(Board("".join(cells), player))
    return [board for board in found if not board.is_over]


@pytest.fixture(scope="module")
def in_python():
    with without_the_shortcut() as ask:
        yield ask


def test_cpython_has_it():
    assert inspect.isbuiltin(best_move) == bool(shortcut.speedups) == HAS_SHORTCUT


def test_every_position_in_every_form_gets_the_reference_s_move(monkeypatch):
    def array(board, kind):
        return np.array(FORMS["nested numbers"](board), kind)

    forms = [*FORMS.values(), *(functools.partial(array, kind=kind) for kind in (int, float))]
    expected = list(map(reference.best_move, positions()))
    if HAS_SHORTCUT:
        monkeypatch.setattr(_arguments, "player_code", None)  # so no call may reach Python
    for form in forms:
        for board, move in zip(positions(), expected, strict=True):
            held = form(board)
            assert best_move(held) == best_move(held, board.turn) == move


def test_the_thin_calls_agree_with_the_engine_on_every_question():
    engine, cell = Engine(1), ffi.new("int *")
    assert len(questions()) == 22_186
    for seed, board in enumerate(questions()):
        text, native, level = board.notation, board._native, seed % 5
        analysis = engine.analyze(board)
        assert fastttt.analyze(board) == analysis
        assert best_move(text, board.turn) == analysis.best_move
        assert fastttt.solve(board) == fastttt.Solution(analysis.outcome, analysis.best_move, 0)
        assert not lib.ttt_heuristic_move(native, cell)
        assert fastttt.heuristic_move(text, board.turn) == cell[0]
        assert not lib.ttt_choose_move(ffi.NULL, native, level, seed, ffi.NULL, cell)
        assert lib.ttt_packed_dial_move(board._bytes, (0, 0.3, 0.5, 0.7, 1)[level], seed) == cell[0]
    thin = fastttt.analyze(board)
    assert (repr(thin), hash(thin), vars(thin)) == (repr(analysis), hash(analysis), vars(analysis))


# ---- The two ways give the same results and errors ----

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


@pytest.mark.parametrize("name", ["best_move", "choose_move", "solve", "analyze"])
@pytest.mark.parametrize("rules", ["plain", "misere", "gravity"])
def test_a_table_answers_under_a_limit_as_an_engine_does(name, rules):
    options = {"rules": rules, "time_limit": 0, **({"rng": 1} if name == "choose_move" else {})}
    ours, engines = getattr(fastttt, name), getattr(Engine(1), name)
    assert ours(".../.../XO.", **options) == engines(".../.../XO.", **options)
    with pytest.raises(ValueError, match="time_limit must be 0 or more"):
        ours(".../.../XO.", **{**options, "time_limit": -1})


def test_ordinary_keywords_do_not_reach_python():
    falling = [[0] * 7] * 5 + [[0, 0, 0, 1, 0, 0, 0]]
    own = [["a", "a", None], ["b", "b", None], [None] * 3]
    words = [*["red"] * 2, "", *["".join("yellow")] * 2, *[""] * 4]
    arrays, entered = (np.array(falling), np.array(falling).ravel() * 5), []
    best_move(np.zeros(9))
    sys.setprofile(lambda frame, event, _: event == "call" and entered.append(frame.f_code))
    try:
        moves = (
            best_move(own, marks=("a", "b", None)),
            best_move(own, "O", marks=["a", "b", None]),
            best_move(words, "yellow", marks=("red", "yellow", "")),
            best_move("aa./bb./...", marks="ab.", k=3),
            best_move("XX./OO./...", time_limit=0.5),
            best_move("XOX/OXO/O..", rules="misere"),
            best_move("XX./OO./...:0314", rules="vanishing"),
            best_move("..../XO..", k=2, rules="gravity", time_limit=1),
        )
        boards = (
            Board(falling, rules="gravity"),
            Board(arrays[0], rules="gravity"),
            Board(arrays[1], marks=(5, 6, 0), rules="gravity"),
            Board.empty(6, 7, rules="gravity").drop(3),
        )
    finally:
        sys.setprofile(None)
    assert moves == (2, 5, 5, 2, 2, 7, 2, 0)
    assert {board.notation for board in boards} == {"......./" * 5 + "...X..."}
    assert bool(entered) != HAS_SHORTCUT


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


# ---- Unusual input ----


def test_subclasses_and_enums_are_not_taken_for_what_they_equal():
    class Upside(list):
        def __iter__(self):
            return reversed(self[:])

    class Lying(str):
        def __eq__(self, other):
            return True

        __hash__ = str.__hash__

    mark = IntEnum("Mark", {"EMPTY": 0, "O": 1, "X": 2})
    numbers = [1, 1, 0, 2, 2, 0, 0, 0, 0]
    assert Board(Upside(numbers)) == Board(numbers[::-1])
    assert Board(Lying("XX./OO./...")) == Board([*map(np.str_, "XX.OO....")]) == Board(numbers)
    with pytest.raises(InvalidBoardError):
        best_move([*map(mark, numbers)])
    masked = np.ma.array([1, 1, 1, 2, 2, 1, 1, 1, 1], mask=[not number for number in numbers])
    assert Board(masked) == Board(numbers)


def test_arrays_are_read_whatever_their_layout():
    rows = np.array([[1, 1, 0], [-1, 0, 0], [0, 0, -1]])
    wide = np.repeat(np.repeat(rows, 2, 0), 2, 1)
    unaligned = np.frombuffer(b"\0" + rows.tobytes(), rows.dtype, offset=1)
    layouts = [rows.T, rows[::-1, ::-1], wide[::2, ::2], rows.ravel()[::-1], unaligned]
    layouts += [rows.astype(">i2"), np.asfortranarray(rows, object), np.broadcast_to(0, (3, 3))]
    for array in [*layouts, np.empty((3, 3), object), np.zeros((3, 3), "U1")]:
        assert Board(array) == Board(array.tolist())
    for shape in (10**9, 0), (10**9, 3), (10**12,), (3, 3, 1):
        with pytest.raises(InvalidBoardError):
            best_move(np.broadcast_to(0, shape))


def test_a_call_may_come_after_the_modules_have_gone():
    script = """
import codecs, os, fastttt
class Late:
    def __del__(self, best_move=fastttt.best_move, write=os.write, failure=Exception):
        try:
            best_move(self)
        except failure:
            write(1, b"refused")
codecs.register(lambda name, late=Late(): None)
"""
    assert run_python("-c", script).stdout == "refused"


def test_a_list_that_another_thread_changes_harms_no_later_call():
    board, done = [list("XX."), list("OO."), list("...")], threading.Event()

    def meddle():
        while not done.is_set():
            board[0].clear()
            board[0] += "XX."
            board[2] = [float(0)] * 3
            board[2] = list("...")

    thread = threading.Thread(target=meddle)
    thread.start()
    try:
        for _ in range(3000):
            with suppress(InvalidBoardError):
                assert best_move(board) == 2
    finally:
        done.set()
        thread.join()
    assert best_move(board) == 2


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="counts references")
def test_no_call_leaks():
    class Own(Board):
        pass

    large, row, odd = Board.empty(20, 20), ["X", "O", " "], object()
    held = [large, Board(), "XO./.../...", [row, row, [" "] * 3], np.zeros((3, 3)), [odd] * 9, odd]
    functions = [Board, Own, best_move, fastttt.heuristic_move, fastttt.analyze]

    def call_all():
        for function, source in itertools.product(functions, held[1:]):
            for options in {}, {"player": "O"}, {"k": odd}, {"marks": row}, {"marks": [odd] * 3}:
                with suppress(TypeError, ValueError):
                    function(source, **options)
        for cell in 399, (1, 1), np.int64(3), odd:
            with suppress(TypeError):
                after = Own(large).play(cell)
                assert (after[cell], after.turn, len(after.legal_moves)) == ("X", "O", 399)

    def counts():
        gc.collect()
        watched = [*held, row, Board, Own, large.legal_moves[-1]]
        return [*map(sys.getrefcount, watched)]

    call_all()
    before = counts()
    tracemalloc.start()
    sizes = []
    for _ in range(6):
        for _ in range(8):
            call_all()
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        after = counts()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert after == before
    assert min(np.diff(sizes)) < 2000  # Python's own caches grow now and then, and a leak always


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="counts references")
def test_the_counts_of_shared_objects_do_not_drift():
    """From Python 3.12 these are immortal, which a wheel built with older headers must heed."""
    shared, rounds = [None, True, False, NotImplemented, "X", "O", (), *range(257)], 200
    won, large = Board("XXX/OO./..."), Board.empty(15, 15)

    def call_all():
        best_move("XO./.X./..."), best_move([0] * 9, None, k=3), fastttt.heuristic_move(large)
        lib.ttt_engine_free(ffi.NULL)  # cffi's own code returns this None
        for board in won, large, large.play(7), Board.empty(4, 4):
            _ = board.legal_moves, board.rows, board.turn, board.winner, board.is_over, board[0]
            _ = board == won, board == 0
        with suppress(ValueError):
            won.play(8)

    def counts():
        gc.collect()
        return np.array([*map(sys.getrefcount, shared)])

    call_all()
    before = counts()
    for _ in range(rounds):
        call_all()
    assert abs(counts() - before).max() < (1 if sys.version_info >= (3, 12) else rounds / 4)


def test_legal_moves_do_not_depend_on_the_board_that_was_asked_before():
    rng = random.Random(0)
    sizes = [(20, 20, 9), (15, 15, 9), (4, 5, 4), (6, 6, 6)] * 5
    boards = [random_position(rng, *size, rng.randint(9, size[0] * size[1])) for size in sizes]
    boards += [board.play(rng.choice(board.legal_moves)) for board in boards]
    free = {b: tuple(cell for cell, mark in enumerate(b) if not mark) for b in boards}

    def ask(seed):
        asked = random.Random(seed).choices([b for b in boards if not b.is_over], k=300)
        return [board.legal_moves for board in asked] == [*map(free.get, asked)]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(ask, range(4)))


def test_a_collection_may_ask_for_moves_in_the_midst_of_a_call():
    small, large, seen = Board.empty(5, 5), Board.empty(20, 20), set()
    gc.callbacks.append(lambda *_: seen.add(small.legal_moves))
    thresholds = gc.get_threshold()
    gc.set_threshold(1)
    try:
        held = [large.legal_moves for _ in range(50)]
        gc.collect(0)
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()
    assert (set(held), seen) == ({tuple(range(400))}, {tuple(range(25))})


# ---- It passes for the Python code ----


def test_signatures_and_help_are_the_same_both_ways():
    script = """
import inspect, fastttt
from fastttt import Board
members = [getattr(Board, name) for name in sorted(vars(Board)) if name[0] != "_"]
for each in fastttt.best_move, fastttt.heuristic_move, Board, Board().play, *members:
    print(inspect.getdoc(each))
    if callable(each):
        shown = [p for p in inspect.signature(each).parameters.values() if p.name != "self"]
        print(each.__qualname__, [(p.name, p.kind, p.default) for p in shown])
"""
    shown = [
        run_python("-c", script, env={**os.environ, "_FASTTTT_NO_SHORTCUT": off}).stdout
        for off in ("", "1")
    ]
    assert shown[0] == shown[1]
    assert "The best cell" in shown[0]
    assert pickle.loads(pickle.dumps(best_move)) is best_move


@functools.total_ordering
class Named(Board):
    __slots__ = ("__weakref__", "name")

    def __new__(cls, *arguments, name="", **options):
        board = super().__new__(cls, *arguments, **options)
        board.name = name
        return board

    def __eq__(self, other):
        return self.name == other.name

    def __lt__(self, other):
        return self.name < other.name


def test_a_subclass_works_as_one_of_a_python_class():
    first, second = Named("X../.../...", name="a"), Named([[" "] * 20] * 2, k=3, name="b")
    made = first.play(1), first.canonical(), Named.empty(20, 20), pickle.loads(pickle.dumps(first))
    assert {type(board) for board in made} == {Named}
    assert (first != Named(name="a"), first <= second, second.name) == (False, True, "b")
    assert best_move(first) == 4
    assert type(Named.empty(6, 7, rules="gravity").drop(0)) is Named
    assert Board.__eq__(Board("X../.../..."), first)
    with pytest.raises(AttributeError):
        Board().name = "a"
    with pytest.raises(TypeError, match="between instances of 'Board' and 'Board'"):
        sorted([Board(), Board()])


def test_hashes_tell_boards_apart():
    assert len({hash(board) for board in questions()}) > 0.999 * len(questions())
    assert hash(Board("XO./.../...")) == hash(Board().play(0).play(1))


@pytest.mark.parametrize("owner", [fastttt, reference, Engine(1)])
def test_marks_is_taken_wherever_player_is(owner):
    names = "best_move", "heuristic_move", "choose_move", "solve", "analyze"
    for name in [name for name in names if hasattr(owner, name)]:
        function = getattr(owner, name)
        options = {"rng": 1} if name == "choose_move" else {}
        expected = function("OO./XX./...", **options)
        for source in [1, 1, 0, 2, 2, 0, 0, 0, 0], Board("OO./XX./..."):
            assert function(source, marks=(2, 1, 0), **options) == expected


if hasattr(os, "fork"):

    def test_a_forked_child_plays_its_own_games():
        script = """
import os, fastttt
fastttt.choose_move("." * 9)
child = os.fork()
os.write(1, b"%a\\n" % [fastttt.choose_move("." * 9, level="random") for _ in range(30)])
child and os.wait()
"""
        assert len(set(run_python("-c", script).stdout.splitlines())) == 2
