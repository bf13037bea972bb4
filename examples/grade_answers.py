"""Grades a model's moves. Any move that keeps the position's value is right.

    python examples/grade_answers.py examples/answers.jsonl

Each line of the file is like {"board": "XO./.X./...", "answer": 8}. The boards are of one size.
Needs numpy.
"""

import json
import sys
from collections import Counter

from fastttt import Board, batch

CODES = {"X": 1, "O": -1, None: 0}


def grade(board, answer, optimal):
    if board.is_over:
        return "game over"
    if type(answer) is not int or answer not in board.legal_moves:
        return "illegal"
    return "right" if optimal[answer] else "mistake"


def main(path):
    with open(path, encoding="utf-8") as file:
        records = [json.loads(line) for line in file if line.strip()]
    boards = [Board(record["board"]) for record in records]
    arrays = [
        [[CODES[board[row, col]] for col in range(board.cols)] for row in range(board.rows)]
        for board in boards
    ]

    grades = Counter()
    for board, record, optimal in zip(boards, records, batch.optimal_moves(arrays), strict=True):
        verdict = grade(board, record["answer"], optimal)
        grades[verdict] += 1
        if verdict != "right":
            right = optimal.nonzero()[0].tolist()
            print(f"{board.notation}  {verdict}: {record['answer']!r}, not one of {right}")
    print(f"{grades['right']} of {len(boards) - grades['game over']} right")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
