"""`fastttt bench`: the speed of the installed package on this machine."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator

from .._bench import timing, workloads
from .._bench.timing import Comparison, Work
from . import options
from .status import StatusLine

_SECONDS_A_ROW = 0.2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It takes a few seconds. The batch row needs NumPy, and is left out without it."
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    results = []
    with StatusLine() as status:
        for ours, rival, at_most in _rows():
            status.show(f"Timing {ours.name}...")
            mine, theirs = timing.race([ours, rival], _SECONDS_A_ROW)
            results.append(Comparison(ours.name, mine, rival.name, theirs, at_most=at_most))
    if args.json:
        rows = [{**vars(result), "ratio": result.ratio, "met": result.met} for result in results]
        print(json.dumps({"machine": timing.machine(), "results": rows}))
    else:
        print(f"{timing.machine()}\n")
        print(timing.markdown(timing.HEADER, (result.row() for result in results)))
    return 0


def _rows() -> Iterator[tuple[Work, Work, float | None]]:
    """Our work, its yardstick, and the most that it should take as a multiple of that."""
    for form, most in workloads.MOST_EMPTY_CALLS.items():
        yield workloads.seen_before(form), workloads.empty_call(), most
    yield workloads.first_sight("text"), workloads.empty_call(), None
    yield workloads.one_move_process(), workloads.bare_process(), workloads.MOST_BARE_STARTS
