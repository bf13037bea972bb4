"""`fastttt label --outcomes-only` beside batch.values, and on two threads beside one.

Each figure is the least of three runs, in a new process that has already done its imports.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from fastttt import Board, batch

GAMES = (4, 4, 0, 100_000), (5, 4, 4, 20_000), (6, 4, 4, 2000)  # side, k, fewest marks, boards
TIMED = """
import sys, time
{}
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""
LABEL = TIMED.format("from fastttt._cli import label, main", "assert not main(sys.argv[1:])")
VALUES = TIMED.format(
    "import numpy; from fastttt import batch; boards = numpy.load(sys.argv[1])",
    "batch.values(boards, k=int(sys.argv[2]))",
)


def random_boards(side: int, k: int, fewest: int, count: int) -> list[Board]:
    rng, boards = random.Random(1), dict[Board, None]()
    while len(boards) < count:
        board = Board.empty(side, side, k)
        for cell in rng.sample(range(side * side), rng.randint(fewest, 14)):
            board = board if board.is_over else board.play(cell)
        boards[board] = None
    return list(boards)


def seconds(*arguments: object) -> float:
    return float(subprocess.check_output([sys.executable, "-c", *map(str, arguments)]))


def compare(folder: Path, boards: list[Board]) -> None:
    k, cells = boards[0].k, batch.from_boards(boards, k=boards[0].k)[0]
    np.save(folder / "boards.npy", cells)
    np.savetxt(folder / "cells.csv", cells.reshape(len(cells), -1), "%d", ",")
    (folder / "text.csv").write_text("\n".join(board.notation for board in boards))
    label = LABEL, "label", "--outcomes-only", "--time", "inf", "-k", k, "-o", folder / "out.csv"
    calls = {
        "batch.values": (VALUES, folder / "boards.npy", k),
        "label, text": (*label, folder / "text.csv"),
        "label, cells": (*label, folder / "cells.csv"),
        "label, text, 2 threads": (*label, folder / "text.csv", "--threads", 2),
    }
    runs = [[seconds(*call) for call in calls.values()] for _ in range(3)]
    least = np.min(runs, axis=0)
    print(f"{len(boards):,} boards of {boards[0].rows}x{boards[0].cols}, k={k}")
    for name, taken in zip(calls, least, strict=True):
        print(f"  {name:24}{taken:7.2f} s{taken / least[0]:7.2f} x")
    print(f"  two threads are {least[1] / least[3]:.2f} times as fast as one")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for game in GAMES:
            compare(Path(name), random_boards(*game))
