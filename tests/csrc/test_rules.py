"""One conformance test, which every rule set passes.

tests/c/rules_check.c holds the searches to brute force on many more positions.
"""

import copy
import itertools
import pickle
import random
from dataclasses import replace
from functools import cache

import pytest
from support import FACTS

import fastttt
from fastttt import Board, Engine, InvalidBoardError, reference
from fastttt._rules import RULE_SETS

# For each rule set: boards small enough to try every position, then larger ones.
SMALL = {
    "plain": [(3, 3, 3), (2, 3, 2)],
    "gravity": [(3, 3, 3), (2, 4, 3), (3, 3, 2)],
    "misere": [(3, 3, 3), (2, 3, 2)],
    "exact": [(3, 3, 2), (1, 8, 3)],
    "torus": [(3, 3, 3), (2, 3, 2)],
    "cube": [],
}
LARGE = {
    "plain": [(5, 6, 4), (9, 9, 6)],
    "gravity": [(6, 7, 4), (9, 9, 5)],
    "misere": [(4, 5, 4), (9, 9, 6)],
    "exact": [(5, 6, 3), (9, 9, 4)],
    "torus": [(4, 4, 4), (5, 7, 4), (9, 9, 7)],
    "cube": [(9, 3, 3), (16, 4, 4)],
    "ultimate": [(9, 9, 3)],
    "ultimate_majority": [(9, 9, 3)],
}
LOOPING = {"vanishing": [(3, 3, 3)]}  # test_state_games.py tries its every position
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
WIN = 1000


def games(*tables):
    return [
        pytest.param(rules, size, id=f"{rules} {size}")
        for table in tables
        for rules, sizes in table.items()
        for size in sizes
    ]


@cache
def true_score(position):
    """By brute force: WIN - plies for a win, plies - WIN for a loss, 0 for a draw."""
    if winner := position.winner():
        return WIN if winner == position.turn else -WIN
    return max((move_score(position, cell) for cell in position.moves()), default=0)


def move_score(position, cell):
    if position.rules in LOOPING:
        return position.score_of(cell)
    reply = true_score(position.play(cell))
    return -reply + (reply > 0) - (reply < 0)


def described(score):
    return OUTCOMES[(score > 0) - (score < 0)], WIN - abs(score) if score else None


def true_reason(position, cell):
    def threats(position, side):
        if RULE_SETS[position.rules].nested:  # a cell in any open board, that wins by a line
            position = replace(position, sent_to=None, rules="ultimate")
        return set(position.winning_moves(side))

    def threats_made(side):
        return len(threats(position.with_mark(cell, side, side), side) - threats(position, side))

    mover, other = position.turn, reference._OPPONENT[position.turn]
    fits = {
        "win": cell in position.winning_moves(mover),
        "block": cell in position.winning_moves(other),
        "fork": threats_made(mover) > 1,
        "block_fork": threats_made(other) > 1,
        "threat": threats_made(mover) == 1,
    }
    return next((reason for reason in fits if fits[reason]), "quiet")


def check_status(board):
    position = reference._position(board)
    assert (board.turn, board.winner) == (position.turn, position.winner())
    assert board.is_over == position.is_over()
    assert board.winning_cells == tuple(position.winning_cells())
    assert board.legal_moves == (() if board.is_over else tuple(position.moves()))
    return position


def check_answers(board, engine):
    position, found = check_status(board), engine.analyze(board, time_limit=60)
    score = true_score(position)
    assert (found.outcome, found.plies) == described(score), board
    assert engine.solve(board).outcome == found.outcome, board
    if board.is_over:
        return
    scores = {cell: move_score(position, cell) for cell in board.legal_moves}
    assert {move.cell: (move.outcome, move.plies) for move in found.moves} == {
        cell: described(score) for cell, score in scores.items()
    }, board
    assert set(found.optimal_moves) == {
        c for c in scores if described(scores[c])[0] == found.outcome
    }
    assert scores[engine.best_move(board, time_limit=60)] == score, board


def random_game(rng, rules, size, quiet=False):
    """Its boards. A quiet game ends only when every move ends it."""
    board = Board.empty(*size, rng.choice("XO"), rules=rules)
    yield board
    while not board.is_over:
        options = [board.play(cell) for cell in board.legal_moves]
        yield (board := rng.choice([b for b in options if quiet and not b.is_over] or options))


def cells_left(board):
    """The free cells, but for those in a small board that is won."""
    won = board.small_winners
    free = (cell for cell, mark in enumerate(board) if not mark)
    return sum(not (won and won[cell // 27 * 3 + cell % 9 // 3]) for cell in free)


@pytest.mark.parametrize(("rules", "size"), games(SMALL))
def test_every_position_of_a_small_board_is_answered_as_by_brute_force(rules, size):
    engine, layer = Engine(1), {Board.empty(*size, rules=rules)}
    while layer:
        for board in layer:
            check_answers(board, engine)
        layer = {board.play(cell).canonical() for board in layer for cell in board.legal_moves}


@pytest.mark.parametrize(("rules", "size"), games(LARGE, LOOPING))
def test_late_positions_of_a_large_board_are_answered_as_by_brute_force(rules, size):
    rng, engine, checked = random.Random(str(size)), Engine(1), 0
    for _ in range(200):
        late = (b for b in random_game(rng, rules, size, quiet=True) if cells_left(b) <= 5)
        if board := next(late, None):
            check_answers(board, engine)
            if (checked := checked + 1) == 3:
                break
    assert checked or size == (9, 3, 3)  # no game on the small cube lasts so long


@pytest.mark.parametrize(
    ("text", "k"),
    [
        ("XXOX/X.XO/.OX./..X./X.X./OOX.", 4),
        ("OOXOXX./.OOOXOO/OOXX.X./XXOOXXO/OOO.XXX/X.OXXOX", 5),
    ],
)
def test_a_run_that_is_too_long_hides_no_other_line(text, k):
    check_answers(Board(text, "X", k=k, rules="exact"), Engine(1))


@pytest.mark.parametrize(("rules", "size"), games(SMALL, LARGE, LOOPING))
def test_games_go_as_the_reference_says(rules, size):
    rng = random.Random(1)
    boards = [board for _ in range(4) for board in random_game(rng, rules, size)]
    for board in [*rng.sample(boards, 8), boards[-1]]:
        position = check_status(board)
        assert fastttt.perft(board, 2) == sum(
            len(board.play(cell).legal_moves) for cell in board.legal_moves
        )
        if board.is_over:
            continue
        assert fastttt.heuristic_move(board) == reference.heuristic_move(board), board
        for move in Engine(1).analyze(board, node_limit=10).moves[:6]:
            assert move.reason == true_reason(position, move.cell), (board, move)
        for level in "random", "easy", "medium", "hard", "perfect":
            cell = fastttt.choose_move(board, level=level, time_limit=0.001, rng=rng)
            assert cell in board.legal_moves


@pytest.mark.parametrize(
    ("rules", "size"), games(SMALL, {"cube": [(9, 3, 3)], "exact": [(4, 5, 2)]})
)
def test_impossible_boards_are_those_that_the_reference_refuses(rules, size):
    def judged(make, *arguments, **options):
        try:
            return make(*arguments, **options).turn
        except InvalidBoardError:
            return None

    rng, (rows, cols, k), seen = random.Random(2), size, set()
    for _ in range(300):
        marks = "XO" + "." * rng.randrange(1, 6)
        grid = [rng.choices(marks, k=cols) for _ in range(rows)]
        if rules == "gravity" and rng.random() < 0.9:
            columns = (
                sorted(column, key=lambda mark: mark != ".") for column in zip(*grid, strict=True)
            )
            grid = list(zip(*columns, strict=True))
        player = rng.choice([None, "X", "O"])
        turn = judged(Board, grid, player, k=k, rules=rules)
        assert turn == judged(reference._position, grid, player, k, None, rules), (grid, player)
        seen.add(turn)
    assert seen == {"X", "O", None}


def moved(board, image):
    cells = list(board)
    grid = [[cells[image(row, col)] for col in range(board.cols)] for row in range(board.rows)]
    to = {image(*divmod(cell, board.cols)): cell for cell in range(len(cells))}
    state = {"order": [to[cell] for cell in board.order]} if board.order else {}
    if active := board.active:
        row, col = divmod(to[board.legal_moves[0]], 9)
        state = {"active": "any" if active[1:] else row // 3 * 3 + col // 3}
    return Board(grid, board.turn, k=board.k, rules=board.rules, **state)


def images(board):
    """The board under symmetries that generate all those of its rules."""
    rows, cols = board.rows, board.cols
    yield moved(board, lambda row, col: row * cols + cols - 1 - col)
    if board.rules != "gravity":
        yield moved(board, lambda row, col: (rows - 1 - row) * cols + col)
    if board.rules != "gravity" and rows == cols:
        yield moved(board, lambda row, col: col * cols + row)
    if board.rules == "torus":
        yield moved(board, lambda row, col: (row + 1) % rows * cols + (col + 2) % cols)
    if board.rules == "cube":
        yield moved(board, lambda row, col: col * rows + row)
        for order in ([1, 0, 3, 2], [0, 2, 1, 3]) if cols == 4 else ():
            yield moved(board, lambda r, c, o=order: 16 * o[r // 4] + 4 * o[r % 4] + o[c])


@pytest.mark.parametrize(("rules", "size"), games(SMALL, LARGE, LOOPING))
def test_symmetry_changes_nothing(rules, size):
    for board in itertools.islice(random_game(random.Random(3), rules, size), 0, None, 3):
        canonical = board.canonical()
        assert (canonical.rules, canonical.winner) == (rules, board.winner)
        assert fastttt.perft(canonical, 3) == fastttt.perft(board, 3)
        assert {image.canonical() for image in images(board)} == {canonical}


@pytest.mark.parametrize(("rules", "size"), games(LARGE, LOOPING))
def test_a_board_keeps_its_rules(rules, size):
    for board in random_game(random.Random(4), rules, size):
        copies = (
            pickle.loads(pickle.dumps(board)),
            copy.copy(board),
            Board(board),
            eval(repr(board)),
        )
        assert {*copies, Board(str(board), board.turn, k=board.k, rules=rules)} == {board}
        assert board.rules == rules
        assert ("rules=" in repr(board)) == (rules != "plain")


@pytest.mark.parametrize(("rules", "size"), games(SMALL))
def test_random_games_end_as_often_as_they_should(rules, size):
    @cache
    def x_wins(board):
        after = [x_wins(board.play(cell)) for cell in board.legal_moves]
        return sum(after) / len(after) if after else board.winner == "X"

    board = Board.empty(*size, rules=rules)
    tally = fastttt.playouts(board, 40_000, rng=5)
    assert tally[0] / sum(tally) == pytest.approx(x_wins(board), abs=0.012)


KNOWN = FACTS["empty boards under other rules, as rows, cols, k, for the first player"]
TOO_SLOW = [[6, 7, 4], [16, 4, 4]]  # the benchmarks solve these


@pytest.mark.parametrize(
    ("rules", "size", "outcome"),
    [
        (rules, size, outcome)
        for rules, facts in KNOWN.items()
        for outcome in OUTCOMES.values()
        for size in facts.get(outcome, [])
        if size not in TOO_SLOW
    ],
)
def test_empty_boards_have_their_known_values(rules, size, outcome):
    assert fastttt.solve(Board.empty(*size, rules=rules)).outcome == outcome


def test_the_known_counts():
    assert [len(reference._lines(n * n, n, n, "cube")) for n in (3, 4)] == KNOWN["cube"]["lines"]
    layer = {Board.empty(6, 7, rules="gravity")}
    for count in KNOWN["gravity"]["positions_on_6x7_by_marks"]:
        assert len(layer) == count
        layer = {board.play(cell) for board in layer for cell in board.legal_moves}


@pytest.mark.parametrize("rules", [*SMALL, *LOOPING])
def test_the_smallest_boards_are_exact_at_any_limit(rules):
    empty = Board.empty(9 if rules == "cube" else 3, 3, rules=rules)
    for board in empty, *map(empty.play, empty.legal_moves[:5]):
        full = fastttt.analyze(board, time_limit=60)
        assert all(move.outcome for move in full.moves)
        assert fastttt.analyze(board, time_limit=0).moves == full.moves
        assert Engine(1).solve(board, node_limit=1).outcome == full.outcome
        assert fastttt.best_move(board, time_limit=0) in full.optimal_moves
        if rules != "cube":
            assert reference.best_move(board, time_limit=0) in full.optimal_moves


def test_every_rule_set_is_here():
    assert {*SMALL, *LARGE, *LOOPING} == set(RULE_SETS)


def test_an_engine_never_answers_for_another_game():
    engine = Engine(1)
    outcomes = {"plain": "draw", "torus": "win", "misere": "draw", "gravity": "draw"}
    for rules in [*outcomes, *outcomes]:
        assert engine.solve(".../.../...", rules=rules).outcome == outcomes[rules]
