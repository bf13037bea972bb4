"""Splits the text of a game into its moves."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._arguments import brief
from .._errors import IllegalMoveError

LONGEST_TEXT = 100_000

_N = r"-?[0-9]{1,9}(?![0-9])"
_TOKEN = re.compile(
    rf"""
      (?P<count>  (?:(?:move\ )?[0-9]{{1,3}}(?:\.\.\.|[.):])(?![0-9]) | moves?:) (?=\s*[\w(\[]) )
    | (?P<side>   (?:x|o|black|white) (?: : | \ (?:at|plays)\b | (?=\ *(?:[a-t][0-9]|\()|\ +[0-9]) )
                | [bw]: )
    | (?P<name>   [a-z][0-9]{{1,9}}(?![0-9]) ) [!?]{{0,2}} (?:-(?=[a-z]))?
    | (?P<pair>   \(\ *{_N}[ ,;]+{_N}\ *\) | \[\ *{_N}[ ,;]+{_N}\ *\] )
    | (?P<bare>   (?<![0-9],)(?<![0-9]){_N},{_N}(?!,[0-9])
                | (?<![0-9],\ )(?<![0-9],)(?<![0-9],\n)(?<![0-9]){_N},\ {_N}(?!\ *,|[:)]\ [0-9]) )
    | (?P<cell>   {_N}(?!\.[0-9]|-[0-9]) )
    | (?P<letter> [a-z](?![0-9]) )
    | (?P<gap>    [\s,;|/)\]"'`*\ufeff\u2022\u2192]+ | [(\[] | ->? (?![0-9]) | \.(?![0-9]) )
    | (?P<other>  [^\s,;]+ )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_TRIPLE = re.compile(rf"(?<![0-9,])(?<!, ){_N}, ?{_N}, ?{_N}(?!,)")
_RESULT = re.compile(r"(?<=\s)(1-0|0-1|1/2-1/2|\xbd-\xbd)\Z")
_VARIATION = re.compile(r"[a-z][0-9]+[!?]* *([(\[][0-9. ]*[a-z][0-9][^)\]]*.?)", re.IGNORECASE)
# The wide letters, dashes, quotes and spaces of other keyboards and of word processors.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200C), *range(0x2018, 0x201E), 0x202F, 0x3000], 0x20),
    **str.maketrans("\u2013\u2014\u3001\u3002", "--,."),
}
_SIDES = {"x": "X", "b": "X", "o": "O", "w": "O"}  # by the first letter
_FORMS = "write names such as b2, cells such as 4, or (row, col) pairs"


class Written(NamedTuple):
    kind: str  # name, pair, cell, or letter for a column under gravity
    text: str
    side: str | None = None  # where the text says who played it

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(_N, self.text)))


def fault(place: int, move: str, cause: object) -> str:
    return f"move {place}, {move}: {cause}"


def one_move(text: str) -> Written:
    """An item of a list, where two numbers can only be a pair."""
    match = _TOKEN.fullmatch(text.strip()[:20].translate(_PLAIN))
    kind = "pair" if match and match.lastgroup == "bare" else match and match.lastgroup
    if not match or len(text.strip()) > 20 or kind not in ("name", "pair", "cell", "letter"):
        raise IllegalMoveError(f"that is not one move; {_FORMS}")
    return Written(kind, match[match.lastgroup or 0])


def moves_in(text: str, rows: int, cols: int, has_gravity: bool) -> list[Written]:
    if len(text) > LONGEST_TEXT:
        raise IllegalMoveError(f"the moves are over {LONGEST_TEXT:,} characters long")
    text = _RESULT.sub("", text.translate(_PLAIN).strip()).replace("\r\n", "\n")
    if re.fullmatch(rf"\[{_N}[ ,]+{_N}\]", text):  # a list of two cells, as it is in Python
        text = text[1:-1].replace(",", " ")
    moves: list[Written] = []
    numbered: list[tuple[int, int]] = []  # each number that is written, and the moves before it
    side = None
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        if kind == "other" or (kind == "letter" and not has_gravity):
            word = re.split(r"[\s,;]", text[match.start() :], maxsplit=1, flags=re.ASCII)[0]
            raise _refusal(len(moves), word, f"that is no move; {_FORMS}")
        if kind == "side":
            side = _SIDES[match[0][0].lower()]
        elif kind == "count":
            numbered += [(int(number), len(moves)) for number in re.findall("[0-9]+", match[0])]
        elif kind != "gap":
            moves.append(Written(kind, match[kind], side))
            side = None
    if [move.kind for move in moves] == ["bare"]:
        return _pair_or_cells(moves[0], rows, cols)
    if aside := _VARIATION.search(text):
        before = sum(at.lastgroup == "name" for at in _TOKEN.finditer(text[: aside.start(1)]))
        raise _refusal(before, aside[1], "in brackets that may be a variation; leave it out")
    _check_bare_numbers(text, moves, rows, cols)
    _check_numbering(numbered, any(move.kind == "cell" for move in moves))
    return [move._replace(kind="pair") if move.kind == "bare" else move for move in moves]


def _pair_or_cells(move: Written, rows: int, cols: int) -> list[Written]:
    first, second = move.numbers
    if first == second:
        return [move._replace(kind="pair")]
    if first < rows and second < cols:
        advice = f"write ({first}, {second}) or {first} {second}"
        raise _refusal(0, move.text, f"that could be a row and a column, or two cells; {advice}")
    return [Written("cell", str(first), move.side), Written("cell", str(second))]


def _check_bare_numbers(text: str, moves: list[Written], rows: int, cols: int) -> None:
    """A number alone is a cell, unless it could as well count the moves, or be half of a pair."""
    cells = [at for at, move in enumerate(moves) if move.kind == "cell"]
    if not cells:
        return
    first = moves[cells[0]].text
    groups = [re.findall(_N, group) for group in re.split(r"[,;\n|/]|[0-9]+[.):](?=\s)", text)]
    if len(groups := list(filter(None, groups))) > 1 and all(
        len(group) == 2 and int(group[0]) < rows and int(group[1]) < cols for group in groups
    ):
        advice = "write pairs as (row, col), or cells with only spaces between"
        cause = f"that could be a row and a column, or two cells; {advice}"
        raise _refusal(0, " ".join(groups[0]), cause)
    if len(cells) < len(moves):
        advice = "write every move in one form, and a move's number with a full stop"
        raise _refusal(cells[0], first, f"among other forms a bare number is unclear; {advice}")
    if len(triples := _TRIPLE.findall(text)) > 1 or len(re.findall(r"[(\[]", text)) > 1:
        raise _refusal(0, (triples or [first])[0], f"that group is no pair; {_FORMS}")


def _check_numbering(numbered: list[tuple[int, int]], has_cells: bool) -> None:
    """Numbers count moves, or rounds of two. Any others show moves that are lost or astray."""
    if not numbered:
        return
    first, start = numbered[0]
    if has_cells and first != 1:
        cause = "that could be a cell or a move's number, which should run 1, 2, 3"
        raise _refusal(start, f"{first}.", cause)
    ways = [(1, 0), (2, 0), (2, 1)]  # moves to a number, and how many of the first's are left out
    for number, before in numbered:
        ways = [(n, out) for n, out in ways if first + (before - start + out) // n == number]
        if not ways:
            cause = "that number is out of step, so a move may be missing or out of order"
            raise _refusal(before, f"{number}.", cause)


def _refusal(before: int, text: str, cause: str) -> IllegalMoveError:
    return IllegalMoveError(fault(before + 1, brief(text), cause))
