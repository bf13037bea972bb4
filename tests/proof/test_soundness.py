"""The searches for forced wins, held to the checker on boards that are too large for minimax.

A search that skips a defence claims a win that the writer cannot write, or the checker refuses.
"""

import random

from fastttt import Board, Engine, proof

PATIENCE = 30
NEAR_THE_CENTRE = [11 * row + col for row in range(1, 10) for col in range(1, 10)]


def is_proven_and_checked(board, engine, path, nodes):
    claimed = engine.solve(board, node_limit=nodes).outcome
    if claimed:
        # The writer may look for the rest of a false win for ever. A true one takes milliseconds.
        assert proof.write(board, path, engine=engine, time_limit=PATIENCE).outcome == claimed, (
            board
        )
        assert proof.check(path) == (board, claimed)
    return claimed is not None


def test_random_wins_have_proofs_that_check(tmp_path):
    rng, engine, proven = random.Random(1), Engine(16), 0
    for _ in range(300):
        board = Board.empty(11, 11, 5)
        for cell in rng.sample(NEAR_THE_CENTRE, rng.randint(14, 30)):
            board = board if board.play(cell).is_over else board.play(cell)
        proven += is_proven_and_checked(board, engine, tmp_path / "proof", 3000)
    assert proven > 200
