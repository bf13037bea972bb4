"""The memo in front of best_move may change its speed and nothing else."""

import inspect
import pickle
from decimal import Decimal
from enum import IntEnum

import pytest

from fastttt import Board, InvalidBoardError, _moves, best_move
from fastttt._bench.workloads import FORMS, positions


@pytest.fixture(autouse=True)
def empty_memo():
    _moves.forget()


def answer(board):
    try:
        return best_move(board)
    except (TypeError, ValueError) as error:
        return type(error), str(error)


@pytest.mark.parametrize(
    "form", [*FORMS.values(), lambda board: tuple(map(tuple, board.notation.split("/")))]
)
def test_a_second_sight_is_recalled_and_the_same(form, monkeypatch):
    first = [best_move(form(board)) for board in positions()]
    assert first == [best_move(board, time_limit=1) for board in positions()]
    monkeypatch.setattr(_moves, "_first_sight", None)
    assert [best_move(form(board)) for board in positions()] == first


def test_look_alikes_are_read_as_they_would_be_alone():
    Mark = IntEnum("Mark", {"EMPTY": 0, "O": 1, "X": 2})
    alike = [
        [1, 1, 0, 2, 2, 0, 0, 0, 0],
        list(map(Mark, [1, 1, 0, 2, 2, 0, 0, 0, 0])),
        [True, True, False, 2, 2, 0, 0, 0, 0],
        [1.0, Decimal(1), 0, 2, 2, 0, 0, 0, 0],
        [[1, 1, 0], [2, 2, 0], [0, 0, 0]],
        [[1, 1], [0, 2, 2, 0], [0, 0, 0]],
        [[1, 1, 0, 2, 2, 0, 0, 0, 0]],
        [["X", "O", "."], [".", ".", "."], [".", ".", "."]],
        [dict.fromkeys("XO."), [".", ".", "."], [".", ".", "."]],
        ["XO.", "...", "..."],
        [[], {}, set(), 0, 0, 0, 0, 0, 0],
    ]
    alone = []
    for board in alike:
        _moves.forget()
        alone.append(answer(board))
    for _ in range(2):
        assert list(map(answer, alike)) == alone


def test_other_arguments_bypass_it():
    for board in "XX./OO./...", Board("XX./OO./..."):
        assert (best_move(board), best_move(board, "O"), best_move(board)) == (2, 5, 2)
        with pytest.raises(InvalidBoardError):
            best_move(board, k=4)
        with pytest.raises(ValueError, match="time_limit"):
            best_move(board, time_limit=-1)
        with pytest.raises(TypeError, match="by name"):
            best_move(board, None, 3)


def test_a_list_that_changes_is_read_again():
    board = list("XX.OO....")
    assert best_move(board) == 2
    board[8] = "X"
    assert best_move(board) == 5


def test_it_is_bounded(monkeypatch):
    monkeypatch.setattr(_moves, "_MEMO_SIZE", 10)
    for board in positions()[:100]:
        best_move(board.notation)
    assert 0 < len(_moves._by_text) <= 10
    _moves.forget()
    best_move("XX.\nOO.\n..." + "\n" * 1000)
    best_move("XXX./OOO./..../....")
    assert not _moves._by_text


def test_it_passes_for_the_plain_function():
    parameters = inspect.signature(best_move).parameters
    assert list(parameters) == ["board", "player", "k", "time_limit"]
    assert parameters["k"].kind is inspect.Parameter.KEYWORD_ONLY
    assert "best cell" in best_move.__doc__
    assert pickle.loads(pickle.dumps(best_move)) is best_move
