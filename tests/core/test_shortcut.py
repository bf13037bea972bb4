"""The shortcut and the thin 3x3 calls may change the speed of a call, and nothing else."""

import functools
import inspect
import itertools
import os
import pickle
import sys
from contextlib import suppress

import numpy as np
import pytest
from support import run_python

import fastttt
from fastttt import Board, Engine, InvalidBoardError, _arguments, best_move, reference
from fastttt._bench.workloads import FORMS, positions
from fastttt._core import shortcut
from fastttt._native import ffi, lib

HAS_SHORTCUT = sys.implementation.name == "cpython" and not os.environ.get("_FASTTTT_NO_SHORTCUT")


@functools.cache
def questions():
    """Every unfinished 3x3 board, whatever its counts, with each side to move."""
    found = []
    for cells, player in itertools.product(itertools.product(".XO", repeat=9), "XO"):
        with suppress(InvalidBoardError):
            found.append(Board("".join(cells), player))
    return [board for board in found if not board.is_over]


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
