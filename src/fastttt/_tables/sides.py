"""A column for the side has one meaning in every row: to move, has just moved, or a count."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from .._core.board import Board
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .fields import FALSE, MISSING, TRUE, spellings_of, word

_WHO = "(player|agent)(id|idx|index|num|number|no)?|side|colou?r|team|mover|who(se)?"
_MARK = "mark|symbol|piece|stone|sign|token"
_NEXT = "next|(to|on)(move|play|act|go)|turn|stm"
_NOW = "current|curr?|active|acting|moving|now|is|the|of"
_MOVED = f"(last|prev|previous)({_WHO})|({_WHO})?(justmoved|lastmoved|movedlast|(moved|played)by)"
_WHETHER = "(?:is)?(x|o|black|white|red|yellow)s?(?:is)?(?:turn|next|tomove|toplay)"
_MAY_HOLD_A_CELL = "next|(next|players?|agent)?moves?"
SIDE_NAMES = (
    f"({_NOW})*({_WHO}|{_NEXT}|{_MARK})(s?({_WHO}|{_NEXT}|{_MARK}|{_NOW}|moves?|plays|code|value))*"
    f"|move|{_MOVED}|{_WHETHER}"
)

_SIDES = {
    **dict.fromkeys(("x", "cross", "crosses", "black", "b", "red", "first", "+", "1"), "X"),
    **dict.fromkeys(("o", "nought", "noughts", "circle", "white", "yellow", "second"), "O"),
}
_OTHER: dict[str | None, str] = {"X": "O", "O": "X"}
# A move's number is (marks + offset) // step, where a round is a step of two.
_NUMBERINGS = (0, 1), (1, 1), (-1, 1), (0, 2), (1, 2), (2, 2)


class Meaning(NamedTuple):
    side: Callable[[str], str | None]  # who is to move, from a word
    number: tuple[int, int] | None = None  # if it counts moves instead
    is_trusted: bool = False  # even against the marks

    def fits(self, text: str, board: Board, is_open: bool = False) -> bool:
        """`is_open` says that the board's turn is only the default."""
        side = self.side(text)
        if self.is_trusted and side:
            return True
        notation = board.notation
        own, other = notation.count(board.turn), notation.count(_OTHER[board.turn])
        if self.number:
            least = (own + other + self.number[0]) // self.number[1]
            if RULE_SETS[board.rules].marks_leave and own == other == board.k:
                return text.isdecimal() and int(text) >= least  # the marks have stopped counting
            return text == str(least)
        if side is None:  # logs have many ways to say that nobody moves, or has moved
            return board.is_over or (not own + other and text in ("0", "-"))
        return own <= other if side == board.turn else is_open and own == other and not board.winner


def could_change_the_turn(rows: list[tuple[str, Board]]) -> bool:
    """Whether these "x" and "o" could all be the side to move, and are not all the default."""
    fits = Meaning(str.upper).fits
    are_sides = all(fits(text, board, True) for text, board in rows)
    return are_sides and not all(fits(text, board, False) for text, board in rows)


def side_word(field: str) -> str:
    """The part that tells the sides apart: "Player 2", "P2" and "2.0" are all "2"."""
    text = re.sub(r"^(player[\s_.]*|p(?=\d))|\W*(to move|to play|s turn)$", "", word(field)[:50])
    return "" if text in MISSING else text


def meaning_of(
    name: str, rows: list[tuple[str, Board]], marks: Sequence[str], is_open: bool
) -> Meaning | None:
    """The one that the fewest of `rows` disagree with, or None if the column is for no side."""

    def faults(meaning: Meaning) -> int:
        return sum(not meaning.fits(text, board, is_open) for text, board in rows)

    name = next(one for one in spellings_of(name) if re.fullmatch(SIDE_NAMES, one))
    words = Counter(text for text, board in rows if not board.is_over)
    usual = Meaning(lambda text: _side(text, marks, words))
    turned = Meaning(lambda text: _OTHER.get(usual.side(text)))
    known = sum(count for text, count in words.items() if usual.side(text))
    has_digits = any(re.search(r"\d", text) for text, _ in rows)
    is_vague = not re.search(f"{_NEXT}|{_MOVED}", name)  # who moves, who has moved, or a person
    if re.fullmatch("turn|(side)?tomove", name) and {"x", "o"} & {text for text, _ in rows}:
        return usual._replace(is_trusted=is_open)  # as label writes it after --player
    if match := re.fullmatch(_WHETHER, name):
        side = _SIDES[match[1]]
        return Meaning((dict.fromkeys(TRUE, side) | dict.fromkeys(FALSE, _OTHER[side])).get)
    if re.fullmatch(_MAY_HOLD_A_CELL, name) and (has_digits or not known):
        return None

    meanings = [turned if re.fullmatch(_MOVED, name) else usual]
    pair = [text for text, _ in words.most_common(2)]
    is_truth = len(pair) == 2 and all({*pair} & {*truth} for truth in (TRUE, FALSE))
    are_two_names = len(words) == 2 and not known and not has_digits
    if are_two_names or (is_truth and not {"2", "-1"} & {*words}):
        # Only the marks can show which of 0 and 1, or of two names, is X.
        meanings = [Meaning(dict(zip(pair, order, strict=True)).get) for order in ("XO", "OX")]
        if is_vague and not is_truth and min(map(faults, meanings)):
            return None
    elif is_vague:
        if known * 2 < words.total():
            return None
        meanings = [min(usual, turned, key=faults)]
    if name == "turn" and has_digits:
        meanings += [Meaning(lambda text: None, number) for number in _NUMBERINGS]
    fitting = [one for one in meanings if not faults(one)]
    if len({tuple(one.side(text) or board.turn for text, board in rows) for one in fitting}) > 1:
        cause = f"the marks do not show what the column {name!r} means; write X and O in it"
        raise InvalidBoardError(cause, Mend("player", hint="to set it for all rows"))
    return fitting[0] if fitting else min(meanings, key=faults)


def _side(text: str, marks: Sequence[str], words: Collection[str]) -> str | None:
    """A side's own mark comes first: with R in the cells, "red" too."""
    initial = text[0] if text.isalpha() and len(text) > 2 else text
    for mark, side in zip(marks, "XO", strict=False):
        if mark in (text, initial):
            return side
    if text == "0":  # unless it stands for nobody
        return None if "2" in words or "-1" in words else "X"
    if text in _SIDES or text == "-":
        return _SIDES.get(text, "O" if "+" in words else None)
    with suppress(InvalidBoardError):
        return Board([text, *[""] * 8])[0]  # any mark, such as -1, Y or an emoji
    return None
