"""Reads what a game holds beyond its marks, into the text that the engine keeps it as."""

from __future__ import annotations

import re
from itertools import islice

from .._arguments import brief, count, wrong_type
from .._errors import InvalidBoardError, Mend
from .._rules import RuleSet

_SUFFIX = re.compile(r"(?<=[.XO/\n]):([0-9]{1,8}|any)\s{0,9}\Z", re.IGNORECASE)
_LONGEST_SUFFIX = 20
_MOST_KEPT = 6


def split_state(text: str | bytes, rules: RuleSet) -> tuple[str | bytes, str]:
    """A board's text without the state at its end, and that state."""
    end = text[-_LONGEST_SUFFIX:]
    if not (found := _SUFFIX.search(end if isinstance(end, str) else end.decode("latin-1"))):
        return text, ""
    marks = text[: -len(found[0])]
    if not rules.has_state:
        game = "ultimate" if len(marks) >= 81 else "vanishing"
        cause = f"the ending {brief(found[0].strip())} is a state, and {rules.name} play has none"
        raise InvalidBoardError(cause, Mend("rules", game))
    return marks, found[1].lower()


def state_named(rules: RuleSet, active: object, order: object) -> str:
    """From Board's keywords, of which at least one is given."""
    if active is not None and not rules.nested:
        raise InvalidBoardError(f"{rules.name} play has no small boards", Mend("rules", "ultimate"))
    if order is not None and not rules.marks_leave:
        cause = f"in {rules.name} play the order of the marks does not count"
        raise InvalidBoardError(cause, Mend("rules", "vanishing"))
    return _active(active) if rules.nested else _order(order)


def _active(active: object) -> str:
    if isinstance(active, str):
        if active.lower() != "any":
            raise InvalidBoardError(f'active must be from 0 to 8 or "any", not {brief(active)}')
        return "any"
    if isinstance(active, (tuple, list)):  # such as a board's own `active`
        raise wrong_type("active", 'one small board, or "any" for several', active)
    return _digit("active", active)


def _order(order: object) -> str:
    if isinstance(order, (str, bytes, set, frozenset, dict)) or not hasattr(order, "__iter__"):
        raise wrong_type("order", "a list of cells", order)
    cells = list(islice(iter(order), _MOST_KEPT + 1))
    if len(cells) > _MOST_KEPT:
        raise InvalidBoardError(
            "the order lists only the marks that are still on the board, so at most six cells",
            Mend(hint="play a whole game's moves with Board.after"),
        )
    return "".join(_digit("a cell of order", cell) for cell in cells)


def _digit(name: str, value: object) -> str:
    try:
        return str(count(name, value, most=8))
    except ValueError as error:
        raise InvalidBoardError(str(error)) from None
