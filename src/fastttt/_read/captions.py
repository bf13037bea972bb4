"""The grammar of captions, which docs/boards.md lists.

A clause states who moves, or k, if the grammar knows its every word. Any other clause that has a
side's name, a count for k or a word of the rules is refused, unless the caller has settled that.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .._arguments import brief
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .marks import Marks, NamedMarks, O, X

if TYPE_CHECKING:
    from .sizes import Grid

Clauses = list[tuple[str, str]]  # each after its caption


def _any(words: str) -> re.Pattern[str]:
    """Whole words, parted here by commas. Chinese and Japanese have no spaces between theirs."""
    either = "|".join(" ".join(words.split()).split(", "))
    return re.compile(rf"(?<![a-zß-я])(?!(?<=\d)\d)(?:{either})(?![a-zß-я])")


# ---- Words. A clause is in lower case and figures, and each name of a side is a capital. ----

# Pairs for X and O, from the surest to the least sure: marks, black and white, red and yellow, and
# first and second. U is a name that fits neither side.
_CAPITALS = "XOBWRYFSU"
_NAMES = (  # the usual capital, the caller's marks that the words may stand for, and the words
    ("X", "x", "xs?|cross(?:es)?|крестик.*"),
    ("O", "o", "os?|n[oa]ughts?|circles?|zero(?:e?s)?|нолик.*"),
    ("B", "black b ● x", "black|b|dark|schwarz|noirs?|negr[ao]s|nero|pret[ao]s|ч[её]рны.|[黑黒흑]"),
    ("W", "white w ⚪ ○", "white|light|wei(?:ß|ss)|blanc[ao]?s?|bianco|brancas|белы.|[白백]"),
    ("R", "red r", "red|rot|rouge"),
    ("Y", "yellow y", "yellow|gelb|jaune"),
    ("U", "blue b 🔵", "blue|🔵"),
    ("U", "green g 🟢", "green|🟢"),
    ("U", "", "orange|purple|pink|brown|gr[ae]y|gold|silver|player [ab]"),
)
_PLAYER = "player|spieler|joueur|jugador|giocatore|jogador|игрок|玩家"
_TOKEN = re.compile(
    rf"\b(?:(?:{_PLAYER}|agent|side|mover)(?:'s)?(?: id| number)?[ #:=]{{0,3}}|p"
    r"|to (?:move|play)[ :=]+|next(?: to move)?[:=] ?|turn ?[:=] ?(?=-1|2\b))(?P<number>[-+]?\d+)\b"
    r"|(?<![\w-])(?<!move )(?<!turn )(?P<bare>[-+]?\d)(?= to (?:move|play)|'s turn)"
    r"|(?:player (?=[ab]\b))?[a-zß-öø-ÿа-яё]+\d*|[^\w\s]|[^\x00-\x7f]",  # a word, or a symbol
    re.IGNORECASE,
)
_ORDINAL = re.compile(  # but not "the first player to get a line"
    r"(?i)\b(?:(first|1st)|second|2nd)(?: player(?! to (?!move|play)| w[hi])|(?= to (?:move|play)))"
)
_FIGURE = re.compile(  # each group's number is its figure
    r"(?i)\b(?:(one|(?<=player )i)|(two|(?<=player )ii)|(three|drei|trois|tres)"
    r"|(four|vier|quatre|cuatro)|(five|fünf|cinq|cinco)|(six)|(seven)|(eight))\b"
)

# ---- Who moves ----

_TURN = _any(r"""(?:to|will|must|should|to make a) ?(?:move|play|go|act), turn, moves, plays, goes,
    (?:(?<=')s|your|best|next) (?:move|go), next, up, on move, move for, (?:now|is) playing, enter,
    choose, select, pick, (?:current|active) (?:player|side), am zug, dran, au tour, trait, turno,
    mueven?, juegan?, jouer, jouent, ход(?:ит|ят)?, 轮到, 番""")
_BESIDE_TURN = _any(rf"""[A-Z], {_PLAYER}, side, stones, it, is, are, s, now, here, the, an?, your,
    of, for, who(?:se)?, what, find, please, make, move, cell, square, position, in this,
    and (?:win|draw).*, ^(?:after|move|turn)? ?\d+, ist, à, de, l[ae]s, aux?, 的, の, で ?す""")
_HAS_MOVED = _any(r"""last, previous, after, just, made, took, chose, (?:moves?|plays)\b\D*\d+,
    (?:mov|play|plac|mark|pick|dropp|pass|finish)ed""")
_STARTED = _any("first, start(?:s|ed)?, beg[ai]ns?")
_SAYS_NO_TURN = _any(r"""(?:wins|won|loses|lost|resign\w*)\W*$, winner, vs, versus, score,
    congrat\w*, ^\W*[A-Z] and [A-Z]\W*$, ^\W*(?:player )?[A-Z](?::| is) (?:an? |the )?[a-z]+$,
    [A-Z] (?:ha(?:s|ve)(?! to | .*win| \w+ed\b)|joined|left|leads|threatens|(?:dis)?connected),
    [A-Z] (?:pieces|stones|marks|squares|cells|means|mode|theme|rating|reward|can force),
    (?:board|game|option|plan|position|example) B, connect X""")

# ---- How many in a row ----

_PIECE = "(?:mark|stone|piece|symbol|dis[ck]|token|counter|sign|cell|square)s?|[XO]'?s?"
_PIECES = f"(?:(?:of|your|their|own|the|same|or more|identical|matching|colou?r|{_PIECE}) )*"
_COUNT = _any(rf"""\d+\+? {_PIECES}(?:in an? (?:row|line)|adjacent|consecutive|connected|aligned),
    \d+ {_PIECES}(?:together|to win|gewinnt|in einer reihe|en raya|en l[ií]nea|alignés|в ряд),
    (?<=to )\d+ {_PIECES}wins?, a (?:straight |full )?line(?! of \d), in row ?[:=] ?\d+,
    (?:connect|puissance|k|win(?:ning)? ?(?:len(?:gth)?|condition|count))(?: is)?[ :=]*\d+,
    (?:in a row|to win|align|(?:lines?|runs?|row) of|line up)(?: is)?[ :=]*\d+""")
_BESIDE_COUNT = _any(rf"""{_PIECES}(?:{_PIECE}), {_PLAYER}, an?, the, to, and, of, on, in, is, are,
    be, it, this, you, your, their, who(?: has|ever)?, that, with, by, first, must, try, row, n,
    win(?:s|ner)?, (?:need|get|mak|form|place|complete|connect)\w*, goal, aim, objective, target,
    rules?, board, grid, game, play(?:ing|ed)?, tic tac toe, gomoku, at least, order, where,
    exactly, loses?, avoid, welcome, let's""")
_HEDGES = _any(r"if, when, have, or, \d+, placing, watch out for")  # they leave only k in doubt
_AIM = _any("wins?(?!:), goal, target, streak, length, play to")

# ---- The rules ----

_CONNECT_FOUR = re.compile(r"(?:connect|puissance) ?4(?! ?[a-z ]*(?:win|row))|4 gewinnt")
_RULE_WORDS = {
    "misere": _any(r"""mis[eè]re, los(?:e[sr]?|ing|t), a loss, avoid\w*, reversed?, anti, suicide,
        inver[st]ed?, defeat\w*, verlier\w*, pierde, perde?, проигр\w*"""),
    "gravity": _any(r"""(?<!no )gravity, fall\w*, drop(?:s|ping)?, sinks?, slides?, stack\w*,
        lowest, to the bottom, bottom up, on top of, (?:choose|pick|select|enter) a column,
        connect X, captain's mistress, plot 4, 4 up"""),
    "exact": _any("exact, (?:exactly|more than) [3-9], overlines?, longer, standard gomoku"),
    "torus": _any(r"""tor(?:us|oidal), wrap\w*, edges, periodic, do(?:ugh)?nut,
        (?:opposite|other|left|right) (?:edge|side)s?"""),
    "cube": _any("3 ?d, 3 dimension(?:s|al), qubic, cube"),
}
_OTHER_RULE_WORDS = _any(r"""rules?, varia(?:nt|tion), lines, (?:diagon|horizont|vertic)al\w*,
    whoever, ^to win, (?<!who )(?<!move )wins(?!:), win (?:by|if|when|with), allowed, forbid\w*,
    [a-z]+(?:s|n't|not|also) (?:win|count), (?:first|last)(?: player| 1)? to (?!move|play)\w+,
    (?:can|may) ?not, captur\w*, swap\w*, vanish\w*, disappear\w*, remov\w*, oldest, twice, instead,
    only [2-9], either (?:mark|symbol|[XO]), (?:per|a) turn, ^(?:the )?(?:mark|stone|piece|dis[ck])s
    \w+, ultimate, wild, notakto, renju, pente, caro, quantum, infinite, order and chaos, cylind\w*,
    upside down, bottom row, banned""")
_EVERY_DIRECTION = re.compile(
    r"(?:\b(?:either |in )?(?:an? |any )?(?:horizontal|vertical|diagonal|row|column|across|down)"
    r"(?:ly|s)?(?:,? or |,? and |, |\b)){3}(?: line)?"
)
# What speaks of this position, or of the score, and so of neither k nor the rules.
_SOMEONE = r"^\W*(?:player )?(?:[A-Z]|you|i|computer|ai|nobody)(?: already| has| have)*"
_REMARKS = _any(rf"""{_SOMEONE} (?:wins?|los(?:es?|t)|(?:threatens? )?\d in a row)\W*$, a win,
    (?:and|can|force a|ways? to|how to) win(?: in \d+)?\W*$, wins in \d+ moves?, loses a turn,
    (?:standard|normal|usual|plain|classic) rules, ^\W*(?:game )?rules\W*$, ^\W*score.*,
    (?:in|move|turn|game|round|level|cell|square|position|column|best of)(?::| is)? \d+\b(?! in |
    to win| en | gewinnt), (?:^|(?<=: ))\d+ wins(?:$| in a row),
    \d+ (?:more )?(?:move|turn|game|round|way|pl[iy]|point|cells left)\w*(?: to win)?""")


def has_game_words(text: str) -> bool:
    clause = _in_figures(text).lower().replace("-", " ")
    topics = _TURN, _COUNT, _AIM, _OTHER_RULE_WORDS, *_RULE_WORDS.values()
    pattern = rf"{_PLAYER}|move|play|connect|tic tac|tictac|gomoku|win|轮到|番"
    return bool(re.search(pattern, clause)) or any(topic.search(clause) for topic in topics)


def heed(
    captions: list[str], marks: Marks, grid: Grid, side: int, k: int | None, rules: str | None
) -> tuple[int, int | None]:
    """The side and k: the caller's, or else the captions', or else 0 and None."""
    clauses = _clauses(captions, marks)
    of_game = [(caption, _REMARKS.sub(" ", clause).strip()) for caption, clause in clauses]
    for caption, clause in of_game if rules is None else ():
        if name := _rules_named(clause, grid):
            mend = Mend("rules", name), Mend("rules", "plain")
            raise _unclear(caption, "names other rules", *mend)
        if _touches_rules(clause):
            names = Mend("rules", hint=f"as one of {', '.join(RULE_SETS)}")
            raise _unclear(caption, "may change the rules, and is not understood", names)
    side = side or _stated_side(clauses, grid[2].count(X) - grid[2].count(O))
    return side, _stated_k(of_game, grid) if k is None else k


def _clauses(captions: list[str], marks: Marks) -> Clauses:
    """A side that has two names, as in "Player 1 (O)" or "You are O", gets the surer for both."""
    aliases: dict[int, str] = {}

    def surest(pair: re.Match[str]) -> str:
        sure, other = sorted(pair.groups(), key=_CAPITALS.index)
        return pair[0] if sure + other in "XO BW RY FS" else aliases.setdefault(ord(other), sure)

    two_names = r"([A-Z])(?: is| plays| as|[ :=(])+([A-Z])\b(?![:=])\)?"
    texts = [re.sub(two_names, surest, _with_capitals(caption, marks)) for caption in captions]
    you = re.search(r"\byou(?: are|'re| play)(?: playing| as| player)* ([A-Z])\b", "\n".join(texts))
    clauses = []
    for caption, text in zip(captions, texts, strict=True):
        text = re.sub(r" ?\(([A-Z])\)", r" \1", text).translate(aliases)
        # "O, your move" and "Your turn, O" are one clause each.
        text = re.sub(r"((?:^|[.!?:] )(?:player )?[A-Z]),|,(?= (?:player )?[A-Z]\W*$)", r"\1", text)
        text = re.sub(r"(?<=\w)-(?=\w)|(?<=to win),", " ", _EVERY_DIRECTION.sub("in a row", text))
        for clause in map(str.strip, re.split(r"[.!?;,()。]| - | and (?=it\b|i )", text)):
            is_yours = re.fullmatch(r"(?:it is |it's )?(?:now )?your (?:turn|move)\W*", clause)
            clauses.append((caption, f"{you[1]} to move" if you and is_yours else clause))
    return clauses


def _in_figures(caption: str) -> str:
    """With numbers as digits, and without a size such as "3 x 3", whose x is no mark."""
    text = re.sub(r"_|(?<=[a-z])(?=[A-Z])|(?<=[a-z]A)(?=R)", " ", caption)  # toMove, InARow
    text = re.sub(r"\(\d+, ?\d+, ?(\d+)\).game", r"k=\1", re.sub(r"\d\d? ?[x×] ?\d+", "", text))
    text = _ORDINAL.sub(lambda found: "player 1" if found[1] else "player 2", text)
    return _FIGURE.sub(lambda found: str(found.lastindex), text)


def _with_capitals(caption: str, marks: Marks) -> str:
    def replace(found: re.Match[str]) -> str:
        word = found[0]
        if number := found["number"] or found["bare"]:
            side = marks.side(number) if isinstance(marks, NamedMarks) else 0
            usual = {"0": "F", "1": "F", "+1": "F", "2": "S", "-1": "S"}.get(number, "U")
            if found["bare"] == "0" or re.fullmatch(r"(?i)turn\W*2", word):
                side, usual = 0, "U"  # a typed O, or a count of turns
            words = word.removesuffix(number).lower().removesuffix("p")
            return f"{words} {' FS'[side].strip() or usual}"
        if word not in ("a", "y") and (side := marks.side(word.split()[-1])):
            return " XO"[side]
        for usual, spellings, words in _NAMES:
            if re.fullmatch(words, word.lower()):
                sides = [side for side in map(marks.side, spellings.split()) if side]
                pair = next((pair for pair in ("XO", "RY") if usual in pair), "BW")
                return pair[sides[0] - 1] if sides else usual
        return "" if word in '*`"' else word.lower()

    text = _TOKEN.sub(replace, re.sub(r"\(\d+, ?\d+\)", "0", _in_figures(caption)))
    return " ".join(re.sub("'([A-Z])'", r"\1", text).split())


def _is_only(clause: str, *patterns: re.Pattern[str]) -> bool:
    """Whether the first pattern is in the clause, and the patterns account for its every word."""
    rest = clause
    for pattern in patterns:
        rest = pattern.sub(" ", rest)
    return bool(patterns[0].search(clause)) and not re.search(r"\w", rest)


def _stated_side(clauses: Clauses, lead: int) -> int:
    """`lead` is X's marks less O's. Words that only touch on the turn must agree with it."""
    stated, implied = {}, []
    has_names = any(re.search("[XOBWRY]", clause) for _, clause in clauses)
    for caption, clause in clauses:
        names = set(re.findall("[A-Z]", clause))
        if has_names and not names and re.search(r"\w('s (turn|move)| to (move|play))\W*$", clause):
            names = {"U"}  # "Bob to move", beside "Bob is O"
        # Numbers start at 0 or at 1, so they only settle what the marks leave open.
        if not names or (lead and names <= set("FSU")):
            continue
        sides = {0 if name == "U" else X if name in "XBRF" else O for name in names}
        parts = clause, re.sub("^[^A-Z]*: (?=.*[a-z])", "", clause)  # with and without a heading
        started = _STARTED.search(clause)
        is_plain = any(_is_only(part, _TURN, _BESIDE_TURN) for part in parts)
        if is_plain and sides in ({X}, {O}) and not clause.startswith("is "):
            stated[min(sides)] = caption
        elif lead if started else _HAS_MOVED.search(clause) and "next" not in clause:
            implied.append(({X + O - side for side in sides}, caption))
        elif _TURN.search(clause) or not _SAYS_NO_TURN.search(clause):
            is_clear = lead or started or clause.startswith("you")
            implied.append((sides if is_clear else {0}, caption))
    if len(stated) > 1:
        raise _unclear(stated[O], "and the rest give the move to both sides", Mend("player"))
    for sides, caption in () if stated else implied:
        if sides != {O if lead > 0 else X}:
            raise _unclear(caption, "names a side, but not plainly who moves", Mend("player"))
    return next(iter(stated), 0)


def _stated_k(clauses: Clauses, grid: Grid) -> int | None:
    """Any count that could be k, and is not plainly stated, must be the default."""
    stated: dict[int, str] = {}
    implied: dict[int, str] = {}
    for caption, clause in clauses:
        counts = {int(digits[:9]): caption for digits in re.findall(r"\d+", clause)}
        parts = clause, clause.rpartition(": ")[2]
        if any(_is_only(part, _COUNT, _BESIDE_COUNT) for part in parts):
            stated |= counts
        elif _COUNT.search(clause) or _AIM.search(clause):
            implied |= counts
    if len(stated) > 1:
        raise _unclear(stated[max(stated)], "gives one of two counts for a line", Mend("k"))
    for count, caption in () if stated else implied.items():
        if 3 <= count <= max(grid[:2]) and count != min(*grid[:2], 5):
            raise _unclear(caption, "does not plainly say how many in a row win", Mend("k"))
    return next(iter(stated), None)


def _rules_named(clause: str, grid: Grid) -> str | None:
    """The rule set that the words point to. A game's name does only if the board could be its."""
    rows, cols, cells = grid
    floats = any(cell and not below for cell, below in zip(cells, cells[cols:], strict=False))
    is_title = re.fullmatch(r"\W*4 (?:in a (?:row|line)|en raya|en l[ií]nea)\W*", clause)
    if not floats and (_CONNECT_FOUR.search(clause) or (is_title and (any(cells) or rows != cols))):
        return "gravity"
    for name, words in _RULE_WORDS.items():
        if words.search(clause) and (rows == cols * cols or not RULE_SETS[name].layered):
            return name
    return None


def _touches_rules(clause: str) -> bool:
    """Every word beside a count matters, as in "3 in a row is out", but for a heading's."""
    if _is_only(clause, _COUNT, _BESIDE_COUNT, _HEDGES):
        return False
    heading, _, rest = clause.rpartition(": ")
    if _is_only(rest, _COUNT, _BESIDE_COUNT, _HEDGES):
        return _touches_rules(heading)
    return bool(_COUNT.search(clause) or _OTHER_RULE_WORDS.search(clause))


def _unclear(caption: str, fault: str, *mend: Mend) -> InvalidBoardError:
    return InvalidBoardError(f"the text {brief(caption.strip())} {fault}", *mend)
