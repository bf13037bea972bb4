"""Makes a board of the cells of one row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from .._core.board import Board
from .._errors import InvalidBoardError
from .._read.marks import marks_from
from .._read.sizes import CUBE_SIDES, SIDES

SHAPES = "it takes nine columns of cells, or one of board text"
CONNECT_FOUR = 42  # cells, in 6 rows of 7
_DECIMAL_COMMA = re.compile(r"\s*-?\d,0+\s*")


class Reader:
    """`given` holds the keywords of Board that options have set, for every row."""

    def __init__(self, marks: Sequence[str] | None, given: Mapping[str, Any]) -> None:
        self.marks = marks_from(marks)
        self.given = {name: value for name, value in given.items() if value is not None}
        self.recall = lru_cache(maxsize=256)(self._under_any_rules)  # layouts overlap
        self.has_named_marks, self._named_marks = marks is not None, marks
        self._rules = [self.given.get("rules", "plain")]

    def expect(self, rules: Iterable[str]) -> None:
        """Before the layout is known: the rule sets that rows may name for themselves."""
        if "rules" not in self.given:
            self._rules += rules

    @property
    def special_sizes(self) -> list[int]:
        """The numbers of cells that only the rules make a board of."""
        sizes = {"gravity": [CONNECT_FOUR], "cube": list(CUBE_SIDES)}
        return [size for rules in self._rules for size in sizes.get(rules, [])]

    @property
    def sizes(self) -> list[int]:
        """How many columns a board may take."""
        return sorted({*([1] if self._rules == ["cube"] else SIDES), *self.special_sizes})

    def read(self, cells: tuple[str, ...], **settings: Any) -> Board | str:
        """The board, or why there is none. `settings` are the row's own keywords."""
        if len(cells) == len(cells[0].strip()) == 1:
            return f"{cells[0].strip()!r} is too short for a board; {SHAPES}"
        values = [c.replace(",", ".") if _DECIMAL_COMMA.fullmatch(c) else c for c in cells]
        keywords = settings | self.given
        if (source := _shaped(values, keywords.get("rules"))) is None:
            return f"{len(cells)} cells make no board under {keywords.get('rules', 'plain')} rules"
        try:
            return Board(source, marks=self._named_marks, **keywords)
        except InvalidBoardError as error:
            return error.for_command(("player", "k", "marks", "rules"))

    def _under_any_rules(self, cells: tuple[str, ...]) -> Board | None:
        for rules in self._rules:
            if isinstance(board := self.read(cells, rules=rules), Board):
                return board
        return None


def _shaped(values: list[str], rules: str | None) -> str | list[list[str]] | None:
    if len(values) == 1:
        return values[0]
    widths = {"cube": CUBE_SIDES, "gravity": SIDES | {CONNECT_FOUR: 7}}.get(rules or "", SIDES)
    if not (cols := widths.get(len(values))):
        return None
    return [values[start : start + cols] for start in range(0, len(values), cols)]
