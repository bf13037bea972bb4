"""A proof in parts: the first few moves are played here, and an executor proves what follows.

A part that is too hard is split again. Each answer is saved as it comes, and the files alone say
what is left to do, so a run that is started again goes on from them.
"""

from __future__ import annotations

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .._core.board import Board
from .._core.results import Outcome, Solution
from .._files import replacing
from . import plans
from .plans import OTHER, Effort, Write
from .tasks import TOO_HARD, Question, Tasks

FIRST_LOOK_NODES, LARGE_FIRST_LOOK_NODES = 50_000, 4_000_000
ADVICE_NODES = 1_000_000
CLEAR_LEAD = 0.65  # an expected score
_CHUNK = 1 << 20


class Look(NamedTuple):
    solution: Solution  # what a short search has proven
    leader: str | None  # the side that wins, or is likely to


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

    def _saved(self) -> Iterator[bytes]:
        """The letter in the file, and then its plan in chunks."""
        with gzip.open(self.file) as file:
            yield (letter := file.read(1))
            # The two are packed apart, so gzip itself cannot tell a cut between them.
            if letter != TOO_HARD and not file.peek(1):
                raise EOFError(f"{self.file} has no plan")
            while chunk := file.read(_CHUNK):
                yield chunk

    def load(self) -> None:
        """Takes in the saved answer. One that is missing or damaged is worked out again."""
        with suppress(FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            letter = next(chunks := self._saved())
            for _ in chunks:
                pass
            self.is_split = letter == TOO_HARD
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
            for chunk in islice(self._saved(), 1, None):
                write(chunk)
                effort.go_on()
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

    def __init__(self, board: Board, folder: Path, look: Look, effort: Effort) -> None:
        """The first `look` only says which parts to try first."""
        self.board, self._folder, self._look, self._effort = board, folder, look, effort
        self._known: dict[Question, Part] = {}
        attackers = [board.turn] if plans.is_empty(board) else [board.turn, OTHER[board.turn]]
        self.roots = {attacker: self._part(board, attacker) for attacker in attackers}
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
        if has_favourite and part.board == self.board and self._look.solution.move is not None:
            moves = (self._look.solution.move, *moves)
        elif has_favourite and self._look.leader:
            moves = (self._effort.best_move(part.board, ADVICE_NODES), *moves)
        part.children = {cell: self._part(part.board.play(cell), part.attacker) for cell in moves}
        if has_favourite:  # it is no easier than its parent
            part.children[moves[0]].is_split = True

    def wanted(self, part: Part) -> list[Part]:
        """The tasks that `part` waits for. If there are none, it has its hero."""
        if part.hero or not part.is_split:
            return [] if part.hero else [part]
        # The side that is expected to have its way needs one move, so its best is tried alone.
        mover = part.board.turn
        has_favourite = mover == (self._look.leader or OTHER[part.attacker])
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

    def prove(self, executor: Executor) -> tuple[Outcome, int]:
        """Returns the outcome, and a move that keeps it."""
        self._folder.mkdir(exist_ok=True)
        try:
            with Tasks(executor, self._effort, self._save) as tasks:
                while wanted := self._wanted_in_all():
                    tasks.work_on(wanted)
        finally:
            with suppress(OSError):  # only if no part was finished
                self._folder.rmdir()
        return self._result()

    def _wanted_in_all(self) -> dict[Question, None]:
        leaders = self.roots.get(self._look.leader or "")
        tasks = self.wanted(leaders) if leaders else []
        if not tasks and not (leaders and leaders.hero == leaders.attacker):
            tasks = [task for root in self.roots.values() for task in self.wanted(root)]
        if any(task.is_split for task in tasks):
            # Another order of moves came to it later, and split it. It must not get two answers.
            return self._wanted_in_all()
        someone_wins = any(root.hero == root.attacker for root in self.roots.values())
        return {} if someone_wins else dict.fromkeys((task.board, task.attacker) for task in tasks)

    def _save(self, question: Question, answer: bytes) -> None:
        part = self._known[question]
        with replacing(part.file) as file:
            file.write(answer)
        part.load()

    def _result(self) -> tuple[Outcome, int]:
        mover = self.board.turn
        winner = next((side for side, root in self.roots.items() if root.hero == side), None)
        outcome = {mover: Outcome.WIN, None: Outcome.DRAW}.get(winner, Outcome.LOSS)
        if self._look.solution.outcome not in (None, outcome):
            raise plans.contradiction(self.board)
        # Any move keeps a loss, and a draw on an empty board.
        root = self.roots.get(winner or OTHER[mover]) or self.roots[mover]
        move = root.winning_move()
        return outcome, next(iter(root.children)) if move is None else move

    def write(self, outcome: Outcome, write: Write) -> None:
        for attacker, hero in plans.questions(self.board, outcome):
            if attacker in self.roots:
                write(plans.opening_passes(self.board, hero))
                self.roots[attacker].write(write, self._effort, b"end 0\n")
            else:
                write(b"- - use 0\n")

    def remove(self) -> None:
        for pattern in "*.part", "*.draft":
            for file in self._folder.glob(pattern):
                file.unlink()
        with suppress(OSError):  # it holds something that is not ours
            self._folder.rmdir()


def first_look(board: Board, effort: Effort) -> Look:
    """A node limit makes it the same in every run, so a later one asks for the same parts."""
    is_large = plans.is_large(board)
    solution = effort.solve(board, LARGE_FIRST_LOOK_NODES if is_large else FIRST_LOOK_NODES)
    if solution.outcome is not None:
        score = {Outcome.WIN: 1, Outcome.DRAW: 0.5, Outcome.LOSS: 0}[solution.outcome]
    else:
        score = effort.estimate(board, ADVICE_NODES) if is_large else 0.5
    if max(score, 1 - score) < CLEAR_LEAD:
        return Look(solution, None)
    return Look(solution, board.turn if score > 0.5 else OTHER[board.turn])
