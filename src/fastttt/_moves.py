"""The module's functions: a board in, a move or an answer out."""

from __future__ import annotations

from . import _arguments as arguments
from ._board import Board, as_board
from ._engine import Engine
from ._native import ffi, lib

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
_CLASSIC = bytes([3, 3, 3])
_by_text: dict[str, int] = {}
_by_board: dict[bytes, int] = {}
_by_cells: dict[tuple[Any, ...], int] = {}
_by_rows: dict[tuple[Any, ...], int] = {}

_MOST_IDLE_ENGINES = 2
_idle_engines: list[Engine] = []


class _Borrowed:
    """An engine for one call, so that no two threads ever share a table."""

    def __enter__(self) -> Engine:
        try:
            self.engine = _idle_engines.pop()
        except IndexError:
            self.engine = Engine()
        return self.engine

    def __exit__(self, *_: object) -> None:
        if len(_idle_engines) < _MOST_IDLE_ENGINES:
            _idle_engines.append(self.engine)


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
    # Every bytecode counts here: a hit costs less than three empty function calls.
    if player is None and k is None and time_limit is None:
        try:
            if type(board) is str:
                return _by_text[board]
            if type(board) is Board:
                return _by_board[board._bytes]
            if type(board) is list or type(board) is tuple:
                if len(board) == 9:
                    return _by_cells[tuple(board)]
                a, b, c = board
                if type(a) is type(b) is type(c) is list and len(a) == len(b) == len(c) == 3:
                    return _by_rows[(*a, *b, *c)]
        except (KeyError, TypeError, ValueError):
            pass
        return _first_sight(board)
    return _ask_engine(as_board(board, player, k), time_limit)


def _first_sight(source: Any) -> int:
    board = as_board(source)
    move = _ask_engine(board, None)
    if not board._bytes.startswith(_CLASSIC):
        return move
    if type(source) is str and len(source) <= _LONGEST_MEMO_TEXT:
        _remember(_by_text, source, move)
    elif type(source) in (list, tuple):
        nested = all(type(row) is list for row in source)
        cells = tuple(cell for row in source for cell in row) if nested else tuple(source)
        plain = len(cells) == 9 and _PLAIN_CELLS.issuperset(map(type, cells))
        if plain and len(repr(cells)) <= _LONGEST_MEMO_TEXT:
            _remember(_by_rows if nested else _by_cells, cells, move)
    return move


def _ask_engine(board: Board, time_limit: float | None) -> int:
    if time_limit is not None or not board._bytes.startswith(_CLASSIC):
        with _Borrowed() as engine:
            return engine.best_move(board, time_limit=time_limit)
    move = _by_board.get(board._bytes)
    if move is None:
        cell = ffi.new("int *")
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
    cell = ffi.new("int *")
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
    with _Borrowed() as engine:
        return engine._choose_move(board, code, arguments.seed_from(rng), time_limit)


def analyze(
    board: BoardLike,
    player: str | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
) -> Analysis:
    """Every move's outcome, plies and reason, as far as `time_limit` (1 second) allows."""
    with _Borrowed() as engine:
        return engine.analyze(board, player, k=k, time_limit=time_limit)


def solve(
    board: BoardLike,
    player: str | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Proves the outcome for the side to move. It has no time limit unless you give one."""
    with _Borrowed() as engine:
        return engine.solve(board, player, k=k, time_limit=time_limit)
