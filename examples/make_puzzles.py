"""Makes puzzles that have one solution, by the plies that the win takes.

    python examples/make_puzzles.py --size 15 15 --plies 3 5 7 > puzzles.jsonl

Put a model's "answer" in place of each line's, and grade_answers.py grades the file.
"""

import argparse
import json
from collections import Counter
from random import Random

from fastttt import Board, choose_move, winning_moves


def positions(empty, games, rng):
    """From the games of a player who overlooks things."""
    for _ in range(games):
        board = empty
        while not board.is_over:
            yield board
            board = board.play(choose_move(board, level="medium", rng=rng))


def quickest_wins(board, most):
    for plies in range(1, most + 1):
        if wins := winning_moves(board, within=plies):
            return plies, wins
    return None, ()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=int, nargs=2, default=(15, 15), metavar=("ROWS", "COLS"))
    parser.add_argument("--rules")
    parser.add_argument("--plies", type=int, nargs="+", default=[3, 5, 7])
    parser.add_argument("--count", type=int, default=3, help="of each length (default: 3)")
    parser.add_argument("--games", type=int, default=2000, help="to look through, at most")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    wanted, seen = Counter(dict.fromkeys(options.plies, options.count)), set()
    empty = Board.empty(*options.size, rules=options.rules)
    for board in positions(empty, options.games, Random(options.seed)):
        if not +wanted:
            return
        plies, wins = quickest_wins(board, max(+wanted))
        if len(wins) == 1 and wanted[plies] and board.canonical() not in seen:
            wanted[plies] -= 1
            seen.add(board.canonical())
            game = {"board": board.notation, "player": board.turn, "k": board.k}
            print(json.dumps(game | {"rules": board.rules, "within": plies, "answer": wins[0]}))
    if +wanted:
        parser.exit(1, f"found too few of these lengths: {sorted(+wanted)}\n")


if __name__ == "__main__":
    main()
