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
from .._read.marks import marks_from
from . import check_arrays_hold, traits_of

Array = NDArray[Any]
Marks = Sequence[object] | None
Players = str | int | ArrayLike | None

_NO_MARK = 3  # stands for whatever is no mark, so that the engine finds the first bad row
_CUBES = {(27,): 3, (3, 3, 3): 3, (64,): 4, (4, 4, 4): 4}  # the side, by a board's shape
_CONNECT_FOUR = 6, 7
_SIDES = {1: 1, -1: 2, 2: 2, "X": 1, "x": 1, "O": 2, "o": 2}  # the engine's codes
_CELLS_TO_CONVERT = 2**16  # at a time, which keeps the temporary arrays in cache
_CELLS_TO_PASS = 2**24  # at a time, which lets Ctrl-C through


def as_array(
    name: str, value: object, kinds: str = "iuf", error: type[ValueError] = ValueError
) -> Array:
    """An array whose dtype is one of `kinds`. It is `value` itself if that is an array."""
    if type(value) is np.ndarray:
        array = value
    elif _holds_boards(value):  # as an array, a Board would lose its rules and its turn
        raise TypeError(f"{name} must be an array, and no Board: batch.from_boards converts those")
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


def _holds_boards(value: object) -> bool:
    items = value if isinstance(value, Sequence) else [value]
    return any(issubclass(kind, Board) for kind in set(map(type, items)))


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
        check_arrays_hold(rules)
        self._marks = None if marks is None else _three_marks(marks)
        kinds = "iuf" if marks is None else "iufSUO"
        self._boards = as_array("boards", boards, kinds, InvalidBoardError)
        self.empty = Board.empty(*size_of(self._boards.shape, rules), k, rules=rules)
        self.size = self.empty.rows * self.empty.cols
        self.count = len(self._boards)

        self.player, self._players = 0, None  # one side for all rows, or one for each
        if players is not None:
            sides = Sides(players, self._marks)
            sides.check_count(self.count)
            if sides.shape:
                self._players = sides
            else:
                self.player = arguments.player_code(sides.name(0))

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
        return cells, None if players is None else players.codes[part]

    def refuse(self, row: int) -> NoReturn:
        """Raises the error of a row that the engine has refused."""
        player = self._players.name(row) if self._players else (None, "X", "O")[self.player]
        codes = self._codes(slice(row, row + 1))[0].reshape(self.empty.rows, self.empty.cols)
        unknown = np.flatnonzero((codes < -1) | (codes > 2))
        if unknown.size:
            cell = int(unknown[0])
            found = f"row {row}: cell {cell} is {self._boards[row].item(cell)!r:.30}, which is not"
            if self._marks is not None:
                raise InvalidBoardError(f"{found} one of marks")
            naming = Mend("marks", hint="to name other values")
            raise InvalidBoardError(f"{found} 0, 1, -1 or 2", naming)
        try:
            Board(codes.tolist(), player, k=self.empty.k, rules=self.empty.rules)
        except InvalidBoardError as error:
            mend = (Mend("players", hint=m.hint) if m.option == "player" else m for m in error.mend)
            raise InvalidBoardError(f"row {row}: {error.cause}", *mend) from None
        raise RuntimeError(f"row {row} changed while it was being read")


class Sides:
    """One side to move, or many. In `codes` X is 1, O is 2 or -1, and all else is no side.

    The sides' own `marks` come first, if all are such, so a value has one meaning in every row.
    """

    def __init__(self, players: Any, marks: tuple[Any, ...] | None = None) -> None:
        if isinstance(players, (str, int, float, np.generic)):
            players = np.asarray(players)
        self._given = as_array("players", players, "iufUO" if marks is None else "iufSUO")
        self._has_marks, self.shape = marks is not None, self._given.shape
        flat = self._given.ravel()
        if marks is not None and np.isin(own := _translate(flat, marks), (1, 2)).all():
            self.codes = own
        elif flat.dtype.kind in "iuf":
            self.codes = _narrow(flat)
        else:
            self.codes = np.zeros(len(flat), np.int8)
            for name, code in _SIDES.items():
                self.codes[_equal(flat, name)] = code

    def name(self, row: int) -> str:
        """Raises if this row has no side."""
        if self.codes[row] in (1, 2, -1):
            return "X" if self.codes[row] == 1 else "O"
        where = f"row {row}: " if self.shape else ""
        own = ", or else all be the sides' marks" if self._has_marks else ""
        raise ValueError(
            f'{where}players must be "X" or "O", or 1 for X and -1 or 2 for O{own}, '
            f"not {self._given.item(row)!r:.30}"
        )

    def signs(self) -> Array:
        """1 for X and -1 for O. Raises for the first that is neither."""
        for row in np.flatnonzero(~np.isin(self.codes, (1, 2, -1)))[:1]:
            self.name(row)
        return np.where(self.codes == 1, np.int8(1), np.int8(-1))

    def check_count(self, count: int) -> None:
        if self.shape not in ((), (count,)):
            raise ValueError(f"players must have shape ({count},), not {self.shape}")


def size_of(shape: tuple[int, ...], rules: object) -> tuple[int, int]:
    """The rows and columns of each board in an array of this shape."""
    traits, each = traits_of(rules), shape[1:]
    if traits.layered and each in _CUBES:
        return _CUBES[each] ** 2, _CUBES[each]
    if shape == (0,):
        return 9 if traits.layered else 3, 3  # an empty list has no size to give
    if traits.falls and each == (42,):
        return _CONNECT_FOUR
    if rules is None and each in ((42,), _CONNECT_FOUR, _CONNECT_FOUR[::-1]):
        free = [] if each == (42,) else [Mend("rules", "plain", "if any free cell may be marked")]
        raise InvalidBoardError(
            f"boards of shape {each} need rules",
            Mend("rules", "gravity", "for Connect Four"),
            *free,
        )
    if len(each) == 2:
        return each[0], each[1]
    if len(each) == 1 and (side := math.isqrt(each[0])) ** 2 == each[0]:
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
