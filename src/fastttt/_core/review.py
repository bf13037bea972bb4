"""Judges each move of a game.

As in results.py, the annotations are not postponed.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .. import _arguments as arguments
from .board import Board, as_board
from .engine import Engine
from .pool import Borrowed
from .replay import Game, replay
from .results import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import BoardLike, Moves

_FOR_THE_OTHER = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    None: None,
}


@dataclass(frozen=True)
class MoveReview:
    """One move, and the `board` before it. The outcomes are the mover's, and None if unproven.

    `best_move` keeps `outcome_before`, and without one it is an estimate.
    """

    board: Board
    cell: int
    best_move: int
    outcome_before: Outcome | None
    outcome_after: Outcome | None
    is_mistake: bool | None


MoveReview.__module__ = "fastttt"


def review(
    board: "BoardLike",
    moves: "Moves",
    *,
    first_column: int | None = None,
    time_limit: float | None = None,
) -> tuple[MoveReview, ...]:
    """Whether each of `moves`, played from `board`, gave up the outcome.

    `moves` and `first_column` are as for Board.after.
    `time_limit` is for each move, and 1 second by default.
    """
    game = replay(as_board(board), moves, first_column)
    with Borrowed(game.boards[0]) as engine:
        return review_with(engine, game, time_limit)


def review_with(
    engine: Engine,
    game: Game,
    time_limit: float | None,
    on_move: Callable[[int], object] = lambda place: None,
) -> tuple[MoveReview, ...]:
    if time_limit is not None:
        arguments.amount("time_limit", time_limit)
    cells, boards = game
    reviews: list[MoveReview] = []
    # From the end, where proofs are short. Each one helps to prove the moves before it.
    for at in reversed(range(len(cells))):
        on_move(at + 1)
        cell, found = cells[at], engine.analyze(boards[at], time_limit=time_limit)
        after = next(move.outcome for move in found.moves if move.cell == cell)
        if reviews:
            after = after or _FOR_THE_OTHER[reviews[-1].outcome_before]
            reviews[-1] = _knowing(reviews[-1], _FOR_THE_OTHER[after], engine, time_limit)
        best = cell if found.best_move is None else found.best_move
        reviews.append(_judged(MoveReview(boards[at], cell, best, found.outcome, after, None)))
    return tuple(reversed(reviews))


def _judged(move: MoveReview) -> MoveReview:
    if move.outcome_before is None and move.outcome_after == Outcome.WIN:
        move = replace(move, outcome_before=Outcome.WIN, best_move=move.cell)
    if move.outcome_before == Outcome.LOSS:
        move = replace(move, outcome_after=Outcome.LOSS)
    if move.outcome_before is None or move.outcome_after is None:
        return move
    return replace(move, is_mistake=move.outcome_after != move.outcome_before)


def _knowing(
    move: MoveReview, before: Outcome | None, engine: Engine, time_limit: float | None
) -> MoveReview:
    """The search of the move before may prove what this move's own could not."""
    if move.outcome_before is not None or before is None:
        return move
    # The proof is in the table, so the cell that keeps it is quickly found.
    found = engine.solve(move.board, time_limit=(1 if time_limit is None else time_limit) / 10)
    if found.outcome is None or found.move is None:
        return move
    return _judged(replace(move, outcome_before=found.outcome, best_move=found.move))
