"""Prints random 15x15 openings that a strong Gomocup engine rates as near even.

The first player wins freestyle gomoku from most starts, and such games say little about who is
stronger. The engine must report its evaluation, as in "MESSAGE Depth 12 | Eval -35".
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from itertools import islice
from random import Random

from gomocup_client import Client, Point
from match import OPENINGS_SIZE, position

EVALUATION = re.compile(r"\bev(?:al|aluation)?[ =](\S+)", re.IGNORECASE)
SPREAD = 3  # how far a stone may lie from the opening's centre


def candidates(rng: Random) -> Iterator[list[Point]]:
    """Clusters of 3 to 6 stones, no two alike under rotation and reflection."""
    seen = set()
    offsets = range(-SPREAD, SPREAD + 1)
    while True:
        x, y = (rng.randrange(SPREAD, OPENINGS_SIZE - SPREAD) for _ in "xy")
        moves = rng.sample([(x + i, y + j) for i in offsets for j in offsets], rng.randint(3, 6))
        board = position(moves, OPENINGS_SIZE).canonical()
        if board not in seen:
            seen.add(board)
            yield moves


def is_even(client: Client, moves: list[Point], seconds: float, margin: float) -> bool:
    client.seconds = seconds
    client.start(OPENINGS_SIZE)
    client.board(moves)
    reported = EVALUATION.findall("\n".join(client.remarks))
    if not reported:
        raise SystemExit("the engine reports no evaluation")
    # What is not a plain number is a forced win or loss.
    return bool(re.fullmatch(r"[-+]?\d+", reported[-1])) and abs(int(reported[-1])) <= margin


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the judging engine's command")
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time", type=float, default=0.4, help="seconds for the last look")
    parser.add_argument("--margin", type=float, default=60, help="in the engine's own units")
    options = parser.parse_args()
    # A glance with a wider margin spares most candidates the long look.
    looks = (options.time / 16, options.margin * 1.5), (options.time, options.margin)
    print(f"# Moves as x,y on 15x15, Black first. From make_openings.py, seed {options.seed}:")
    print(f"# an engine rated each within {options.margin:g} of even in {options.time:g} s.")
    with Client(options.engine, options.time, patience=5) as client:
        even = (
            moves
            for moves in candidates(Random(options.seed))
            if all(is_even(client, moves, *look) for look in looks)
        )
        for moves in islice(even, options.count):
            print(*(f"{x},{y}" for x, y in moves), flush=True)


if __name__ == "__main__":
    main()
