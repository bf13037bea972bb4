"""Writes and checks the proofs of empty boards, or estimates what one would cost.

    python benchmarks/proofs.py 7x7 7x8 7x9 8x8 4x4x4     beside the time to solve
    python benchmarks/proofs.py 6x11 --workers 2          in parts; it goes on after a kill
    python benchmarks/proofs.py 9x9 --estimate 600        from 600 s of sampled parts

Times are CPU time. With --workers they include earlier runs that were killed.
"""

import argparse
import gzip
import random
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import process_time

from fastttt import Board, Engine, proof
from fastttt._proof import plans, tasks

SAMPLE_NODES = 250_000  # a sampled part that takes more is split


def board_of(size, k):
    sides = [int(side) for side in size.split("x")]
    if len(sides) == 3:
        return Board.empty(sides[0] ** 2, sides[0], rules="cube")
    return Board.empty(*sides, k)


def timed(call, *arguments, **options):
    start = process_time()
    return call(*arguments, **options), process_time() - start


def write_in_parts(board, path, engine, workers):
    """Returns the seconds of this run and all before it, which a file keeps count of."""
    ledger = path.with_suffix(".seconds")
    start = process_time() - (float(ledger.read_text() or 0) if ledger.exists() else 0)

    def record(_):
        ledger.write_text(f"{process_time() - start:.1f}")

    if not path.exists():
        with ThreadPoolExecutor(workers) as pool:
            proof.write(board, path, engine=engine, executor=pool, progress=record)
    return float(ledger.read_text())


def measure(size, board, args):
    path = args.folder / f"{size}-k{board.k}.proof.gz"
    if args.workers:
        solving, writing = "", write_in_parts(board, path, Engine(args.memory), args.workers)
    else:
        solving = f"solve {timed(Engine(args.memory).solve, board)[1]:.3f} s, "
        _, writing = timed(proof.write, board, path, engine=Engine(args.memory))
    (checked, outcome), checking = timed(proof.check, path)
    assert checked == board
    return (
        f"{outcome}: {solving}solve and write {writing:.3f} s, "
        f"{path.stat().st_size:,} bytes, check {checking:.3f} s"
    )


def sample(board, rng, make_engine):
    """Knuth's estimate of a draw's seconds and bytes: one random path down the tree of parts.

    Each part on it counts for all those that it was picked among. The likelier moves cost the
    most, so they are picked more often and count for less. None if the path meets a win.
    """
    weight, seconds = 1, 0
    while True:
        moves, _ = plans.split(board, "X")
        chances = [1 / rank for rank in range(1, len(moves) + 1)]
        [(move, chance)] = rng.choices(list(zip(moves, chances, strict=True)), chances)
        board, weight = board.play(move), weight * sum(chances) / chance
        if board.is_over:
            return None
        (data, _), spent = timed(
            tasks.prove_part, board, "X", make_engine, SAMPLE_NODES, float("inf")
        )
        seconds += weight * spent
        letter = gzip.decompress(data)[:1]
        if letter != b"?":
            return (seconds, weight * len(data)) if letter == b"O" else None
        board = board.play(plans.split(board, "X")[0][0])


def estimate(board, args):
    rng, samples = random.Random(1), []
    end = process_time() + args.estimate
    while process_time() < end:
        samples.append(sample(board, rng, lambda: Engine(args.memory)))
    seconds, sizes = zip(*filter(None, samples), strict=True)
    error = statistics.pstdev(seconds) / len(seconds) ** 0.5
    return (
        f"if a draw, about {statistics.mean(seconds):.3g} s (standard error {error:.2g}) and "
        f"{statistics.mean(sizes):.2g} bytes, from {len(seconds)} paths; "
        f"{samples.count(None)} more met a win for X, which a better defence would have to avoid"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="+", metavar="SIZE", help="such as 8x8 or 4x4x4")
    parser.add_argument("-k", type=int, default=5)
    parser.add_argument("--memory", type=float, default=128, metavar="MIB")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--estimate", type=float, metavar="SECONDS")
    args = parser.parse_args()
    for size in args.sizes:
        board = board_of(size, args.k)
        result = estimate(board, args) if args.estimate else measure(size, board, args)
        print(f"{size}, k={board.k}: {result}", flush=True)


if __name__ == "__main__":
    main()
