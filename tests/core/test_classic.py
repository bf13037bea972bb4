"""The 3x3 game, exhaustively: against the reference, and against the known figures."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from support import FACTS, cases

import fastttt
from fastttt import Board, GameOverError, InvalidBoardError, reference

KNOWN = FACTS["3x3"]
ARRANGEMENTS = [
    "/".join(rows) for rows in product(map("".join, product(".XO", repeat=3)), repeat=3)
]


@cache
def unfinished_pairs():
    boards = (judged(Board, text, player) for text in ARRANGEMENTS for player in "XO")
    return [board for board in boards if board and not board.is_over]


def judged(read, *arguments):
    try:
        return read(*arguments)
    except InvalidBoardError:
        return None


@cache
def reachable(board):
    return frozenset({board}).union(*(reachable(board.play(cell)) for cell in board.legal_moves))


def test_moves_equal_the_reference_on_every_pair():
    assert len(unfinished_pairs()) == 22_186
    for board in unfinished_pairs():
        assert fastttt.best_move(board) == reference.best_move(board), board
        assert fastttt.heuristic_move(board) == reference.heuristic_move(board), board


@pytest.mark.parametrize("player", [None, "X", "O"])
def test_status_equals_the_reference_on_every_arrangement(player):
    for text in ARRANGEMENTS:
        board, expected = judged(Board, text, player), judged(reference._position, text, player)
        assert (board is None) == (expected is None), text
        if board:
            found = board.turn, board.winner, board.is_over
            assert found == (expected.turn, expected.winner(), expected.is_over()), text


@cache
def minimax(board):
    """(value, plies) with no cuts at all."""
    if board.is_over:
        return -bool(board.winner), 0
    after = (minimax(board.play(cell)) for cell in board.legal_moves)
    return max(((-value, plies + 1) for value, plies in after), key=lambda r: (r[0], -r[0] * r[1]))


def described(value, plies):
    return ("draw", "win", "loss")[value], plies if value else None


def test_analysis_and_solution_equal_plain_minimax():
    for board in unfinished_pairs():
        analysis, solution = fastttt.analyze(board), fastttt.solve(board)
        value, plies = minimax(board)
        assert (analysis.outcome, analysis.plies) == described(value, plies)
        for move in analysis.moves:
            reply, after = minimax(board.play(move.cell))
            assert (move.outcome, move.plies) == described(-reply, after + 1)
        keeping = sorted(move.cell for move in analysis.moves if move.outcome == analysis.outcome)
        assert list(analysis.optimal_moves) == keeping
        assert analysis.best_move == analysis.moves[0].cell == fastttt.best_move(board)
        assert solution.outcome == analysis.outcome
        assert solution.move in keeping
        assert len(analysis.line) == (analysis.plies or len(board.legal_moves))


def test_counts_of_positions():
    positions = reachable(Board())
    finished = [board for board in positions if board.is_over]
    assert len(positions) == KNOWN["positions"]
    assert len(finished) == KNOWN["finished"]
    assert len(positions) - len(finished) == KNOWN["unfinished"]
    assert len({board.canonical() for board in positions}) == KNOWN["positions_up_to_symmetry"]
    assert len({board.canonical() for board in finished}) == KNOWN["finished_up_to_symmetry"]


def test_perft():
    counts = [fastttt.perft(Board(), depth) for depth in range(11)]
    assert counts == [1, *KNOWN["perft_1_to_9"], 0]


def endings(choose=None, side=None):
    """The games and the chance of each (winner, plies), when all others' moves are random."""

    @cache
    def walk(board):
        if board.is_over:
            ending = board.winner, 9 - list(board).count(None)
            return Counter({ending: 1}), Counter({ending: Fraction(1)})
        moves = [choose(board)] if board.turn == side else board.legal_moves
        games, chances = Counter(), Counter()
        for more_games, more_chances in (walk(board.play(cell)) for cell in moves):
            games.update(more_games)
            chances.update({end: chance / len(moves) for end, chance in more_chances.items()})
        return games, chances

    return walk(Board())


def won_by(winner, counts):
    return sum(count for (side, _), count in counts.items() if side == winner)


def test_counts_of_games():
    games, chances = endings()
    assert games.total() == KNOWN["games"]
    assert [won_by(side, games) for side in ("X", "O", None)] == [
        KNOWN[name] for name in ("x_wins", "o_wins", "draws")
    ]
    won = [games["X", plies] + games["O", plies] for plies in range(5, 10)]
    assert won == KNOWN["games_won_at_plies_5_to_9"]
    for side, name in ("X", "x"), ("O", "o"), (None, "draw"):
        assert won_by(side, chances) == Fraction(KNOWN["random_play"][name])


@pytest.mark.parametrize(("side", "other"), ["XO", "OX"])
def test_best_move_never_loses_and_wins_the_most(side, other):
    games, chances = endings(fastttt.best_move, side)
    assert won_by(other, games) == 0
    assert won_by(side, chances) == Fraction(KNOWN["best_move_beats_random"][f"as_{side.lower()}"])


@pytest.mark.parametrize(("side", "other"), ["XO", "OX"])
def test_the_heuristic_is_not_perfect(side, other):
    games, _ = endings(fastttt.heuristic_move, side)
    assert games.total() == KNOWN["heuristic"][f"games_as_{side.lower()}"]
    assert won_by(other, games) == KNOWN["heuristic"][f"lost_as_{side.lower()}"]


def test_positions_where_the_heuristic_gives_up_value():
    unfinished = (board for board in reachable(Board()) if not board.is_over)
    slips = sum(
        fastttt.heuristic_move(b) not in fastttt.analyze(b).optimal_moves for b in unfinished
    )
    assert slips == KNOWN["heuristic"]["positions_where_it_gives_up_value"]


@pytest.mark.parametrize("case", cases("pitfalls"), ids=lambda case: case["what"])
def test_pitfalls(case):
    board = Board(case["board"], k=case.get("k"))
    found = {
        "best": lambda: fastttt.best_move(board) in case["best"],
        "is_over": lambda: board.is_over == case["is_over"],
        "winner": lambda: board.winner == case["winner"],
        "outcome": lambda: fastttt.solve(board).outcome == case["outcome"],
    }
    checked = [found[name]() for name in found.keys() & case.keys()]
    assert checked
    assert all(checked)


@pytest.mark.parametrize(
    "move",
    [
        fastttt.best_move,
        fastttt.heuristic_move,
        fastttt.choose_move,
        reference.best_move,
        reference.heuristic_move,
    ],
)
@pytest.mark.parametrize("board", ["XXX/OO./...", "XOX/OXX/OXO", "XXXX/OOO./..../...."])
def test_a_finished_game_has_no_move(move, board):
    with pytest.raises(GameOverError, match="the game is over"):
        move(board)
