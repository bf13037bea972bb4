"""`fastttt review`: each move of a game with its verdict, and a better one."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence

from .._core.board import Board
from .._core.engine import Engine
from .._core.replay import Game, replay
from .._core.review import MoveReview, review_with
from .._errors import IllegalMoveError, Mend
from .._read.files import read_text
from .._read.moves import LONGEST
from .._read.records import Record, read_record
from .._show import words
from .._show.json import review_json
from . import options, screen
from .status import StatusLine

_FILE_NAME = re.compile(r"(?!https?:).*\.(psq|sgf|pgn|json|txt)", re.IGNORECASE)
_MOST_BYTES = 4 * LONGEST


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A name is a column's letter and a row's number: a1 is the bottom left."
    parser.add_argument(
        "moves",
        nargs="+",
        metavar="MOVES",
        help="such as b2 a1 c3, a file of them (SGF, PGN and .psq too), or - for standard input",
    )
    parser.add_argument(
        "--board", help="the start: a size such as 15x15, or a position (default: as for play)"
    )
    options.add_player(parser, "who makes the first of the moves")
    options.add_game(parser)
    options.add_state(parser)
    options.add_first_column(parser)
    options.add_time(parser, "the time that each move adds to the review (default: 1)")
    options.add_threads(parser)
    options.add_book(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = _game(read_record(_text(args), args.moves[-1]), args)
    if not game.cells:
        raise ValueError("found no move to review")
    with StatusLine() as status:
        engine = Engine(threads=args.threads, book=args.book)
        reviews = review_with(
            engine, game, args.time, lambda now: status.show(f"reviewing, {now.seconds:.0f} s")
        )
    if args.json:
        print(json.dumps(list(map(review_json, reviews))))
    else:
        print("\n".join(_report(reviews, game.boards[-1])))
    return 0


def _text(args: argparse.Namespace) -> str:
    """Bytes that are no text do no harm in a player's name, and are refused in a move."""
    text = " ".join(args.moves)
    if text == "-" == args.board:
        raise ValueError("the moves and --board cannot both come from standard input")
    if text == "-":
        return read_text(sys.stdin.buffer, _MOST_BYTES, errors="replace")
    # b2 is a move, whatever files there are.
    if _FILE_NAME.fullmatch(text) or (not text.isalnum() and os.path.exists(text)):
        with open(text, "rb") as file:
            return read_text(file, _MOST_BYTES, errors="replace")
    return text


def _game(record: Record, args: argparse.Namespace) -> Game:
    """What the options leave open, the record settles."""
    args.rules = args.rules or record.known_rules()
    args.k = record.k if args.k is None else args.k
    args.player = args.player or record.first
    size = record.size or record.usual_size
    if args.board is None:
        board = options.empty_board(size, args, args.player or "X")
    else:
        board = options.read_board(args)
    try:
        return replay(board, record._replace(rules=None, first=args.player), args.first_column)
    except IllegalMoveError as error:
        if args.board or record.size or error.mend:
            raise
        other_size = Mend("board", hint=f"if it is not {board.rows}x{board.cols}")
        raise IllegalMoveError(error.cause, other_size) from None


def _report(reviews: Sequence[MoveReview], end: Board) -> Iterator[str]:
    yield f"{words.game(end)}. {words.counted(len(reviews), 'move', 'moves')}.\n"
    for place, move in enumerate(reviews, 1):
        is_bad = move.is_mistake or move.is_turning_point
        verdict = screen.paint(_verdict(move), "loss" if is_bad else "")
        yield f"{place:3}. {move.board.turn} {move.board.cell_name(move.cell):3}  {verdict}"
    yield f"\n{words.state(end)}.{_turning_point(reviews, end)}"
    yield from words.notes(end)
    if any(move.is_mistake is None for move in reviews):
        yield "Only a proven fault is called a mistake. More --time may prove more."


def _verdict(move: MoveReview) -> str:
    before, after, best = move.outcome_before, move.outcome_after, move.best_move
    name = move.board.cell_name(best)
    if move.is_mistake:
        return f"mistake: turns a {before} into a {after}; {name} keeps the {before}"
    if move.is_mistake is not None:
        return "already lost" if before == "loss" else f"keeps the {before}"
    if before is not None:
        doubt = "probably loses the game" if move.is_turning_point else "not proven"
        return f"{doubt}; {name} keeps the {before}"
    if move.is_turning_point:
        return "probably loses the game" + f"; {name} may hold" * (best != move.cell)
    proven = f"leads to a {after}, and nothing better is proven" if after else "not proven"
    return proven if best == move.cell else f"{proven}; the engine's guess is {name}"


def _turning_point(reviews: Sequence[MoveReview], end: Board) -> str:
    for place, move in enumerate(reviews, 1):
        if move.is_turning_point:
            lost = "lost" if move.is_mistake else "probably lost"
            return (
                f" {move.board.turn} {lost} it at move {place}, {move.board.cell_name(move.cell)}."
            )
    losers = [move.board.turn for move in reviews if end.winner not in (None, move.board.turn)]
    return f" {losers[0]} was lost from the start." if losers else ""
