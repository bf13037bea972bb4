"""Arrays, the environment, playouts and exploitability."""

import itertools
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from fastttt import Board, batch, playouts
from fastttt._bench.timing import Work
from fastttt._bulk.answers import classic_table
from fastttt._core.pool import _idle

COUNT = 1_000_000


@pytest.fixture(scope="module")
def boards():
    """Unfinished positions in a random order, with 2 for O, which suits NumPy's lookups best."""
    rows = batch.positions().reshape(-1, 9) % 3
    return np.random.default_rng(0).choice(rows[batch.best_moves(rows) >= 0], COUNT)


def on_boards(call, boards, note=""):
    return Work(f"batch.{call.__name__}{note}, a board", lambda: call(boards), COUNT)


def numpy_lookup(boards):
    """The fastest here of several ways to index a table of best moves. None checks its rows."""
    powers, rows = 3 ** np.arange(9), batch.positions().reshape(-1, 9) % 3
    table = np.zeros(3**9, np.int16)
    table[rows @ powers] = batch.best_moves(rows)

    def by_columns(part):
        index = part[:, 8].astype(np.int16)
        for cell in range(7, -1, -1):
            index *= 3
            index += part[:, cell]
        return index

    indexers = [
        by_columns,
        lambda part: part @ powers.astype(np.int16),
        lambda part: np.einsum("ij,j->i", part, powers.astype(np.int16)),
        lambda part: (part.astype(np.float32) @ powers.astype(np.float32)).astype(np.intp),
    ]

    def lookup(indexer, step):
        def run():
            starts = range(0, COUNT, step)
            return np.concatenate([table.take(indexer(boards[at : at + step])) for at in starts])

        return run

    def seconds(run):
        start = time.perf_counter()
        run()
        return time.perf_counter() - start

    ways = itertools.starmap(lookup, itertools.product(indexers, [8192, COUNT]))
    fastest = min(ways, key=lambda run: min(seconds(run) for _ in range(3)))
    assert (fastest() == batch.best_moves(boards)).all()
    return Work("the best NumPy table lookup", fastest, COUNT)


def test_best_moves_against_numpy(compare, boards):
    compare(on_boards(batch.best_moves, boards), numpy_lookup(boards))


def test_best_moves_against_a_copy(compare, boards):
    copy = Work("array.copy()", boards.copy, COUNT)
    compare(on_boards(batch.best_moves, boards), copy)


def test_best_moves_without_vectors(compare, boards):
    rival, table = numpy_lookup(boards), classic_table()
    table.use_vectors, before = False, table.use_vectors
    try:
        compare(on_boards(batch.best_moves, boards, " (portable path)"), rival)
    finally:
        table.use_vectors = before


@pytest.mark.parametrize("dtype", ["int64", "float32"])
def test_best_moves_on_wider_types(compare, boards, dtype):
    wide = boards.astype(dtype)
    copy = Work("array.copy()", wide.copy, COUNT)
    compare(on_boards(batch.best_moves, wide, f" ({dtype})"), copy)


@pytest.mark.parametrize("call", [batch.values, batch.winners])
def test_as_fast_as_best_moves(compare, boards, call):
    """The tenth to spare is for noise, since all three run the same loop."""
    compare(on_boards(call, boards), on_boards(batch.best_moves, boards))


@pytest.mark.parametrize(
    ("name", "peers_name", "games"),
    [
        ("TicTacToe", "tic_tac_toe", 1024),
        ("TicTacToe", "tic_tac_toe", 65_536),
        ("ConnectFour", "connect_four", 4096),
    ],
)
def test_environment_steps(compare, name, peers_name, games):
    """Both replay the same random legal moves, and both reset a finished game on its next step."""
    pgx, jax = pytest.importorskip("pgx"), pytest.importorskip("jax")
    env = pytest.importorskip("gymnasium").make_vec(f"fastttt.env:{name}-v0", games, copy=False)
    steps, rng = max(32, 2**19 // games), np.random.default_rng(0)
    info, actions = env.reset()[1], []
    for _ in range(steps):
        actions.append((rng.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1))
        info = env.step(actions[-1])[-1]

    def step_ours():
        for moves in actions:
            observations = env.step(moves)[0]
        return observations

    peer = pgx.make(peers_name)
    fresh = peer.init(jax.random.PRNGKey(0))  # one start for all spares pgx its random keys
    start = jax.vmap(lambda _: fresh)(np.arange(games))
    on_device = [jax.numpy.asarray(moves, "int32") for moves in actions]

    @jax.jit
    @jax.vmap
    def step(state, move):
        return jax.lax.cond(state.terminated, lambda: fresh, lambda: peer.step(state, move))

    def step_pgx():
        state = start
        for moves in on_device:
            state = step(state, moves)
        return state.observation.block_until_ready()

    env.reset()
    assert np.array_equal(step_ours(), step_pgx())
    ours = Work(
        f"a step of {name}, {games:,} games, CPU a game", step_ours, games * steps, env.reset
    )
    rival = Work("pgx with jit and vmap", step_pgx, games * steps)
    compare(ours, rival, clock=time.process_time)


def test_two_threads(compare):
    """Each run starts from empty tables."""
    cells = np.tile([1, -1] * 4 + [0] * 28, (2000, 1))
    boards = np.random.default_rng(0).permuted(cells, axis=1)
    boards = boards[[not has_four(board) for board in boards.reshape(-1, 6, 6)]]

    def on(threads):
        name = f"batch.values on 6x6, k=4, threads={threads}, a board"
        search = partial(batch.values, boards, k=4, threads=threads)
        return Work(name, search, len(boards), _idle[False].clear)

    assert np.array_equal(on(2).run(), on(1).run())
    compare(on(2), on(1))


def test_what_two_cores_give(compare):
    """The ceiling for the row above: threads that share nothing, with no table and equal work."""

    def on(threads):
        def run():
            with ThreadPoolExecutor(threads) as pool:
                return list(pool.map(playouts, [Board.empty(6, 6, 4)] * 2, [200_000] * 2))

        return Work(f"playouts on 6x6, threads={threads}, a game", run, 400_000)

    compare(on(2), on(1))


def has_four(board):
    try:
        return Board(board, k=4).is_over
    except ValueError:
        return True


def test_playouts(compare):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("tic_tac_toe")
    state, rollouts = game.new_initial_state(), pyspiel.RandomRolloutEvaluator(20_000, 0)
    # A tree search of one simulation does nothing but roll out the root, all in C++.
    search = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 100, False, 0, False).mcts_search
    x_wins, o_wins, _ = playouts(Board(), COUNT, rng=0)
    assert search(state).total_reward == pytest.approx((x_wins - o_wins) / COUNT, abs=0.03)
    ours = Work("playouts on 3x3, a game", lambda: playouts(Board(), COUNT), COUNT)
    rival = Work("OpenSpiel's C++ rollouts", lambda: search(state), 20_000)
    compare(ours, rival, clock=time.process_time)


def uniform(boards, players):
    free = boards.reshape(-1, 9) == 0
    return free / free.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("language", ["Python", "C++"])
def test_exploitability(compare, language):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    game = pyspiel.load_game("tic_tac_toe")
    if language == "Python":
        measure, played = exploitability.exploitability, policy.UniformRandomPolicy(game)
    else:
        measure, played = pyspiel.exploitability, pyspiel.UniformRandomPolicy(game)
    found = []
    ours = Work("exploitability of the uniform policy", lambda: batch.exploitability(uniform))
    rival = Work(f"OpenSpiel's, in {language}", lambda: found.append(measure(game, played)))
    compare(ours, rival)
    assert ours.run().value == pytest.approx(found[0])


def test_listing_and_valuing_4x4(measure, report):
    """In a process of its own, for a cold table and a true peak of memory."""
    program = """if True:
        import sys
        from fastttt import batch
        assert len(batch.values(batch.positions(4, 4, unique=True))) == 1_217_977
        if sys.platform == "linux":  # getrusage would count the parent's peak too
            print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    """
    outputs = []

    def run():
        outputs.append(subprocess.check_output([sys.executable, "-c", program]))

    name = "listing and valuing the 1,217,977 distinct 4x4 positions"
    measure(Work(name, run), rounds=1)
    if outputs[0]:
        mebibytes = int(outputs[0]) / 1024
        report("its peak memory", f"{mebibytes:.0f} MiB")
