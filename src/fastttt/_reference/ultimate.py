"""Ultimate tic-tac-toe: nine games of tic-tac-toe, whose winners play a tenth."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from .._errors import InvalidBoardError
from . import k_in_a_row
from .k_in_a_row import EMPTY, OPPONENT, Position

SIZE = 9, 9, 3
# _CELLS[board][place] is a cell of the whole grid, and SPOTS[cell] is its board and place.
_CELLS = [
    [9 * (top + row) + left + col for row in range(3) for col in range(3)]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
SPOTS = {cell: (b, place) for b, cells in enumerate(_CELLS) for place, cell in enumerate(cells)}


@lru_cache(maxsize=3**9)
def _winner_of(nine: tuple[str, ...]) -> str:
    return Position((3, 3, 3), nine, "X").winner() or EMPTY


def _line_places(nine: tuple[str, ...]) -> list[int]:
    return Position((3, 3, 3), nine, "X").winning_cells()


@dataclass(frozen=True)
class Ultimate(Position):
    sent_to: int | None = None  # the place of the last move in its small board

    def small(self, board: int) -> tuple[str, ...]:
        return tuple(self.cells[cell] for cell in _CELLS[board])

    @cached_property
    def large(self) -> tuple[str, ...]:
        """Who has won each small board."""
        return tuple(_winner_of(self.small(board)) for board in range(9))

    @cached_property
    def open_boards(self) -> list[int]:
        return [b for b in range(9) if self.large[b] == EMPTY and EMPTY in self.small(b)]

    def active(self) -> list[int]:
        if _winner_of(self.large) != EMPTY:
            return []
        return [board for board in self.open_boards if board == self.sent_to] or self.open_boards

    def moves(self) -> list[int]:
        return sorted(c for board in self.active() for c in _CELLS[board] if self.cells[c] == EMPTY)

    def with_mark(self, cell: int, mark: str, turn: str) -> Ultimate:
        cells = (*self.cells[:cell], mark, *self.cells[cell + 1 :])
        return replace(self, cells=cells, turn=turn, sent_to=SPOTS[cell][1])

    def is_over(self) -> bool:
        return not self.active()

    def winner(self) -> str | None:
        if (maker := _winner_of(self.large)) != EMPTY:
            return maker
        x, o = self.large.count("X"), self.large.count("O")
        if self.rules == "ultimate_majority" and not self.open_boards and x != o:
            return "X" if x > o else "O"
        return None

    def winning_cells(self) -> list[int]:
        """The lines in the small boards that won the game."""
        held = [board for board in range(9) if self.large[board] == self.winner()]
        boards = _line_places(self.large) or held
        return sorted(_CELLS[b][place] for b in boards for place in _line_places(self.small(b)))

    def winning_moves(self, player: str) -> list[int]:
        return [c for c in self.moves() if self.with_mark(c, player, player).winner() == player]

    def forced_moves(self) -> list[int]:
        return []  # sending the other side elsewhere meets a threat too

    def was_given_the_win(self) -> bool:
        return self.winner() == self.turn


def judged(cells: tuple[str, ...], named: str | None, state: str, rules: str) -> Ultimate:
    """`state` is the small board to play in, "any", or empty if the marks must tell."""
    lead = cells.count("X") - cells.count("O")
    position = Ultimate(SIZE, cells, named or ("O" if lead > 0 else "X"), rules)
    for nine in *map(position.small, range(9)), position.large:
        k_in_a_row.judged((3, 3, 3), nine, "X")
    if not named and abs(lead) > 1:
        raise InvalidBoardError("the marks cannot come from taking turns; pass player")
    if (maker := _winner_of(position.large)) != EMPTY:
        if not named and cells.count(maker) < cells.count(OPPONENT[maker]):
            raise InvalidBoardError(f"{maker} has won, yet {OPPONENT[maker]} has more marks")
        return replace(position, turn=OPPONENT[maker])
    if position.is_over():
        return position

    boards: dict[str, int | None] = {str(board): board for board in position.open_boards}
    boards["any"] = None
    if state and state not in boards:
        raise InvalidBoardError(f"the active small board cannot be {state}")
    if len(position.open_boards) == 1 or (named and state):
        return replace(position, sent_to=boards.get(state))

    choices, owed = _sendings(position), _owed(position, position.turn)
    if len(owed) <= 1 and not _owed(position, OPPONENT[position.turn]):
        choices &= set(owed) or choices
    elif not named:
        raise InvalidBoardError("a side did not play in the small board that it was sent to")
    if state:
        choices &= {boards[state]}
    if len(choices) != 1:
        raise InvalidBoardError("the marks do not fit the active small board, or leave it in doubt")
    return replace(position, sent_to=choices.pop())


def _sendings(position: Ultimate) -> set[int | None]:
    """Where the last move may have sent play. None is a closed board, or no move at all."""
    last = OPPONENT[position.turn]
    places = {
        place
        for cell, (board, place) in SPOTS.items()
        if position.cells[cell] == last
        and position.with_mark(cell, EMPTY, last).large[board] == EMPTY
    }
    return {place if place in position.open_boards else None for place in places} or {None}


def _owed(position: Ultimate, side: str) -> list[int | None]:
    """Each open board, for each time that `side` was sent there and has not played there."""
    sent = [SPOTS[c][1] for c, mark in enumerate(position.cells) if mark == OPPONENT[side]]
    times = {b: sent.count(b) - position.small(b).count(side) for b in position.open_boards}
    return [board for board in times for _ in range(times[board])]
