"""Every public call, at its deepest, on a thread with musl's default stack of 128 KiB."""

import pytest
from support import run_python

PROGRAM = """
import pickle, random, sys, threading
import fastttt
from fastttt import Board, Engine, reference

def late(rows, cols, k, free, rules=None):
    board = Board.empty(rows, cols, k, rules=rules)
    for cell in random.Random(0).sample(range(rows * cols), rows * cols):
        if len(board.legal_moves) > free and cell in board.legal_moves:
            board = board if board.play(cell).is_over else board.play(cell)
    return board

def nested(depth):
    board = "X"
    for _ in range(depth):
        board = [board]
    return board

def refused(call, *arguments):
    try:
        call(*arguments)
    except (ValueError, TypeError):
        return
    raise AssertionError("not refused")

GAMES = [(20, 20, 20), (20, 20, 5), (20, 20, 4), (1, 20, 3), (8, 8, 5), (3, 3, 3)]
BOARDS = [late(*game, free) for game in GAMES for free in (400, 40)]
BOARDS += [late(20, 20, 5, 380, rules) for rules in ("misere", "exact", "torus")]
BOARDS += [Board.empty(*size, rules="gravity") for size in ((6, 7), (20, 20, 20))]
BOARDS += [Board.empty(16, 4, rules="cube"), Board.empty(20, 20, 20, rules="misere")]
BOARDS = list(dict.fromkeys(board for board in BOARDS if not board.is_over))

def boards():
    for board in BOARDS:
        again = Board(str(board), board.turn, k=board.k, rules=board.rules)
        assert again == pickle.loads(pickle.dumps(board))
        board.canonical(), board.winning_cells, board.legal_moves, board._repr_svg_()
        fastttt.heuristic_move(board), fastttt.playouts(board, 10), fastttt.perft(board, 2)
    for junk in nested(100_000), "[" * 5000, "[" * 500 + "]" * 500, "(" * 150 + "1" + ")" * 150:
        refused(Board, junk)

def searches():
    engine = Engine(1)
    for board in BOARDS:
        for search in engine.best_move, engine.analyze, engine.solve:
            search(board, node_limit=1000, time_limit=0.05, progress=lambda _: None)
        for search in fastttt.best_move, fastttt.solve:
            search(board, time_limit=0.005)
        fastttt.analyze(board, time_limit=0.005)._repr_svg_()
        fastttt.choose_move(board, level="hard", time_limit=0.005)
        fastttt.winning_moves(board, within=5, time_limit=0.005)
        fastttt.review(board, board.legal_moves[:1], time_limit=0.005)
    engine.clear()

def arrays():
    import numpy as np
    from fastttt import batch
    for board in late(20, 20, 20, 12), late(20, 20, 7, 8), Board():
        cells = np.reshape([".XO".index(mark or ".") for mark in board], (1, board.rows, -1))
        for call in batch.values, batch.best_moves, batch.optimal_moves:
            call(cells, board.turn, k=board.k)
    batch.winners(np.zeros((2, 20, 20))), batch.from_planes(np.zeros((2, 20, 20, 2)), "pgx")
    batch.values(*batch.from_boards(["." * 400] * 2), time_limit=0.01, threads=2)
    batch.positions(2, 5, 3, rules="exact", unique=True), batch.exploitability(batch.best_moves)

def environments():
    from fastttt.env import VectorEnv
    for side in 3, 20:
        env = VectorEnv(2, side, side, opponent="perfect")
        env.reset(seed=0)
        for cell in range(9):
            env.step([cell, cell])

def proofs():
    import tempfile
    from fastttt import proof
    with tempfile.TemporaryDirectory() as folder:
        for board in Board.empty(20, 20, 3), Board.empty(20, 20, 20), Board.empty(4, 4):
            proof.write(board, folder + "/proof")
            proof.check(folder + "/proof")

def the_reference():
    reference.best_move(Board()), reference.best_move(late(20, 20, 20, 2))

def perft():
    fastttt.perft(Board.empty(20, 20, 20), 400)

def run():
    globals()[sys.argv[1]]()
    print("done")

if sys.argv[1] in ("arrays", "environments"):
    import fastttt.env  # how deep NumPy's import goes is not ours to test
threading.stack_size(128 * 1024)
thread = threading.Thread(target=run, daemon=True)
thread.start()
if sys.argv[1] == "perft":  # it never ends, but is at its deepest at once
    thread.join(0.5)
    print("done" if thread.is_alive() else "ended")
else:
    thread.join()
"""


@pytest.mark.parametrize(
    "calls", ["boards", "searches", "arrays", "environments", "proofs", "the_reference", "perft"]
)
def test_no_call_overflows_a_small_stack(calls):
    if calls in ("arrays", "environments"):
        pytest.importorskip("gymnasium")
    done = run_python("-X", "faulthandler", "-c", PROGRAM, calls)
    assert (done.returncode, done.stdout) == (0, "done\n"), done.stderr
