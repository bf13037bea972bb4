"""Tabular Q-learning by self-play, measured exactly as it learns.

    python examples/q_learning.py [plot.png]

Needs gymnasium and matplotlib.
"""

import sys

import numpy as np
from matplotlib.figure import Figure

from fastttt import batch
from fastttt.env import VectorEnv

GAMES, STEPS, STEPS_BETWEEN_TESTS = 256, 4000, 40
LEARNING_RATE, EXPLORATION, TEMPERATURE = 0.9, 0.9, 0.05

rng = np.random.default_rng(0)
q = np.zeros((3**9, 9))  # the worth of each move, for the side that makes it


def state_of(boards, players):
    """A number for each position, as the side to move sees it."""
    return (boards.reshape(-1, 9) * players[:, None] % 3) @ 3 ** np.arange(9)


def policy(boards, players):
    """A softmax of the table, over the free cells."""
    weights = np.exp(q[state_of(boards, players)] / TEMPERATURE) * (boards.reshape(-1, 9) == 0)
    return weights / weights.sum(axis=1, keepdims=True)


def train():
    """Yields the moves played so far, and the exploitability after them."""
    env = VectorEnv(GAMES)
    observations, info = env.reset(seed=0)
    states, legal = state_of(*batch.from_planes(observations, "pgx")), info["action_mask"]
    for step in range(STEPS + 1):
        if step % STEPS_BETWEEN_TESTS == 0:
            yield step * GAMES, batch.exploitability(policy)
        explores = rng.random((GAMES, 1)) < EXPLORATION
        preferences = np.where(explores, rng.random((GAMES, 9)), q[states])
        actions = np.where(legal, preferences, -np.inf).argmax(axis=1)
        played = legal.any(axis=1)  # a finished game spends this step on its reset
        moves = states[played], actions[played]

        observations, rewards, ended, _, info = env.step(actions)
        states, legal = state_of(*batch.from_planes(observations, "pgx")), info["action_mask"]
        # The next position is the opponent's, so its worth counts against the move.
        targets = np.where(ended, rewards, -np.where(legal, q[states], -np.inf).max(axis=1))
        q[moves] += LEARNING_RATE * (targets[played] - q[moves])


def plot(moves, results, path):
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    thousands = np.array(moves) / 1000
    axes.plot(thousands, [result.as_x for result in results], label="as X")
    axes.plot(thousands, [result.as_o for result in results], "--", label="as O")
    axes.set(
        title="Q-learning by self-play: what a best reply earns against it",
        xlabel="thousands of training steps",
        ylabel="exploitability (0 cannot be beaten)",
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    moves, results = zip(*train(), strict=True)
    for done, result in list(zip(moves, results, strict=True))[::10]:
        print(f"{done:7,} steps: exploitability {result.value:.3f}")
    plot(moves, results, sys.argv[1] if len(sys.argv) > 1 else "q_learning.png")
