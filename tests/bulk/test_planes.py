"""from_planes, by whole games inside the libraries whose layouts it reads."""

import random

import numpy as np
import pytest

from fastttt import Board, InvalidBoardError, batch


def play(game, layout, empty, seat, rng):
    """The engine, seeing only observations, meets random moves. Returns its reward.

    `game` is a generator that yields observations, is sent actions, and returns both rewards.
    """
    board, observation = empty, next(game)
    try:
        while True:
            boards, players = batch.from_planes([observation], layout)
            assert Board(boards[0], k=empty.k) == board
            assert players.tolist() == [1 if board.turn == "X" else -1]
            best = int(batch.best_moves(boards, players, k=empty.k)[0])
            move = best if board.turn == seat else rng.choice(board.legal_moves)
            board = board.play(move)
            observation = game.send(move)
    except StopIteration as end:
        rewards = list(end.value)
    assert board.is_over
    assert rewards == {"X": [1, -1], "O": [-1, 1], None: [0, 0]}[board.winner]
    return rewards["XO".index(seat)]


def assert_never_loses(new_game, layout):
    rng = random.Random(0)
    rewards = [play(new_game(), layout, Board(), seat, rng) for seat in "XO" * 30]
    assert min(rewards) >= 0
    assert sum(rewards) > 45


def openspiel_game(game):
    state = game.new_initial_state()
    while not state.is_terminal():
        planes = np.reshape(state.observation_tensor(), game.observation_tensor_shape())
        state.apply_action((yield planes))
    return state.returns()


def test_openspiel():
    game = pytest.importorskip("pyspiel").load_game("tic_tac_toe")
    assert_never_loses(lambda: openspiel_game(game), "openspiel")


def test_openspiel_on_a_board_that_is_not_square():
    game = pytest.importorskip("pyspiel").load_game("mnk", {"m": 4, "n": 3, "k": 3})
    rng = random.Random(0)
    for _ in range(10):
        assert play(openspiel_game(game), "openspiel", Board.empty(3, 4), "X", rng) == 1


def test_pettingzoo():
    env = pytest.importorskip("pettingzoo.classic.tictactoe.tictactoe").env()

    def game():
        env.reset()
        while not any(env.terminations.values()):
            env.step((yield env.last()[0]["observation"]))
        return [env.rewards[agent] for agent in env.possible_agents]

    assert_never_loses(game, "pettingzoo")


def test_pgx():
    pgx, jax = pytest.importorskip("pgx"), pytest.importorskip("jax")
    env, seeds = pgx.make("tic_tac_toe"), iter(range(1000))
    init, step = jax.jit(env.init), jax.jit(env.step)

    def game():
        state = init(jax.random.PRNGKey(next(seeds)))
        first = int(state.current_player)  # pgx draws who starts
        while not state.terminated:
            state = step(state, (yield state.observation))
        return float(state.rewards[first]), float(state.rewards[1 - first])

    assert_never_loses(game, "pgx")


@pytest.mark.parametrize("dtype", ["?", "u1", ">f4"])
def test_every_position_comes_back_from_both_layouts(dtype):
    boards = batch.positions(2, 4, 3)
    players = np.where(boards.sum(axis=(1, 2)), -1, 1)
    seen = boards * players[:, None, None]
    for layout, planes in [
        ("openspiel", np.stack([boards == 0, boards == -1, boards == 1], axis=1)),
        ("pgx", np.stack([seen == 1, seen == -1], axis=-1)),
    ]:
        for count in 0, len(boards):
            found, sides = batch.from_planes(planes[:count].astype(dtype), layout)
            assert found.dtype == sides.dtype == np.int8
            assert np.array_equal(found, boards[:count])
            assert np.array_equal(sides, players[:count])


@pytest.mark.parametrize("planes", [(1, 1), (2, 0), (0.5, 0), (257, 0), (np.nan, 0), (-1, 1)])
def test_a_cell_holds_at_most_one_mark(planes):
    observations = np.zeros((4, 3, 3, 2))
    observations[2:, 1, 2] = planes
    with pytest.raises(InvalidBoardError, match=r"^row 2: cell 5 has the planes"):
        batch.from_planes(observations, "pettingzoo")


def test_the_wrong_layout():
    with pytest.raises(InvalidBoardError, match="exactly one"):
        batch.from_planes(np.zeros((1, 3, 3, 2)), "openspiel")
    with pytest.raises(InvalidBoardError, match=r"\(N, rows, cols, 2\), not \(1, 3, 3, 3\)"):
        batch.from_planes(np.zeros((1, 3, 3, 3)), "pgx")
    with pytest.raises(ValueError, match="openspiel, pettingzoo, pgx, openspiel_connect_four"):
        batch.from_planes(np.zeros((1, 3, 3, 2)), "gym")


def random_states(name, parameters, games):
    """Every state of some random games: its planes, and the actions that led to it."""
    game, rng = pytest.importorskip("pyspiel").load_game(name, parameters), random.Random(0)
    for _ in range(games):
        state = game.new_initial_state()
        while True:
            planes = np.reshape(state.observation_tensor(0), game.observation_tensor_shape())
            yield planes, state.history()
            if state.is_terminal() or not state.legal_actions():
                break
            state.apply_action(rng.choice(state.legal_actions()))


@pytest.mark.parametrize(
    ("name", "parameters", "shape"),
    [
        ("connect_four", {}, (6, 7)),
        ("connect_four", {"rows": 5, "columns": 4}, (5, 4)),
        ("gomoku", {"size": 6, "connect": 4}, (6, 6)),
        ("gomoku", {"size": 3, "connect": 3, "dims": 3}, (9, 3)),
    ],
)
def test_openspiels_other_layouts(name, parameters, shape):
    for planes, actions in random_states(name, parameters, 10):
        expected = np.zeros(shape, int)
        for ply, action in enumerate(actions):
            if name == "connect_four":
                action += (np.count_nonzero(expected[:, action] == 0) - 1) * shape[1]
            expected.flat[action] = (-1) ** ply
        for given in planes, planes.reshape(3, *shape):
            boards, players = batch.from_planes([given], f"openspiel_{name}")
            assert np.array_equal(boards, [expected])
            assert players.tolist() == [(-1) ** len(actions)]


@pytest.mark.parametrize(
    ("name", "parameters", "right", "wrong"),
    [
        ("connect_four", {"x_in_row": 6}, "openspiel_connect_four", "openspiel"),
        ("connect_four", {}, "openspiel_connect_four", "openspiel_gomoku"),
        ("gomoku", {"size": 6}, "openspiel_gomoku", "openspiel"),
        ("gomoku", {"size": 6}, "openspiel_gomoku", "pgx"),
        ("mnk", {"m": 7, "n": 6, "k": 4}, "openspiel", "openspiel_connect_four"),
        ("tic_tac_toe", {}, "openspiel", "openspiel_gomoku"),
    ],
)
def test_another_games_planes_are_refused_with_the_layout_that_fits(name, parameters, right, wrong):
    for planes, actions in random_states(name, parameters, 5):
        if 0 < len(actions) < 42:  # empty and full boards are alike in two of the layouts
            with pytest.raises(InvalidBoardError, match=f'not {wrong} planes.*"{right}"'):
                batch.from_planes([planes], wrong)
