"""Positions and results in words, for the terminal and the pictures alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._rules import RULE_SETS
from .geometry import coordinates, leaving_cell

if TYPE_CHECKING:
    from .._core.board import Board
    from .._core.results import Analysis, MoveAnalysis

# The places in a square of three by three.
NINE = (
    *("top left", "top", "top right"),
    *("left", "centre", "right"),
    *("bottom left", "bottom", "bottom right"),
)


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def game(board: Board) -> str:
    """Such as "6x7 with gravity, 4 in a row"."""
    rules, k = RULE_SETS[board.rules], board.k
    size = f"{k}x{k}x{k}" if rules.layered else f"{board.rows}x{board.cols}"
    if not rules.is_plain and not rules.exact:
        size += f"{' with' * rules.falls} {rules.name.replace('_', ' ')}"
    return f"{size}, {'exactly ' * rules.exact}{k} in a row{' lose' * rules.line_loses}"


def place(board: Board, cell: int) -> str:
    """Such as "row 0, column 2"."""
    return ", ".join(f"{axis} {at}" for axis, at in coordinates(board, cell).items())


def state(board: Board) -> str:
    if not board.is_over:
        return f"{board.turn} to move"
    return f"{board.winner} has won" if board.winner else "The game is a draw"


def next_turn(board: Board) -> str:
    """What the marks alone do not tell about the next move, as a sentence or else empty."""
    if (cell := leaving_cell(board)) is not None:
        return f"The {NINE[cell]} {board[cell]} leaves next."
    if len(active := board.active) == 1:
        return f"{board.turn} must play in the {NINE[active[0]]} small board."
    return f"{board.turn} may play in any open small board." if active else ""


def notes(board: Board) -> Iterator[str]:
    """Sentences on which small boards are won, and on the next turn."""
    for side in "XO":
        if won := [NINE[at] for at, winner in enumerate(board.small_winners) if winner == side]:
            yield f"Won by {side}: {', '.join(won)}."
    yield from filter(None, [next_turn(board)])


def outcome(found: Analysis | MoveAnalysis) -> str:
    """Such as "win in 3 plies". Only a proof is ever called a win, a draw or a loss."""
    if found.outcome is None:
        return "not proven"
    distance = f" in {counted(found.plies, 'ply', 'plies')}" if found.plies else ""
    return f"{found.outcome}{distance}"


def headline(analysis: Analysis) -> str:
    board = analysis.board
    return state(board) if board.is_over else f"{state(board)}: {outcome(analysis)}"
