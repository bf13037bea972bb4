"""The memory in which the engine keeps an environment's games."""

from __future__ import annotations

import numpy as np

from .._core.board import Board, is_classic
from .._native import ffi
from . import game_of
from .arrays import Array


class Games:
    """A ttt_env, and the two arrays that it points to. Pickles hold those arrays."""

    def __init__(self, empty: Board, level: float, random_states: Array, records: Array) -> None:
        # Its own copies, since an array that was unpickled may be read-only or unaligned.
        random_states, records = np.array(random_states), np.array(records, order="C")
        self._setting, self.arrays = (empty, level), (random_states, records)
        pointers = ffi.from_buffer("uint64_t[]", random_states), ffi.from_buffer(records)
        self.native = ffi.new("ttt_env *", (*game_of(empty), level, False, len(random_states), *pointers))

    @classmethod
    def blank(cls, empty: Board, level: float, count: int) -> Games:
        if is_classic(empty):
            return cls(empty, level, np.zeros(count, np.uint64), np.zeros((2, count), np.uint16))
        records = np.zeros((count, empty.rows * empty.cols + 2), np.uint8)
        return cls(empty, level, np.zeros(count, np.uint64), records)

    @classmethod
    def from_release_1_0(cls, empty: Board, level: float, words: Array) -> Games:
        """That release pickled a C struct for each game."""
        octets = words.view(np.uint8)
        is_over = octets[:, 10]
        if not is_classic(empty):
            cells, turns = octets[:, 24 : 24 + empty.rows * empty.cols], octets[:, 23]
            return cls(empty, level, words[:, 0], np.column_stack([cells, turns, is_over]))
        movers, waiters = words.view(np.uint16)[:, 6:].T
        o_moves = np.unpackbits(octets[:, 12:], axis=1).sum(axis=1) % 2
        sides = [movers + 512 * o_moves + 1024 * (is_over != 0), waiters + 512 * (1 - o_moves)]
        return cls(empty, level, words[:, 0], np.array(sides).astype(np.uint16))

    def copy(self) -> Games:
        return Games(*self._setting, *self.arrays)
