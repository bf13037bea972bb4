import copy
import os
import pickle
import signal
import threading

import numpy as np
import pytest
from support import run_python

from fastttt import Board, IllegalMoveError, batch
from fastttt._rules import RULE_SETS

gymnasium = pytest.importorskip("gymnasium")

from fastttt.env import VectorEnv  # noqa: E402

LEVELS = ["random", "easy", "medium", "hard", "perfect"]


def random_moves(info, rng):
    return (rng.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1)


def history(env, seed, steps=12):
    """The observations of each game, when it always takes its first free cell."""
    observations, info = env.reset(seed=seed)
    seen = [observations.copy()]
    for _ in range(steps):
        observations, *_, info = env.step(info["action_mask"].argmax(axis=1))
        seen.append(observations.copy())
    return np.stack(seen, axis=1)


def planes_of(board):
    planes = [[mark == board.turn, mark not in (None, board.turn)] for mark in board]
    return np.reshape(planes, (board.rows, board.cols, 2))


# As bits of each width, at their limits, and as boards.
GAMES = [("plain", *size) for size in [(3, 3, 3), (3, 3, 2), (2, 3, 3), (1, 2, 2), (1, 16, 8)]]
GAMES += [("plain", *size) for size in [(4, 4, 3), (8, 8, 3), (9, 8, 3), (2, 9, 9)]]
GAMES += [("gravity", 16, 1, 2), ("gravity", 8, 8, 4), ("misere", 3, 5, 3), ("cube", 9, 3, 3)]
GAMES += [(name, *rules.usual_size, None) for name, rules in RULE_SETS.items()]


@pytest.mark.parametrize("opponent", [None, "random", "easy"])
@pytest.mark.parametrize("game", dict.fromkeys(GAMES), ids=str)
def test_games_follow_the_rules(game, opponent):
    (rules, *size), count, rng = game, 19, np.random.default_rng(0)
    empty, env = (
        Board.empty(*size, rules=rules),
        VectorEnv(count, *size, rules=rules, opponent=opponent),
    )

    def after_reply(board, planes):
        if opponent is None or board.is_over:
            return board
        (cell,) = [cell for cell in board.legal_moves if planes.reshape(-1, 2)[cell].any()]
        return board.play(cell)

    def new_game(planes):
        return after_reply(empty, planes) if planes.any() else empty

    observations, info = env.reset(seed=0)
    boards, over = list(map(new_game, observations)), [False] * count
    for _ in range(36):
        anywhere = rng.integers(size[0] * size[1], size=count)
        actions = np.where(rng.random(count) < 0.02, anywhere, random_moves(info, rng))
        observations, rewards, ended, truncated, info = env.step(actions)
        assert observations in env.observation_space
        assert not truncated.any()
        for game, (board, planes) in enumerate(zip(boards, observations, strict=True)):
            if over[game]:
                board, reward, over[game] = new_game(planes), 0, False
            elif actions[game] not in board.legal_moves:
                reward, over[game] = -1, True
            else:
                mover, board = board.turn, after_reply(board.play(actions[game]), planes)
                reward, over[game] = {None: 0, mover: 1}.get(board.winner, -1), board.is_over
            boards[game] = board
            assert (rewards[game], ended[game]) == (reward, over[game])
            assert (planes == planes_of(board)).all()
            assert info["player"][game] == (1 if board.turn == "X" else -1)
            legal = () if over[game] else board.legal_moves
            assert tuple(info["action_mask"][game].nonzero()[0]) == legal


@pytest.mark.parametrize("size", [(3, 3), (5, 5), (9, 9)])
def test_a_game_is_the_same_in_any_block(size):
    games = history(VectorEnv(600, *size, opponent="random"), 0)
    seeds = [0, 255, 256, 583, 584, 599]
    assert np.array_equal(history(VectorEnv(6, *size, opponent="random"), seeds), games[seeds])


def mean_reward(env, policy, steps=60):
    observations, info = env.reset(seed=1)
    results = []
    for _ in range(steps):
        observations, rewards, ended, _, info = env.step(policy(observations, info))
        results += rewards[ended].tolist()
    return np.mean(results), set(results)


def test_each_level_is_stronger_than_the_last():
    rng = np.random.default_rng(0)
    found = [
        mean_reward(VectorEnv(2000, opponent=level), lambda _, info: random_moves(info, rng))
        for level in LEVELS
    ]
    means = [mean for mean, _ in found]
    assert means == sorted(means, reverse=True)
    assert found[-1][1] == {-1, 0}


def test_best_moves_can_be_passed_straight_to_step():
    def policy(observations, info):
        return batch.best_moves(*batch.from_planes(observations, "pgx"))

    assert mean_reward(VectorEnv(200, opponent="perfect"), policy)[1] == {0}
    assert mean_reward(VectorEnv(200, opponent="random"), policy)[1] == {0, 1}


@pytest.mark.parametrize("side", [3, 4])
def test_the_seat_is_drawn_at_each_reset(side):
    env = VectorEnv(1000, side, side, opponent="random")
    first = env.reset(seed=0)[0].any(axis=(1, 2, 3))
    second = env.reset()[0].any(axis=(1, 2, 3))
    assert 400 < first.sum() < 600
    assert 400 < (first == second).sum() < 600


@pytest.mark.parametrize("opponent", LEVELS)
@pytest.mark.parametrize("side", [3, 7])
def test_a_seed_fixes_each_game(side, opponent):
    env = VectorEnv(6, side, side, opponent=opponent)
    games, next_games = history(env, 10), history(env, None)
    assert env.np_random_seed == 10
    assert not np.array_equal(games, next_games)
    assert np.array_equal(history(env, 10), games)
    assert np.array_equal(history(env, None), next_games)
    pair = VectorEnv(2, side, side, opponent=opponent)
    assert np.array_equal(history(pair, [15, 12]), games[[5, 2]])


@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.parametrize(
    ("actions", "kind", "message"),
    [
        ([0, 1, 16], IllegalMoveError, "game 2: action 16 is off the board"),
        ([0, -1, 0], IllegalMoveError, "game 1: action -1"),
        ([0, 0, 2**32], IllegalMoveError, "game 2"),
        (np.array([0, 2**64 - 1, 0], np.uint64), IllegalMoveError, "game 1"),
        ([0, 1], ValueError, r"shape \(3,\)"),
        ([0, 1, 0.5], TypeError, "integers"),
        ([True, False, True], TypeError, "integers"),
        (None, TypeError, "actions"),
    ],
)
def test_a_bad_action_moves_no_game(side, actions, kind, message):
    env, twin = (VectorEnv(3, side, side, opponent="easy", copy=False) for _ in range(2))
    observations, expected = env.reset(seed=0)[0], twin.reset(seed=0)[0]
    with pytest.raises(kind, match=message):
        env.step(actions)
    assert np.array_equal(observations, expected)
    assert np.array_equal(env.step([5, 6, 7])[0], twin.step([5, 6, 7])[0])


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "u8", "i8"])
def test_actions_of_any_integer_type_and_stride(dtype):
    env = VectorEnv(3)
    env.reset()
    info = env.step(np.arange(9).astype(dtype)[::-3])[-1]
    assert info["action_mask"].argmin(axis=1).tolist() == [8, 5, 2]


def test_ctrl_c_moves_no_game():
    env = VectorEnv(50_000, 7, 7, opponent="perfect")
    env.reset(seed=0, options={"players": "X"})  # the opponent has nothing to do yet
    before = pickle.dumps(env)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        env.step(np.full(50_000, 24))
    signal.signal(signal.SIGINT, handler)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("copies", [True, False])
@pytest.mark.parametrize("side", [3, 4])
def test_changing_the_results_harms_no_game(side, copies):
    env, twin = VectorEnv(5, side, side, copy=copies), VectorEnv(5, side, side)
    first, _ = env.reset()
    twin.reset()
    for cell in range(9):
        *arrays, info = env.step([cell] * 5)
        *expected, expected_info = twin.step([cell] * 5)
        assert np.shares_memory(arrays[0], first) != copies
        pairs = zip([*arrays, *info.values()], [*expected, *expected_info.values()], strict=True)
        for array, same in pairs:
            assert np.array_equal(array, same)
            array.fill(77)
            if array.flags.owndata:
                array.resize(0, refcheck=False)
            array.flags.writeable = False
        env.num_envs = 10**6


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_reset_refuses_an_unknown_option(make):
    env = make("fastttt.env:TicTacToe-v0")
    env.reset(seed=3)
    with pytest.raises(ValueError, match="no option 'board'; it knows boards"):
        env.reset(seed=4, options={"board": "X../.../..."})
    assert env.np_random_seed == 3


FORK_IN_A_STEP = """
import os, signal, threading, time
from fastttt.env import VectorEnv
env = VectorEnv(50_000, 7, 7, opponent="perfect")
env.reset(options={"players": "X"})
threading.Thread(target=env.step, args=[[24] * 50_000], daemon=True).start()
time.sleep(0.3)
if not os.fork():
    signal.alarm(30)
    os._exit(int(env.reset(options={"players": "X"})[0].any()))
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""

if hasattr(os, "fork"):

    def test_a_child_forked_during_a_step_plays_on():
        assert run_python("-c", FORK_IN_A_STEP).returncode == 0


def test_reset_mask_restarts_only_its_games():
    env, options = VectorEnv(3), {"reset_mask": np.array([False, True, False])}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.reset(options=options)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0, 0])
    env.reset()
    env.step([0, 0, 0])
    assert env.reset(options=options)[0].sum(axis=(1, 2, 3)).tolist() == [1, 0, 1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(clone):
    env = VectorEnv(20, 4, 4, opponent="medium", copy=False)
    env.reset(seed=3)
    other = clone(env)
    for cell in range(16):
        assert np.array_equal(env.step([cell] * 20)[0], other.step([cell] * 20)[0])


@pytest.mark.parametrize("copies", [True, False])
def test_under_gymnasiums_wrappers(copies):
    wrappers = gymnasium.wrappers.vector
    env = gymnasium.make_vec("fastttt.env:TicTacToe-v0", num_envs=4, copy=copies)
    assert isinstance(env, VectorEnv)
    env = wrappers.RecordEpisodeStatistics(env)
    env = wrappers.NormalizeReward(wrappers.ClipReward(env, 0, 1))
    env = wrappers.DtypeObservation(wrappers.FlattenObservation(env), np.float32)
    env = wrappers.DictInfoToList(wrappers.NormalizeObservation(env))
    env.reset(seed=0)
    for _ in range(2):
        for cell in 0, 3, 1, 4, 2:
            observations, _, ended, _, infos = env.step(np.full(4, cell))
        assert observations.shape == (4, 18)
        assert ended.all()
        assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [(1, 5)] * 4
        infos = env.step(env.action_space.sample())[-1]
        masks = tuple(info["action_mask"] for info in infos)
        assert np.all(masks)
        assert env.action_space.sample(mask=masks) in env.action_space
    env.close()


@pytest.mark.parametrize(
    ("make", "kind", "message"),
    [
        (lambda: VectorEnv(0), ValueError, "num_envs must be at least 1"),
        (lambda: VectorEnv(10**12), ValueError, "num_envs must be at most"),
        (lambda: VectorEnv(2.0), TypeError, "num_envs"),
        (lambda: VectorEnv(2, 21, 21), ValueError, "limit is 20"),
        (lambda: VectorEnv(2, opponent="best"), ValueError, "opponent must be one of"),
        (lambda: VectorEnv(2).reset(seed=-1), ValueError, "seed must be at least 0"),
        (lambda: VectorEnv(2).reset(seed=[1]), ValueError, "2 items"),
        (lambda: VectorEnv(2).reset(options={"reset_mask": [1, 0]}), TypeError, "reset_mask"),
    ],
)
def test_bad_arguments(make, kind, message):
    with pytest.raises(kind, match=message):
        make()
