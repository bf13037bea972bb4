"""The games in which a mark stays, and a straight line of k ends the game."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from .. import _arguments as arguments
from .._errors import InvalidBoardError

if TYPE_CHECKING:
    from collections.abc import Iterator

EMPTY = "."
OPPONENT = {"X": "O", "O": "X"}


class Line(NamedTuple):
    cells: list[int]
    ends: list[int]  # the cells just beyond it, where there are any


@lru_cache(maxsize=16)
def lines(rows: int, cols: int, k: int, rules: str = "plain") -> list[Line]:
    """Every run of k cells in a straight line."""
    shape = (cols, cols, cols) if rules == "cube" else (rows, cols)
    numbers = {point: cell for cell, point in enumerate(product(*map(range, shape)))}
    forwards = [step for step in product((-1, 0, 1), repeat=len(shape)) if step > (0,) * len(shape)]
    found = {}
    for start, step in product(numbers, forwards):
        points = [
            tuple(a + i * b for a, b in zip(start, step, strict=True)) for i in range(-1, k + 1)
        ]
        if rules == "torus":
            points = [(row % rows, col % cols) for row, col in points]
        if all(point in numbers for point in points[1:-1]):
            cells = [numbers[point] for point in points[1:-1]]
            ends = [numbers[point] for point in (points[0], points[-1]) if point in numbers]
            found[step, frozenset(cells)] = Line(cells, ends)  # a full loop counts once
    return list(found.values())


@dataclass(frozen=True)
class Position:
    size: tuple[int, int, int]  # rows, columns and k
    cells: tuple[str, ...]
    turn: str
    rules: str = "plain"

    def is_held_up(self, cell: int) -> bool:
        below = cell + self.size[1]
        return self.rules != "gravity" or below >= len(self.cells) or self.cells[below] != EMPTY

    def moves(self) -> list[int]:
        return [c for c, mark in enumerate(self.cells) if mark == EMPTY and self.is_held_up(c)]

    def gaps_of(self, player: str) -> Iterator[tuple[Line, list[int]]]:
        """Each line that would count for `player`, with its cells that he does not have."""
        for line in lines(*self.size, self.rules):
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

    def forced_moves(self) -> list[int]:
        """The blocks, if there is a threat: every other move loses at once."""
        return self.winning_moves(OPPONENT[self.turn])

    def was_given_the_win(self) -> bool:
        """Whether the last move lost the game for the side that made it."""
        return self.rules == "misere" and bool(self.lines_of(OPPONENT[self.turn]))

    def winning_cells(self) -> list[int]:
        return sorted({cell for side in "XO" for line in self.lines_of(side) for cell in line})

    def winner(self) -> str | None:
        maker = next((player for player in "XO" if self.lines_of(player)), None)
        return OPPONENT[maker] if maker and self.rules == "misere" else maker

    def is_over(self) -> bool:
        return EMPTY not in self.cells or self.winner() is not None

    def with_mark(self, cell: int, mark: str, turn: str) -> Position:
        cells = (*self.cells[:cell], mark, *self.cells[cell + 1 :])
        return Position(self.size, cells, turn, self.rules)

    def play(self, cell: int) -> Position:
        return self.with_mark(cell, self.turn, OPPONENT[self.turn])


def checked_k(rows: int, cols: int, k: int | None, rules: str) -> int:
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


def judged(
    size: tuple[int, int, int], cells: tuple[str, ...], named: str | None, rules: str = "plain"
) -> Position:
    """Works out who moves, unless he is named, and refuses what play could not have left."""
    x, o = cells.count("X"), cells.count("O")
    position = Position(size, cells, named or ("O" if o < x else "X"), rules)
    if not all(position.is_held_up(cell) for cell, mark in enumerate(cells) if mark != EMPTY):
        raise InvalidBoardError("a mark is floating, or the board is upside down")
    if not named and abs(x - o) > 1:
        raise InvalidBoardError(f"{x} X and {o} O cannot come from taking turns; pass player")

    makers = [side for side in "XO" if position.lines_of(side)]
    if not makers:
        return position
    if len(makers) > 1:
        raise InvalidBoardError("both sides have a line")
    maker, other = makers[0], OPPONENT[makers[0]]
    earlier = ((c, position.with_mark(c, EMPTY, maker)) for c in position.lines_of(maker)[0])
    if not any(
        not before.lines_of(maker)
        and (rules != "gravity" or c < size[1] or cells[c - size[1]] == EMPTY)
        for c, before in earlier
    ):
        raise InvalidBoardError("no single move completes all the winner's lines")
    if not named and cells.count(maker) < cells.count(other):
        raise InvalidBoardError(f"{maker} has a line, yet {other} has more marks")
    return Position(size, cells, other, rules)
