"""What a table may say beside its boards: k, the rules, and who moves. Each is Board's keyword."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from .._arguments import brief
from .._core.board import Board
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .fields import FALSE, MISSING, TRUE, spellings_of, word
from .sides import SIDE_NAMES

_COUNT = "(k|n|num|number|count|len|length|size|marks|stones|pieces|needed|required)*"
_NAMES = {
    "player": SIDE_NAMES,
    "k": f"k|kvalue|{_COUNT}(in(a|one)?(row|line)|towin|connect)+{_COUNT}|win(ning)?(k|n|condition)"
    "|(win|winning|line|run|streak|sequence|target|goal)+(len|length|size)",
    "rules": "(game)?(rules?(set|name)?|variant)",
}
# How a title, a remark or a column named "game" touches each of them.
_TOPICS = {
    "player": r"\b(o|white|yellow)\W+(to move|to play|(\w+ )?first|start|beg[ai]n)",
    "k": r"\bk\W{0,3}\d+|\b\w+.in.a.row",
    "rules": r"mis.{1,2}re\b|gravity|\btor(us|oidal)|\bcube|ultimate|vanishing|notakto|renju"
    r"|\bloses|connect.?(4|four|x)|exact(ly)?\W(\d|five|rules)|rules\W+exact|^exact$",
}
_SPELT_OUT = {3: "three", 4: "four", 5: "five"}


@lru_cache(maxsize=1024)
def setting_named(name: str) -> str:
    """The keyword that a column of this name sets, if any."""
    spellings = spellings_of(name)
    found = (key for key, names in _NAMES.items() for one in spellings if re.fullmatch(names, one))
    return next(found, "")


def setting_in(name: str, words: Collection[str]) -> str:
    """As setting_named(), or "rules" for a column of them under another name, or "is_misere"."""
    plain = spellings_of(name)[0].removeprefix("is")
    may_name_rules = plain in ("game", "gametype", "mode") or {*words} <= {*RULE_SETS, *MISSING}
    if may_name_rules and any(re.search(_TOPICS["rules"], one) for one in words):
        return "rules"
    if plain in RULE_SETS and RULE_SETS[plain].number and not RULE_SETS[plain].exact:
        return "rules" * ({*words} <= {*TRUE, *FALSE, *MISSING})
    return setting_named(name)


def value_of(keyword: str, name: str, field: str) -> int | str | None:
    """Of a column for k or the rules."""
    text, flag = re.sub("\xe8|e\u0300", "e", word(field)), spellings_of(name)[0].removeprefix("is")
    if text in MISSING or flag in RULE_SETS:
        return flag if text in TRUE else None
    if keyword == "k" and text.isdecimal() and len(text) < 10:
        return int(text)
    if keyword == "rules" and text in RULE_SETS:
        return text
    wanted = "a whole number" if keyword == "k" else f"one of {', '.join(RULE_SETS)}"
    mend = Mend(keyword, hint="to set it for all rows")
    raise InvalidBoardError(f"{quoted(name, field)}, not {wanted}", mend)


def quoted(name: str, field: str) -> str:
    return f"its {name[:20]} is {brief(field.strip())}"


def remark_fault(text: str, settled: list[str], board: Board | None) -> InvalidBoardError | None:
    """A title or remark that speaks of the game is refused, unless an option or a column has
    settled that matter, or it gives the k that `board` has. An ARFF preamble tells a long story."""
    k = board.k if board else 0
    for keyword, topic in _TOPICS.items():
        match = re.search(topic, text[:1000].lower())
        if match and keyword not in settled and not text.startswith(("%", "@")):
            if keyword == "k" and re.search(rf"\b({k}|{_SPELT_OUT.get(k)})\b", match[0]):
                continue
            cause = f"it is no row, yet it speaks of the game: {brief(match[0])}"
            return InvalidBoardError(cause, Mend(keyword, hint="to say what holds"))
    return None
