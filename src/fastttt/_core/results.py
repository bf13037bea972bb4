"""What the searches return.

The annotations here are not postponed: a tool such as pydantic would look their names up in the
public module, which loads them lazily.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cache
from typing import Any

from .._native import lib
from .board import Board, cells_in


class Outcome(str, Enum):
    """A proven result, for the side to move. Each equals, and prints as, its plain string."""

    __module__ = "fastttt"

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    __str__ = str.__str__


@dataclass(frozen=True)
class Solution:
    """`move` keeps `outcome`. Both are None if nothing was proven; `move` if the game is over."""

    outcome: Outcome | None
    move: int | None
    nodes: int


@dataclass(frozen=True)
class MoveAnalysis:
    """`outcome` and `plies` are proofs, or None. `score` is an estimate, for ranking."""

    cell: int
    outcome: Outcome | None
    plies: int | None
    score: int
    reason: str

    @property
    def expected_score(self) -> float:
        """From 0 to 1 for the mover, a draw counting half. Without an `outcome`, an estimate."""
        return _expected_score(self.outcome, self.score)


@dataclass(frozen=True)
class Analysis:
    """All that was found about a board, for its side to move."""

    board: Board
    outcome: Outcome | None
    plies: int | None
    best_move: int | None
    optimal_moves: tuple[int, ...]
    line: tuple[int, ...]
    moves: tuple[MoveAnalysis, ...]

    @property
    def expected_score(self) -> float:
        """From 0 to 1, a draw counting half. Without an `outcome`, an estimate."""
        return _expected_score(self.outcome, self.moves[0].score if self.moves else 0)

    def svg(self) -> str:
        """A picture of the board with each free cell's outcome, as an SVG document."""
        from .._show.svg import analysis_svg

        return analysis_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Progress:
    """How far a running search has come, and its best so far: 0, () and None until it has one."""

    nodes: int
    seconds: float
    _: KW_ONLY
    depth: int = 0
    line: tuple[int, ...] = ()
    expected_score: float | None = None


OnProgress = Callable[[Progress], object]

# Pickles name the public module, so that this one stays free to move.
for _result in (Solution, MoveAnalysis, Analysis, Progress):
    _result.__module__ = "fastttt"

# In the order of ttt_outcome and ttt_reason.
OUTCOMES: tuple[Outcome | None, ...] = (None, Outcome.LOSS, Outcome.DRAW, Outcome.WIN)
_REASONS = ("win", "block", "fork", "block_fork", "threat", "quiet")


def _expected_score(outcome: Outcome | None, score: int) -> float:
    return float(lib.ttt_expected_score(OUTCOMES.index(outcome), score))


def _known(number: int) -> int | None:
    return None if number < 0 else number


def progress_from(nodes: int, seconds: float, best: Any) -> Progress:
    score = best.expected_score if best.depth else None
    return Progress(
        nodes, seconds, depth=best.depth, line=cells_in(best.line), expected_score=score
    )


def solution_from(found: Any) -> Solution:
    return Solution(OUTCOMES[found.outcome], _known(found.move), found.nodes)


@cache
def table_solution(code: int) -> Solution:
    """From ttt_packed_solve. There are only thirty, and they are slow to make."""
    outcome, move = divmod(code, 16)
    return Solution(OUTCOMES[outcome], _known(move - 1), 0)


@cache
def _table_move(code: int) -> MoveAnalysis:
    """Likewise, there are a few hundred of these."""
    cell, reason, outcome, plies = code & 15, code >> 4 & 15, code >> 8 & 3, code >> 10 & 63
    return MoveAnalysis(cell, OUTCOMES[outcome], plies or None, code >> 16, _REASONS[reason])


def table_analysis(board: Board, numbers: tuple[int, ...]) -> Analysis:
    """From ttt_packed_analyze. A frozen dataclass's own __init__ is too slow for this."""
    optimal = 2 + numbers[0]
    line = optimal + numbers[1]
    moves = tuple(map(_table_move, numbers[2:optimal]))
    best = moves[0]
    analysis = object.__new__(Analysis)
    fields = analysis.__dict__
    fields["board"], fields["outcome"], fields["plies"] = board, best.outcome, best.plies
    fields["best_move"], fields["optimal_moves"] = best.cell, numbers[optimal:line]
    fields["line"], fields["moves"] = numbers[line:], moves
    return analysis


def analysis_from(board: Board, found: Any) -> Analysis:
    moves = tuple(
        MoveAnalysis(m.cell, OUTCOMES[m.outcome], _known(m.plies), m.score, _REASONS[m.reason])
        for m in found.moves[0 : found.move_count]
    )
    return Analysis(
        board,
        OUTCOMES[found.outcome],
        _known(found.plies),
        _known(found.best_move),
        cells_in(found.optimal_moves),
        cells_in(found.line),
        moves,
    )
