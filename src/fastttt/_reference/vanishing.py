"""Vanishing tic-tac-toe: each side keeps only its last three marks."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, permutations

from .._errors import InvalidBoardError
from .k_in_a_row import EMPTY, OPPONENT, Position, lines

SIZE = 3, 3, 3
WIN = 1000
_LINES = {frozenset(line.cells) for line in lines(*SIZE)}

Order = tuple[int, ...]  # the marked cells, oldest first


@dataclass(frozen=True)
class Vanishing(Position):
    order: Order = ()

    def with_mark(self, cell: int, mark: str, turn: str) -> Vanishing:
        own = [at for at in self.order if self.cells[at] == mark]
        gone = own[0] if len(own) == 3 else None
        cells = [EMPTY if at == gone else old for at, old in enumerate(self.cells)]
        cells[cell] = mark
        order = (*(at for at in self.order if at != gone), cell)
        return replace(self, cells=tuple(cells), turn=turn, order=order)

    def winning_moves(self, player: str) -> list[int]:
        staying = [at for at in self.order if self.cells[at] == player][-2:]
        return [cell for cell in self.moves() if {*staying, cell} in _LINES]

    def score_of(self, cell: int) -> int:
        """For the mover: WIN - plies for a win, plies - WIN for a loss, and 0 for a draw."""
        return _a_ply_before(scores().get((*self.order, cell)[-6:], 0))


def _a_ply_before(score: int) -> int:
    return -score + (score > 0) - (score < 0)


@cache
def scores() -> dict[Order, int]:
    """Of each order that is no draw, for the side to move, by working back from the lines."""
    found: dict[Order, int] = {}
    parents: dict[Order, list[Order]] = defaultdict(list)
    open_moves: dict[Order, int] = {}  # those that are not yet known to lose
    for order in (order for marks in range(7) for order in permutations(range(9), marks)):
        if frozenset(order[-2::-2]) in _LINES:
            continue  # play would have ended a move earlier
        if frozenset(order[::-2]) in _LINES:
            found[order] = -WIN
            continue
        open_moves[order] = 9 - len(order)
        for cell in set(range(9)).difference(order):
            parents[(*order, cell)[-6:]].append(order)
    queue = list(found)
    for order in queue:  # nearest the end first, so a win is the quickest and a loss the slowest
        for parent in parents[order]:
            open_moves[parent] -= 1
            if parent not in found and (found[order] < 0 or not open_moves[parent]):
                found[parent] = _a_ply_before(found[order])
                queue.append(parent)
    return found


def judged(cells: tuple[str, ...], named: str | None, state: str, rules: str) -> Vanishing:
    """`state` is the order in digits, or empty if the marks must tell."""
    marked = [cell for cell, mark in enumerate(cells) if mark != EMPTY]
    if not state and len(marked) > 2:
        raise InvalidBoardError("the marks leave their order in doubt")
    oldest_first = sorted(marked, key=lambda cell: cells[cell] != (named or "X"))
    order = tuple(map(int, state) if state.isdecimal() else () if state else oldest_first)
    if state == "any" or sorted(order) != marked or len(order) > 6:
        raise InvalidBoardError("the order must list each marked cell once, and six at most")
    if any(cells[older] == cells[newer] for older, newer in pairwise(order)):
        raise InvalidBoardError("the sides do not take turns")
    turn = OPPONENT[cells[order[-1]]] if order else named or "X"
    position = Vanishing(SIZE, cells, turn, rules, order)
    if position.lines_of(turn):
        raise InvalidBoardError("play went on after a line")
    if named not in (None, turn) and not position.is_over():
        raise InvalidBoardError(f"by the order, {turn} is to move")
    return position
