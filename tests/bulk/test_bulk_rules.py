"""fastttt.batch and the environments under each rule set, against brute force and OpenSpiel."""

from functools import cache

import numpy as np
import pytest

from fastttt import Board, IllegalMoveError, InvalidBoardError, batch

SMALL = [
    ("plain", 3, 3, 3),
    ("plain", 2, 4, 3),
    ("gravity", 3, 3, 3),
    ("gravity", 3, 4, 3),
    ("gravity", 4, 2, 2),
    ("misere", 3, 3, 3),
    ("exact", 3, 3, 2),
    ("exact", 1, 8, 3),
    ("torus", 3, 3, 3),
    ("torus", 2, 4, 2),
]
SIGNS = {"X": 1, "O": -1, None: 0}


@cache
def value(board):
    if board.is_over:
        return SIGNS[board.winner] * SIGNS[board.turn]
    return max(-value(board.play(cell)) for cell in board.legal_moves)


@cache
def plies(board):
    if not value(board) or board.is_over:
        return 0 if board.winner else -1
    after = [one for one in map(board.play, board.legal_moves) if value(one) == -value(board)]
    return 1 + (min if value(board) > 0 else max)(map(plies, after))


def reachable(empty):
    reached, latest = set(), {empty}
    while latest:
        reached |= latest
        latest = {board.play(cell) for board in latest for cell in board.legal_moves}
    return reached


def assert_answers_are_brute_forces(boards, k, rules):
    arrays, players = batch.from_boards(boards, k=k, rules=rules)
    game = {"k": k, "rules": rules}
    assert batch.winners(arrays, **game).tolist() == [SIGNS[board.winner] for board in boards]
    assert batch.values(arrays, players, **game).tolist() == [value(board) for board in boards]
    assert batch.plies(arrays, players, **game).tolist() == [plies(board) for board in boards]
    optimal, moves = batch.optimal_moves(arrays, **game), batch.best_moves(arrays, **game)
    for board, flags, move in zip(boards, optimal, moves, strict=True):
        keeping = [cell for cell in board.legal_moves if -value(board.play(cell)) == value(board)]
        assert flags.nonzero()[0].tolist() == keeping
        assert move in (keeping or [-1])


@pytest.mark.parametrize(("rules", "rows", "cols", "k"), SMALL)
def test_every_position_and_its_answers(rules, rows, cols, k):
    reached = reachable(Board.empty(rows, cols, k, rules=rules))
    for unique, expected in (True, {board.canonical() for board in reached}), (False, reached):
        listed = batch.positions(rows, cols, k, rules=rules, unique=unique)
        boards = [Board(cells, k=k, rules=rules) for cells in listed.tolist()]
        assert (len(boards), set(boards)) == (len(expected), expected)
    assert_answers_are_brute_forces(boards, k, rules)


def test_the_count_of_connect_four_positions_on_4x4():
    assert len(batch.positions(4, 4, rules="gravity")) == 161_029


def late_cubes(side, count):
    rng, boards = np.random.default_rng(0), []
    while len(boards) < count:
        board = Board.empty(side * side, side, rules="cube")
        for cell in rng.permutation(side**3):
            board = board if board.play(cell).is_over else board.play(cell)
        boards.append(board)
    return boards


@pytest.mark.parametrize("side", [3, 4])
def test_a_cube_in_each_shape(side):
    boards = late_cubes(side, 10)
    boards += [board.play(board.legal_moves[0]) for board in boards if not board.is_over]
    arrays, _ = batch.from_boards(boards, rules="cube")
    expected = [SIGNS[board.winner] for board in boards]
    for shape in (side**3,), (side * side, side), (side, side, side):
        assert batch.winners(arrays.reshape(-1, *shape), rules="cube").tolist() == expected
    # Play went on until each free cell was refused, so most have a win in one.
    wins = [any(board.play(cell).winner for cell in board.legal_moves) for board in boards]
    assert any(wins)
    assert (batch.values(arrays[wins], rules="cube") == 1).all()


def test_the_empty_cube_of_three_is_a_win_at_any_limit():
    assert batch.values(np.zeros((1, 27)), rules="cube", time_limit=0).tolist() == [1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: batch.values([[1] + [0] * 8], rules="gravity"), "row 0: .*(float|upside)"),
        (lambda: batch.values([[0] * 9], rules="renju"), "rules"),
        (lambda: batch.values([[0] * 9], rules="cube"), "cube"),
        (lambda: batch.values(np.zeros((1, 3, 3, 3))), "shape"),
        (lambda: batch.positions(9, 3, rules="cube"), "16 cells"),
        (lambda: batch.exploitability(batch.best_moves, rules="cube"), "3x3"),
        (lambda: batch.from_boards([Board(rules="misere")]), "row 0: .*rules='misere'"),
        (lambda: batch.from_boards([Board()], rules="torus"), "row 0: .*rules='plain'"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_from_boards_gives_its_rules_to_text():
    assert batch.from_boards([], rules="cube")[0].shape == (0, 9, 3)
    with pytest.raises(InvalidBoardError, match="row 1"):
        batch.from_boards([".../.../X..", ".../X../..."], rules="gravity")


@pytest.mark.parametrize("rules", ["gravity", "misere", "exact", "torus"])
def test_exploitability(rules):
    def first_move(boards, players):
        return [Board(cells, rules=rules).legal_moves[0] for cells in boards.tolist()]

    @cache
    def earned(board, seat):
        if board.is_over:
            return -SIGNS[board.winner] * SIGNS[seat]
        moves = board.legal_moves[: 1 if board.turn == seat else None]
        return max(earned(board.play(cell), seat) for cell in moves)

    empty, found = Board(rules=rules), batch.exploitability(first_move, rules=rules)
    assert (found.as_x, found.as_o) == (earned(empty, "X"), earned(empty, "O"))
    assert found.mistakes or rules == "torus"
    for mistake in found.mistakes:
        assert mistake.board.rules == rules
        assert value(mistake.board) >= 0
        assert value(mistake.board.play(mistake.move)) == 1
    perfect = batch.exploitability(
        lambda *given: batch.best_moves(*given, rules=rules), rules=rules
    )
    assert perfect == (0, -value(empty), value(empty), ())


def test_a_policy_may_not_float():
    with pytest.raises(IllegalMoveError, match="cell 0 is no move"):
        batch.exploitability(lambda boards, _: np.zeros(len(boards), int), rules="gravity")


@pytest.fixture
def vector_env():
    pytest.importorskip("gymnasium")
    from fastttt.env import VectorEnv

    return VectorEnv


@pytest.mark.parametrize(
    ("game", "rules", "size"),
    [
        ("connect_four", "gravity", (6, 7, 4)),
        ("misere(game=tic_tac_toe())", "misere", (3, 3, 3)),
        ("gomoku(size=5,connect=4,anti=True)", "misere", (5, 5, 4)),
        ("gomoku(size=6,connect=4,wrap=True)", "torus", (6, 6, 4)),
        ("gomoku(size=4,connect=4,dims=3)", "cube", (16, 4, 4)),
    ],
)
def test_the_environment_plays_as_openspiel_does(vector_env, game, rules, size):
    game, rng = pytest.importorskip("pyspiel").load_game(game), np.random.default_rng(0)
    env, columns = vector_env(1, *size, rules=rules), game.num_distinct_actions()
    for _ in range(20):
        state, info, ended = game.new_initial_state(), env.reset()[1], False
        while not ended:
            legal, mover = info["action_mask"][0].nonzero()[0], state.current_player()
            assert sorted(legal % columns) == state.legal_actions()
            assert info["player"][0] == (-1) ** mover
            cell = rng.choice(legal)
            state.apply_action(cell % columns)
            _, [reward], [ended], _, info = env.step([cell])
            assert (reward, ended) == (state.returns()[mover], state.is_terminal())


@pytest.mark.parametrize("rules", ["gravity", "misere", "torus"])
def test_the_perfect_opponent_plays_the_rules_in_force(vector_env, rules):
    boards = batch.positions(rules=rules)[::5]
    boards = boards[batch.best_moves(boards, rules=rules) >= 0]
    env = vector_env(len(boards), rules=rules, opponent="perfect", render_mode="ansi")
    observations, _ = env.reset(seed=0, options={"boards": boards})
    results = np.full(len(boards), np.nan)
    for _ in range(5):
        seen = observations[..., 0] - observations[..., 1]  # the side to move as X
        observations, rewards, ended, *_ = env.step(batch.best_moves(seen, "X", rules=rules))
        results = np.where(ended & np.isnan(results), rewards, results)
        assert len(env.render()) == len(boards)
    assert np.array_equal(results, batch.values(boards, rules=rules))


def test_in_one_game_a_floating_move_loses_and_a_longer_run_does_nothing():
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make("fastttt.env:TicTacToe-v0", rules="gravity")
    env.reset()
    assert env.step(0)[1:3] == (-1, True)
    env = gymnasium.make("fastttt.env:TicTacToe-v0", rows=1, cols=9, k=3, rules="exact")
    env.reset(options={"boards": "XX.X.O.O./", "players": "X"})
    assert env.step(2)[1:3] == (0, False)
    assert env.step(6)[1:3] == (1, True)
