"""`fastttt positions`: every position that play can reach, with its exact answers, as CSV."""

from __future__ import annotations

import argparse
import math

from .._bulk.positions import list_positions
from .._core.board import Board
from . import options
from .labels import HEADER, labels
from .output import open_output
from .status import StatusLine

_CODES = bytes.maketrans(b"\xff", b"\2")  # O is -1 in a row of the list, and 2 in a Board


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "size",
        nargs="?",
        type=options.size,
        default=(3,),
        metavar="SIZE",
        help="rows and columns, of up to 16 cells (default: 3x3)",
    )
    options.add_game(parser)
    parser.add_argument(
        "--unique", action="store_true", help="keep one of all that the symmetries make alike"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, all or nothing")


def run(args: argparse.Namespace) -> int:
    empty = options.empty_board(args.size, args)
    size = empty.rows * empty.cols
    cells = list_positions(empty, args.unique)
    count = len(cells) // size
    with open_output(args.output) as output, StatusLine() as status:
        shows_progress = not output.isatty()
        output.write(",".join(HEADER) + "\n")
        for line in range(1, count + 1):
            marks = bytes(cells[(line - 1) * size : line * size]).translate(_CODES)
            board = Board._of(empty.rows, empty.cols, empty.k, marks, 0, empty._rules)
            output.write(f"{line},{labels(board, math.inf)}\n")
            if shows_progress:
                status.show(f"{line:,} of {count:,} positions")
    return 0
