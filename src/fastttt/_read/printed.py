"""Reads lists as programs print them: JSON, Python, NumPy, Java, C and the like.

The standard parsers each know one of these, and recurse on nested input. This one does neither.
"""

from __future__ import annotations

import json
import re
from typing import Any

from .._errors import InvalidBoardError
from .marks import Marks
from .rows import shows_empty
from .sequences import mapping_error

_DEEPEST = 5  # as in array([array([np.int8(1), ...
_START = re.compile(r"\s*(?:\w+ ?= ?)?(?=[\w.]{2,}\(|[\[({])")
_ARRAY_OPTION = re.compile(r",\s{0,40}(?:dtype|device)=[^(),]{1,40}")
_STRING = re.compile(r"""'[^'\n]*'|"[^"\n]*\"""")
_TOKEN = re.compile(
    r"""b?(?P<quoted>"[^"]*"|'[^']*')
      | (?P<open>[\w.]{0,40}\(|[\[{])
      | (?P<close>[\])}])
      | (?P<comma>,)
      | (?P<word>[^\s,\[\](){}]+)""",
    re.VERBOSE,
)


def printed_list(text: str, marks: Marks) -> Any:
    """The lists that the text shows, or the one string that they wrap, or else None."""
    text = _with_brackets(text).rstrip("; ,\t\n")
    start = _START.match(text)
    if not start or text[-1] not in "])}" or "|" in _STRING.sub("", text):
        return None
    if "{" in text and ":" in _STRING.sub("", text):
        raise mapping_error(has_board=bool(re.search(r"""board['"]? ?:""", text)))
    found: Any = _parsed(_ARRAY_OPTION.sub("", text[start.end() :]), marks)
    found = found[0] if len(found) == 1 else found
    if isinstance(found, list) and len(found) == 1 and isinstance(found[0], str):
        found = found[0]
    if isinstance(found, str) and _START.match(found):
        raise InvalidBoardError("the board is quoted twice over; give the text inside the quotes")
    return str(found) if isinstance(found, int) else found


def _with_brackets(text: str) -> str:
    """Quoted items and nothing else are a list without its brackets, or one list a line."""
    rest, strings = _STRING.subn("", text)
    if strings < 2 or rest.strip(", \n") or re.search(r"^ *,|, *,", _STRING.sub("s", text), re.M):
        return text
    lines = [line.rstrip(", ") for line in text.split("\n") if line.strip()]
    return f"[{','.join(f'[{line}]' if 1 < len(lines) < strings else line for line in lines)}]"


def _parsed(text: str, marks: Marks) -> list[Any]:
    """Cells stay strings, but for an unquoted 0 among quotes."""
    has_quotes = "'" in text or '"' in text
    # Where nothing is quoted, "[X, O, ]" has three cells.
    blanks_are_cells = not has_quotes and not shows_empty([re.sub(r"[][(){}]", " ", text)], marks)
    groups: list[list[Any]] = [[]]
    previous = None
    for token in _TOKEN.finditer(text):
        kind, items = token.lastgroup, groups[-1]
        if kind == "open":
            groups.append([])
            if len(groups) > _DEEPEST + 1:
                raise InvalidBoardError("the brackets are nested too deeply; a board needs two")
        elif kind == "close":
            if len(groups) == 1:
                raise InvalidBoardError("the board closes a bracket that it has not opened")
            if previous == "comma" and blanks_are_cells and not isinstance(items[-1], list):
                items.append("")
            groups.pop()
            only_wraps = token[0] == ")" and len(items) == 1 and previous != "comma"
            groups[-1].append(items[0] if only_wraps else items)
        elif kind == "quoted":
            items.append(unescaped(token["quoted"][1:-1]))
        elif kind == "word":
            items.append(0 if token[0] == "0" and has_quotes else token[0])
        elif previous in ("open", "comma", None):
            items.append("")
        previous = kind
    if len(groups) > 1:
        raise InvalidBoardError("the board opens a bracket that it does not close")
    return groups[0]


def unescaped(body: str) -> str:
    try:
        return str(json.loads(f'"{body}"')) if "\\" in body else body
    except ValueError:
        return body
