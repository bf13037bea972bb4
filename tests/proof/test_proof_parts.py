"""Proofs in parts, on real executors."""

import gzip
import random
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from support import cases, random_position

from fastttt import Board, Engine, proof, solve
from fastttt._proof import parts

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
BOARDS = [Board.empty(7, 7, 5), Board.empty(6, 5, 4), Board("XX../..../O.../....", k=3)]
BOARDS += [Board.empty(4, 4, 4, rules="torus"), Board.empty(9, 3, rules="cube")]


class Inline(Executor):
    """Runs each task as it is submitted."""

    count = 0

    def submit(self, task, *arguments):
        self.count += 1
        future = Future()
        future.set_result(task(*arguments))
        return future


def check_written(board, folder, executor):
    solution = proof.write(board, folder / "proof.gz", executor=executor, engine=Engine(4))
    assert proof.check(folder / "proof.gz") == (board, solution.outcome)
    assert solution.outcome == solve(board).outcome
    if not board.is_over:
        assert OPPOSITE[solve(board.play(solution.move)).outcome] == solution.outcome
    assert [path.name for path in folder.iterdir()] == ["proof.gz"]


def test_on_a_process_pool(tmp_path):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for board in BOARDS:
            check_written(board, tmp_path, pool)


def test_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        for board in BOARDS[:2]:
            check_written(board, tmp_path, client.get_executor())


def test_on_threads_with_a_large_board_and_a_finished_one(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        for board in Board(cases("fours")[0]["board"]), Board("XXX/OO./..."):
            check_written(board, tmp_path, pool)


@pytest.mark.parametrize("first_look", [1, 1000])
@pytest.mark.parametrize(
    ("rows", "cols", "k", "free"), [(3, 3, 3, 9), (4, 4, 3, 13), (5, 4, 4, 14)]
)
def test_random_positions_with_every_part_too_hard_at_first(
    tmp_path, monkeypatch, rows, cols, k, free, first_look
):
    def splits_twice(board, attacker, engine, nodes, seconds):
        is_near = len(board.legal_moves) > len(start.legal_moves) - 2
        return prove_part(board, attacker, engine, 0 if is_near else nodes, seconds)

    prove_part, rng = parts.prove_part, random.Random(rows * cols)
    monkeypatch.setattr(parts, "prove_part", splits_twice)
    monkeypatch.setattr(parts, "FIRST_LOOK_NODES", first_look)
    for _ in range(6):
        start = random_position(rng, rows, cols, k, rng.randint(1, free))
        check_written(start, tmp_path, Inline())


@pytest.mark.parametrize("seed", [17, 21])
def test_a_part_that_two_orders_of_moves_come_to(tmp_path, monkeypatch, seed):
    """Poor favourites and deep splits make one order split a part that the other has asked for."""

    def is_often_too_hard(board, attacker, engine, nodes, seconds):
        if random.Random(f"{seed} {board!r}").random() < 0.8:
            return gzip.compress(b"?"), 0
        return prove_part(board, attacker, engine, nodes, seconds)

    def in_any_order(board, attacker):
        moves, mirrors = split(board, attacker)
        return random.Random(f"{board!r} {seed}").sample(sorted(moves), len(moves)), mirrors

    prove_part, split = parts.prove_part, parts.plans.split
    monkeypatch.setattr(parts, "prove_part", is_often_too_hard)
    monkeypatch.setattr(parts.plans, "split", in_any_order)
    check_written(Board.empty(1, 7, 3), tmp_path, Inline())


KILLED_RUN = """
import os, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from fastttt import Board, proof
from fastttt._proof import parts

def load_or_die(part, load=parts.Part.load):
    if len(list(part.file.parent.glob("*.part"))) == 4:
        os._exit(9)
    load(part)

parts.Part.load = load_or_die
proof.write(Board.empty(7, 7, 5), sys.argv[1], executor=ThreadPoolExecutor(1))
"""


def test_a_killed_run_goes_on_from_its_finished_parts(tmp_path):
    board, whole, rest = Board.empty(7, 7, 5), Inline(), Inline()
    proof.write(board, tmp_path / "whole", executor=whole)
    path = tmp_path / "proof"
    assert subprocess.run([sys.executable, "-c", KILLED_RUN, path], timeout=120).returncode == 9
    assert not path.exists()
    cut = next((tmp_path / "proof.parts").glob("*.part"))
    cut.write_bytes(cut.read_bytes()[:-9])
    proof.write(board, path, executor=rest)
    assert rest.count == whole.count - 3
    assert path.read_bytes() == (tmp_path / "whole").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["proof", "whole"]


def test_the_parts_of_another_board_are_not_taken(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parts.Parts, "remove", lambda self: None)
        proof.write(Board.empty(4, 4, 4), tmp_path / "proof.gz", executor=Inline())
    check_written(Board.empty(4, 4, 3), tmp_path, Inline())


def test_the_time_limit_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "FIRST_LOOK_NODES", 1)
    with ThreadPoolExecutor(2) as pool:
        board = Board.empty(9, 9, 5)
        assert proof.write(board, tmp_path / "proof", executor=pool, time_limit=0.1).outcome is None
    assert not (tmp_path / "proof").exists()


def test_a_worker_s_error_is_raised(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "prove_part", lambda *arguments: 1 / 0)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        proof.write(Board(), tmp_path / "proof", executor=pool)
    assert not (tmp_path / "proof").exists()
