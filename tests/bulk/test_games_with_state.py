"""Where marks do not give the position, the environments serve the game and batches refuse it."""

import pickle
import random

import numpy as np
import pytest

from fastttt import Board, GameOverError, InvalidBoardError, batch
from fastttt._rules import RULE_SETS

gymnasium = pytest.importorskip("gymnasium")

from fastttt.env import VectorEnv  # noqa: E402

NAME = "fastttt.env:TicTacToe-v0"
each_game = pytest.mark.parametrize("rules", [n for n, r in RULE_SETS.items() if r.has_state])


def random_game(rules, seed):
    rng, boards = random.Random(seed), [Board(rules=rules)]
    while not boards[-1].is_over:
        boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards


@each_game
@pytest.mark.parametrize("form", [lambda board: board, lambda board: board.notation])
def test_a_start_and_a_pickle_keep_the_state(rules, form):
    games = [random_game(rules, seed) for seed in range(3)]
    before, after = ([one for game in games for one in game[part]] for part in np.s_[:-1, 1:])
    env = gymnasium.make_vec(NAME, len(before), rules=rules)
    options = {"boards": list(map(form, before)), "players": [board.turn for board in before]}
    observations, info = env.reset(options=options)
    assert np.array_equal(observations, batch.to_planes(before))
    masks = [tuple(mask.nonzero()[0]) for mask in info["action_mask"]]
    assert masks == [board.legal_moves for board in before]

    env = pickle.loads(pickle.dumps(env))
    moves = [
        next(cell for cell in board.legal_moves if board.play(cell) == child)
        for board, child in zip(before, after, strict=True)
    ]
    assert env.step(moves)[2].tolist() == [board.is_over for board in after]
    assert pickle.loads(pickle.dumps(env))._games.boards() == after
    with pytest.raises(GameOverError):
        env.reset(options={"boards": form(after[-1]), "players": after[-1].turn})


def test_marks_alone_start_a_game_only_where_they_leave_no_doubt():
    env = VectorEnv(1, rules="vanishing")
    assert env.reset(options={"boards": [0] * 8 + [1]})[1]["player"] == -1
    with pytest.raises(InvalidBoardError, match="order"):
        env.reset(options={"boards": [1, 1, 0, -1, -1, 0, 0, 0, 0]})


@each_game
def test_the_opponent_beats_random_moves(rules):
    env, rng = VectorEnv(6, rules=rules, opponent="perfect"), np.random.default_rng(0)
    info, results = env.reset(seed=0)[1], []
    for _ in range(35):
        masks = info["action_mask"]
        _, rewards, ended, _, info = env.step((rng.random(masks.shape) + masks).argmax(axis=1))
        results += rewards[ended].tolist()
    assert len(results) > 3
    assert np.mean(results) < -0.6


def test_ultimates_picture_shows_the_active_and_the_won_boards():
    board = next(one for one in random_game("ultimate", 0) if len(set(one.small_winners)) == 3)
    env = gymnasium.make(NAME, rules="ultimate", render_mode="rgb_array")
    env.reset(options={"boards": board})
    pixels, looks = env.render(), {}
    for small, winner in enumerate(board.small_winners):
        y, x = (168 * third + 4 for third in divmod(small, 3))  # just inside its corner
        looks.setdefault((winner, small in board.active), set()).add(pixels[y, x].tobytes())
    assert len(looks) == len(set().union(*looks.values())) == 4


@each_game
def test_batches_refuse(rules):
    rows, cols = RULE_SETS[rules].usual_size
    calls = batch.values, batch.plies, batch.best_moves, batch.optimal_moves, batch.winners
    for call in [
        *(lambda call=call: call(np.zeros((1, rows, cols)), rules=rules) for call in calls),
        lambda: batch.values([Board(rules=rules)], rules=rules),
        lambda: batch.from_boards([Board(rules=rules)]),
        lambda: batch.from_boards([], rules=rules),
        lambda: batch.positions(rows, cols, rules=rules),
        lambda: batch.exploitability(batch.best_moves, rules=rules),
    ]:
        with pytest.raises(ValueError, match=f"only marks.*{rules}"):
            call()
