"""Checks a proof of who wins a game of k in a row:  python checker.py FILE

This file stands alone. It needs only the standard library, shares nothing with the engine and
does no search. docs/internals/proof-format.md has the format, and why each step is sound.

A proof is a plan for one side, the *hero*, against every move of the other, the *rival*. The
hero's aim is to win, or else to hold: never to let the rival make a line first. It all rests on
one fact: an extra mark never hurts its owner.

A set of cells is an int, with bit n for cell n. A *tally* is an int too, which gives counts to
lines: with L lines in the game, bit n * L + i says that line i has the count n.
"""

from __future__ import annotations

import gzip
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, reduce
from itertools import product
from operator import and_
from typing import Any, NamedTuple

LONGEST_SIDE = 20
LONGEST_LINE = 8192  # bytes
RULES = "plain", "torus", "cube"
PASS = b"-"
NUMBER = re.compile(rb"0|[1-9][0-9]{0,6}")
PROVEN = "proven: {outcome} for {turn} to move on {board}, k={k}, {rules} rules"


class InvalidProofError(ValueError):
    """The file does not prove its claim. The message gives the line and the cause."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise InvalidProofError(cause)


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def shown(word: bytes) -> str:
    return ascii(word[:40].decode(errors="replace"))


# ---- The game ----


def lines_of(rows: int, cols: int, k: int, rules: str) -> list[int]:
    """Every set of k cells in a row."""
    require(rules in RULES, "the rules must be plain, torus or cube")
    require(2 <= k <= (min if rules == "torus" else max)(rows, cols), "k does not fit the board")
    layers = 1
    if rules == "cube":
        require(k in (3, 4) and (rows, cols) == (k * k, k), "a cube is 9x3 or 16x4, with k 3 or 4")
        layers = rows = k
    points = product(range(layers), range(rows), range(cols))
    cell_at = {point: cell for cell, point in enumerate(points)}
    steps = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
    lines = set()
    for (layer, row, col), (deeper, down, right) in product(cell_at, steps):
        run = [(layer + i * deeper, row + i * down, col + i * right) for i in range(k)]
        if rules == "torus":
            run = [(z, y % rows, x % cols) for z, y, x in run]
        if all(point in cell_at for point in run):
            lines.add(sum(1 << cell_at[point] for point in run))
    return sorted(lines)


class Side(NamedTuple):
    marks: int
    needs: int  # a tally: the marks still needed by each live line, one with no enemy mark


class Game:
    def __init__(self, rows: int, cols: int, k: int, rules: str) -> None:
        self.k, self.size = k, rows * cols
        self.cells = (1 << self.size) - 1
        self.names = {b"%d" % cell: cell for cell in range(self.size)}
        self.lines = lines_of(rows, cols, k, rules)
        self.count = len(self.lines)
        self.zeros = (1 << self.count) - 1  # the tally in which every line has the count 0
        # Masks for tallies: all the counts of each line, and of all the lines through each cell.
        first = sum(1 << n * self.count for n in range(k + 1))
        self.counts = [first << index for index in range(self.count)]
        self.through = [0] * self.size
        for index, line in enumerate(self.lines):
            for cell in members(line):
                self.through[cell] |= self.counts[index]

    def cell(self, word: bytes) -> int:
        if word not in self.names:
            raise InvalidProofError(f"{shown(word)} is not a cell")
        return self.names[word]

    def side(self, marks: int, enemy: int) -> Side:
        live = [(index, line) for index, line in enumerate(self.lines) if not line & enemy]
        needs = sum(1 << len([*members(line & ~marks)]) * self.count + i for i, line in live)
        return Side(marks, needs)

    def has_line(self, side: Side) -> bool:
        return bool(side.needs & self.zeros)

    def touched(self, cells: int) -> int:
        """The lines through any of the cells."""
        lines = 0
        for cell in members(cells):
            lines |= self.through[cell]
        return lines

    def lowered(self, tally: int, lines: int) -> int:
        """The tally with one taken from the counts of these lines."""
        changed = tally & lines
        return tally ^ changed | changed >> self.count

    def play(self, mover: Side, other: Side, cell: int) -> tuple[Side, Side]:
        if (mover.marks | other.marks) >> cell & 1:
            raise InvalidProofError(f"cell {cell} is taken")
        lines = self.through[cell]
        mover = Side(mover.marks | 1 << cell, self.lowered(mover.needs, lines))
        return mover, Side(other.marks, other.needs & ~lines)

    def guard(self, word: bytes) -> tuple[int, int]:
        """The cells of a pair or a ring, and the lines that the hero can stop with them alone.

        A pair A-B stops the lines with both cells: he answers the one with the other. A ring
        A-p-B-q-C stops those with ApB, BqC or CA. He answers the first move in it with A, or else
        C. Then he pairs what is left, going outwards from that first move.
        """
        cells = [self.cell(name) for name in word.split(b"-")]
        is_ring = len(cells) >= 5 and len(cells) % 2
        require(len(cells) == 2 or is_ring, f"{shown(word)} is neither a pair nor a ring")
        require(len(set(cells)) == len(cells), f"{shown(word)} has a cell twice")
        through = [self.through[cell] for cell in cells]
        stopped = through[0] & through[-1]
        for i in range(0, len(cells) - 2, 2):
            stopped |= through[i] & through[i + 1] & through[i + 2]
        return sum(1 << cell for cell in cells), stopped


# ---- The steps ----

# Each step is checked in a position, and gives its *margin*: a zone of cells, and a tally of
# risks. The plan still works if the rival is first given extra marks, so long as they give him no
# line, none is in the zone, and each line gets fewer of them than any count among its risks.
Margin = tuple[int, int]

# A step under way. It yields the position of each branch within it, and is sent that one's margin.
Step = Generator[tuple[Side, Side], Margin, Margin]


class Plan:
    """Reads steps, and checks that they reach the hero's aim."""

    def __init__(self, game: Game, read: Callable[[], list[bytes]], must_win: bool) -> None:
        self.game, self.read, self.must_win = game, read, must_win
        self.guard = lru_cache(maxsize=2**14)(game.guard)
        self.slots = min(2**20, 2**28 // (game.size * game.k))
        self.kept: dict[int, tuple[int, int, int, Margin]] = {}

    def start(self, hero: Side, rival: Side, hero_moves: bool) -> None:
        words = self.read()
        require(words[0] == PASS, "a plan must start with a pass by the rival")
        require(hero_moves or words[1:2] == [PASS], "the hero must pass, as the rival is to move")
        self.finish(self.round(hero, rival, words))

    def finish(self, step: Step) -> None:
        """Keeps the open steps in a list, since they may nest deeper than Python's calls can."""
        steps = [step]
        margin: Any = None
        while steps:
            try:
                hero, rival = steps[-1].send(margin)
            except StopIteration as end:
                steps.pop()
                margin = end.value
            else:
                require(
                    len(steps) - 1 <= self.game.size, "the plan is deeper than the game is long"
                )
                steps.append(self.branch(hero, rival))
                margin = None

    def round(self, hero: Side, rival: Side, words: list[bytes]) -> Step:
        """A move or a pass by each side, and then why the hero reaches his aim from there."""
        game, played = self.game, 0
        require(len(words) >= 2, "a round needs a move or a pass by each side")
        if words[0] != PASS:
            rival, hero = game.play(rival, hero, game.cell(words[0]))
            require(not game.has_line(rival), "the rival has made a line")
        if words[1] != PASS:
            cell = game.cell(words[1])
            hero, rival = game.play(hero, rival, cell)
            played = 1 << cell
        if game.has_line(hero):
            require(len(words) == 2, "the game is over, but the step goes on")
            zone, risks = 0, rival.needs  # the rival only must not have made a line before
        elif len(words) == 2:
            zone, risks = yield hero, rival
        elif words[2] == b"pairs":
            zone, risks = self.pairing(hero, rival, words[3:]), 0
        else:
            require(words[2] == b"use" and len(words) == 4, "expected pairs, or use and a slot")
            zone, risks = self.recall(hero, rival, words[3])
        return zone | played, risks

    def branch(self, hero: Side, rival: Side) -> Step:
        """The rival is to move, and every free cell needs an answer."""
        game = self.game
        free = unanswered = game.cells & ~(hero.marks | rival.marks)
        zone = risks = mirrors = 0
        tried: set[bytes] = set()
        while (words := self.read())[0] != b"end":
            if words[0] == b"mirror":
                mirrors += 1
                require(mirrors <= game.size, "there are more mirrors than cells")
                unanswered &= ~self.mirror(hero, rival, words[1:], free & ~unanswered)
                zone |= free  # any extra mark could break the symmetry
                continue
            require(words[0] not in tried, "this move has been tried here already")
            tried.add(words[0])
            its_zone, its_risks = yield from self.round(hero, rival, words)
            if words[0] != PASS:
                unanswered &= ~(1 << game.cell(words[0]))
            # Where one extra mark is too many, the whole line joins the zone.
            for index in members(its_risks >> game.count & game.zeros):
                its_zone |= game.lines[index] & free
                its_risks &= ~game.counts[index]
            # Any move outside the zone is just an extra mark, so the same plan answers it.
            # That uses up one of the extra marks that each line through it can bear.
            if its_risks:
                risks |= game.lowered(its_risks, game.touched(unanswered & ~its_zone))
            unanswered &= its_zone
            zone |= its_zone
        require(tried, "a branch must have a round")
        if unanswered:
            raise InvalidProofError(f"the rival's move {next(members(unanswered))} has no answer")
        require(len(words) <= 2, "expected end, and at most a slot")
        if len(words) == 2:
            live = hero.needs | rival.needs
            self.kept[self.slot(words[1])] = hero.marks, rival.marks, live, (zone, risks)
        return zone, risks

    def pairing(self, hero: Side, rival: Side, words: list[bytes]) -> int:
        """Pairs and rings that share no cell stop every live line of the rival."""
        require(not self.must_win, "a pairing cannot prove a win")
        taken = used = hero.marks | rival.marks
        stopped = 0
        for cells, lines in map(self.guard, words):
            if cells & used:
                cell = next(members(cells & used))
                raise InvalidProofError(f"cell {cell} of the pairing is taken, or is in it twice")
            used |= cells
            stopped |= lines
        if left := rival.needs & ~stopped:
            line = self.game.lines[next(members(left)) % self.game.count]
            raise InvalidProofError(f"the pairing does not stop the line {list(members(line))}")
        return used ^ taken

    def recall(self, hero: Side, rival: Side, word: bytes) -> Margin:
        """A position that differs from a proven one only where no line is live is the same game."""
        slot = self.slot(word)
        require(slot in self.kept, f"slot {slot} is empty")
        hero_marks, rival_marks, live, margin = self.kept[slot]
        differing = self.game.touched(hero_marks ^ hero.marks | rival_marks ^ rival.marks)
        same = not differing & (live | hero.needs | rival.needs)
        require(same, f"slot {slot} holds another position")
        return margin

    def mirror(self, hero: Side, rival: Side, words: list[bytes], answered: int) -> int:
        """If the cells can be moved so that nothing changes, answered moves go to answered ones."""
        game = self.game
        images = [game.cell(word) for word in words]
        require(sorted(images) == list(range(game.size)), "a mirror must name each cell once")

        def image(cells: int) -> int:
            return sum(1 << images[cell] for cell in members(cells))

        kept = image(hero.marks) == hero.marks and image(rival.marks) == rival.marks
        require(kept, "the mirror changes the marks")
        require(sorted(map(image, game.lines)) == game.lines, "the mirror changes the lines")
        return image(answered)

    def slot(self, word: bytes) -> int:
        if not (NUMBER.fullmatch(word) and int(word) < self.slots):
            raise InvalidProofError(f"{shown(word)} is not a slot: 0, 1, 2... {self.slots - 1}")
        return int(word)


# ---- The claim ----


def read_claim(line: bytes) -> dict[str, Any]:
    def without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(items)) < len(items):
            raise ValueError("a key is repeated")
        return dict(items)

    try:
        claim = json.loads(line.decode("utf-8-sig"), object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise InvalidProofError(f"the claim is not a JSON object: {error}") from None
    require(isinstance(claim, dict), "the claim is not a JSON object")
    require(claim.get("format") == "fastttt-proof", 'the format is not "fastttt-proof"')
    for key, kind in ("version", int), ("k", int), ("board", str), ("rules", str):
        require(type(claim.get(key)) is kind, f"the claim needs {key}, of type {kind.__name__}")
    require(claim["version"] == 1, "this checker reads only version 1")
    require(claim.get("turn") in ("X", "O"), "the turn must be X or O")
    require(
        claim.get("outcome") in ("win", "draw", "loss"), "the outcome must be win, draw or loss"
    )
    return dict(claim)


def check_claim(claim: dict[str, Any], read: Callable[[], list[bytes]]) -> None:
    rows = claim["board"].removesuffix("/").split("/")
    marks, outcome = "".join(rows), claim["outcome"]
    require("/" in claim["board"] and set(marks) <= set("XO."), "the board must be rows of X O .")
    require(len(set(map(len, rows))) == 1 and marks, "the board's rows must be of one length")
    require(max(len(rows), len(rows[0])) <= LONGEST_SIDE, f"a side is over {LONGEST_SIDE} cells")
    game = Game(len(rows), len(rows[0]), claim["k"], claim["rules"])
    own = sum(1 << cell for cell, mark in enumerate(marks) if mark == claim["turn"])
    enemy = sum(1 << cell for cell, mark in enumerate(marks) if mark not in (claim["turn"], "."))
    mover, waiter = game.side(own, enemy), game.side(enemy, own)
    require(not game.has_line(mover), "the side to move has a line already")
    made = [line for line in game.lines if line & enemy == line]
    require(reduce(and_, made, game.cells), "no one move could have made all these lines")
    if made or "." not in marks:
        result = "loss" if made else "draw"
        require(outcome == result, f"the game is over, and is a {result}")
        return
    # A win or a loss takes one plan, to win. A draw takes two, in which each side holds.
    plan = Plan(game, read, must_win=outcome != "draw")
    if outcome != "win":
        plan.start(waiter, mover, hero_moves=False)
    if outcome != "loss":
        plan.start(mover, waiter, hero_moves=True)


def check(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Returns the claim of the proof at `path`, or raises InvalidProofError."""
    number = 0

    def next_line() -> bytes:
        nonlocal number
        number += 1
        try:
            return file.readline(LONGEST_LINE)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InvalidProofError(f"the gzip data is damaged or cut: {error}") from None

    def whole(line: bytes) -> bytes:
        if not line.endswith(b"\n"):
            require(len(line) < LONGEST_LINE, f"the line is over {LONGEST_LINE} bytes long")
            require(not line, "the file ends within a line, before its newline")
            raise InvalidProofError("the file ends before the proof does")
        return line

    def read() -> list[bytes]:
        words = whole(next_line()).split()
        require(words, "the line is empty")
        return words

    with gzip.open(path) if os.fspath(path).endswith(".gz") else open(path, "rb") as file:
        try:
            first = next_line()
            require(first[:2] != b"\x1f\x8b", "this is gzip data, which needs a name ending in .gz")
            claim = read_claim(whole(first))
            check_claim(claim, read)
            require(not next_line(), "the file goes on after the proof has ended")
        except InvalidProofError as error:
            raise InvalidProofError(f"line {number}: {error}") from None
    return claim


def main(arguments: list[str]) -> str | None:
    """Prints what was proven, or returns why nothing was."""
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        return "usage: python checker.py FILE"
    try:
        claim = check(arguments[0])
    except (InvalidProofError, OSError) as error:
        return f"not proven: {error}"
    print(PROVEN.format_map(claim))
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
