"""What a field looks like. That finds the data: what a field means is for Board to say."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

MISSING = frozenset({"", "?", "nan", "na", "null", "none"})
TRUE, FALSE = ("1", "true", "t", "yes", "y"), ("0", "false", "f", "no", "n")
STRAY_BYTE = re.compile("[\ud800-\udfff]")

_WORDS_FOR_MARKS = MISSING | {"-1", "empty", "blank", "nil", "red", "yellow", "black", "white"}
_BYTES = re.compile(r"""\s*b(['"])(.*)\1\s*""")
_WHOLE_NUMBER = re.compile(r"\s*(\()?\+?(-?\d+)(?:[.,]0*)?(?:e[-+]?0+)?(?(1)\))\s*")
REMARK = re.compile(r"\s*(%|#(?!\S)|//|```|@(relation|attribute|data)\b)", re.IGNORECASE)
_DATE_OR_DRAWING = re.compile(r"\b\d{4}[-./]\d\d[-./]\d\d\b|\d\d:\d\d|[\s\"',;|/\[\]]")


def value_in(field: str) -> str:
    """Without the b'...' that Python leaves round bytes, or a spreadsheet's "1,0" and "(1)"."""
    if match := _BYTES.fullmatch(field):
        return match[2]
    match = _WHOLE_NUMBER.fullmatch(field)
    return f"{'-' * bool(match[1])}{match[2]}" if match else field


def word(field: str) -> str:
    """One spelling for " X", "'x'" and "b'x'", or for "+1", "1.0" and "1,0"."""
    return _short_word(field) if len(field) < 50 else field.strip().lower()


@lru_cache(maxsize=1024)
def _short_word(field: str) -> str:
    text = value_in(field.replace("\u2212", "-")).strip().strip("'").lower()
    return text.replace("\ufe0f", "")  # which only asks for an emoji's colours


def spellings_of(name: str) -> list[str]:
    """The name "Side to move (X/O)" is sidetomove, and "state.board" is board too."""
    name = re.sub(r"(?<=.)\(.*", "", name[:50].lower())
    return [re.sub(r"[\W_]", "", part) for part in (name, name.rpartition(".")[2])]


def is_mark(word: str, marks: Collection[str]) -> bool:
    """Whether the word could be one cell. `marks` are the words of --marks."""
    return len(word) <= 1 or word in _WORDS_FOR_MARKS or word in marks


def is_like_text(field: str, marks: Collection[str]) -> bool:
    """Whether it is mostly the marks of a whole board."""
    if len(field) == 9 and field.strip() and not field.strip(" XOxo"):  # spaces for free cells
        return True
    if len(field) < 4:
        return False
    text = _DATE_OR_DRAWING.sub("", re.sub("none|null|nan", ".", value_in(field[:1000]).lower()))
    usual = "xobwry012" + "3456789" * ("x" in text or "o" in text)  # free cells may be numbered
    known = sum(char in usual or char in marks or not char.isalnum() for char in text)
    return known * 3 > len(text) * 2 and len(text) > (3 if {*text} <= {*"xo._-"} else 7)


def is_like_data(fields: Sequence[str], marks: Collection[str]) -> bool:
    """Whether a row is meant for a board, be it a good one or not. A header or a title is not."""
    words = list(map(word, fields))
    cells = [word for word in words if is_mark(word, marks)]
    shown = [cell for cell in cells if cell]
    if len(shown) == 1 and shown[0].isdecimal() and words[0] not in cells:
        cells = []  # a padded title, such as "Rows,2,,,,,,,"
    letters = {cell for cell in cells if cell.isalpha()}
    return (
        (len(cells) > 7 and len({*cells}) * 3 <= len(cells) * 2 and bool(shown))
        or (len(cells) > 2 and {"b"} != letters <= {"x", "o", "b"} and bool(letters))
        or any(is_like_text(field, marks) for field in fields)
    )


def is_blank(fields: Sequence[str]) -> bool:
    return not "".join(fields).strip()
