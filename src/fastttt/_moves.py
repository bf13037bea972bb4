"""The module's functions: a board in, a move or an answer out."""

from __future__ import annotations

from gc import get_referents

from . import _arguments as arguments
from ._board import Board, as_board, is_classic
from ._native import ffi, lib
from ._pool import Borrowed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import Any

    from ._results import Analysis, Solution
    from ._types import BoardLike

# A call into C costs more than the 3x3 lookup behind it, so the engine's answers are remembered
# here by the form in which the board came. A memo that is full starts again.
_MEMO_SIZE = 16_384
_LONGEST_MEMO_TEXT = 200
_PLAIN_CELLS = frozenset({str, int, float, bool, type(None)})
_CELL = ffi.typeof("int *")
_by_text: dict[str, int] = {}
_by_board: dict[bytes, int] = {}
_by_cells: dict[tuple[Any, ...], int] = {}
_by_rows: dict[tuple[Any, ...], int] = {}


def best_move(
    board: BoardLike,
    player: str | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
) -> int:
    """The best cell for the side to move, counted from 0, row by row.

    On 3x3 it is perfect. On larger boards it is the quickest win or the longest defence that can
    be proven within `time_limit` seconds (1 by default), and otherwise the search's choice.
    """
    if player is not None or k is not None or time_limit is not None:
        return _ask_engine(as_board(board, player, k), time_limit)
    position = as_board(board)
    move = _ask_engine(position, None)
    if is_classic(position):
        _remember_form(board, move)
    return move


def _recall(
    board: Any, player: Any = None, extra: Any = None, k: Any = None, time_limit: Any = None
) -> int:
    # Every bytecode counts here. A keyword-only parameter alone would cost as much as an empty
    # call, since CPython has no quick path for one; so `extra` stands where the * would be.
    if player is None and extra is None and k is None and time_limit is None:
        try:
            if type(board) is str:
                return _by_text[board]
            if type(board) is Board:
                if board._best_move is None:
                    board._best_move = _by_board[board._bytes]
                return board._best_move
            if type(board) is list or type(board) is tuple:
                if len(board) != 9:
                    return _recall_rows(board)
                # Only plain cells may be looked up: an enum can equal a number and mean another
                # mark, and hashing a deeply nested tuple overflows the C stack. That no cell
                # refers to anything is the quickest test of it.
                cells = tuple(board)
                return _by_cells[() if get_referents(*cells) else cells]
        except (KeyError, TypeError, ValueError, MemoryError):
            pass
    if extra is not None:
        raise TypeError("best_move() takes k and time_limit only by name")
    return _first_sight(board, player, k=k, time_limit=time_limit)


def _recall_rows(rows: Any) -> int:
    # Kept apart, since each local variable slows every call of its function.
    top, middle, bottom = rows
    if (type(top) is list and type(middle) is list and type(bottom) is list) or (
        type(top) is type(middle) is type(bottom) is tuple
    ):
        a, b, c = top
        d, e, f = middle
        g, h, i = bottom
        cells = a, b, c, d, e, f, g, h, i
        return _by_rows[() if get_referents(*cells) else cells]
    raise KeyError


# Callers get _recall, under best_move's name, signature and help. This is functools.wraps, which
# takes too long to import.
_first_sight = best_move
if not TYPE_CHECKING:
    _recall.__name__ = _recall.__qualname__ = "best_move"
    _recall.__doc__, _recall.__annotations__ = best_move.__doc__, best_move.__annotations__
    _recall.__wrapped__, best_move = best_move, _recall


def _remember_form(source: Any, move: int) -> None:
    if type(source) is str and len(source) <= _LONGEST_MEMO_TEXT:
        _remember(_by_text, source, move)
    elif type(source) in (list, tuple):
        nested = len(source) == 3 and {list, tuple}.issuperset(map(type, source))
        cells = (*source[0], *source[1], *source[2]) if nested else tuple(source)
        plain = len(cells) == 9 and _PLAIN_CELLS.issuperset(map(type, cells))
        if plain and len(repr(cells)) <= _LONGEST_MEMO_TEXT:
            _remember(_by_rows if nested else _by_cells, cells, move)


def _ask_engine(board: Board, time_limit: float | None) -> int:
    if time_limit is not None or not is_classic(board):
        with Borrowed(board) as engine:
            return engine.best_move(board, time_limit=time_limit)
    move = _by_board.get(board._bytes)
    if move is None:
        cell = ffi.new(_CELL)
        board._check(lib.ttt_best_move(ffi.NULL, board._native, ffi.NULL, cell))
        move = int(cell[0])
        _remember(_by_board, board._bytes, move)
    return move


def _remember(memo: dict[Any, int], key: object, move: int) -> None:
    if len(memo) >= _MEMO_SIZE:
        memo.clear()
    memo[key] = move


def forget() -> None:
    """Empties the memo, so that a board's first sight can be timed and tested."""
    for memo in _by_text, _by_board, _by_cells, _by_rows:
        memo.clear()


def heuristic_move(board: BoardLike, player: str | None = None, *, k: int | None = None) -> int:
    """The rule of thumb: win, else block, else the centre, a corner, any cell. It can be beaten.

    On larger boards the last three steps become the cell with the best line score.
    """
    board = as_board(board, player, k)
    cell = ffi.new(_CELL)
    board._check(lib.ttt_heuristic_move(board._native, cell))
    return int(cell[0])


def choose_move(
    board: BoardLike,
    player: str | None = None,
    *,
    level: str = "medium",
    k: int | None = None,
    time_limit: float | None = None,
    rng: Random | int | None = None,
) -> int:
    """A move at a `level`: "random", "easy", "medium", "hard" or "perfect".

    `rng` is a random.Random or a seed. Without it, games differ.
    """
    board, code = as_board(board, player, k), arguments.level_code(level)
    with Borrowed(board) as engine:
        return engine._choose_move(board, code, arguments.seed_from(rng), time_limit)


def analyze(
    board: BoardLike,
    player: str | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
) -> Analysis:
    """Every move's outcome, plies and reason, as far as `time_limit` (1 second) allows."""
    board = as_board(board, player, k)
    with Borrowed(board) as engine:
        return engine.analyze(board, time_limit=time_limit)


def solve(
    board: BoardLike,
    player: str | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Proves the outcome for the side to move. It has no time limit unless you give one."""
    board = as_board(board, player, k)
    with Borrowed(board) as engine:
        return engine.solve(board, time_limit=time_limit)
