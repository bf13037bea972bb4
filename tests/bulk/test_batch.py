"""The answers of fastttt.batch, against those for single boards."""

import itertools
import re
from collections import defaultdict

import numpy as np
import pytest
from support import cases, run_python

import fastttt
from fastttt import Board, InvalidBoardError, batch
from fastttt._bulk.answers import classic_table

SIGNS = {"X": 1, "O": -1, None: 0}
VALUES = {"win": 1, "draw": 0, "loss": -1}
CLASSIC = batch.positions().reshape(-1, 9)


def as_row(board):
    return np.array([SIGNS[mark] for mark in board], np.int8).reshape(board.rows, board.cols)


def assert_answers_match(boards, players, k=None):
    rows = np.array([as_row(board) for board in boards])
    found = [fastttt.analyze(board, time_limit=60) for board in boards]
    assert batch.values(rows, players, k=k).tolist() == [VALUES[one.outcome] for one in found]
    optimal = batch.optimal_moves(rows, players, k=k)
    assert [tuple(row.nonzero()[0]) for row in optimal] == [one.optimal_moves for one in found]
    moves = batch.best_moves(rows, players, k=k).tolist()
    for board, one, move in zip(boards, found, moves, strict=True):
        if board.is_over:
            assert move == -1
        elif rows.shape[1:] == (3, 3) and k is None:
            assert move == one.best_move
        else:
            chosen = next(option for option in one.moves if option.cell == move)
            assert (chosen.outcome, chosen.plies) == (one.outcome, one.plies)
    if players is None:
        assert batch.winners(rows, k=k).tolist() == [SIGNS[board.winner] for board in boards]


@pytest.mark.parametrize("player", [None, "X", "o"])
@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, None), (2, 3, 2), (1, 6, 3)])
def test_every_arrangement_is_answered_or_refused_as_a_single_board(rows, cols, k, player):
    boards = []
    for cells in itertools.product((0, 1, -1), repeat=rows * cols):
        row = np.array(cells, np.int8).reshape(rows, cols)
        try:
            boards.append(Board(row.tolist(), player, k=k))
        except InvalidBoardError as single:
            expected = re.sub("(pass|or) player ", r"\1 players ", f"row 0: {single}")
            with pytest.raises(InvalidBoardError) as many:
                batch.values([row], player, k=k)
            assert str(many.value) == expected
    assert_answers_match(boards, player, k)


@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, None), (3, 3, 2), (3, 4, 3)])
def test_each_row_has_its_own_player(rows, cols, k):
    rng = np.random.default_rng(0)
    arrays = rng.choice(batch.positions(rows, cols, k), 600)
    players = rng.choice([1, -1], 600)
    boards = [Board(a, "X" if p == 1 else "O", k=k) for a, p in zip(arrays, players, strict=True)]
    assert_answers_match(boards, players, k)


def test_larger_boards_match_the_known_scores():
    by_size = defaultdict(list)
    for case in cases("mnk"):
        board = Board(case["board"], case["player"], k=case["k"])
        if "scores" in case and board.rows * board.cols <= 20:
            by_size[board.rows, board.cols, board.k].append((board, case["scores"]))
    assert len(by_size) > 1
    for (_, _, k), group in by_size.items():
        rows, players = [as_row(b) for b, _ in group], [SIGNS[b.turn] for b, _ in group]
        scores = np.array([scores for _, scores in group], float)  # NaN where occupied
        best = np.nanmax(scores, axis=1)
        assert (batch.values(rows, players, k=k) == np.sign(best)).all()
        keeps = np.sign(scores) == np.sign(best)[:, None]
        assert (batch.optimal_moves(rows, players, k=k) == keeps).all()
        assert (scores[range(len(group)), batch.best_moves(rows, players, k=k)] == best).all()


def test_a_move_on_the_largest_board():
    boards = np.zeros((2, 20, 20), np.int8)
    boards[:, 19, 15:19], boards[:, 0, 0:6:2], boards[:, 19, 14] = 1, -1, -1
    boards[1, 19, 19] = 1
    assert batch.best_moves(boards).tolist() == [399, -1]
    assert batch.values(boards).tolist() == [1, -1]
    assert batch.winners(boards).tolist() == [0, 1]


@pytest.fixture
def on_both_paths():
    """Gives a call's result, or its error, with vectors and then without."""
    table = classic_table()
    if not table.use_vectors:
        pytest.skip("this processor has only the portable path")

    def run(*arguments):
        for table.use_vectors in True, False:
            try:
                yield batch.best_moves(*arguments).tobytes()
            except InvalidBoardError as error:
                yield str(error)

    yield run
    table.use_vectors = True


@pytest.mark.parametrize("code_of_o", [-1, 2])
def test_vectors_equal_the_portable_path_at_every_length_and_alignment(on_both_paths, code_of_o):
    rows = np.random.default_rng(1).permutation(np.where(CLASSIC < 0, code_of_o, CLASSIC))
    expected = np.array([batch.best_moves(row[None])[0] for row in rows])  # too few for vectors
    memory = np.full(rows.size + 64, 77, np.int8)
    for offset in range(32):
        boards = memory[offset : offset + rows.size].reshape(-1, 9)
        boards[:] = rows
        for length in [*range(550), len(rows)]:  # past two whole blocks
            assert list(on_both_paths(boards[:length])) == [expected[:length].tobytes()] * 2


def test_both_paths_find_a_bad_byte_wherever_it_is(on_both_paths):
    boards = np.zeros((275, 9), np.int8)
    bad_bytes = itertools.cycle([*range(-128, -1), *range(3, 128)])
    for cell, byte in zip(range(boards.size), bad_bytes, strict=False):
        boards.flat[cell] = byte
        vector, portable = on_both_paths(boards)
        assert vector == portable
        assert vector.startswith(f"row {cell // 9}: cell {cell % 9} is {byte},")
        boards.flat[cell] = 0


def test_rows_may_differ_in_their_code_for_o_but_no_row_has_both(on_both_paths):
    boards = CLASSIC[:1000].copy()
    boards[::3][boards[::3] < 0] = 2
    assert set(on_both_paths(boards)) == {batch.best_moves(CLASSIC[:1000]).tobytes()}
    boards[300] = [1, 2, -1, 0, 1, 0, 0, 0, 0]
    with pytest.raises(InvalidBoardError) as single:
        Board(boards[300].tolist())
    assert set(on_both_paths(boards)) == {f"row 300: {single.value}"}


def test_nothing_is_read_beyond_the_rows():
    """The rows touch a page that may not be read, so a stray load ends the process."""
    pytest.importorskip("resource", reason="needs mprotect")
    program = """if True:
        import ctypes, mmap, numpy as np
        from fastttt import batch
        page = mmap.PAGESIZE
        memory = np.frombuffer(mmap.mmap(-1, 4 * page), np.int8)
        for guard in 0, 3 * page:
            start = ctypes.c_void_p(memory.ctypes.data + guard)
            assert ctypes.CDLL(None).mprotect(start, ctypes.c_size_t(page), 0) == 0
        for count in range(1, 550):
            for start in page, 3 * page - 9 * count:
                batch.best_moves(memory[start : start + 9 * count].reshape(-1, 9))
    """
    result = run_python("-c", program)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    "call",
    [
        "batch.best_moves(np.zeros((2, 12, 12)))",
        "batch.values(np.zeros((2, 12, 12)))",
        "batch.values(np.zeros((3, 12, 12)), threads=2)",
        "batch.optimal_moves(np.zeros((2, 12, 12)))",
        "batch.best_moves(np.zeros((10**5, 3, 4), np.int8))",
        "batch.winners(np.broadcast_to(np.int8(0), (10**8, 20, 20)))",
        "fastttt.playouts('.' * 9, 10**15)",
        "fastttt.playouts('.' * 400, 10**15)",
    ],
)
def test_ctrl_c_ends_a_long_call(call):
    program = f"""if True:
        import signal, threading, numpy as np, fastttt
        from fastttt import batch
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("interrupted", batch.values(np.zeros((1, 4, 4)), k=3))
    """
    result = run_python("-c", program)
    assert (result.stdout, result.stderr) == ("interrupted [1]\n", "")


@pytest.mark.parametrize(("module", "missing"), [("batch", "numpy"), ("env", "gymnasium")])
def test_a_missing_extra_says_what_to_install(module, missing):
    result = run_python(
        "-c", f"import sys; sys.modules[{missing!r}] = None; import fastttt.{module}"
    )
    assert f"fastttt.{module} needs {missing}: pip install {missing}" in result.stderr
