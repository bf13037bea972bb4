"""`fastttt solve`: the proven outcome."""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable
from functools import partial

from .._core.board import Board
from .._core.engine import Engine
from .._core.results import Solution
from .._native import lib
from .._show import words
from .._show.json import solution_json
from . import options
from .status import StatusLine


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The first word printed is win, draw, loss or unknown, for the side to move."
    options.add_board(parser)
    options.add_time(parser, "give up after this long (default: never)")
    options.add_threads(parser)
    options.add_book(parser)
    parser.add_argument(
        "--memory",
        type=_megabytes,
        default=lib.TTT_DEFAULT_TABLE_MB,
        metavar="MIB",
        help="the most that the table of positions may take (default: %(default)s)",
    )
    parser.add_argument("--proof", metavar="FILE", help="write the proof there; .gz is gzipped")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    board = options.read_board(args)
    try:
        engine = Engine(memory_mb=args.memory, threads=args.threads, book=args.book)
    except MemoryError:
        cause = f"cannot allocate a table of {args.memory:g} MiB"
        raise MemoryError(f"{cause}; lower --memory") from None
    solve: Callable[..., Solution] = engine.solve
    if args.proof is not None:
        from .. import proof  # only here, as it is slow to load

        solve = partial(proof.write, path=args.proof, engine=engine)
    start = time.perf_counter()
    with StatusLine() as status:
        solution = solve(
            board,
            time_limit=args.time,
            progress=lambda so_far: status.show(_effort(so_far.nodes, so_far.seconds)),
        )
    if args.json:
        print(json.dumps(solution_json(board, solution)))
    else:
        print(_verdict(board, solution))
        print(_effort(solution.nodes, time.perf_counter() - start))
    return 0


def _verdict(board: Board, solution: Solution) -> str:
    if solution.outcome is None:
        return "unknown: nothing was proven in the time given"
    verdict = f"{solution.outcome} for {board.turn}"
    if board.is_over:
        return f"{verdict}: the game is over"
    if solution.move is None or solution.outcome == "loss":
        return f"{verdict}, the side to move"
    place = words.place(board, solution.move)
    return f"{verdict}, the side to move, with cell {solution.move} ({place})"


def _effort(nodes: int, seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    clock = f"{minutes} min {rest:02} s" if minutes else f"{seconds:.2f} s"
    rate = f", {nodes / seconds:,.0f} a second" if seconds >= 0.01 else ""
    return f"{words.counted(nodes, 'node', 'nodes')} in {clock}{rate}"


def _megabytes(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number of MiB above 0, such as 1024, not {text!r}")
