"""Grades a model's moves. Any move that keeps the position's value is right.

    python examples/grade_answers.py examples/answers.jsonl

Each line of the file is like {"board": "XO./.X./...", "answer": 8}, and may give "player", "k",
"rules" and "first_column". An answer is any move that Board.after reads, such as "c1" or [2, 2].
A line with "within" is a puzzle: only a move that wins within so many plies is right.
"""

import json
import sys
from collections import Counter

from fastttt import Board, GameOverError, IllegalMoveError, analyze, winning_moves

QUICK_WIN, SECONDS = 7, 2


def judge(board, cell, within):
    """The verdict on a move, and the moves that are known to be right."""
    wins = winning_moves(board, within=within or QUICK_WIN, time_limit=None if within else SECONDS)
    if cell in (wins or ()):  # a large board's other moves could take far longer to prove
        return "right", wins
    if within:
        return "mistake", wins
    found = analyze(board, time_limit=SECONDS)
    outcome = next((move.outcome for move in found.moves if move.cell == cell), None)
    right = found.optimal_moves or wins or ()
    if not (found.optimal_moves or (outcome and found.outcome)):
        return "not proven", right
    return "right" if outcome == found.outcome else "mistake", right


def cell_of(board, answer, first_column):
    try:
        after = board.after([answer], first_column=first_column)
    except (IllegalMoveError, GameOverError, TypeError) as error:
        if any(mend.option == "first_column" for mend in getattr(error, "mend", ())):
            sys.exit(f'{answer!r} is a column counted from 0 or from 1: give "first_column"')
        return None
    return next(cell for cell in board.legal_moves if board.play(cell) == after)


def main(path):
    with open(path, encoding="utf-8-sig") as file:
        records = [json.loads(line) for line in file if line.strip()]

    grades = Counter()
    for record in records:
        board = Board(
            record["board"], record.get("player"), k=record.get("k"), rules=record.get("rules")
        )
        cell = cell_of(board, record["answer"], record.get("first_column"))
        verdict, right = judge(board, cell, record.get("within"))
        if cell is None:
            verdict = "game over" if board.is_over else "illegal"
        grades[verdict] += 1
        if verdict != "right":
            print(f"{board.notation}  {verdict}: {record['answer']!r}, not one of {list(right)}")
    print(f"{grades['right']} of {len(records) - grades['game over'] - grades['not proven']} right")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
