"""Where a board's cells lie in a drawing, and how its winning cells join up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._rules import RULE_SETS

if TYPE_CHECKING:
    from .._core.board import Board


Point = tuple[int, int, int]  # layer, row and column


def shape(board: Board) -> Point:
    layers = board.cols if RULE_SETS[board.rules].layered else 1
    return layers, board.rows // layers, board.cols


def point(board: Board, cell: int) -> Point:
    row, col = divmod(cell, board.cols)
    return *divmod(row, shape(board)[1]), col


def coordinates(board: Board, cell: int) -> dict[str, int]:
    """Those that a person needs, by name."""
    layer, row, col = point(board, cell)
    return ({"layer": layer} if shape(board)[0] > 1 else {}) | {"row": row, "column": col}


def small_board_of(cell: int) -> int:
    return cell // 27 * 3 + cell % 9 // 3


def cells_of_small_board(small_board: int) -> list[int]:
    return [cell for cell in range(81) if small_board_of(cell) == small_board]


def large_board(board: Board) -> Board:
    """Ultimate's nine small boards as a board of tic-tac-toe."""
    winners = bytes(map((None, "X", "O").index, board.small_winners))
    return board._of(3, 3, None, winners, side=1)


def leaving_cell(board: Board) -> int | None:
    """In the vanishing game, the mark that leaves next, once its side has all three."""
    return board.order[0] if len(board.order) >= 5 and not board.is_over else None


def winning_runs(board: Board) -> Iterator[tuple[list[Point], Point]]:
    """Joins the lines that ended the game into straight runs, and gives each with its step."""
    runs: list[list[int]] = []
    for line in board._lines():
        if (
            runs
            and runs[-1][1 - len(line) :] == line[:-1]
            and _step(board, runs[-1]) == _step(board, line)
        ):
            runs[-1].append(line[-1])
        else:
            runs.append(line)
    return (([point(board, cell) for cell in run], _step(board, run)) for run in runs)


def _step(board: Board, run: list[int]) -> Point:
    """A step of more than one cell has gone round an edge, the other way."""
    gaps = (b - a for a, b in zip(point(board, run[0]), point(board, run[1]), strict=True))
    layer, row, col = (gap if abs(gap) <= 1 else -1 if gap > 0 else 1 for gap in gaps)
    return layer, row, col
