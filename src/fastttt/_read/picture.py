"""Reads a board of several lines, each of which is a row, a rule, padding or the columns' labels.

Every way to take labels and rules off is tried, and rows.py sees that only one gives a board.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, product
from string import ascii_lowercase

from .marks import Marks, check_size
from .rows import LABELS, Split, shows_empty, splits, the_reading, width
from .sizes import MOST_SIDE, Grid
from .small_boards import without_walls

MOST_LINES = 10 * MOST_SIDE
_LABEL = r"(?<!\d)(\d{1,2}(?!\d)|[A-Za-z])"
# A full stop is tried as the label's own only if every row has it: "1. X O ." but "1.XO".
_LEFT = [
    re.compile(rf"^[ |\t]*(?i:row ?|r(?=\d))?{_LABEL}{end}")
    for end in (r"[.:)](?: |(?=[|\t]))", " ?")
]
_RIGHT = [re.compile(rf" ?{_LABEL}[ |\t]{{0,20}}$")]
_CORNER = re.compile(r"^[ |]*(?:#|\.\.|rows?|\w*[/\\]\w*) *(?=[ |,;\t])")
_DOUBLE_BAR = re.compile(r"(?<![^ ])\|\|(?![^ ])")  # in "X||O", a blank cell lies between the two


def read_picture(lines: list[str], marks: Marks, may_be_indented: bool = False) -> Grid:
    if len(lines) > MOST_LINES:
        check_size(len(lines), 0)
    lines = _redrawn(without_walls(lines, marks) if marks.rules.nested else lines, marks)
    ways = list(_splits(lines, marks, may_be_indented))
    for barred in _frames_as_bars(lines, marks):
        ways += [(cells, "it may have a frame") for cells, _ in _splits(barred, marks, True)]
    return the_reading(ways, marks)


def _splits(lines: list[str], marks: Marks, may_be_indented: bool) -> Iterator[Split]:
    for body, cols, sides in _without_labels(lines, marks):
        for rows, ruled in [(body, "")] if sides else _without_rules(body, marks):
            drawn = cols or (0 if sides else _crossings(body))
            for cells, why in splits(rows, marks, drawn, sides, may_be_indented):
                if not cols or not cells or len(cells[0]) == cols:
                    yield cells, LABELS if cols or sides else ruled or why


def _redrawn(lines: list[str], marks: Marks) -> list[str]:
    """With single bars, and without line ends, underlines and the brackets of a last move."""
    if lines and column_labels(lines[0]) == len(lines[0].split()) > 1:
        lines = [lines[0], *_barred_under_labels(lines[0], lines[1:], marks)]
    lines = [re.sub(r"[/;]$", "", line) if line.count(";") < 2 else line for line in lines]
    if "".join(lines).count("(") == 1:
        lines = [re.sub(r"\((\S)\)", r" \1 ", line) for line in lines]
    barred = [line for line in lines if "|" in line]
    if not barred:
        return lines
    lines = [re.sub(r"^[ \t]+", lambda indent: " " * len(indent[0]), line) for line in lines]
    if all(line.count("|") == 2 * len(_DOUBLE_BAR.findall(line)) > 2 for line in barred):
        lines = [line.replace("||", "|") for line in lines]
    if any(re.search(r"_[^\W_]_", line) for line in barred):
        lines = [line.replace("_", " ") for line in lines if line.strip("_ ")]
    return ["=" if re.fullmatch(r" *[*#]{4,} *", line) else line for line in lines]


def _barred_under_labels(header: str, rows: list[str], marks: Marks) -> list[str]:
    """Where free cells are blank and only the labels show the columns, draws bars between them."""
    first, *_ = places = [label.end() - 1 for label in re.finditer(r"\S+", header)]
    for row in rows:
        written = {at for at, char in enumerate(row) if char != " " and at >= first}
        if len(row[:first].split()) != 1 or not written <= set(places) or "|" in row:
            return rows
    if not header.startswith(" ") or shows_empty([row[first:] for row in rows], marks):
        return rows
    cells = ([row[:first].strip(), *(row[at : at + 1] or " " for at in places)] for row in rows)
    return ["|".join(row) + "|" for row in cells]


def _frames_as_bars(lines: list[str], marks: Marks) -> Iterator[list[str]]:
    """A symbol may be drawing if it fills only whole lines and columns, beside other free cells."""
    text = "".join(lines)
    if type(marks) is not Marks or re.search(r"[|,;\t]|[-+]\d", text):
        return
    for symbol in filter(text.__contains__, "#*+•-_"):
        rows = [line for line in lines if line.strip(symbol + " ")]
        places = {tuple(at for at, char in enumerate(row) if char == symbol) for row in rows}
        if len(rows) > 2 and len(places) == 1 and (any(places) or symbol not in "-_"):
            inner = [row.replace(symbol, " ") for row in rows if not column_labels(row)]
            if shows_empty(inner, marks) or (symbol == "#" and any(places)):
                yield [line.replace(symbol, "|" if line in rows else "=") for line in lines]


def _without_labels(lines: list[str], marks: Marks) -> Iterator[tuple[list[str], int, str]]:
    """Each way to take labels off, fewest first: lines, column count or 0, sides with labels."""
    written = [at for at, line in enumerate(lines) if not _is_strokes(line, marks)]
    ends = [] if "".join(lines).isdecimal() else written[:1] + written[1:][-1:]  # "012" is a row
    headers = [at for at in ends if column_labels(lines[at])]
    are_alike = len(headers) == 2 and len({column_labels(lines[at]) for at in headers}) == 1
    choices = [[], *([at] for at in headers), *[headers] * are_alike]
    for sides, taken in product(("", "<", ">", "<>"), choices):
        body = [lines[at] for at in (written if sides else range(len(lines))) if at not in taken]
        if sides == ">" and taken and _without_row_labels(body, _LEFT):
            continue  # under a header, the labels of one side are on the left
        for side in sides:
            body = _without_row_labels(body, _LEFT if side == "<" else _RIGHT)
        if body or not (sides or taken):
            yield body, column_labels(lines[taken[0]]) if taken else 0, sides


def column_labels(line: str) -> int:
    """How many columns the line labels: "a b c", "ABC", "0 1 2" or "Col 1 | Col 2"."""
    text = _CORNER.sub("", line.lower()).replace("---", "")
    words = re.findall(r"[a-z]+|[0-9]+|[^\s|,;:=+\\/()*]", text)
    numbers = [word for word in words if word.isdecimal()]
    names = {word for word in words if not word.isdecimal()}
    if len(numbers) == 1 and not names:
        numbers = list(numbers[0])
    if len(numbers) > 1 and all(name.isalpha() and name not in ("x", "o") for name in names):
        return len(numbers) if _count_up_or_down(numbers) else 0
    labels = list("".join(words))
    return len(labels) if not "".join(labels).isdecimal() and _count_up_or_down(labels) else 0


def _without_row_labels(lines: list[str], patterns: list[re.Pattern[str]]) -> list[str]:
    """The lines without their labels, or no lines if they have none."""
    for pattern in patterns:
        labels = [found[1].lower() for found in map(pattern.search, lines) if found]
        if len(labels) == len(lines) > 1 and _count_up_or_down(labels):
            return [pattern.sub("", line, count=1) for line in lines]
    return []


def _count_up_or_down(labels: list[str]) -> bool:
    runs = _runs(len(labels))
    return bool(labels) and (labels in runs or labels[::-1] in runs)


@lru_cache(maxsize=MOST_SIDE)
def _runs(count: int) -> list[list[str]]:
    runs = [list(ascii_lowercase.replace(skipped, "")[:count]) for skipped in ("", "i")]
    for first, form in product((0, 1), ("{}", "{:02}")):
        runs.append([form.format(first + step) for step in range(min(count, 99))])
        runs.append([label[-1] for label in runs[-1]])  # 8 9 0 1, where there is room for one digit
    return runs


def _is_strokes(line: str, marks: Marks) -> bool:
    """Whether the line has nothing but what grids are drawn with."""
    return not line.strip("-_=~+|: \t") and not any(map(marks.side, set(line)))


def _crossings(lines: list[str]) -> int:
    """The column count that a rule such as "---+---+---" shows, or 0."""
    for line in lines:
        if not line.strip("-_=+| ") and len(strokes := re.findall(r"[-_=][-_= ]*", line)) > 1:
            return len(strokes)
    return 0


def _without_rules(lines: list[str], marks: Marks) -> Iterator[tuple[list[str], str]]:
    """A line of strokes is a rule. One in a row's shape, as "- - -", is a row, or may be either."""
    strokes = {line for line in lines if _is_strokes(line, marks) and re.search("[-_=~]", line)}
    dashed = {s for s in strokes if not re.search("[=~+:]|[-_]{2}" if "|" in s else "[=~+:]", s)}
    # Between rules, a line of bare bars may be a tall cell's padding.
    rows = [
        line for line in lines if line not in strokes and (line.strip("| ") or strokes <= dashed)
    ]
    if not rows:  # a new game, whose rows have the fewest strokes
        rows = sorted(dashed, key=lambda line: ("|" not in line, _shape(line), "_" not in line))[:1]
    doubtful = {line for line in dashed if _shape(line) == _shape(rows[0])}
    if not doubtful or _are_rules(doubtful, lines, rows, marks):
        yield from _bands(lines, strokes, marks)
        return
    yield from _bands(lines, strokes - doubtful, marks)
    top, cols = lines[0].strip(), _shape(rows[0])[1]
    is_spaced_as_rule = len(lines) == cols + 2 or "-  -" in top  # as tabulate draws them
    if lines[0] in doubtful and "-" in top and top == lines[-1].strip() and is_spaced_as_rule:
        yield lines[1:-1], "its first and last lines of dashes may be rules"
    if len(lines) == cols + 1 > 3 and re.fullmatch(r"(\|-)+\|", lines[1].strip()):
        yield [lines[0], *lines[2:]], "its second line may be a rule"


def _are_rules(doubtful: set[str], lines: list[str], rows: list[str], marks: Marks) -> bool:
    """Whether they stand where rules do, and the other rows are a board without their dashes."""
    ruled = [line in doubtful for line in lines]
    between = all(above != below for above, below in pairwise(ruled))
    around = ruled[0] and ruled[-1] and sum(ruled) == 2
    under_header = "|" in lines[0] and not any(ruled[:1] + ruled[2:])
    has_blanks = any(re.search(r"\| +\||^ +\||\| +$", row) for row in rows)
    is_board = has_blanks or shows_empty(rows, marks) or len(rows) == _shape(rows[0])[1] >= 3
    shares_dashes = set("".join(rows)) & set("".join(doubtful)) & set("-_")
    return (between or around or under_header) and is_board and not shares_dashes


def _bands(lines: list[str], rules: set[str], marks: Marks) -> Iterator[tuple[list[str], str]]:
    """The rows between the rules, without a tall cell's padding or a table's blank header."""
    bands = [list(band) for is_rule, band in groupby(lines, rules.__contains__) if not is_rule]
    filled = [[line for line in band if line.strip("| ")] for band in bands]
    rows = [line for band in bands for line in band]
    if len(bands) > 2 and all(len(band) <= 1 for band in filled):
        rows = [(marked or band)[0] for marked, band in zip(filled, bands, strict=True)]
    elif len(bands) == 2 and len(bands[0]) == 1 < len(bands[1]) and not filled[0]:
        cols = rows[0].count("|") - 1
        if len(rows) == cols + 1 or shows_empty(rows, marks):
            rows = rows[1:]
        elif len(rows) != cols:
            yield rows, ""
            rows = rows[1:]
    yield rows, "its blank first row may be a header" * (len(bands) == 2)


def _shape(line: str) -> tuple[int, int]:
    """A line's bars, and its cells if each is one character."""
    if "|" in line:
        return line.count("|"), line.strip().strip("|").count("|") + 1
    return 0, width(line)
