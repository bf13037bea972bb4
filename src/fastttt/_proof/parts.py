"""A proof in parts: the first few moves are played here, and an executor proves what follows.

A part that is too hard is split again. Each answer is saved as it comes, and the files alone say
what is left to do, so a run that is started again goes on from them.
"""

from __future__ import annotations

import copy
import gzip
import hashlib
import io
import zlib
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .._core.board import Board
from .._core.engine import Engine
from .._core.results import Outcome, Solution
from . import plans
from .files import Write, packing, replacing
from .plans import OTHER, Effort, Stopped

PART_NODES = 4_000_000  # a part that takes more is split
FIRST_LOOK_NODES = 50_000
MOST_MOVES_TO_TRY_BLIND = 100
_REPORT_SECONDS = 0.1
_CHUNK = 1 << 20
_TOO_HARD = b"?"

# A part's file, and the nodes that it took. The file is gzipped: the hero's letter, then his plan.
Answer = tuple[bytes, int]


def prove_part(board: Board, attacker: str, engine: Engine, nodes: int, seconds: float) -> Answer:
    """The task that an executor runs. It needs no files, as a worker may be on another machine."""
    effort, plan = Effort(seconds), io.BytesIO()
    with packing(plan) as file:
        # A copy has a table of its own, so that workers which are threads need not take turns.
        own = copy.copy(engine)
        hero, _ = plans.write_plan(board, attacker, None, file.write, own, effort, nodes)
    return gzip.compress(hero.encode() if hero else _TOO_HARD) + plan.getvalue(), effort.nodes


@dataclass(eq=False)
class Part:
    """Whether `attacker` wins from `board`. The side that has its way is the hero."""

    board: Board
    attacker: str
    file: Path
    hero: str | None = None
    is_split: bool = False
    children: dict[int, Part] = field(default_factory=dict)
    mirrors: bytes = b""

    def load(self) -> None:
        """Takes in the saved answer. One that is missing or damaged is worked out again."""
        with suppress(FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            with gzip.open(self.file) as file:
                letter = file.read(1)
                while file.read(_CHUNK):
                    pass
            self.is_split = letter == _TOO_HARD
            self.hero = {b"X": "X", b"O": "O"}.get(letter)

    def winning_move(self) -> int | None:
        moves = (cell for cell, child in self.children.items() if child.hero == self.board.turn)
        return next(moves, None)

    def write(self, write: Write, effort: Effort, end: bytes = b"end\n") -> None:
        """As plans.write_plan, once the hero is known."""
        if self.board.winner:
            write(b"\n")
        elif self.board.is_over:
            write(b" - pairs\n" if self.hero == self.board.turn else b" pairs\n")
        elif not self.children:
            with gzip.open(self.file) as file:
                file.read(1)
                while chunk := file.read(_CHUNK):
                    write(chunk)
                    effort.report()
                    if not effort.seconds_left():
                        raise Stopped
        elif (move := self.winning_move()) is not None:
            write(b" %d" % move)
            self.children[move].write(write, effort)
        else:
            write(b"\n")
            for cell, child in self.children.items():
                write(b"%d" % cell)
                child.write(write, effort)
            write(self.mirrors + end)


class Parts:
    """The parts of one board's proof, which are saved in `folder`."""

    def __init__(self, board: Board, folder: Path, hint: Solution) -> None:
        """`hint` is what a first look found. It only says which parts to try first."""
        self.board, self._folder, self._hint = board, folder, hint
        self._known: dict[tuple[Board, str], Part] = {}
        outcome = hint.outcome or Outcome.DRAW
        self._expected = dict(plans.questions(board, outcome))
        if plans.is_empty(board):
            self._expected.pop(OTHER[board.turn], None)
        self.roots = {attacker: self._part(board, attacker) for attacker in self._expected}
        for root in self.roots.values():
            root.hero, root.is_split = None, True

    def _part(self, board: Board, attacker: str) -> Part:
        if (board, attacker) not in self._known:
            name = hashlib.sha256(f"1 {board!r} {attacker}".encode()).hexdigest()[:32]
            part = self._known[board, attacker] = Part(
                board, attacker, self._folder / f"{name}.part"
            )
            if board.is_over:
                part.hero = board.winner or OTHER[attacker]
            else:
                part.load()
        return self._known[board, attacker]

    def _split(self, part: Part, has_favourite: bool) -> None:
        moves, part.mirrors = plans.split(part.board, part.attacker)
        if has_favourite and part.board == self.board and self._hint.move is not None:
            moves = (self._hint.move, *moves)
        part.children = {cell: self._part(part.board.play(cell), part.attacker) for cell in moves}
        if has_favourite:  # it is no easier than its parent
            part.children[moves[0]].is_split = True

    def wanted(self, part: Part) -> list[Part]:
        """The tasks that `part` waits for. If there are none, it has its hero."""
        if part.hero or not part.is_split:
            return [] if part.hero else [part]
        # The side that is expected to have its way needs one move, so its best is tried alone.
        mover = part.board.turn
        has_favourite = mover == self._expected[part.attacker]
        if not part.children:
            self._split(part, has_favourite)
        tasks: list[Part] = []
        for rank, child in enumerate(part.children.values()):
            tasks += self.wanted(child)
            if child.hero == mover or (tasks and has_favourite and rank == 0):
                break
        if part.winning_move() is not None:
            part.hero, tasks = mover, []
        elif not tasks:
            part.hero = OTHER[mover]
        return tasks

    def prove(self, executor: Executor, engine: Engine, effort: Effort) -> tuple[Outcome, int]:
        """Returns the outcome, and a move that keeps it."""
        self._folder.mkdir(exist_ok=True)
        running: dict[Part, Future[Answer]] = {}
        try:
            while wanted := self._wanted_in_all():
                for part in running.keys() - wanted:
                    running.pop(part).cancel()
                for part in wanted:
                    if part not in running:
                        limits = PART_NODES, effort.seconds_left()
                        task = prove_part, part.board, part.attacker, engine, *limits
                        running[part] = executor.submit(*task)
                while not wait(running.values(), _REPORT_SECONDS, FIRST_COMPLETED).done:
                    effort.report()
                    if not effort.seconds_left():
                        raise Stopped
                self._save_finished(running, effort)
        finally:
            for future in running.values():
                future.cancel()
        return self._result()

    def _wanted_in_all(self) -> dict[Part, None]:
        tasks = [task for root in self.roots.values() for task in self.wanted(root)]
        if any(task.is_split for task in tasks):
            # Another order of moves came to it later, and split it. It must not get two answers.
            return self._wanted_in_all()
        someone_wins = any(root.hero == root.attacker for root in self.roots.values())
        return {} if someone_wins else dict.fromkeys(tasks)

    @staticmethod
    def _save_finished(running: dict[Part, Future[Answer]], effort: Effort) -> None:
        finished = [part for part, future in running.items() if future.done()]
        # A task that failed raises, and so comes after those that are worth saving.
        for part in sorted(finished, key=lambda part: running[part].exception() is not None):
            data, nodes = running.pop(part).result()
            with replacing(part.file) as write:
                write(data)
            part.load()
            effort.nodes += nodes
        effort.report()
        if not effort.seconds_left():
            raise Stopped

    def _result(self) -> tuple[Outcome, int]:
        mover = self.board.turn
        winner = next((side for side, root in self.roots.items() if root.hero == side), None)
        outcome = {mover: Outcome.WIN, None: Outcome.DRAW}.get(winner, Outcome.LOSS)
        if self._hint.outcome not in (None, outcome):
            raise plans.contradiction(self.board)
        # Any move keeps a loss, and a draw on an empty board.
        root = self.roots.get(winner or OTHER[mover]) or self.roots[mover]
        move = root.winning_move()
        return outcome, next(iter(root.children)) if move is None else move

    def write(self, outcome: Outcome, write: Write, effort: Effort) -> None:
        for attacker, hero in plans.questions(self.board, outcome):
            if attacker in self.roots:
                write(plans.opening_passes(self.board, hero))
                self.roots[attacker].write(write, effort, b"end 0\n")
            else:
                write(b"- - use 0\n")

    def remove(self) -> None:
        for pattern in "*.part", "*.draft":
            for file in self._folder.glob(pattern):
                file.unlink()
        with suppress(OSError):  # it holds something that is not ours
            self._folder.rmdir()


def first_look(board: Board, engine: Engine, effort: Effort) -> tuple[Solution, bool]:
    """What a short search finds, and whether the rest is worth splitting.

    On a large board most moves lead to parts that could never be proven, so the right one has to
    be known first. A draw there is one pairing, or out of reach.
    """
    if len(board.legal_moves) <= MOST_MOVES_TO_TRY_BLIND:
        return effort.solve(engine, board, FIRST_LOOK_NODES), not board.is_over
    solution = effort.solve(engine, board)
    return solution, solution.outcome in (Outcome.WIN, Outcome.LOSS)
