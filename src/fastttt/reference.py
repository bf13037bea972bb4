"""The rules, the heuristic and the negamax in plain Python, written to be read.

The tests hold the C engine to these answers. Only the reading of input is shared with it.
"""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from . import _arguments as arguments
from ._core.board import Board
from ._errors import GameOverError, InvalidBoardError
from ._read import read, side_named

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ._core.board import BoardLike

__all__ = ["best_move", "heuristic_move"]

_EMPTY = "."
_RULES = "plain", "gravity", "misere", "exact", "torus", "cube"
_OPPONENT = {"X": "O", "O": "X"}
_CENTRE_CORNERS_EDGES = (4, 0, 2, 6, 8, 1, 3, 5, 7)


class _Line(NamedTuple):
    cells: list[int]
    ends: list[int]  # the cells just beyond it, where there are any


@lru_cache(maxsize=16)
def _lines(rows: int, cols: int, k: int, rules: str = "plain") -> list[_Line]:
    """Every run of k cells in a straight line."""
    shape = (cols, cols, cols) if rules == "cube" else (rows, cols)
    numbers = {point: cell for cell, point in enumerate(product(*map(range, shape)))}
    forwards = [step for step in product((-1, 0, 1), repeat=len(shape)) if step > (0,) * len(shape)]
    lines = {}
    for start, step in product(numbers, forwards):
        points = [
            tuple(a + i * b for a, b in zip(start, step, strict=True)) for i in range(-1, k + 1)
        ]
        if rules == "torus":
            points = [(row % rows, col % cols) for row, col in points]
        if all(point in numbers for point in points[1:-1]):
            cells = [numbers[point] for point in points[1:-1]]
            ends = [numbers[point] for point in (points[0], points[-1]) if point in numbers]
            lines[step, frozenset(cells)] = _Line(cells, ends)  # a full loop counts once
    return list(lines.values())


@dataclass(frozen=True)
class _Position:
    size: tuple[int, int, int]  # rows, columns and k
    cells: tuple[str, ...]
    turn: str
    rules: str = "plain"

    def is_held_up(self, cell: int) -> bool:
        below = cell + self.size[1]
        return self.rules != "gravity" or below >= len(self.cells) or self.cells[below] != _EMPTY

    def moves(self) -> list[int]:
        return [c for c, mark in enumerate(self.cells) if mark == _EMPTY and self.is_held_up(c)]

    def gaps_of(self, player: str) -> Iterator[tuple[_Line, list[int]]]:
        """Each line that would count for `player`, with its cells that he does not have."""
        for line in _lines(*self.size, self.rules):
            if self.rules != "exact" or all(self.cells[end] != player for end in line.ends):
                yield line, [cell for cell in line.cells if self.cells[cell] != player]

    def lines_of(self, player: str) -> list[list[int]]:
        return [line.cells for line, gaps in self.gaps_of(player) if not gaps]

    def line_moves(self, player: str) -> list[int]:
        """The moves that would complete a line for `player`, ascending."""
        last_gaps = {gaps[0] for _, gaps in self.gaps_of(player) if len(gaps) == 1}
        return [cell for cell in self.moves() if cell in last_gaps]

    def winning_moves(self, player: str) -> list[int]:
        return [] if self.rules == "misere" else self.line_moves(player)

    def winner(self) -> str | None:
        maker = next((player for player in "XO" if self.lines_of(player)), None)
        return _OPPONENT[maker] if maker and self.rules == "misere" else maker

    def is_over(self) -> bool:
        return _EMPTY not in self.cells or self.winner() is not None

    def with_mark(self, cell: int, mark: str, turn: str) -> _Position:
        cells = (*self.cells[:cell], mark, *self.cells[cell + 1 :])
        return _Position(self.size, cells, turn, self.rules)

    def play(self, cell: int) -> _Position:
        return self.with_mark(cell, self.turn, _OPPONENT[self.turn])


def _checked_k(rows: int, cols: int, k: int | None, rules: str) -> int:
    if max(rows, cols) > 20:
        raise InvalidBoardError(f"the board is {rows}x{cols}; the limit is 20 a side")
    if k is None and rules != "gravity" and min(rows, cols) < 3:
        raise InvalidBoardError(f"a {rows}x{cols} board has no default k; pass k")
    default = min(max(rows, cols), 4) if rules == "gravity" else min(rows, cols, 5)
    k = default if k is None else arguments.integer("k", k)
    if rules == "cube" and (rows, cols, k) not in ((9, 3, 3), (16, 4, 4)):
        raise InvalidBoardError("a cube is 9x3 with k=3, or 16x4 with k=4")
    side, most = ("shorter", min(rows, cols)) if rules == "torus" else ("longer", max(rows, cols))
    if not 2 <= k <= most:
        raise InvalidBoardError(f"k must be from 2 to the {side} side, {most}")
    return k


def _position(
    board: BoardLike,
    player: str | int | None = None,
    k: int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> _Position:
    """Reads a board, works out who moves, and refuses what play could not have left."""
    if isinstance(board, Board):
        player, k = board.turn if player is None else player, board.k if k is None else k
        rules = board.rules if rules is None else rules
        board, marks = board.notation, None
    given, rules = rules, arguments.RULES[arguments.rules_code(rules)]
    if rules not in _RULES:
        raise ValueError(f"the reference does not know {rules} rules")
    rows, cols, codes, side, k = read(board, marks, side_named(player, marks), k, given and rules)
    named, size = (None, "X", "O")[side], (rows, cols, _checked_k(rows, cols, k, rules))

    cells = tuple(".XO"[code] for code in codes)
    x, o = cells.count("X"), cells.count("O")
    position = _Position(size, cells, named or ("O" if o < x else "X"), rules)
    if not all(position.is_held_up(cell) for cell, mark in enumerate(cells) if mark != _EMPTY):
        raise InvalidBoardError("a mark is floating, or the board is upside down")
    if not named and abs(x - o) > 1:
        raise InvalidBoardError(f"{x} X and {o} O cannot come from taking turns; pass player")

    makers = [side for side in "XO" if position.lines_of(side)]
    if not makers:
        return position
    if len(makers) > 1:
        raise InvalidBoardError("both sides have a line")
    maker, other = makers[0], _OPPONENT[makers[0]]
    earlier = ((c, position.with_mark(c, _EMPTY, maker)) for c in position.lines_of(maker)[0])
    if not any(
        not before.lines_of(maker) and (rules != "gravity" or c < cols or cells[c - cols] == _EMPTY)
        for c, before in earlier
    ):
        raise InvalidBoardError("no single move completes all the winner's lines")
    if not named and cells.count(maker) < cells.count(other):
        raise InvalidBoardError(f"{maker} has a line, yet {other} has more marks")
    return _Position(size, cells, other, rules)


def _unfinished(position: _Position) -> _Position:
    if position.is_over():
        raise GameOverError("the game is over")
    return position


# ---- The rule of thumb ----


def _line_score(position: _Position, cell: int) -> int:
    """For each side, and each line through the cell that it can still make: 4 ** its marks."""
    score = 0
    for line in _lines(*position.size, position.rules):
        if cell in line.cells:
            marks = [position.cells[c] for c in line.cells]
            score += sum(4 ** marks.count(side) for side in "XO" if _OPPONENT[side] not in marks)
    return -score if position.rules == "misere" else score


def _blunders(position: _Position) -> list[int]:
    """The moves that make a losing line, or that let the other side win on top of them."""
    if position.rules == "misere":
        return position.line_moves(position.turn)
    moves = position.moves() if position.rules == "gravity" else []
    return [cell for cell in moves if position.play(cell).winning_moves(_OPPONENT[position.turn])]


def _is_classic(position: _Position) -> bool:
    return position.size == (3, 3, 3) and position.rules == "plain"


def _rule_of_thumb(position: _Position) -> int:
    for player in position.turn, _OPPONENT[position.turn]:  # win, else block
        if moves := position.winning_moves(player):
            return moves[0]
    if _is_classic(position):
        return min(position.moves(), key=_CENTRE_CORNERS_EDGES.index)
    blunders = _blunders(position)
    return max(position.moves(), key=lambda c: (c not in blunders, _line_score(position, c)))


def heuristic_move(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> int:
    """Win, else block, else take the best place. It can be beaten."""
    return _rule_of_thumb(_unfinished(_position(board, player, k, marks, rules)))


# ---- The search ----


def _negamax(position: _Position, depth: int, alpha: int, beta: int, deadline: float) -> int:
    """The score for the side to move, who has not lost yet.

    A win scores the cells that were free before its last move, so a quicker one scores more. A
    loss is the negative of that, and a draw, or no end within `depth` plies, is 0. A result of
    `alpha` or less is only an upper bound, and one of `beta` or more only a lower bound.
    """
    if time.monotonic() > deadline:
        raise TimeoutError
    free = position.cells.count(_EMPTY)
    if position.rules == "misere" and position.lines_of(_OPPONENT[position.turn]):
        return free + 1
    if not free or depth == 0:
        return 0
    if position.winning_moves(position.turn):
        return free
    # A threat must be blocked: every other move loses at once.
    for cell in position.winning_moves(_OPPONENT[position.turn]) or position.moves():
        alpha = max(alpha, -_negamax(position.play(cell), depth - 1, -beta, -alpha, deadline))
        if alpha >= beta:
            break
    return alpha


def _best_scoring_moves(position: _Position, depth: int, deadline: float) -> tuple[int, list[int]]:
    """The best score, and the moves that have it: only those that block, if any does."""
    free, bound = position.moves(), position.cells.count(_EMPTY)
    best, moves = bound, position.winning_moves(position.turn)
    if not moves:
        scores = [-_negamax(position.play(c), depth - 1, -bound, bound, deadline) for c in free]
        best = max(scores)
        moves = [cell for cell, score in zip(free, scores, strict=True) if score == best]
    threats = position.winning_moves(_OPPONENT[position.turn])
    return best, [cell for cell in moves if cell in threats] or moves


@lru_cache(maxsize=2 * 3**9)
def _classic_choice(position: _Position) -> tuple[int, Fraction]:
    """The best move on 3x3, and its chance of beating a random opponent."""

    def chance(after: _Position) -> Fraction:
        if after.is_over():
            return Fraction(after.winner() == position.turn)
        if after.turn == position.turn:
            return _classic_choice(after)[1]
        replies = after.moves()
        return Fraction(sum(chance(after.play(reply)) for reply in replies), len(replies))

    _, moves = _best_scoring_moves(position, 9, math.inf)
    return max(((cell, chance(position.play(cell))) for cell in moves), key=lambda pair: pair[1])


def best_move(
    board: BoardLike,
    player: str | int | None = None,
    *,
    k: int | None = None,
    time_limit: float | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> int:
    """Perfect on 3x3. On larger boards it looks ever deeper for `time_limit` seconds (1)."""
    position = _unfinished(_position(board, player, k, marks, rules))
    seconds = 1 if time_limit is None else arguments.amount("time_limit", time_limit)
    if _is_classic(position):
        return _classic_choice(position)[0]

    deadline = math.inf if position.size[:2] == (3, 3) else time.monotonic() + seconds
    move = _rule_of_thumb(position)
    for depth in range(1, position.cells.count(_EMPTY) + 1):
        try:
            score, moves = _best_scoring_moves(position, depth, deadline)
        except TimeoutError:
            break
        move = move if move in moves else moves[0]
        if score != 0:  # a win or a loss that is found stays found, and is the nearest
            break
    return move
