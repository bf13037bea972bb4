"""What test_new_game.py runs against a build that has the toy game, in which cell 4 is banned."""

import json
import pickle
import random
from functools import cache

import numpy as np
import pytest
from support import run_command

import fastttt
from fastttt import Board, IllegalMoveError, InvalidBoardError, batch, proof, reference
from fastttt.env import VectorEnv

BANNED = 4
SIZES = [(3, 3, 3), (3, 4, 3), (9, 9, 4)]  # a table, and the general searches with few and many


def empty(size=SIZES[0]):
    return Board.empty(*size, rules="toy")


@cache
def true_score(board):
    """100 - plies for a win. Only the end of the game comes from the engine, as for plain play."""
    if board.winner:
        return -100
    free = [cell for cell, mark in enumerate(board) if not mark and cell != BANNED]
    replies = [true_score(board.play(cell)) for cell in free]
    return max((-reply + (reply > 0) - (reply < 0) for reply in replies), default=0)


def test_the_board_refuses_the_cell():
    assert empty().legal_moves == (0, 1, 2, 3, 5, 6, 7, 8)
    assert empty().after([0, 1, 2, 3, 5, 8, 6, 7]).is_over
    assert empty().symmetries() == (tuple(range(9)),)
    assert pickle.loads(pickle.dumps(empty())).rules == "toy"
    assert "toy" in empty().svg()
    with pytest.raises(IllegalMoveError, match="rules"):
        empty().play(BANNED)
    with pytest.raises(InvalidBoardError):
        Board(".../.X./...", rules="toy")


def test_the_counts_leave_it_out():
    assert [fastttt.perft(empty(), depth) for depth in (1, 2, 3)] == [8, 56, 336]
    assert fastttt.perft(empty(SIZES[2]), 2) == 80 * 79
    assert fastttt.playouts(Board("XOX/O.O/XOX", rules="toy"), 10) == (0, 0, 10)
    assert fastttt.playouts(Board("XOX/O../XOO", "X", rules="toy"), 10) == (0, 0, 10)


@pytest.mark.parametrize("size", SIZES)
def test_no_player_takes_it(size):
    board = empty(size).after([3, 0, 5])  # in plain play, the cell is the one to take
    chosen = [fastttt.best_move(board, time_limit=0.05), fastttt.heuristic_move(board)]
    for seed in range(33):
        chosen.append(fastttt.choose_move(board, level=seed % 11 / 10, rng=seed, time_limit=0.01))
    found = fastttt.analyze(board, time_limit=0.05)
    assert BANNED not in [*chosen, *found.line, *(move.cell for move in found.moves)]


@pytest.mark.parametrize("size", SIZES[:2])
def test_proofs_are_those_of_brute_force(size):
    rng = random.Random(1)
    for _ in range(30):
        board = empty(size)
        for _ in range(rng.randint(3, 4)):
            board = board.play(rng.choice(board.legal_moves))
        score, found = true_score(board), fastttt.analyze(board, time_limit=60)
        outcome = "win" if score > 0 else "loss" if score else "draw"
        assert (found.outcome, found.plies) == (outcome, 100 - abs(score) if score else None)
        assert fastttt.solve(board).outcome == outcome


def test_batches_and_the_environment_obey_it():
    boards = batch.positions(3, 3, rules="toy")
    assert len(boards) == len({tuple(board.flat) for board in boards}) > 1000
    assert not boards[:, 1, 1].any()
    assert not batch.optimal_moves(boards, rules="toy").reshape(-1, 9)[:, BANNED].any()
    assert BANNED not in batch.best_moves(boards, rules="toy")
    env = VectorEnv(4, rules="toy", opponent="hard")
    _, info = env.reset(seed=1)
    assert not info["action_mask"][:, BANNED].any()
    assert (env.step(np.full(4, BANNED))[1] == -1).all()


def test_the_commands_obey_it():
    found = json.loads(run_command("analyze", "X../.../...", "--rules", "toy", "--json").stdout)
    assert sorted(move["cell"] for move in found["moves"]) == [1, 2, 3, 5, 6, 7, 8]
    params = {"board": "X../.../...", "rules": "toy"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "best_move", "params": params}
    served = run_command("serve", stdin=json.dumps(request) + "\n")
    assert json.loads(served.stdout)["result"] == found["best_move"]
    labelled = run_command("label", "-", "--rules", "toy", stdin="board\nX../.../...\n").stdout
    assert f",{found['best_move']}," in labelled


def test_what_cannot_serve_it_says_so(tmp_path):
    with pytest.raises(ValueError, match="toy"):
        proof.write(empty(), tmp_path / "proof")
    with pytest.raises(ValueError, match="toy"):
        reference.best_move(empty())
