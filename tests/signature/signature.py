"""Prints the node-count signature: the answer to each call in calls.txt, under its node limit.

A change that is meant to leave the searches alone must leave this alone. signature.c and
signature.mjs print the same from the C library and from WebAssembly. After a deliberate change:

    python tests/signature/signature.py > tests/signature/expected.txt
"""

from pathlib import Path

from fastttt import Board, Engine

CALLS = Path(__file__).with_name("calls.txt")  # a line: call, node limit, rules, k, player, board


def answer(engine, call, board, node_limit):
    progress = []
    found = getattr(engine, call)(board, node_limit=node_limit, progress=progress.append)
    if call == "best_move":
        return {"move": found}
    if call == "solve":
        return {"outcome": found.outcome, "move": found.move, "nodes": found.nodes}
    return {
        "outcome": found.outcome,
        "move": found.best_move,
        "plies": found.plies,
        "scores": sum(move.score * (move.cell + 1) for move in found.moves),
        "nodes": progress[-1].nodes,
    }


def signature():
    engine = Engine(memory_mb=0.25)  # small enough to fill, so that replacement counts too
    for line in CALLS.read_text(encoding="ascii").splitlines():
        call, node_limit, rules, k, player, notation = line.split()
        board = Board(notation, player, k=int(k), rules=rules)
        fields = answer(engine, call, board, int(node_limit)).items()
        shown = (f"{name}={-1 if value is None else value}" for name, value in fields)
        yield " ".join([call, f"{board.rows}x{board.cols}", f"k={k}", *shown])


if __name__ == "__main__":
    print(*signature(), sep="\n")
