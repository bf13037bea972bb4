"""A fast, exact engine for tic-tac-toe and k in a row, on boards of up to 20 by 20."""

from ._core.board import Board
from ._core.counting import perft, playouts
from ._core.engine import Engine
from ._core.functions import analyze, best_move, choose_move, heuristic_move, solve, winning_moves
from ._errors import GameOverError, IllegalMoveError, InvalidBoardError

__version__ = "2.0.0"

__all__ = [
    "Analysis",
    "Board",
    "Engine",
    "GameOverError",
    "IllegalMoveError",
    "InvalidBoardError",
    "MoveAnalysis",
    "MoveReview",
    "Outcome",
    "Progress",
    "Solution",
    "analyze",
    "best_move",
    "choose_move",
    "heuristic_move",
    "perft",
    "playouts",
    "review",
    "solve",
    "winning_moves",
]

# The result types need dataclasses and enum, which take longer to import than Python takes to
# start. So they load on first use, and typing is only ever imported by a type checker.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._core.results import Analysis, MoveAnalysis, Outcome, Progress, Solution
    from ._core.review import MoveReview, review
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'fastttt' has no attribute {name!r}")
        if name in ("MoveReview", "review"):
            from ._core import review as module
        else:
            from ._core import results as module

        return globals().setdefault(name, getattr(module, name))

    def __dir__():
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
