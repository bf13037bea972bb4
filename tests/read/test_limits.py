"""Input past the limits is refused briefly, with no copy of it made, by all that take a board."""

import json
import sys

import pytest
from support import run_python

SCRIPT = """
import itertools, json, resource
import numpy as np
import fastttt
from fastttt import Board, InvalidBoardError, reference

def nested(kind):
    value = kind()
    for _ in range(400_000):  # deep enough for hash() to overflow the C stack
        value = kind([value])
    return value

itself = []
itself += [itself] * 3
text, many, deep = "X" * 100_000_000, [0] * 10_000_000, nested(tuple)
sources = [
    text, text.encode(), [text] * 9, [text] * 3, [[text] * 3] * 3, many, [many] * 3, [many] * 9,
    range(10**30), [[0] * 3] * 1_000_000, np.broadcast_to(0, (10**6, 10**6)),
    np.broadcast_to(0, 10**12), [np.broadcast_to(0, 10**12)] * 3, itertools.count(),
    [itertools.count()] * 3, itself, [itself] * 9, deep, nested(list), [nested(list)] * 9,
    "[" * 100_000 + "]" * 100_000, "[" * 20_000 + "]" * 20_000, "X\\n" * 20_000, "X|" * 20_000,
    [10**10_000] * 9, [deep] * 9, [[deep] * 3] * 3,
]
engine = fastttt.Engine()
calls = [
    Board, lambda board: Board(board, marks="AB."), lambda board: fastttt.best_move(board, "X"),
    fastttt.heuristic_move, fastttt.choose_move, fastttt.analyze, fastttt.solve,
    lambda board: fastttt.perft(board, 1), lambda board: fastttt.playouts(board, 1),
    engine.best_move, engine.analyze, engine.solve, reference.best_move, reference.heuristic_move,
]
trials = list(itertools.product([fastttt.best_move, *calls], sources))
fastttt.analyze(Board())  # its table is made before the cap
with open("/proc/self/statm") as statm:
    cap = int(statm.read().split()[0]) * resource.getpagesize() + 50_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
lengths = []
for call, source in trials:
    try:
        call(source)
    except (InvalidBoardError, TypeError) as error:
        lengths.append(len(str(error)))
print(json.dumps([len(trials), lengths]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory through /proc and RLIMIT_AS")
def test_huge_input_is_refused_briefly_under_a_memory_cap():
    done = run_python("-c", SCRIPT)
    assert done.stderr == ""
    trials, lengths = json.loads(done.stdout)
    assert len(lengths) == trials > 400
    assert max(lengths) < 200
