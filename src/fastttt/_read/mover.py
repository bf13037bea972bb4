"""Who moves, by the captions.

A plain statement is honoured. Any other text on the subject must agree with the board.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._errors import Mend
from .captions import CLAUSE_END, PLAYER, TURN, in_figures, unclear
from .marks import Marks, NamedMarks, O, X

# A clause is put in lower case, and each name of a side becomes a capital. They run from the
# surest to the least sure: X and O for marks, B and W for colours, F and S (first and second) for
# numbers, and U for a name that fits neither side.
_CAPITALS = "XOBWFSU"
_NUMBERS = {"0": "F", "1": "F", "+1": "F", "2": "S", "-1": "S"}
_WORDS = (  # the usual capital, the caller's marks that the words may stand for, and the words
    ("X", "x", "xs?|cross(?:es)?|крестик.*"),
    ("O", "o", "os?|n[oa]ughts?|circles?|zero(?:e?s)?|нолик.*"),
    ("B", "black b ● x", "black|b|dark|schwarz|noirs?|negr[ao]s|nero|pret[ao]s|ч[её]рны.|[黑黒흑]"),
    ("W", "white w ⚪ ○ o", "white|w|light|wei(?:ß|ss)|blanc[ao]?s?|bianco|brancas|белы.|[白백]"),
    ("U", "red r 🔴", "red|rot|rouge|🔴"),
    ("U", "yellow y 🟡", "yellow|gelb|jaune|🟡"),
    ("U", "blue b 🔵", "blue|🔵"),
    ("U", "green g 🟢", "green|🟢"),
    ("U", "", "orange|purple|pink|brown|gr[ae]y|gold|silver|player [ab]"),
)
_TOKEN = re.compile(
    rf"\b(?:(?:{PLAYER}|agent|side|mover)(?:'s)?(?: id| number)?[ #:=]{{0,3}}|p"
    r"|to (?:move|play)[ :=]+|next(?: to move)?[:=] ?|turn ?[:=] ?(?=-1))(?P<number>[-+]?\d+)\b"
    r"|(?<![\w-])(?<!move )(?<!turn )(?P<bare>[-+]?\d)(?= to (?:move|play)|'s turn)"
    r"|(?:player (?=[ab]\b))?[a-zß-öø-ÿа-яё]+\d*|[^\w\s]|[^\x00-\x7f]",  # a word, or a symbol
    re.IGNORECASE,
)
_SAME_SIDE = re.compile(r"([A-Z])(?: is| plays| as|[ :=(])+([A-Z])\b(?![:=])\)?")  # Player 1 (O)
_YOU_ARE = re.compile(r"\byou(?: are|'re| play)(?: playing| as| player)* ([A-Z])\b")
_YOUR_TURN = re.compile(r"\W*(?:.* and )?(?:it is |it's )?(?:now )?your (?:turn|move)\W*")
_COMMA_OF_ADDRESS = re.compile(r"((?:^|[.!?:] )(?:player )?[A-Z]),|,(?= (?:player )?[A-Z]\W*$)")

_NAME_THEN_TURN = (  # O's turn, White to play and win
    r"[A-Z](?:'?s)?(?: player| side| stones)?[ ,:的の]*(?:(?:it's|it is|is|are|ist|à|now|who) )*"
    rf"(?:(?:your |best )?(?:{TURN}|move|go)|moves|plays?|goes|next|up|on (?:move|turn)|playing"
    r"|(?:to|will|must|should|to make a) ?(?:move|play|go|act))"
    r"(?: (?:now|next|here|to move|to play|and .*))?\W*$"
)
_TURN_THEN_NAME = (  # Next player: O
    rf"(?:{TURN}|to (?:move|play|act|go)|next(?: move| up)?|(?:current|active) (?:player|side)"
    r"|your move|now playing|(?<!last )move (?=for))(?: \d+)?"
    r"(?:[ :=,>-]|is|it|now|of|for|de|las|les|aux?|player)*[A-Z](?:'s)?\W*$"
)
_PROMPT = r"[A-Z][ ,:]+(?:please )?(?:enter|choose|select|pick|make) "
_TO_MOVE = re.compile(f"{_NAME_THEN_TURN}|{_TURN_THEN_NAME}|{_PROMPT}")
_HAS_MOVED = re.compile(
    r"[A-Z](?:'s)?(?: has| have| just| turn| move| is)* (?:last|previous|was|over|done|chose|took"
    r"|(?:mov|play|plac|mark|pick|select|dropp|end|pass|finish)ed|went|made|put"
    r"|(?:moves?|plays|chooses|takes|places|makes)\b[a-z :]{0,20}\d)"
    r"|\b(?:after|(?:last|previous|just) (?:moved?|play\w*|mark|stone|turn)(?: by| was|:)*)"
    r"(?: player)? ?[A-Z]"
)
_PERSON_TO_MOVE = re.compile(r"\w(?:'s (?:turn|move)| to (?:move|play))\W*$|\bmy (?:turn|move)")
_STARTED = re.compile("first|start|began")
_HEDGE = re.compile(
    r"\b(?:if|unless|when|or|maybe|not|was|last|previous|nicht|letzter|dernier|[uú]ltimo|не"
    r"|последний)\b|n't|^ *is |(?:block|against|respond|reply|answer|counter|before)[a-z ]*[A-Z]'s"
)
_OF_TURNS = re.compile(rf"\b(?:you|your|i|my|move|next|{TURN})\b")
_RESULT = re.compile(
    r"\b(?:wins|won|loses|lost|resign\w*)\b(?! in | next| a turn)"
    r"|\b(?:winner|vs|versus|score)\b|congrat"
)
_DESCRIPTION = re.compile(  # White has the centre, Player 2 joined
    r"[A-Z] (?:ha(?:s|ve) (?!to |.*win)|is (?:an?|the|ahead|behind|winning|losing|better|blocked)\b"
    r"|joined|left|leads|threatens|(?:dis)?connected|pieces|stones|marks|squares|cells|means"
    r"|mode|theme|rating|reward|can force)|[FS]: [a-z]+$"
    r"|(?:board|game|option|plan|position|example) B"
)


def stated_side(captions: list[str], marks: Marks, cells: bytes) -> int:
    """The side that the captions give the move to, or 0 to go by the marks."""
    lead = cells.count(X) - cells.count(O)
    plain = {}
    hints = []  # who may be to move (0 for either), whether it speaks of turns, and the caption
    clauses = list(_clauses(captions, marks))
    has_names = any(names - set("FSU") for _, _, names in clauses)
    for caption, clause, names in clauses:
        if has_names and not names and _PERSON_TO_MOVE.search(clause):
            names = {"U"}  # "Bob to move", beside "Bob is O"
        # Numbers start at 0 or at 1, so they only settle what the marks leave open.
        if not names or (lead and names <= set("FSU")):
            continue
        sides = {0 if name == "U" else X if name in "XBF" else O for name in names}
        is_of_turns, is_hedged = bool(_OF_TURNS.search(clause)), _HEDGE.search(clause)
        started = _STARTED.search(clause)
        if lead if started else _HAS_MOVED.search(clause):
            hints.append(({X + O - side for side in sides}, True, caption))
        elif sides in ({X}, {O}) and _TO_MOVE.search(clause) and not is_hedged:
            plain[sides.pop()] = caption
        elif not _RESULT.search(clause) and (is_of_turns or not _DESCRIPTION.search(clause)):
            may_have_moved = not lead and "X" in names and not started and "you" not in clause
            hints.append(
                (sides | {0} if is_hedged or may_have_moved else sides, is_of_turns, caption)
            )
    if len(plain) > 1:
        raise unclear(plain[O], "and the rest give the move to both sides", Mend("player"))
    is_legend = len({side for sides, _, _ in hints for side in sides} - {0}) > 1  # X: Ann, O: Bob
    for sides, is_of_turns, caption in () if plain else hints:
        if sides != {O if lead > 0 else X} and (is_of_turns or not is_legend):
            raise unclear(caption, "names a side, but not plainly who moves", Mend("player"))
    return next(iter(plain), 0)


def _clauses(captions: list[str], marks: Marks) -> Iterator[tuple[str, str, set[str]]]:
    """Each clause, after its caption and before the names in it."""
    aliases: dict[str, str] = {}

    def surest(pair: re.Match[str]) -> str:
        sure, other = sorted(pair.groups(), key=_CAPITALS.index)
        return pair[0] if sure + other in "XO BW FS" else aliases.setdefault(other, sure)

    texts = [_SAME_SIDE.sub(surest, _with_capitals(caption, marks)) for caption in captions]
    you = _YOU_ARE.search("\n".join(texts))
    for caption, text in zip(captions, texts, strict=True):
        text = _COMMA_OF_ADDRESS.sub(r"\1", re.sub(r" ?\(([A-Z])\)", r" \1", text))
        for clause in CLAUSE_END.split(text):
            clause = f"{you[1]}'s turn" if you and _YOUR_TURN.fullmatch(clause) else clause
            yield caption, clause, {aliases.get(name, name) for name in re.findall("[A-Z]", clause)}


def _with_capitals(caption: str, marks: Marks) -> str:
    def replace(found: re.Match[str]) -> str:
        word = found[0]
        if number := found["number"] or found["bare"]:
            side = marks.side(number) if isinstance(marks, NamedMarks) else 0
            usual = "U" if found["bare"] == "0" else _NUMBERS.get(number, "U")  # 0 may be a typed O
            words = word.removesuffix(number).lower().removesuffix("p")
            return f"{words} {' FS'[side].strip() or usual}"
        return _capital(word, marks) or ("" if word in '*`"' else word.lower())

    text = re.sub(r"\(\d+, ?\d+\)", "0", in_figures(caption))
    text = re.sub(r"(?i)\bturn ?[:=] ?2\b", "player 3", text)  # a side, or a count of turns
    return " ".join(re.sub("'([A-Z])'", r"\1", _TOKEN.sub(replace, text)).split())


def _capital(word: str, marks: Marks) -> str:
    if word != "a" and (side := marks.side(word.split()[-1])):
        return " XO"[side]
    for usual, spellings, words in _WORDS:
        if re.fullmatch(words, word.lower()):
            capitals = " XO" if usual in "XO" else " BW"
            return next(
                (capitals[side] for side in map(marks.side, spellings.split()) if side), usual
            )
    return ""
