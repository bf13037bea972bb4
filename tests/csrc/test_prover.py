"""The exact solver: against plain minimax, against known values, and under limits."""

import json
import pickle
import random
import re
import sys
import threading

import pytest
from frontends import needs, output_of
from support import FACTS, ROOT

from fastttt import Board, Engine, proof, solve

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
HARD_BOARDS = [[4, 8, 4], [4, 9, 4], [8, 7, 5]]  # test_engine.py has the easy ones
EMPTY_BOARDS = [
    pytest.param(rows, cols, k, outcome, id=f"{rows}x{cols} k={k}")
    for outcome, sizes in FACTS["empty boards, as rows, cols, k"].items()
    for rows, cols, k in sizes
    if [rows, cols, k] in HARD_BOARDS
]


@pytest.fixture(scope="module")
def run_check(tmp_path_factory):
    """Builds a program in tests/c with what the provers need of the engine, and runs it."""
    if sys.platform == "win32":
        pytest.skip("needs a Unix compiler")
    folder, cc = tmp_path_factory.mktemp("checks"), ("cc", "-std=c11", "-O1", f"-I{ROOT / 'csrc'}")
    objects = []
    for source in (ROOT / "csrc").glob("*.c"):
        if source.stem not in ("bulk", "count", "engine"):
            objects.append(folder / f"{source.stem}.o")
            output_of(*cc, "-c", source, "-o", objects[-1])

    def run(name, *arguments):
        output_of(
            *cc, ROOT / "tests" / "c" / f"{name}.c", *objects, "-pthread", "-o", folder / name
        )
        return output_of(folder / name, *arguments)

    return run


@needs("cc")
def test_the_provers_agree_with_each_other(run_check):
    assert run_check("cross_check", 3000, 1).endswith("all agree\n")


@needs("cc")
def test_a_quiet_win_has_answered_every_reply(run_check):
    assert run_check("replies_check", 200, 1).endswith("all answered\n")


@needs("cc")
def test_the_prover_agrees_with_plain_minimax(run_check):
    report = run_check("prover_check", 2000, 1, 8)
    positions, questions, larger, wins, zones, quiet_wins = map(int, re.findall(r"\d+", report))
    assert report.endswith("all agree\n")
    assert positions == 2000
    assert min(larger, wins, questions - wins, zones, quiet_wins) > positions


@pytest.mark.parametrize(("rows", "cols", "k", "outcome"), EMPTY_BOARDS)
def test_empty_boards_have_their_known_values(rows, cols, k, outcome):
    assert solve(Board.empty(rows, cols, k)).outcome == outcome


def opening(rng, rows, cols, k, marks):
    board = Board.empty(rows, cols, k)
    for _ in range(marks):
        board = board.play(rng.choice(board.legal_moves))
    return board


@pytest.mark.parametrize(("rows", "cols", "k"), [(5, 5, 4), (4, 7, 4), (6, 5, 4), (6, 7, 5)])
def test_an_outcome_is_that_of_the_best_move(rows, cols, k):
    """These are too large for minimax. A fresh table for each reply keeps the proofs apart."""
    rng = random.Random(rows * cols)
    for _ in range(4):
        board = opening(rng, rows, cols, k, 5)
        solution = Engine().solve(board)
        after = {
            cell: OPPOSITE[Engine().solve(board.play(cell)).outcome] for cell in board.legal_moves
        }
        best = max(after.values(), key=["loss", "draw", "win"].index)
        assert solution.outcome == best == after[solution.move], board.notation


@pytest.mark.parametrize(
    ("rows", "cols", "k", "outcome"),
    [(5, 5, 4, "draw"), (6, 5, 4, "win"), (7, 7, 5, "draw"), (9, 9, 4, "win")],
)
def test_the_smallest_table_still_finishes(rows, cols, k, outcome):
    engine = Engine(memory_mb=0.004)
    assert engine.solve(Board.empty(rows, cols, k), node_limit=5_000_000).outcome == outcome


@pytest.mark.parametrize("memory_mb", [0.1, 16])
def test_threads_reach_the_same_outcomes(memory_mb):
    engine = Engine(memory_mb, threads=3)
    assert engine.solve(Board.empty(4, 7, 4)).outcome == "draw"
    board = Board.empty(4, 9, 4).play(13).play(22)
    alone = Engine().solve(board)
    assert alone.nodes > 10_000  # enough for the threads to start
    assert engine.solve(board).outcome == alone.outcome


def test_a_node_limit_keeps_threads_repeatable():
    board = Board.empty(4, 7, 4)
    assert Engine(threads=2).solve(board, node_limit=10**6) == Engine().solve(board)


def test_an_engine_keeps_its_threads_in_a_pickle():
    assert (
        repr(pickle.loads(pickle.dumps(Engine(2, threads=3)))) == "Engine(memory_mb=2, threads=3)"
    )


@pytest.mark.parametrize("threads", [0, 257, 1.5, True, None])
def test_a_bad_count_of_threads_is_named(threads):
    with pytest.raises((TypeError, ValueError), match="threads must be"):
        Engine(threads=threads)


TIME_ON_OTHER_THREADS = """
import sys, time
from fastttt._cli import main
assert main(sys.argv[1:]) == 0
print(-time.thread_time() + time.process_time())
"""


@pytest.mark.parametrize("command", ["move", "analyze", "solve"])
def test_commands_start_the_threads_that_they_are_given(command):
    """This board takes long enough to prove that there is work to share."""
    arguments = sys.executable, "-c", TIME_ON_OTHER_THREADS, command, "4x7", "-k", 4, "--time", 60
    alone = float(output_of(*arguments).split()[-1])
    together = float(output_of(*arguments, "--threads", 2).split()[-1])
    assert alone < 0.001 < together


def test_a_search_that_was_cut_short_leaves_nothing_false():
    engine, board = Engine(), Board.empty(4, 8, 4)
    for _ in range(5):
        assert engine.solve(board, time_limit=0.002).outcome in (None, "draw")
    assert engine.solve(board).outcome == "draw"


@pytest.mark.parametrize("k", [5, 6, 7])
def test_a_node_limit_holds_on_the_largest_board(k):
    solution = Engine().solve(Board.empty(20, 20, k), node_limit=500)
    assert (solution.outcome, solution.move, solution.nodes) == (None, None, 500)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems set a larger least stack")
def test_a_proof_on_a_wide_board_fits_on_a_small_stack():
    outcomes = []
    thread = threading.Thread(target=lambda: outcomes.append(solve(Board.empty(9, 9, 4))))
    usual = threading.stack_size(128 << 10)
    try:
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert outcomes[0].outcome == "win"


@pytest.mark.parametrize("side", [12, 20])
def test_four_in_a_row_is_won_on_a_large_board(side):
    assert Engine().solve(Board.empty(side, side, 4), node_limit=50_000).outcome == "win"


@pytest.mark.parametrize("case", [7, 14, 16, 18])
def test_a_win_by_quiet_moves_has_a_proof_that_checks(case, tmp_path):
    lines = (ROOT / "tests" / "cases" / "wins.jsonl").read_text().splitlines()
    board = Board(json.loads(lines[case])["board"])
    assert Engine().solve(board, node_limit=100_000).outcome == "win"
    proof.write(board, tmp_path / "proof")
    assert proof.check(tmp_path / "proof")[1] == "win"


@pytest.mark.parametrize("moves", ["h8 a1 g7 k11", "h8 i9 i7 h9", "h8 i9 i7 j8 g9"])
def test_x_wins_these_gomoku_openings(moves):
    board = Board.empty(15, 15).after(moves)
    outcome = Engine().solve(board, node_limit=1_000_000).outcome
    assert outcome == ("win" if board.turn == "X" else "loss")


def test_a_cube_is_won_from_two_good_cells():
    board = Board.empty(16, 4, rules="cube").play(0).play(1).play(21).play(7)
    assert Engine().solve(board, node_limit=200_000).outcome == "win"
