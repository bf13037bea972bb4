"""Proofs in parts, on real executors."""

import gzip
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import nullcontext
from functools import partial
from multiprocessing import get_context

import pytest
from support import cases, random_position

from fastttt import Board, Engine, Solution, proof, solve
from fastttt._proof import parts, tasks

SPAWN = get_context("spawn")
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


@pytest.fixture(scope="module")
def dask_executor():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        yield client.get_executor()


def test_on_a_process_pool(tmp_path):
    with ProcessPoolExecutor(2, SPAWN) as pool:
        for board in BOARDS:
            check_written(board, tmp_path, pool)


def test_on_a_dask_cluster(tmp_path, dask_executor):
    for board in BOARDS[:2]:
        check_written(board, tmp_path, dask_executor)


def test_a_write_that_stops_leaves_its_twin_on_dask_alone(tmp_path, dask_executor):
    """The twin asks for the same parts and stops, as soon as the first of them is submitted."""
    board, engine, twins = Board.empty(7, 7, 5), Engine(4), []

    class Stopping(Executor):
        def submit(self, *task):
            future = dask_executor.submit(*task)
            engine.stop()
            return future

    class Twinned(Executor):
        def submit(self, *task):
            future = dask_executor.submit(*task)
            if not twins:
                twins.append(
                    proof.write(board, tmp_path / "twin", executor=Stopping(), engine=engine)
                )
            return future

    proof.write(board, tmp_path / "proof", executor=Twinned(), engine=Engine(4))
    assert twins[0].outcome is None
    assert proof.check(tmp_path / "proof") == (board, "draw")


def test_workers_need_no_shared_disk(tmp_path):
    class Remote(Inline):
        def submit(self, task, ticket, *rest):
            return super().submit(task, f"{ticket}-elsewhere", *rest)

    check_written(BOARDS[0], tmp_path, Remote())


def test_on_threads_with_a_large_board_and_a_finished_one(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        for board in Board(cases("fours")[0]["board"]), Board("XXX/OO./..."):
            check_written(board, tmp_path, pool)


GOMOKU = Board.empty(15, 15).after("h8 a1 g7 c12 i7 g9")


@pytest.fixture
def short_looks(monkeypatch):
    monkeypatch.setattr(parts, "LARGE_FIRST_LOOK_NODES", 1)
    monkeypatch.setattr(parts, "ADVICE_NODES", 20_000)


@pytest.mark.usefixtures("short_looks")
def test_a_long_win_is_spread_over_a_dask_cluster(tmp_path, dask_executor):
    check_written(GOMOKU, tmp_path, dask_executor)


@pytest.mark.usefixtures("short_looks")
@pytest.mark.parametrize("board", [GOMOKU, GOMOKU.after("h7")], ids=["win", "loss"])
def test_a_long_win_goes_on_from_its_parts_without_an_executor(tmp_path, monkeypatch, board):
    prove_part, engine, asked = tasks.prove_part, Engine(4), []

    def stop_after_fifty(board, *rest):
        asked.append(board)
        if len(asked) == 50:
            engine.stop()
        return prove_part(board, *rest)

    monkeypatch.setattr(tasks, "prove_part", stop_after_fifty)
    assert proof.write(board, tmp_path / "proof.gz", engine=engine).outcome is None
    saved, first_run = len(list(tmp_path.glob("*/*.part"))), len(asked)
    check_written(board, tmp_path, None)
    assert saved > 0
    assert len(asked) - first_run == len(set(asked)) - saved


@pytest.mark.parametrize("leader", "XO")
@pytest.mark.parametrize("board", ["X../.../...", "XO./.../...", "XO./X../...", ".../.../..."])
def test_a_wrong_guess_at_the_winner_changes_no_outcome(tmp_path, monkeypatch, board, leader):
    look = parts.Look(Solution(None, None, 0), leader)
    monkeypatch.setattr(proof, "first_look", lambda *_: look)
    check_written(Board(board), tmp_path, Inline())


@pytest.mark.parametrize("first_look", [1, 1000])
@pytest.mark.parametrize(
    ("rows", "cols", "k", "free"), [(3, 3, 3, 9), (4, 4, 3, 13), (5, 4, 4, 14)]
)
def test_random_positions_with_every_part_too_hard_at_first(
    tmp_path, monkeypatch, rows, cols, k, free, first_look
):
    def splits_twice(board, attacker, engine, nodes, *rest):
        is_near = len(board.legal_moves) > len(start.legal_moves) - 2
        return prove_part(board, attacker, engine, 0 if is_near else nodes, *rest)

    prove_part, rng = tasks.prove_part, random.Random(rows * cols)
    monkeypatch.setattr(tasks, "prove_part", splits_twice)
    monkeypatch.setattr(parts, "FIRST_LOOK_NODES", first_look)
    for _ in range(6):
        start = random_position(rng, rows, cols, k, rng.randint(1, free))
        check_written(start, tmp_path, Inline())


@pytest.mark.parametrize("seed", [17, 21])
def test_a_part_that_two_orders_of_moves_come_to(tmp_path, monkeypatch, seed):
    """Poor favourites and deep splits make one order split a part that the other has asked for."""

    def is_often_too_hard(board, *rest):
        if random.Random(f"{seed} {board!r}").random() < 0.8:
            return gzip.compress(b"?"), 0
        return prove_part(board, *rest)

    def in_any_order(board, attacker):
        moves, mirrors = split(board, attacker)
        return random.Random(f"{board!r} {seed}").sample(sorted(moves), len(moves)), mirrors

    prove_part, split = tasks.prove_part, parts.plans.split
    monkeypatch.setattr(tasks, "prove_part", is_often_too_hard)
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


def test_a_killed_run_goes_on_from_its_finished_parts(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("tickets")))  # which a kill leaves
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


def test_a_part_that_is_cut_anywhere_is_done_again(tmp_path, monkeypatch):
    board, path = Board("XO./.../..."), tmp_path / "proof"
    monkeypatch.setattr(parts.Parts, "remove", lambda self: None)
    proof.write(board, path, executor=Inline(), engine=Engine(1))
    text, part = path.read_bytes(), max(tmp_path.glob("*/*.part"), key=os.path.getsize)
    whole = part.read_bytes()
    for length in range(len(whole)):
        for padding in b"", bytes(len(whole) - length):  # as a power cut may leave it
            part.write_bytes(whole[:length] + padding)
            proof.write(board, path, executor=Inline(), engine=Engine(1))
            assert path.read_bytes() == text


def test_the_parts_of_another_board_are_not_taken(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parts.Parts, "remove", lambda self: None)
        proof.write(Board.empty(4, 4, 4), tmp_path / "proof.gz", executor=Inline())
    check_written(Board.empty(4, 4, 3), tmp_path, Inline())


POOLS = {"threads": ThreadPoolExecutor, "processes": partial(ProcessPoolExecutor, mp_context=SPAWN)}


@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.parametrize("how", ["time", "stop", "interrupt"])
def test_an_early_end_calls_off_every_task(tmp_path, monkeypatch, pool, how):
    """Each part here would take hours, so one that is not called off cannot end in time."""
    engine, futures = Engine(1), []

    def end_once_work_has_begun(_):
        if how == "interrupt" and any(future.running() for future in futures):
            raise KeyboardInterrupt
        if how == "stop" and any(future.running() for future in futures):
            engine.stop()

    class Watched(Executor):
        def submit(self, task, ticket, needs_ticket, job):
            # A task's own clock starts when it does, so that cannot be what ends it.
            futures.append(workers.submit(task, ticket, needs_ticket, (*job[:3], 10**12, 60)))
            return futures[-1]

    monkeypatch.setattr(parts, "FIRST_LOOK_NODES", 1)
    with POOLS[pool](1) as workers:
        workers.submit(solve, Board()).result()
        options = {"time_limit": 0.2} if how == "time" else {"progress": end_once_work_has_begun}
        with pytest.raises(KeyboardInterrupt) if how == "interrupt" else nullcontext():
            path, board = tmp_path / "proof", Board.empty(9, 9, 5)
            assert not proof.write(
                board, path, engine=engine, executor=Watched(), **options
            ).outcome
        assert futures
        assert not wait([future for future in futures if not future.cancelled()], 30).not_done
    assert list(tmp_path.iterdir()) == []


def test_an_interrupt_saves_the_parts_that_are_finished(tmp_path, monkeypatch):
    class Interrupted(Inline):
        def submit(self, *task):
            if self.count == 3:
                raise KeyboardInterrupt
            return super().submit(*task)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        proof.write(BOARDS[0], tmp_path / "proof", executor=Interrupted())
    assert [path.suffix for path in sorted(tmp_path.rglob("*"))] == [".parts", *[".part"] * 3]


def test_a_worker_s_error_is_raised(tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "prove_part", lambda *arguments: 1 / 0)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        proof.write(Board(), tmp_path / "proof", executor=pool)
    assert not (tmp_path / "proof").exists()
