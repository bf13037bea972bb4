"""Measures Ultimate: its speed beside OpenSpiel's, a match, or how much it solves.

    python benchmarks/ultimate.py speed
    python benchmarks/ultimate.py match openspiel
    python benchmarks/ultimate.py match "some/engine --option" --rules ultimate_majority
    python benchmarks/ultimate.py solve --marks 40

An engine given by a command reads lines: "NEW", "APPLY board place" for a move that it did not
choose, and "GO milliseconds", which it answers with "board place". Both count from 0, row by row.
"""

from __future__ import annotations

import argparse
import shlex
import subprocess
import time
from collections import Counter
from random import Random
from statistics import fmean, median

from match import interval

from fastttt import Board, Engine, playouts
from fastttt._bench import timing
from fastttt._bench.timing import Work

EMPTY = Board(rules="ultimate")


def square_of(cell: int) -> tuple[int, int]:
    """The small board, and the place in it."""
    return cell // 27 * 3 + cell % 9 // 3, cell // 9 % 3 * 3 + cell % 3


CELLS = {square_of(cell): cell for cell in range(81)}


def spiel_game():
    import pyspiel

    return pyspiel.load_game("ultimate_tic_tac_toe")


def playout_race(count: int = 200) -> tuple[Work, Work]:
    import pyspiel

    game, rollouts = spiel_game(), pyspiel.RandomRolloutEvaluator(count, 1)
    # A tree search of one simulation does nothing but roll out the root, all in C++.
    search = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 100, False, 0, False).mcts_search
    return (
        Work("playouts of Ultimate, a game", lambda: playouts(EMPTY, count), count),
        Work("OpenSpiel's C++ rollouts", lambda: search(game.new_initial_state()), count),
    )


def game_race(count: int = 200) -> tuple[Work, Work]:
    """The loops are those of test_3x3.py. Each run of a side plays the same games."""
    game, rng = spiel_game(), Random()
    draw = rng.random

    def ours() -> None:
        for _ in range(count):
            board = EMPTY
            while not board.is_over:
                moves = board.legal_moves
                board = board.play(moves[int(draw() * len(moves))])

    def theirs() -> None:
        for _ in range(count):
            state = game.new_initial_state()
            while not state.is_terminal():
                moves = state.legal_actions()
                state.apply_action(moves[int(draw() * len(moves))])

    return (
        Work("a game of Ultimate through Board", ours, count, lambda: rng.seed(0)),
        Work("OpenSpiel", theirs, count, lambda: rng.seed(0)),
    )


def speed(options: argparse.Namespace) -> None:
    rows = []
    for ours, rival in playout_race(), game_race():
        mine, theirs = timing.race([ours, rival], 2, time.process_time)
        rows.append(timing.Comparison(ours.name, mine, rival.name, theirs).row())
    print(timing.markdown(timing.HEADER, rows))


class Command:
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            shlex.split(command), stdin=pipe, stdout=pipe, text=True, bufsize=1
        )

    def start(self) -> None:
        print("NEW", file=self.process.stdin)

    def tell(self, cell: int) -> None:
        print("APPLY", *square_of(cell), file=self.process.stdin)

    def choose(self, seconds: float) -> int:
        print("GO", round(1000 * seconds), file=self.process.stdin)
        return CELLS[tuple(map(int, self.process.stdout.readline().split()))]


class OpenSpielMCTS:
    """The C++ bot, with its solver on. It takes a free choice of board as an action of its own,
    and gets the whole time for that too."""

    def start(self) -> None:
        self.state = spiel_game().new_initial_state()
        self.board = EMPTY

    def must_choose_board(self) -> bool:
        return self.state.action_to_string(self.state.legal_actions()[0]).startswith("Choose")

    def tell(self, cell: int) -> None:
        small_board, place = square_of(cell)
        if self.must_choose_board():
            self.state.apply_action(small_board)
        self.state.apply_action(place)
        self.board = self.board.play(cell)

    def choose(self, seconds: float) -> int:
        import pyspiel

        seed = self.state.move_number()
        bot = pyspiel.MCTSBot(
            self.state.get_game(),
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=2,
            max_simulations=10**9,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=seconds,
        )
        small_board = self.board.active[0]
        if self.must_choose_board():
            self.state.apply_action(small_board := bot.step(self.state))
        self.tell(cell := CELLS[small_board, bot.step(self.state)])
        return cell


def opening(rules: str, rng: Random) -> list[int]:
    """Four random moves."""
    board, cells = Board(rules=rules), []
    for _ in range(4):
        cells.append(rng.choice(board.legal_moves))
        board = board.play(cells[-1])
    return cells


def spread(seconds: list[float]) -> str:
    return f"{fmean(seconds):.4f} s (median {median(seconds):.4f}, worst {max(seconds):.4f})"


def match(options: argparse.Namespace) -> None:
    rival = OpenSpielMCTS() if options.rival == "openspiel" else Command(options.rival)
    rng, scores, ours, theirs = Random(options.seed), [], [], []
    for _ in range(options.pairs):
        cells = opening(options.rules, rng)
        for side in "XO":
            engine, board = Engine(), Board(rules=options.rules)
            rival.start()
            for cell in cells:
                rival.tell(cell)
                board = board.play(cell)
            while not board.is_over:
                start = time.perf_counter()
                if board.turn == side:
                    cell = engine.best_move(board, time_limit=options.time)
                    ours.append(time.perf_counter() - start)
                    rival.tell(cell)
                else:
                    cell = rival.choose(options.time)
                    theirs.append(time.perf_counter() - start)
                board = board.play(cell)
            scores.append(0.5 if board.winner is None else float(board.winner == side))
        low, high = interval([fmean(scores[i : i + 2]) for i in range(0, len(scores), 2)])
        print(
            f"wins {scores.count(1)}, draws {scores.count(0.5)}, losses {scores.count(0)}: "
            f"{fmean(scores):.1%} (95% interval {low:.1%} to {high:.1%}); "
            f"our moves took {spread(ours)}, and theirs {spread(theirs)}",
            flush=True,
        )


def solve(options: argparse.Namespace) -> None:
    """The positions are from the engine's games against itself."""
    rng, outcomes = Random(options.seed), Counter()
    while outcomes.total() < options.positions:
        engine, board = Engine(), Board(rules=options.rules)
        cells = opening(options.rules, rng)
        for ply in range(options.marks):
            if not board.is_over:
                board = board.play(
                    cells[ply] if ply < len(cells) else engine.best_move(board, node_limit=5000)
                )
        if not board.is_over:
            found = Engine().solve(board, time_limit=options.time)
            outcomes[found.outcome] += 1
            print(board.notation, found.outcome, found.nodes, flush=True)
    print(f"solved {1 - outcomes[None] / options.positions:.0%}: {dict(outcomes)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    commands.add_parser("speed").set_defaults(run=speed)
    playing, solving = commands.add_parser("match"), commands.add_parser("solve")
    playing.add_argument("rival", help='"openspiel", or the command of an engine')
    playing.add_argument("--pairs", type=int, default=200, help="of games from one opening")
    solving.add_argument("--marks", type=int, default=40)
    solving.add_argument("--positions", type=int, default=100)
    for command, run, seconds in (playing, match, 0.05), (solving, solve, 1):
        command.add_argument("--rules", default="ultimate")
        command.add_argument("--time", type=float, default=seconds, help="seconds a call")
        command.add_argument("--seed", type=int, default=1)
        command.set_defaults(run=run)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
