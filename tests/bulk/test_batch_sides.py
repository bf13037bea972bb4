"""Who is to move, Connect Four's shapes, and to_planes."""

import numpy as np
import pytest

from fastttt import Board, InvalidBoardError, batch

RACE = np.array([[1, 1, 0, -1, -1, 0, 0, 0, 0]] * 2)  # X wins on 2, and O on 5
CALLS = [batch.values, batch.plies, batch.best_moves, batch.optimal_moves, batch.winners]


@pytest.mark.parametrize("rules", ["plain", "exact"])
@pytest.mark.parametrize(
    ("players", "marks", "moves"),
    [
        (1, None, [2, 2]),
        (2, None, [5, 5]),
        (np.int8(-1), None, [5, 5]),
        ([1, 2], None, [2, 5]),
        (np.array([2.0, -1.0]), None, [5, 5]),
        (["o", "X"], None, [5, 2]),
        (["O", 1], None, [5, 2]),
        ("b", ("a", "b", None), [5, 5]),
        (["b", "a"], ("a", "b", None), [5, 2]),
        ([-1, 1], ("a", "b", None), [5, 2]),
        ([0, 1], (0, 1, -1), [2, 5]),
        (1, (2, 1, 0), [5, 5]),
        ([1, -1], (2, 1, 0), [2, 5]),
    ],
)
def test_a_side_by_its_name_its_number_or_its_mark(players, marks, moves, rules):
    boards = np.array(marks, object)[RACE % 3 - 1] if marks else RACE
    assert batch.best_moves(boards, players, marks=marks, rules=rules).tolist() == moves


@pytest.mark.parametrize("players", [0, 3, 10**30, "-", [1, 0], ["X", "XO"], [1, None]])
def test_what_is_no_side(players):
    for call in batch.values, batch.to_planes:
        with pytest.raises(ValueError, match="players must be"):
            call(RACE, players)


@pytest.mark.parametrize("call", CALLS)
def test_connect_fours_shapes_need_rules(call):
    for shape in (42,), (6, 7), (7, 6):
        with pytest.raises(InvalidBoardError, match='rules="gravity"'):
            call(np.zeros((1, *shape)), k=4)
    with pytest.raises(InvalidBoardError, match="shape"):
        call(np.zeros((1, 42)), rules="plain")


def test_42_cells_under_gravity():
    cells = [0] * 28 + [2, 2, 2, 0, 0, 0, 0] + [1, 1, 1, 0, 0, 0, 0]
    assert batch.best_moves([cells], rules="gravity").tolist() == [38]
    assert batch.winners(np.reshape(cells, (1, 6, 7)), rules="plain").tolist() == [0]


@pytest.mark.parametrize("boards", [[Board(rules="misere")], Board(), [[0] * 9, Board()]])
def test_a_board_is_not_taken_for_its_marks_alone(boards):
    with pytest.raises(TypeError, match="from_boards"):
        batch.values(boards)


def test_to_planes_puts_the_side_to_move_first():
    planes = batch.to_planes(RACE, ["X", "O"])
    assert planes[0, ..., 0].tolist() == planes[1, ..., 1].tolist() == [[1, 1, 0], [0] * 3, [0] * 3]
    assert np.array_equal(batch.to_planes([Board("XX./OO./...", "O")]), planes[1:])
    assert batch.to_planes([]).shape == (0, 3, 3, 2)
    assert batch.to_planes(np.zeros((1, 4, 4, 4))).shape == (1, 16, 4, 2)


@pytest.mark.parametrize(
    ("row", "message"),
    [([3] + [0] * 8, "is 3"), ([1, 2, 1, -1] + [0] * 5, "both"), ([1, 1] + [0] * 7, "X has 2")],
)
def test_to_planes_refuses(row, message):
    with pytest.raises(InvalidBoardError, match=f"row 1: .*{message}"):
        batch.to_planes([[0] * 9, row])
