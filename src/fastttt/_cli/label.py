"""`fastttt label`: reads a table of boards, and writes each with its exact answers."""

from __future__ import annotations

import argparse
import csv
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache
from itertools import filterfalse
from time import monotonic
from typing import Any, BinaryIO, TextIO

from .._core.board import Board
from .._errors import RefusalError
from .._tables.kept import Kept
from .._tables.records import read_lines
from .._tables.search import NO_BOARD, find_table
from .._tables.table import Options, Row
from . import options
from .labels import HEADER, OUTCOME_HEADER, Watcher, labels, outcomes
from .messages import tell
from .output import check_not_the_input, open_output
from .status import StatusLine

# A thread that has ended a part waits up to 5 ms for the GIL, so a part should take far longer.
_SECONDS_FOR_A_PART = 0.04
_MOST_ROWS = {True: 4096, False: 256}  # in a part, by whether only outcomes are wanted
_ROWS_AHEAD, _PARTS_AHEAD = 8192, 32  # for each thread: one slow part seldom leaves others idle
_MOST_REMEMBERED = 20_000  # answers, which is all of 3x3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table of boards, or - for standard input")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, all or nothing")
    parser.add_argument(
        "--marks", metavar="X,O,EMPTY", type=_marks, help="the cell values, if not the usual ones"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--columns", help="where the boards are: names, or numbers from 1, such as 2-10 or board"
    )
    where.add_argument("--moves", metavar="COLUMN", help="the boards are lists of moves, in here")
    parser.add_argument(
        "--board", help="where the moves start: a size or a position (default: as for play)"
    )
    options.add_first_column(parser)
    parser.add_argument(
        "--keep", metavar="COLUMNS", help="input columns to copy after the labels, named likewise"
    )
    parser.add_argument(
        "--keep-going", action="store_true", help="report and skip bad rows, then exit with 1"
    )
    parser.add_argument(
        "--outcomes-only",
        action="store_true",
        help="leave out plies and moves, which is far quicker",
    )
    options.add_threads(parser, "how many boards are searched at once")
    options.add_player(parser)
    options.add_game(parser)
    options.add_time(parser, "the longest it may think about each board above 3x3 (default: 1)")


def run(args: argparse.Namespace) -> int:
    if args.moves is None and (args.board, args.first_column) != (None, None):
        raise ValueError("--board and --first-column are for lists of moves; name those by --moves")
    if args.board == "-":
        raise ValueError("give --board as a size or as text, and not on standard input")
    with _opened(args.file) as stream, StatusLine() as status:
        check_not_the_input(args.output, stream)
        with open_output(args.output) as out:
            good, bad = _write_labels(stream, out, args, status)
    if bad:
        tell(f"skipped {bad} of {good + bad} rows")
    return int(bad > 0)


def _write_labels(
    stream: BinaryIO, out: TextIO, args: argparse.Namespace, status: StatusLine
) -> tuple[int, int]:
    """Gives the numbers of good and of bad rows."""
    table, records = find_table(read_lines(stream), _options(args))
    is_watched = out.isatty()  # rows on a terminal are their own progress
    header = OUTCOME_HEADER if args.outcomes_only else HEADER
    kept = None if args.keep is None else Kept(args.keep, table.sheet, header, is_watched)
    labeller = _Labeller(args.outcomes_only, args.time)
    good = bad = 0
    parts = labeller.parts(table.rows(records), kept)
    with closing(_in_order(labeller.text, parts, args.threads)) as written:
        for part, text in written:
            if text:
                if not good:
                    out.write(f"{','.join(header)}{kept.header if kept else ''}\n")
                good += len(part.lines)
                out.write(text)
                if not is_watched:
                    status.show(f"line {part.lines[-1]:,}")
            if part.fault:
                if not args.keep_going:
                    raise part.fault
                bad += 1
                status.clear()
                tell(part.fault.for_command(vars(args)))
    if not good:
        raise ValueError(NO_BOARD)
    return good, bad


def _options(args: argparse.Namespace) -> Options:
    @cache
    def start(**keywords: Any) -> Board:
        row = argparse.Namespace(**vars(args) | keywords)
        if args.board is None:
            return options.empty_board(None, row, row.player or "X")
        return options.read_board(row)

    given = {key: value for key, value in options.board_keywords(args).items() if value is not None}
    return Options(given, args.marks, args.columns, args.moves, start, args.first_column)


class _Part:
    """Good rows that follow each other, and perhaps the bad one after them."""

    def __init__(self) -> None:
        self.lines: list[int] = []
        self.boards: list[Board] = []
        self.kept: list[str] = []
        self.fault: RefusalError | None = None


class _Labeller:
    """Easy boards are cheaper many at once. Hard ones go singly, for threads to share."""

    def __init__(self, outcomes_only: bool, seconds: float | None) -> None:
        self._outcomes_only, self._seconds = outcomes_only, seconds
        self._known: dict[Board, str] = {}
        self._rows = 1  # in the next part

    def parts(self, rows: Iterable[Row], kept: Kept | None) -> Iterator[_Part]:
        part = _Part()
        for line, fields, board in rows:
            try:
                if isinstance(board, RefusalError):
                    raise board
                if kept:
                    part.kept.append(kept.text(fields))
                part.boards.append(board)
                part.lines.append(line)
            except RefusalError as error:
                part.fault = error.at(f"line {line}")
            if part.fault or len(part.lines) >= self._rows:
                yield part
                part = _Part()
        yield part

    def text(self, part: _Part, watcher: Watcher | None) -> str:
        """The part's rows as CSV. A board that repeats is answered from memory."""
        began = monotonic()
        if len(self._known) >= _MOST_REMEMBERED:
            self._known = {}  # and not clear(), as another thread may be using the old one
        known = self._known
        new = [*dict.fromkeys(filterfalse(known.__contains__, part.boards))]
        known.update(zip(new, self._answers(new, watcher), strict=True))
        rows = len(part.lines)
        in_time = int(rows * _SECONDS_FOR_A_PART / max(monotonic() - began, 1e-6))
        if rows:
            self._rows = max(1, min(in_time, 8 * rows, _MOST_ROWS[self._outcomes_only]))
        found = zip(part.lines, map(known.get, part.boards), part.kept or [""] * rows, strict=True)
        return "".join([f"{line},{answer}{kept}\n" for line, answer, kept in found])

    def _answers(self, boards: Sequence[Board], watcher: Watcher | None) -> list[str]:
        if self._outcomes_only:
            return outcomes(boards, self._seconds, watcher)
        return [labels(board, self._seconds, watcher) for board in boards]


def _in_order(
    work: Callable[[_Part, Watcher | None], str], parts: Iterable[_Part], threads: int
) -> Generator[tuple[_Part, str], None, None]:
    """Works a little ahead of the writer. Closing it ends the threads, at their next report."""
    if threads == 1:
        yield from ((part, work(part, None)) for part in parts)
        return
    from concurrent.futures import CancelledError, Future, ThreadPoolExecutor  # slow to load

    def watch(*_: object) -> None:
        if is_closed:
            raise CancelledError

    is_closed = False
    waiting: deque[tuple[_Part, Future[str]]] = deque()
    pool = ThreadPoolExecutor(threads, "fastttt.label")
    try:
        for part in parts:
            waiting.append((part, pool.submit(work, part, watch)))
            ahead = threads * min(_PARTS_AHEAD, _ROWS_AHEAD // (len(part.lines) or 1))
            while waiting and (len(waiting) > ahead or waiting[0][1].done()):
                first, future = waiting.popleft()
                yield first, future.result()
        yield from ((part, future.result()) for part, future in waiting)
    finally:
        is_closed = True
        pool.shutdown(cancel_futures=True)


def _marks(text: str) -> tuple[str, ...]:
    with suppress(csv.Error):
        marks = tuple(next(csv.reader([text]), ()))
        if len(marks) == len(set(marks)) == 3 and max(map(len, marks)) <= 100:
            return marks
    raise argparse.ArgumentTypeError("give three different values, such as 1,2,0")


def _opened(name: str) -> BinaryIO:
    return sys.stdin.buffer if name == "-" else open(name, "rb")
