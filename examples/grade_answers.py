"""Grades a model's moves. Any move that keeps the position's value is right.

    python examples/grade_answers.py examples/answers.jsonl

Each line of the file is like {"board": "XO./.X./...", "answer": 8}, and may give "player", "k",
"rules" and "first_column". An answer is any move that Board.after reads, such as "c1" or [2, 2].
Needs numpy.
"""

import json
import sys
from collections import Counter

from fastttt import Board, IllegalMoveError, batch


def right_moves(board):
    game = {"k": board.k, "rules": board.rules}
    return batch.optimal_moves(*batch.from_boards([board], **game), **game)[0].nonzero()[0].tolist()


def grade(board, answer, right, first_column=None):
    if board.is_over:
        return "game over"
    try:
        after = board.after([answer], first_column=first_column)
    except (IllegalMoveError, TypeError) as error:
        if any(mend.option == "first_column" for mend in getattr(error, "mend", ())):
            sys.exit(f'{answer!r} is a column counted from 0 or from 1: give "first_column"')
        return "illegal"
    return "right" if after in map(board.play, right) else "mistake"


def main(path):
    with open(path, encoding="utf-8-sig") as file:
        records = [json.loads(line) for line in file if line.strip()]

    grades = Counter()
    for record in records:
        board = Board(
            record["board"], record.get("player"), k=record.get("k"), rules=record.get("rules")
        )
        right = right_moves(board)
        verdict = grade(board, record["answer"], right, record.get("first_column"))
        grades[verdict] += 1
        if verdict != "right":
            print(f"{board.notation}  {verdict}: {record['answer']!r}, not one of {right}")
    print(f"{grades['right']} of {len(records) - grades['game over']} right")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
