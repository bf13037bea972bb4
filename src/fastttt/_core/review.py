"""Judges each move of a game.

As in results.py, the annotations are not postponed.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from .. import _arguments as arguments
from .._native import ffi, lib
from .board import Board, as_board
from .engine import DEFAULT_SECONDS, Engine
from .pool import Borrowed
from .replay import Game, replay
from .results import OUTCOMES, OnProgress, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import BoardLike, Moves


@dataclass(frozen=True)
class MoveReview:
    """One move, and the `board` before it. The outcomes are the mover's, and None if unproven.

    `best_move` keeps `outcome_before`, and without one it is an estimate. The expected scores are
    the mover's too. `is_turning_point` marks the move with which the loser lost the game for good:
    a proof where `is_mistake` is true, and otherwise an estimate.
    """

    board: Board
    cell: int
    best_move: int
    outcome_before: Outcome | None
    outcome_after: Outcome | None
    is_mistake: bool | None
    _: KW_ONLY  # a pickle from 1.1 has none of these, and shows their defaults
    expected_before: float | None = None
    expected_after: float | None = None
    is_turning_point: bool = False


MoveReview.__module__ = "fastttt"


def review(
    board: "BoardLike",
    moves: "Moves",
    *,
    time_limit: float | None = None,
    first_column: int | None = None,
) -> tuple[MoveReview, ...]:
    """Whether each of `moves`, played from `board`, gave up the outcome, and which lost the game.

    `moves` and `first_column` are as for Board.after.
    `time_limit` is for each move, and 1 second by default. The moves pool their time.
    Without one, all of Connect Four is proven, however long that takes.
    """
    game = replay(as_board(board), moves, first_column)
    with Borrowed(game.boards[0]) as engine:
        return review_with(engine, game, time_limit)


def review_with(
    engine: Engine, game: Game, time_limit: float | None, progress: OnProgress | None = None
) -> tuple[MoveReview, ...]:
    each = DEFAULT_SECONDS if time_limit is None else arguments.amount("time_limit", time_limit)
    cells, boards = game
    if not cells:
        return ()

    def judge(engine: Any, start: Any, limits: Any, reviews: Any) -> Any:
        call = lib.ttt_sure_review if time_limit is None else lib.ttt_review
        return call(engine, start, cells, len(cells), limits, reviews)

    found = ffi.new("ttt_move_review[]", len(cells))
    engine._search(judge, boards[0], found, each * len(cells), progress=progress)
    return tuple(map(_review_from, boards, cells, found))


def _review_from(board: Board, cell: int, found: Any) -> MoveReview:
    return MoveReview(
        board,
        cell,
        found.best_move,
        OUTCOMES[found.outcome_before],
        OUTCOMES[found.outcome_after],
        None if found.is_mistake < 0 else bool(found.is_mistake),
        expected_before=found.expected_before,
        expected_after=found.expected_after,
        is_turning_point=bool(found.is_turning_point),
    )
