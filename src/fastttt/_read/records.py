"""Reads a saved game into plain data: SGF, PGN-style tags, Piskvork's .psq, a ConnectX episode."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

from .._arguments import brief
from .._errors import IllegalMoveError, Mend
from .._rules import RULE_SETS
from .moves import LONGEST, Move, nth

Place = tuple[int, int]  # row and column


class Record(NamedTuple):
    """A game's moves, and whatever its file says of the game."""

    moves: str | list[Move]  # text is for read_list, once the board is known
    size: tuple[int, int] | None = None
    rules: str | None = None  # our name for them, or the file's own if we do not play them
    k: int | None = None
    first: str | None = None  # who makes the first of the moves
    setup: tuple[tuple[Place, str], ...] = ()  # stones that stand before the first move
    usual_size: tuple[int, int] | None = None  # the format's own, for a file that gives none

    def known_rules(self) -> str | None:
        if self.rules is None or self.rules in RULE_SETS:
            return self.rules
        cause = f"the game's rules, {brief(self.rules)}, are not played here"
        raise IllegalMoveError(cause, Mend("rules", hint="to read it under others"))


def read_record(text: str, file_name: str = "") -> Record:
    """Text in none of these formats is a record of moves alone."""
    if len(text) > LONGEST:
        raise IllegalMoveError(f"the moves are over {LONGEST:,} characters long")
    text = text.removeprefix("\ufeff")
    if file_name.lower().endswith(".psq") and text.strip():  # its moves could pass for pairs
        return _piskvork(text)
    if not (start := _START.match(text)):
        return Record(text)
    if start.lastgroup == "xml":
        raise IllegalMoveError("XML, such as renju.net's, is not read; give one <move>'s text")
    return _READERS[start.lastgroup or ""](text)


# Gomocup's leagues, and its numbers, which match runners write into SGF.
_RULES = {
    **dict.fromkeys(["0", "free", "freestyle", "freestylegomoku", "fastgame"], "plain"),
    **dict.fromkeys(["1", "standard", "standardgomoku"], "exact"),
    **dict.fromkeys(["connect4", "connectfour", "connectx"], "gravity"),
    **dict.fromkeys(["", "gomoku", "tictactoe"], None),  # these leave the rules open
    "4": "renju",
}
_SIDES = {"b": "X", "black": "X", "x": "X", "1": "X", "w": "O", "white": "O", "o": "O", "2": "O"}


def _rules(text: str) -> str | None:
    name = re.sub(r"[\W_]", "", text.lower())
    return _RULES.get(name, name)


def _side(text: str) -> str:
    if (side := _SIDES.get(text.strip().lower())) is None:
        raise IllegalMoveError(f"{brief(text)} is no side")
    return side


def _sides(text: str, between: str) -> tuple[int, int]:
    """The two numbers of a size, or its one number twice."""
    if not (size := re.fullmatch(rf"\s*([0-9]{{1,9}})\s*(?:{between}\s*([0-9]{{1,9}})\s*)?", text)):
        raise IllegalMoveError(f"{brief(text)} is no size")
    return int(size[1]), int(size[2] or size[1])


_PSQ_HEADER = re.compile(
    r"piskvorky\s+([0-9]{1,9})\s*x\s*([0-9]{1,9})(?:\s*,\s*[0-9]+:[0-9]+(?:\s*,\s*([01]))?)?[\s,]*",
    re.IGNORECASE,
)
_PSQ_MOVE = re.compile(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*(,\s*(-?[0-9]+)?)?")
# A player's name has letters, and no comma. An ending code is one number.
_PSQ_BROKEN_MOVE = re.compile(r".*[,;].*[0-9].*|[^a-z]*[,;\s][^a-z]*", re.IGNORECASE)
_PSQ_LEAGUE = re.compile(r"-?[0-9]+\s*,\s*([a-z]{4,})\w*", re.IGNORECASE)


def _piskvork(text: str) -> Record:
    """The width, the height and who began; "x,y,milliseconds" from 1; then names and codes."""
    lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not (header := _PSQ_HEADER.fullmatch(lines[0][1])):
        raise _bad_line(*lines[0], "a .psq file starts as in 'Piskvorky 15x15, 11:11, 0'")
    cols, rows = int(header[1]), int(header[2])
    moves: list[Move] = []
    rules, end = None, None
    for number, line in lines[1:]:
        if move := _PSQ_MOVE.fullmatch(line):
            x, y = int(move[1]), int(move[2])
            if end:
                raise _bad_line(*end, "that is no move, yet moves follow it")
            if not (1 <= x <= cols and 1 <= y <= rows):
                cause = f"is off the board: x runs from 1 to {cols}, and y from 1 to {rows}"
                raise _bad_line(number, line, f"move {len(moves) + 1} {cause}")
            moves.append(Move("place", (y - 1, x - 1), line))
            continue
        if league := _PSQ_LEAGUE.fullmatch(line):
            rules = _rules(league[1])
        elif _PSQ_BROKEN_MOVE.fullmatch(line[:100]):
            raise _bad_line(number, line, "a move is written x,y,milliseconds")
        end = end or (number, line)
    return Record(moves, (rows, cols), rules, first=header[3] and "XO"[int(header[3])])


def _bad_line(number: int, line: str, cause: str) -> IllegalMoveError:
    return IllegalMoveError(f"line {number}, {brief(line)}: {cause}")


_SGF_VALUE = r"\[((?:\\.|[^\\\]])*)\]"
_SGF_TOKEN = re.compile(rf"([();])|([A-Za-z]+)((?:\s*{_SGF_VALUE})+)|\S+", re.DOTALL)
_SGF_GOMOKU = "4"


def _sgf(text: str) -> Record:
    facts: dict[str, str] = {}
    setup: dict[Place, str] = {}
    turns: list[tuple[str, str]] = []
    for name, value in _main_line(text):
        if name in ("B", "W"):
            turns.append((name, value))
        elif name in ("AB", "AW", "AE"):
            if turns:
                cause = f"{name} changes the stones after move {len(turns)}"
                raise IllegalMoveError(f"{cause}, so this is not one game")
            setup |= dict.fromkeys(_sgf_area(value), _SIDES.get(name[1].lower(), ""))
        elif name == "PL" and not turns:
            facts[name] = value
        elif name in ("GM", "SZ", "RU") and facts.setdefault(name, value) != value:
            raise IllegalMoveError(f"{name} is given twice, with different values")
    size = _sides(facts["SZ"], ":")[::-1] if "SZ" in facts else None
    no_moves = {"", "pass", "resign", *(["tt"] if size and max(size) < 20 else [])}
    while turns and turns[-1][1].lower() in no_moves:
        turns.pop()
    moves: list[Move] = []
    for name, value in turns:
        written = f"{name}[{value}]"
        if value.lower() in no_moves or not re.fullmatch("[a-zA-Z]{2}", value):
            cause = "a move is two letters, and nobody may pass"
            raise IllegalMoveError(cause).at(nth(len(moves), written))
        moves.append(Move("place", _sgf_place(value), written, _side(name)))
    game = facts.get("GM", _SGF_GOMOKU)
    return Record(
        moves,
        size,
        _rules(facts.get("RU", "")) if game == _SGF_GOMOKU else f"GM[{game}]",
        first=_side(facts["PL"]) if "PL" in facts else moves[0].side if moves else None,
        setup=tuple((place, side) for place, side in setup.items() if side),
        usual_size=(15, 15),
    )


def _main_line(text: str) -> Iterator[tuple[str, str]]:
    """Each property's values. The main line takes every first branch, so the first ")" ends it."""
    depth, is_main = 0, True
    for token in _SGF_TOKEN.finditer(text):
        mark, name, values, _ = token.groups()
        if not depth and not is_main:
            raise IllegalMoveError("more follows the end of the SGF game; give one game at a time")
        if not (mark or name):
            raise IllegalMoveError(f"{brief(token[0])} is not SGF")
        depth += (mark == "(") - (mark == ")")
        is_main = is_main and mark != ")"
        if name and is_main:
            name = re.sub("[a-z]", "", name) or name.upper()  # early SGF wrote AB as AddBlack
            yield from ((name, value.strip()) for value in re.findall(_SGF_VALUE, values, re.S))
    if depth:
        raise IllegalMoveError("the SGF game is cut short: a ')' is missing")


def _sgf_place(letters: str) -> Place:
    col, row = (ord(letter) - ord("a") for letter in letters.lower())
    return row, col


def _sgf_area(value: str) -> Iterator[Place]:
    """A point, or the rectangle between two."""
    if not (area := re.fullmatch("([a-zA-Z]{2})(?::([a-zA-Z]{2}))?", value)):
        raise IllegalMoveError(f"a setup stone is two letters, not {brief(value)}")
    rows, cols = map(sorted, zip(_sgf_place(area[1]), _sgf_place(area[2] or area[1]), strict=True))
    return product(range(rows[0], rows[1] + 1), range(cols[0], cols[1] + 1))


_QUOTE = '["\u201c\u201d]'
_TAG = re.compile(rf"\s*\[\s*(\w+)\s+{_QUOTE}(.*?){_QUOTE}\s*\]")
# A comment in braces or to the end of its line, a glyph such as $2, or a bracket.
_ASIDE = re.compile(r"(\{[^{}]*\}|;.*|\$[0-9]+|[()])")
_PLAYOK_GOMOKU = "61"


def _tagged(text: str) -> Record:
    """Moves under tags such as [Site "PlayOK"]. Tags that do not touch the game are passed over."""
    record, at = Record(""), 0
    while tag := _TAG.match(text, at):
        at, value = tag.end(), tag[2].strip()
        if value not in ("", "?", "-"):
            said = _tag_says(tag[1].lower().replace("_", ""), value)
            if any(getattr(record, key) not in (None, fact) for key, fact in said.items()):
                raise IllegalMoveError(f"the tag {brief(tag[1])} disagrees with one before it")
            record = record._replace(**said)
    moves = _without_asides(text[at:])
    if re.search(rf"\[\s*\w+\s+{_QUOTE}", moves):
        raise IllegalMoveError("a tag is broken, or follows the moves; give one game at a time")
    # PlayOK gives the choice of colour in a swap opening the place of a move.
    words = moves.split()
    numbers = [word for word in words[::3] if word[-1] == "."]
    in_step = numbers == [f"{n + 1}." for n in range(len(numbers))]
    if "playok" in text[:at].lower() and in_step and {"white", "black"} & {*words}:
        no_stones = {*numbers, "white", "black", "--"}
        moves = " ".join(word for word in words if word not in no_stones)
    return record._replace(moves=moves)


def _tag_says(name: str, value: str) -> dict[str, Any]:
    if name in ("size", "boardsize", "board"):
        return {"size": _sides(value, "[xX\xd7]")}
    if name == "gametype" and value.startswith(f"{_PLAYOK_GOMOKU},"):
        return {"size": _sides(value.partition(",")[2], ","), "rules": "exact"}
    if name in ("rule", "rules", "ruleset", "variant", "game", "gametype"):
        is_usual = name == "variant" and value.lower() == "standard"  # as PGN has it
        return {} if is_usual or not _rules(value) else {"rules": _rules(value)}
    if name in ("k", "inarow", "connect", "winlength"):
        if not re.fullmatch("[0-9]{1,9}", value):
            raise IllegalMoveError(f"the tag {brief(name)} holds no number")
        return {"k": int(value)}
    if name in ("first", "firstplayer", "starter", "turn", "tomove"):
        return {"first": _side(value)}
    if name in ("rows", "cols", "columns", "width", "height"):
        raise IllegalMoveError(f'the tag {brief(name)} is not read; write [Size "15x15"]')
    if re.search("fen$|setup|pos(ition)?$|handicap|stones|^start$", name) and value != "0":
        cause = f"the tag {brief(name)} sets up a position, which is not read"
        raise IllegalMoveError(f"{cause}; leave it out, and start from that board")
    return {}


def _without_asides(text: str) -> str:
    """Drops comments, and variations, which are brackets that hold a move's number or name."""
    levels = [""]
    for at, part in enumerate(_ASIDE.split(text)):
        if part == "(":
            levels.append("")
        elif part == ")" and len(levels) > 1:
            inner = levels.pop()
            levels[-1] += f"({inner})" if re.fullmatch("[0-9 ,]+", inner) else " "
        elif part == ")":
            raise IllegalMoveError("a variation ends that did not begin")
        elif at % 2 and re.match(r";\s*(?:[a-zA-Z]?[0-9]|\()", part):
            raise IllegalMoveError(f"{brief(part)} could be moves, or a comment; take out the ';'")
        else:
            levels[-1] += " " if at % 2 else part
    if len(levels) > 1:
        raise IllegalMoveError("a variation has no end")
    return levels[0]


def _episode(text: str) -> Record:
    """Kaggle's ConnectX. Each step holds the column of the agent that was active in the last."""
    try:
        episode = json.loads(text)
        game, steps = episode["configuration"], episode["steps"]
        rows, cols, k = (game[key] for key in ("rows", "columns", "inarow"))
        columns = [
            agent["action"]
            for before, step in pairwise(steps)
            for was, agent in zip(before, step, strict=True)
            if was["status"] == "ACTIVE"
        ]
        is_new = not any(steps[0][0]["observation"]["board"])
    except (ValueError, LookupError, TypeError, RecursionError):
        cause = "this is no ConnectX episode; of other JSON, give the moves"
        raise IllegalMoveError(cause) from None
    if not is_new or not all(type(n) is int and n >= 0 for n in (rows, cols, k, *columns)):
        raise IllegalMoveError("the episode starts from a position, or has a bad action or size")
    return Record([Move("letter", (col,), col) for col in columns], (rows, cols), "gravity", k)


def _link(text: str) -> Record:
    if not (link := re.fullmatch(r"\s*[^\s?]+\?pos=([0-9]*)\s*", text)):
        raise IllegalMoveError("the only link that is read is a solver's, which ends in ?pos=4453")
    return Record(link[1], rules="gravity")


_READERS = {"psq": _piskvork, "sgf": _sgf, "tags": _tagged, "json": _episode, "link": _link}
_START = re.compile(
    rf"""\s*(?: (?P<psq>piskvorky) | (?P<sgf>\(\s*;) | (?P<tags>\[\s*[a-z]\w*\s+{_QUOTE})
              | (?P<json>\{{) | (?P<link>https?://) | (?P<xml><) )""",
    re.VERBOSE | re.IGNORECASE,
)
