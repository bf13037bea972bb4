"""The input's own columns that `--keep` copies to the output."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .._errors import RefusalError
from .._read.files import NOT_TEXT
from .fields import STRAY_BYTE
from .sheet import Sheet

# What a spreadsheet would run. A signed number or a board with dashes is no formula.
_FORMULA = re.compile(r"\s*(?![-+][\d.,]*(e[-+]?\d+)?\s*\Z|-[-xo./ ]*\Z)[-+=@].", re.I | re.S)
# What a terminal would obey: control codes but for tab and newline, and changes of direction.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NEEDS_QUOTES = re.compile('[",\r\n]')


class Kept:
    """`taken` are the names that the output has already."""

    def __init__(self, spec: str, sheet: Sheet, taken: Sequence[str], is_watched: bool) -> None:
        self._columns, self._is_watched = sheet.columns("--keep", spec), is_watched
        names = list(taken)
        for column in self._columns:
            name = "".join(sheet.names[column : column + 1]) or f"column_{column + 1}"
            while name in names:
                name = f"input_{name}"
            names.append(name)
        self.header = self._as_csv(names[len(taken) :])

    def text(self, fields: list[str]) -> str:
        """The kept fields as CSV, each after a comma."""
        return self._as_csv([fields[at] if at < len(fields) else "" for at in self._columns])

    def _as_csv(self, fields: Sequence[str]) -> str:
        text = ""
        for field in fields:
            field = "'" + field if _FORMULA.match(field) else field
            if _NEEDS_QUOTES.search(field):
                field = '"' + field.replace('"', '""') + '"'
            text += "," + field
        if STRAY_BYTE.search(text):
            raise RefusalError(f"a kept field {NOT_TEXT}")
        return _CONTROL.sub(lambda code: ascii(code[0])[1:-1], text) if self._is_watched else text
