"""Ultimate and the vanishing game, against their known counts, the reference and OpenSpiel."""

import random
from functools import cache

import pytest
from support import FACTS

import fastttt
from fastttt import Board, Engine, InvalidBoardError, reference
from fastttt._reference import vanishing

ULTIMATES = "ultimate", "ultimate_majority"


def played(rules, rng):
    yield (board := Board(rules=rules))
    while not board.is_over:
        yield (board := board.play(rng.choice(board.legal_moves)))


def described(score):
    outcome = "win" if score > 0 else "loss" if score < 0 else "draw"
    return outcome, vanishing.WIN - abs(score) if score else None


@cache
def vanishing_positions():
    """One for each order of marks that play reaches. Which side is X changes nothing."""
    queue = [Board(rules="vanishing")]
    found = {(): queue[0]}
    for board in queue:
        for after in map(board.play, board.legal_moves):
            if found.setdefault(after.order, after) is after:
                queue.append(after)
    return found


def test_every_vanishing_position_is_exact_with_no_time():
    engine, scores, plies = Engine(1), vanishing.scores(), {}
    for order, board in vanishing_positions().items():
        found = engine.analyze(board, time_limit=0)
        assert (found.outcome, found.plies) == described(scores.get(order, 0)), board
        plies[order] = found.plies
        if not board.is_over:  # so a winner makes progress, and a loser holds out
            after = board.play(engine.best_move(board, time_limit=0)).order
            reply = scores.get(after, 0)
            assert -reply + (reply > 0) - (reply < 0) == scores.get(order, 0), board
    first = engine.analyze(Board(rules="vanishing"))
    assert FACTS["vanishing"] == {
        "positions": len(plies),
        "drawn": list(plies.values()).count(None),
        "first_player_wins_in_plies": first.plies,
        "winning_first_moves": list(first.optimal_moves),
        "longest_plies": max(filter(None, plies.values())),
    }


def test_a_drawn_vanishing_game_ends_every_call():
    start = board = Board(rules="vanishing").play(4)
    moves = []
    for _ in range(60):
        found = fastttt.analyze(board)
        assert (found.outcome, len(found.line)) == ("draw", 9)
        moves.append(fastttt.choose_move(board, level="perfect", rng=len(moves)))
        board = board.play(moves[-1])
    assert [move.is_mistake for move in fastttt.review(start, moves)] == [False] * 60
    x_wins, o_wins, draws = fastttt.playouts(board, 1000, rng=1)
    assert (x_wins + o_wins, draws) == (1000, 0)


@pytest.mark.parametrize(("rules", "depth"), [("ultimate", 2), ("vanishing", 8)])
def test_perft_counts_the_references_games(rules, depth):
    def count(position, depth):
        moves = () if position.is_over() else position.moves()
        return sum(count(position.play(c), depth - 1) for c in moves) if depth > 1 else len(moves)

    board = Board(rules=rules).after([4] if rules == "ultimate" else [4, 0, 8, 1])
    assert fastttt.perft(board, depth) == count(reference._position(board), depth)


@pytest.mark.parametrize("rules", ULTIMATES)
def test_ultimate_has_its_known_counts(rules):
    counts = [fastttt.perft(Board(rules=rules), depth) for depth in range(1, 6)]
    assert counts == FACTS["ultimate"]["perft_1_to_5"]


@pytest.mark.parametrize("rules", [*ULTIMATES, "vanishing"])
def test_the_reference_plays_whole_games_as_the_engine_does(rules):
    rng = random.Random(1)
    for _ in range(12):
        board = Board(rules=rules)
        position = reference._position(board)
        while not board.is_over:
            assert board.legal_moves == tuple(position.moves())
            cell = rng.choice(board.legal_moves)
            board, position = board.play(cell), position.play(cell)
        assert (position.is_over(), position.winner()) == (True, board.winner)
        assert board.winning_cells == tuple(position.winning_cells())


@pytest.mark.parametrize("rules", ULTIMATES)
def test_the_references_search_keeps_the_outcome_near_the_end(rules):
    rng = random.Random(2)
    ends = [board for _ in range(15) for board in [*played(rules, rng)][-4:-1]]
    for board in ends:
        found = fastttt.analyze(board, time_limit=60)
        assert reference.heuristic_move(board) == fastttt.heuristic_move(board), board
        if found.plies and found.plies <= 3:
            assert reference.best_move(board, time_limit=60) in found.optimal_moves, board


@pytest.mark.parametrize("rules", [*ULTIMATES, "vanishing"])
def test_impossible_boards_and_states_are_those_that_the_reference_refuses(rules):
    def engines(text, player):
        board = Board(text, player, rules=rules)
        return board.turn, board.legal_moves

    def references(text, player):
        position = reference._position(text, player, rules=rules)
        return position.turn, () if position.is_over() else tuple(position.moves())

    def judged(judge, *arguments):
        try:
            return judge(*arguments)
        except InvalidBoardError:
            return None

    rng, refused = random.Random(3), []
    while len(refused) < 400:
        for board in played(rules, rng):
            marks, _, state = board.notation.partition(":")
            if (at := rng.randrange(3 * len(marks))) < len(marks) and marks[at] != "/":
                marks = marks[:at] + rng.choice("XO.") + marks[at + 1 :]
            shuffled = "".join(rng.sample(state, len(state))) if state != "any" else state
            state = rng.choice(["", "any", str(rng.randrange(9)), state, shuffled])
            given = f"{marks}:{state}".rstrip(":"), rng.choice([None, None, "X", "O"])
            found = judged(references, *given)
            assert judged(engines, *given) == found, given
            refused.append(found is None)
    assert 50 < sum(refused) < len(refused) - 50


def test_ultimate_is_openspiels_game():
    game = pytest.importorskip("pyspiel").load_game("ultimate_tic_tac_toe")
    rng, winners = random.Random(4), set()

    def cells_of(state, small_board):
        top, left = divmod(small_board, 3)
        return {(3 * top + at // 3) * 9 + 3 * left + at % 3: at for at in state.legal_actions()}

    for _ in range(100):
        board, state, sent_to = Board(rules="ultimate"), game.new_initial_state(), None
        while not board.is_over:
            # There, the choice of a small board is an action of its own.
            is_free = state.action_to_string(state.legal_actions()[0]).startswith("Choose")
            options = {b: state.child(b) for b in state.legal_actions()} if is_free else {}
            moves = {
                cell: (after, action)
                for small_board, after in (options or {sent_to: state}).items()
                for cell, action in cells_of(after, small_board).items()
            }
            assert board.legal_moves == tuple(sorted(moves))
            cell = rng.choice(board.legal_moves)
            board, (state, sent_to) = board.play(cell), moves[cell]
            state.apply_action(sent_to)
        assert state.is_terminal()
        assert state.returns()[0] == {"X": 1, "O": -1, None: 0}[board.winner]
        winners.add(board.winner)
    assert winners == {"X", "O", None}
