"""Checks of the arguments that several calls share."""

from __future__ import annotations

import os

from ._native import lib
from ._rules import RULE_SETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

MAX_COUNT = 2**63 - 1
_LONGEST_NAME = 40
# Where each ttt_level lies on the dial.
LEVELS = {"random": 0.0, "easy": 0.3, "medium": 0.5, "hard": 0.7, "perfect": 1.0}
RULES = tuple(RULE_SETS)  # in the order of ttt_rules
_PLAYERS: dict[object, int] = {
    **dict.fromkeys(("X", "x", 1, "1"), lib.TTT_X),
    **dict.fromkeys(("O", "o", 2, "2", -1, "-1"), lib.TTT_O),
}


def brief(value: int | float | str) -> str:
    """A value for a message, kept short however long the value is."""
    if isinstance(value, str):
        return repr(value if len(value) <= 20 else value[:20] + "...")
    return "a huge number" if isinstance(value, int) and abs(value) > 10**20 else repr(value)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def integer(name: str, value: object) -> int:
    """Takes what a list takes as an index, NumPy's integers too, but not a bool."""
    if type(value) is int:
        return value
    if not hasattr(value, "__index__") or type(value).__name__ in ("bool", "bool_"):
        raise wrong_type(name, "an integer", value)
    try:
        return int(value.__index__())
    except TypeError:  # an array has the method, whatever it holds
        raise wrong_type(name, "an integer", value) from None


def count(name: str, value: object, least: int = 0, most: int = MAX_COUNT) -> int:
    number = integer(name, value)
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {bound}, not {brief(number)}")
    return number


def _real(name: str, value: object) -> float:
    if not hasattr(value, "__float__") or type(value).__name__ in ("bool", "bool_", "str_"):
        raise wrong_type(name, "a number", value)
    try:
        return float(value.__float__())
    except TypeError:
        raise wrong_type(name, "a number", value) from None
    except OverflowError:
        raise ValueError(f"{name} is too large") from None


def amount(name: str, value: object, allow_zero: bool = True) -> float:
    """A number from 0 to infinity."""
    number = _real(name, value)
    if not (number >= 0 if allow_zero else number > 0):
        bound = "0 or more" if allow_zero else "more than 0"
        raise ValueError(f"{name} must be {bound}, not {number:g}")
    return number


def player_code(player: object) -> int:
    """TTT_X or TTT_O, or TTT_NOBODY for None."""
    if player is None:
        return 0
    if not isinstance(player, (str, float)):
        try:
            player = integer("player", player)
        except TypeError:
            raise wrong_type("player", '"X", "O", a number or None', player) from None
    if player not in _PLAYERS:
        raise ValueError(f'player must be "X" or 1, or "O", 2 or -1, not {brief(player)}')
    return _PLAYERS[player]


def rules_code(rules: object) -> int:
    """A ttt_rules. None is plain."""
    if rules is None:
        return 0
    if not isinstance(rules, str):
        raise wrong_type("rules", "the name of a rule set", rules)
    # The accent may be part of the letter, or follow it.
    name = rules[:_LONGEST_NAME].lower().replace("\xe8", "e").replace("e\u0300", "e")
    if name not in RULES:
        raise ValueError(f"rules must be one of {', '.join(RULES)}, not {brief(rules)}")
    return RULES.index(name)


def level_number(level: object, name: str = "level") -> float:
    """The place on the dial of a level's name or number."""
    if isinstance(level, str):
        if (known := LEVELS.get(level[:_LONGEST_NAME].lower())) is not None:
            return known
        names = ", ".join(LEVELS)
        wanted = f"one of {names}, or a number from 0 to 1"
        raise ValueError(f"{name} must be {wanted}, not text {brief(level)}")
    if type(level) is float and 0 <= level <= 1:
        return level
    try:
        number = _real(name, level)
    except TypeError:
        raise wrong_type(name, "a level's name or a number", level) from None
    if not 0 <= number <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {str(number).removesuffix('.0')}")
    return number


own_generator: list[Random] = []  # made on first use, and again in a forked child
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=own_generator.clear)


def seed_from(rng: Random | int | None) -> int:
    """Sixty-four bits for the engine's generator. The global random state is not touched."""
    if rng is None and own_generator:
        return own_generator[0].getrandbits(64)
    import random

    if rng is None:
        rng = random.Random()
        own_generator.append(rng)
    elif not isinstance(rng, random.Random):
        try:
            rng = random.Random(integer("rng", rng))
        except TypeError:
            raise wrong_type("rng", "a random.Random or an integer seed", rng) from None
    return rng.getrandbits(64)
