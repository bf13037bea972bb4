"""Shares rows out among threads, and keeps the caller told."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic

from .._core.results import Progress

_SECONDS_PER_REPORT = 0.02
_MOST_ROWS_IN_A_PART = 256


@dataclass(frozen=True)
class BatchProgress(Progress):
    """How far a batch has come: `done` of its `total` boards are answered, or out of time."""

    done: int
    total: int


OnProgress = Callable[[BatchProgress], object]
Report = Callable[[range, int, int], None]  # a part, the row in hand, and the part's nodes so far


class Job:
    """`progress` is only ever called on the thread that made the job."""

    def __init__(self, count: int, threads: int, progress: OnProgress | None) -> None:
        self._count, self._threads, self._progress = count, min(threads, count), progress
        self._began = self._last_report = monotonic()
        self._lock = Lock()  # for the three counts
        self._handed_out = self._done = self._nodes = 0
        self._is_given_up = False

    def parts(self) -> Iterator[range]:
        """Rows that no thread has yet. Parts shrink towards the end, so that all end together."""
        while not self._is_given_up:
            with self._lock:
                start = self._handed_out
                share = (self._count - start) // (16 * self._threads)
                self._handed_out = stop = start + max(1, min(share, _MOST_ROWS_IN_A_PART))
            if start >= self._count:
                return
            yield range(start, stop)

    def share(self, work: Callable[[Report], None]) -> None:
        """Runs `work` on each thread. It takes its rows from parts(), and reports as it goes."""
        if self._threads == 1:
            work(self._reporter(then=self._tell))
            return
        endings: SimpleQueue[BaseException | None] = SimpleQueue()

        def serve() -> None:
            try:
                work(self._reporter())
            except BaseException as error:
                endings.put(error)
            else:
                endings.put(None)

        # An executor's threads would keep Python from exiting. These are daemons if the caller is.
        workers = [Thread(target=serve, name="fastttt.batch") for _ in range(self._threads)]
        try:
            for worker in workers:
                worker.start()
            for _ in workers:
                if error := self._await(endings):
                    raise error
        finally:
            self._is_given_up = True
            for worker in filter(Thread.is_alive, workers):
                worker.join()

    def _await(self, endings: SimpleQueue[BaseException | None]) -> BaseException | None:
        while True:
            try:
                return endings.get(timeout=_SECONDS_PER_REPORT)
            except Empty:
                pass
            self._tell()

    def finish(self) -> None:
        self._done = self._count
        self._tell(after=0)

    def _reporter(self, then: Callable[[], None] = lambda: None) -> Report:
        last = range(0), 0, 0

        def report(part: range, row: int, nodes: int) -> None:
            nonlocal last
            if self._is_given_up:
                raise InterruptedError("the job was given up")
            _, last_row, last_nodes = last if last[0] == part else (part, part.start, 0)
            last = part, row, nodes
            with self._lock:
                self._done += row - last_row
                self._nodes += nodes - last_nodes
            then()

        return report

    def _tell(self, after: float = _SECONDS_PER_REPORT) -> None:
        if self._progress is not None and monotonic() - self._last_report >= after:
            seconds = monotonic() - self._began
            self._progress(BatchProgress(self._nodes, seconds, self._done, self._count))
            self._last_report = monotonic()
