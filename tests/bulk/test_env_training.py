"""Column actions, limits on steps, ways to restart, and pictures."""

import numpy as np
import pytest

from fastttt import Board, IllegalMoveError, batch
from fastttt._rules import RULE_SETS

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

from fastttt.env import VectorEnv  # noqa: E402

TIC_TAC_TOE, CONNECT_FOUR = "fastttt.env:TicTacToe-v0", "fastttt.env:ConnectFour-v0"


@pytest.mark.parametrize("opponent", [None, "random"])
@pytest.mark.parametrize("size", [(6, 7, 4), (3, 3, 3), (4, 1, 2), (7, 8, 5), (9, 10, 4)], ids=str)
def test_columns_are_their_landing_cells(size, opponent):
    count, rng, (rows, cols, _) = 21, np.random.default_rng(0), size
    game = {"rules": "gravity", "opponent": opponent}
    by_cells = VectorEnv(count, *size, **game)
    by_columns = VectorEnv(count, *size, actions="columns", **game)
    by_columns.reset(seed=0)
    landings = by_cells.reset(seed=0)[1]["action_mask"].reshape(count, rows, cols)
    for _ in range(120):
        columns = rng.integers(cols, size=count)  # a full one has its top cell, which is taken
        *found, info = by_columns.step(columns)
        *expected, cells = by_cells.step(landings.argmax(1)[range(count), columns] * cols + columns)
        landings = cells["action_mask"].reshape(count, rows, cols)
        assert all(map(np.array_equal, found, expected))
        assert np.array_equal(info["action_mask"], landings.sum(axis=1))


def test_connect_four():
    env = gymnasium.make(CONNECT_FOUR)
    assert (env.action_space.n, env.observation_space.shape) == (7, (6, 7, 2))
    env.reset()
    assert [env.step(3)[1:3] for _ in range(6)] == [(0, False)] * 6
    assert env.action_masks().tolist() == [True] * 3 + [False] + [True] * 3
    with pytest.raises(IllegalMoveError, match="columns run from 0 to 6"):
        env.step(7)
    assert env.step(3)[1:3] == (-1, True)
    env.reset()
    assert [env.step(column)[1] for column in (0, 0, 1, 1, 2, 2, 3)] == [0] * 6 + [1]
    check_env(env.unwrapped, skip_render_check=True)
    many = gymnasium.make_vec(CONNECT_FOUR, 2)
    many.reset(options={"boards": [0] * 42})
    with pytest.raises(IllegalMoveError, match="game 1: action 38 is off the board: columns"):
        many.step([0, 38])


def assert_same(found, expected):
    if isinstance(expected, dict):
        assert found.keys() == expected.keys()
        found, expected = [found[key] for key in expected], list(expected.values())
    if isinstance(expected, (list, tuple)) or getattr(expected, "dtype", None) == np.dtype(object):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("limit", [None, 1, 5])
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name", [TIC_TAC_TOE, CONNECT_FOUR])
def test_limits_and_restarts_are_as_in_gymnasiums_own_vector(name, mode, limit):
    ours = gymnasium.make_vec(name, 5, max_episode_steps=limit, autoreset_mode=mode, copy=False)
    theirs = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, max_episode_steps=limit)
    assert ours.metadata["autoreset_mode"] is mode
    assert_same(ours.reset(seed=0), theirs.reset(seed=0))
    ours.action_space.seed(0)
    for _ in range(40):
        actions = ours.action_space.sample()
        found = ours.step(actions)
        assert_same(found, theirs.step(actions))
        if mode is AutoresetMode.DISABLED and (is_over := found[2] | found[3]).any():
            with pytest.raises(gymnasium.error.ResetNeeded, match=f"game {is_over.argmax()} "):
                ours.step(actions)
            assert_same(*(env.reset(options={"reset_mask": is_over})[0] for env in (ours, theirs)))


@pytest.mark.parametrize("side", [3, 4])
def test_a_restart_within_the_step_draws_a_seat(side):
    env = VectorEnv(
        200, side, side, opponent="easy", autoreset_mode="SameStep", max_episode_steps=1
    )
    info = env.reset(seed=0)[1]
    observations, _, _, truncated, after = env.step(info["action_mask"].argmax(axis=1))
    assert truncated.all()
    assert np.array_equal(observations.sum(axis=(1, 2, 3)), after["player"] < 0)
    assert 60 < (after["player"] == info["player"]).sum() < 140


@pytest.mark.parametrize(
    "settings",
    [
        {"actions": "columns"},
        {"actions": "rows", "rules": "gravity"},
        {"max_episode_steps": 0},
        {"autoreset_mode": "Never"},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        VectorEnv(1, **settings)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_position_has_a_picture_of_its_own(rules):
    size = RULE_SETS[rules].usual_size
    one = gymnasium.make(
        TIC_TAC_TOE, rows=size[0], cols=size[1], rules=rules, render_mode="rgb_array"
    )
    many = VectorEnv(2, *size, rules=rules, render_mode="rgb_array")
    info, _ = one.reset()[1], many.reset()
    frames = [one.render()]
    for _ in range(5):
        cell = info["action_mask"].argmax()
        info, _ = one.step(cell)[-1], many.step([cell] * 2)
        frames.append(one.render())
        assert np.array_equal(many.render(), [frames[-1]] * 2)
    height, width, colours = np.shape(frames)[1:]
    assert (height % 2, width % 2, colours, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert len({frame.tobytes() for frame in frames}) == 6


def test_a_picture_shows_each_mark_in_its_cell():
    env = gymnasium.make(CONNECT_FOUR, render_mode="rgb_array")
    env.reset(), env.step(0), env.step(6)
    pixels = env.render()
    side = len(pixels) // 6
    middles = pixels[side // 2 :: side, side // 2 :: side]
    assert np.argwhere(middles[..., 2] < 255).tolist() == [[5, 0], [5, 6]]
    assert middles[5, 0, 1] < 100 < middles[5, 6, 1]  # red, and yellow


@pytest.mark.parametrize(("name", "rules"), [(TIC_TAC_TOE, "plain"), (CONNECT_FOUR, "gravity")])
def test_to_planes_gives_the_observations(name, rules):
    env = gymnasium.make_vec(name, 8, render_mode="ansi")
    env.reset(), env.action_space.seed(0)
    for _ in range(20):
        observations = env.step(env.action_space.sample())[0]
        boards = [Board(text, rules=rules) for text in env.render()]
        cells, players = batch.from_boards(boards, rules=rules)
        for given in (boards,), (cells,), (cells.reshape(8, -1) % 3, players):
            planes = batch.to_planes(*given)
            assert planes.dtype == np.int8
            assert np.array_equal(planes, observations)
