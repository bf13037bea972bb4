"""`fastttt label`: reads a table of boards, and writes each with its exact answers."""

from __future__ import annotations

import argparse
import csv
import sys
import warnings
from contextlib import closing
from time import monotonic
from typing import BinaryIO, TextIO

from .._read.marks import marks_from
from .._tables.cells import SHAPES, Reader
from .._tables.in_order import Check, in_order
from .._tables.kept import Kept
from .._tables.records import read_lines
from .._tables.rows import Part, Rows
from .._tables.search import find_table
from . import options
from .labels import HEADER, OUTCOME_HEADER, labels, outcomes
from .messages import tell
from .output import check_not_the_input, open_output
from .status import StatusLine

_SECONDS_FOR_A_PART = 0.05


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table of boards, or - for standard input")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, all or nothing")
    parser.add_argument(
        "--marks", metavar="X,O,EMPTY", type=_marks, help="the cell values, if not the usual ones"
    )
    parser.add_argument(
        "--columns", help="where the boards are: names, or numbers from 1, such as 2-10 or board"
    )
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

    def note(message: str) -> None:
        status.clear()
        tell(message)

    def answer(part: Part, check: Check | None) -> list[str]:
        if not args.outcomes_only:
            return [labels(board, time_limit=args.time, watcher=check) for board in part.boards]
        began = monotonic()
        answers = outcomes(part.boards, args.time, check)
        rows.pace(is_quick=monotonic() - began < _SECONDS_FOR_A_PART)
        return answers

    is_watched = out.isatty()  # rows on a terminal are their own progress
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # most of the layouts that are tried are wrong
        reader = Reader(args.marks, options.board_keywords(args))
        table, records = find_table(read_lines(stream), args.columns, reader)
    header = OUTCOME_HEADER if args.outcomes_only else HEADER
    kept = None if args.keep is None else Kept(args.keep, table, header)
    for message in table.notes:
        note(message)
    good = bad = 0
    rows = Rows(table, kept, note)
    with closing(in_order(answer, rows.parts(records), args.threads)) as answered:
        for part, answers in answered:
            if part.rows:
                if not good:
                    out.write(f"{','.join(header)}{kept.header if kept else ''}\n")
                good += len(part.rows)
                out.write(rows.output(part, answers))
                if not is_watched:
                    status.show(f"line {part.rows[-1][0]:,}")
            if part.fault and not args.keep_going:
                raise ValueError(part.fault)
            if part.fault:
                bad += 1
                note(part.fault)
    if not good:
        raise ValueError(f"found no board; {SHAPES}")
    return good, bad


def _marks(text: str) -> tuple[str, ...]:
    try:
        marks = tuple(next(csv.reader([text]), ()))
        marks_from(marks)
    except (ValueError, TypeError, csv.Error):
        raise argparse.ArgumentTypeError("give three different values, such as 1,2,0") from None
    return marks


def _opened(name: str) -> BinaryIO:
    return sys.stdin.buffer if name == "-" else open(name, "rb")
