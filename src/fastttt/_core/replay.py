"""Plays a list of moves, or a saved game, on a board."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .. import _arguments as arguments
from .._errors import GameOverError, IllegalMoveError, Mend, RefusalError
from .._read.moves import Move, as_digits, cell_of, index_on, nth, read_items, read_list
from .._read.records import Record, read_record
from .._rules import RULE_SETS

if TYPE_CHECKING:
    from .board import Board


class Game(NamedTuple):
    cells: list[int]
    boards: list[Board]  # before each move, and after the last


def replay(board: Board, source: object, first_column: int | None = None) -> Game:
    """`source` and `first_column` are as for Board.after, but it may also be a Record."""
    rules = RULE_SETS[board.rules]
    if first_column is not None:
        first_column = arguments.count("first_column", first_column, most=1)
        if not rules.falls:
            cause = f"columns are moves only under gravity, not under {rules.name} rules"
            raise RefusalError(cause, Mend("rules", "gravity"))
    if isinstance(source, str):
        source = read_record(source)
    record = source if isinstance(source, Record) else Record(read_items(source))
    board = _start(board, record)
    if isinstance(moves := record.moves, str):
        moves = read_list(moves, board.rows, board.cols, rules, first_column is not None)

    # Each reading that is to be tried, by its first column. None takes numbers as cells.
    readings = {first_column: moves}
    if rules.falls and any(move.form == "number" for move in moves):
        is_run = isinstance(record.moves, str) and len(moves) == 1
        for first in (0, 1) if first_column is None else (first_column,):
            readings[first] = as_digits(moves[0], board.cols - 1 + first) if is_run else moves
    return _only_game(board, readings)


def _start(board: Board, record: Record) -> Board:
    """The board with the record's own stones, unless they are for different games."""
    for fact, theirs, ours in (
        ("size", record.size and "{}x{}".format(*record.size), f"{board.rows}x{board.cols}"),
        ("rule set", record.known_rules(), board.rules),
        ("k", record.k, board.k),
        ("first mover", None if record.setup else record.first, board.turn),
    ):
        if theirs not in (None, ours):
            raise IllegalMoveError(f"the record's {fact} is {theirs}, but the board's is {ours}")
    if not record.setup:
        return board
    cells = bytearray(board.rows * board.cols)
    for (row, col), side in record.setup:
        if row >= board.rows or col >= board.cols:
            raise IllegalMoveError(f"a setup stone, in row {row}, column {col}, is off the board")
        cells[row * board.cols + col] = arguments.player_code(side)
    first = arguments.player_code(record.first)
    start = board._of(board.rows, board.cols, board.k, bytes(cells), first, board._rules)
    if any(board) and list(board) != list(start):
        raise IllegalMoveError("the record sets up its own stones, but the board has others")
    return start


def _only_game(board: Board, readings: dict[int | None, list[Move]]) -> Game:
    games, failures = [], []
    for first, moves in readings.items():
        game = Game([], [board])
        try:
            for move in moves:
                now = game.boards[-1]
                cell = 0 if now.is_over else _cell(now, move, first)  # play() says how it ended
                game.boards.append(now.play(cell))
                game.cells.append(cell)
        except (IllegalMoveError, GameOverError) as error:
            place = nth(len(game.cells), move.written, first is not None or move.form == "letter")
            failures.append((len(game.cells), error.at(place)))
            continue
        if first is None:
            return game
        games.append(game)
    if len(games) > 1:
        cause = "these are no legal cells, and as columns they could count from 0 or from 1"
        raise IllegalMoveError(cause, Mend("first_column", hint="to say which"))
    if not games:  # the reading that goes furthest is the likeliest to be meant
        raise max(failures, key=lambda failure: failure[0])[1]
    return games[0]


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
