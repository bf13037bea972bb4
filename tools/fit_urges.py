"""Fits the move ordering to the searches' choices, as a softmax over the candidate moves."""

import sys

import numpy as np
from samples import CROSSES, SHAPES, Floats, Samples, smoothing, terms_of_crosses
from scipy.optimize import minimize

URGE_PER_LOGIT = 16
MOST_SAMPLES = 60_000
DECIDED = 20_000
IDLE_CROSS, IDLE_URGE = 0x1111, 8


def fit_urges(samples: Samples) -> Floats:
    """The terms of the mover's crosses, then those of the other side's."""
    samples = samples[-MOST_SAMPLES:]
    had_choice = samples["is_candidate"][np.arange(len(samples)), samples["move"]] == 1
    samples = samples[had_choice & (samples["score"] > -DECIDED)]
    sample, cell = samples["is_candidate"].nonzero()  # one row for each move of each sample
    chosen = cell == samples["move"][sample]
    crosses = [samples["crosses"][sample, side, cell].astype(np.intp) for side in range(2)]
    terms, spread = terms_of_crosses("ONE"), smoothing()

    def loss(flat: Floats) -> tuple[float, Floats]:
        mover, waiter = (np.exp(terms @ (spread @ side)) for side in flat.reshape(2, -1))
        chance = mover[crosses[0]] * waiter[crosses[1]]
        chance /= np.bincount(sample, chance)[sample]
        by_cross = (np.bincount(side, chance - chosen, CROSSES) for side in crosses)
        slope = np.concatenate([spread.T @ (terms.T @ errors) for errors in by_cross])
        return 4 * flat @ flat - np.log(chance[chosen]).sum(), slope + 8 * flat

    start = np.zeros(2 * spread.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    print(f"urges: {found.fun / len(samples):.3f} nats a move", file=sys.stderr)
    sides: Floats = URGE_PER_LOGIT * found.x.reshape(2, -1) @ spread.T
    # Only differences matter, so count from an idle cell, and keep that above zero.
    sides[:, : SHAPES**2] += IDLE_URGE - (terms @ sides.T)[IDLE_CROSS][:, None]
    return sides
