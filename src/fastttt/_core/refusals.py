"""Says why the engine refused a board, with the numbers and the mend."""

from __future__ import annotations

from .._arguments import brief
from .._errors import describe
from .._native import lib


def refusal(code: int, rules: int, rows: int, cols: int, k: int | None, cells: bytes) -> str:
    return _bad_size(rules, rows, cols, k) or _bad_marks(code, rules, rows, cols, cells)


def _bad_size(rules: int, rows: int, cols: int, k: int | None) -> str | None:
    for number, name in (rows, "rows"), (cols, "columns"):
        if not 1 <= number <= lib.TTT_MAX_SIDE:
            bound = f"the limit is {lib.TTT_MAX_SIDE}" if number > 0 else "it needs at least 1"
            return f"the board has {brief(number)} {name}; {bound}"
    if rules == lib.TTT_CUBE:
        if (rows, cols) not in ((9, 3), (16, 4)):
            return f"a cube's layers stand one under another, as 9x3 or 16x4, not {rows}x{cols}"
        return None if k in (None, cols) else f"k is {brief(k or 0)}, but this cube's k is {cols}"
    side, most = (
        ("shorter", min(rows, cols)) if rules == lib.TTT_TORUS else ("longer", max(rows, cols))
    )
    if most == 1:
        lone = "one cell" if rows == cols else "one row or column, as a torus,"
        return f"a board of {lone} has no line; a side must be at least 2"
    if k is not None and not 2 <= k <= most:
        return f"k is {brief(k)}, but must be from 2 to the {side} side, {most}"
    if k is None and rules != lib.TTT_GRAVITY and min(rows, cols) < 3:
        pairs = "; if this is a list of moves, play them with Board.after" if cols == 2 else ""
        return f"a {rows}x{cols} board has no default k; pass k, from 2 to {most}{pairs}"
    return None


def _bad_marks(code: int, rules: int, rows: int, cols: int, cells: bytes) -> str:
    x, o = cells.count(lib.TTT_X), cells.count(lib.TTT_O)
    if code == lib.TTT_ERR_COUNTS:
        return (
            f"{x} X and {o} O cannot come from taking turns; pass player to say "
            "who moves, or marks=(x, o, empty) if the cells mean something else"
        )
    if code == lib.TTT_ERR_WINNER_BEHIND:
        behind, ahead = "XO" if x < o else "OX"
        done, end = ("made a line", "line") if rules == lib.TTT_MISERE else ("won", "win")
        return (
            f"{behind} has {done}, yet {ahead} has more marks: play went on "
            f"after the {end}; pass player if the counts are meant to be uneven"
        )
    if code == lib.TTT_ERR_SEPARATE_LINES and rules == lib.TTT_MISERE:
        return "impossible board: no single move completes all the loser's lines"
    if code == lib.TTT_ERR_UPSIDE_DOWN:
        return "the marks float: the board is upside down, as row 0 is the top; reverse its rows"
    if code == lib.TTT_ERR_FLOATING:
        cell = next(c for c in range(cols * (rows - 1)) if cells[c] and not cells[c + cols])
        return f"the mark in row {cell // cols}, column {cell % cols} is floating above a free cell"
    return f"impossible board: {describe(code)}"
