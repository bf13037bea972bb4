"""`fastttt play`: a game in the terminal. Here alone, rows and columns count from 1."""

from __future__ import annotations

import argparse
import contextlib
import random
import sys

from .._arguments import LEVELS, level_number
from .._core.board import Board
from .._core.functions import analyze, choose_move
from .._core.pool import use_engine
from .._errors import GameOverError, IllegalMoveError
from .._read.files import decode, read_line
from .._rules import RULE_SETS
from .._show import words
from .._show.geometry import large_board
from . import options, screen, typed
from .status import StatusLine

_LONGEST_LINE = 100
_REASONS = {
    "win": "It completes your line and wins.",
    "block": "It blocks {other}, who would win there.",
    "fork": "It makes a fork: two ways to win at once.",
    "block_fork": "It takes the cell where {other} would make a fork.",
    "threat": "It threatens to win on your next move.",
    "quiet": "It is a quiet move, whose point lies further ahead.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"{typed.how_to_move('plain')} Under gravity type a column alone, and in a cube the layer "
        "first. All count from 1."
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "board", nargs="?", metavar="BOARD", help="a size, or a position in which you are to move"
    )
    start.add_argument(
        "--size",
        type=options.size,
        help="such as 15x15 or 15 (default: 3x3; 6x7 with gravity; 4x4x4 for a cube; "
        "9x9 for Ultimate)",
    )
    options.add_game(parser)
    options.add_state(parser)
    parser.add_argument(
        "--level",
        type=_level,
        default="perfect",
        help=f"how well the engine plays: {', '.join(LEVELS)} (default), or from 0 to 1",
    )
    options.add_player(parser, "your side (default: X, who starts)")
    options.add_time(parser, "the longest the engine thinks about a move (default: 1)")
    options.add_threads(parser)
    options.add_book(parser)
    parser.add_argument("--seed", type=int, help="makes the engine's random choices repeatable")


def _level(text: str) -> str | float:
    level: str | float = text.lower()
    with contextlib.suppress(ValueError):
        level = float(text)
    try:
        level_number(level, "it")
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return level


def run(args: argparse.Namespace) -> int:
    use_engine(args.threads, args.book)
    if args.board == "-":
        raise ValueError("play reads your moves from standard input; give the board as an argument")
    if args.board is None or options.size_in(args.board):
        board = options.empty_board(args.size or options.size_in(args.board or ""), args)
    else:
        board = Board(args.board, **options.board_keywords(args))
    if board.is_over:
        raise GameOverError(f"there is nothing left to play. {words.state(board)}")
    game = _Game(board, args.player or board.turn, args.level, args.time, args.seed)
    try:
        game.play()
    except (EOFError, KeyboardInterrupt) as ending:
        print()
        game.leave()
        if isinstance(ending, KeyboardInterrupt):
            raise
    return 0


class _Game:
    def __init__(
        self, board: Board, person: str, level: str | float, seconds: float | None, seed: int | None
    ) -> None:
        self.history: list[tuple[Board, int | None]] = [(board, None)]  # each with its last move
        self.person = person
        self.other = "O" if person == "X" else "X"
        self.level = level
        self.seconds = seconds
        self.rng = random.Random(seed)

    @property
    def board(self) -> Board:
        return self.history[-1][0]

    def play(self) -> None:
        print(
            f"{words.game(self.board)}. You are {self.person}; the engine's level is {self.level}."
        )
        print(typed.how_to_move(self.board.rules))
        while not self.board.is_over:
            if self.board.turn == self.other:
                self.engine_turn()
            elif not self.person_turn():
                self.leave()
                return
        self.draw()
        print(self.result())

    def engine_turn(self) -> None:
        with StatusLine() as status:
            status.show(f"{self.other} is thinking...")
            cell = choose_move(self.board, level=self.level, time_limit=self.seconds, rng=self.rng)
        self.history.append((self.board.play(cell), cell))
        print(f"{self.other} plays {typed.move_name(self.board, cell)}.")

    def person_turn(self) -> bool:
        """Asks until the position changes. False if the person quits instead."""
        self.draw()
        while True:
            line = _ask(f"Your move ({screen.paint(self.person, self.person)}): ")
            try:
                if line in ("quit", "q", "exit"):
                    return False
                if line in ("hint", "h"):
                    print(self.hint())
                    continue
                if line in ("undo", "u"):
                    self.undo()
                else:
                    cell = typed.cell_in(self.board, line)
                    self.history.append((self.board.play(cell), cell))
                return True
            except IllegalMoveError as refusal:
                print(refusal)

    def undo(self) -> None:
        """Takes back the engine's reply and the person's move before it."""
        if len(self.history) < 3:
            raise IllegalMoveError("You have no move to undo.")
        del self.history[-2:]
        print("Your last move is taken back.")

    def hint(self) -> str:
        with StatusLine() as status:
            status.show("Thinking...")
            best = analyze(self.board, time_limit=self.seconds).moves[0]
        advice = f"Hint: {typed.move_name(self.board, best.cell)}."
        rules = RULE_SETS[self.board.rules]
        if rules.nested:  # where a threat depends on where play is sent
            advice += " It wins the game." * (best.reason == "win")
        elif not rules.line_loses:  # where every move is quiet
            advice += f" {_REASONS[best.reason].format(other=self.other)}"
        if best.reason == "win":
            return advice
        # Plies count both sides' moves; a person counts those of the side that makes the line.
        moves = f" in {words.counted((best.plies + 1) // 2, 'move', 'moves')}" if best.plies else ""
        prospects: dict[str | None, str] = {
            "win": f"You can force a win{moves}.",
            "draw": "With best play the game is a draw.",
            "loss": f"Even so, {self.other} can force a win{moves}.",
            None: "This is the engine's estimate, not a proof.",
        }
        if rules.marks_leave:
            prospects["draw"] = "Neither side can force a win: with best play the game never ends."
        if rules.line_loses:
            prospects["win"] = f"You can force {self.other} to make a line{moves}."
            prospects["loss"] = f"Even so, you can be forced to make a line{moves}."
        return f"{advice}\n{prospects[best.outcome]}"

    def result(self) -> str:
        winner = self.board.winner
        if winner is None:
            return "It is a draw."
        line = ", ".join(typed.name(self.board, cell) for cell in self.board.winning_cells)
        verdict = "You win" if winner == self.person else f"{winner} wins"
        if won := self.board.small_winners:
            if large_board(self.board).winner:
                return f"{verdict}, with three small boards in a row."
            most, fewest = sorted(map(won.count, "XO"), reverse=True)
            return (
                f"{verdict}, by {words.counted(most, 'small board', 'small boards')} to {fewest}."
            )
        if RULE_SETS[self.board.rules].line_loses:
            loser = f"{self.other} has" if winner == self.person else "you have"
            return f"{verdict}, as {loser} made the line {line}."
        return f"{verdict}, with the line {line}."

    def leave(self) -> None:
        """Says how to go on from the person's last turn, so that no slip of a key costs a game."""
        turns = [board for board, _ in self.history if board.turn == self.person]
        if len(turns) > 1 and not turns[-1].is_over:
            flags = f"-k {self.board.k} --player {self.person} --level {self.level}"
            flags += f" --rules {self.board.rules}" if RULE_SETS[self.board.rules].number else ""
            flags += "" if self.seconds is None else f" --time {self.seconds:g}"
            print(f"To go on later: fastttt play {turns[-1].notation} {flags}")
        print("Goodbye.")

    def draw(self) -> None:
        cells = screen.cells_of(*self.history[-1])
        print(f"\n{screen.grid(self.board, cells, count_from=1)}\n")


def _ask(prompt: str) -> str:
    print(prompt, end="", flush=True)
    if not (line := read_line(sys.stdin.buffer, _LONGEST_LINE)):
        raise EOFError
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print()  # in place of the Enter that a terminal would have echoed
    return "" if len(line) > _LONGEST_LINE else decode(line, errors="replace").strip().lower()
