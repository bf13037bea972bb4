"""Reads what a game holds beyond its marks, into the text that the engine keeps it as."""

from __future__ import annotations

import re

from .._arguments import brief, count, wrong_type
from .._errors import InvalidBoardError, Mend
from .._rules import RuleSet

_SUFFIX = re.compile(r"(?<=[.XOxo/\n]):([0-9]{1,8}|any)\s{0,9}\Z")
_LONGEST_SUFFIX = 20


def split_state(text: str, rules: RuleSet) -> tuple[str, str]:
    """A board's text without the state at its end, and that state."""
    if not (found := _SUFFIX.search(text, max(len(text) - _LONGEST_SUFFIX, 0))):
        return text, ""
    if not rules.has_state:
        game = "ultimate" if found.start() > 81 else "vanishing"
        cause = f"the ending {brief(found[0].strip())} is a state, and {rules.name} play has none"
        raise InvalidBoardError(cause, Mend("rules", game))
    return text[: found.start()], found[1]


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
    return _digit("active", active)


def _order(order: object) -> str:
    if isinstance(order, (str, bytes, set, frozenset, dict)) or not hasattr(order, "__iter__"):
        raise wrong_type("order", "a list of cells", order)
    # One more than a board can hold is enough to have it refused.
    return "".join(
        _digit("a cell of order", cell) for _, cell in zip(range(7), order, strict=False)
    )


def _digit(name: str, value: object) -> str:
    try:
        return str(count(name, value, most=8))
    except ValueError as error:
        raise InvalidBoardError(str(error)) from None
