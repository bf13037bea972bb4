"""Every way in which a long search ends, and searches beside other threads."""

import _thread
import math
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import random_position, run_python

import fastttt
from fastttt import Board, Engine

PATIENCE = 60  # seconds: only a hang takes so long
# Nobody can prove these. One fits in a word, and one does not.
ENDLESS = [Board.empty(8, 8, 5).play(0), Board.empty(15, 15).play(112)]
each_search = pytest.mark.parametrize("search", [Engine.best_move, Engine.analyze, Engine.solve])
each_board = pytest.mark.parametrize("board", ENDLESS, ids=["8x8", "15x15"])


@pytest.fixture
def engine():
    """An engine that must still answer rightly after the test."""
    engine = Engine(memory_mb=16)
    yield engine
    assert engine.solve(Board.empty(5, 6, 4)).outcome == "win"
    assert engine.analyze(Board.empty(4, 4, 3), time_limit=PATIENCE).plies == 5


def check_unproven(result, board):
    if isinstance(result, fastttt.Solution):
        assert (result.outcome, result.move) == (None, None)
    else:
        assert getattr(result, "best_move", result) in board.legal_moves


@each_board
@each_search
@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"time_limit": 0.03}, {"node_limit": 500}])
def test_a_limit_ends_the_search(engine, search, board, limit):
    reports = []
    check_unproven(search(engine, board, progress=reports.append, **limit), board)
    assert reports[-1].nodes <= limit.get("node_limit", math.inf)
    assert reports[-1].seconds < PATIENCE


def test_the_first_of_two_limits_counts(engine):
    assert engine.solve(ENDLESS[0], time_limit=math.inf, node_limit=100).nodes == 100
    assert engine.solve(ENDLESS[0], time_limit=0.01, node_limit=10**15).outcome is None


@each_board
@each_search
def test_stop_from_another_thread(engine, search, board):
    running = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(
            search, engine, board, time_limit=2 * PATIENCE, progress=lambda _: running.set()
        )
        assert running.wait(PATIENCE)
        assert not future.done()
        engine.stop()
        check_unproven(future.result(PATIENCE), board)


def stopper_of_long_proof(engine):
    reports = []

    def progress(report):
        reports.append(report)
        if len(reports) == 1:
            time.sleep(0.15)  # so that the proof counts as long on any machine
        if report.nodes > 4 * reports[0].nodes + 100_000:
            engine.stop()

    return progress


def test_a_move_that_is_stopped_during_a_proof_has_been_searched(engine):
    board = Board.empty(9, 12, 4, rules="gravity").after("b1 b2 c1 f1 c2")
    assert engine.solve(board.play(engine.best_move(board, node_limit=0))).outcome == "win"
    cell = engine.best_move(board, time_limit=math.inf, progress=stopper_of_long_proof(engine))
    assert engine.solve(board.play(cell), node_limit=3000).outcome is None


def test_an_analysis_that_is_stopped_during_a_proof_has_rated_each_move(engine):
    board = Board.empty(15, 15).after("h8 h9 j10 g8")
    found = engine.analyze(board, time_limit=math.inf, progress=stopper_of_long_proof(engine))
    shares = {board.cell_name(move.cell): move.expected_score for move in found.moves}
    assert found.expected_score > shares["a1"] + 0.1


def test_an_analysis_that_is_stopped_later_has_searched_again(engine):
    board = Board.empty(15, 15).after("h8 i9 j8 i8")
    early = engine.analyze(board, time_limit=math.inf, progress=stopper_of_long_proof(engine))
    patient, pauses = Engine(), [0.15, 1]

    def progress(report):
        if pauses and (len(pauses) == 2 or report.nodes > 100_000):
            time.sleep(pauses.pop(0))  # so that a second search is due on any machine
        if report.nodes > 800_000:
            patient.stop()

    late = patient.analyze(board, time_limit=math.inf, progress=progress)
    assert [move.score for move in late.moves] != [move.score for move in early.moves]


def test_stop_with_no_search_does_nothing(engine):
    engine.stop()
    assert engine.solve(Board.empty(5, 5, 4)).outcome == "draw"


def test_progress_counts_up_and_may_stop_the_search(engine):
    reports = []

    def progress(report):
        reports.append(report)
        if len(reports) == 3:
            engine.stop()
        return False  # what it returns means nothing

    solution = engine.solve(ENDLESS[0], progress=progress)
    assert len(reports) == 4
    assert reports[-1].nodes == solution.nodes
    assert reports[0].nodes < reports[1].nodes < reports[2].nodes
    assert 0 < reports[0].seconds < reports[1].seconds < reports[2].seconds


@each_search
@pytest.mark.parametrize("kind", [ZeroDivisionError, SystemExit])
@pytest.mark.parametrize("board", [ENDLESS[0], Board.empty(3, 4)], ids=["midway", "at the end"])
def test_what_progress_raises_reaches_the_caller(engine, search, kind, board, capfd):
    reports = []

    def progress(report):
        reports.append(report)
        raise kind("mine")

    with pytest.raises(kind, match="mine"):
        search(engine, board, time_limit=math.inf, progress=progress)
    assert len(reports) == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("call", [Engine.clear, lambda engine: engine.solve(Board.empty(4, 4))])
def test_progress_cannot_use_the_engine_that_is_searching(engine, call):
    with pytest.raises(RuntimeError, match="another search"):
        engine.solve(ENDLESS[0], progress=lambda _: call(engine))


def test_progress_may_use_any_other_engine(engine):
    outcomes = []

    def progress(_):
        outcomes.append(fastttt.solve(Board.empty(4, 4)).outcome)
        engine.stop()

    assert engine.solve(ENDLESS[0], progress=progress).outcome is None
    assert set(outcomes) == {"draw"}


@each_board
@pytest.mark.parametrize(
    "call",
    [
        lambda engine, board: engine.solve(board),
        lambda engine, board: engine.best_move(board, time_limit=math.inf),
        lambda _, board: fastttt.analyze(board, time_limit=math.inf),
        lambda _, board: fastttt.choose_move(board, level="perfect", time_limit=math.inf),
        lambda _, board: fastttt.perft(board, 20),
        lambda _, board: fastttt.playouts(board, 10**15),
    ],
    ids=["solve", "best_move", "analyze", "choose_move", "perft", "playouts"],
)
def test_ctrl_c(engine, call, board):
    def interrupted():
        threading.Timer(0.05, _thread.interrupt_main).start()
        call(engine, board)

    with pytest.raises(KeyboardInterrupt):
        interrupted()


def test_other_threads_run_during_a_search():
    """With so long a switch interval, a thread runs only when another gives up the GIL."""
    script = """
import sys, threading, time, fastttt
sys.setswitchinterval(1000)
engine, reports = fastttt.Engine(), []

def stop_it():
    while not reports:
        time.sleep(0.001)
    engine.stop()

threading.Thread(target=stop_it).start()
engine.solve(fastttt.Board.empty(15, 15), time_limit=60, progress=reports.append)
print(reports[-1].seconds < 60)
"""
    assert run_python("-c", script).stdout == "True\n"


def positions_to_share():
    rng, engine = random.Random(3), Engine()
    sizes = [(3, 3, 3), (4, 4, 3), (4, 4, 4), (3, 6, 3), (5, 5, 4)] * 6
    boards = [random_position(rng, *size, free=size[0] * size[1] - 3) for size in sizes]
    return {board: engine.solve(board).outcome for board in boards}


def test_threads_that_share_an_engine_take_turns(engine):
    outcomes = positions_to_share()

    def solve_all(seed):
        for board in random.Random(seed).sample(list(outcomes), len(outcomes)):
            assert engine.solve(board).outcome == outcomes[board]
            if seed == 0:
                engine.clear()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(solve_all, range(4)))


def test_the_functions_are_safe_from_many_threads():
    def answers(board):
        analysis = fastttt.analyze(board, time_limit=PATIENCE)
        worth = {move.cell: (move.outcome, move.plies) for move in analysis.moves}
        return (
            worth,
            worth[fastttt.best_move(board, time_limit=PATIENCE)],
            fastttt.solve(board).outcome,
            fastttt.choose_move(board, level="hard", time_limit=PATIENCE, rng=1),
            fastttt.heuristic_move(board),
            fastttt.playouts(board, 100, rng=1),
            fastttt.perft(board, 3),
        )

    boards = [board for board in positions_to_share() if board.rows < 5]
    expected = list(map(answers, boards))
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(answers, boards * 3)) == expected * 3


def test_python_exits_cleanly_while_a_daemon_thread_searches():
    script = """
import threading, fastttt
running = threading.Event()
search = fastttt.Engine().solve
options = {"board": fastttt.Board.empty(15, 15), "progress": lambda _: running.set()}
threading.Thread(target=search, kwargs=options, daemon=True).start()
running.wait()
"""
    result = run_python("-c", script)
    assert (result.returncode, result.stderr) == (0, "")
