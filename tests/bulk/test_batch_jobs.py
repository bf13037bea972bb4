"""Time limits, threads and progress in fastttt.batch, and from_boards."""

import threading

import numpy as np
import pytest
from support import run_python

from fastttt import Board, InvalidBoardError, Progress, batch

SEARCHES = [batch.values, batch.plies, batch.best_moves, batch.optimal_moves]
SMALL = batch.positions(3, 4, 3)[::97]


def easy_and_hard():
    """A win in one, an open board, a finished game, and another open board."""
    boards = np.zeros((4, 12, 12), np.int8)
    boards[[0, 2], 0, :4], boards[[0, 2], 5, 0:8:2], boards[2, 0, 4] = 1, -1, 1
    return boards


@pytest.mark.parametrize("search", SEARCHES)
def test_threads_and_ample_time_change_no_answer(search):
    expected = search(SMALL, k=3)
    assert type(expected) is np.ndarray
    assert np.array_equal(search(SMALL, k=3, threads=3), expected)
    for boards, k in (SMALL, 3), (SMALL[:0], 3), (batch.positions(), None):
        limited = search(boards, k=k, threads=2, time_limit=60)
        assert limited.mask.shape == limited.shape
        assert not limited.mask.any()
        assert np.array_equal(limited.data, search(boards, k=k))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("search", "proven"),
    [(batch.values, [1, -1]), (batch.plies, [1, 0]), (batch.best_moves, [4, -1])],
)
def test_what_runs_out_of_time_is_masked(search, proven, threads):
    found = search(easy_and_hard(), time_limit=0.2, threads=threads)
    assert found.tolist() == [proven[0], None, proven[1], None]
    assert np.asarray(found)[1] == found.filled()[1] == np.iinfo(found.dtype).min


def test_optimal_moves_are_masked_by_whole_rows():
    found = batch.optimal_moves(easy_and_hard()[1:3], time_limit=0.01)
    assert found.mask.sum(axis=1).tolist() == [144, 0]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("seconds", [0, 2e-5])
def test_a_tight_limit_never_shows_a_guess(search, seconds):
    cells = np.tile([1, -1, 1, -1] + [0] * 16, (100, 1))
    boards = np.random.default_rng(0).permuted(cells, axis=1).reshape(-1, 4, 5)
    batch.values(SMALL[:1], k=3)  # so that the table knows nothing of these
    found = search(boards, k=4, time_limit=seconds)
    assert found.mask.any()
    shown = ~found.mask.reshape(100, -1).any(axis=1)
    assert np.array_equal(found.data[shown], search(boards[shown], k=4))


@pytest.mark.parametrize("make", [np.zeros, np.ma.zeros])
def test_out_with_a_limit(make):
    out = make(2, np.int16)
    found = batch.best_moves(easy_and_hard()[1:3], out=out, time_limit=0)
    assert found.tolist() == [None, -1]
    assert np.shares_memory(found, out)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_comes_on_the_callers_thread(threads):
    seen = []

    def note(progress):
        assert threading.current_thread() is threading.main_thread()
        assert isinstance(progress, Progress)
        seen.append((progress.done, progress.nodes, progress.seconds, progress.total))

    batch.values(
        np.tile(easy_and_hard(), (2, 1, 1)), time_limit=0.1, threads=threads, progress=note
    )
    assert all(list(column) == sorted(column) for column in zip(*seen, strict=True))
    assert any(0 < done < 8 for done, *_ in seen)
    done, nodes, _, total = seen[-1]
    assert done == total == 8
    assert nodes > 0
    batch.values(np.zeros((5, 9)), progress=note)
    assert seen[-1][0] == 5


@pytest.mark.parametrize("threads", [1, 2])
def test_an_error_in_progress_ends_the_call(threads):
    before = threading.active_count()
    with pytest.raises(ZeroDivisionError):
        batch.values(easy_and_hard(), threads=threads, progress=lambda _: 1 / 0)
    assert threading.active_count() <= before


SEARCH_AT_EXIT = """
import threading, numpy
from fastttt import batch
began = threading.Event()
settings = {"threads": 2, "progress": lambda _: began.set()}
boards = numpy.zeros((4, 12, 12))
threading.Thread(target=batch.values, args=[boards], kwargs=settings, daemon=True).start()
began.wait()
"""


def test_python_exits_while_a_daemon_thread_searches():
    done = run_python("-c", SEARCH_AT_EXIT)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("threads", 0, ValueError),
        ("threads", 10**6, ValueError),
        ("threads", 1.5, TypeError),
        ("time_limit", -1, ValueError),
        ("time_limit", float("nan"), ValueError),
        ("progress", True, TypeError),
    ],
)
def test_bad_settings(side, name, value, kind):
    with pytest.raises(kind, match=name):
        batch.values(np.zeros((1, side, side)), **{name: value})


def test_from_boards_takes_any_form_and_keeps_the_turn():
    given = ["X../.O./...", Board("XX./.../...", "X"), [[0, 0, 2], [0] * 3, [0] * 3], "X" + "." * 8]
    boards, players = batch.from_boards(iter(given))
    assert boards.dtype == players.dtype == np.int8
    assert players.tolist() == [1, 1, 1, -1]
    assert boards[:, 0].tolist() == [[1, 0, 0], [1, 1, 0], [0, 0, -1], [1, 0, 0]]
    assert batch.best_moves(boards, players)[1] == 2
    assert batch.values(*batch.from_boards([])).shape == (0,)
    named = batch.from_boards([[["a", "b", "-"], ["-", "-", "a"]]], k=2, marks=("a", "b", "-"))
    assert named[0].tolist() == [[[1, -1, 0], [0, 0, 1]]]


@pytest.mark.parametrize(
    ("boards", "k", "kind", "message"),
    [
        ([Board.empty(4, 4), Board.empty(4, 4, 3)], None, InvalidBoardError, "row 1: .*pass k=3"),
        ([Board.empty(4, 4)], 3, InvalidBoardError, "row 0: .*k=4"),
        ([Board.empty(2, 5, 3)], None, InvalidBoardError, "row 0: .*pass k"),
        (["." * 9, "." * 16], None, InvalidBoardError, "row 1: this board is 4x4"),
        (["." * 9, "XXX......"], None, InvalidBoardError, "row 1: 3 X"),
        (["." * 9, None], None, TypeError, "row 1"),
        ("." * 9, None, TypeError, "a sequence of boards"),
        (Board(), None, TypeError, "a sequence of boards"),
    ],
)
def test_from_boards_refuses(boards, k, kind, message):
    with pytest.raises(kind, match=message):
        batch.from_boards(boards, k=k)
