"""Where a board's cells lie in a drawing, and how its winning cells join up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._core.board import Board


Point = tuple[int, int, int]  # layer, row and column

_FLAT_STEPS = [(0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 1, -1)]
_STEPS = _FLAT_STEPS + [(1, down, right) for down, right in product((-1, 0, 1), repeat=2)]


def shape(board: Board) -> Point:
    layers = board.cols if board.rules == "cube" else 1
    return layers, board.rows // layers, board.cols


def point(board: Board, cell: int) -> Point:
    row, col = divmod(cell, board.cols)
    return *divmod(row, shape(board)[1]), col


def coordinates(board: Board, cell: int) -> dict[str, int]:
    """Those that a person needs, by name."""
    layer, row, col = point(board, cell)
    return ({"layer": layer} if shape(board)[0] > 1 else {}) | {"row": row, "column": col}


def winning_runs(board: Board) -> Iterator[tuple[list[Point], Point]]:
    """Joins the engine's winning cells into straight runs, and gives each with its step."""
    marks = {point(board, cell): mark for cell, mark in enumerate(board)}
    winning = [point(board, cell) for cell in board.winning_cells]
    _, rows, cols = shape(board)

    def beside(at: Point, step: Point, sign: int = 1) -> Point:
        layer, row, col = (a + sign * b for a, b in zip(at, step, strict=True))
        return (layer, row % rows, col % cols) if board.rules == "torus" else (layer, row, col)

    rings = []  # a run right round a torus has no first cell
    for first, step in product(winning, _STEPS):
        run = [first]
        while (after := beside(run[-1], step)) in winning and after != first:
            run.append(after)
        before = beside(first, step, -1)
        if after == first and set(run) not in rings:
            rings.append(set(run))
        elif before in winning:
            continue
        is_overlong = len(run) > board.k or marks[first] in (marks.get(before), marks.get(after))
        if len(run) >= board.k and not (board.rules == "exact" and is_overlong):
            yield run, step
