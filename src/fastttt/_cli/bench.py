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
_GAMES = 500
_PLAYOUTS = 20_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It takes a few seconds."
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    compared, alone = [], {}
    with StatusLine() as status:
        for ours, rival in _with_yardsticks():
            status.show(f"Timing {ours.name}...")
            mine, theirs = timing.race([ours, rival], _SECONDS_A_ROW)
            compared.append(Comparison(ours.name, mine, rival.name, theirs))
        for work in _searches():
            status.show(f"Timing {work.name}...")
            [alone[work.name]] = timing.race([work], _SECONDS_A_ROW)
    if args.json:
        results = [{**vars(one), "ratio": one.ratio} for one in compared]
        results += [{"work": name, "seconds": seconds} for name, seconds in alone.items()]
        print(json.dumps({"machine": timing.machine(), "results": results}))
    else:
        times = [(name, timing.duration(seconds)) for name, seconds in alone.items()]
        print(timing.machine())
        print("best_move is timed at first sight: it remembers no board.", end="\n\n")
        print(timing.markdown(timing.HEADER, [one.row() for one in compared]), end="\n\n")
        print(timing.markdown(timing.HEADER[:2], times))
    return 0


def _with_yardsticks() -> Iterator[tuple[Work, Work]]:
    for form in workloads.FORMS:
        yield workloads.moves(form), workloads.empty_call()
    yield workloads.one_move_process(), workloads.bare_process()


def _searches() -> Iterator[Work]:
    yield workloads.games(3, 3, 3, _GAMES)
    yield workloads.perft_9()
    yield Work("a random 3x3 game", lambda: playouts(Board(), _PLAYOUTS), _PLAYOUTS)
    yield workloads.proof(5, 5, 4)
    yield workloads.proof(7, 7, 4)
