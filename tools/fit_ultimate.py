"""Fits the network of csrc/search/ultimate_net.h to samples of ultimate_games.c, and prints it."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, embedding_bag

PLACES, SQUARES, SIDE_BITS, TURNS, IMAGES, LANES = 9, 81, 25, 20, 8, 32
FIRST_TURN = PLACES * SIDE_BITS
SAMPLE = np.dtype(
    [
        ("features", "<u4", (2, PLACES)),
        ("moves", "<u2", PLACES),
        ("turn", "u1"),
        ("best", "u1"),
        ("value", "<f4"),
    ]
)
BATCH, HELD_OUT, PRIOR_SHARE = 1024, 16384, 0.05
# For each table: its rows, what stands for 1 in C, and the limit that keeps a rating in 16 bits.
TABLES = {
    "FEATURE_ROWS": (FIRST_TURN + TURNS, 512, 1.98),
    "VALUE_ROWS": (TURNS, 4096, 1.98),
    "PRIOR_ROWS": (SQUARES, 4096, 1.98),
}


def feature_images() -> Tensor:
    """What each feature becomes under each symmetry."""
    grid = np.arange(PLACES).reshape(3, 3)
    columns = []
    for moved in (np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)):
        bits = [*moved, *(moved + PLACES), *range(2 * PLACES, SIDE_BITS)]
        turns = [FIRST_TURN + first + board for first in (0, 10) for board in (*moved, PLACES)]
        columns.append([PLACES * bit + board for bit in bits for board in moved] + turns)
    return torch.tensor(columns).T.contiguous()


FEATURE_IMAGES = feature_images()


def bits_of(words: np.ndarray, count: int) -> np.ndarray:
    """The low bits of each small board's word, in the order of the features."""
    octets = np.ascontiguousarray(words)[..., None].view(np.uint8)
    bits = np.unpackbits(octets, axis=-1, count=count, bitorder="little")
    return bits.swapaxes(-1, -2).reshape(len(words), -1).view(bool)


def add_rows(rows: Tensor, chosen: np.ndarray) -> Tensor:
    """`chosen @ rows` for a matrix of few ones, in a fraction of the time."""
    ones = np.flatnonzero(chosen)
    starts = np.searchsorted(ones, np.arange(0, chosen.size, chosen.shape[1]))
    columns = torch.from_numpy(ones % chosen.shape[1])
    return embedding_bag(columns, rows, torch.from_numpy(starts), mode="sum")


class Hidden(torch.autograd.Function):
    """The hidden layer. It takes several times as long with torch's own gradient."""

    @staticmethod
    def forward(context, rows: Tensor, inputs: np.ndarray) -> Tensor:
        context.inputs, context.sums = inputs, add_rows(rows.detach(), inputs).clamp_(0, 1)
        return context.sums.square()

    @staticmethod
    def backward(context, slopes: Tensor) -> tuple[Tensor, None]:
        # The fraction of a clipped sum is 0, and so is its slope.
        return add_rows(context.sums.frac_().mul_(slopes), context.inputs.T.copy()).mul_(2), None


def losses(weights: list[Tensor], samples: np.ndarray) -> tuple[Tensor, Tensor]:
    """How far off the values are, and the priors."""
    rows, values, priors = (
        table.index_select(0, images.flatten()).view(-1, IMAGES, 2, LANES).transpose(1, 2)
        for table, images in zip(
            weights,
            (FEATURE_IMAGES, FEATURE_IMAGES[FIRST_TURN:] - FIRST_TURN, FEATURE_IMAGES[:SQUARES]),
            strict=True,
        )
    )
    turn = torch.from_numpy(samples["turn"].astype(np.int64)) - FIRST_TURN
    best = torch.from_numpy(samples["best"].astype(np.int64))
    value = torch.from_numpy(samples["value"].copy())
    is_turn = np.eye(TURNS, dtype=bool)[turn]
    inputs = np.hstack([bits_of(samples["features"], SIDE_BITS), is_turn])
    matrix = torch.cat([rows[:FIRST_TURN], rows[:FIRST_TURN].flip(1), rows[FIRST_TURN:]])
    outputs = Hidden.apply(matrix.flatten(1), inputs) @ torch.cat([values, priors]).flatten(1).T
    ratings, logits = outputs.split([TURNS, SQUARES], 1)
    rating = ratings.gather(1, turn[:, None])[:, 0]
    is_move = torch.from_numpy(bits_of(samples["moves"], PLACES))
    # Where all moves lose, the search's choice means little.
    matters = is_move.gather(1, best[:, None])[:, 0] & (value > 0.01)
    surprise = cross_entropy(logits.where(is_move, -30), best, reduction="none")
    least = torch.nn.functional.binary_cross_entropy(value, value)
    return binary_cross_entropy_with_logits(rating, value) - least, (surprise * matters).mean()


def fit(weights: list[Tensor], samples: np.ndarray, steps: int, rng: np.random.Generator) -> None:
    held_out, samples = samples[-HELD_OUT:], samples[:-HELD_OUT]
    optimiser = torch.optim.Adam(weights, betas=(0.9, 0.99), fused=True)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.006 * min((step + 1) / 100, 1 - step / steps)
        value_loss, prior_loss = losses(weights, samples[rng.integers(len(samples), size=BATCH)])
        optimiser.zero_grad()
        torch.autograd.backward(value_loss + PRIOR_SHARE * prior_loss)
        optimiser.step()
        for table, (_, _, limit) in zip(weights, TABLES.values(), strict=True):
            table.data.clamp_(-limit, limit)
    for name, part in ("fitted", samples[-HELD_OUT:]), ("held out", held_out):
        print(name, *(f"{loss.item():.4f}" for loss in losses(weights, part)), file=sys.stderr)


def print_array(kind: str, name: str, numbers: Tensor) -> None:
    print(f"static const {kind} {name}{''.join(f'[{size}]' for size in numbers.shape)} = {{")
    for row in numbers.tolist():
        print(str(row).replace(" ", "").replace("[", "{").replace("]", "}") + ",")
    print("};")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("state", type=Path, help="of the fit, to go on from and to update")
    parser.add_argument("seed", type=int)
    parser.add_argument("steps", type=int)
    parser.add_argument("samples", type=Path, nargs="*")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    weights = [0.04 * torch.randn(rows, 2, LANES) for rows, _, _ in TABLES.values()]
    weights[0][FIRST_TURN:] += 0.3  # so that every neuron starts alive
    if options.state.exists():
        weights = torch.load(options.state)
    if options.steps:
        samples = np.concatenate([np.fromfile(path, SAMPLE) for path in options.samples])
        weights = [table.requires_grad_() for table in weights]
        fit(weights, samples, options.steps, np.random.default_rng(options.seed))
    torch.save(weights, options.state)
    print("/* Written by tools/train_ultimate.sh. */\n/* clang-format off */")
    print_array("uint8_t", "FEATURE_IMAGES", FEATURE_IMAGES)
    for table, (name, (_, one, _)) in zip(weights, TABLES.items(), strict=True):
        print_array("_Alignas(CACHE_LINE) int16_t", name, (table * one).round().int())


if __name__ == "__main__":
    main()
