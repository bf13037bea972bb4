"""One game through gymnasium.make; start positions and rendering in both environments."""

import numpy as np
import pytest

from fastttt import Board, GameOverError, IllegalMoveError, InvalidBoardError, batch

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402

from fastttt.env import VectorEnv  # noqa: E402

NAME = "fastttt.env:TicTacToe-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("render_mode", [None, "ansi", "rgb_array"])
@pytest.mark.parametrize("settings", [{}, {"opponent": "easy"}, {"rows": 4, "cols": 5, "k": 3}])
def test_check_env(settings, render_mode):
    check_env(gymnasium.make(NAME, render_mode=render_mode, **settings).unwrapped)


@pytest.mark.parametrize("side", [3, 4])
def test_one_game_is_a_game_of_the_vector(side):
    one = gymnasium.make(NAME, rows=side, cols=side, opponent="easy")
    many = VectorEnv(1, side, side, opponent="easy")
    for seed in range(10):
        (seen, info), (expected, infos) = one.reset(seed=seed), many.reset(seed=seed)
        ended = False
        while not ended:
            assert np.array_equal(seen, expected[0])
            assert info["player"] == infos["player"][0]
            assert np.array_equal(one.unwrapped.action_masks(), infos["action_mask"][0])
            action = info["action_mask"].argmax()
            seen, reward, ended, _, info = one.step(action)
            expected, rewards, endings, _, infos = many.step([action])
            assert (reward, ended) == (rewards[0], endings[0])
        with pytest.raises(gymnasium.error.ResetNeeded):
            one.step(0)


def test_gymnasium_can_make_its_own_vector_of_single_games():
    env = gymnasium.make_vec(NAME, 2, "sync")
    env.reset(seed=0)
    assert env.step([0, 1])[-1]["player"].tolist() == [-1, -1]


def test_a_bad_action_in_one_game():
    env = gymnasium.make(NAME).unwrapped
    env.reset()
    with pytest.raises(IllegalMoveError, match="off the board"):
        env.step(9)
    with pytest.raises(TypeError, match="action"):
        env.step(0.5)
    assert env.step(np.array(4))[1:3] == (0, False)


def test_rendering():
    one, many = gymnasium.make(NAME, render_mode="ansi"), VectorEnv(2, render_mode="ansi")
    one.reset(), many.reset()
    for cell in 0, 3, 1, 4, 2:
        one.step(cell), many.step([cell, 8 - cell])
    assert one.render() == "X X X\nO O .\n. . ."
    assert many.render() == (one.render(), ". . .\n. O O\nX X X")
    assert VectorEnv(1).render() is None
    with pytest.raises(ValueError, match="render_mode"):
        VectorEnv(1, render_mode="human")


CELLS = [1, 1, 0, -1, -1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    "options",
    [
        {"boards": "XX./OO./...", "players": "O"},
        {"boards": Board("XX./OO./...", "O")},
        {"boards": [Board("XX./OO./...", "O")]},
        {"boards": CELLS, "players": -1},
        {"boards": [list("XX."), list("OO."), list("...")], "players": "o"},
        {"boards": np.reshape(CELLS, (1, 3, 3)) % 3, "players": np.array([-1])},
    ],
)
def test_one_game_from_a_position(options):
    env = gymnasium.make(NAME, opponent="perfect")
    assert env.reset(seed=0, options=options)[1]["player"] == -1
    assert env.step(5)[1:3] == (1, True)


@pytest.mark.parametrize("opponent", [None, "perfect"])
@pytest.mark.parametrize("size", [(3, 3, 3), (2, 4, 3)])
def test_every_position_as_a_start(size, opponent):
    boards = batch.positions(*size)[::7]
    boards = boards[batch.best_moves(boards, k=3) >= 0]
    env = VectorEnv(len(boards), *size, opponent=opponent)
    for players in None, np.resize([1, -1], len(boards)):
        observations, info = env.reset(options={"boards": boards, "players": players})
        turns = np.where(boards.sum(axis=(1, 2)), -1, 1) if players is None else players
        assert np.array_equal(info["player"], turns)
        assert np.array_equal(observations[..., 0], boards == turns[:, None, None])
        assert np.array_equal(observations[..., 1], boards == -turns[:, None, None])
        _, rewards, ended, _, info = env.step(batch.best_moves(boards, turns, k=3))
        assert np.array_equal(rewards[ended], batch.values(boards, turns, k=3)[ended])
        assert np.array_equal(info["player"][~ended], turns[~ended] * (1 if opponent else -1))


def test_starts_for_all_games_or_for_some():
    env = VectorEnv(2)
    assert env.reset(options={"boards": CELLS})[0].sum() == 8
    assert env.reset(options={"boards": "X../.../...", "players": [1, -1]})[0][
        :, 0, 0
    ].tolist() == [
        [1, 0],
        [0, 1],
    ]
    options = {"boards": ["XXX/OO./...", "XO./.../..."], "reset_mask": np.array([False, True])}
    assert env.reset(options=options)[0].sum(axis=(1, 2, 3)).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"boards": [CELLS, [1] * 3 + CELLS[3:]]}, GameOverError, "row 1: the game is over"),
        ({"boards": "XOX/XOO/OXX"}, GameOverError, "over"),
        ({"boards": [CELLS, [7] * 9]}, InvalidBoardError, "row 1: cell 0 is 7"),
        ({"boards": [CELLS] * 3}, InvalidBoardError, "shape"),
        ({"boards": np.zeros((2, 4, 4))}, InvalidBoardError, "shape"),
        ({"boards": ["." * 9] * 3}, ValueError, "one position, or 2"),
        ({"boards": "." * 16}, InvalidBoardError, "4x4"),
        ({"boards": Board.empty(3, 3, 2)}, InvalidBoardError, "k=2"),
        ({"players": [1, 0]}, ValueError, "row 1: players"),
        ({"players": [1, 1, 1]}, ValueError, "one side, or 2"),
    ],
)
def test_a_bad_start_changes_nothing(options, kind, message):
    env = VectorEnv(2, render_mode="ansi")
    env.reset(seed=5), env.step([0, 1])
    before = env.render()
    with pytest.raises(kind, match=message):
        env.reset(seed=6, options=options)
    assert (env.render(), env.np_random_seed) == (before, 5)


def test_make_hides_no_method_and_still_wants_a_reset_first():
    env = gymnasium.make("fastttt.env:TicTacToe-v0", render_mode="ansi")
    for call in env.render, lambda: env.step(0):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()
    env.reset(options={"boards": "X../.../..."})
    assert env.action_masks().tolist() == [False] + [True] * 8


def test_a_start_from_another_game_is_refused():
    env = gymnasium.make("fastttt.env:TicTacToe-v0")
    with pytest.raises(ValueError, match="rules='misere', and the games are 3x3 with k=3"):
        env.reset(options={"boards": Board(rules="misere")})
