"""Counts of games: all of them, or a random sample."""

from __future__ import annotations

from .. import _arguments as arguments
from .._errors import check
from .._native import ffi, lib
from .._rules import RULE_SETS
from .board import as_board
from .limits import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from .board import BoardLike


def perft(board: BoardLike, depth: int) -> int:
    """Counts the move sequences of exactly `depth` plies. Finished games are not continued."""
    board = as_board(board)
    is_endless = RULE_SETS[board.rules].marks_leave
    depth = arguments.count("depth", depth, most=lib.TTT_MAX_CELLS if is_endless else 2**31 - 1)
    count = ffi.new("uint64_t *")
    check(run(lambda limits: lib.ttt_perft(board._native, depth, limits, count)))
    return int(count[0])


def playouts(
    board: BoardLike, games: int, *, rng: Random | int | None = None
) -> tuple[int, int, int]:
    """Finishes the game `games` times with uniformly random moves: (x_wins, o_wins, draws)."""
    board = as_board(board)
    games = arguments.count("games", games)
    seed = arguments.seed_from(rng)
    tally = ffi.new("ttt_tally *")
    check(run(lambda limits: lib.ttt_playouts(board._native, games, seed, limits, tally)))
    return tally.x_wins, tally.o_wins, tally.draws
