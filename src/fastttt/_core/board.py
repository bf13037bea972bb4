"""The Board type: an immutable position, judged by the engine."""

from __future__ import annotations

from .. import _arguments as arguments
from .._errors import GameOverError, IllegalMoveError, InvalidBoardError, check
from .._native import ffi, lib
from .._read import read, side_named
from .._rules import RULE_SETS
from .shortcut import faster_board, faster_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any, Protocol, TypeAlias

    class ArrayLike(Protocol):
        def tolist(self) -> Any: ...

    BoardLike: TypeAlias = "Board | str | bytes | Sequence[Any] | ArrayLike"
    Cell: TypeAlias = "int | str | tuple[int, int] | tuple[int, int, int]"
    Moves: TypeAlias = "str | Sequence[Any] | Iterator[Any] | ArrayLike"

_NEW_GAME = ".../.../..."
_MARKS = (None, "X", "O")
_LETTERS = bytes.maketrans(b"\0\1\2", b".XO")
# Where the fields of the engine's game_board lie in its bytes.
_ROWS, _COLS, _K, _RULES, _TURN, _WINNER, _IS_OVER, _STATE = range(8)
_CELLS = _STATE + lib.TTT_STATE_BYTES
_BOARD, _STATUS = ffi.typeof("ttt_board *"), ffi.typeof("ttt_status *")
_PACKED = ffi.typeof(f"char[{_CELLS + lib.TTT_MAX_CELLS}]")
_MOVES = ffi.typeof(f"int16_t[{lib.TTT_MAX_CELLS}]")


@faster_board
class Board:
    """A position: its size, k, rules, marks and side to move. Immutable and hashable.

    `source` is a board as you hold it: text, a list, nested lists, an array or a Board.
    `player` is "X" or 1, "O", 2 or -1, or one of `marks`. Without it, the side with fewer marks
    moves, and X when they are level.
    `marks=(x, o, empty)` names the three cell values where they are not the usual ones.
    `rules` is "plain", "gravity", "misere", "exact", "torus", "cube", "ultimate",
    "ultimate_majority" or "vanishing". For Ultimate, `active` is the small board to play in, or
    "any". For vanishing, `order` lists the marked cells, oldest first.
    """

    __module__ = "fastttt"
    __slots__ = ("_bytes",)
    _bytes: bytes

    def __new__(
        cls,
        source: BoardLike = _NEW_GAME,
        player: str | int | None = None,
        *,
        k: int | None = None,
        marks: Sequence[object] | None = None,
        rules: str | None = None,
        active: int | str | None = None,
        order: Iterable[int] | None = None,
    ) -> Board:
        side, code, state = side_named(player, marks), arguments.rules_code(rules), ""
        if isinstance(source, Board) and rules is None:
            code = source._rules
        game = RULE_SETS[arguments.RULES[code]]
        if isinstance(source, Board):
            rows, cols, cells = source.rows, source.cols, source._bytes[_CELLS:]
            side, k = side or source._bytes[_TURN], source.k if k is None else k
            state = source._state if game.has_state and active is None and order is None else ""
        elif source is _NEW_GAME and game.nested:
            (rows, cols), cells = game.usual_size, None
        else:
            if (isinstance(source, str) and ":" in source) or isinstance(source, bytes):
                from .._read.state import split_state

                source, state = split_state(source, game)
            rows, cols, cells, side, k = read(source, marks, side, k, rules and game.name)
        if active is not None or order is not None:
            from .._read.state import state_named

            named = state_named(game, active, order)
            if state not in ("", named):
                raise InvalidBoardError(f"the notation's state is {state}, but {named} is given")
            if game.marks_leave and not named and any(cells or ()):
                raise InvalidBoardError("the order lists no cells, but the board has marks")
            state = named
            if game.nested and cells and not isinstance(source, (str, bytes, Board)):
                from .refusals import check_not_small_boards

                check_not_small_boards(game, cells, state)
        return cls._of(rows, cols, k, cells, side, code, state)

    @classmethod
    def empty(
        cls,
        rows: int,
        cols: int,
        k: int | None = None,
        player: str | int = "X",
        *,
        rules: str | None = None,
    ) -> Board:
        """A new game. `k` is min(rows, cols, 5) unless given, or up to 4 under gravity."""
        rows, cols = arguments.integer("rows", rows), arguments.integer("cols", cols)
        side, code = arguments.player_code(player), arguments.rules_code(rules)
        return cls._of(rows, cols, k, None, side, code)

    @classmethod
    def _of(
        cls,
        rows: int,
        cols: int,
        k: int | None,
        cells: bytes | None,
        side: int,
        rules: int = 0,
        state: str = "",
    ) -> Board:
        """From the engine's codes: one byte a cell, and a side of 0 to infer it."""
        if k is not None:
            k = arguments.integer("k", k)
        packed = ffi.new(_PACKED)
        try:
            code = lib.ttt_pack(
                packed, rules, rows, cols, k or 0, cells or ffi.NULL, state.encode(), side
            )
        except OverflowError:
            code = lib.TTT_ERR_ARGUMENT
        if code or k == 0:
            from .refusals import refusal  # here, to keep the start quick

            raise refusal(code, rules, rows, cols, k, cells or b"", state)
        return cls._holding(ffi.unpack(packed, _CELLS + rows * cols))

    @classmethod
    def _holding(cls, packed: bytes) -> Board:
        board = object.__new__(cls)
        board._bytes = packed
        return board

    @property
    def _native(self) -> Any:
        """A new ttt_board, for the engine's public calls."""
        own = self._bytes
        fields = own[_ROWS], own[_COLS], own[_K], own[_TURN], own[_CELLS:], own[_RULES]
        return ffi.new(_BOARD, (*fields, own[_STATE:_CELLS]))

    @property
    def rows(self) -> int:
        return self._bytes[_ROWS]

    @property
    def cols(self) -> int:
        return self._bytes[_COLS]

    @property
    def k(self) -> int:
        """How many in a row make a line."""
        return self._bytes[_K]

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return arguments.RULES[self._rules]

    @property
    def _rules(self) -> int:
        """The rule set as a ttt_rules."""
        return self._bytes[_RULES]

    @property
    def turn(self) -> str:
        """The side to move, "X" or "O". On a won board it is the loser, or in misere the winner."""
        return ".XO"[self._bytes[_TURN]]

    @property
    def notation(self) -> str:
        """The rows with "/" between them, as in "XO./.X./...". A lone row ends in "/".

        A game's state, where marks alone do not give the position, follows a ":".
        """
        text, cols = self._bytes[_CELLS:].translate(_LETTERS).decode(), self.cols
        rows = [text[start : start + cols] for start in range(0, len(text), cols)]
        marks = "/".join(rows) if len(rows) > 1 else text + "/"
        return f"{marks}:{self._state}" if self._bytes[_STATE] else marks

    @property
    def _state(self) -> str:
        return self._bytes[_STATE:_CELLS].rstrip(b"\0").decode()

    @property
    def active(self) -> tuple[int, ...]:
        """In Ultimate, the small boards that may be played in. Otherwise empty."""
        moves = self.legal_moves if RULE_SETS[self.rules].nested else ()
        return tuple(sorted({cell // 27 * 3 + cell % 9 // 3 for cell in moves}))

    @property
    def small_winners(self) -> tuple[str | None, ...]:
        """In Ultimate, who has won each of the nine small boards. Otherwise empty."""
        boards = range(9 if RULE_SETS[self.rules].nested else 0)
        return tuple(_MARKS[lib.ttt_packed_small_winner(self._bytes, each)] for each in boards)

    @property
    def order(self) -> tuple[int, ...]:
        """In the vanishing game, the marked cells, oldest first. Otherwise empty."""
        return tuple(map(int, self._state)) if RULE_SETS[self.rules].marks_leave else ()

    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The cells that may be played, ascending. Empty at the end."""
        moves = ffi.new(_MOVES)
        return tuple(ffi.unpack(moves, lib.ttt_packed_moves(self._bytes, moves)))

    @property
    def is_over(self) -> bool:
        return bool(self._bytes[_IS_OVER])

    @property
    def winner(self) -> str | None:
        return _MARKS[self._bytes[_WINNER]]

    @property
    def winning_cells(self) -> tuple[int, ...]:
        """Every cell of every line that ended the game, ascending."""
        status = ffi.new(_STATUS)
        check(lib.ttt_board_status(self._native, status))
        return cells_in(status.winning_cells)

    def _lines(self) -> list[list[int]]:
        """The cells of each straight line on the grid that ended the game."""
        if not self.winner or RULE_SETS[self.rules].nested:
            return []
        k, cells = self.k, ffi.new("int16_t[]", lib.TTT_MADE_LINES * self.k)
        count = lib.ttt_packed_lines(self._bytes, cells)
        return [list(cells[start : start + k]) for start in range(0, count * k, k)]

    def play(self, cell: Cell) -> Board:
        """The board after the side to move marks `cell`: an index, (row, col) or a name such as
        "b2", or on a cube (layer, row, col)."""
        index, before = self._index(cell, IllegalMoveError), self._bytes
        packed = ffi.new(_PACKED, before)
        if code := lib.ttt_packed_play(packed, index):
            if code == lib.TTT_ERR_GAME_OVER:
                self._check(code)
            from .refusals import illegal_move

            raise illegal_move(code, self, cell, index)
        return self._holding(ffi.unpack(packed, len(before)))

    def drop(self, col: int) -> Board:
        """Under gravity, the board after the side to move drops a mark into column `col`."""
        if not RULE_SETS[self.rules].falls:
            raise ValueError(f'drop() needs rules="gravity"; under {self.rules} rules, use play()')
        cols = self.cols
        col = _below("column", col, cols, IllegalMoveError)
        for cell in self.legal_moves:
            if cell % cols == col:
                return self.play(cell)
        self._check(lib.TTT_ERR_GAME_OVER if self.is_over else lib.TTT_OK)
        raise IllegalMoveError(f"column {col} is full")

    def after(self, moves: Moves, *, first_column: int | None = None) -> Board:
        """The board after `moves`: cells, (row, col) pairs or names, or text such as "h8 i9".

        Under gravity, a `first_column` of 0 or 1 makes numbers columns, as in "4453".
        """
        from .replay import replay

        return replay(self, moves, first_column).boards[-1]

    def cell_name(self, cell: Cell) -> str:
        """The column's letter and the row's number from the bottom: "a1" is the bottom left."""
        from .._read.moves import name_of

        return name_of(self._index(cell, IllegalMoveError), self.rows, self.cols)

    def canonical(self) -> Board:
        """The one board that stands for all that the symmetries of its rules turn it into."""
        native = self._native
        check(lib.ttt_board_canonical(native))
        cells = ffi.buffer(native.cells)[: native.rows * native.cols]
        state = ffi.string(native.state).decode()
        return self._of(self.rows, self.cols, self.k, cells, native.turn, self._rules, state)

    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """The game's symmetries, the identity first. Each gives every cell's image."""
        images, found = ffi.new(_MOVES), list[tuple[int, ...]]()
        while lib.ttt_packed_symmetry(self._bytes, len(found), images):
            found.append(tuple(ffi.unpack(images, self.rows * self.cols)))
        return tuple(dict.fromkeys(found))  # on a single row or column, some are the same

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For numpy.asarray: (rows, cols) int8, with 1 for X and -1 for O."""
        import numpy

        if copy is False:
            raise ValueError("a Board is immutable, so its array is always a copy")
        signs = numpy.frombuffer(self._bytes[_CELLS:].replace(b"\2", b"\xff"), numpy.int8)
        return signs.reshape(self.rows, self.cols).astype(numpy.int8 if dtype is None else dtype)

    def svg(self) -> str:
        """A picture of the board, as an SVG document."""
        from .._show.svg import board_svg

        return board_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _check(self, code: int) -> None:
        """As check(), for a call about this board."""
        if code == lib.TTT_ERR_GAME_OVER:
            ending = f"{self.winner} has won" if self.winner else "it is a draw"
            raise GameOverError(f"the game is over: {ending}")
        check(code)

    def _index(self, cell: Cell, off_board: type[Exception]) -> int:
        rows, cols = self.rows, self.cols
        if isinstance(cell, str) and cell.strip()[:1].isalpha():
            from .._read.moves import cell_of, read_move

            try:
                return cell_of(read_move(cell), rows, cols, RULE_SETS[self.rules])
            except IllegalMoveError as error:
                raise off_board(f"cell {arguments.brief(cell)}: {error.cause}") from None
        if not isinstance(cell, (tuple, list)):
            return _below("cell", cell, rows * cols, off_board)
        if len(cell) == 3 and RULE_SETS[self.rules].layered:
            top = _below("layer", cell[0], cols, off_board) * cols
            cell = top + _below("row", cell[1], cols, off_board), cell[2]
        if len(cell) != 2:
            raise TypeError(f"a cell is an index or (row, col), not {len(cell)} items")
        row, col = cell
        return _below("row", row, rows, off_board) * cols + _below("column", col, cols, off_board)

    def __getitem__(self, cell: Cell) -> str | None:
        return _MARKS[self._bytes[_CELLS + self._index(cell, IndexError)]]

    def __iter__(self) -> Iterator[str | None]:
        return (_MARKS[code] for code in self._bytes[_CELLS:])

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __str__(self) -> str:
        if self.rows == 1:
            return self.notation  # a lone row without its "/" could be a square
        gap = "" if self.cols == 2 else " "  # "X O" could be three cells
        return "\n".join(
            row if row[0] == ":" else gap.join(row)
            for row in self.notation.replace(":", "/:").split("/")
        )

    def __repr__(self) -> str:
        # The shortest call that gives this board back.
        for player, k in (None, None), (self.turn, None), (None, self.k), (self.turn, self.k):
            try:
                if Board(self.notation, player, k=k, rules=self.rules) == self:
                    break
            except InvalidBoardError:
                pass
        given = (f", {player!r}" if player else "") + (f", k={k}" if k else "")
        given += f", rules={self.rules!r}" if self._rules else ""
        return f"Board({self.notation!r}{given})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the call that makes the board, and nothing of the engine's layout."""
        from functools import partial
        from operator import methodcaller

        position, game = (self.notation, self.turn), {"k": self.k, "rules": self.rules}
        if type(self) is Board:
            return partial(Board, **game), position  # type: ignore[arg-type]
        # A subclass's own constructor may take other arguments.
        return methodcaller("__new__", type(self), *position, **game), (Board,), _attributes(self)


@faster_function
def as_board(
    board: BoardLike,
    player: str | int | None = None,
    k: int | None = None,
    marks: Sequence[object] | None = None,
    rules: str | None = None,
) -> Board:
    if type(board) is Board and player is None and k is None and rules is None:
        return board
    return Board(board, player, k=k, marks=marks, rules=rules)


def is_classic(board: Board) -> bool:
    """Whether it is tic-tac-toe itself, whose answers are looked up."""
    return board._bytes[:_TURN] == b"\3\3\3\0"  # rows, cols, k and rules


def _attributes(board: Board) -> object:
    """What a subclass has added, as pickle's state: its own, or else its dict and its slots."""
    from types import MemberDescriptorType

    added = [vars(kind) for kind in type(board).__mro__ if kind not in Board.__mro__]
    if any("__getstate__" in members for members in added):
        return board.__getstate__()
    slots = {
        name: getattr(board, name)
        for members in added
        for name, member in members.items()
        if isinstance(member, MemberDescriptorType) and hasattr(board, name)
    }
    own = getattr(board, "__dict__", None) or None
    return (own, slots) if slots else own


def cells_in(cell_list: Any) -> tuple[int, ...]:
    """The cells of a ttt_cell_list."""
    return tuple(ffi.unpack(cell_list.cells, cell_list.count))


def _below(name: str, value: object, limit: int, off_board: type[Exception]) -> int:
    number = arguments.integer(f"a {name}", value)
    if not 0 <= number < limit:
        shown = arguments.brief(number)
        raise off_board(f"{name} {shown} is off the board: {name}s run from 0 to {limit - 1}")
    return number
