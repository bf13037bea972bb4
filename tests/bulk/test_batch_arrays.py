"""The arrays that fastttt.batch takes and refuses."""

import numpy as np
import pytest

from fastttt import InvalidBoardError, batch

BOARDS = np.tile(batch.positions(), (3, 1, 1))  # more than are converted at a time
MOVES = batch.best_moves(BOARDS)
SIGNED = ["i1", "i2", "i4", "i8", "f2", "f4", "f8", "g", ">i2", ">i8", ">f4", ">f8"]
UNSIGNED = ["u1", "u2", "u4", "u8", ">u4"]
CALLS = [batch.best_moves, batch.values, batch.optimal_moves, batch.winners]


@pytest.mark.parametrize("dtype", SIGNED + UNSIGNED)
def test_any_number_type(dtype):
    assert (batch.best_moves((BOARDS % 3).astype(dtype)) == MOVES).all()
    assert (batch.best_moves((BOARDS + 5).astype(dtype), marks=(6, 4, 5)) == MOVES).all()
    if dtype in SIGNED:
        assert (batch.best_moves(BOARDS.astype(dtype)) == MOVES).all()


@pytest.mark.parametrize("dtype", ["i1", "i4", "f8"])
def test_any_layout(dtype):
    boards = BOARDS.astype(dtype)
    boards.flags.writeable = False
    unaligned = np.frombuffer(b"." + boards.tobytes(), dtype, offset=1).reshape(-1, 9)
    spaced = boards.repeat(2, axis=2)[:, :, ::2]
    for same in boards, unaligned, spaced, np.asfortranarray(boards), boards.tolist(), list(boards):
        assert (batch.best_moves(same) == MOVES).all()
    assert (batch.best_moves(boards[::-7]) == MOVES[::-7]).all()
    assert (batch.best_moves(np.broadcast_to(boards[99], (50, 3, 3))) == MOVES[99]).all()


@pytest.mark.parametrize(
    ("boards", "cells"), [([], 9), (np.zeros((0, 9)), 9), (np.zeros((0, 4, 5), np.int8), 20)]
)
def test_no_boards(boards, cells):
    found = [(call(boards).shape, call(boards).dtype) for call in CALLS]
    assert found == [((0,), "i2"), ((0,), "i1"), ((0, cells), "?"), ((0,), "i1")]


@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        *[("i8", value) for value in (3, -2, 255, 256, 257, 2**32 + 1, -(2**63))],
        *[("f8", value) for value in (0.5, 1 + 1e-15, 5e-324, 257.0, np.nan, np.inf, -np.inf)],
        ("u1", 255),
        ("u8", 2**64 - 1),
        (">i2", 256),
        ("f2", np.nan),
    ],
)
def test_other_values_are_never_marks(side, dtype, value):
    boards = np.zeros((8000, side * side), dtype)
    boards[7777:, 5] = value
    for call in CALLS:
        with pytest.raises(InvalidBoardError, match=f"^row 7777: cell 5 is {value}, .*marks"):
            call(boards)


@pytest.mark.parametrize("side", [3, 4])
def test_the_first_bad_row_is_named_whatever_its_fault(side):
    boards, players = np.zeros((9, side, side)), np.ones(9)
    boards[7, 0, 0] = 0.5
    boards[5, 0], boards[5, 1] = 1, -1
    with pytest.raises(InvalidBoardError, match=r"^row 5: .*both"):
        batch.values(boards, players)
    for players[3] in 0, 3, 257, 0.5, np.nan:
        with pytest.raises(
            ValueError, match=r"^row 3: players must be .* 1 for X and -1 or 2 for O"
        ):
            batch.values(boards, players)


def test_marks_of_other_kinds():
    for marks in ("red", "blue", ""), (1, 0, -1), (1.5, -1.5, np.nan), ("X", "O", None):
        x, o, empty = marks
        boards = np.array([empty, x, o])[BOARDS]
        assert (batch.best_moves(boards, marks=marks) == MOVES).all()


@pytest.mark.parametrize(
    ("dtype", "cell", "x"), [("i1", 1, 257), ("i1", 1, 1.5), ("u1", 255, -1), ("f2", 2048, 2049)]
)
def test_a_mark_is_not_rounded_to_fit_the_array(dtype, cell, x):
    with pytest.raises(InvalidBoardError, match=r"row 0: cell 0 .* not one of marks"):
        batch.values(np.array([[cell] + [0] * 8], dtype), marks=(x, 7, 0))


@pytest.mark.parametrize(
    ("boards", "options", "kind", "message"),
    [
        (None, {}, TypeError, "array or a list"),
        ("XO..X....", {}, TypeError, "array or a list"),
        ([["X"] + ["."] * 8], {}, TypeError, "integers or floats"),
        ([[10**30] * 9], {}, TypeError, "integers or floats"),
        (np.zeros((1, 9), bool), {}, TypeError, "not bool"),
        (np.zeros((1, 9), complex), {}, TypeError, "not complex"),
        (np.ma.masked_equal([[1] + [0] * 8], 1), {}, InvalidBoardError, "masked"),
        ([[0] * 9, [0] * 8], {}, InvalidBoardError, "row 1 has shape"),
        ([0] * 9, {}, InvalidBoardError, "single board in a list"),
        (np.zeros((3, 3)), {}, InvalidBoardError, "single board in a list"),
        (np.zeros((1, 3, 3, 2)), {}, InvalidBoardError, "shape"),
        (np.zeros((1, 21, 21)), {}, InvalidBoardError, "limit is 20"),
        (np.zeros((1, 0)), {}, InvalidBoardError, "at least 1"),
        (np.zeros((1, 2, 5)), {}, InvalidBoardError, "pass k"),
        (BOARDS, {"k": 4}, InvalidBoardError, "k is 4"),
        (BOARDS, {"players": "Z"}, ValueError, '"X" or "O"'),
        (BOARDS, {"players": True}, TypeError, "players"),
        (BOARDS, {"players": [1, -1]}, ValueError, "players must have shape"),
        (BOARDS, {"marks": (1, 1, 0)}, ValueError, "marks"),
        (BOARDS, {"marks": (1, 0)}, (TypeError, ValueError), "marks"),
        (BOARDS, {"marks": 3}, TypeError, "marks"),
        (BOARDS, {"out": MOVES.tolist()}, TypeError, "NumPy array"),
        (BOARDS, {"out": MOVES.astype(np.int8)}, TypeError, "int16"),
        (BOARDS, {"out": MOVES[1:]}, ValueError, "out must have shape"),
        (BOARDS, {"out": np.broadcast_to(MOVES, MOVES.shape)}, ValueError, "read-only"),
    ],
)
def test_bad_arguments(boards, options, kind, message):
    with pytest.raises(kind, match=message):
        batch.best_moves(boards, **options)


def test_out_may_be_strided_or_overlap_the_boards():
    wide = np.full((len(BOARDS), 2), 99, np.int16)
    out = wide[::-1, 0]
    assert batch.best_moves(BOARDS, out=out) is out
    assert (out == MOVES).all()
    assert (wide[:, 1] == 99).all()

    boards = BOARDS.copy()
    out = boards.reshape(-1)[-2 * len(boards) :].view(np.int16)
    assert (batch.best_moves(boards, out=out) == MOVES).all()


def test_an_error_changes_nothing():
    boards, out = BOARDS.astype(float), np.full(len(BOARDS), 99, np.int16)
    boards[-1] = 0.5
    before = boards.copy()
    with pytest.raises(InvalidBoardError):
        batch.best_moves(boards, out=out)
    assert (out == 99).all()
    assert (boards == before).all()


@pytest.mark.parametrize("marks", [("X", "O", 0), (1, -1, ""), (b"x", b"o", b".")])
def test_marks_of_mixed_types_in_a_list(marks):
    x, o, empty = marks
    assert batch.best_moves([[x, x, empty, o, o, *[empty] * 4]], marks=marks).tolist() == [2]


def test_an_array_of_bytes_with_marks():
    boards = np.frombuffer(b"xx.oo....", "S1").reshape(1, 9)
    assert batch.best_moves(boards, marks=(b"x", b"o", b".")).tolist() == [2]


@pytest.mark.parametrize(("cell", "found"), [(None, "object"), (2**70, "object"), ("X", "text")])
def test_a_list_that_is_not_all_numbers_names_the_row(cell, found):
    with pytest.raises(TypeError, match=f"not {found} as in row 1$"):
        batch.values([[0] * 9, [cell] + [0] * 8])


def test_advice_names_the_argument_that_a_batch_has():
    with pytest.raises(InvalidBoardError, match="pass players to say"):
        batch.values([[1, 1] + [0] * 7])
