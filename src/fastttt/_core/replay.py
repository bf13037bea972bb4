"""Names cells, and plays a list of moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import Any, Protocol, TypeVar

from .._arguments import brief, wrong_type
from .._errors import GameOverError, IllegalMoveError
from .._read.move_lists import Written, fault, moves_in, one_move
from .._show.data import Position

B = TypeVar("B", bound="Playable")


class Playable(Position, Protocol):
    """A Board, which imports this module."""

    def play(self: B, cell: int) -> B: ...
    def _index(self, cell: Any, off_board: type[Exception]) -> int: ...
    def __getitem__(self, cell: int) -> str | None: ...


def cell_name(board: Playable, cell: int) -> str:
    row, col = divmod(cell, board.cols)
    return f"{ascii_lowercase[col]}{board.rows - row}"


def replay(board: B, moves: object) -> list[tuple[int, B]]:
    """Each move's cell, with the board after it."""
    played: list[tuple[int, B]] = []
    for place, move in enumerate(_items(board, moves), 1):
        try:
            cell = _cell(board, move)
            board = board.play(cell)
        except (IllegalMoveError, GameOverError, TypeError) as error:
            raise type(error)(fault(place, _shown(move), error)) from None
        played.append((cell, board))
    return played


def _items(board: Playable, moves: Any) -> Iterable[object]:
    if isinstance(moves, str):
        return moves_in(moves, board.rows, board.cols, board.rules == "gravity")
    is_array = hasattr(moves, "tolist") and getattr(moves, "ndim", 1) > 0
    # Bytes would pass for cells, and so would a table's column numbers or a set in any order.
    if isinstance(moves, (bytes, bytearray, memoryview)) or not (
        is_array or isinstance(moves, (Sequence, Iterator))
    ):
        raise wrong_type("moves", "text or a sequence of moves", moves)
    return (move.tolist() if hasattr(move, "tolist") else move for move in moves)


def _cell(board: Playable, move: object) -> int:
    if isinstance(move, str):
        move = one_move(move)
    legal = board.legal_moves
    if not legal:
        return 0  # for play() to say how the game has ended
    if not isinstance(move, Written):
        cell = board._index(move, IllegalMoveError)
    elif move.side not in (None, board.turn):
        raise IllegalMoveError(f"it is written as {move.side}'s, but {board.turn} is to move")
    else:
        cell = _written_cell(board, move)
    if mark := board[cell]:
        raise IllegalMoveError(f"that cell is taken by {mark}")
    if cell not in legal:
        raise IllegalMoveError(f"a mark there would float; {_COLUMNS}")
    return cell


_COLUMNS = "a number is a cell, so give a column by its letter alone, as in 'd d e'"


def _written_cell(board: Playable, move: Written) -> int:
    if move.kind == "pair":
        return board._index(move.numbers, IllegalMoveError)
    if move.kind == "cell":
        if board.rules == "gravity" and move.numbers[0] >= board.rows * board.cols:
            raise IllegalMoveError(f"that is off the board; {_COLUMNS}")
        if move.text.startswith("0") and move.text != "0":
            raise IllegalMoveError("that could be several cells; put spaces between them")
        return board._index(move.numbers[0], IllegalMoveError)
    col = ord(move.text[0].lower()) - ord("a")
    row = board.rows - (move.numbers[0] if move.kind == "name" else 1)
    if not (col < board.cols and 0 <= row < board.rows):
        last = cell_name(board, board.cols - 1)
        raise IllegalMoveError(f"that is off the board, whose cells run from a1 to {last}")
    if move.kind == "name":
        return row * board.cols + col
    if board.rules != "gravity":
        raise IllegalMoveError("a column alone is a move only under gravity")
    for cell in board.legal_moves:
        if cell % board.cols == col:
            return cell
    raise IllegalMoveError("that column is full")


def _shown(move: object) -> str:
    if isinstance(move, Written):
        return brief(move.text)
    if isinstance(move, (tuple, list)) and len(move) < 4:
        parts = (brief(part) if isinstance(part, (int, float, str)) else "..." for part in move)
        return f"({', '.join(parts)})"
    if type(move) is int:
        return f"cell {brief(move)}"
    return brief(move) if isinstance(move, (int, float, str)) else f"a {type(move).__name__}"
