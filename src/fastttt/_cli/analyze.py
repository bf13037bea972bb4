"""`fastttt analyze`: every move's outcome and reason."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator

from .._core.engine import Engine
from .._core.results import Analysis, MoveAnalysis, Progress
from .._rules import RULE_SETS
from .._show import words
from .._show.geometry import coordinates
from .._show.json import analysis_json
from . import options, screen
from .output import open_output
from .status import StatusLine

_MOST_LISTED = 16  # every move of a 4x4 board
_LEADING = 10  # listed where there are more


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Cells, rows and columns count from 0. A ply is one side's move."
    options.add_board(parser)
    options.add_time(parser)
    options.add_threads(parser)
    options.add_book(parser)
    options.add_json(parser)
    parser.add_argument("--svg", metavar="FILE", help="also write a picture; - prints only that")


def run(args: argparse.Namespace) -> int:
    if args.svg == "-" and args.json:
        raise ValueError("--json and --svg - both want standard output; give --svg a file")
    board = options.read_board(args)
    with StatusLine() as status:
        analysis = Engine(threads=args.threads, book=args.book).analyze(
            board, time_limit=args.time, progress=lambda now: status.show(_so_far(now))
        )
    if args.svg is not None:
        with open_output(args.svg) as out:
            print(analysis.svg(), file=out)
    if args.svg != "-":
        print(json.dumps(analysis_json(analysis)) if args.json else "\n".join(_report(analysis)))
    return 0


def _so_far(now: Progress) -> str:
    if now.expected_score is None:
        return f"{now.seconds:.1f} s"
    line = " ".join(map(str, now.line))
    return f"{now.seconds:.1f} s, depth {now.depth}, expects {now.expected_score:.3f}: {line}"


def _report(analysis: Analysis) -> Iterator[str]:
    board = analysis.board
    ruled = screen.is_ruled(board) or RULE_SETS[board.rules].nested
    cells = screen.cells_of(board)
    for move in analysis.moves:
        tag = _tag(move, ruled)
        text = f"[{tag}]" if move.cell == analysis.best_move else tag
        cells[move.cell] = text, move.outcome or "faint"
    yield f"{words.game(board)}. {words.headline(analysis)}."
    yield f"\n{screen.grid(board, cells, count_from=0)}"
    if not analysis.moves:
        return
    key = "W win, D draw, L loss, with plies; ?" if ruled else "w win, d draw, l loss; ."
    yield f"\n{key} not proven; [ ] the best {'move' if analysis.outcome else 'guess'}\n"
    yield from _table(analysis)
    if len(analysis.line) > 1:
        yield f"\nExpected line: {' '.join(map(str, analysis.line))}"
    if any(move.outcome is None for move in analysis.moves):
        yield "\nEstimates only rank the unproven moves. More --time may prove more."


def _tag(move: MoveAnalysis, ruled: bool) -> str:
    if move.outcome is None:
        return "?" if ruled else "."
    # Small letters let the marks stand out among hundreds of cells.
    return f"{move.outcome[0].upper()}{move.plies or ''}" if ruled else move.outcome[0]


def _table(analysis: Analysis) -> Iterator[str]:
    moves = analysis.moves
    listed = moves if len(moves) <= _MOST_LISTED else moves[:_LEADING]
    estimates = any(move.outcome is None for move in listed)
    axes = "layer  row  col" if RULE_SETS[analysis.board.rules].layered else "row  col"
    yield f"cell  {axes}  {'outcome':18}{'reason':12}{'estimate' if estimates else ''}".rstrip()
    for move in listed:
        numbers = coordinates(analysis.board, move.cell).values()
        place = "".join(f"{number:5}" for number in numbers).rjust(len(axes) + 2)
        outcome = screen.paint(words.outcome(move).ljust(18), move.outcome or "")
        estimate = "" if move.outcome else f"{move.score:+8}"
        yield f"{move.cell:4}{place}  {outcome}{move.reason:12}{estimate}".rstrip()
    if rest := Counter(move.outcome or "not proven" for move in moves[len(listed) :]):
        kinds = ", ".join(f"{kind}: {number}" for kind, number in rest.items())
        yield f"and {rest.total()} more ({kinds}); --json lists them all"
