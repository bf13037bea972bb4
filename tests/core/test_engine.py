"""The searches' answers on boards other than 3x3."""

import copy
import pickle
import random
from functools import cache

import pytest
from support import FACTS, cases, random_position

import fastttt
from fastttt import Board, Engine, Solution, reference

ENOUGH = 10**9  # nodes: a limit that no case here reaches, in place of the clock's
SMALL_SIZES = [
    *[(1, 9, 3), (9, 1, 2), (2, 2, 2), (2, 5, 3), (6, 2, 4), (3, 3, 2), (3, 4, 3), (4, 3, 4)],
    *[(4, 4, 3), (4, 4, 4), (3, 6, 4), (5, 5, 4), (6, 6, 5), (8, 8, 6), (5, 13, 5), (9, 9, 6)],
]
LARGE_SIZES = [(1, 20, 4), (20, 2, 5), (8, 8, 5), (5, 13, 4), (15, 15, 5), (20, 20, 6)]
each_mnk_case = pytest.mark.parametrize("case", cases("mnk"), ids=lambda case: case["board"])


def described(score):
    """The outcome and plies of a score that is 100 - plies for a win."""
    return ("draw", None) if score == 0 else ("win" if score > 0 else "loss", 100 - abs(score))


@cache
def plain_scores(position):
    """Every move's score, by minimax on the reference's rules with no cuts."""
    scores, wins = {}, position.winning_moves(position.turn)
    for cell in position.moves():
        reply = -100 if cell in wins else max(plain_scores(position.play(cell)).values(), default=0)
        scores[cell] = -reply + (reply > 0) - (reply < 0)
    return scores


def plain_reason(position, cell):
    mover, other = position.turn, reference._OPPONENT[position.turn]
    passed = reference._Position(position.size, position.cells, other)
    own = set(position.play(cell).winning_moves(mover)) - set(position.winning_moves(mover))
    others = set(passed.play(cell).winning_moves(other)) - set(position.winning_moves(other))
    fits = {
        "win": cell in position.winning_moves(mover),
        "block": cell in position.winning_moves(other),
        "fork": len(own) > 1,
        "block_fork": len(others) > 1,
        "threat": len(own) == 1,
    }
    return next((reason for reason in fits if fits[reason]), "quiet")


def keeping(scores):
    outcome, _ = described(max(scores.values()))
    return tuple(cell for cell in scores if described(scores[cell])[0] == outcome)


def play_out(board, line):
    for cell in line:
        board = board.play(cell)
    return board


def check_exact(engine, board, scores, **limits):
    best = max(scores.values())
    analysis, solution = engine.analyze(board, **limits), engine.solve(board, **limits)
    assert (analysis.outcome, analysis.plies) == described(best), board
    found = {move.cell: (move.outcome, move.plies) for move in analysis.moves}
    assert found == {cell: described(score) for cell, score in scores.items()}, board
    ranked = [scores[move.cell] for move in analysis.moves]
    assert ranked == sorted(ranked, reverse=True), board
    assert analysis.optimal_moves == keeping(scores), board
    assert analysis.best_move == analysis.moves[0].cell == analysis.line[0]
    end = play_out(board, analysis.line)
    if best:
        assert end.winner == (board.turn if best > 0 else board.play(analysis.best_move).turn)
        assert len(analysis.line) == analysis.plies, board
    else:
        assert end.winner is None, board
    assert solution.outcome == analysis.outcome, board
    assert solution.move in keeping(scores), board
    assert scores[engine.best_move(board, **limits)] == best, board
    return analysis


@pytest.fixture(scope="module")
def engine():
    return Engine()


@cache
def small_positions(size):
    rng = random.Random(str(size))
    boards = (random_position(rng, *size, free=rng.randint(1, 7)) for _ in range(12))
    return [board for board in boards if len(board.legal_moves) <= 8]


@each_mnk_case
def test_known_positions(engine, case):
    board = Board(case["board"], case["player"], k=case["k"])
    if "scores" in case:
        scores = {cell: score for cell, score in enumerate(case["scores"]) if score is not None}
        check_exact(engine, board, scores, time_limit=100)
    else:
        solution = engine.solve(board)
        assert solution.outcome == case["outcome"]
        reply = engine.solve(board.play(solution.move)).outcome
        assert reply == {"win": "loss", "draw": "draw", "loss": "win"}[case["outcome"]]


@pytest.mark.parametrize("outcome", ["draw", "win"])
def test_known_empty_boards(outcome):
    for rows, cols, k in FACTS["empty boards, as rows, cols, k"][outcome]:
        if (rows, cols) not in [(4, 8), (4, 9), (8, 7), (8, 8)]:  # these are for the benchmarks
            assert fastttt.solve(Board.empty(rows, cols, k)).outcome == outcome
            assert fastttt.solve(Board.empty(cols, rows, k, "O")).outcome == outcome


@pytest.mark.parametrize("case", cases("fours"), ids=range(len(cases("fours"))))
def test_chains_of_fours_are_proven_and_converted(engine, case):
    board = Board(case["board"])
    attacker = board.turn
    assert engine.solve(board, node_limit=10**6).outcome == "win"
    for _ in range(case["within_plies"]):
        if not board.is_over:
            board = board.play(engine.best_move(board, node_limit=50_000))
    assert board.winner == attacker


@pytest.mark.parametrize("size", SMALL_SIZES, ids=str)
def test_small_positions_equal_plain_minimax(engine, size):
    assert small_positions(size)
    for board in small_positions(size):
        position = reference._position(board)
        analysis = check_exact(engine, board, plain_scores(position), node_limit=ENOUGH)
        for move in analysis.moves:
            assert move.reason == plain_reason(position, move.cell), (board, move)
        best = max(plain_scores(position).values())
        assert plain_scores(position)[fastttt.choose_move(board, level="perfect", rng=1)] == best


@pytest.mark.parametrize("size", SMALL_SIZES[:10], ids=str)
def test_the_reference_finds_the_best_score_too(size):
    for board in small_positions(size):
        scores = plain_scores(reference._position(board))
        assert scores[reference.best_move(board, time_limit=100)] == max(scores.values()), board


@pytest.mark.parametrize("memory_mb", [0.001, 16])
def test_answers_do_not_depend_on_the_table(memory_mb):
    """One engine meets every size in turn, and each board with either side to move."""
    engine = Engine(memory_mb=memory_mb)
    for size in SMALL_SIZES[:12]:
        for board in small_positions(size)[:4]:
            for turned in Board(board, "X"), Board(board, "O"), board:
                scores = plain_scores(reference._position(turned))
                check_exact(engine, turned, scores, time_limit=100)
    # The same cells, as other games.
    games = (4, 4, 3), (4, 4, 4), (2, 8, 3), (4, 4, 3), (5, 5, 4), (5, 6, 4)
    outcomes = [engine.solve(Board.empty(*size)).outcome for size in games]
    assert outcomes == ["win", "draw", "draw", "win", "draw", "win"]


def test_the_table_is_kept_until_it_is_cleared():
    engine, board = Engine(), Board.empty(6, 5, 4)
    cold, warm = engine.solve(board), engine.solve(board)
    engine.clear()
    assert warm.nodes < cold.nodes
    assert engine.solve(board) == cold


@pytest.mark.parametrize("level", ["easy", "hard", 0.9])
def test_a_level_leaves_the_table_as_it_was(level):
    used, spared, board = Engine(), Engine(), Board.empty(6, 5, 4)
    cold = used.solve(board)
    assert spared.solve(board) == cold
    for seed in range(5):
        used.choose_move(Board.empty(9, 9).play(40), level=level, rng=seed)
    assert used.solve(board).nodes == spared.solve(board).nodes < cold.nodes


@pytest.mark.parametrize("nodes", [0, 30, 300, 3000])
def test_a_search_cut_short_claims_only_what_is_true(engine, nodes):
    for case in (case for case in cases("mnk") if "scores" in case):
        board = Board(case["board"], case["player"], k=case["k"])
        scores = {cell: score for cell, score in enumerate(case["scores"]) if score is not None}
        analysis = engine.analyze(board, node_limit=nodes)
        claims = [(move, scores[move.cell]) for move in analysis.moves]
        for claim, score in [*claims, (analysis, max(scores.values()))]:
            outcome, plies = described(score)
            assert claim.outcome in (None, outcome), (board, claim)
            assert claim.plies in (None, plies), (board, claim)
        assert analysis.optimal_moves in ((), keeping(scores)), board
        assert analysis.outcome is None or analysis.best_move in keeping(scores), board
        solution = engine.solve(board, node_limit=nodes)
        assert solution.move in (keeping(scores) if solution.outcome else [None]), board


def test_what_is_not_proven_is_none(engine):
    board = Board.empty(15, 15).play(112)
    solution, analysis = engine.solve(board, node_limit=500), engine.analyze(board, time_limit=0)
    assert (solution.outcome, solution.move) == (None, None)
    assert (analysis.outcome, analysis.plies, analysis.optimal_moves) == (None, None, ())
    assert {(move.outcome, move.plies) for move in analysis.moves} == {(None, None)}
    assert tuple(sorted(move.cell for move in analysis.moves)) == board.legal_moves
    assert analysis.best_move in board.legal_moves


@pytest.mark.parametrize("size", SMALL_SIZES + LARGE_SIZES, ids=str)
def test_a_win_in_one_is_taken_and_a_loss_in_one_blocked_at_any_limit(engine, size):
    rng, checked = random.Random(str(size)), 0
    for _ in range(12):
        cells = size[0] * size[1]
        board = random_position(rng, *size, free=rng.randint(cells // 4, cells * 3 // 4))
        position = reference._position(board)
        urgent = position.winning_moves(board.turn) or position.winning_moves(
            reference._OPPONENT[board.turn]
        )
        if not urgent:
            continue
        checked += 1
        moves = [engine.best_move(board, node_limit=0), reference.best_move(board, time_limit=0)]
        for seconds in 0, 0.001:
            moves += [
                fastttt.best_move(board, time_limit=seconds),
                fastttt.analyze(board, time_limit=seconds).best_move,
                fastttt.choose_move(board, level="hard", time_limit=seconds, rng=rng),
                fastttt.choose_move(board, level="perfect", time_limit=seconds, rng=rng),
            ]
        assert set(moves) <= set(urgent), (board, moves)
    assert checked


def test_3x3_is_exact_at_any_limit(engine):
    board = "X../.../..O"
    exact = fastttt.analyze(board)
    for limits in {"time_limit": 0}, {"node_limit": 0}:
        assert engine.analyze(board, **limits) == exact
        assert engine.best_move(board, **limits) == exact.best_move
        assert engine.solve(board, **limits).outcome == exact.outcome == "win"


@pytest.mark.parametrize("size", [(5, 5, 4), (7, 7, 5), (10, 10, 5), (15, 15, 5)], ids=str)
@pytest.mark.parametrize("search", [Engine.best_move, Engine.analyze, Engine.solve])
def test_a_node_limit_is_reproducible_whatever_came_before(engine, search, size):
    board = random_position(random.Random(2), *size, free=size[0] * size[1] - 4)
    nodes = 5000 if size[0] < 10 else 1000

    def answer(engine):
        reports = []
        return search(engine, board, node_limit=nodes, progress=reports.append), reports[-1].nodes

    first = answer(Engine())
    assert first[1] <= nodes
    for earlier in Board.empty(9, 6), board.play(board.legal_moves[0]), board:
        engine.analyze(earlier, time_limit=0.01)
        assert answer(engine) == first


@pytest.mark.parametrize(
    ("text", "outcome", "plies"),
    [
        ("XXX/OO./...", "loss", 0),
        ("XOX/OXX/OXO", "draw", None),
        ("XXXX/OOO./..../....", "loss", 0),
        ("XOXO/XOXO/OXOX/OXOX", "draw", None),
    ],
)
def test_a_finished_game_is_reported(engine, text, outcome, plies):
    for searcher in fastttt, engine:
        assert searcher.solve(text) == Solution(outcome, None, 0)
        expected = fastttt.Analysis(Board(text), outcome, plies, None, (), (), ())
        assert searcher.analyze(text) == expected
        with pytest.raises(fastttt.GameOverError):
            searcher.best_move(text)


@pytest.mark.parametrize("side", [9, 15, 19])
def test_a_large_empty_board_is_opened_in_the_centre(side):
    for node_limit in 1, 5_000, 100_000:
        assert Engine().best_move(Board.empty(side, side), node_limit=node_limit) == side**2 // 2


class Named(Engine):
    def __init__(self, name):
        super().__init__(2, threads=3, book=False)
        self.name = name


def test_a_copy_of_a_subclass_keeps_its_attributes():
    engine = Named("Ada")
    copies = [pickle.loads(pickle.dumps(engine, protocol)) for protocol in (0, 5)]
    for other in copy.copy(engine), copy.deepcopy(engine), *copies:
        assert (type(other), other.name, repr(other)) == (Named, "Ada", repr(engine))
        assert other.best_move("XX./OO./...") == 2
