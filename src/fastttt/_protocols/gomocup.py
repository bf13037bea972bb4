"""The Gomocup (Piskvork) protocol: one side of a game, a line at a time."""

from __future__ import annotations

import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic
from typing import BinaryIO

from .. import Board, Engine, __version__
from .._arguments import MAX_COUNT
from .._core.engine import DEFAULT_SECONDS
from .._core.results import Progress
from .._native import lib
from .._read.files import decode, read_line

OWN, OPPONENT = lib.TTT_X, lib.TTT_O  # the brain is always X, whoever began
FIELDS = {1: OWN, 2: OPPONENT}
RULES = {0: lib.TTT_PLAIN, 1: lib.TTT_EXACT}
LONGEST_LINE = 4096  # bytes
PYTHON_MB = 20  # what the process takes before it has a table
MOVES_AHEAD = 20  # the match clock is shared out as if this many own moves remained
LAST_SECONDS = 0.25  # the longest search once END is waiting
SECONDS_A_MESSAGE = 0.5
POINT = re.compile(r"\s*-?[0-9]+\s*,[-0-9,\s]*")  # a line of any command's list


class Clock:
    """The turn and match clocks, in seconds."""

    def __init__(self, turn: float) -> None:
        self.turn = turn
        self.match: float | None = None  # None until announced
        self.left = math.inf

    def reset(self) -> None:
        self.left = self.match or math.inf

    def allowance(self, free_cells: int) -> float:
        """How long the next search may take, with a margin for the reply to arrive."""
        moves = min(MOVES_AHEAD, free_cells // 2 + 2)
        return max(0.0, min(self.turn, self.left / moves) * 0.99 - 0.003)


class Brain:
    """One side of a game. A command that fails changes nothing."""

    def __init__(
        self, k: int | None = None, seconds: float = DEFAULT_SECONDS, threads: int = 1
    ) -> None:
        self.k = k
        self.threads = threads
        self.clock = Clock(seconds)
        self.send: Callable[[str], object] = lambda _: None  # takes lines that are no replies
        self.rule = 0
        self.max_memory = 0
        self.max_depth = 0
        self.max_node: int | None = None
        self.empty: Board | None = None  # the game's size and k
        self.stones: dict[int, int] = {}  # by cell
        self._listed: dict[int, int] | None = None  # the stones between BOARD and DONE
        self._listing_fault = ""
        self._after_unknown = False
        self._ending = False
        self._stops: deque[str] = deque()  # each YXSTOP that is overheard and not yet reached
        self._engine: Engine | None = None
        self._made_with = 0.0, 0  # the engine's MiB and threads
        self._commands: dict[str, Callable[[str], str | None]] = {
            "ABOUT": lambda _: f'name="fastttt", version="{__version__}"',
            "BEGIN": lambda _: self._move(self.stones),
            "BOARD": self._board,
            "INFO": self._info,
            "PLAY": self._play,
            "RECTSTART": lambda text: self._start(*_numbers(text, "width,height")),
            "RESTART": lambda _: self._start(self._game().cols, self._game().rows),
            "START": lambda text: self._start(*_start_size(text)),
            "TAKEBACK": self._takeback,
            "TURN": lambda text: self._move(self._with(self.stones, text, OPPONENT)),
        }

    def overhear(self, line: str) -> bool:
        """Takes each line as it arrives, even during a search. Returns False at END."""
        command = line.strip().upper()
        if command == "YXSTOP":
            self._stops.append(command)
        self._ending = command == "END"
        return not self._ending

    def answer(self, line: str) -> str | None:
        """The reply to one line, if it has one."""
        word, rest = _first_word(line)
        if not word:
            return None
        if (word, rest) == ("YXSTOP", ""):
            if self._stops:
                self._stops.pop()
            return None
        # An unknown command may bring a list, as SWAP2BOARD does. It has had its one reply.
        if self._after_unknown and (word == "DONE" or POINT.fullmatch(line)):
            self._after_unknown = word != "DONE"
            return None
        self._after_unknown = False
        try:
            if self._listed is not None:
                return self._list(self._listed, line.strip())
            if word not in self._commands:
                self._after_unknown = word != "DONE" and not POINT.fullmatch(line)
                return f"UNKNOWN command {word[:20]!a}"
            if rest and word in ("BEGIN", "BOARD", "RESTART"):
                raise ValueError(f"{word} stands alone on its line")
            return self._commands[word](rest)
        except (ValueError, MemoryError) as error:
            return f"ERROR {error}"

    def choose(self, board: Board, seconds: float) -> int:
        """The cell to play. Another player can take the protocol over by overriding this."""
        deadline = monotonic() + seconds
        engine = self._engine_within_memory()
        engine._cap_depth(self.max_depth)

        latest = told = Progress(0, 0.0)

        def heed_manager(progress: Progress) -> None:
            nonlocal latest, told
            latest = progress
            if self._stops or (self._ending and progress.seconds > LAST_SECONDS):
                engine.stop()
            elif progress.seconds - told.seconds >= SECONDS_A_MESSAGE:
                self._tell(told := progress)

        seconds = max(0.0, deadline - monotonic())
        cell = engine.best_move(
            board, time_limit=seconds, node_limit=self.max_node, progress=heed_manager
        )
        if latest is not told:
            self._tell(latest)
        return cell

    def _tell(self, now: Progress) -> None:
        if now.line:
            figures = f"depth {now.depth} | expected {now.expected_score:.3f} | nodes {now.nodes}"
            self.send(f"MESSAGE {figures} | line {' '.join(map(self._name, now.line))}")

    def _engine_within_memory(self) -> Engine:
        room = self.max_memory / 2**20 - PYTHON_MB if self.max_memory else math.inf
        if room < 1:
            raise MemoryError(f"max_memory is too small: fastttt needs {PYTHON_MB + 1} MiB")
        table_mb = min(room, lib.TTT_DEFAULT_TABLE_MB)
        if self._engine is None or (table_mb, self.threads) != self._made_with:
            self._engine = None  # never two tables at once
            self._engine = Engine(table_mb, threads=self.threads)
            self._made_with = table_mb, self.threads
        return self._engine

    def _start(self, width: int, height: int) -> str:
        # Five wherever five fits: Board's own default would play four on a 20x4 board.
        k = self.k or min(5, max(width, height, 3))
        self.empty, self.stones = Board.empty(height, width, k), {}
        self.clock.reset()
        return "OK"

    def _info(self, text: str) -> None:
        key, value = _first_word(text)
        if not re.fullmatch(r"-?[0-9]{1,20}", value):
            return
        number = int(value)
        if key == "RULE":
            self.rule = number
        elif key == "TIME_LEFT" and self.clock.match != math.inf:
            self.clock.left = number / 1000  # negative once the flag has fallen
        elif key == "MAX_NODE":
            self.max_node = min(number, MAX_COUNT) if number > 0 else None
        elif key == "MAX_DEPTH":  # no game has more plies than cells
            self.max_depth = max(0, min(number, lib.TTT_MAX_CELLS))
        elif number < 0:
            return
        elif key == "TIMEOUT_TURN":
            self.clock.turn = number / 1000
        elif key == "TIMEOUT_MATCH":
            self.clock.match = self.clock.left = number / 1000 or math.inf
        elif key == "MAX_MEMORY":
            self.max_memory = number
        elif key == "THREAD_NUM" and number:
            self.threads = min(number, lib.TTT_MAX_THREADS)

    def _board(self, _: str) -> None:
        self._listed, self._listing_fault = {}, ""

    def _list(self, listed: dict[int, int], line: str) -> str | None:
        """A line after BOARD. The manager reads nothing before DONE, so a fault waits for it."""
        if line.upper() == "DONE":
            self._listed = None
            if self._listing_fault:
                raise ValueError(self._listing_fault)
            return self._move(listed)
        try:
            x, y, field = _numbers(line, "x,y,field")
            if field not in FIELDS:
                raise ValueError(f"field is {field}, but must be 1 (own) or 2 (opponent's)")
            self._listed = self._with(listed, f"{x},{y}", FIELDS[field])
        except ValueError as error:
            self._listing_fault = self._listing_fault or str(error)
        return None

    def _play(self, text: str) -> str:
        self.stones = self._with(self.stones, text, OWN)
        return self._name(self._cell(text))

    def _takeback(self, text: str) -> str:
        cell = self._cell(text)
        if self.stones.pop(cell, None) is None:
            raise ValueError(f"there is no stone on {self._name(cell)}")
        return "OK"

    def _move(self, stones: dict[int, int]) -> str:
        began, game = monotonic(), self._game()
        if self.rule not in RULES:
            played = f"0 ({game.k} or more in a row) and 1 (exactly {game.k})"
            raise ValueError(f"rule {self.rule} is not played, only {played}")
        cells = bytes(stones.get(cell, 0) for cell in range(game.rows * game.cols))
        board = Board._of(game.rows, game.cols, game.k, cells, OWN, RULES[self.rule])
        if board.is_over:
            raise ValueError("the game is over")
        cell = self.choose(board, self.clock.allowance(cells.count(0)))
        self.stones = {**stones, cell: OWN}
        self.clock.left -= monotonic() - began  # in case no time_left comes
        return self._name(cell)

    def _game(self) -> Board:
        if self.empty is None:
            raise ValueError("there is no game yet; send START first")
        return self.empty

    def _with(self, stones: dict[int, int], text: str, side: int) -> dict[int, int]:
        cell = self._cell(text)
        if cell in stones:
            raise ValueError(f"{self._name(cell)} is taken")
        return {**stones, cell: side}

    def _cell(self, text: str) -> int:
        game = self._game()
        x, y = _numbers(text, "x,y")
        if not (0 <= x < game.cols and 0 <= y < game.rows):
            raise ValueError(f"{x},{y} is off the board: 0,0 to {game.cols - 1},{game.rows - 1}")
        return y * game.cols + x

    def _name(self, cell: int) -> str:
        y, x = divmod(cell, self._game().cols)
        return f"{x},{y}"


def _first_word(text: str) -> tuple[str, str]:
    """The first word in capitals, and what follows it."""
    word, rest, *_ = *text.strip().split(maxsplit=1), "", ""
    return word.upper(), rest


def _start_size(text: str) -> list[int]:
    """Yixin-Board sends a width and a height, and then points with the row first."""
    if re.fullmatch(r"[0-9]{1,9}\s+[0-9]{1,9}", text):
        return [int(side) for side in reversed(text.split())]
    return _numbers(text, "size") * 2


def _numbers(text: str, form: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    whole = all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts)
    if not whole or len(parts) != form.count(",") + 1:
        raise ValueError(f"expected {form}, not {text[:20]!a}")
    return [int(part) for part in parts]


def read_lines(source: BinaryIO) -> Iterator[str]:
    """The lines of `source`. One that is too long is cut, and marked so that it cannot parse."""
    while line := read_line(source, LONGEST_LINE):
        yield decode(line, errors="replace") + "..." * (len(line) > LONGEST_LINE)
