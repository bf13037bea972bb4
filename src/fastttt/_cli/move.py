"""`fastttt move`: the best cell, alone on a line."""

import argparse

from .._moves import best_move
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Cells count from 0, row by row, from the top left."
    options.add_board(parser)
    options.add_time(parser)


def run(args: argparse.Namespace) -> int:
    print(best_move(options.read_board(args), time_limit=args.time))
    return 0
