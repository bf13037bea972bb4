"""`fastttt bench`: the speed of the installed package on this machine."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator

from .. import Board, playouts
from .._bench import timing, workloads
from .._bench.timing import Comparison, Work
from . import options
from .status import StatusLine

_SECONDS_A_ROW = 0.2
_PLAYOUTS = 20_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It takes a few seconds."
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    compared, alone = [], {}
    with StatusLine() as status:
        for ours, rival, at_most in _with_yardsticks():
            status.show(f"Timing {ours.name}...")
            mine, theirs = timing.race([ours, rival], _SECONDS_A_ROW)
            compared.append(Comparison(ours.name, mine, rival.name, theirs, at_most=at_most))
        for work in _searches():
            status.show(f"Timing {work.name}...")
            [alone[work.name]] = timing.race([work], _SECONDS_A_ROW)
    if args.json:
        results = [{**vars(one), "ratio": one.ratio, "met": one.met} for one in compared]
        results += [{"work": name, "seconds": seconds} for name, seconds in alone.items()]
        print(json.dumps({"machine": timing.machine(), "results": results}))
    else:
        times = [(name, timing.duration(seconds)) for name, seconds in alone.items()]
        print(timing.machine(), end="\n\n")
        print(timing.markdown(timing.HEADER, [one.row() for one in compared]), end="\n\n")
        print(timing.markdown(timing.HEADER[:2], times))
    return 0


def _with_yardsticks() -> Iterator[tuple[Work, Work, float | None]]:
    """Our work, its yardstick, and the most that it should take as a multiple of that."""
    for form, most in workloads.MOST_EMPTY_CALLS.items():
        yield workloads.seen_before(form), workloads.empty_call(), most
    yield workloads.first_sight("text"), workloads.empty_call(), None
    yield workloads.one_move_process(), workloads.bare_process(), workloads.MOST_BARE_STARTS


def _searches() -> Iterator[Work]:
    yield workloads.negamax()
    yield workloads.perft_9()
    yield Work("a random 3x3 game", lambda: playouts(Board(), _PLAYOUTS), _PLAYOUTS)
    yield workloads.proof(5, 5, 4)
    yield workloads.proof(7, 7, 4)
