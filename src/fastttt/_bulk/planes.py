"""Boards from the observations of other libraries."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arguments as arguments
from .._errors import InvalidBoardError
from .arrays import as_array

_LAYOUTS = ("openspiel", "pettingzoo", "pgx")


def from_planes(observations: ArrayLike, layout: str) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Turns observations into (boards, players), with cells in the order of the library's actions.

    "openspiel" is (N, 3, rows, cols), with the planes empty, O, X. "pettingzoo" and "pgx" are
    (N, rows, cols, 2) with the observer first, who is taken to be the side to move: O if it has
    fewer marks, and otherwise X.
    """
    if not isinstance(layout, str):
        raise arguments.wrong_type("layout", "a library's name", layout)
    if layout not in _LAYOUTS:
        names = ", ".join(_LAYOUTS)
        raise ValueError(f"layout must be one of {names}, not {arguments.brief(layout)}")
    array = as_array("observations", observations, "biuf", InvalidBoardError)
    by_mark = layout == "openspiel"
    axis, depth, shape = (1, 3, "(N, 3, rows, cols)") if by_mark else (3, 2, "(N, rows, cols, 2)")
    if array.ndim != 4 or array.shape[axis] != depth:
        raise InvalidBoardError(f"{layout} observations have shape {shape}, not {array.shape}")

    planes = np.moveaxis(array, axis, 0)
    ones = np.equal(planes, 1, order="C").view(np.int8)
    set_planes = ones.sum(axis=0, dtype=np.int8)
    wrong = (planes != ones).any(axis=0) | (set_planes != 1 if by_mark else set_planes > 1)
    if wrong.any():
        row, cell = divmod(int(wrong.argmax()), wrong[0].size)
        found = ", ".join(map(str, planes[:, row].reshape(depth, -1)[:, cell]))
        raise InvalidBoardError(
            f"row {row}: cell {cell} has the planes ({found}); "
            f"{'exactly' if by_mark else 'at most'} one may be 1, and the rest must be 0"
        )

    marks = ones[2] - ones[1] if by_mark else ones[0] - ones[1]
    lead = marks.sum(axis=(1, 2))
    players = np.where(lead > 0 if by_mark else lead < 0, np.int8(-1), np.int8(1))
    return marks if by_mark else marks * players[:, None, None], players
