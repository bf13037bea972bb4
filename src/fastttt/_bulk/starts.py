"""Reads the positions that an environment's games are to start from."""

from __future__ import annotations

from collections.abc import Sized
from typing import Any

import numpy as np

from .._core.board import _CELLS, _IS_OVER, _TURN, Board
from .._errors import GameOverError, InvalidBoardError
from .._rules import RULE_SETS
from .answers import winners
from .arrays import Array, Rows, Sides, as_array, refuse_first
from .boards import read_boards


def read_starts(empty: Board, chosen: Array, boards: Any, players: Any) -> Array:
    """A row for each game, with the bytes of its Board. The `chosen` may not be finished.

    `boards` and `players` each give one for every game, or one for all.
    """
    count, signs = len(chosen), None if players is None else Sides(players).signs()
    if signs is not None and len(signs) not in (1, count):
        raise ValueError(f"players must give one side, or {count}, not {len(signs)}")
    boards = empty if boards is None else boards
    cells = _numbers(boards, empty, count)
    if cells is None:
        starts = _pack_each(empty, _sources(boards, count), signs)
    elif RULE_SETS[empty.rules].k_in_a_row:
        starts = _pack_all(empty, cells, signs)
    else:
        starts = _pack_each(empty, list(cells), signs)
    starts = np.broadcast_to(starts, (count, len(empty._bytes)))
    refuse_first(chosen & (starts[:, _IS_OVER] != 0), lambda _: "the game is over", GameOverError)
    return np.ascontiguousarray(starts)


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


def _sources(boards: Any, count: int) -> list[Any]:
    is_one = isinstance(boards, (str, bytes, Board)) or not isinstance(boards, Sized)
    sources = [boards] if is_one or (count == 1 and len(boards) > 1) else list(boards)
    if len(sources) not in (1, count):
        raise ValueError(f"boards must give one position, or {count}, not {len(sources)}")
    return sources


def _pack_all(empty: Board, cells: Array, signs: Array | None) -> Array:
    """With no Board for each. The engine judges them again, so a winner need not be named."""
    if signs is not None:
        count = max(len(cells), len(signs))
        cells, signs = np.broadcast_to(cells, (count, *cells.shape[1:])), np.resize(signs, count)
    rows = Rows(cells, signs, empty.k, empty.rules)
    is_won = winners(rows) != 0
    codes = rows.whole()[0].reshape(rows.count, rows.size) % 3
    o_moves = (codes == 1).sum(axis=1) > (codes == 2).sum(axis=1) if signs is None else signs < 0
    starts = np.tile(np.frombuffer(empty._bytes, np.uint8), (rows.count, 1))
    starts[:, _CELLS:], starts[:, _TURN] = codes, 1 + o_moves
    starts[:, _IS_OVER] = is_won | codes.all(axis=1)
    return starts


def _pack_each(empty: Board, sources: list[Any], signs: Array | None) -> Array:
    if signs is None:
        return _pack(empty, sources, [None] * len(sources))
    if len(sources) == 1:  # read once for each side
        sides, which = np.unique(signs, return_inverse=True)
        return _pack(empty, sources * len(sides), list(sides))[which]
    return _pack(empty, sources, list(np.resize(signs, len(sources))))


def _pack(empty: Board, sources: list[Any], signs: list[Any]) -> Array:
    players = [None if sign is None else "X" if sign > 0 else "O" for sign in signs]
    packed = bytearray()
    for row, board in enumerate(read_boards(sources, players, empty.k, empty.rules)):
        if board._bytes[:_TURN] != empty._bytes[:_TURN]:
            own, used = (
                f"{b.rows}x{b.cols} with k={b.k} and rules={b.rules!r}" for b in (board, empty)
            )
            raise InvalidBoardError(f"row {row}: this board is {own}, and the games are {used}")
        packed += board._bytes
    return np.frombuffer(packed, np.uint8).reshape(len(sources), -1)
