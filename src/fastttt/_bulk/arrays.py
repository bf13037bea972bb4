"""Reads arrays of boards as people hold them, and hands the engine plain int8 rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arguments as arguments
from .._core.board import Board
from .._errors import InvalidBoardError, Mend
from .._native import lib
from .._read.marks import marks_from

Array = NDArray[Any]
Marks = Sequence[object] | None
Players = str | ArrayLike | None

_NO_MARK = 3  # stands for whatever is no mark, so that the engine finds the first bad row
_CUBES = {(27,): 3, (3, 3, 3): 3, (64,): 4, (4, 4, 4): 4}  # the side, by a board's shape
_CELLS_TO_CONVERT = 2**16  # at a time, which keeps the temporary arrays in cache
_CELLS_TO_PASS = 2**24  # at a time, which lets Ctrl-C through


def as_array(
    name: str, value: object, kinds: str = "iuf", error: type[ValueError] = ValueError
) -> Array:
    """An array whose dtype is one of `kinds`. It is `value` itself if that is an array."""
    if type(value) is np.ndarray:
        array = value
    elif isinstance(value, (str, bytes)) or not (
        hasattr(value, "__array__") or isinstance(value, Sequence)
    ):
        raise arguments.wrong_type(name, "an array or a list", value)
    elif hasattr(value, "filled") and np.ma.is_masked(value):
        raise error(f"some of {name} are masked; say what they are with .filled()")
    else:
        try:
            array = np.asarray(value)
        except ValueError:
            raise error(f"{name} is not rectangular{_odd_row(value)}") from None
        if array.dtype.kind in "SU" and "O" in kinds and isinstance(value, Sequence):
            array = np.asarray(value, object)  # or the 0 in ["X", 0] would become "0"
    if array.dtype.kind not in kinds:
        wanted = "integers or floats of a NumPy type" if "f" in kinds else "integers"
        found = "text" if array.dtype.kind in "SU" else array.dtype.name
        raise TypeError(f"{name} must hold {wanted}, not {found}{_foreign_row(value, kinds)}")
    return array


def refuse_first(
    wrong: Array, fault: Callable[..., str], error: type[ValueError] = InvalidBoardError
) -> None:
    """Raises if anything is `wrong`. `fault` gets the index of the first, row number and all."""
    if wrong.any():
        index = np.unravel_index(wrong.argmax(), wrong.shape)
        raise error(f"row {index[0]}: {fault(*index)}")


def _foreign_row(rows: object, kinds: str) -> str:
    """In a list, one row can spoil the type of them all."""
    if isinstance(rows, (list, tuple)):
        for number, row in enumerate(rows):
            if np.asarray(row).dtype.kind not in kinds:
                return f" as in row {number}"
    return ""


def _odd_row(rows: Any) -> str:
    shapes = []
    for number, row in enumerate(rows):
        try:
            shapes.append(np.shape(row))
        except ValueError:
            return f": row {number} has parts of different lengths"
        if shapes[-1] != shapes[0]:
            return f": row {number} has shape {shapes[-1]}, and row 0 has {shapes[0]}"
    return ""


class Rows:
    """The arguments of a batch call, checked in all but their contents."""

    def __init__(
        self,
        boards: ArrayLike,
        players: Players,
        k: int | None,
        rules: str | None,
        marks: Marks = None,
    ) -> None:
        self._marks = None if marks is None else _three_marks(marks)
        kinds = "iuf" if marks is None else "iufSUO"
        self._boards = as_array("boards", boards, kinds, InvalidBoardError)
        self.empty = Board.empty(*size_of(self._boards.shape, rules), k, rules=rules)
        self.size = self.empty.rows * self.empty.cols
        self.count = len(self._boards)

        self.player, self._players = 0, None
        if players is None or isinstance(players, str):
            self.player = arguments.player_code(players)
        else:
            self._players = as_array("players", players)
            if self._players.shape != (self.count,):
                shape = self._players.shape
                raise ValueError(f"players must have shape ({self.count},), not {shape}")

    def chunks(self) -> Iterator[tuple[int, Array, Array | None]]:
        """The first row's number, the cells and the players, as contiguous int8 arrays."""
        boards = self._boards
        ready = boards.dtype == np.int8 and boards.flags.c_contiguous and self._marks is None
        step = (_CELLS_TO_PASS if ready else _CELLS_TO_CONVERT) // self.size
        for start in range(0, self.count, step):
            yield start, *self._codes(slice(start, start + step))

    def whole(self) -> tuple[Array, Array | None]:
        return self._codes(slice(None))

    def _codes(self, part: slice) -> tuple[Array, Array | None]:
        boards, players, marks = self._boards[part], self._players, self._marks
        cells = _narrow(boards) if marks is None else _translate(boards, marks)
        return cells, None if players is None else _narrow(players[part])

    def refuse(self, row: int) -> NoReturn:
        """Raises the error of a row that the engine has refused."""
        player = (None, "X", "O")[self.player]
        if self._players is not None:
            sign = self._players[row]
            if sign not in (1, -1):
                raise ValueError(f"row {row}: players must be 1 for X or -1 for O, not {sign}")
            player = "X" if sign == 1 else "O"
        codes = self._codes(slice(row, row + 1))[0].reshape(self.empty.rows, self.empty.cols)
        unknown = np.flatnonzero((codes < -1) | (codes > 2))
        if unknown.size:
            cell = int(unknown[0])
            known = "0, 1, -1 or 2; pass marks=(x, o, empty) to name other values"
            shown = repr(self._boards[row].item(cell))[:30]
            wanted = known if self._marks is None else "one of marks"
            raise InvalidBoardError(f"row {row}: cell {cell} is {shown}, which is not {wanted}")
        try:
            Board(codes.tolist(), player, k=self.empty.k, rules=self.empty.rules)
        except InvalidBoardError as error:
            mend = (Mend("players", hint=m.hint) if m.option == "player" else m for m in error.mend)
            raise InvalidBoardError(f"row {row}: {error.cause}", *mend) from None
        raise RuntimeError(f"row {row} changed while it was being read")


def size_of(shape: tuple[int, ...], rules: object) -> tuple[int, int]:
    """The rows and columns of each board in an array of this shape."""
    is_cube = arguments.rules_code(rules) == lib.TTT_CUBE
    if is_cube and shape[1:] in _CUBES:
        return _CUBES[shape[1:]] ** 2, _CUBES[shape[1:]]
    if shape == (0,):
        return 9 if is_cube else 3, 3  # an empty list has no size to give
    if len(shape) == 3:
        return shape[1], shape[2]
    if len(shape) == 2 and (side := math.isqrt(shape[1])) ** 2 == shape[1]:
        return side, side
    raise InvalidBoardError(
        f"boards must have shape (N, n*n) or (N, rows, cols), not {shape}; "
        "put a single board in a list"
    )


def _three_marks(marks: Any) -> tuple[Any, ...]:
    marks_from(marks)  # refuses what Board would
    return tuple(mark.item() if isinstance(mark, np.generic) else mark for mark in marks)


def _narrow(values: Array) -> Array:
    """As int8, with _NO_MARK for any value that this would change, such as 257, 0.5 or NaN."""
    if values.dtype == np.int8:
        return np.ascontiguousarray(values)
    with np.errstate(all="ignore"):
        narrow = values.astype(np.int8, order="C")
        if values.dtype.kind == "f" or values.min(initial=0) < -1 or values.max(initial=0) > 2:
            narrow[narrow != values] = _NO_MARK
    return narrow


def _translate(values: Array, marks: tuple[Any, ...]) -> Array:
    codes = np.full(values.shape, _NO_MARK, np.int8)
    for mark, code in zip(marks, (1, 2, 0), strict=True):
        codes -= _equal(values, mark) * np.int8(_NO_MARK - code)
    return codes


def _equal(values: Array, mark: Any) -> Any:
    """Compares exactly. NumPy would first round `mark` to the array's type."""
    if mark != mark:
        return values != values
    try:
        with np.errstate(all="ignore"):
            held = np.array(mark).astype(values.dtype)
    except (TypeError, ValueError, OverflowError):
        return False
    return values == held if held.item() == mark else False
