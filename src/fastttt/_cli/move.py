"""`fastttt move`: the best cell, alone on a line."""

import argparse

from .._core.functions import best_move
from .._core.pool import use_engine
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Cells count from 0, row by row, from the top left."
    options.add_board(parser)
    options.add_time(parser)
    options.add_threads(parser)
    options.add_book(parser)


def run(args: argparse.Namespace) -> int:
    use_engine(args.threads, args.book)
    print(best_move(options.read_board(args), time_limit=args.time))
    return 0
