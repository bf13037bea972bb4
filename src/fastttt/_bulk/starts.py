"""Reads the positions that an environment's games are to start from."""

from __future__ import annotations

from collections.abc import Sized
from typing import Any

import numpy as np

from .._core.board import Board
from .._errors import GameOverError, InvalidBoardError
from .._rules import RULE_SETS
from .answers import winners
from .arrays import Array, Rows, Sides, as_array, refuse_first
from .boards import read_boards


def read_starts(empty: Board, chosen: Array, boards: Any, players: Any) -> Array:
    """A row for each game, with the engine's codes for its cells and then for its turn.

    `boards` and `players` each give one for every game, or one for all.
    """
    count, size = len(chosen), empty.rows * empty.cols
    signs = _signs(players, count)
    cells = _numbers(np.zeros(size) if boards is None else boards, empty, count)
    if cells is None:
        cells, signs = _read_each(boards, signs, empty, count)
    cells = np.broadcast_to(cells, (count, empty.rows, empty.cols))
    rows = Rows(cells, signs, empty.k, empty.rules)
    is_won = winners(rows) != 0
    codes = rows.whole()[0].reshape(count, size) % 3
    refuse_first(chosen & (is_won | codes.all(axis=1)), lambda _: "the game is over", GameOverError)
    o_moves = (codes == 1).sum(axis=1) > (codes == 2).sum(axis=1) if signs is None else signs < 0
    return np.column_stack([codes, 1 + o_moves]).astype(np.uint8, order="C")


def _signs(players: Any, count: int) -> Array | None:
    if players is None:
        return None
    signs = Sides(players).signs()
    if len(signs) not in (1, count):
        raise ValueError(f"players must give one side, or {count}, not {len(signs)}")
    return np.broadcast_to(signs, count)


def _numbers(boards: Any, empty: Board, count: int) -> Array | None:
    """As (1 or count, rows, cols), or None if they are not numbers."""
    try:
        array = as_array("boards", boards, error=InvalidBoardError)
    except (TypeError, InvalidBoardError):
        return None
    rows, cols = empty.rows, empty.cols
    shapes: list[tuple[int, ...]] = [(rows, cols), (rows * cols,)]
    shapes += [(cols, cols, cols)] * RULE_SETS[empty.rules].layered
    if array.shape not in shapes and not (array.shape[1:] in shapes and len(array) in (1, count)):
        raise InvalidBoardError(f"boards must have shape {count, rows, cols}, not {array.shape}")
    return array.reshape(-1, rows, cols)


def _read_each(boards: Any, signs: Array | None, empty: Board, count: int) -> tuple[Array, Array]:
    is_one = isinstance(boards, (str, bytes, Board)) or not isinstance(boards, Sized)
    sources = [boards] if is_one or (count == 1 and len(boards) > 1) else list(boards)
    if len(sources) not in (1, count):
        raise ValueError(f"boards must give one position, or {count}, not {len(sources)}")
    for row, source in enumerate(sources):
        if isinstance(source, Board) and (source.k, source.rules) != (empty.k, empty.rules):
            own, used = (f"k={board.k} and rules={board.rules!r}" for board in (source, empty))
            raise InvalidBoardError(f"row {row}: this board has {own}, and the games have {used}")
    if signs is not None and len(sources) == 1:
        sources *= count if np.ptp(signs) else 1
    players = [None] * count if signs is None else ["X" if sign > 0 else "O" for sign in signs]
    cells, signs = read_boards(sources, players, empty.k, empty.rules)
    if cells.shape[1:] != (empty.rows, empty.cols):
        sizes = f"{cells.shape[1]}x{cells.shape[2]}, and the games are {empty.rows}x{empty.cols}"
        raise InvalidBoardError(f"the boards are {sizes}")
    return cells, np.broadcast_to(signs, count)
