"""What a release keeps for good: its names, its pickles and its notation."""

import copy
import dataclasses
import inspect
import json
import multiprocessing
import os
import pickle
import pickletools
import re
import sys
import typing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

import pytest
from support import ROOT, run_python

import fastttt
from fastttt import Analysis, Board, Engine, MoveAnalysis, MoveReview, Outcome, Progress, Solution

FIXTURES = ROOT / "tests" / "fixtures"
MODULES = "fastttt", "fastttt.reference", "fastttt.batch", "fastttt.env", "fastttt.proof"
ENDGAME = Board("XOX/OX./O..")
WINS = MoveAnalysis(8, Outcome.WIN, 1, 29999, "win")
# Equal to what release_1.0.pickle holds. That file is never written again.
SAMPLES = [
    Board(),
    Board("X.../", "X", k=3),
    Board.empty(20, 19, 6, "O").play(379),
    Board("XXX/OO./..."),
    Solution(Outcome.DRAW, 4, 12),
    Solution(None, None, 0),
    Analysis(ENDGAME, Outcome.WIN, 1, 8, (8,), (8,), (WINS,)),
    Progress(5, 0.25),
]
# Likewise for release_1.1.pickle.
SAMPLES_1_1 = [
    Board.empty(6, 7, rules="gravity").drop(3),
    Board("XXX/OO./...", rules="misere"),
    Board.empty(15, 15, rules="exact").play(112),
    Board.empty(4, 5, 3, "O", rules="torus"),
    Board.empty(9, 3, rules="cube").play(13),
    MoveReview(ENDGAME, 5, 8, Outcome.WIN, Outcome.DRAW, True),
    Engine(2, threads=2),
]
# Likewise for release_2.0.pickle.
SAMPLES_2_0 = [
    Board(rules="ultimate").after("e5 d6"),
    Board(rules="ultimate_majority"),
    Board(rules="vanishing").after([4, 0, 8, 2, 1, 7, 6]),
    Progress(5, 0.25, depth=3, line=(4, 0), expected_score=0.75),
    MoveReview(
        ENDGAME, 5, 8, Outcome.WIN, Outcome.DRAW, True, expected_before=1.0, expected_after=0.5
    ),
    MoveReview(ENDGAME, 5, 8, None, None, None, is_turning_point=True),
    Engine(2, book=False),
]


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature([each for each in bare if each.name != "self"]))


def described(name, value):
    if not inspect.isclass(value):
        yield name + parameters(value)
    elif issubclass(value, Exception):
        base = next(kind for kind in value.__mro__[1:] if kind.__module__ != "fastttt._errors")
        yield f"{name}: {base.__name__}"
    elif value is Outcome:
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    else:
        yield name + parameters(value)
        for member in sorted(vars(value)):
            if not member.startswith("_"):
                found = getattr(value, member)
                yield f"{name}.{member}" + (parameters(found) if callable(found) else "")


def public_interface():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            yield from described(f"{module.__name__}.{name}", getattr(module, name))


def includes(today, released):
    """Whether a line of today's interface is a released one, but for new optional keywords."""
    before, star, keywords = today.partition("*")
    optional = r", (\w+=)(?:\(\)|[^,)]+)"
    kept = re.sub(optional, lambda found: found[0] if f" {found[1]}" in released else "", keywords)
    return re.sub(r"(, )?\*\)", ")", before + star + kept) == released


@pytest.mark.parametrize("name", ["interface.txt", "interface-1.1.txt", "interface-2.0.txt"])
def test_the_interface_includes_each_release_s(name):
    today = list(public_interface())
    for released in (FIXTURES / name).read_text().splitlines():
        assert any(includes(line, released) for line in today), released


@pytest.mark.parametrize("today", ["f(a, b=1, c=2)", "f(a, b=2)", "f(a, b=1, *, c)", "f(a)"])
def test_any_other_change_to_a_signature_is_a_break(today):
    assert includes("f(a, b=1, *, c=2, d=())", "f(a, b=1)")
    assert not includes(today, "f(a, b=1)")


def test_nothing_else_looks_public():
    result = run_python("-c", "import fastttt; print(*dir(fastttt))")
    assert [name for name in result.stdout.split() if name[0] != "_"] == sorted(fastttt.__all__)
    files = os.listdir(os.path.dirname(fastttt.__file__))
    public = {name for name in files if name[0] != "_"}
    assert public == {"batch.py", "checker.py", "env.py", "proof.py", "py.typed", "reference.py"}


def test_the_results_annotations_resolve_in_a_new_process():
    script = "import typing; from fastttt import Analysis; print(*typing.get_type_hints(Analysis))"
    fields = [field.name for field in dataclasses.fields(Analysis)]
    assert run_python("-c", script).stdout.split() == fields
    assert typing.get_type_hints(Solution)["outcome"] == Outcome | None


def test_an_outcome_is_its_string():
    assert [f"{Outcome.WIN}", str(Outcome.DRAW), Outcome.LOSS] == ["win", "draw", "loss"]
    assert json.dumps(Outcome.WIN) == '"win"'
    assert {"win": 1}[Outcome.WIN] == 1


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip_and_name_only_public_paths(protocol):
    values = [*SAMPLES, fastttt.analyze("X..O/..../..../....", k=3), fastttt.solve(ENDGAME)]
    assert pickle.loads(pickle.dumps(values, protocol)) == values
    others = [Engine(memory_mb=2), fastttt.GameOverError("over")]
    assert repr(pickle.loads(pickle.dumps(others, protocol))) == repr(others)
    for _, argument, _ in pickletools.genops(pickle.dumps(values + others, protocol)):
        assert "fastttt." not in str(argument)


def test_copies_are_equal():
    for value in SAMPLES:
        assert copy.copy(value) == copy.deepcopy(value) == value
        assert hash(copy.deepcopy(value)) == hash(value)


def test_the_first_release_s_pickle_loads():
    assert pickle.loads((FIXTURES / "release_1.0.pickle").read_bytes()) == SAMPLES


@pytest.mark.parametrize(("release", "samples"), [("1.1", SAMPLES_1_1), ("2.0", SAMPLES_2_0)])
def test_each_later_release_s_pickle_loads(release, samples):
    loaded = pickle.loads((FIXTURES / f"release_{release}.pickle").read_bytes())
    assert loaded[:-1] == samples[:-1]
    assert repr(loaded) == repr(samples)  # engines have no equality


def test_notation_with_state_reads_and_is_still_written():
    for line in (FIXTURES / "release_2.0_notation.jsonl").read_text().splitlines():
        saved = json.loads(line)
        board = Board(saved["notation"], saved["turn"], rules=saved["rules"])
        assert board == Board(rules=saved["rules"]).after(saved["moves"])
        assert board.notation == saved["notation"]


def test_the_first_release_s_notation_reads_and_is_still_written():
    for line in (FIXTURES / "release_1.0_notation.jsonl").read_text().splitlines():
        saved = json.loads(line)
        board = Board(saved["notation"], saved["turn"], k=saved["k"])
        assert [board.rows, board.cols] == saved["size"]
        marks = {side: [cell for cell, mark in enumerate(board) if mark == side] for side in "XO"}
        assert marks == saved["marks"]
        assert (board.notation, repr(board)) == (saved["notation"], saved["repr"])
        assert board.canonical().notation == saved["canonical"]


def test_boards_and_results_cross_to_a_spawned_process():
    boards = [Board(), ENDGAME, Board.empty(3, 4, 3, "O")]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(Board.canonical, boards)) == [board.canonical() for board in boards]
        assert list(pool.map(fastttt.best_move, boards[:2])) == [0, 8]
        assert pool.submit(fastttt.analyze, ENDGAME).result() == fastttt.analyze(ENDGAME)
        assert pool.submit(Engine(1).solve, boards[2]).result() == Engine(1).solve(boards[2])


if hasattr(os, "fork"):

    def test_a_fork_while_other_threads_search():
        script = """
import multiprocessing, signal, threading, time, fastttt
from fastttt import Board

engine, running, endless = fastttt.Engine(), threading.Event(), Board.empty(15, 15)
searches = [
    lambda: engine.solve(endless, progress=lambda _: running.set()),
    lambda: engine.solve(endless, progress=lambda _: running.set()),
    lambda: fastttt.solve(endless),
]
for search in searches:
    threading.Thread(target=search, daemon=True).start()
running.wait()

def ask(board):
    signal.alarm(60)
    engine.clear()
    return engine.solve(board), fastttt.analyze(board, time_limit=60), fastttt.choose_move(endless)

with multiprocessing.get_context("fork").Pool(1) as pool:
    solution, analysis, _ = pool.apply_async(ask, [Board.empty(4, 4, 3)]).get(60)
print(solution.outcome, analysis.plies)
"""
        result = run_python("-c", script)
        assert (result.returncode, result.stdout) == (0, "win 5\n"), result.stderr


if sys.platform == "linux":

    def test_a_search_may_outlive_the_interpreter():
        script = """
import ctypes, threading, time, fastttt

endless = fastttt.Board.empty(15, 15)
for _ in range(8):
    threading.Thread(target=fastttt.Engine(1).solve, args=[endless], daemon=True).start()
libc = ctypes.CDLL(None)
libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(150_000), None)  # the process lingers
time.sleep(0.1)
"""
        for _ in range(4):
            result = run_python("-c", script)
            assert result.returncode == 0, result.stderr
