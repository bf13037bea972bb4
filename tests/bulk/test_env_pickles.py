"""Environments that a release pickled play on as they did."""

import pickle

import numpy as np
import pytest
from support import ROOT

from fastttt import batch

pytest.importorskip("gymnasium")

from fastttt.env import VectorEnv


def fixture(release):
    return pickle.loads((ROOT / f"tests/fixtures/environments_{release}.pickle").read_bytes())


def test_release_1_0():
    for frozen, observations in fixture("1.0"):
        env = pickle.loads(frozen)
        for cell, expected in enumerate(observations):
            seen, *_, info = env.step([cell] * 4)
            assert seen.tobytes() == expected
            assert np.array_equal(info["player"], batch.from_planes(seen, "pgx")[1])


@pytest.mark.parametrize("is_saved_again", [False, True])
@pytest.mark.parametrize("release", ["1.1", "2.0"])
def test_later_releases(release, is_saved_again):
    saved = fixture(release)
    for frozen, steps in saved["playing"]:
        env = pickle.loads(frozen)
        env = pickle.loads(pickle.dumps(env)) if is_saved_again else env
        for actions, observations, *expected in steps:
            seen, *results, _ = env.step(actions)
            assert seen.tobytes() == observations
            assert np.array_equal(results, expected)
    assert pickle.loads(saved["never_reset"]).reset()[0].shape == (2, 4, 5, 2)


def test_a_pickle_names_nothing_private_and_keeps_the_users_attributes():
    env = VectorEnv(2, opponent="hard")
    env.reset()
    env.note = "mine"
    frozen = pickle.dumps(env)
    assert frozen.count(b"fastttt") == frozen.count(b"fastttt.env") == 1
    assert pickle.loads(frozen).note == "mine"


def test_a_later_format_is_refused():
    state = VectorEnv(2).__getstate__()
    state["_games"]["version"] += 1
    with pytest.raises(ValueError, match="later release"):
        VectorEnv.__new__(VectorEnv).__setstate__(state)
