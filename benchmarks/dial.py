"""Plays each notch of the level dial against the one below, from an empty board."""

from __future__ import annotations

import argparse
from random import Random

from fastttt import Board, Engine

MOST_PLIES = 400  # the vanishing game can go on for ever


def score(board: Board, levels: dict[str, float], seconds: float, rng: Random) -> float:
    """X's result, a draw counting half. A vanishing game may never end, so it is cut short."""
    engines = {side: Engine() for side in levels}
    for _ in range(MOST_PLIES):
        if board.is_over:
            break
        engine, level = engines[board.turn], levels[board.turn]
        board = board.play(engine.choose_move(board, level=level, time_limit=seconds, rng=rng))
    return {"X": 1, "O": 0, None: 0.5}[board.winner]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("levels", nargs="*", type=float, default=[notch / 10 for notch in range(1, 11)])
    add("--size", type=int, nargs=2, metavar=("ROWS", "COLS"), help="default: 15 15, or as --rules")
    add("-k", type=int)
    add("--rules")
    add("--pairs", type=int, default=100, help="of games, one with each mark (default: 100)")
    add("--time", type=float, default=0.2, help="seconds a move, at most (default: 0.2)")
    options = parser.parse_args()
    usual = Board(rules=options.rules)
    rows, cols = options.size or ((usual.rows, usual.cols) if options.rules else (15, 15))
    board, rng = Board.empty(rows, cols, options.k, rules=options.rules), Random(0)
    for upper in options.levels:
        lower, total = round(upper - 0.1, 3), 0.0
        for _ in range(options.pairs):
            total += score(board, {"X": upper, "O": lower}, options.time, rng)
            total += 1 - score(board, {"X": lower, "O": upper}, options.time, rng)
        print(f"{upper:g} scores {total / (2 * options.pairs):.0%} against {lower:g}", flush=True)


if __name__ == "__main__":
    main()
