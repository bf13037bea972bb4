"""Labels random 5x5 positions, four in a row, on a Dask cluster.

    python examples/dask_labels.py labels.npz --count 2000
    python examples/dask_labels.py labels.npz --count 1000000 --scheduler tcp://HOST:8786

Needs numpy and dask[distributed], here and on every worker, and fastttt on the workers too.
"""

import argparse

import numpy as np
from dask.distributed import Client, LocalCluster

from fastttt import batch

SIDE, K, MARKS_EACH = 5, 4, 3  # too few marks for a line, so every arrangement is a position
TASK_SIZE = 250


def label(seed, count):
    """Runs on a worker, and makes its own boards, so that only results cross the network."""
    cells = np.zeros((count, SIDE * SIDE), np.int8)
    cells[:, : 2 * MARKS_EACH] = [1, -1] * MARKS_EACH
    boards = np.random.default_rng(seed).permuted(cells, axis=1).reshape(count, SIDE, SIDE)
    return boards, batch.values(boards, k=K)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--scheduler", help="its address (default: start a local cluster)")
    args = parser.parse_args()
    if args.count < 1:
        parser.error("--count must be at least 1")

    sizes = [min(TASK_SIZE, args.count - start) for start in range(0, args.count, TASK_SIZE)]
    if args.scheduler:
        results = gather(args.scheduler, sizes)
    else:
        # The engine releases the GIL, so one process with a thread for each core is enough.
        with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
            results = gather(cluster, sizes)

    boards, values = map(np.concatenate, zip(*results, strict=True))
    np.savez_compressed(args.output, boards=boards, values=values)
    losses, draws, wins = np.bincount(values + 1, minlength=3)
    print(f"{len(boards)} positions, X to move: {wins} wins, {draws} draws, {losses} losses")


def gather(cluster, sizes):
    with Client(cluster) as client:
        return client.gather(client.map(label, range(len(sizes)), sizes))


if __name__ == "__main__":
    main()
