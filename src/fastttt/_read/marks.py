"""What the value in a cell means, and the last step of every reading: cells to codes."""

from __future__ import annotations

from .._arguments import wrong_type
from .._errors import InvalidBoardError, Mend
from .._rules import RULE_SETS
from .sizes import CUBE_SIDES, FALLING_SIDES, MOST_CELLS, MOST_SIDE, SIDES, Grid
from .values import TYPED_ZERO, UNREADABLE, scalar, shown, spelling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Sequence
    from typing import Any

EMPTY, X, O = range(3)  # noqa: E741
NAME_THE_MARKS = Mend("marks", hint="to say what the cells mean")

# A board's marks all come from one of these families.
_LETTERS = {"x": X, "o": O, "○": O}
_STONES = {"●": X, "b": X, "○": O, "⚪": O, "w": O}
_DISCS = {"r": X, "y": O}
_NUMBERS: dict[object, int] = {1: X, 2: O, -1: O}
_SIDES = _LETTERS | _STONES | _DISCS

_BLANKS = frozenset({"", ".", "_", "-"})
# Beside another empty mark, any of these could be a stone: b for black, say.
_EMPTIES = _BLANKS | frozenset("be*#?+■◼◾▪⬛◦🟦🔵🟢🟣🟤🟠")
_HOLES = frozenset("●○⚪")  # empty beside red and yellow
_ZEROS = frozenset({0, TYPED_ZERO})
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_LEAST_WITH_STARS = 49  # cells


class Marks:
    """The usual marks. What one of them means can depend on the others on the board."""

    rules = RULE_SETS["plain"]

    @property
    def widths(self) -> dict[int, int]:
        """The columns of a board that comes without rows, by its count of cells."""
        return CUBE_SIDES if self.rules.layered else FALLING_SIDES if self.rules.falls else SIDES

    def is_cell(self, word: str) -> bool:
        """Whether the word could be one whole cell."""
        value = spelling(word)
        is_number = isinstance(value, (int, float)) or value == TYPED_ZERO
        return is_number or value in _SIDES or value in _EMPTIES

    def side(self, word: object) -> int:
        """X or O if the word can only be that side's mark, and otherwise 0."""
        value = spelling(word)
        return 0 if value == "b" else _SIDES.get(value, 0)

    def shows_empty(self, words: Iterable[str]) -> bool:
        """Whether free cells are written with something visible, so that blanks are padding."""
        present = {spelling(word) for word in words if word.strip()}
        sides, empties = _family(present)
        if "x" in present and present.isdisjoint("o○"):
            present.discard(TYPED_ZERO)
        numbers = (value for value in present if isinstance(value, (int, float)))
        return bool(empties) or TYPED_ZERO in present or any(n not in sides for n in numbers)

    def decode(self, cells: Sequence[object]) -> bytes:
        values = list(map(spelling, cells))
        present = set(values)
        sides, empties = _family(present)
        rest = present - sides.keys() - empties

        def clash(one: Collection[object], other: Collection[object], doubt: str) -> Exception:
            first, second = (shown(cells[min(map(values.index, group))]) for group in (one, other))
            cause = f"the board has both {first} and {second}, {doubt}"
            return InvalidBoardError(cause, NAME_THE_MARKS)

        if foreign := rest & _SIDES.keys():
            raise clash(foreign, present & sides.keys(), "which are marks of different games")
        lone = empties - _BLANKS - ({"+"} if _are_star_points(values) else set())
        if lone and len(empties) > 1:
            raise clash({min(lone)}, empties - {min(lone)}, "and only one can mean empty")
        if sides is _NUMBERS and present >= {2, -1} and rest <= _ZEROS:
            raise clash({2}, {-1}, "two codes for O, unless -1 stands for a free cell")
        codes = sides | dict.fromkeys(empties | rest, EMPTY)
        if rest == {TYPED_ZERO} and "x" in present and (empties or present == {"x", TYPED_ZERO}):
            codes[TYPED_ZERO] = O if empties else _zero_beside_x(values)
        elif rest and rest <= _ZEROS and empties:
            raise clash(rest, empties, "and either could mean empty")
        elif not rest <= _ZEROS:
            # Where free cells hold their own numbers, 1 and 2 are no marks.
            rest |= present & _NUMBERS.keys()
            if empties or not _numbered(values, rest):
                raise _not_a_mark(cells, _misfit(values, rest - sides.keys() - _ZEROS))
            codes |= dict.fromkeys(rest, EMPTY)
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

    def flat(self, cells: Sequence[object]) -> Grid:
        """A board that comes without rows."""
        cols = self.width(len(cells))
        return self.grid([cells[start : start + cols] for start in range(0, len(cells), cols)])

    def width(self, count: int) -> int:
        if not count or count in self.widths:
            return self.widths.get(count, 1)
        cause = f"the board has {_cells(count)}"
        if count > MOST_CELLS:
            raise InvalidBoardError(
                f"{cause}; the limit is {MOST_CELLS}, as {MOST_SIDE}x{MOST_SIDE}"
            )
        if count in FALLING_SIDES.keys() - SIDES.keys():
            mend = Mend("rules", "gravity", "for Connect Four")
            raise InvalidBoardError(f"{cause} and no rows", mend)
        if count in CUBE_SIDES:
            raise InvalidBoardError(f"{cause}, which make no square", Mend("rules", "cube"))
        nearest = min(self.widths, key=lambda size: (size < 9, abs(size - count)))
        rows = "" if self.rules.layered else "; another shape needs rows, as in 'XO../.X../....'"
        raise InvalidBoardError(f"{cause}, not {nearest}{rows}")


class NamedMarks(Marks):
    """The caller's own three marks, and no others."""

    def __init__(self, x: object, o: object, empty: object) -> None:
        named = [scalar(mark) for mark in (empty, x, o)]
        if any(mark is UNREADABLE for mark in named):
            raise TypeError("each of marks must be one value, such as a number or a short string")
        self._exact = {mark: code for code, mark in enumerate(named)}
        if len(self._exact) != 3:
            raise ValueError("marks must be three different values: (x, o, empty)")
        # Other spellings of a mark count too, unless they would fit two: "a" and "A", say.
        loose = list(map(_loosely, named))
        self._loose = {mark: code for code, mark in enumerate(loose) if loose.count(mark) == 1}
        self._listed = f"{shown(x)}, {shown(o)} and {shown(empty)}"

    def _code(self, value: object) -> int | None:
        code = self._exact.get(scalar(value))
        if code is None and type(value) is str:
            code = self._exact.get(value.strip())
        return self._loose.get(_loosely(value)) if code is None else code

    def is_cell(self, word: str) -> bool:
        return self._code(word) is not None or not word.strip()

    def side(self, word: object) -> int:
        return self._code(word) or 0

    def shows_empty(self, words: Iterable[str]) -> bool:
        return self._code(" ") is None or any(w.strip() and self._code(w) == EMPTY for w in words)

    def decode(self, cells: Sequence[object]) -> bytes:
        codes = list(map(self._code, cells))
        if None in codes:
            cause = _not_a_mark(cells, codes.index(None)).cause
            raise InvalidBoardError(f"{cause}; the marks are only {self._listed}")
        return bytes(code or EMPTY for code in codes)


def marks_from(marks: Any, rules: str | None = None) -> Marks:
    """The `marks` argument, checked."""
    if marks is not None:
        is_sequence = hasattr(marks, "__len__") and hasattr(marks, "__getitem__")
        if hasattr(marks, "keys") or not is_sequence:
            raise wrong_type("marks", "a sequence (x, o, empty)", marks)
        if len(marks[:4]) != 3:
            raise ValueError("marks must be three values: (x, o, empty)")
    known = Marks() if marks is None else NamedMarks(*marks)
    known.rules = RULE_SETS[rules or "plain"]
    return known


def check_size(rows: int, cols: int) -> None:
    for number, name in (rows, "rows"), (cols, "columns"):
        if number > MOST_SIDE:
            raise InvalidBoardError(f"the board has {number} {name}; the limit is {MOST_SIDE}")


def _family(present: set[Any]) -> tuple[dict[Any, int], set[Any]]:
    """The sides' marks on a board that has these values, and those of them that are empty."""
    empties = present & _EMPTIES
    if not present.isdisjoint(_DISCS) or present in ({"●"}, {"⚪"}):
        return _DISCS, empties | (present & _HOLES)
    has_letters = not present.isdisjoint(_LETTERS)
    if "b" in present and not has_letters and present - {"b", "●", *_NUMBERS}:
        return _STONES, empties - {"b"}
    if not present.isdisjoint("●⚪w"):
        return {mark: side for mark, side in _STONES.items() if mark != "b"}, empties
    return _LETTERS if has_letters else _NUMBERS, empties


def _are_star_points(values: list[Any]) -> bool:
    """Whether each "+" has another, or a stone, opposite it, and cannot be the missing X."""
    if len(values) < _LEAST_WITH_STARS or ("o" in values and "x" not in values):
        return False
    opposite = zip(values, reversed(values), strict=True)
    return not any(one == "+" and other in _BLANKS for one, other in opposite)


def _zero_beside_x(values: list[object]) -> int:
    """On a board of X and "0" alone, the meaning that taking turns could have led to."""
    crosses, zeros = values.count("x"), values.count(TYPED_ZERO)
    if crosses == 1 and zeros > 2:
        return EMPTY
    if crosses > 1 and abs(crosses - zeros) < 2:
        return O
    raise InvalidBoardError("'0' beside X could mean O or empty", NAME_THE_MARKS)


def _numbered(values: list[object], free: set[object]) -> bool:
    """Whether each free cell holds its own number: from 0, from 1, or as on a keypad."""
    count = len(values)
    held = [
        (at, 0 if value in _ZEROS else value) for at, value in enumerate(values) if value in free
    ]
    ways: list[Sequence[int]] = [range(count), range(1, count + 1), *[_KEYPAD] * (count == 9)]
    return any(all(way[at] == number for at, number in held) for way in ways)


def _misfit(values: list[object], odd: set[object]) -> int:
    """The cell to blame: the first that is not its own number, or else the first of all."""
    suspects = [at for at, value in enumerate(values) if value in odd]
    return min(suspects, key=lambda at: values[at] in (at, at + 1))


def _not_a_mark(cells: Sequence[object], at: int) -> InvalidBoardError:
    return InvalidBoardError(f"{shown(cells[at])} at cell {at} is not a mark", NAME_THE_MARKS)


def _loosely(value: object) -> object:
    value = spelling(value)
    return {TYPED_ZERO: 0, "○": "o"}.get(value, value) if isinstance(value, str) else value


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
