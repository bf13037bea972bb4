"""What a row may say beside its board, such as who moves or k. Each is a keyword of Board."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._arguments import RULES
from .._core.board import Board
from .._read.marks import Marks

Coding = Callable[[str], object]  # from a field in small letters to its meaning, or to None

_LONGEST_NAME = 50


class Setting(NamedTuple):
    keyword: str
    wanted: str  # what a field should hold, for messages
    names: str  # a pattern for the column's name, in small letters with nothing between words
    # From that name, the sampled fields and the marks: each way in which the column may be meant.
    codings: Callable[[str, set[str], Marks], list[Coding]]
    # From a value and the board that was read with it: whether the marks allow it.
    fits: Callable[[Board, object], bool] = lambda board, value: True
    # From the sampled fields: whether the column counts, however many rows that spoils.
    is_beyond_doubt: Callable[[set[str]], bool] = lambda fields: False

    def is_named(self, name: str) -> bool:
        return bool(re.fullmatch(self.names, squeezed(name)))


def squeezed(name: str) -> str:
    """The name "Side to move (X/O)" is sidetomove."""
    return re.sub(r"(?<=.)\(.*|[\W_]", "", name[:_LONGEST_NAME].lower())


def whole_number(field: str) -> int | None:
    try:
        number = float(re.sub(",0+$", "", field))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None


_WHO = "((player|agent)(id|idx|index|num|number|no)?|side|colou?r|team|turn|mover|stm|who(se)?)"
_NEXT = "(next|(to|on)(move|play|act|go))"
_NOW = "(current|curr?|active|acting|moving|now|is|the|of)"
_MARK = "(mark|symbol|piece|stone|sign|token)"
_TO_MOVE = (
    f"{_NOW}*({_WHO}|{_NEXT}|{_MARK})(s?({_WHO}|{_NEXT}|{_MARK}|{_NOW}|moves?|plays|code|value))*"
    "|move"
)
_HAS_MOVED = f"(last|prev|previous){_WHO}|{_WHO}?(justmoved|lastmoved|movedlast|(moved|played)by)"
_WHETHER = "(?:is)?(x|o|black|white)s?(?:is)?(?:turn|next|tomove|toplay)"
_MAY_HOLD_A_CELL = "next|(next|players?|agent)?moves?"

_SIDES = {
    **dict.fromkeys(("x", "cross", "crosses", "black", "b", "first", "+", "1"), "X"),
    **dict.fromkeys(("o", "nought", "noughts", "circle", "white", "w", "second"), "O"),
    **dict.fromkeys(("-", "-1", "2"), "O"),
}
_TRUTHS = {
    **dict.fromkeys(("1", "true", "t", "yes", "y"), True),
    **dict.fromkeys(("0", "false", "f", "no", "n"), False),
}
_OTHER: dict[object, str] = {"X": "O", "O": "X"}


def _word(field: str) -> str:
    """The part that tells the sides apart: "Player 2", "P2" and "2.0" are all "2"."""
    field = re.sub(r"^(player[\s_.]*|p(?=\d))|\W*(to move|to play|s turn)$", "", field.strip("'\""))
    return field if (number := whole_number(field)) is None else str(number)


def _side_by(marks: Marks, word: str) -> str | None:
    for mark in word, word[:1] * word.isalpha() * (len(word) > 2):  # R in the cells, and red here
        if side := marks.side(mark):
            return ".XO"[side]
    return None


def _side_codings(name: str, fields: set[str], marks: Marks) -> list[Coding]:
    def whether(side: str) -> Coding:
        return lambda field: {True: side, False: _OTHER[side], None: None}[truth(field)]

    def truth(field: str) -> bool | None:
        return _TRUTHS.get(_word(field))

    def by_marks(field: str) -> str | None:
        return _side_by(marks, _word(field))

    def usual(field: str) -> str | None:
        if field == "-" and "+" not in fields:  # a dash alone is no sign
            return None
        return _SIDES.get(word := _word(field)) or (by_marks(field) if len(word) < 3 else None)

    if match := re.fullmatch(_WHETHER, name):
        return [whether(_SIDES[match[1]])]
    words = set(map(_word, fields))
    if re.fullmatch(_MAY_HOLD_A_CELL, name) and re.search(r"\d", "".join(words)):
        return []
    codings: list[Coding] = [usual]
    if type(marks) is not Marks and all(map(by_marks, fields)):
        codings = [by_marks]
    elif False in map(truth, fields):  # some count the sides from 0, and some have 1 for X
        codings = [whether("X"), whether("O")] if True in map(truth, fields) else [whether("O")]
        codings += [usual] * bool(words & {"2", "-1"})  # and some have 0 for nobody
    if re.fullmatch(_HAS_MOVED, name):
        return [_the_other(coding) for coding in codings]
    return codings


def _the_other(coding: Coding) -> Coding:
    return lambda field: _OTHER.get(coding(field))


def _may_move(board: Board, side: object) -> bool:
    marks = board.notation
    return board.turn == side and marks.count(board.turn) <= marks.count(_OTHER[side])


SIDE = Setting("player", "X or O", f"{_TO_MOVE}|{_HAS_MOVED}|{_WHETHER}", _side_codings, _may_move)
_COUNT = "(k|n|num|number|count|len|length|size|marks|stones|pieces|needed|required)"
_WINS = "(in(a|one)?(row|line)|towin|connect)"
K = Setting(
    "k",
    "a whole number",
    f"k|kvalue|{_COUNT}*{_WINS}+{_COUNT}*|(win|winning)(k|n|condition)"
    "|(win|winning|line|run|streak|sequence|target|goal)+(len|length|size)",
    lambda *_: [whole_number],
)
_RULE_SETS = {name: name for name in RULES} | dict.fromkeys(("mis\xe8re", "mise\u0300re"), "misere")
# To pass over a column that names a rule set would be to answer for another game.
RULE_SET = Setting(
    "rules",
    f"one of {', '.join(RULES)}",
    "(game)?(rules?(set|name)?|variant)",
    lambda *_: [_RULE_SETS.get],
    is_beyond_doubt=lambda fields: not fields or not fields.isdisjoint(_RULE_SETS),
)


def rules_named_in(text: str) -> list[str]:
    if not re.search("rule|variant", text := text.lower()):
        return []
    return [rules for word, rules in _RULE_SETS.items() if word in text and rules != "plain"]


SETTINGS: Sequence[Setting] = (RULE_SET, K, SIDE)  # each is judged with those before it in force
