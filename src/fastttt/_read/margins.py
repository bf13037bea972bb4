"""Takes off what stands around a board's text: captions, code fences and lists of free cells."""

from __future__ import annotations

import re

from .marks import Marks

_LONGEST_CAPTION = 2_000
# A line is a caption if it has no cells, and is a sentence or has a word of the game.
_CELLS = re.compile(
    r"[|/\[\]{}]|\\n|[-._]{3}|[xo._-]{9}|(?:(?<!\S)[-xo._·](?: +|$)){3}"
    r"|^ *(?:[._·] [xo._·]|[xo] [._·]) |^\W{0,6}(?:row|line|rank) ?\d"
    r"|^ *(?=\S*[xo\d])[xo012._-]{3,}(?:\s[\s<(#←]|(?<![xo\d]{3})\s)",  # a row with a remark
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"[^\W_][)'\"]?[:.!?。][*_]*\s*$|: ?```\w*$|\w{4}: (?:(?![xo]{3})[a-z]{3}|..?$)",
    re.IGNORECASE,
)
_OTHER_WORDS = re.compile(
    r"\b(?:you are|vs|resigns|(?:round|step|episode|figure) #?\d|layer|level|game|puzzle"
    r"|position|^(?:top|middle|bottom)$)",
    re.IGNORECASE,
)
_FENCE = re.compile(r"\s*(?:```|~~~)(?P<language>[A-Za-z]*)\s*")
_DECORATION = re.compile(  # "== Board ==", "[GAME]" and "thinking..." hold no cells
    r"^\s*([-=_~]{2,}) (.*) \1[-=_~]*\s*$|\[([A-Za-z ]{4,})\]|( [a-z]{3,}(?: \w)?)\.{3}$"
)

# Captions that look like cells.
_SCORE = re.compile(r"\W*score\w*(?:[\s\dxo:=,|()-]|draws?|ties?)*", re.IGNORECASE)
_FREE_CELLS = re.compile(
    r"(?:\b(?:available|free|legal|valid|empty|open|possible|remaining|unoccupied|vacant|options"
    r"|choices|choose|pick|enter|history)(?![a-z])|^moves)(?![a-z_ ]*(?:board|grid|state))"
    r"(?:player -?\d|[a-z_ ]){0,30}(?:\(.{0,20}\) ?(?=:))?[:=]?",
    re.IGNORECASE,
)
_PLACES = re.compile(r"(?:[\d\s,;:'\"`*/|()\[\]{}-]|\b[a-t](?=\d)|and|or|(?<=[\d)\]])\.)*", re.I)

# Captions that share a line with the board.
_OPEN_SPIEL = re.compile(r"\s*([BW])(?:\s+|(?=.{27}$|.{64}$))([.bw]{2}[.bw\s]*)")
_NOTATION_FIRST = re.compile(r"\s*([xo._/-]{9,})[,;]? +(.*)", re.IGNORECASE)
_NAME_FIRST = re.compile(r"([^:=|/\[\]{}]{1,60})[:=] ?(.+)")  # "Board: ", "const board = "
_ONE_VALUE = re.compile(  # after a name: "4", "(1, 2)", "b2", "None", "O (human)"
    r"""['"(*]*(?:-?\d\d?(?:[-,:] ?\d\d?)?|\d+(?=[.!])|[a-t]\d+|[A-Z][a-z]+|true|false|[^\s,.])"""
    r"""['")*]*(?:[.!]| \(\w\w+\))? *"""
)


def without_captions(text: str, marks: Marks) -> tuple[str, list[str]]:
    """The board's text, and the captions. One between rows is listed, but stays in the text."""
    if printed := _OPEN_SPIEL.fullmatch(text):
        return printed[2], [f"{printed[1]} to move"]
    lines, captions = text.splitlines(), []
    board: list[int] = []
    aside: list[int] = []
    in_list = False
    for at, line in enumerate(lines):
        if not line.strip():
            continue
        if not board and (parts := _caption_and_row(line, marks, "\n" not in text.strip())):
            captions.append(parts[0])
            lines[at] = _first_row(parts[1], lines[at + 1 :])
            aside.append(at - 1)
            board += [at] * bool(parts[1].strip())
        elif in_list and _PLACES.fullmatch(line):
            aside.append(at)
        elif (words := caption_in(line, marks)) is not None:
            captions.append(words)
            aside.append(at)
            in_list = bool(board and _heading_of_places(line))
        else:
            board.append(at)
    # Blank lines next to the board stay, since they may be rows. They may be all of it.
    board = board or [at for at, line in enumerate(lines) if line.isspace()][-1:]
    if not board:
        return "\n".join(lines), []
    start = max((at + 1 for at in aside if at < board[0]), default=0)
    lines = lines[start : min((at for at in aside if at > board[-1]), default=None)]
    if all(line.startswith(">") for line in lines if line.strip()) and not marks.is_cell(">"):
        lines = [re.sub("^> ?", "", line) for line in lines]
    return "\n".join(lines), captions


def caption_in(line: str, marks: Marks) -> str | None:
    """What the line says, or None if it may hold cells."""
    if fence := _FENCE.fullmatch(line):
        return None if all(map(marks.is_cell, fence["language"] or line.strip())) else ""
    if len(line) > _LONGEST_CAPTION or not re.search(r"[^\W\d_xoXObRY]", line):
        return None
    if _SCORE.fullmatch(line):
        return ""
    if heading := _heading_of_places(line):
        line = heading.rstrip(":= )") + ":"
    line = _DECORATION.sub(lambda found: f"{found[2] or found[3] or found[4]}:", line)
    starts = (part.split()[:3] for part in (line, line.partition(":")[2]))
    if _CELLS.search(line) or any(len(s) == 3 and all(map(marks.is_cell, s)) for s in starts):
        return None
    is_sentence = _SENTENCE.search(line) and is_prose(line, marks)
    return line if is_sentence or _is_of_the_game(line) else None


def is_prose(line: str, marks: Marks) -> bool:
    """Whether it has a word that is neither a mark nor a run of marks."""
    words = re.findall(r"[A-Za-z]{4,}|(?<= )(?:at|to|on|in|is|tie)\b", line)
    return any(not marks.is_cell(word) and not all(map(marks.is_cell, word)) for word in words)


def _is_of_the_game(text: str) -> bool:
    if not re.search(r"[^\W\d_]{2}|[kK] ?[=:]", text):
        return False
    from .captions import has_game_words  # its patterns are slow to compile

    return bool(_OTHER_WORDS.search(text)) or has_game_words(text)


def _heading_of_places(line: str) -> str:
    """Of a list of free cells, as in "Available moves: [2, 3]". The list may follow below."""
    free = _FREE_CELLS.search(line)
    is_list = free and _PLACES.fullmatch(line, free.end()) and re.search(r"[\d:]", line)
    return line[: free.end()] if free and is_list else ""


def _caption_and_row(line: str, marks: Marks, is_alone: bool) -> tuple[str, str] | None:
    """Parts a line that has both: "Board: XO.", or "XO./.X./... (O to move)"."""
    if (found := _NOTATION_FIRST.fullmatch(line)) and is_prose(found[2], marks):
        return (found[2], found[1]) if caption_in(found[2], marks) else None
    if not (found := _NAME_FIRST.fullmatch(line)) or not is_prose(found[1], marks):
        return None
    name, rest = found.groups()
    is_list = not is_alone and _heading_of_places(line)
    if is_list or _SCORE.fullmatch(line) or re.search(r"(?i)\b(?:row|line|rank) ?\d", name):
        return None
    is_fact = is_prose(rest, marks) or _is_of_the_game(rest) or rest.startswith("```")
    if not re.search("(?i)board|grid|state|position", name) and _ONE_VALUE.fullmatch(rest):
        is_fact = is_fact or not marks.side(rest) or _is_of_the_game(name)  # or a trimmed row
    return None if is_fact and not _CELLS.search(rest) else (name, rest)


def _first_row(text: str, below: list[str]) -> str:
    """Blanks after a name are a row, give or take a space, if a square lacks one."""
    side = len(below[0]) if below else 0
    is_row = text.isspace() and len(text) + 1 >= side == sum(len(row) == side for row in below) + 1
    return " " * side if is_row and "\t" not in below[0] else text
