"""The levels. On 3x3 their exact chances are worked out from the habits that the manual states."""

import math
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest
from support import ROOT, random_position

import fastttt
from fastttt import Board, Engine
from fastttt._native import ffi, lib

LEVELS = "random", "easy", "medium", "hard", "perfect"
EMPTY = Board()
PATIENCE = 100  # seconds, so that the clock never decides a move


def manual_table(heading):
    """The percentages in each level's row of the first table under a heading."""
    page = (ROOT / "docs" / "levels.md").read_text(encoding="utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*)", section, re.MULTILINE)
    return {level: list(map(Fraction, re.findall(r"\d[\d.]*", row))) for level, row in rows}


DIAL = {level: float(row[0]) for level, row in manual_table("Habits").items()}
HABITS = {level: row[1:] for level, row in manual_table("Habits").items()}


@cache
def options(board):
    """The cells that win, that block, and that keep the outcome and the plies."""
    moves, passed = fastttt.analyze(board).moves, Board(board, "XO"[board.turn == "X"])
    best = moves[0].outcome, moves[0].plies
    return (
        [cell for cell in board.legal_moves if board.play(cell).winner],
        [cell for cell in board.legal_moves if passed.play(cell).winner],
        [move.cell for move in moves if (move.outcome, move.plies) == best],
    )


def can_force_win(board, side, plies):
    if board.is_over or not plies:
        return board.winner == side
    results = (can_force_win(board.play(cell), side, plies - 1) for cell in board.legal_moves)
    return any(results) if board.turn == side else all(results)


@cache
def safe_moves(board):
    """Those that do not lose within four plies."""
    other = "XO"[board.turn == "X"]
    return [cell for cell in board.legal_moves if not can_force_win(board.play(cell), other, 3)]


@cache
def move_chances(level, board):
    chances, left = Counter(), Fraction(1)
    wins, blocks, checks, thinks = HABITS[level][:4]
    cells = *options(board), safe_moves(board), board.legal_moves
    steps = zip(cells, [wins, blocks, thinks, checks, 100], strict=True)
    for cells, percent in steps:
        if cells:
            share = left * percent / 100
            chances.update(dict.fromkeys(cells, share / len(cells)))
            left -= share
    return +chances


@cache
def game_chances(x, o, board=EMPTY):
    """The chance of each winner."""
    if board.is_over:
        return {board.winner: 1}
    chances = Counter()
    for cell, chance in move_chances(x if board.turn == "X" else o, board).items():
        for winner, rest in game_chances(x, o, board.play(cell).canonical()).items():
            chances[winner] += chance * rest
    return chances


def play(board, levels, rng):
    moves = []
    while not board.is_over:
        level = levels[board.turn == "O"]
        moves.append(fastttt.choose_move(board, level=level, time_limit=PATIENCE, rng=rng))
        board = board.play(moves[-1])
    return board.winner, tuple(moves)


def check_sample(counts, chances):
    """Nothing impossible happened, and the rest as often as expected, within five deviations."""
    assert counts.keys() <= chances.keys()
    for event, chance in chances.items():
        expected = counts.total() * chance
        assert abs(counts[event] - expected) <= 5 * math.sqrt(expected * (1 - chance)) + 1, event


def exact_row(level):
    row = []
    for rival in "random", "perfect":
        as_x, as_o = game_chances(level, rival), game_chances(rival, level)
        row += [as_x["X"], as_x[None], as_x["O"], as_o["O"], as_o[None], as_o["X"]]
    return [round(100 * Fraction(chance), 2) for chance in row]


def test_the_manual_gives_the_exact_chances():
    assert manual_table("Chances on 3×3") == {level: exact_row(level) for level in LEVELS}


@pytest.mark.parametrize("level", LEVELS)
def test_moves_follow_the_habits(level):
    rng = random.Random(level)
    # An opening, a trap, a win beside a threat, a threat, two threats, and a fork to make.
    texts = ".........", "X...O...X", "XX.OO....", "X...O.X..", "X.X.O.X.O", "X.......O"
    for board in map(Board, texts):
        moves = Counter(fastttt.choose_move(board, level=level, rng=rng) for _ in range(3000))
        check_sample(moves, move_chances(level, board))


@pytest.mark.parametrize("rival", ["random", "perfect"])
@pytest.mark.parametrize("level", LEVELS)
def test_games_follow_the_exact_chances(level, rival):
    rng = random.Random(level + rival)
    for levels in (level, rival), (rival, level):
        winners = Counter(play(Board(), levels, rng)[0] for _ in range(400))
        check_sample(winners, game_chances(*levels))


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_is_stronger_on_3x3(weaker, stronger):
    def margin(level, rival):
        as_x, as_o = game_chances(level, rival), game_chances(rival, level)
        return (as_x["X"] + as_o["O"] - as_x["O"] - as_o["X"]) / 2

    assert margin(stronger, weaker) > 0.08
    for rival in "random", "perfect":
        assert margin(stronger, rival) > margin(weaker, rival)


def test_hard_can_be_beaten_and_perfect_cannot():
    assert game_chances("perfect", "hard")["X"] > 0.1
    for rival in LEVELS:
        assert game_chances("perfect", rival)["O"] == game_chances(rival, "perfect")["X"] == 0


# "perfect" would think to the end of its time on 9x9.
@pytest.mark.parametrize(
    ("size", "weaker", "stronger"),
    [((9, 9, 5), *pair) for pair in pairwise(LEVELS[:4])]
    + [((5, 5, 4), *pair) for pair in pairwise(LEVELS)],
)
def test_each_level_is_stronger_on_a_larger_board(size, weaker, stronger):
    rng, results = random.Random(0), Counter()
    for _ in range(20):
        for levels in (weaker, stronger), (stronger, weaker):
            winner, _ = play(Board.empty(*size), levels, rng)
            results[winner and levels[winner == "O"]] += 1
    assert results[stronger] > results[weaker] + 4, results


@pytest.mark.parametrize(
    "size", [(3, 3, 3), (4, 4, 3), (1, 12, 3), (9, 9, 4), (20, 20, 5)], ids=str
)
def test_wins_are_taken_from_medium_up_and_threats_blocked_from_hard_up(size):
    rng, seen = random.Random(1), set()
    for _ in range(15):
        position = random_position(rng, *size, free=size[0] * size[1] * 2 // 3)
        moves = fastttt.analyze(position, time_limit=0).moves
        if moves[0].reason in ("win", "block"):
            seen.add(moves[0].reason)
            urgent = {move.cell for move in moves if move.reason == moves[0].reason}
            for level in LEVELS[2 if moves[0].reason == "win" else 3 :]:
                chosen = {fastttt.choose_move(position, level=level, rng=rng) for _ in range(10)}
                assert chosen <= urgent, (position, level)
    assert seen


@pytest.mark.parametrize("size", [(4, 4, 3), (9, 9, 5)], ids=str)
def test_random_is_uniform_on_a_larger_board(size):
    rng = random.Random(0)
    board = random_position(rng, *size, free=10)
    moves = Counter(fastttt.choose_move(board, level="random", rng=rng) for _ in range(3000))
    check_sample(moves, dict.fromkeys(board.legal_moves, Fraction(1, len(board.legal_moves))))


@pytest.mark.parametrize("board", [Board(), Board.empty(4, 4, 3)], ids=repr)
@pytest.mark.parametrize("level", LEVELS)
def test_games_vary_and_a_seed_repeats_one(board, level):
    levels, state = (level, level), random.getstate()
    seeded = [play(board, levels, seed) for seed in range(12)]
    assert len(set(seeded)) >= 8
    assert [play(board, levels, seed) for seed in range(12)] == seeded
    assert play(board, levels, random.Random(5)) == play(board, levels, random.Random(5))
    assert len({play(board, levels, None) for _ in range(12)}) > 1
    assert random.getstate() == state


@pytest.mark.parametrize("board", [Board("X...O.X.."), Board.empty(9, 9).play(40)], ids=repr)
@pytest.mark.parametrize("name", LEVELS)
def test_a_name_is_its_number_on_the_dial(board, name):
    engine, cell, code = Engine(1), ffi.new("int *"), LEVELS.index(name)
    limits = ffi.new("ttt_limits *", {"nodes": 500})
    for seed in range(20):
        moves = {
            engine.choose_move(board, level=level, rng=seed, node_limit=500)
            for level in (name, DIAL[name])
        }
        assert len(moves) == 1
        assert not lib.ttt_choose_move(ffi.NULL, board._native, code, seed, limits, cell)
        by_name = cell[0]
        assert not lib.ttt_dial_move(ffi.NULL, board._native, DIAL[name], seed, limits, cell)
        assert cell[0] == by_name


@pytest.mark.parametrize("level", [-0.1, 2, 1 + 2**-52, math.nan, math.inf])
def test_a_number_off_the_dial_is_refused_with_the_whole_range(level):
    with pytest.raises(ValueError, match=f"level must be from 0 to 1, not {level}$"):
        fastttt.choose_move(EMPTY, level=level)


def test_a_level_between_two_notches_mixes_them():
    rng, board = random.Random(0), Board("XX.OO....")
    wins = Counter(fastttt.choose_move(board, level=0.04, rng=rng) == 2 for _ in range(9000))
    takes, blocks = 0.25, 0.75 * 0.15  # the habits of 0.1
    chance = 0.6 / 5 + 0.4 * (takes + (1 - takes - blocks) / 5)
    check_sample(wins, {True: chance, False: 1 - chance})


@pytest.mark.parametrize(
    ("size", "rules"),
    [
        ((3, 3, 3), "plain"),
        ((3, 3, 3), "misere"),
        ((6, 7, 4), "gravity"),
        ((8, 8, 4), "torus"),
        ((16, 4, 4), "cube"),
        ((11, 11, 5), "exact"),
    ],
    ids=str,
)
def test_the_dial_rises_under_any_rules(size, rules):
    rng, board = random.Random(0), Board.empty(*size, rules=rules)
    for weaker, stronger in pairwise([0, 0.35, 0.75]):
        results = Counter()
        for levels in [(weaker, stronger), (stronger, weaker)] * (100 if size[0] == 3 else 12):
            winner, _ = play(board, levels, rng)
            results[winner and levels[winner == "O"]] += 1
        assert results[stronger] > results[weaker] + 4, (weaker, results)


def test_shallow_threats_are_seen_before_deep_ones():
    empty, rng = Board.empty(15, 15), random.Random(0)
    four, three = empty.after("d8 c8 e8 a1 f8 o1 g8"), empty.after("e8 a1 f8 o1 g8")

    def share(board, level, answers):
        names = (
            board.cell_name(fastttt.choose_move(board, level=level, rng=rng)) for _ in range(200)
        )
        return sum(name in answers for name in names) / 200

    for level in 0.3, 0.4, 0.5, 0.6:
        assert share(four, level, {"h8"}) > share(three, level, {"d8", "h8"}) > 0
    assert share(four, "medium", {"h8"}) == 1
    for level in "hard", 0.75, 0.8, 0.9:
        assert share(three, level, {"d8", "h8"}) == 1


@pytest.mark.parametrize(
    ("size", "rules"),
    [
        ((3, 3, 3), "plain"),
        ((3, 3, 3), "misere"),
        ((3, 3, 3), "vanishing"),
        ((3, 4, 3), "misere"),
        ((4, 5, 3), "exact"),
        ((5, 5, 4), "plain"),
        ((5, 5, 4), "torus"),
        ((6, 7, 4), "gravity"),
        ((9, 9, 3), "ultimate"),
        ((9, 9, 3), "ultimate_majority"),
    ],
    ids=str,
)
def test_from_hard_up_every_short_threat_is_answered_however_little_time_there_is(size, rules):
    rng, threats = random.Random(0), 0
    for _ in range(6):
        boards = [Board.empty(*size, rules=rules)]
        while not boards[-1].is_over:
            boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
        for board in boards[-7:-1]:
            if 0 < len(safe := safe_moves(board)) < len(board.legal_moves):
                threats += 1
                for level in ["hard"] * 20 + [0.8, 0.9, 1]:
                    assert fastttt.choose_move(board, level=level, time_limit=0, rng=rng) in safe
    assert threats


def test_a_thinking_opponent_can_be_stopped():
    engine, board = Engine(), Board.empty(15, 15).after("h8 h9 a1")
    reports = []

    def stop(progress):
        reports.append(progress)
        engine.stop()

    assert engine.choose_move(board, level=1, time_limit=1e6, progress=stop) in board.legal_moves
    assert len(reports) <= 2
