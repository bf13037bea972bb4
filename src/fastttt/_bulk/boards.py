"""Arrays from boards in any form that Board reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _arguments as arguments
from .._core.board import _CELLS, _TURN, Board
from .._errors import InvalidBoardError, Mend
from . import check_arrays_hold
from .arrays import Marks, size_of

_SIGNS = bytes.maketrans(b"\2", b"\xff")


def from_boards(
    boards: Iterable[Any], *, k: int | None = None, rules: str | None = None, marks: Marks = None
) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Turns boards of one size, in any form that Board reads, into (boards, players).

    Arrays hold neither `k` nor `rules`, so pass the same to the call that gets them. A board whose
    own differ from those given here, or from the defaults, is refused.
    """
    if isinstance(boards, (str, bytes, Board, Mapping, Set)) or not isinstance(boards, Iterable):
        raise arguments.wrong_type("boards", "a sequence of boards", boards)
    if getattr(boards, "ndim", 1) > 1 and not isinstance(boards, np.ndarray):
        boards = np.asarray(boards)  # a data frame would give its columns' names
    check_arrays_hold(rules)
    cells, turns, game = bytearray(), bytearray(), None
    for row, board in enumerate(read_boards(boards, repeat(None), k, rules, marks)):
        try:
            check_arrays_hold(board.rules)
            game = game or Board.empty(board.rows, board.cols, k, rules=rules)
            _compare(board, game)
        except InvalidBoardError as error:
            raise error.at(f"row {row}") from None
        cells += board._bytes[_CELLS:].translate(_SIGNS)
        turns.append(_SIGNS[board._bytes[_TURN]])
    shape = (len(turns), game.rows, game.cols) if game else (0, *size_of((0,), rules))
    return np.frombuffer(cells, np.int8).reshape(shape), np.frombuffer(turns, np.int8)


def read_boards(
    sources: Iterable[Any],
    players: Iterable[str | None],
    k: int | None,
    rules: str | None,
    marks: Marks = None,
) -> Iterator[Board]:
    for row, (source, player) in enumerate(zip(sources, players, strict=False)):
        try:
            if isinstance(source, Board):  # arguments would override what it holds
                yield Board(source, player)
            else:
                yield Board(source, player, k=k, rules=rules, marks=marks)
        except InvalidBoardError as error:
            raise error.at(f"row {row}") from None
        except TypeError as error:
            raise TypeError(f"row {row}: {error}") from None


def _compare(board: Board, game: Board) -> None:
    if (board.rows, board.cols) != (game.rows, game.cols):
        sizes = f"{board.rows}x{board.cols}, and row 0 is {game.rows}x{game.cols}"
        raise InvalidBoardError(f"this board is {sizes}")
    for name in "rules", "k":
        own, used = getattr(board, name), getattr(game, name)
        if own != used:
            raise InvalidBoardError(
                f"this board has {name}={own!r}, but would be played with {name}={used!r}, "
                "as arrays do not hold it",
                Mend(name, own, "here and wherever they go"),
            )
