"""The shortcut under odd objects, threads and the collector: no misreading, crash or leak."""

import gc
import itertools
import random
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum

import numpy as np
import pytest
from support import random_position, run_python

import fastttt
from fastttt import Board, InvalidBoardError, best_move
from fastttt._native import ffi, lib


def test_subclasses_and_enums_are_not_taken_for_what_they_equal():
    class Upside(list):
        def __iter__(self):
            return reversed(self[:])

    class Lying(str):
        def __eq__(self, other):
            return True

        __hash__ = str.__hash__

    mark = IntEnum("Mark", {"EMPTY": 0, "O": 1, "X": 2})
    numbers = [1, 1, 0, 2, 2, 0, 0, 0, 0]
    assert Board(Upside(numbers)) == Board(numbers[::-1])
    assert Board(Lying("XX./OO./...")) == Board([*map(np.str_, "XX.OO....")]) == Board(numbers)
    with pytest.raises(InvalidBoardError):
        best_move([*map(mark, numbers)])
    masked = np.ma.array([1, 1, 1, 2, 2, 1, 1, 1, 1], mask=[not number for number in numbers])
    assert Board(masked) == Board(numbers)


def test_arrays_are_read_whatever_their_layout():
    rows = np.array([[1, 1, 0], [-1, 0, 0], [0, 0, -1]])
    wide = np.repeat(np.repeat(rows, 2, 0), 2, 1)
    unaligned = np.frombuffer(b"\0" + rows.tobytes(), rows.dtype, offset=1)
    layouts = [rows.T, rows[::-1, ::-1], wide[::2, ::2], rows.ravel()[::-1], unaligned]
    layouts += [rows.astype(">i2"), np.asfortranarray(rows, object), np.broadcast_to(0, (3, 3))]
    for array in [*layouts, np.empty((3, 3), object), np.zeros((3, 3), "U1")]:
        assert Board(array) == Board(array.tolist())
    for shape in (10**9, 0), (10**9, 3), (10**12,), (3, 3, 1):
        with pytest.raises(InvalidBoardError):
            best_move(np.broadcast_to(0, shape))


def test_a_call_may_come_after_the_modules_have_gone():
    script = """
import codecs, os, fastttt
class Late:
    def __del__(self, best_move=fastttt.best_move, write=os.write, failure=Exception):
        try:
            best_move(self)
        except failure:
            write(1, b"refused")
codecs.register(lambda name, late=Late(): None)
"""
    assert run_python("-c", script).stdout == "refused"


def test_a_list_that_another_thread_changes_harms_no_later_call():
    board, done = [list("XX."), list("OO."), list("...")], threading.Event()

    def meddle():
        while not done.is_set():
            board[0].clear()
            board[0] += "XX."
            board[2] = [float(0)] * 3
            board[2] = list("...")

    thread = threading.Thread(target=meddle)
    thread.start()
    try:
        for _ in range(3000):
            with suppress(InvalidBoardError):
                assert best_move(board) == 2
    finally:
        done.set()
        thread.join()
    assert best_move(board) == 2


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="counts references")
def test_no_call_leaks():
    class Own(Board):
        pass

    large, row, odd = Board.empty(20, 20), ["X", "O", " "], object()
    held = [large, Board(), "XO./.../...", [row, row, [" "] * 3], np.zeros((3, 3)), [odd] * 9, odd]
    functions = [Board, Own, best_move, fastttt.heuristic_move, fastttt.analyze]

    def call_all():
        for function, source in itertools.product(functions, held[1:]):
            for options in {}, {"player": "O"}, {"k": odd}, {"marks": row}, {"marks": [odd] * 3}:
                with suppress(TypeError, ValueError):
                    function(source, **options)
        for cell in 399, (1, 1), np.int64(3), odd:
            with suppress(TypeError):
                after = Own(large).play(cell)
                assert (after[cell], after.turn, len(after.legal_moves)) == ("X", "O", 399)

    def counts():
        gc.collect()
        watched = [*held, row, Board, Own, large.legal_moves[-1]]
        return [*map(sys.getrefcount, watched)]

    call_all()
    before = counts()
    tracemalloc.start()
    sizes = []
    for _ in range(6):
        for _ in range(8):
            call_all()
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        after = counts()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert after == before
    assert min(np.diff(sizes)) < 2000  # Python's own caches grow now and then, and a leak always


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="counts references")
def test_the_counts_of_shared_objects_do_not_drift():
    """From Python 3.12 these are immortal, which a wheel built with older headers must heed."""
    shared, rounds = [None, True, False, NotImplemented, "X", "O", (), *range(257)], 200
    won, large = Board("XXX/OO./..."), Board.empty(15, 15)

    def call_all():
        best_move("XO./.X./..."), best_move([0] * 9, None, k=3), fastttt.heuristic_move(large)
        lib.ttt_engine_free(ffi.NULL)  # cffi's own code returns this None
        for board in won, large, large.play(7), Board.empty(4, 4):
            _ = board.legal_moves, board.rows, board.turn, board.winner, board.is_over, board[0]
            _ = board == won, board == 0
        with suppress(ValueError):
            won.play(8)

    def counts():
        gc.collect()
        return np.array([*map(sys.getrefcount, shared)])

    call_all()
    before = counts()
    for _ in range(rounds):
        call_all()
    assert abs(counts() - before).max() < (1 if sys.version_info >= (3, 12) else rounds / 4)


def test_legal_moves_do_not_depend_on_the_board_that_was_asked_before():
    rng = random.Random(0)
    sizes = [(20, 20, 9), (15, 15, 9), (4, 5, 4), (6, 6, 6)] * 5
    boards = [random_position(rng, *size, rng.randint(9, size[0] * size[1])) for size in sizes]
    boards += [board.play(rng.choice(board.legal_moves)) for board in boards]
    free = {b: tuple(cell for cell, mark in enumerate(b) if not mark) for b in boards}

    def ask(seed):
        asked = random.Random(seed).choices([b for b in boards if not b.is_over], k=300)
        return [board.legal_moves for board in asked] == [*map(free.get, asked)]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(ask, range(4)))


def test_a_collection_may_ask_for_moves_in_the_midst_of_a_call():
    small, large, seen = Board.empty(5, 5), Board.empty(20, 20), set()
    gc.callbacks.append(lambda *_: seen.add(small.legal_moves))
    thresholds = gc.get_threshold()
    gc.set_threshold(1)
    try:
        held = [large.legal_moves for _ in range(50)]
        gc.collect(0)
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()
    assert (set(held), seen) == ({tuple(range(400))}, {tuple(range(25))})
