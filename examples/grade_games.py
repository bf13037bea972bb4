"""Grades whole games that language models played. A mistake is a move that gives up the outcome.

    python examples/grade_games.py examples/games.jsonl

Each line of the file is like {"X": "model-a", "O": "model-b", "moves": "b2 a1 c3"}, and may give
the first "board", "player", "k", "rules" and "first_column".
"""

import json
import sys
from collections import Counter, defaultdict

from fastttt import Board, review


def main(path):
    with open(path, encoding="utf-8-sig") as file:
        games = [json.loads(line) for line in file if line.strip()]

    verdicts = defaultdict(Counter)
    for number, game in enumerate(games, 1):
        settings = {name: game.get(name) for name in ("player", "k", "rules")}
        try:
            board = Board(game.get("board", ".../.../..."), **settings)
            moves = review(board, game["moves"], first_column=game.get("first_column"))
        except (ValueError, TypeError) as error:
            print(f"game {number} is not graded: {error}")
            continue
        for move in moves:
            if move.outcome_before != "loss":  # where no move can be wrong
                verdicts[game[move.board.turn]][move.is_mistake] += 1

    for model, count in sorted(verdicts.items()):
        print(f"{model}: {count[False]} right, {count[True]} wrong, {count[None]} not proven")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
