"""How a person types a move in `play`, and reads one. Everything counts from 1."""

from __future__ import annotations

import re

from .._core.board import Board
from .._errors import IllegalMoveError
from .._rules import RULE_SETS
from .._show.geometry import coordinates

_NUMBERS = re.compile(r"\(?\s*[-+]?\d+(\s*[\s,;]\s*[-+]?\d+)*\s*\)?")


def how_to_move(rules: str) -> str:
    wanted = "a row and a column, such as 1 2"
    if RULE_SETS[rules].falls:
        wanted = "a column, such as 2"
    elif RULE_SETS[rules].layered:
        wanted = "a layer, a row and a column, such as 1 2 3"
    return f"Type {wanted}, or hint, undo or quit."


def name(board: Board, cell: int) -> str:
    return " ".join(str(at + 1) for at in coordinates(board, cell).values())


def move_name(board: Board, cell: int) -> str:
    return f"column {cell % board.cols + 1}" if RULE_SETS[board.rules].falls else name(board, cell)


def cell_in(board: Board, line: str) -> int:
    """A legal move, or else an IllegalMoveError that says what to type."""
    rules = RULE_SETS[board.rules]
    if rules.layered and re.fullmatch(r"\d{3}", line):
        line = " ".join(line)
    if rules.falls:
        line = line.removeprefix("column").strip()
    numbers = list(map(int, re.findall(r"[-+]?\d+", line))) if _NUMBERS.fullmatch(line) else []
    limits = {axis: at + 1 for axis, at in coordinates(board, board.rows * board.cols - 1).items()}
    if rules.falls:
        del limits["row"]
    if len(numbers) != len(limits):
        raise IllegalMoveError(how_to_move(board.rules))
    cell = 0
    for number, most in zip(numbers, limits.values(), strict=True):
        if not 1 <= number <= most:
            raise IllegalMoveError(f"That is off the board: {_ranges(limits)}.")
        cell = cell * most + number - 1
    if rules.falls:
        return _landing_cell(board, cell)
    if mark := board[cell]:
        raise IllegalMoveError(f"{name(board, cell)} is taken by {mark}. Choose a free cell.")
    if rules.nested and cell not in board.legal_moves:
        why = "is not active" if len(board.active) == 1 else "is closed"
        raise IllegalMoveError(f"{name(board, cell)} is in a small board that {why}. Choose a *.")
    return cell


def _landing_cell(board: Board, col: int) -> int:
    for cell in board.legal_moves:
        if cell % board.cols == col:
            return cell
    raise IllegalMoveError(f"Column {col + 1} is full. Choose another.")


def _ranges(limits: dict[str, int]) -> str:
    ranges = [f"{axis}s from 1 to {most}" for axis, most in limits.items()]
    return ", and ".join(ranges).replace(" from", " run from", 1)
