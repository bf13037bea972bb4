"""Draws a board on standard output. Colour only ever repeats what the characters say."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from .._core.board import Board
from .._show.geometry import shape

Cell = tuple[str, str]  # its text, and a style for paint()

_STYLES = {
    "X": "1;34",
    "O": "1;33",
    "win": "32",
    "loss": "31",
    "line": "1;7;32",
    "faint": "2",
}
_LAYER_GAP = "    "  # between a cube's layers, which stand side by side
_MOST_RULED = 8  # rows or columns: with more, the rules would not fit a small terminal


def paint(text: str, style: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style in _STYLES and _has_colour() else text


def _has_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as they are, and sets neither variable.
    capable = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    return capable and sys.stdout.isatty()


def is_ruled(board: Board) -> bool:
    return max(board.rows, board.cols) <= _MOST_RULED  # and so never a cube


def cells_of(board: Board, last_move: int | None = None) -> list[Cell]:
    """The marks, with the last move as (X) and a winning line as [X]."""
    cells = [(mark, mark) if mark else ("" if is_ruled(board) else ".", "faint") for mark in board]
    if last_move is not None:
        cells[last_move] = f"({board[last_move]})", cells[last_move][1]
    for cell in board.winning_cells:
        cells[cell] = f"[{board[cell]}]", "line"
    return cells


def grid(board: Board, cells: Sequence[Cell], count_from: int) -> str:
    """The cells in rows and columns, which are numbered from `count_from`."""
    ruled = is_ruled(board)
    width = max(3, *(len(text) for text, _ in cells)) | 1  # odd, so that a mark has a middle
    layers, rows, cols = shape(board)
    bar, dash, cross = _rules() if ruled else ("", "", "")
    numbers = (str(col + count_from).rjust(width // 2 + 1).ljust(width) for col in range(cols))
    columns = (" " * len(bar)).join(numbers)
    header = paint("    " + _LAYER_GAP.join([columns] * layers).rstrip(), "faint")
    lines = [header]
    if layers > 1:
        titles = (f"layer {layer + count_from}".center(len(columns)) for layer in range(layers))
        lines.insert(0, "    " + _LAYER_GAP.join(titles).rstrip())
    drawn = [paint(text.center(width), style) for text, style in cells]
    for row in range(rows):
        if ruled and row:
            lines.append(paint("    " + cross.join([dash * width] * cols), "faint"))
        starts = range(row * cols, len(cells), rows * cols)
        body = _LAYER_GAP.join(
            (bar and paint(bar, "faint")).join(drawn[start : start + cols]) for start in starts
        )
        before = paint(f"{row + count_from:3} ", "faint")
        after = "" if ruled else paint(f" {row + count_from}", "faint")
        lines.append(f"{before}{body}{after}".rstrip())
    return "\n".join(lines if rows <= _MOST_RULED else [*lines, header])


def _rules() -> tuple[str, str, str]:
    # A pipe gets ASCII, since nothing says what its reader will decode it as.
    if sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower():
        return "│", "─", "┼"
    return "|", "-", "+"
