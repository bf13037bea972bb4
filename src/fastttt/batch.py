"""Exact answers for many boards in one call, as NumPy arrays.

`boards` has shape (N, n*n) or (N, rows, cols), with 0 for empty, 1 for X, and -1 or 2 for O, unless
`marks=(x, o, empty)` names other values. `players` is None, a side as Board takes it, or an array
of sides. Every row is checked as a single Board is, and an error names the first bad one.

The searching calls share their boards among `threads` threads, and call `progress` about
every 20 ms. With a `time_limit`, which is for each board, the result is a masked array, masked
where the answer was not proven in time.
"""

# ruff: noqa: E402
from __future__ import annotations

from ._bulk import require

require("numpy", "fastttt.batch")

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._bulk import answers
from ._bulk.arrays import Marks, Players, Rows
from ._bulk.boards import from_boards
from ._bulk.exploitability import Exploitability, Mistake, exploitability
from ._bulk.job import OnProgress
from ._bulk.planes import from_planes, to_planes
from ._bulk.positions import list_positions
from ._core.board import Board
from ._native import lib

__all__ = [
    "Exploitability",
    "Mistake",
    "best_moves",
    "exploitability",
    "from_boards",
    "from_planes",
    "optimal_moves",
    "plies",
    "positions",
    "to_planes",
    "values",
    "winners",
]


def best_moves(
    boards: ArrayLike,
    players: Players = None,
    *,
    k: int | None = None,
    marks: Marks = None,
    out: NDArray[np.int16] | None = None,
    rules: str | None = None,
    time_limit: float | None = None,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> NDArray[np.int16]:
    """Each board's best move, as fastttt.best_move with no time limit, or -1 if it is finished.

    `out`, an int16 array of shape (N,), gets the result. After an error it is unchanged.
    """
    rows = Rows(boards, players, k, rules, marks)
    if out is not None:
        _check_out(out, rows.count)
    moves = answers.answer(lib.TTT_BATCH_BEST_MOVE, rows, time_limit, threads, progress)
    if out is None:
        return moves
    out[:] = moves
    if isinstance(moves, np.ma.MaskedArray) and not isinstance(out, np.ma.MaskedArray):
        return np.ma.MaskedArray(out, moves.mask, fill_value=moves.fill_value)
    return out


def _check_out(out: object, count: int) -> None:
    if not isinstance(out, np.ndarray):
        raise arguments.wrong_type("out", "a NumPy array", out)
    if out.dtype.type is not np.int16:
        raise TypeError(f"out must hold int16, not {out.dtype.name}")
    if out.shape != (count,):
        raise ValueError(f"out must have shape ({count},), not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def values(
    boards: ArrayLike,
    players: Players = None,
    *,
    k: int | None = None,
    marks: Marks = None,
    rules: str | None = None,
    time_limit: float | None = None,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> NDArray[np.int8]:
    """Each board's proven value for the side to move: 1, 0 or -1, on a finished board too."""
    rows = Rows(boards, players, k, rules, marks)
    return answers.answer(lib.TTT_BATCH_VALUE, rows, time_limit, threads, progress)


def plies(
    boards: ArrayLike,
    players: Players = None,
    *,
    k: int | None = None,
    marks: Marks = None,
    rules: str | None = None,
    time_limit: float | None = None,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> NDArray[np.int16]:
    """How many moves each game lasts under best play: 0 once it is won, and -1 for a draw."""
    rows = Rows(boards, players, k, rules, marks)
    return answers.answer(lib.TTT_BATCH_PLIES, rows, time_limit, threads, progress)


def optimal_moves(
    boards: ArrayLike,
    players: Players = None,
    *,
    k: int | None = None,
    marks: Marks = None,
    rules: str | None = None,
    time_limit: float | None = None,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> NDArray[np.bool_]:
    """(N, cells), true for every move that keeps the value. A finished board has none."""
    rows = Rows(boards, players, k, rules, marks)
    return answers.answer(lib.TTT_BATCH_OPTIMAL, rows, time_limit, threads, progress)


def winners(
    boards: ArrayLike, *, k: int | None = None, marks: Marks = None, rules: str | None = None
) -> NDArray[np.int8]:
    """Who has won on each board: 1 for X, -1 for O and 0 for nobody."""
    return answers.winners(Rows(boards, None, k, rules, marks))


def positions(
    rows: int = 3,
    cols: int = 3,
    k: int | None = None,
    *,
    unique: bool = False,
    rules: str | None = None,
) -> NDArray[np.int8]:
    """Every position that play can reach with X first, fewest marks first, on up to 16 cells.

    The result is (N, rows, cols), with -1 for O, and includes finished positions. `unique` keeps
    only the Board.canonical() one of each set of symmetric positions.
    """
    if not isinstance(unique, (bool, np.bool_)):
        raise arguments.wrong_type("unique", "True or False", unique)
    empty = Board.empty(rows, cols, k, rules=rules)
    cells = np.frombuffer(list_positions(empty, bool(unique)), np.int8)
    return cells.reshape(-1, empty.rows, empty.cols)
