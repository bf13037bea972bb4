"""Reads lists and arrays. Sizes are checked before items."""

from __future__ import annotations

import sys

from .._errors import InvalidBoardError, Mend
from .marks import Marks, check_size
from .sizes import CONNECT_FOUR, CUBE_SIDES, MOST_CELLS, Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AS_A_CUBE = Mend("rules", "cube", "for 3x3x3 or 4x4x4")
AS_A_BATCH = Mend(hint="fastttt.batch takes many boards, and its from_planes takes observations")
_MANY = AS_A_CUBE, AS_A_BATCH
MOST_CHARACTERS = 50_000  # several times the roomiest drawing of the largest board
_MOST_ARRAY_BYTES = 1_000_000
_BYTE_CODES = b"\0\1\2\xff"


def read_sequence(source: Any, marks: Marks) -> Grid:
    if hasattr(type(source), "keys"):
        raise mapping_error(has_board=isinstance(source, dict) and "board" in source)
    if not _is_sequence(source):
        mend = "; pass list(board)" if hasattr(type(source), "__next__") else ""
        raise TypeError(
            f"a board is text, a list, an array or a Board, not {type(source).__name__}{mend}"
        )
    if _length(source) > MOST_CELLS:
        marks.width(_length(source))
    items = _items(source)
    if marks.rules.layered and len(items) in CUBE_SIDES.values():
        items = _stacked(items)
    return _read_items(items, marks)


def mapping_error(has_board: bool) -> InvalidBoardError:
    if has_board:
        cause = 'this is a mapping, such as an observation, and the board is only its "board"'
        return InvalidBoardError(cause)
    hint = (
        "with keys in reading order, pass list(board.values()): list(board)[move] is a move's key"
    )
    return InvalidBoardError("the board is a mapping, and a move is an index", Mend(hint=hint))


def _stacked(items: list[Any]) -> list[Any]:
    """The rows of a cube's layers, one under another."""
    layers = [unpacked(item, 2) for item in items]
    if all(isinstance(layer, str) for layer in layers):
        return [line for layer in layers for line in [*layer.splitlines(), ""]][:-1]
    if all(_is_sequence(layer) and _length(layer) == len(items) for layer in layers):
        return [row for layer in layers for row in _items(layer)]
    return items


def _read_items(items: list[Any], marks: Marks) -> Grid:
    if any(_is_sequence(item) for item in items):
        if len(items) in marks.widths and sum(map(_is_sequence, items)) * 2 < len(items):
            return marks.flat(items)  # which names the cell that holds a list
        check_size(len(items), 0)
        rows = [_row(item, index) for index, item in enumerate(items)]
        if rows[0] and all(map(_is_sequence, rows[0])):
            if marks.rules.nested:
                raise InvalidBoardError("give the nine rows of the whole grid, not small boards")
            raise InvalidBoardError("the list holds more than one board, or planes", *_MANY)
        _check_not_stacks(rows, marks)
        return marks.grid(rows)
    if any(isinstance(item, (bytes, bytearray)) and len(item) > 1 for item in items):
        check_size(0 if len(items) in marks.widths else len(items), 0)
        items = [unpacked(item, 1) for item in items]
        return _read_items(items, marks)
    if all(isinstance(item, str) for item in items) and any(len(item) > 1 for item in items):
        _check_length(sum(map(len, items)))
        from .lines import read_strings  # here, so that other lists need not wait for `re`

        if grid := read_strings(items, marks):
            return grid
    if len(items) - 1 in marks.widths and len(items) >= 10:
        mend = Mend(hint="if item 0 is a dummy, pass board[1:] and add 1 to the move")
        raise InvalidBoardError(f"the list has {len(items)} items, not {len(items) - 1}", mend)
    return marks.flat(items)


def _check_not_stacks(rows: list[list[Any]], marks: Marks) -> None:
    """Lists that have no free cell, and differ in length or are Connect Four's seven."""
    heights, (tall, wide) = set(map(len, rows)), CONNECT_FOUR
    are_seven = len(rows) == wide and min(heights) < tall
    if (marks.rules.falls and are_seven) or (len(heights) > 1 and (marks.rules.falls or are_seven)):
        cells = [cell for row in rows for cell in row]
        if 0 not in marks.decode(cells):
            raise InvalidBoardError(
                "the lists seem to be stacks, which hold the board column by column; "
                "give whole rows from the top, with '.' for a free cell"
            )


def _row(item: Any, index: int) -> list[Any]:
    row = unpacked(item, 1)
    if not isinstance(row, str) and not _is_sequence(row):
        raise InvalidBoardError(f"row {index} is of type {type(row).__name__}, not a list of cells")
    check_size(0, _length(row))
    return _items(row)


def unpacked(source: Any, dimensions: int) -> Any:
    """An array as lists, and bytes as text or as the codes that they hold."""
    if hasattr(type(source), "shape") and not isinstance(source, (str, bytes)):
        source = _array_as_list(source, dimensions)
    if isinstance(source, (str, bytes, bytearray)):
        _check_length(len(source))
    if not isinstance(source, (bytes, bytearray)):
        return source
    if source and not source.strip(_BYTE_CODES):
        return memoryview(source).cast("b").tolist()
    from .files import decode

    try:
        return decode(bytes(source))
    except UnicodeError:
        raise InvalidBoardError("the board's bytes are not UTF-8 text; decode them first") from None


def _array_as_list(array: Any, dimensions: int) -> Any:
    shape = tuple(array.shape)
    if len(shape) > dimensions:
        raise InvalidBoardError(
            f"the board has {len(shape) + (dimensions == 1)} dimensions, not 1 or 2", *_MANY
        )
    if len(shape) > 1:
        check_size(max(shape[:-1]), shape[-1])
    elif shape and shape[0] > MOST_CELLS:
        Marks().width(shape[0])
    if not hasattr(array, "tolist") and hasattr(array, "__array__"):
        array = array.__array__()  # a data frame
    if getattr(array, "nbytes", 0) > _MOST_ARRAY_BYTES:
        raise InvalidBoardError("the array's items are too large to be cells")
    if isinstance(array, memoryview) and array.format == "B" and len(shape) == 1:
        return bytes(array)
    return array.tolist() if hasattr(array, "tolist") else array


def _is_sequence(value: object) -> bool:
    """Whether it has a length and an order, and is not text. An enum's member is a cell."""
    kind = type(value)
    if isinstance(value, (str, bytes, bytearray)) or getattr(value, "shape", None) == ():
        return False
    has_order = not any(hasattr(kind, name) for name in ("keys", "isdisjoint", "__members__"))
    return has_order and hasattr(kind, "__len__") and hasattr(kind, "__iter__")


def _length(sequence: Any) -> int:
    try:
        return len(sequence)
    except OverflowError:
        return sys.maxsize


def _items(sequence: Any) -> list[Any]:
    return [item for _, item in zip(range(len(sequence)), sequence, strict=False)]


def _check_length(length: int) -> None:
    if length > MOST_CHARACTERS:
        raise InvalidBoardError(
            f"the board's text has {length} characters; the limit is {MOST_CHARACTERS}"
        )
