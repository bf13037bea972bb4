"""The arguments that several commands share."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Any

from .._arguments import RULES, brief, player_code, rules_code
from .._core.board import Board
from .._native import lib
from .._rules import RULE_SETS

_MOST_BOARD_BYTES = 256 * 1024
_SIZE = re.compile(r"\s*([0-9]{1,20})[xX×]([0-9]{1,20})\s*")
_CUBE = re.compile(r"\s*([3-9])[xX×]\1[xX×]\1\s*")

Sides = tuple[int, ...]  # as many as were typed: 7, 6x7 or 4x4x4


def add_player(
    parser: argparse.ArgumentParser,
    help: str = "the side to move (default: the one with fewer marks, or X)",
) -> None:
    """Sets args.player to "X", "O" or None."""
    parser.add_argument("--player", type=_player, choices=("X", "O"), help=help)


def add_game(parser: argparse.ArgumentParser, board: argparse.Action | None = None) -> None:
    """Sets args.k to a number or None, and args.rules to a name or None.

    The `board` argument may be left out for a game that has only one size.
    """

    def rules(text: str) -> str:
        name = _rules(text)
        if board:
            board.required = not RULE_SETS[name].has_state
        return name

    parser.add_argument(
        "-k",
        type=int,
        help="how many in a row make a line (default: the shorter side, at most 5; gravity: 4)",
    )
    parser.add_argument("--rules", type=rules, help=f"{', '.join(RULES)} (default: plain)")


def add_state(parser: argparse.ArgumentParser) -> None:
    """Sets args.active and args.order to what Board takes, or None."""
    parser.add_argument(
        "--active",
        type=_active,
        metavar="N",
        help="in Ultimate, the small board to play in: 0 to 8, row by row, or any",
    )
    parser.add_argument(
        "--order",
        type=_order,
        metavar="CELLS",
        help="in the vanishing game, the marked cells from 0 to 8, oldest first, such as 4,0,8",
    )


def add_first_column(parser: argparse.ArgumentParser) -> None:
    """Sets args.first_column to 0, 1 or None."""
    parser.add_argument(
        "--first-column",
        type=int,
        choices=(0, 1),
        help="under gravity, the moves are columns counted from here, as in 4453",
    )


def add_time(
    parser: argparse.ArgumentParser, help: str = "the longest it may think (default: 1)"
) -> None:
    """Sets args.time to seconds or None."""
    parser.add_argument("--time", type=_seconds, metavar="SECONDS", help=help)


def add_book(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-book", dest="book", action="store_false", help="do without the Connect Four book"
    )


def add_threads(parser: argparse.ArgumentParser, help: str = "for each search") -> None:
    parser.add_argument(
        "--threads", type=_threads, default=1, metavar="N", help=f"{help} (default: 1)"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_board(parser: argparse.ArgumentParser) -> None:
    """Adds BOARD and the options that read_board() turns into a Board."""
    board = parser.add_argument(
        "board",
        metavar="BOARD",
        help="a board's text, such as XO./.X./..., a size such as 7x7, or - for standard input",
    )
    add_player(parser)
    add_game(parser, board)
    add_state(parser)


def read_board(args: argparse.Namespace) -> Board:
    text = _standard_input() if args.board == "-" else args.board
    sides = size_in(text or "")
    if sides or text is None:
        return empty_board(sides, args, args.player or "X")
    return Board(text, **board_keywords(args))


def empty_board(sides: Sides | None, args: argparse.Namespace, player: str = "X") -> Board:
    """Without `sides`, the usual board for the rules."""
    rules = RULE_SETS[args.rules or ("cube" if sides and len(sides) == 3 else "plain")]
    sides = sides or rules.usual_size
    if len(sides) == 3 and not rules.layered:
        raise ValueError(f"a size of three sides is a cube's, but the rules are {rules.name}")
    rows = sides[0] ** 2 if rules.layered and len(sides) != 2 else sides[0]
    empty = Board.empty(rows, sides[-1], args.k, player, rules=rules.name)
    return Board(empty, **_state_keywords(args))


def board_keywords(args: argparse.Namespace) -> dict[str, Any]:
    """What the options say of a board, under the names that Board takes."""
    return {"player": args.player, "k": args.k, "rules": args.rules, **_state_keywords(args)}


def _state_keywords(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("active", "order") if name in args}


def size_in(text: str) -> Sides | None:
    """The sides, if a BOARD argument is a size."""
    # Nine characters are a 3x3 board with its free cells numbered, such as 1234x6789.
    is_size = _CUBE.fullmatch(text) or (_SIZE.fullmatch(text) and len(text.strip()) != 9)
    return size(text) if is_size else None


def size(text: str) -> Sides:
    """An argument type: "6x7", "4x4x4", or "7" where all sides are alike."""
    if not (_SIZE.fullmatch(text) or _CUBE.fullmatch(text) or _SIZE.fullmatch(f"{text}x{text}")):
        raise argparse.ArgumentTypeError(f"give rows and columns, such as 6x7, not {text!r}")
    return tuple(map(int, re.findall("[0-9]+", text)))


def _player(text: str) -> str:
    try:
        return ".XO"[player_code(text)]
    except ValueError:
        return text  # for argparse to refuse


def _rules(text: str) -> str:
    try:
        return RULES[rules_code(text)]
    except ValueError:
        wanted = f"must be one of {', '.join(RULES)}, not {brief(text)}"
        raise argparse.ArgumentTypeError(wanted) from None


def _active(text: str) -> int | str:
    if not re.fullmatch("[0-8]|any", text.lower()):
        raise argparse.ArgumentTypeError(f"give a small board from 0 to 8, or any, not {text!r}")
    return int(text) if text.isdecimal() else "any"


def _order(text: str) -> list[int]:
    if re.search(r"[^0-8,\s]", text):
        raise argparse.ArgumentTypeError(f"give cells from 0 to 8, such as 4,0,8, not {text!r}")
    return list(map(int, re.findall("[0-8]", text)))


def _threads(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= lib.TTT_MAX_THREADS):
        most = lib.TTT_MAX_THREADS
        raise argparse.ArgumentTypeError(f"give a number from 1 to {most}, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if float(text) >= 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number of seconds, 0 or more, not {text!r}")


def _standard_input() -> str:
    from .._read.files import read_text  # here, to keep start-up fast

    return read_text(sys.stdin.buffer, _MOST_BOARD_BYTES, "standard input")
