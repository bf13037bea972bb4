"""What the value in a cell means, and the last step of every reading: cells to codes."""

from __future__ import annotations

from .._arguments import brief, wrong_type
from .._errors import InvalidBoardError, Mend
from .sizes import CUBE_SIDES, MOST_CELLS, MOST_SIDE, SIDES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Sequence
    from typing import Any

    from .sizes import Grid

EMPTY, X, O = range(3)  # noqa: E741
MEND = Mend("marks", hint="to say what the cells mean")

_LONGEST_MARK = 100
_SAME = {
    **dict.fromkeys("хχ×✕✖✗✘❌❎╳⨯⨉☓🗙🇽🆇", "x"),
    **dict.fromkeys("оοօ○◯⭕〇⭘❍🅾🇴ᴏ◎", "o"),
    **dict.fromkeys("·•∙⋅・□▢☐◻◽▫⬜🔲🔳➖␣∅░。", "."),
    **dict.fromkeys(("none", "null", "nil", "nan", "empty", "blank"), ""),
    **dict.fromkeys("⚫⬤", "●"),
    "➕": "+",
    "true": 1,
    "false": 0,
}
_STONES = {"x": X, "o": O}
_COLOURED = {"●": "x", "b": "x", "⚪": "o", "w": "o"}
_RINGS = "○◯〇"  # O beside X, and white beside black
_PLAIN_EMPTIES = frozenset({"", ".", "_", "-"})
# Beside another empty mark, any of these could be a stone: b for black, say.
_LONE_EMPTIES = frozenset("be*#?+■◼◾▪⬛◦🟦")
_EMPTIES = _PLAIN_EMPTIES | _LONE_EMPTIES
_TYPED_ZERO = "0"  # kept apart from the number, since in text it may be meant as an O
_NUMBERS = {0: EMPTY, _TYPED_ZERO: EMPTY, 1: X, 2: O, -1: O}
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_WORDS = {*_STONES, *_COLOURED, *_EMPTIES, _TYPED_ZERO}
_PUNCTUATION = str.maketrans("‐‒–—―−‘’“”", "------''\"\"")
_WRAPPERS = ("''", '""', "``", "()", "[]", "<>")
_UNREADABLE = object()


def clean(text: str) -> str:
    """Without invisible characters, and with wide letters, odd spaces and dashes made plain."""
    if text.isascii():
        return text
    from unicodedata import category, normalize

    visible = (char for char in normalize("NFKC", text) if category(char) not in ("Cf", "Mn", "Me"))
    return "".join(visible).translate(_PUNCTUATION)


def _scalar(value: Any) -> Any:
    """The value as Python's own type. What is long or nested is not safe to hash or to show."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, (str, bytes)):
        if len(value) > _LONGEST_MARK:
            return _UNREADABLE
        return value if isinstance(value, str) else value.decode(errors="replace")
    if hasattr(type(value), "__len__") and not hasattr(type(value), "__members__"):
        return _UNREADABLE
    try:
        hash(value)
    except (TypeError, RecursionError):
        return _UNREADABLE
    return value


def _plain(value: object) -> Any:
    """One spelling for all that mean the same: " X ", "❌" and b"x" are all "x"."""
    if type(value) is not str or len(value) > _LONGEST_MARK:
        value = _scalar(value)
    elif value in _COMMON:
        return _COMMON[value]
    if hasattr(type(value), "__members__"):
        value = _meaning_of_member(value)
    if not isinstance(value, str):
        is_missing = value is None or type(value).__name__ == "NAType" or value != value
        return "" if is_missing else value
    return _spelling(value)


def _spelling(text: str) -> object:
    word = clean(text).strip().lower()
    if len(word) > 1 and word[0] + word[-1] in _WRAPPERS:
        word = word[1:-1].strip()
    whole, point, _ = word.lstrip("+-").replace("e+", ".").partition(".")
    # "010" and "00" are rows of digits, but "07" can be the number of a cell.
    if whole.isdecimal() and (point or whole[0] != "0" or (len(whole) == 2 and whole != "00")):
        try:
            return float(word)
        except ValueError:
            pass
    return _SAME.get(word, word)


_COMMON = {text: _spelling(text) for text in [*"XOxo._- 012|+", "", "-1"]}  # to save time


def _meaning_of_member(member: Any) -> object:
    """An enum's member goes by the number or text that it equals, or else by its name."""
    name = str(member.name).lower()
    if isinstance(member, int):  # one named X may well be 0, or 2
        return _UNREADABLE if name in _STONES and _NUMBERS.get(member) != _STONES[name] else member
    names = {other.lower() for other in type(member).__members__}
    if isinstance(member, str) or len(names - _STONES.keys()) > 1 or not names >= _STONES.keys():
        return member
    return name if name in _STONES else ""


def _show(value: object) -> str:
    value, kind = _scalar(value), type(value).__name__
    if value is None or isinstance(value, (str, int, float)):
        return "None" if value is None else brief(value)
    return f"a long {kind}" if kind in ("str", "bytes") else f"a value of type {kind}"


def _not_a_mark(cells: Sequence[object], index: int, advice: str = "") -> InvalidBoardError:
    cause = f"{_show(cells[index])} at cell {index} is not a mark"
    return InvalidBoardError(f"{cause}; {advice}") if advice else InvalidBoardError(cause, MEND)


class Marks:
    """The usual marks. What one of them means can depend on the others on the board."""

    cube = False

    @property
    def widths(self) -> dict[int, int]:
        """The columns of a board that comes without rows, by its count of cells."""
        return CUBE_SIDES if self.cube else SIDES

    def is_cell(self, word: str) -> bool:
        """Whether the word could be one whole cell."""
        value = _plain(word)
        return isinstance(value, (int, float)) or value in _WORDS

    def side(self, word: str) -> int:
        """X or O if the word can only be that side's mark, and otherwise 0."""
        value = _plain(word)
        return 0 if value == "b" else _STONES.get(_COLOURED.get(value, value), 0)

    def shows_empty(self, words: Iterable[str]) -> bool:
        """Whether free cells are written with something visible, so that blanks are padding."""
        values = {_plain(word) for word in words if word.strip()}
        if values.isdisjoint(_STONES) and "w" in values:
            values.discard("b")  # a black stone
        numbers = {value for value in values if isinstance(value, (int, float))}
        if values.isdisjoint(_STONES):
            numbers -= {1, 2, -1}
        zero_is_empty = _TYPED_ZERO in values and ("o" in values or "x" not in values)
        return bool(numbers or zero_is_empty or values & _EMPTIES)

    def decode(self, cells: Sequence[object]) -> bytes:
        values = list(map(_plain, cells))
        if not _COLOURED.keys().isdisjoint(values):
            values = _stones_as_letters(cells, values)
        present = set(values)
        rest = present - _STONES.keys() - _EMPTIES
        empties, has_letters = present & _EMPTIES, not present.isdisjoint(_STONES)

        def clash(one: Collection[object], other: Collection[object], doubt: str) -> Exception:
            first, second = (
                _show(next(c for c, value in zip(cells, values, strict=True) if value in group))
                for group in (one, other)
            )
            return InvalidBoardError(f"the board has both {first} and {second}, {doubt}", MEND)

        codes: dict[Any, int] = {**_STONES, **dict.fromkeys(empties, EMPTY)}
        if len(empties) > 1 and (lone := empties & _LONE_EMPTIES):
            raise clash({min(lone)}, empties - {min(lone)}, "and only one can mean empty")
        zeros = rest & {0, _TYPED_ZERO}
        if not has_letters and rest <= _NUMBERS.keys():
            if rest >= {2, -1}:
                raise clash({2}, {-1}, "two codes for O")
            if zeros and empties:
                raise clash(zeros, empties, "and either could mean empty")
            codes.update(_NUMBERS)
        elif rest == {_TYPED_ZERO} and "x" in present and empties:
            codes[_TYPED_ZERO] = O
        elif rest == {_TYPED_ZERO} and "o" not in present and not empties:
            codes[_TYPED_ZERO] = _zero_beside_x(values)
        elif rest and rest == zeros and empties:
            raise clash(zeros, empties, "and either could mean empty")
        elif rest == zeros or (not empties and _numbered(values, rest)):
            codes.update(dict.fromkeys(rest, EMPTY))
        else:
            raise _not_a_mark(cells, _misfit(values, rest, has_letters))
        return bytes(map(codes.__getitem__, values))

    def grid(self, rows: Sequence[Sequence[object]]) -> Grid:
        cols = len(rows[0]) if rows else 0
        for index, row in enumerate(rows):
            if len(row) != cols:
                raise InvalidBoardError(
                    f"row 0 has {_cells(cols)} and row {index} has {len(row)}; "
                    "give every row all its cells, with '.' for an empty one"
                )
        if not cols:
            raise InvalidBoardError("the board has no cells; a new game is '.../.../...'")
        check_size(len(rows), cols)
        return len(rows), cols, self.decode([cell for row in rows for cell in row])

    def square(self, cells: Sequence[object]) -> Grid:
        """A board that comes without rows."""
        cols = self.width(len(cells))
        return self.grid([cells[start : start + cols] for start in range(0, len(cells), cols)])

    def width(self, count: int) -> int:
        if count > MOST_CELLS:
            raise InvalidBoardError(
                f"the board has {count} cells; "
                f"the limit is {MOST_CELLS}, as {MOST_SIDE}x{MOST_SIDE}"
            )
        if count and count not in self.widths:
            nearest = min(self.widths, key=lambda size: (size < 9, abs(size - count)))
            mend = "; one that is not square needs rows, as in 'XO../.X../....'" * (not self.cube)
            raise InvalidBoardError(f"the board has {_cells(count)}, not {nearest}{mend}")
        return self.widths.get(count, 1)


class NamedMarks(Marks):
    """The caller's own three marks, and no others."""

    def __init__(self, x: object, o: object, empty: object) -> None:
        named = [_scalar(mark) for mark in (empty, x, o)]
        if any(mark is _UNREADABLE for mark in named):
            raise TypeError("each of marks must be one value, such as a number or a short string")
        self._exact = {mark: code for code, mark in enumerate(named)}
        if len(self._exact) != 3:
            raise ValueError("marks must be three different values: (x, o, empty)")
        # Other spellings of a mark count too, unless they would fit two: "a" and "A", say.
        loose = list(map(self._loosely, named))
        self._loose = {mark: code for code, mark in enumerate(loose) if loose.count(mark) == 1}
        self._advice = f"marks names only {_show(x)}, {_show(o)} and {_show(empty)}"

    @staticmethod
    def _loosely(value: object) -> object:
        return _as_number(_plain(value))

    def _code(self, value: object) -> int | None:
        code = self._exact.get(_scalar(value.strip() or value if type(value) is str else value))
        return self._loose.get(self._loosely(value)) if code is None else code

    def is_cell(self, word: str) -> bool:
        return self._code(word) is not None or not word.strip()

    def side(self, word: str) -> int:
        return self._code(word) or 0

    def shows_empty(self, words: Iterable[str]) -> bool:
        return self._code(" ") is None or any(w.strip() and self._code(w) == EMPTY for w in words)

    def decode(self, cells: Sequence[object]) -> bytes:
        codes = list(map(self._code, cells))
        if None in codes:
            raise _not_a_mark(cells, codes.index(None), self._advice)
        return bytes(code or EMPTY for code in codes)


def marks_from(marks: Any, cube: bool = False) -> Marks:
    """The `marks` argument, checked."""
    if marks is not None:
        if (
            hasattr(marks, "keys")
            or not hasattr(marks, "__len__")
            or not hasattr(marks, "__getitem__")
        ):
            raise wrong_type("marks", "a sequence (x, o, empty)", marks)
        if len(marks[:4]) != 3:
            raise ValueError("marks must be three values: (x, o, empty)")
    known = Marks() if marks is None else NamedMarks(*marks)
    known.cube = cube
    return known


def check_size(rows: int, cols: int) -> None:
    for number, name in (rows, "rows"), (cols, "columns"):
        if number > MOST_SIDE:
            raise InvalidBoardError(f"the board has {number} {name}; the limit is {MOST_SIDE}")


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"


def _stones_as_letters(cells: Sequence[object], values: list[Any]) -> list[Any]:
    """Black becomes X and white O. Where "b" can mean blank, it stays."""
    present = set(values)
    stones = present & _COLOURED.keys()
    beside_b = present - {"b", "●", 1, 2, -1}
    if not beside_b or not present.isdisjoint(_STONES):
        stones.discard("b")
    if not stones:
        return values
    for index, value in enumerate(values):
        is_ring = value == "o" and any(ring in str(_scalar(cells[index])) for ring in _RINGS)
        is_typed_o = value == _TYPED_ZERO and not present.isdisjoint(_EMPTIES - stones)
        if (value in _STONES and not is_ring) or is_typed_o:
            stone = cells[min(map(values.index, stones))]
            raise InvalidBoardError(
                f"the board has both {_show(cells[index])} and {_show(stone)}, "
                "and stones do not mix with X and O",
                MEND,
            )
    return [_COLOURED[value] if value in stones else value for value in values]


def _zero_beside_x(values: list[object]) -> int:
    """On a board of X and "0" alone, the meaning that taking turns could have led to."""
    crosses, zeros = values.count("x"), values.count(_TYPED_ZERO)
    if crosses == 1 and zeros > 2:
        return EMPTY
    if crosses > 1 and abs(crosses - zeros) < 2:
        return O
    raise InvalidBoardError("'0' beside X could mean O or empty", MEND)


def _numberings(count: int) -> list[Sequence[int]]:
    """The ways to number the cells: from 0, from 1, or as on a keypad."""
    return [range(count), range(1, count + 1), *[_KEYPAD] * (count == len(_KEYPAD))]


def _as_number(value: object) -> object:
    return 0 if value == _TYPED_ZERO else value


def _numbered(values: list[object], rest: set[object]) -> bool:
    """Whether each cell with a value in `rest` holds its own number."""
    free = {index: _as_number(value) for index, value in enumerate(values) if value in rest}
    return any(
        all(numbers[index] == value for index, value in free.items())
        for numbers in _numberings(len(values))
    )


def _misfit(values: list[object], rest: set[object], has_letters: bool) -> int:
    """The cell to blame: the first that no rule explains, or else the first number."""
    fine = (0, _TYPED_ZERO) if has_letters else _NUMBERS
    suspects = [index for index, value in enumerate(values) if value in rest and value not in fine]
    for index in suspects:
        if values[index] not in (index, index + 1):
            return index
    return suspects[0]
