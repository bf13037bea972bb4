"""Reads the positions that self_play.c wrote, and names the weights that each cross adds up."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

Floats = NDArray[np.float64]
Samples = NDArray[np.void]

CELLS = 225
SHAPE_NAMES = (
    *("DEAD", "ONE", "OPEN_ONE", "TWO", "OPEN_TWO", "WIDE_TWO", "WIDEST_TWO"),
    *("THREE", "OPEN_THREE", "WIDE_THREE", "FOUR", "OPEN_FOUR", "FIVE"),
)
SHAPES = len(SHAPE_NAMES)
CROSSES = SHAPES << 12
TERMS = SHAPES * SHAPES + 2 * SHAPES  # the strongest two shapes together, the third, the fourth
SCORE_PER_LOGIT = 200
HINDSIGHT = 0.6  # how much of a position's worth is taken from how the game went on

SAMPLE = np.dtype(
    [
        ("score", "i2"),
        ("move", "i2"),
        ("link", "i2"),
        ("threats", "i2", 2),
        ("crosses", "u2", (2, CELLS)),
        ("is_candidate", "i2", CELLS),
    ]
)


def read(paths: list[str]) -> Samples:
    return np.concatenate([np.fromfile(path, SAMPLE) for path in paths])


def chances(samples: Samples) -> Floats:
    """The mover's chance of winning, by its own search and by the searches that followed."""
    chance: Floats = expit(samples["score"] / SCORE_PER_LOGIT)
    for later, link in reversed(list(enumerate(samples["link"].tolist()))):
        if link:
            hindsight = 0.5 + link * (chance[later] - 0.5)
            chance[later - 1] += HINDSIGHT * (hindsight - chance[later - 1])
    return chance


def terms_of_crosses(weakest: str) -> sparse.csr_array:
    """A row for each cross, which is empty unless the cross has a shape of `weakest` or above."""
    crosses = np.arange(1, CROSSES)
    shapes = -np.sort(-((crosses[:, None] >> np.arange(0, 16, 4)) & 15), axis=1)
    counted = (shapes[:, 0] >= SHAPE_NAMES.index(weakest)) & (shapes[:, 0] < SHAPES)
    first, second, third, fourth = shapes[counted].T
    columns = [first * SHAPES + second, SHAPES**2 + third, SHAPES**2 + SHAPES + fourth]
    rows = np.tile(crosses[counted], 3)
    entries = np.ones(len(rows), np.float32), (rows, np.concatenate(columns))
    return sparse.csr_array(entries, shape=(CROSSES, TERMS))


def smoothing() -> Floats:
    """Maps free parameters to terms. A pair of shapes starts from what each is worth alone,
    so that a rare pair gets a sensible weight."""
    alone = np.zeros((TERMS, 2 * SHAPES))
    pairs = np.arange(SHAPES**2)
    alone[pairs, pairs // SHAPES] = alone[pairs, SHAPES + pairs % SHAPES] = 5
    return np.hstack([np.eye(TERMS), alone])
