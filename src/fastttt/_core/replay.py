"""Plays a list of moves on a board."""

from __future__ import annotations

from .. import _arguments as arguments
from .._errors import GameOverError, IllegalMoveError, Mend
from .._read.moves import LONGEST, Move, as_digits, cell_of, index_on, nth, read_items, read_list
from .._rules import RULE_SETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from .board import Board

    Game: TypeAlias = "list[tuple[int, Board]]"  # each move's cell, with the board after it


def replay(board: Board, source: object, first_column: int | None = None) -> Game:
    """`source` and `first_column` are as for Board.after."""
    rules = RULE_SETS[board.rules]
    if first_column is not None:
        first_column = arguments.count("first_column", first_column, most=1)
        if not rules.falls:
            raise ValueError(f"columns are moves only under gravity, not under {rules.name} rules")
    if not isinstance(source, str):
        moves = read_items(source)
    elif len(source) > LONGEST:
        raise IllegalMoveError(f"the moves are over {LONGEST:,} characters long")
    else:
        moves = read_list(source, board.rows, board.cols, rules, first_column is not None)

    firsts: list[int | None] = [first_column]  # None takes numbers as cells
    has_numbers = rules.falls and any(move.form == "number" for move in moves)
    if has_numbers and first_column is None:
        firsts += [0, 1]
    is_run = has_numbers and isinstance(source, str) and len(moves) == 1
    games, failures = [], []
    for first in firsts:
        reading = moves
        if is_run and first is not None and (run := str(moves[0].written)).isdigit():
            reading = as_digits(run, board.cols - 1 + first)
            reading[0] = reading[0]._replace(side=moves[0].side)
        game, error = _play(board, reading, first)
        if error:
            failures.append((len(game), error))
        elif first is None:
            return game
        else:
            games.append(game)
    if len(games) > 1:
        raise IllegalMoveError(
            "these are no legal cells, and as columns they could count from 0 or from 1",
            Mend("first_column", hint="to say which"),
        )
    if not games:  # the reading that goes furthest is the likeliest to be meant
        raise max(failures, key=lambda failure: failure[0])[1]
    return games[0]


def _play(board: Board, moves: list[Move], first: int | None) -> tuple[Game, Exception | None]:
    """As much of the game as is legal, and what stopped it."""
    game: Game = []
    for move in moves:
        try:
            cell = 0 if board.is_over else _cell(board, move, first)  # play() says how it ended
            board = board.play(cell)
        except (IllegalMoveError, GameOverError) as error:
            return game, error.at(nth(len(game), move.written))
        game.append((cell, board))
    return game, None


def _cell(board: Board, move: Move, first: int | None) -> int:
    rules, cols = RULE_SETS[board.rules], board.cols
    if move.side not in (None, board.turn):
        raise IllegalMoveError(f"it is written as {move.side}'s, but {board.turn} is to move")
    if move.form == "letter" and rules.falls:
        if (col := move.numbers[0]) >= cols:
            last = chr(ord("a") + cols - 1)
            raise IllegalMoveError(f"that is off the board: columns run from a to {last}")
    elif move.form == "number" and first is not None:
        if isinstance(move.written, str) and len(move.written) > 2:
            raise IllegalMoveError("that could be several columns; put spaces between all of them")
        col = index_on("column", move.numbers[0], cols, first)
    else:
        return cell_of(move, board.rows, cols, rules)
    for cell in board.legal_moves:
        if cell % cols == col:
            return cell
    raise IllegalMoveError("that column is full")
