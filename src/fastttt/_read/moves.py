"""Reads moves, as text or as a sequence, into plain data. The board judges what is legal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from .._arguments import brief, integer, wrong_type
from .._errors import IllegalMoveError, InvalidBoardError, Mend
from .._rules import RULE_SETS, RuleSet

LONGEST = 100_000  # characters of a text, or items of a sequence
_LONGEST_GUESSED = 4000  # of a source that was passed as a board

_N = r"-?[0-9]{1,9}(?![0-9])"
_GROUP = rf"\ *{_N}(?:[ ,;]+{_N}){{1,2}}\ *"
_TOKEN = re.compile(
    rf"""
      (?P<count>  (?:(?:move\ )?[0-9]{{1,3}}(?:\.\.\.|[.):])(?![0-9]) | moves?:) (?=\s*[\w(\[-]) )
    | (?P<side>   (?:x|o|black|white|red|yellow)
                  (?: : | \ (?:at|plays)\b | (?=\ *(?:[a-t][0-9]|\()|\ +[0-9]) ) | [bw]: )
    | (?P<name>   [a-z][0-9]{{1,9}}(?![0-9]) ) [!?]{{0,2}} (?:-(?=[a-z]))?
    | (?P<place>  \({_GROUP}\) | \[{_GROUP}\] )
    | (?P<bare>   (?<![0-9],)(?<![0-9]){_N},{_N}(?!,[0-9])
                | (?<![0-9],\ )(?<![0-9],)(?<![0-9],\n)(?<![0-9]){_N},\ {_N}(?!\ *,|[:)]\ [0-9]) )
    | (?P<number> -?[0-9]{{1,400}}(?![0-9]|\.[0-9]|-[0-9]) )
    | (?P<letter> [a-z](?![0-9]) )
    | (?P<null>   (?<!\S)--(?!\S) )
    | (?P<gap>    [\s,;|/)\]"'`*\ufeff\u2022\u2192]+ | [(\[] | ->? (?![0-9]) | \.(?![0-9]) )
    | (?P<other>  [^\s,;]+ )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_TRIPLE = re.compile(rf"(?<![0-9,])(?<!, ){_N}, ?{_N}, ?{_N}(?!,)")
_RESULT = re.compile(r"(?<=\s)(1-0|0-1|1/2-1/2|\xbd-\xbd)\Z")
# The wide letters, dashes, quotes and spaces of other keyboards and of word processors.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000], 0x20),
    **dict.fromkeys(range(0x2018, 0x201F), 0x22),
    **str.maketrans("\u2013\u2014\u3001\u3002", "--,."),
}
_SIDES = dict(zip("xbrowy", "XXXOOO", strict=True))  # by the first letter
_FORMS = "write names such as b2, cells such as 4, or (row, col) pairs"


class Move(NamedTuple):
    """A `form` of "number" is a cell or a column, and "place" is (row, col) or (layer, row, col).

    A "name" is (column from 0, row from 1 at the bottom), and a "letter" is a column from 0.
    """

    form: str
    numbers: tuple[int, ...]
    written: object
    side: str | None = None  # where the text says who played it


def nth(before: int, written: object, is_column: bool = False) -> str:
    """Which move an error is about, such as "move 3, 'b2'"."""
    unit = "" if type(written) is not int else "column " if is_column else "cell "
    return f"move {before + 1}, {unit}{_shown(written)}"


def _shown(move: object) -> str:
    if isinstance(move, (tuple, list)) and len(move) < 4:
        parts = (brief(part) if isinstance(part, (int, float, str)) else "..." for part in move)
        return f"({', '.join(parts)})"
    return brief(move) if isinstance(move, (int, float, str)) else f"a {type(move).__name__}"


def read_move(move: Any) -> Move:
    """One move: a number, a tuple, a list, an array, or text."""
    if hasattr(move, "tolist") and getattr(move, "size", 1) <= 3:
        move = move.tolist()
    if isinstance(move, (tuple, list)):
        if len(move) not in (2, 3):
            raise TypeError(f"a cell is an index or (row, col), not {len(move)} items")
        return Move("place", tuple(integer("a coordinate", part) for part in move), move)
    if not isinstance(move, str):
        return Move("number", (integer("a cell", move),), move)
    text = move.translate(_PLAIN).strip() if len(move) < 100 else ""
    match = _TOKEN.fullmatch(f"({text})" if re.fullmatch(_GROUP, text) else text)
    if not match or match.lastgroup not in ("name", "place", "number", "letter"):
        raise IllegalMoveError(f"that is not one move; {_FORMS}")
    return _move(match.lastgroup, match[match.lastgroup])._replace(written=text)


def cell_of(move: Move, rows: int, cols: int, rules: RuleSet) -> int:
    """The cell that a move names, if the board has it. A column alone names none."""
    form, numbers, written, _ = move
    if form == "letter":
        raise IllegalMoveError("a column alone is a move only under gravity, in a list of moves")
    if form == "name":
        col, up = numbers
        if not (col < cols and 1 <= up <= rows):
            last = name_of(cols - 1, rows, cols)
            raise IllegalMoveError(f"that is off the board, whose cells run from a1 to {last}")
        return (rows - up) * cols + col
    if form == "number" and isinstance(written, str) and re.match("0[0-9]", written):
        raise IllegalMoveError("that could be several cells; put spaces between them")
    if len(numbers) == 3 and not rules.layered:
        raise IllegalMoveError(f"that group is no pair, and only a cube has layers; {_FORMS}")
    axes = (
        {"cell": rows * cols},
        {"row": rows, "column": cols},
        {"layer": cols, "row": cols, "column": cols},
    )[len(numbers) - 1]
    cell = 0
    for number, (axis, size) in zip(numbers, axes.items(), strict=True):
        cell = cell * size + index_on(axis, number, size)
    return cell


def index_on(axis: str, number: int, size: int, first: int = 0) -> int:
    if not first <= number < first + size:
        span = f"{axis}s run from {first} to {first + size - 1}"
        raise IllegalMoveError(f"{axis} {brief(number)} is off the board: {span}")
    return number - first


def name_of(cell: int, rows: int, cols: int) -> str:
    return f"{chr(ord('a') + cell % cols)}{rows - cell // cols}"


def read_items(moves: Any) -> list[Move]:
    """The moves of a sequence, an iterator or an array."""
    is_array = hasattr(moves, "tolist") and getattr(moves, "ndim", 1) > 0
    # Bytes would pass for cells, and so would a table's column numbers or a set in any order.
    if isinstance(moves, (bytes, bytearray, memoryview)) or not (
        is_array or isinstance(moves, (Sequence, Iterator))
    ):
        raise wrong_type("moves", "text or a sequence of moves", moves)
    if len(items := list(islice(moves, LONGEST + 1))) > LONGEST:
        raise IllegalMoveError(f"there are over {LONGEST:,} moves")
    found: list[Move] = []
    for item in items:
        try:
            found.append(read_move(item))
        except IllegalMoveError as error:
            raise error.at(nth(len(found), item)) from None
        except TypeError as error:
            raise TypeError(f"{nth(len(found), item)}: {error}") from None
    return found


def read_list(
    text: str, rows: int, cols: int, rules: RuleSet, are_columns: bool = False
) -> list[Move]:
    """The moves of a text. Where its numbers `are_columns`, two of them are never a pair."""
    text = _RESULT.sub("", text.translate(_PLAIN).strip()).replace("\r\n", "\n")
    if re.fullmatch(rf"\[{_GROUP}\]", text):  # a short list of cells, as it is in Python
        text = re.sub("[,;]", " ", text[1:-1])
    moves: list[Move] = []
    numbered: list[tuple[int, int]] = []  # each number that is written, and the moves before it
    side = None
    for match in _TOKEN.finditer(text):
        form = match.lastgroup or ""
        if form == "other" or (form == "letter" and not rules.falls):
            word = re.split(r"[\s,;]", text[match.start() :], maxsplit=1, flags=re.ASCII)[0]
            raise _refusal(len(moves), word, f"that is no move; {_FORMS}")
        if form == "null":
            raise _refusal(len(moves), match[0], "that may be a pass, and nobody may pass")
        if match[0] in ("(", "[") and moves:
            aside = re.split(r"(?<=[)\]])", text[match.start() :], maxsplit=1)[0]
            raise _refusal(len(moves), aside, "in brackets that may be a variation; leave it out")
        if form == "side":
            side = _SIDES[match[0][0].lower()]
        elif form == "count":
            numbered += [(int(number), len(moves)) for number in re.findall("[0-9]+", match[0])]
            side = "O" if match[0] == "1..." and not moves else side
        elif form != "gap":
            move, side = _move(form, match[form], side), None
            moves += _apart(move) if form == "bare" and are_columns else [move]
    if [move.form for move in moves] == ["bare"]:
        moves = _pair_or_cells(moves[0], rows, cols, rules)
    elif any(move.form == "number" for move in moves):
        if not are_columns:
            _check_not_pairs(text, rows, cols, rules)
        _check_numbers(text, moves)
    _check_numbering(numbered, any(move.form == "number" for move in moves))
    return [move._replace(form="place") if move.form == "bare" else move for move in moves]


def _move(form: str, text: str, side: str | None = None) -> Move:
    column = (ord(text[0].lower()) - ord("a"),) if text[0].isalpha() else ()
    return Move(form, column + tuple(map(int, re.findall("-?[0-9]+", text))), text, side)


def _apart(pair: Move) -> list[Move]:
    first, second = map(str, pair.numbers)
    return [_move("number", first, pair.side), _move("number", second)]


def _pair_or_cells(move: Move, rows: int, cols: int, rules: RuleSet) -> list[Move]:
    first, second = move.numbers
    if first >= rows or second >= cols:
        return _apart(move)
    if first != second:
        raise _two_ways(move.written, f"write ({first}, {second}) or {first} {second}", rules)
    return [move]


def _check_not_pairs(text: str, rows: int, cols: int, rules: RuleSet) -> None:
    groups = [re.findall(_N, group) for group in re.split(r"[,;\n|/]|[0-9]+[.):](?=\s)", text)]
    if len(groups := list(filter(None, groups))) > 1 and all(
        len(group) == 2 and int(group[0]) < rows and int(group[1]) < cols for group in groups
    ):
        advice = "write pairs as (row, col), or cells with only spaces between"
        raise _two_ways(" ".join(groups[0]), advice, rules)


def _two_ways(written: object, advice: str, rules: RuleSet) -> IllegalMoveError:
    mend = [Mend("first_column", hint="if they are columns")] if rules.falls else []
    cause = f"that could be a row and a column, or two cells; {advice}"
    return IllegalMoveError(cause, *mend).at(nth(0, written))


def _check_numbers(text: str, moves: list[Move]) -> None:
    """A number alone is a move, unless it could as well count the moves, or be part of a group."""
    alone = [at for at, move in enumerate(moves) if move.form == "number"]
    first = moves[alone[0]].written
    if len(alone) < len(moves):
        advice = "write every move in one form, and a move's number with a full stop"
        raise _refusal(alone[0], first, f"among other forms a bare number is unclear; {advice}")
    if len(triples := _TRIPLE.findall(text)) > 1 or len(re.findall(r"[(\[]", text)) > 1:
        raise _refusal(0, (triples or [first])[0], f"that group is no pair; {_FORMS}")


def _check_numbering(numbered: list[tuple[int, int]], has_numbers: bool) -> None:
    """Numbers count moves, or rounds of two. Any others show moves that are lost or astray."""
    if not numbered:
        return
    first, start = numbered[0]
    if has_numbers and first != 1:
        cause = "that could be a cell or a move's number, which should run 1, 2, 3"
        raise _refusal(start, f"{first}.", cause)
    ways = [(1, 0), (2, 0), (2, 1)]  # moves to a number, and how many of the first's are left out
    for number, before in numbered:
        ways = [(n, out) for n, out in ways if first + (before - start + out) // n == number]
        if not ways:
            cause = "that number is out of step, so a move may be missing or out of order"
            raise _refusal(before, f"{number}.", cause)


def _refusal(before: int, written: object, cause: str) -> IllegalMoveError:
    return IllegalMoveError(cause).at(nth(before, written))


def as_digits(number: Move, last_column: int) -> list[Move]:
    """The columns in a run such as "4453". Past column 9 it may have to stay one number."""
    run = str(number.written)
    if not run.isdigit() or any(str(column) in run for column in range(10, last_column + 1)):
        return [number]
    sides = chain([number.side], repeat(None))
    return [Move("number", (int(digit),), digit, next(sides)) for digit in run]


def check_not_moves(source: object) -> None:
    """Raises for a list of moves that was passed as a board, and is known to be no board."""
    if not isinstance(source, (str, list, tuple)) or len(source) > _LONGEST_GUESSED:
        return
    with suppress(IllegalMoveError, TypeError):
        if not isinstance(source, str):
            is_game = _are_a_game(read_items(source))
        else:
            is_game = bool(re.search(r";[BW]\[", source)) or (
                ".." not in source and _are_a_game(read_list(source, 0, 0, RULE_SETS["plain"]))
            )
        if is_game:
            advice = Mend(hint="play them on one, as in Board.empty(15, 15).after(moves)")
            cause = "this looks like a list of moves, not a board"
            raise InvalidBoardError(cause, advice) from None


def _are_a_game(moves: list[Move]) -> bool:
    """Names, pairs, or numbers that neither stand for marks nor count the cells."""
    if not all(move.form == "number" for move in moves):
        return all(len(move.numbers) == 2 and max(move.numbers) <= 20 for move in moves)
    numbers = [move.numbers[0] for move in moves]
    if len(moves) == 1:
        numbers = [int(digit) for digit in str(abs(numbers[0]) % 10**400)]
    is_counting = numbers == [at + numbers[0] for at in range(len(numbers))]
    is_mostly_high = sum(number > 2 for number in numbers) * 2 >= len(numbers)
    return is_mostly_high and not is_counting and (len(set(numbers)) > 3 or len(numbers) < 9)
