"""Boards to observations, and back from those of other libraries."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arguments as arguments
from .._core.board import Board
from .._errors import InvalidBoardError
from .arrays import Array, Players, Sides, as_array, refuse_first, size_of

_SIGNS = {None: 0, "X": 1, "O": -1}
_CONNECT_FOUR = "openspiel_connect_four"


def to_planes(boards: ArrayLike | Sequence[Board], players: Players = None) -> NDArray[np.int8]:
    """The environment's observations: (N, rows, cols, 2), with the side to move's marks first.

    No rules are applied, so this serves every game, and checks only the marks and their counts.
    """
    held: Any = boards
    if isinstance(boards, Sequence) and held and all(isinstance(one, Board) for one in held):
        players = [one.turn for one in held] if players is None else players
        boards = [np.reshape([_SIGNS[mark] for mark in one], (one.rows, one.cols)) for one in held]
    array = as_array("boards", boards, error=InvalidBoardError)
    if array.ndim != 3:
        rules = "gravity" if array.shape[1:] == (42,) else "cube" if array.ndim == 4 else None
        size = size_of(array.shape, rules)
        array = array.reshape(len(array), *size)
    x, o, twos = array == 1, array == -1, array == 2
    refuse_first(
        ~(x | o | twos | (array == 0)),
        lambda *at: f"the cell ({at[1]}, {at[2]}) is {array[at]}, which is not 0, 1, -1 or 2",
    )
    refuse_first(o.any(axis=(1, 2)) & twos.any(axis=(1, 2)), lambda _: "O is both -1 and 2")
    o |= twos
    if players is None:
        signs = _players(x.view(np.int8) - o, least_lead=-1)
    else:
        sides = Sides(players)
        sides.check_count(len(array))
        signs = sides.signs()
    swapped = (x | o) & (signs < 0).reshape(-1, 1, 1)
    return np.stack([x ^ swapped, o ^ swapped], axis=-1).view(np.int8)


def from_planes(observations: ArrayLike, layout: str) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Turns observations into (boards, players). Planes that are not of `layout` are refused.

    "openspiel" is (N, 3, rows, cols), with the planes empty, O, X. "openspiel_connect_four" has
    X, O, empty and the bottom row first, and its boards come back the right way up.
    "openspiel_gomoku" is (N, 3, cells), with X, O and whether X is to move. "pettingzoo" and "pgx"
    are (N, rows, cols, 2) with the observer first, who is taken to be the side to move: O if it has
    fewer marks, and otherwise X.
    """
    if not isinstance(layout, str):
        raise arguments.wrong_type("layout", "a library's name", layout)
    if layout not in _READERS:
        names = ", ".join(_READERS)
        raise ValueError(f"layout must be one of {names}, not {arguments.brief(layout)}")
    array = as_array("observations", observations, "biuf", InvalidBoardError)
    try:
        return _READERS[layout](array)
    except InvalidBoardError as error:
        others = " or ".join(f'"{name}"' for name in _READERS if _fits(array, name))
        advice = f". They would fit {others}" if others else ""
        raise InvalidBoardError(f"{error}, so these are not {layout} planes{advice}") from None


def _openspiel(array: Array) -> tuple[Array, Array]:
    _, o, x = _planes(array, 1, "(N, 3, rows, cols)", fills=True)
    # Connect Four's planes pass for these where a third of the cells are free.
    if len(array) and array.shape[2:] == (6, 7) and _fits(array, _CONNECT_FOUR):
        raise InvalidBoardError("the first two planes are stacked up as in Connect Four")
    return x - o, _players(x - o, least_lead=-1)


def _connect_four(array: Array) -> tuple[Array, Array]:
    x, o, _ = _planes(array, 1, "(N, 3, rows, cols)", fills=True)
    boards = (x - o)[:, ::-1].copy()
    floats = (boards[:, :-1] != 0) & (boards[:, 1:] == 0)
    refuse_first(floats, lambda _, row, col: f"the mark at ({row}, {col}) floats")
    return boards, _players(boards)


def _gomoku(array: Array) -> tuple[Array, Array]:
    """The library's own shape is flat. A square, or a cube as its layers, is read too."""
    if array.ndim in (3, 5) and array.shape[1] == 3:
        size = math.prod(array.shape[2:])
        cols = array.shape[4] if array.ndim == 5 else 3 if size == 27 else math.isqrt(size)
        if size and size in (cols**2, cols**3):
            array = array.reshape(len(array), 3, size // cols, cols)
    if array.ndim != 4 or array.shape[1] != 3:
        raise InvalidBoardError(f"the shape must be (N, 3, n*n), not {array.shape}")
    x, o = _planes(np.moveaxis(array[:, :2], 1, 3), 3, "(N, 3, n*n)")
    players = _players(x - o)
    # The third plane is 0 in a finished game too, so only its ones tell whose turn it is.
    turn = array[:, 2]
    fits = (turn == 0).all(axis=(1, 2)) | (turn == 1).all(axis=(1, 2)) & (players == 1)
    refuse_first(~fits, lambda _: "the third plane must be all 0, or all 1 with X to move")
    return x - o, players


def _observer_first(array: Array) -> tuple[Array, Array]:
    own, other = _planes(array, 3, "(N, rows, cols, 2)")
    marks = own - other
    players = np.where(marks.sum(axis=(1, 2)) < 0, np.int8(-1), np.int8(1))
    return marks * players[:, None, None], players


_READERS: dict[str, Callable[[Array], tuple[Array, Array]]] = {
    "openspiel": _openspiel,
    "pettingzoo": _observer_first,
    "pgx": _observer_first,
    _CONNECT_FOUR: _connect_four,
    "openspiel_gomoku": _gomoku,
}


def _fits(array: Array, layout: str) -> bool:
    with suppress(InvalidBoardError):
        return bool(_READERS[layout](array))
    return False


def _planes(array: Array, axis: int, shape: str, fills: bool = False) -> Array:
    """As int8, planes first. They are X's and O's, and with `fills` the empty cells' too."""
    if array.ndim != 4 or array.shape[axis] != 2 + fills:
        raise InvalidBoardError(f"the shape must be {shape}, not {array.shape}")
    planes = np.moveaxis(array, axis, 0)
    ones: Array = np.equal(planes, 1, order="C").view(np.int8)
    set_planes = ones.sum(axis=0, dtype=np.int8)

    def fault(number: int, row: int, col: int) -> str:
        found = ", ".join(map(str, planes[:, number, row, col]))
        return (
            f"cell {row * planes.shape[3] + col} has the planes ({found}); "
            f"{'exactly' if fills else 'at most'} one may be 1, and the rest must be 0"
        )

    refuse_first((planes != ones).any(axis=0) | (set_planes > 1) | (set_planes < fills), fault)
    return ones


def _players(boards: Array, least_lead: int = 0) -> Array:
    lead = boards.sum(axis=(1, 2))
    refuse_first(
        (lead < least_lead) | (lead > 1),
        lambda row: f"X has {(boards[row] > 0).sum()} marks and O has {(boards[row] < 0).sum()}",
    )
    return np.where(lead > 0, np.int8(-1), np.int8(1))
