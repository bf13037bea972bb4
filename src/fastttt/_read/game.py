"""Which game it is, by the captions: how many in a row win, and under which rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .._errors import Mend
from .captions import CLAUSE_END, IN_A_ROW, OTHER_RULES, PLAYER, in_figures, unclear

if TYPE_CHECKING:
    from .sizes import Grid

_MARKS = (  # the words that may follow a count, as in "4 of your own marks"
    "(?:(?:of|your|their|own|the|same|or more|identical|matching|colou?r|kind|a|[xo]'?s?"
    "|(?:mark|stone|piece|symbol|dis[ck]|token|counter|sign|cell|square)s?) )*"
)
_COUNT = re.compile(
    rf"(?<![\d.])(\d+)\+? {_MARKS}(?:{IN_A_ROW}|to win)"  # 4 in a row
    r"|\b(?:connect|puissance|k|win(?:ning)? ?(?:len(?:gth)?|condition|count)|in a row|to win|align"
    r"|in row(?= ?[:=])|(?:lines?|runs?|row) of|line up)(?: is)?[ :=]*(\d+)\b"  # win length: 4
    rf"|(?:^|to )(\d+) {_MARKS}wins?\b"  # first to 4 wins
)
_STATES_A_RULE = re.compile(
    r"\b(?:win|need|first|goal|target|rule|get|make|connect|k\b|gewinnt|puissance|board|game|los[ei])"
    r"|^\W*(?:exactly )?\d+ [\w ]{,15}$|^(?:align|line up|(?:n )?in (?:a )?row)\b"
)
_OF_THE_POSITION = re.compile(
    r"(?<!who )\b(?:has|have|got|already|threat\w*|block\w*|no)\b(?! to )"
)
_OF_THE_AIM = re.compile(r"\b(?:win(?!s:|ner)\w*|goal|target|streak|length|play to)\b")
_COUNTS_OTHER_THINGS = re.compile(
    rf"\b(?:{PLAYER}|in|move|turn|game|round|level|cell|square|position|column|best of|score)"
    r"(?::| is)? \d+\b(?![ -]in[ -]| to win| en | gewinnt)|(?:^ *|: )\d+ wins(?:$| in a row)|-"
    r"|\d+ (?:more )?(?:move|turn|game|round|way|pl[iy]|point|cells left)\w*"
)
_HEDGE = re.compile(r"\bnot\b|n't|\d or \d")


def stated_k(captions: list[str], grid: Grid) -> int | None:
    """A plain count is honoured. Any other that could be k must be the default."""
    plain, hints = {}, {}
    for caption in captions:
        for clause in CLAUSE_END.split(in_figures(caption).lower()):
            clause = _COUNTS_OTHER_THINGS.sub(" ", clause).strip()
            found = [] if _OF_THE_POSITION.search(clause) else _COUNT.findall(clause)
            if found and _STATES_A_RULE.search(clause) and not _HEDGE.search(clause):
                plain.update({int("".join(groups)[:9]): caption for groups in found})
            elif found or _OF_THE_AIM.search(clause):
                hints.update({int(count): caption for count in re.findall(r"\b\d\d?\b", clause)})
    for count, caption in () if plain else hints.items():
        if 3 <= count <= max(grid[:2]) and count != min(*grid[:2], 5):
            raise unclear(caption, "does not plainly say how many in a row win", Mend("k"))
    if len(plain) > 1:
        raise unclear(plain[max(plain)], "is one of two counts of how many in a row win", Mend("k"))
    return next(iter(plain), None)


def check_plain_rules(captions: list[str], grid: Grid) -> None:
    """Refuses a caption that names other rules, if the board could be played under them."""
    rows, cols, cells = grid
    floats = any(cell and not below for cell, below in zip(cells, cells[cols:], strict=False))
    ruled_out = {"gravity": floats, "cube": rows != cols * cols}
    for caption in captions:
        for found in re.finditer(OTHER_RULES, in_figures(caption).lower()):
            if not ruled_out.get(rules := str(found.lastgroup)):
                raise unclear(
                    caption, "names other rules", Mend("rules", rules), Mend("rules", "plain")
                )
