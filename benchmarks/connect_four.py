"""Times the Connect Four solver, with no book, and each position from a cleared 64 MB table.

python benchmarks/connect_four.py [FOLDER] [--size ROWSxCOLS] [--empty]

The folder holds test sets such as Pascal Pons's, which are not part of fastttt. Each line of a set
has the columns that were played, a digit for each, and the score. On 6x7, BitBully is timed too if
it is installed, also with no book. --openings times the book instead.
"""

import argparse
import importlib
import importlib.util
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fastttt import Board, Engine, batch
from fastttt._bench import timing

OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


@dataclass(frozen=True)
class Case:
    """A win scores one more than the winner's unplayed marks, and a loss the negative of that."""

    size: tuple[int, int]
    columns: list[int]
    score: int

    @property
    def board(self) -> Board:
        board = Board.empty(*self.size, rules="gravity")
        for column in self.columns:
            board = board.drop(column)
        return board

    @property
    def plies(self) -> int:
        latest = self.size[0] * self.size[1] - len(self.columns) - 2 * (abs(self.score) - 1)
        return latest - (latest % 2 != (self.score > 0))


# Solves a case, stops the program if the answer is wrong, and returns the seconds that it took.
Solver = Callable[[Case], float]


def read_set(path: Path, size: tuple[int, int]) -> list[Case]:
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
    first = 0 if any("0" in moves for moves, _ in lines) else 1  # copies number columns either way
    return [Case(size, [int(col) - first for col in moves], int(score)) for moves, score in lines]


def outcome_of(score: int) -> str:
    return OUTCOMES[(score > 0) - (score < 0)]


def require(right: bool, case: Case) -> None:
    if not right:
        sys.exit(f"Wrong answer for {case}")


def fastttt_solver(engine: Engine, check_plies: bool) -> Solver:
    engine.solve(Board.empty(4, 4, rules="gravity"))  # the first call loads modules

    def solve(case: Case) -> float:
        board = case.board
        engine.clear()
        start = time.process_time()
        solution = engine.solve(board)
        seconds = time.process_time() - start
        require(solution.outcome == outcome_of(case.score), case)
        if check_plies and case.score:
            plies = batch.plies(
                *batch.from_boards([board], rules="gravity"), rules="gravity", time_limit=math.inf
            )
            require(plies[0] == case.plies, case)
        return seconds

    return solve


def bitbully_solver() -> Solver:
    core = importlib.import_module("bitbully.bitbully_core")
    solver = core.BitBullyCore()

    def solve(case: Case) -> float:
        board = core.BoardCore()
        for column in case.columns:
            board.play(column)
        solver.resetTranspositionTable()
        start = time.process_time()
        score = solver.negamax(board, -1, 1, 0)  # the narrowest window that tells the outcome
        seconds = time.process_time() - start
        require(outcome_of(score) == outcome_of(case.score), case)
        return seconds

    return solve


def row(name: str, cases: list[Case], solvers: list[Solver]) -> Iterator[str]:
    # A set at a time, or clearing one solver's table would empty the caches for the other.
    ours, *theirs = (sum(map(solve, cases)) / len(cases) for solve in solvers)
    yield from (name, str(len(cases)), timing.duration(ours))
    for seconds in theirs:
        yield from (timing.duration(seconds), f"{seconds / ours:.1f}")


def random_opening(rng: random.Random, marks: int) -> Board:
    while True:
        board = Board.empty(6, 7, rules="gravity")
        for _ in range(marks):
            board = board if board.is_over else board.play(rng.choice(board.legal_moves))
        if not board.is_over:
            return board


def opening_row(marks: int, count: int) -> Iterator[str]:
    """With default settings, and an empty table."""
    rng, engine = random.Random(marks), Engine()
    boards = [random_opening(rng, marks) for _ in range(count)]
    yield str(marks)
    for call in engine.best_move, engine.analyze:
        seconds, results = [], list[Any]()
        for board in boards:
            engine.clear()
            start = time.process_time()
            results.append(call(board))
            seconds.append(time.process_time() - start)
        yield from (timing.duration(sum(seconds) / count), timing.duration(max(seconds)))
    exact = sum(all(m.outcome == "draw" or m.plies for m in found.moves) for found in results)
    yield f"{exact / count:.0%}"


def time_empty_board(engine: Engine, size: tuple[int, int]) -> None:
    start, cpu_start = time.perf_counter(), time.process_time()
    solution = engine.solve(Board.empty(*size, rules="gravity"))
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    print(
        f"The empty board is a {solution.outcome}: {solution.nodes:,} nodes in "
        f"{timing.duration(wall)}, and {timing.duration(cpu)} of CPU time"
    )


def size_of(text: str) -> tuple[int, int]:
    rows, cols = text.split("x")
    return int(rows), int(cols)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, nargs="?", help="holds the sets, and nothing else")
    parser.add_argument("--size", type=size_of, default=(6, 7), metavar="ROWSxCOLS")
    parser.add_argument("--first", type=int, metavar="N", help="take N positions of each set")
    parser.add_argument("--plies", action="store_true", help="check the distances too, untimed")
    parser.add_argument("--empty", action="store_true", help="solve the empty board")
    parser.add_argument("--threads", type=int, default=1, metavar="N")
    parser.add_argument("--memory", type=int, default=64, metavar="MIB")
    parser.add_argument("--openings", type=int, metavar="N", help="N for each count of marks")
    options = parser.parse_args()
    if not (options.folder or options.empty or options.openings):
        parser.error("give a folder, --empty or --openings")
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if any(count is not None and count < 1 for count in (options.first, options.openings)):
        parser.error("--first and --openings must be 1 or more")
    engine = Engine(options.memory, threads=options.threads, book=False)
    print(timing.machine(), end="\n\n", flush=True)
    if options.folder:
        paths = sorted(options.folder.iterdir())
        sets = {path.stem: read_set(path, options.size)[: options.first] for path in paths}
        header, solvers = ["Set", "Positions", "Mean time"], [fastttt_solver(engine, options.plies)]
        if options.size == (6, 7) and importlib.util.find_spec("bitbully"):
            header += ["BitBully", "Times as fast"]
            solvers.append(bitbully_solver())
        print(timing.markdown(header, [tuple(row(*item, solvers)) for item in sets.items()]))
    if options.empty:
        engine.clear()
        time_empty_board(engine, options.size)
    if options.openings:
        header = ["Marks", "best_move", "At worst", "analyze", "At worst", "Every column exact"]
        print(timing.markdown(header, [tuple(opening_row(n, options.openings)) for n in range(13)]))


if __name__ == "__main__":
    main()
