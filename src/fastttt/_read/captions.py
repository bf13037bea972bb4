"""The grammar of captions, which docs/boards.md lists.

A clause states who moves, or k, or nothing, if the grammar knows its every word. Any other clause
that touches the game is refused, unless the caller has settled the matter.
"""

from __future__ import annotations

import re

from .._arguments import brief
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .marks import Marks, NamedMarks, O, X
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
    r"|(?:player (?=[ab]\b))?[a-zß-öø-žа-яё]+\d*|[^\w\s]|[^\x00-\x7f]",  # a word, or a symbol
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
_AIM = _any("wins?(?!:), goal, target, streak, length, play to, first to, get [3-9]")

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
_OTHER_RULE_WORDS = _any(r"""rules?, varia(?:nt|tion), lines, ^to win, win (?:by|if|when|with),
    (?<!who )(?<!which move )(?<!what move )wins(?!:), [a-z]+(?:s|n't|not|also) (?:win|count),
    is the winner, (?:first|last)(?: player| 1)? to (?!move|play|\d)\w+, only [2-9], can only, per,
    a turn, ^(?:the )?(?:mark|stone|piece|dis[ck])s \w+, bottom row, from the bottom, next to,
    (?:plays?|moves?|places?) [2-9] \w+, (?:draw|tie)s? (?:is|are|go(?:es)?), (?:taken|comes?) back,
    ^no (?:cent|corner|middle)\w*, is round, other way""")

# ---- What says nothing. A clause that touches the game may have no other words than these. ----

_OF_THE_RULES = _any(r"""(?:mark|stone|piece|symbol|dis[ck]|token|counter|chip|line|row|column)s?,
    (?:edge|border|wall|corner|trio|triple|triplet|pair|chain|run|streak|sequence|direction)s?,
    cent(?:re|er), middle, (?:diagon|horizont|vertic)al\w*, win\w*, won, victor\w*, triumph, beats?,
    aim, goal, object\w*, mode, style, version, twist, opposite, backwards?, upside, transposed,
    whoever, anyone, nobody, each, every, either, both, must, never, (?:can|may) ?not, can't,
    allowed, forbid\w*, banned, illegal, blocked, off limits, enough, instead, twice, times, again,
    (?:captur|swap|vanish|disappear|remov|fad|flip|rotat|skip|scor|cylind)\w*, oldest, pac ?man,
    (?:get|mak|form|complet|ha[sv]|avoid)\w* [2-9], ultimate, super, wild, notakto, renju, pente,
    caro, quantum, infinite, morris, giveaway, qubic, cube, 3 ?d, order and chaos""")
_OF_PLAY = _any(r"""(?:board|grid|cell|square|field|space|side|turn|opponent)s?, play\w*,
    mov(?:e[sd]?|ing), tic ?tac ?toe, gomoku, top, bottom, left and right, ^[2-9](?= )""")
_PLAIN_WORDS = _any(rf"""(?:do not|don't) explain, (?:play|try) again, block (?:your|the) opponent,
    (?:plain|normal|standard|[BW]|easy|hard) mode, each (?:cell|square) is, may the best,
    must (?:\w+ )+(?:empty|free), both players, a line, out of, tic ?tac ?toe, gomoku,
    [A-Z], [a-t]?\d+\w?\w?, {_PIECE}, {_PLAYER}, players, an?, the, this, that, these, its?, s, m,
    re, ll, is, are, was, be, been, am, ha(?:s|ve), had, do(?:es)?, can, will, would, should, i, me,
    my, we, us, our, you, yours?, their, t?here, now, so, far, then, yet, still, already, and, or,
    of, on, in, at, to, for, from, with, by, as, like, after, before, above, below, vs, versus,
    against, between, what, which, who(?:se)?, where, how, please, let, just, only, exactly, some,
    more, no, none, true, false, up, over, welcome, back, good, great, nice, well, luck, fun,
    thanks?, hello, congrat\w*, new, first, last, next, previous, current(?:ly)?, final, initial,
    latest, updated, following, best, optimal, right, correct, (?:il)?legal, (?:in)?valid, possible,
    available, free, empty, blank, open, remaining, left, classic, cent(?:re|er), corner, middle,
    (?:board|grid|game|match|position|state|status|move|turn|round|step|level|puzzle|example)s?,
    (?:row|column|col|number|index|coordinate|option|choice|way|point|result|answer|action)s?,
    (?:spot|space|field|side|opponent|threat|hint|draw|tie|score|day|time|second|layer|dot)s?,
    (?:play|start|look|show|represent|mark|pick|select|enter|join|wait|think|end)(?:s|n|ed|ing)?,
    (?:mov|plac|mak|tak|choos|us|typ|analy[sz]|evaluat|solv|giv|indicat|denot)(?:e[sdn]?|ing),
    made, took, chose, go(?:es)?, went, beg[ai]ns?, find, want, need, reply, respond, output, tell,
    numbered, finished, resign\w*, leads, means, win(?:ner|ning|s)?, won, loss(?:es)?, worth, top,
    bottom, goal, history, episode, figure, size, computer, cpu, ai, bot, human, agent, user""")
_PERSON = re.compile(  # a word that stands where a name does
    r"^\W*\w+(?='s (?:turn|move)| (?:to (?:move|play)|vs|versus|played|won|[A-Z]\b))"
    r"|(?:(?<=vs )|(?<=against )|(?<=[A-Z]: )|(?<=[A-Z] is ))\w+\W*$"
)
_EVERY_DIRECTION = re.compile(
    r"(?:\b(?:either |in )?(?:an? |any )?(?:horizontal|vertical|diagonal|row|column|across|down)"
    r"(?:ly|s)?(?:,? or |,? and |, |\b)){3}(?: line)?"
)
# What speaks of this position, or of the score, and so of neither k nor the rules.
_SOMEONE = r"^\W*(?:player )?(?:[A-Z]|you|i|computer|ai|nobody)(?: already| has| have)*"
_REMARKS = _any(rf"""{_SOMEONE} (?:wins?|los(?:es?|t)|(?:threatens? )?\d in a row)\W*$, a win,
    ^(?!{_OF_THE_RULES.pattern}|los|last|first|square)[a-z]+ wins$,
    (?:and|can|force a|ways? to|how to) win(?: in \d+)?\W*$, wins in \d+ moves?, loses a turn,
    (?:standard|normal|usual|plain|classic) rules(?: apply)?, rules\W+plain,
    ^\W*(?:game )?rules\W*$, ^\W*score.*,
    (?:in|move|turn|game|round|level|cell|square|position|column|best of)(?::| is)? \d+\b(?! in |
    to win| en | gewinnt), (?:^|(?<=: ))\d+ wins(?:$| in a row),
    \d+ (?:more )?(?:move|turn|game|round|way|pl[iy]|point|cells left)\w*(?: to win)?""")


def has_game_words(text: str) -> bool:
    clause = _with_capitals(text, Marks()).replace("-", " ")
    topics = _TURN, _COUNT, _AIM, _OF_THE_RULES, _OF_PLAY, _OTHER_RULE_WORDS, *_RULE_WORDS.values()
    return any(topic.search(clause) for topic in topics) or bool(re.search(_PLAYER, clause))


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
    return side, _stated_k(of_game, grid, rules) if k is None else k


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


def _stated_k(clauses: Clauses, grid: Grid, rules: str | None) -> int | None:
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
    usual = min(max(grid[:2]), 4) if RULE_SETS[rules or "plain"].falls else min(*grid[:2], 5)
    for count, caption in () if stated else implied.items():
        if 3 <= count <= max(grid[:2]) and count != usual:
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
    """Whether it is about the game, and has a word that is not known to change nothing."""
    if _is_only(clause, _COUNT, _BESIDE_COUNT, _HEDGES):
        return False
    heading, _, rest = clause.rpartition(": ")
    if _is_only(rest, _COUNT, _BESIDE_COUNT, _HEDGES):
        return _touches_rules(heading)
    if _COUNT.search(clause) or _OTHER_RULE_WORDS.search(clause):
        return True
    unknown = re.findall(r"[^\W\d]+", _PLAIN_WORDS.sub(" ", _PERSON.sub(" ", clause)))
    if _OF_THE_RULES.search(clause):
        return bool(unknown)
    if clause.endswith(":") or re.search("[A-Z]", clause):  # a heading, or a matter of who moves
        return False
    is_foreign = len(unknown) == len(clause.split()) > 2 and not _TURN.search(clause)
    return is_foreign or bool(unknown and _OF_PLAY.search(clause))


def _unclear(caption: str, fault: str, *mend: Mend) -> InvalidBoardError:
    return InvalidBoardError(f"the text {brief(caption.strip())} {fault}", *mend)
