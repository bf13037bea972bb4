"""The module's functions: a board in, a move or an answer out.

In a game that is a table, an answer is one call into C. Where that call has none, the general way
searches, or says what is wrong.
"""

from __future__ import annotations

from .. import _arguments as arguments
from .._arguments import LEVELS, own_generator
from .._native import ffi, lib
from .._read.plain import read_plain
from .board import as_board
from .engine import results
from .pool import Borrowed, table_analysis
from .shortcut import faster_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from random import Random

    from .board import BoardLike
    from .results import Analysis, Solution

_look_up, _choose = lib.ttt_cells_best_move, lib.ttt_packed_dial_move  # found once
_PLAIN, _NO_STATE = lib.TTT_PLAIN, ffi.NULL


def _is_sound(time_limit: float) -> bool:
    """True, or an error: a table needs no time, but a wrong limit is still wrong."""
    return arguments.amount("time_limit", time_limit) >= 0


@faster_function
def best_move(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> int:
    """The best cell for the side to move, counted from 0, row by row.

    With up to nine cells it is perfect. On larger boards it is the quickest win or the longest
    defence that can be proven within `time_limit` seconds (1 by default), or the search's choice.
    """
    cell: int = -1
    if k is None and time_limit is None and marks is None and rules is None:
        side = 0 if player is None else arguments.player_code(player)
        if grid := read_plain(board):
            cell = _look_up(_PLAIN, grid[0], grid[1], 0, grid[2], _NO_STATE, side)
    if cell < 0:
        board = as_board(board, player, k, marks, rules)
        if time_limit is None or _is_sound(time_limit):
            cell = lib.ttt_packed_best_move(board._bytes)
    if cell >= 0:
        return cell
    with Borrowed(as_board(board)) as engine:
        return engine.best_move(board, time_limit=time_limit)


@faster_function
def heuristic_move(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> int:
    """The rule of thumb: win, else block, else the centre, a corner, any cell. It can be beaten.

    On larger boards the last three steps become the cell with the best line score.
    """
    board = as_board(board, player, k, marks, rules)
    cell: int = lib.ttt_packed_heuristic_move(board._bytes)
    if cell < 0:
        board._check(lib.TTT_ERR_GAME_OVER)
    return cell


def choose_move(
    board: BoardLike,
    player: str | int | None = None,
    *,
    level: str | float = "medium",
    k: int | None = None,
    time_limit: float | None = None,
    rng: Random | int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> int:
    """A move at a `level`: "random", "easy", "medium", "hard", "perfect", or from 0 to 1.

    `rng` is a random.Random or a seed. Without it, games differ.
    """
    board = as_board(board, player, k, marks, rules)
    # The usual arguments save two calls, and an int of 30 bits is quicker to make and to pass.
    if type(level) is str and level in LEVELS:
        number = LEVELS[level]
    else:
        number = arguments.level_number(level)
    is_unseeded = rng is None and own_generator
    seed = own_generator[0].getrandbits(30) if is_unseeded else arguments.seed_from(rng)
    if time_limit is None or _is_sound(time_limit):
        cell: int = _choose(board._bytes, number, seed)
        if cell >= 0:
            return cell
    with Borrowed(board) as engine:
        return engine._dial_move(board, number, seed, time_limit)


def analyze(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> Analysis:
    """Every move's outcome, plies and reason, as far as `time_limit` (1 second) allows."""
    board = as_board(board, player, k, marks, rules)
    if (time_limit is None or _is_sound(time_limit)) and (numbers := table_analysis(board._bytes)):
        return results.table_analysis(board, numbers)
    with Borrowed(board) as engine:
        return engine.analyze(board, time_limit=time_limit)


def solve(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> Solution:
    """Proves the outcome for the side to move. It has no time limit unless you give one."""
    board = as_board(board, player, k, marks, rules)
    if time_limit is None or _is_sound(time_limit):
        code = lib.ttt_packed_solve(board._bytes)
        if code >= 0:
            return results.table_solution(code)
    with Borrowed(board) as engine:
        return engine.solve(board, time_limit=time_limit)


def winning_moves(
    board: BoardLike,
    player: str | int | None = None,
    *,
    within: int,
    k: int | None = None,
    time_limit: float | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> tuple[int, ...] | None:
    """Every move that forces a win in at most `within` plies, the move included, ascending.

    It is exact: () proves that there is none. It has no time limit unless you give one, and None
    means that the time ran out.
    """
    board = as_board(board, player, k, marks, rules)
    with Borrowed(board) as engine:
        return engine.winning_moves(board, within=within, time_limit=time_limit)
