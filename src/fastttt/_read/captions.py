"""Takes off what stands around a board's text: captions, code fences and quotation marks."""

from __future__ import annotations

import re

from .._arguments import brief
from .._errors import InvalidBoardError, Mend
from .marks import Marks

PLAYER = "player|spieler|joueur|jugador|giocatore|jogador|игрок|玩家"
TURN = (
    "turn|am zug|dran|au tour|trait|turno|mueven?|juegan?|jouer|jouent|"
    "ход(?:ит|ят)?|轮到|番(?:です)?"
)
IN_A_ROW = (
    "in an? (?:row|line)|adjacent|consecutive|connected|aligned|"
    "gewinnt|in einer reihe|en raya|en l[ií]nea|alignés|в ряд"
)
OTHER_RULES = (  # each group is named for its rule set
    r"(?P<gravity>(?<!no )gravity|(?:connect|puissance)[ -]?4(?! ?[a-z ]*(?:win|row))|4 gewinnt)"
    r"|(?P<misere>mis[eè]re|(?:reverse|anti|inverse)[ -]tic|in a row[a-z ,]*? loses?\b"
    r"|avoid [a-z ]*\d[ -]in)"
    r"|(?P<exact>exactly \d+ (?:[a-z]+ )?(?:in a|to win|wins))"
    r"|(?P<torus>torus|toroidal|wrap(?:s|ping)?[ -]?a?round)"
    r"|(?P<cube>\b3.?d\b|qubic|cube)"
)
CLAUSE_END = re.compile(r"[.!?;,()。]| - ")
_FIGURES = {
    "one|(?<=player )i": "1",
    "two|(?<=player )ii": "2",
    "three|drei|trois|tres": "3",
    "four|vier|quatre|cuatro": "4",
    "five|fünf|cinq|cinco": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    "(?:first|1st)(?: player|(?= to move| to play))": "player 1",
    "(?:second|2nd)(?: player|(?= to move| to play))": "player 2",
}
_SPELLED = re.compile(r"\b(?:(" + ")|(".join(_FIGURES) + r"))\b", re.IGNORECASE)
_JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z])|(?<=[a-z]A)(?=R)")  # next_player, toMove, InARow

# A line is a caption if it has no cells, and is a sentence or touches a topic.
_CELLS = re.compile(
    r"[|/\[\]{}]|\\n|[-._]{3}|[xo._-]{9}|(?:(?<!\S)[-xo._·](?: +|$)){3}"
    r"|^ *(?=\S*[xo\d])[xo012._-]{3,}(?:\s[\s<(#←]|(?<![xo\d]{3})\s)",  # a row with a remark
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"[^\W_][)'\"]?[:.!?。][*_]*\s*$|board|game|: ?```\w*$|\w{4}: (?:(?![xo]{3})[a-z]{3}|..?$)",
    re.IGNORECASE,
)
_TOPIC = re.compile(
    rf"{PLAYER}|{TURN}|{IN_A_ROW.replace(' ', '.')}|{OTHER_RULES}|move|play|connect|tic.?tac|gomoku"
    r"|\b(?:win(?:s|ner|ning)?|next|to go|s go|goes|to act|is up|you are|vs|resigns|align|in row"
    r"|[kz] ?[=:] ?\d+|(?:round|step|puzzle|episode|figure) #?\d+"
    r"|layer|level|^(?:top|middle|bottom)$)\b",
    re.IGNORECASE,
)
_LONGEST_CAPTION = 2_000
_PROSE = re.compile(r"[A-Za-z]{4,}|(?<= )(?:at|to|on|in|is)(?= )")
_ROW_LABEL = re.compile(r"\b(?:row|line|rank) ?\d", re.IGNORECASE)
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
_GOMOKU = re.compile(r"\s*([BW])(?:\s+|(?=.{27}$|.{64}$))([.bw]{2}[.bw\s]*)")  # OpenSpiel's
_NOTATION_FIRST = re.compile(r"\s*([xo._/-]{9,})[,;]? +(.*)", re.IGNORECASE)
_NAME_FIRST = re.compile(r"([^:=|/\[\]{}]{1,60})[:=] ?(.*)")  # "Board: ", "const board = "
_ONE_VALUE = re.compile(  # after a name: "4", "(1, 2)", "b2", "None", "O (human)"
    r"""['"(*]*(?:-?\d\d?(?:[-,:] ?\d\d?)?|\d+(?=[.!])|[a-t]\d+|[A-Z][a-z]+|true|false|[^\s,.])"""
    r"""['")*]*(?:[.!]| \(\w\w+\))? *"""
)


def without_captions(text: str, marks: Marks) -> tuple[str, list[str]]:
    """The board's text, and the captions. One between rows is listed, but stays in the text."""
    if printed := _GOMOKU.fullmatch(text):
        return printed[2], [f"{printed[1]} to move"]
    lines, captions = text.splitlines(), []
    board: list[int] = []
    aside: list[int] = []
    in_list = False
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        if not board and (parts := _caption_and_row(line, marks, "\n" not in text.strip())):
            captions.append(parts[0])
            lines[index] = _first_row(parts[1], lines[index + 1 :])
            aside.append(index - 1)
            board += [index] * bool(parts[1].strip())
        elif in_list and _PLACES.fullmatch(line):
            aside.append(index)
        elif (words := caption_in(line, marks)) is not None:
            captions.append(words)
            aside.append(index)
            in_list = bool(board and _heading_of_places(line))
        else:
            board.append(index)
    # Blank lines next to the board stay, since they may be rows. They may be all of it.
    board = board or [index for index, line in enumerate(lines) if line.isspace()][-1:]
    if not board:
        return "\n".join(lines), []
    start = max((index + 1 for index in aside if index < board[0]), default=0)
    lines = lines[start : min((index for index in aside if index > board[-1]), default=None)]
    if all(line.startswith(">") for line in lines if line.strip()) and not marks.is_cell(">"):
        lines = [re.sub("^> ?", "", line) for line in lines]
    return "\n".join(lines), captions


def caption_in(line: str, marks: Marks) -> str | None:
    """What the line says, or None if it may hold cells."""
    if fence := _FENCE.fullmatch(line):
        return None if all(map(marks.is_cell, fence["language"] or line.strip())) else ""
    if len(line) > _LONGEST_CAPTION or not re.search(r"[^\W\d_xoXOb]", line):
        return None
    if _SCORE.fullmatch(line):
        return ""
    if heading := _heading_of_places(line):
        line = heading.rstrip(":= )") + ":"
    line = _DECORATION.sub(lambda found: f"{found[2] or found[3] or found[4]}:", line)
    starts = (part.split()[:3] for part in (line, line.partition(":")[2]))
    has_cells = any(len(words) == 3 and all(map(marks.is_cell, words)) for words in starts)
    if has_cells or _CELLS.search(line) or _ROW_LABEL.search(line.lstrip()[:8]):
        return None
    is_sentence = _SENTENCE.search(line) and is_prose(line, marks)
    is_on_topic = any(
        not marks.is_cell(found[0]) for found in _TOPIC.finditer(_JOINT.sub(" ", line))
    )
    return line if is_sentence or is_on_topic else None


def _heading_of_places(line: str) -> str:
    """Of a list of free cells, as in "Available moves: [2, 3]". The list may follow below."""
    free = _FREE_CELLS.search(line)
    is_list = free and _PLACES.fullmatch(line, free.end()) and re.search(r"[\d:]", line)
    return line[: free.end()] if free and is_list else ""


def _caption_and_row(line: str, marks: Marks, is_alone: bool) -> tuple[str, str] | None:
    """Parts a line that has both: "Board: XO.", or "XO./.X./... (O to move)"."""
    if (found := _NOTATION_FIRST.fullmatch(line)) and is_prose(found[2], marks):
        return (found[2], found[1]) if caption_in(found[2], marks) else None
    found = _NAME_FIRST.fullmatch(line)
    if not found or not found[2] or not is_prose(found[1], marks):
        return None
    name, rest = found.groups()
    if (
        _ROW_LABEL.search(name)
        or _SCORE.fullmatch(line)
        or (not is_alone and _heading_of_places(line))
    ):
        return None
    is_about_board = re.search("(?i)board|grid|state|position", name)
    is_fact = is_prose(rest, marks) or _TOPIC.search(rest) or rest.startswith("```")
    if not is_about_board and _ONE_VALUE.fullmatch(rest):  # a lone mark may be a trimmed row
        is_fact = is_fact or not marks.side(rest) or _TOPIC.search(_JOINT.sub(" ", name))
    return None if is_fact and not _CELLS.search(rest) else (name, rest)


def _first_row(text: str, below: list[str]) -> str:
    """Blanks after a name are a row, give or take a space, if a square lacks one."""
    side = len(below[0]) if below else 0
    is_row = text.isspace() and len(text) + 1 >= side == sum(len(row) == side for row in below) + 1
    return " " * side if is_row and "\t" not in below[0] else text


def is_prose(line: str, marks: Marks) -> bool:
    """Whether it has a word that is neither a mark nor a run of marks."""
    words = _PROSE.findall(line)
    return any(not marks.is_cell(word) and not all(map(marks.is_cell, word)) for word in words)


def in_figures(caption: str) -> str:
    """With numbers as digits, and without a size such as "3 x 3", whose x is no mark."""
    caption = re.sub(r"\d ?[x×] ?\d+", "", _JOINT.sub(" ", caption))
    caption = re.sub(r"\(\d+, ?\d+, ?(\d+)\).game", r"k=\1", caption)
    figures = ["", *_FIGURES.values()]
    return " ".join(_SPELLED.sub(lambda found: figures[found.lastindex or 0], caption).split())


def unclear(caption: str, fault: str, *mend: Mend) -> InvalidBoardError:
    return InvalidBoardError(f"the text {brief(caption.strip())} {fault}", *mend)
