"""Draws a board on standard output. Colour only ever repeats what the characters say."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from .._core.board import Board
from .._rules import RULE_SETS
from .._show import words
from .._show.geometry import cells_of_small_board, leaving_cell, shape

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
_LARGE_MARKS = {
    "X": "\\ / X / \\",
    "O": "/-\\(O)\\-/",
}  # the nine cells of a small board that is won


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
    """The marks, with the last move as (X), a winning line as [X], and one about to leave as x."""
    cells = [(mark, mark) if mark else ("" if is_ruled(board) else ".", "faint") for mark in board]
    for cell in board.winning_cells:
        cells[cell] = f"[{board[cell]}]", "line"
    if (leaving := leaving_cell(board)) is not None:
        cells[leaving] = cells[leaving][0].lower(), "faint"
    if RULE_SETS[board.rules].nested:
        _show_small_boards(board, cells)
    if last_move is not None and last_move not in board.winning_cells:
        cells[last_move] = f"({board[last_move]})", board[last_move] or ""
    return cells


def _show_small_boards(board: Board, cells: list[Cell]) -> None:
    """A * on each cell that may be played, and one large mark on each small board that is won."""
    for cell in board.legal_moves:
        cells[cell] = "*", ""
    for small_board, winner in enumerate(board.small_winners):
        if winner:
            own = cells_of_small_board(small_board)
            for cell, stroke in zip(own, _LARGE_MARKS[winner], strict=True):
                cells[cell] = stroke, winner
            if not set(own).isdisjoint(board.winning_cells):
                cells[own[4]] = f"[{winner}]", "line"


def grid(board: Board, cells: Sequence[Cell], count_from: int) -> str:
    """The cells in rows and columns, which are numbered from `count_from`, and any notes."""
    ruled = is_ruled(board)
    span = 1 if ruled else 3 if RULE_SETS[board.rules].nested else board.rows * board.cols
    width = max(3, *(len(text) for text, _ in cells)) | 1  # odd, so that a mark has a middle
    layers, rows, cols = shape(board)
    bar, dash, cross = _rules()

    def across(parts: Sequence[str], rule: str) -> str:
        """With a rule after each `span` of them."""
        return rule.join("".join(parts[at : at + span]) for at in range(0, cols, span))

    numbers = [str(col + count_from).rjust(width // 2 + 1).ljust(width) for col in range(cols)]
    columns = across(numbers, " ")
    header = paint("    " + _LAYER_GAP.join([columns] * layers).rstrip(), "faint")
    lines = [header]
    if layers > 1:
        titles = (f"layer {layer + count_from}".center(len(columns)) for layer in range(layers))
        lines.insert(0, "    " + _LAYER_GAP.join(titles).rstrip())
    drawn = [paint(text.center(width), style) for text, style in cells]
    for row in range(rows):
        if row and row % span == 0:
            lines.append(paint("    " + across([dash * width] * cols, cross), "faint"))
        starts = range(row * cols, len(cells), rows * cols)
        body = _LAYER_GAP.join(
            across(drawn[start : start + cols], paint(bar, "faint")) for start in starts
        )
        before = paint(f"{row + count_from:3} ", "faint")
        after = "" if ruled else paint(f" {row + count_from}", "faint")
        lines.append(f"{before}{body}{after}".rstrip())
    lines += [header] * (rows > _MOST_RULED)
    return "\n\n".join(filter(None, ("\n".join(lines), " ".join(words.notes(board)))))


def _rules() -> tuple[str, str, str]:
    # A pipe gets ASCII, since nothing says what its reader will decode it as.
    if sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower():
        return "│", "─", "┼"
    return "|", "-", "+"
