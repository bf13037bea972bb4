"""The rules, the heuristic and the negamax in plain Python, written to be read.

The rules of each game are in _reference/. The tests hold the C engine to these answers, and only
the reading of input is shared with it.
"""

from __future__ import annotations

import math
import time
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from . import _arguments as arguments
from ._core.board import Board
from ._errors import GameOverError, InvalidBoardError
from ._read import read, side_named
from ._read.state import split_state
from ._reference import k_in_a_row, ultimate, vanishing
from ._reference.k_in_a_row import EMPTY as _EMPTY
from ._reference.k_in_a_row import OPPONENT as _OPPONENT
from ._reference.k_in_a_row import Position as _Position
from ._reference.k_in_a_row import lines as _lines
from ._rules import RULE_SETS

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._core.board import BoardLike

__all__ = ["best_move", "heuristic_move"]

_K_IN_A_ROW = "plain", "gravity", "misere", "exact", "torus", "cube"
_WITH_STATE = {"ultimate": ultimate, "ultimate_majority": ultimate, "vanishing": vanishing}
_CENTRE_CORNERS_EDGES = (4, 0, 2, 6, 8, 1, 3, 5, 7)


def _position(
    board: BoardLike,
    player: str | int | None = None,
    k: int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> _Position:
    """Reads a board, and has its game judge it."""
    if isinstance(board, Board):
        player, k = board.turn if player is None else player, board.k if k is None else k
        rules = board.rules if rules is None else rules
    given, rules, state = rules, arguments.RULES[arguments.rules_code(rules)], ""
    if rules not in (*_K_IN_A_ROW, *_WITH_STATE):
        raise ValueError(f"the reference does not know {rules} rules")
    if isinstance(board, Board):
        (board, _, state), marks = board.notation.partition(":"), None
    elif isinstance(board, (str, bytes)):
        board, state = split_state(board, RULE_SETS[rules])
    rows, cols, codes, side, k = read(board, marks, side_named(player, marks), k, given and rules)
    cells, named = tuple(".XO"[code] for code in codes), (None, "X", "O")[side]
    if rules in _K_IN_A_ROW:
        size = rows, cols, k_in_a_row.checked_k(rows, cols, k, rules)
        return k_in_a_row.judged(size, cells, named, rules)
    game = _WITH_STATE[rules]
    if (rows, cols, 3 if k is None else k) != game.SIZE:
        raise InvalidBoardError("{} is played on {}x{} with k={}".format(rules, *game.SIZE))
    position: _Position = game.judged(cells, named, state, rules)
    return position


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
    """The moves that lose the game, or that open the way to a winning reply."""
    if position.rules == "misere":
        return position.line_moves(position.turn)
    moves = position.moves() if position.rules in ("gravity", *_WITH_STATE) else []
    return [
        cell
        for cell, after in zip(moves, map(position.play, moves), strict=True)
        if after.was_given_the_win() or after.winning_moves(after.turn)
    ]


def _is_classic(position: _Position) -> bool:
    return position.size == (3, 3, 3) and position.rules == "plain"


def _nested_rule_of_thumb(position: ultimate.Ultimate) -> int:
    """Win, else do not lose, else win a small board, else leave the other side none to win."""

    def merit(cell: int) -> tuple[bool, bool, bool, int]:
        (board, place), other = ultimate.SPOTS[cell], _OPPONENT[position.turn]
        after = position.with_mark(cell, position.turn, other)
        gives_one = any(
            after.with_mark(c, other, other).large != after.large for c in after.moves()
        )
        lines = _line_score(_Position((3, 3, 3), position.small(board), position.turn), place)
        return cell not in blunders, after.large != position.large, not gives_one, lines

    blunders = _blunders(position)
    return (position.winning_moves(position.turn) or [max(position.moves(), key=merit)])[0]


def _rule_of_thumb(position: _Position) -> int:
    if isinstance(position, ultimate.Ultimate):
        return _nested_rule_of_thumb(position)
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
    if position.was_given_the_win():
        return free + 1
    if depth == 0 or not (moves := position.moves()):
        return 0
    if position.winning_moves(position.turn):
        return free
    for cell in position.forced_moves() or moves:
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
    threats = position.forced_moves()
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
    if isinstance(position, vanishing.Vanishing):  # a search would go round its loops
        return max(position.moves(), key=position.score_of)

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
