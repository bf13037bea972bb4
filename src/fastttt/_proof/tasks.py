"""The tasks that prove parts on an executor, and how they are called off.

An executor cannot stop a task that has started, and a pool of processes cannot even cancel the
next one in its queue. So each task has a *ticket*: an empty file that is there while it is wanted.
"""

from __future__ import annotations

import gzip
import io
import os
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from .._core.board import Board
from .._core.engine import Engine
from .._core.results import OnProgress
from .plans import Effort, Stopped, is_large, packing, write_plan

# A part that takes more is split. On a large board that costs more, as each reply is then a part.
PART_NODES, LARGE_PART_NODES = 4_000_000, 16_000_000
TOO_HARD = b"?"
_REPORT_SECONDS = 0.05

# A part's file, and the nodes that it took. The file is gzipped: the hero's letter, then his plan.
Answer = tuple[bytes, int]
Job = tuple[Board, str, Callable[[], Engine], int, float]  # the arguments of prove_part
Question = tuple[Board, str]  # whether this attacker wins from this board


def prove_part(
    board: Board,
    attacker: str,
    make_engine: Callable[[], Engine],
    nodes: int,
    seconds: float,
    progress: OnProgress | None = None,
) -> Answer:
    effort, plan = Effort(make_engine(), seconds, progress), io.BytesIO()
    with packing(plan) as file:
        hero, _ = write_plan(board, attacker, None, file.write, effort, nodes)
    return gzip.compress(hero.encode() if hero else TOO_HARD) + plan.getvalue(), effort.nodes


def run_task(ticket: str, needs_ticket: bool, job: Job) -> Answer | None:
    """What a worker runs. None means that it needed the ticket, and did not find it."""

    def end_if_unwanted(_: object) -> None:
        if not os.path.exists(ticket):
            raise Stopped

    if os.path.exists(ticket):
        return prove_part(*job, end_if_unwanted)
    return None if needs_ticket else prove_part(*job)


class Tasks:
    """The tasks that are under way. Their answers go to `save`, and the block's end ends them."""

    def __init__(
        self, executor: Executor, effort: Effort, save: Callable[[Question, bytes], object]
    ) -> None:
        self._executor, self._effort, self._save = executor, effort, save
        self._running: dict[Question, tuple[Future[Answer | None], Path]] = {}
        self._tickets = TemporaryDirectory(prefix="fastttt-", ignore_cleanup_errors=True)
        self._numbers = count()
        self._needs_tickets = True

    def __enter__(self) -> Tasks:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._tickets:
            for future, _ticket in self._running.values():
                future.cancel()
        if failure:  # the next run can use them
            self._take_answers()

    def work_on(self, wanted: Collection[Question]) -> None:
        """Has just these worked on, until a task has ended. Raises what a task has raised."""
        self._effort.go_on()
        for question in self._running.keys() - wanted:
            self._end(question)
        for question in wanted:
            if question not in self._running:
                self._start(question)
        futures = [future for future, _ in self._running.values()]
        while not (done := wait(futures, _REPORT_SECONDS, FIRST_COMPLETED).done):
            self._effort.go_on()
        self._take_answers()
        for future in done:
            future.result()

    def _start(self, question: Question) -> None:
        # Its name also tells the task from an equal one, with which Dask would merge it.
        ticket = Path(self._tickets.name, str(next(self._numbers)))
        ticket.touch()
        nodes = LARGE_PART_NODES if is_large(question[0]) else PART_NODES
        # Not the engine itself, or each task that waits would hold a table.
        make_engine = partial(Engine, self._effort.engine._memory_mb)
        job = *question, make_engine, nodes, self._effort.seconds_left()
        future = self._executor.submit(run_task, str(ticket), self._needs_tickets, job)
        self._running[question] = future, ticket

    def _end(self, question: Question) -> None:
        future, ticket = self._running.pop(question)
        future.cancel()
        ticket.unlink(missing_ok=True)

    def _take_answers(self) -> None:
        for question, (future, _) in [*self._running.items()]:
            if future.done() and not future.cancelled() and not future.exception():
                if answer := future.result():
                    self._save(question, answer[0])
                    self._effort.nodes += answer[1]
                else:  # its worker is on another machine, and so the next must do without
                    self._needs_tickets = False
                self._end(question)
