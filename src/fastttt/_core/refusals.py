"""Says why the engine refused a board or a move, with the numbers and the mend."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from .._arguments import RULES, brief
from .._errors import IllegalMoveError, InvalidBoardError, Mend, describe
from .._native import ffi, lib
from .._rules import RULE_SETS, RuleSet

if TYPE_CHECKING:
    from .board import Board

_SWAP_SIDES = bytes.maketrans(b"\1\2", b"\2\1")
_AS_A_BOARD = Mend(hint="Board takes that keyword, and the functions take the Board")
_TO_ROWS = Mend(
    hint="for boards[small][place], pass "
    "numpy.reshape(boards, (3, 3, 3, 3)).swapaxes(1, 2).reshape(9, 9)"
)


def refusal(
    code: int, rules: int, rows: int, cols: int, k: int | None, cells: bytes, state: str
) -> InvalidBoardError:
    game = RULE_SETS[RULES[rules]]
    if code == lib.TTT_ERR_ONE_SIZE:
        size, given = "{}x{}".format(*game.usual_size), f"{brief(rows)}x{brief(cols)}"
        given = given if given != size else f"k={brief(k or 0)}"
        return InvalidBoardError(f"{game.name} is played on {size} with k=3, not {given}")
    if code in (lib.TTT_ERR_STATE_NEEDED, lib.TTT_ERR_STATE):
        return _bad_state(game, state)
    if cause := _bad_size(game, rows, cols, k):
        return InvalidBoardError(cause)
    if k is None and not game.falls and min(rows, cols) < 3:
        most = min(rows, cols) if game.wraps else max(rows, cols)
        pairs = [Mend(hint="if this is a list of moves, play them with Board.after")] * (cols == 2)
        cause = f"a {rows}x{cols} board has no default k"
        return InvalidBoardError(cause, Mend("k", hint=f"from 2 to {most}"), *pairs)
    return _bad_marks(code, game, rows, cols, cells)


def check_not_small_boards(game: RuleSet, cells: bytes, state: str) -> None:
    """Ultimate is often held as nine small boards, which have the same shape as its nine rows."""

    def is_from_play(marks: bytes) -> bool:
        packed = ffi.new("char[]", ffi.sizeof("ttt_board") + len(marks))
        return any(
            not lib.ttt_pack(packed, game.number, 9, 9, 0, either, state.encode(), 0)
            for either in (marks, marks.translate(_SWAP_SIDES))
        )

    if len(cells) != 81 or is_from_play(cells):
        return
    starts = [27 * band + 9 * col + 3 * row for band, row, col in product(range(3), repeat=3)]
    if is_from_play(b"".join(cells[start : start + 3] for start in starts)):
        cause = (
            "the cells must be the rows of the whole grid, but they fit only as nine small boards"
        )
        raise InvalidBoardError(cause, _TO_ROWS)


def illegal_move(code: int, board: Board, cell: object, index: int) -> IllegalMoveError:
    """`cell` is the move as it was given, and `index` its number."""
    if code == lib.TTT_ERR_OCCUPIED:
        return IllegalMoveError(f"cell {cell} is taken by {board[index]}")
    if code == lib.TTT_ERR_FLOATING:
        return IllegalMoveError(
            f"a mark on cell {cell} would float: under gravity, play one of legal_moves, "
            f"or use drop({index % board.cols})"
        )
    if len(active := board.active) == 1:
        return IllegalMoveError(f"cell {cell} is not in the active small board, {active[0]}")
    why = "its small board is closed" if active else describe(code)
    return IllegalMoveError(f"cell {cell} cannot be played: {why}")


def _bad_state(game: RuleSet, state: str) -> InvalidBoardError:
    if game.nested and not state:
        cause = "the marks leave in doubt which small board is active"
        return InvalidBoardError(cause, Mend("active", hint='from 0 to 8, or "any"'), _AS_A_BOARD)
    if game.nested:
        return InvalidBoardError(
            f"the active small board cannot be {state}: it must be an open one from 0 to 8 that "
            'a last move could send play to, or "any" where that one is closed',
            Mend("player", hint="to choose any open one, as in a puzzle"),
        )
    if not state:
        cause = "the marks leave their order in doubt, and so which of them leaves next"
        return InvalidBoardError(
            cause, Mend("order", hint="to list their cells, oldest first"), _AS_A_BOARD
        )
    return InvalidBoardError(
        f"the order {', '.join(state)} does not fit: it must list each marked cell once, oldest "
        "first, with the sides taking turns and no move after a line"
    )


def _bad_size(game: RuleSet, rows: int, cols: int, k: int | None) -> str | None:
    for number, name in (rows, "rows"), (cols, "columns"):
        if not 1 <= number <= lib.TTT_MAX_SIDE:
            bound = f"the limit is {lib.TTT_MAX_SIDE}" if number > 0 else "it needs at least 1"
            return f"the board has {brief(number)} {name}; {bound}"
    if game.layered:
        if (rows, cols) not in ((9, 3), (16, 4)):
            return f"a cube's layers stand one under another, as 9x3 or 16x4, not {rows}x{cols}"
        return None if k in (None, cols) else f"k is {brief(k or 0)}, but this cube's k is {cols}"
    side, most = ("shorter", min(rows, cols)) if game.wraps else ("longer", max(rows, cols))
    if most == 1:
        lone = "one cell" if rows == cols else "one row or column, as a torus,"
        return f"a board of {lone} has no line; a side must be at least 2"
    if k is not None and not 2 <= k <= most:
        return f"k is {brief(k)}, but must be from 2 to the {side} side, {most}"
    return None


def _bad_marks(code: int, game: RuleSet, rows: int, cols: int, cells: bytes) -> InvalidBoardError:
    x, o = cells.count(lib.TTT_X), cells.count(lib.TTT_O)
    # With -1 for free, the cells that were read as free are one side's, and X's are the other's.
    if (
        not game.has_state
        and o > x + 1
        and abs(x - cells.count(0)) < 2
        and not (game.falls and _floats(cells, cols, free=lib.TTT_O))
    ):
        return InvalidBoardError(
            f"{x} X and {o} O cannot come from taking turns: -1 and 2 are O, and 0 is a free cell",
            Mend("marks", hint="if -1 or 2 is a free cell"),
            *[Mend("player", hint="to say who moves")] * (code == lib.TTT_ERR_COUNTS),
        )
    if code == lib.TTT_ERR_COUNTS:
        return InvalidBoardError(
            f"{x} X and {o} O cannot come from taking turns",
            Mend("player", hint="to say who moves"),
            Mend("marks", hint="if the cells mean something else"),
        )
    if code == lib.TTT_ERR_WINNER_BEHIND:
        behind, ahead = "XO" if x < o else "OX"
        done, end = ("made a line", "line") if game.line_loses else ("won", "win")
        return InvalidBoardError(
            f"{behind} has {done}, yet {ahead} has more marks: play went on after the {end}",
            Mend("player", hint="if the counts are meant to be uneven"),
        )
    cause = f"impossible board: {describe(code)}"
    if code == lib.TTT_ERR_NOT_SENT:
        return InvalidBoardError(
            cause, Mend("player", hint="if O began, or for a puzzle"), _TO_ROWS
        )
    if code == lib.TTT_ERR_SEPARATE_LINES and game.line_loses:
        cause = "impossible board: no single move completes all the loser's lines"
    if code in (lib.TTT_ERR_UPSIDE_DOWN, lib.TTT_ERR_FLOATING):
        row, col = divmod(_floats(cells, cols)[0], cols)
        cause = f"the mark in row {row}, column {col} is floating above a free cell"
        if code == lib.TTT_ERR_UPSIDE_DOWN:
            cause = (
                "the marks float: the board is upside down, as row 0 is the top; reverse its rows"
            )
        # Nested lists give the height of their columns, but 42 flat cells do not.
        if any(
            _are_columns(cells, height) for height in {cols, rows if len(cells) == 42 else cols}
        ):
            cause += "; or it is held column by column, and needs transposing"
    return InvalidBoardError(cause)


def _floats(cells: bytes, cols: int, free: int = 0) -> list[int]:
    return [at for at in range(len(cells) - cols) if cells[at] != free == cells[at + cols]]


def _are_columns(cells: bytes, height: int) -> bool:
    """Whether each run of so many cells has its marks at the same end."""
    runs = [cells[start : start + height] for start in range(0, len(cells), height)]
    return any(
        all(0 not in strip(run, b"\0") for run in runs) for strip in (bytes.lstrip, bytes.rstrip)
    )
