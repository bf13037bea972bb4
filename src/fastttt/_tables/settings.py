"""What a table may say beside its boards: k, the rules, and who moves. Each is Board's keyword."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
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
    r"|\bloses|connect.?(4|four|x)|exact(ly)?\W(\d|five|rules)|rules\W+exact|^exact$|\bwrap"
    r"|\b(avoid|reverse|inverse|anti|suicide|wild|whoever|falls?)\b",
}
_MAY_NAME_RULES = re.compile(r"game|(game)?(mode|type)|gamename|env(ironment)?(id|name)?")
_FLAGS = {  # names of columns of true and false
    **{name: name for name, rules in RULE_SETS.items() if not (rules.is_plain or rules.exact)},
    **dict.fromkeys(("wrap", "wraps", "wraparound", "toroidal"), "torus"),
}
_SPELT_OUT = {3: "three", 4: "four", 5: "five"}


@lru_cache(maxsize=1024)
def setting_named(name: str) -> str:
    """The keyword that a column of this name sets, if any."""
    spellings = spellings_of(name)
    found = (key for key, names in _NAMES.items() for one in spellings if re.fullmatch(names, one))
    return next(found, "")


def setting_in(name: str, words: Collection[str] = ()) -> str:
    """As setting_named(), or "rules" for a column of them under another name, or "is_misere"."""
    if _flag(name):
        return "rules" * ({*words} <= MISSING or not {*words}.isdisjoint(TRUE + FALSE))
    are_names = {*map(_unaccented, words)} <= {*RULE_SETS, *MISSING}
    may_name_rules = are_names or any(map(_MAY_NAME_RULES.fullmatch, spellings_of(name)))
    if may_name_rules and any(re.search(_TOPICS["rules"], one) for one in words):
        return "rules"
    return setting_named(name)


def _flag(name: str) -> str | None:
    return _FLAGS.get(_unaccented(spellings_of(name)[1]).removeprefix("is"))


def _unaccented(text: str) -> str:
    return re.sub("\xe8|e\u0300", "e", text)


def value_of(keyword: str, name: str, field: str) -> int | str | None:
    """Of a column for k or the rules."""
    text, flag = _unaccented(word(field)), _flag(name)
    if text in MISSING or (flag and text in FALSE):
        return None
    if flag and text in TRUE:
        return flag
    if keyword == "k" and text.isdecimal() and len(text) < 10:
        return int(text)
    if keyword == "rules" and text in RULE_SETS:
        return text
    wanted = "a whole number" if keyword == "k" else f"one of {', '.join(RULE_SETS)}"
    mend = Mend(keyword, hint="to set it for all rows")
    raise InvalidBoardError(f"{quoted(name, field)}, not {wanted}", mend)


def shape_columns(names: Sequence[str]) -> list[int]:
    """The columns that give a board's rows and columns, if there are both."""
    found = [
        [at for at, name in enumerate(names) if re.fullmatch(side, spellings_of(name)[1])]
        for side in ("(n|num|board)?(rows|height)", "(n|num|board)?(cols|columns|width)")
    ]
    return [columns[0] for columns in found] if all(found) else []


def quoted(name: str, field: str) -> str:
    return f"its {name[:20]} is {brief(field.strip())}"


def remark_fault(text: str, settled: list[str], board: Board | None) -> InvalidBoardError | None:
    """A title or remark that speaks of the game is refused, unless an option or a column has
    settled that matter, or it gives the k that `board` has."""
    k = board.k if board else 0
    for keyword, topic in _TOPICS.items():
        match = re.search(topic, text[:1000].lower())
        if match and keyword not in settled:
            if keyword == "k" and re.search(rf"\b({k}|{_SPELT_OUT.get(k)})\b", match[0]):
                continue
            cause = f"it is no row, yet it speaks of the game: {brief(match[0])}"
            return InvalidBoardError(cause, Mend(keyword, hint="to say what holds"))
    return None
