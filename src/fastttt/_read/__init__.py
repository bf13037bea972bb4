"""Reads a board as a person holds it: every part is accounted for, or it is an error.

    text -> margins -> lines -> picture -> rows -> marks      what margins took off -> captions
    lists and arrays -> sequences -> marks                    a printed list -> printed -> sequences

plain.py is a quick way for the commonest forms. docs/boards.md gives the rules.
"""

from __future__ import annotations

from .._arguments import player_code
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .plain import read_notation, read_plain
from .sizes import CONNECT_FOUR, Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_NEED_RULES = CONNECT_FOUR, CONNECT_FOUR[::-1]


def read(
    source: object,
    marks: Sequence[object] | None,
    side: int,
    k: int | None,
    rules: str | None = None,
) -> Reading:
    """`side`, `k` and `rules` are the caller's. Where they are 0 or None, captions are heeded.

    A cube comes back with its layers one under another.
    """
    if marks is None and not (rules and RULE_SETS[rules].layered):
        if type(source) is str and (grid := read_notation(source)):
            return *grid, side, k
        grid = read_plain(source)
        # Under gravity, full lists could be the columns' stacks.
        if grid and (0 in grid[2] or not rules) and (rules or grid[:2] not in _NEED_RULES):
            return *grid, side, k
    return read_any(source, marks, side, k, rules)


def read_any(
    source: object,
    marks: Sequence[object] | None,
    side: int,
    k: int | None,
    rules: str | None = None,
) -> Reading:
    """As read(), by the general steps alone. They are slow to import, so they load on first use."""
    from .marks import marks_from
    from .sequences import AS_A_BATCH, AS_A_CUBE, read_sequence, unpacked

    known = marks_from(marks, rules)
    captions: list[str] = []
    try:
        source = unpacked(source, 3 if known.rules.layered else 2)
        if isinstance(source, str):
            from .text import read_text

            grid, captions, is_notation = read_text(source, known)
        else:
            grid, is_notation = read_sequence(source, known), False
    except InvalidBoardError as error:
        if known.rules.layered and AS_A_CUBE in error.mend:
            raise InvalidBoardError("a cube is 3x3x3 or 4x4x4", AS_A_BATCH) from None
        from .moves import check_not_moves

        check_not_moves(source)
        raise
    if rules is None and grid[:2] in _NEED_RULES and not is_notation:
        raise InvalidBoardError(
            f"a {grid[0]}x{grid[1]} board may be Connect Four's, or not",
            Mend("rules", "gravity", "if marks fall"),
            Mend("rules", "plain"),
        )
    if captions:
        from .captions import heed

        side, k = heed(captions, known, grid, side, k, rules)
    return *grid, side, k


def side_named(player: object, marks: Sequence[object] | None) -> int:
    """The engine's code for `player`. A side's own mark comes before the usual names."""
    if marks is not None and player is not None:
        from .marks import marks_from

        if side := marks_from(marks).side(player):
            return side
    return player_code(player)
