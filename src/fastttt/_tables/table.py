"""A table whose board has a known place: the Board in each row, or why it has none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from .._arguments import brief
from .._core.board import Board
from .._errors import InvalidBoardError, Mend, RefusalError
from .._read.files import NOT_TEXT
from .._rules import RULE_SETS
from .cell_names import CONNECT_FOUR, Place
from .fields import MISSING, STRAY_BYTE, is_blank, value_in, word
from .records import Broken, Record
from .settings import quoted, remark_fault, setting_in, shape_columns, value_of
from .sheet import Sheet
from .sides import Meaning, could_change_the_turn, meaning_of, side_word

_OWN_HEADER = ["line", "board", "turn", "winner", "outcome"]  # how label's output starts
_LABEL = re.compile("(?i)win|won|victor|result|outcome|class|label|target|^y$")
_REMEMBERED_CHARACTERS = 500_000
_STARTS_OF_NOTATION = frozenset("XOxo._-")

Key = tuple[str, ...]  # all the fields that a row's board depends on, its own first
Row = tuple[int, list[str], Board | RefusalError]


class Options(NamedTuple):
    """What the command was told."""

    given: dict[str, Any]  # keywords of Board, for every row
    marks: tuple[str, ...] | None
    columns: str | None
    moves: str | None
    start: Callable[..., Board]  # of a list of moves, from a row's keywords
    first_column: int | None


class Table:
    def __init__(self, sheet: Sheet, place: Place, options: Options) -> None:
        self.sheet, self.place, self._options = sheet, place, options
        self._size = size = len(place.columns)
        self._cols = place.cols or (7 if size == CONNECT_FOUR else size)
        self._form = "/".join(["%s" * self._cols] * (size // self._cols))
        self._spelling: dict[str, str] = {}  # from a cell's field to X, O or "."
        self._free = ""  # the word for a free cell
        self._names = [*sheet.names, *["field"] * sheet.width]
        self._settings = {
            at: keyword
            for at, (name, words) in enumerate(zip(self._names, sheet.words, strict=False))
            if (keyword := setting_in(name, words))
            if keyword not in options.given and at not in place.columns
        }
        self._shape = shape_columns(sheet.names[: sheet.width])
        self._meanings: dict[int, Meaning] = {}  # of the columns for the side, once settled
        self._start_over()
        if size > 1:
            self._learn_spelling()

    def _start_over(self) -> None:
        self._beside = [at for at, keyword in self._settings.items() if keyword != "player"]
        self._beside += self._meanings
        first, *others = *self.place.columns, *self._shape, *self._beside
        self._key: Callable[[list[str]], Key]
        self._key = itemgetter(first, *others) if others else lambda fields: (fields[first],)
        longest = max((len(",".join(self._key(row))) for row in self.sheet.rows[:50]), default=0)
        self._board = lru_cache(_REMEMBERED_CHARACTERS // max(longest, 25))(self._read)
        self._game = lru_cache(256)(self._read_game)

    def _learn_spelling(self) -> None:
        """Board reads a few rows as they are. The rest take their marks from those, and quickly."""
        seen: Counter[tuple[str, str]] = Counter()
        for row in self.sheet.some_rows(50):
            if (board := self._try(row)) and any(board):
                seen.update(zip(self._key(row), (mark or "." for mark in board), strict=False))
        meanings = Counter(field for field, _ in seen)
        commonest = {mark: field for (field, mark), _ in seen.most_common()[::-1]}
        self._spelling = {field: mark for mark, field in commonest.items() if meanings[field] == 1}
        self._free = word(commonest.get(".", ""))
        self._board.cache_clear()

    def _try(self, row: list[str]) -> Board | None:
        try:
            return self._board(self._key(row))
        except RefusalError:
            return None

    @cached_property
    def boards(self) -> list[Board | None]:
        """Of the sampled rows, before the side is heeded. It gives up on a place that has none."""
        is_hopeless = not any(map(self._try, self.sheet.some_rows(20)))
        return [None if is_hopeless else self._try(row) for row in self.sheet.rows]

    def settle(self) -> None:
        """For the table that was chosen: heeds its columns for the side, and its titles."""
        names, marks = self.sheet.names, [word(mark) for mark in self._options.marks or ()]
        sides = [at for at, keyword in self._settings.items() if keyword == "player"]
        if names[: len(_OWN_HEADER)] == _OWN_HEADER:
            del sides[1:]  # kept columns, which --player may have overruled
        is_open = not self._options.moves
        for at in sorted(sides, key=lambda at: not re.search("(?i)next|to|turn", names[at])):
            texts = ((side_word(row[at]), row) for row in self.sheet.rows)
            rows = [(text, board) for text, row in texts if text and (board := self._try(row))]
            if meaning := meaning_of(names[at], rows, marks, is_open):
                self._meanings[at] = meaning
                self._start_over()
                is_open = is_open and meaning.number is not None
        if is_open and "player" not in self._options.given and not self._options.columns:
            self._check_no_other_side()
        is_arff = any("".join(fields[:1]).startswith("@") for _, fields in self.sheet.titles)
        for line, fields in () if is_arff else self.sheet.titles:  # ARFF's tell a long story
            if error := self._remark_fault(fields):
                raise error.at(f"line {line}")

    def _check_no_other_side(self) -> None:
        """Refuses a column of X and O, under no known name, that could change who moves."""
        for at, words in enumerate(self.sheet.words):
            is_known = at in self.place.columns or _LABEL.search(self._names[at])
            if is_known or not {*words} <= {"x", "o"}:
                continue
            pairs = zip(self.sheet.rows, self.boards, strict=True)
            if could_change_the_turn([(word(row[at]), board) for row, board in pairs if board]):
                raise ValueError(
                    f"column {at + 1} may say who moves; name it to_move in a header, "
                    "or leave it out by giving the board's own with --columns"
                )

    def _remark_fault(self, fields: list[str]) -> RefusalError | None:
        settled = [*self._options.given, *(self._settings[at] for at in self._beside)]
        return remark_fault(" ".join(fields), settled, next(filter(None, self.boards), None))

    def rows(self, records: Iterable[Record]) -> Iterator[Row]:
        """Each row of data with its line, and its board or its fault."""
        sheet, width, key, read = self.sheet, self.sheet.width, self._key, self._board
        # Blank fields can be a new game, but not where other rows hold more than a board.
        others = (words for at, words in enumerate(sheet.words) if at not in self.place.columns)
        skips_blanks = self._size == 1 or any(map(any, others))
        no_data = [*sheet.no_data, [""] * width] if skips_blanks else sheet.no_data
        for line, fields in records:
            if fields in no_data:
                continue
            try:
                yield line, fields, read(key(fields if len(fields) == width else self._fit(fields)))
            except RefusalError as error:
                if fault := self._remark_fault(fields) if sheet.is_filler(fields) else error:
                    yield line, fields, fault

    def _fit(self, fields: list[str]) -> list[str]:
        """A row may have too many or too few fields only where none that counts can have moved."""
        sheet, width, end = self.sheet, self.sheet.width, max(self.place.columns)
        if isinstance(fields, Broken):
            raise InvalidBoardError(fields.cause)
        if sheet.has_keys and (late := [*filter(setting_in, fields[width:])]):
            raise InvalidBoardError(f"it has {brief(late[0])}, which the first lines lack")
        could_slip = self._size > 1 and end + 1 in sheet.mark_columns
        if len(fields) < width:
            fits = len(fields) > end and not could_slip and not is_blank(fields)
        else:
            ends_in_a_remark = max([end, *self._beside]) + 1 < width and not could_slip
            fits = sheet.has_keys or is_blank(fields[width:]) or ends_in_a_remark
        if not fits:
            count = len(fields)
            raise InvalidBoardError(f"it has {count} field{'s' * (count != 1)}, not {width}")
        return fields + [""] * (width - len(fields))

    def _read(self, key: Key) -> Board:
        size, options = self._size, self._options
        end = size + len(self._shape)
        keywords, sides = self._game(key[end:])
        if options.moves:
            if "rules" not in keywords and re.fullmatch(r"\s*[0-9]{4,}\s*", key[0]):
                cause = "a run of digits is a list of moves only where they are columns"
                raise InvalidBoardError(cause, Mend("rules", "gravity"))
            board = options.start(**keywords).after(key[0], first_column=options.first_column)
        elif size == 1 and key[0][:1] in _STARTS_OF_NOTATION and not options.marks:
            board = Board(key[0], **keywords)
        else:
            try:
                board = Board(self._form % itemgetter(*key[:size])(self._spelling), **keywords)
            except KeyError:
                board = self._read_with_care(key[:size], keywords)
        if self._shape:
            said, found = "x".join(map(word, key[size:end])), f"{board.rows}x{board.cols}"
            if said not in (found, "x") and not RULE_SETS[board.rules].layered:
                cause = f"its size is {brief(said)}, but its board reads as {found}"
                raise InvalidBoardError(cause, Mend(hint="write the board with its rows"))
        for meaning, text, said in sides:
            if not meaning.fits(text, board):
                is_known = meaning.number or meaning.side(text)
                cause = "which its marks contradict" if is_known else "not X or O"
                raise InvalidBoardError(f"{said}, {cause}")
        return board

    def _read_with_care(self, fields: Sequence[str], keywords: dict[str, Any]) -> Board:
        words, marks = list(map(word, fields)), self._options.marks
        if STRAY_BYTE.search("".join(fields)):
            raise InvalidBoardError(f"it {NOT_TEXT}")
        gaps = [at for at, one in enumerate(words) if one in MISSING]
        if gaps and (self._free not in MISSING or (self._size == 1 and len(fields[0]) != 9)):
            gap = f"cell {gaps[0]} has no value, where other rows mark their free cells"
            raise InvalidBoardError("its board is missing" if len(gaps) == len(words) else gap)
        if self._size == 1:
            return Board(value_in(fields[0]), marks=marks, **keywords)
        cells = list(map(value_in, fields))
        rows = [cells[at : at + self._cols] for at in range(0, len(cells), self._cols)]
        board = Board(rows if rows[1:] else cells, marks=marks, **keywords)
        if self._spelling and not gaps and {*words} == {words[0]} != {self._free}:  # as of units
            raise InvalidBoardError(f"every cell is {brief(fields[0])}, unlike in other rows")
        return board

    def _read_game(self, beside: Key) -> tuple[dict[str, Any], list[tuple[Meaning, str, str]]]:
        """The keywords of Board, and what the row says of the side, to be checked."""
        keywords, sides = dict(self._options.given), []
        for at, field in zip(self._beside, beside, strict=True):
            name, keyword = self._names[at], self._settings[at]
            value: int | str | None = None
            if keyword != "player":
                value = value_of(keyword, name, field)
            elif text := side_word(field):
                sides.append((self._meanings[at], text, quoted(name, field)))
                value = None if self._options.moves else self._meanings[at].side(text)
            if value is not None and keywords.setdefault(keyword, value) != value:
                raise InvalidBoardError(f"{quoted(name, field)}, which another column contradicts")
        if self._size == CONNECT_FOUR and "rules" not in keywords:
            cause = "42 cells may be Connect Four's, and nothing says what the rules are"
            raise InvalidBoardError(cause, Mend("rules", "gravity"), Mend("rules", "plain"))
        return keywords, sides
