"""The memory in which the engine keeps an environment's games, and the calls that move them."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from .._arguments import brief
from .._core.board import Board
from .._core.limits import run
from .._errors import IllegalMoveError, check
from .._native import ffi, lib
from .arrays import Array

Info = dict[str, Any]

_INT8, _INT64, _BOOL = np.dtype(np.int8), np.dtype(np.int64), np.dtype(np.bool_)
_BYTES, _SIGNS, _ACTIONS, _REWARDS, _WORDS = map(
    ffi.typeof, ("uint8_t[]", "int8_t[]", "int64_t[]", "double[]", "uint64_t[]")
)
_pointer, _step, _NULL = ffi.from_buffer, lib.ttt_env_step, ffi.NULL


class Games:
    """A ttt_env. A finished game starts afresh on its next step."""

    def __init__(
        self, count: int, empty: Board, level: float | None, by_columns: bool, copies: bool
    ) -> None:
        size = empty.rows * empty.cols
        self.count, self.empty, self.level, self.by_columns = count, empty, level, by_columns
        self.shape = count, empty.rows, empty.cols, 2
        self.actions = empty.cols if by_columns else size
        self.searches = bool(level) and size > lib.TTT_TABLE_CELLS
        self.is_started = False
        self.copies = copies
        if not copies:  # callers get views of this, and cannot free it
            memory = bytearray(count * size * 2)
            self._shared, self._pairs = (
                np.ndarray(self.shape, _INT8, memory),
                _pointer(_BYTES, memory),
            )
        self._everyone = np.ones(count, _BOOL)

        self._packed = _pointer(empty._bytes)
        opponent = lib.TTT_NO_OPPONENT if level is None else level
        self._native = ffi.new("ttt_env *", (self._packed, opponent, by_columns, count))
        if not (position_bytes := lib.ttt_env_init(self._native)):
            check(lib.TTT_ERR_MEMORY)
        self._positions = np.zeros(count * position_bytes, np.uint8)
        self.random_states = np.zeros(count, np.uint64)
        self.players, self.is_over = np.zeros(count, _INT8), np.zeros(count, _BOOL)
        self.steps = np.zeros(count, _INT64)  # of each game so far, where there is a limit
        self._point()

    def _point(self) -> None:
        native = self._native
        native.random_states = _pointer(_WORDS, self.random_states)
        native.players = _pointer(_SIGNS, self.players)
        native.is_over = _pointer(_BYTES, self.is_over)
        native.positions = _pointer(self._positions)

    def copy(self) -> Games:
        twin = copy(self)
        for name in "_positions", "random_states", "players", "is_over", "steps":
            setattr(twin, name, getattr(self, name).copy())
        twin._native = ffi.new("ttt_env *", self._native[0])
        twin._point()
        return twin

    def packed(self) -> Array:
        """A row for each game, with the bytes of its Board."""
        rows = np.empty((self.count, len(self._packed)), np.uint8)
        lib.ttt_env_boards(self._native, _pointer(_BYTES, rows))
        return rows

    def boards(self) -> list[Board]:
        return [Board._holding(row.tobytes()) for row in self.packed()]

    def reset(
        self, engine: Any, chosen: Array, seeds: Array | None = None, starts: Array | None = None
    ) -> tuple[Array, Info]:
        """Without `seeds`, each game's generator runs on. `starts` has rows as packed() does."""
        observations, pairs, legal = self._blanks()
        given = (
            pairs,
            _pointer(_BYTES, legal),
            _NULL if seeds is None else _pointer(_WORDS, seeds),
            _pointer(_BYTES, chosen),
            _NULL if starts is None else _pointer(_BYTES, starts),
        )
        if self.searches:
            check(self._search(lib.ttt_env_reset, engine, *given))
        else:
            check(lib.ttt_env_reset(self._native, engine, _NULL, *given))
        self.steps[chosen] = 0
        self.is_started = self.is_started or bool(chosen.all())
        return observations, self._info(legal)

    def step(self, engine: Any, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        count, held = self.count, actions
        if actions.dtype is not _INT64 or not actions.flags.carray:
            # The largest uint64 would wrap round to -1, which a finished game accepts.
            held = np.minimum(actions, np.uint64(2**62)) if actions.dtype.kind == "u" else actions
            held = held.astype(_INT64)
        moves, rewards = _pointer(_ACTIONS, held), np.empty(count)
        observations, pairs, legal = self._blanks()
        masks, earned = _pointer(_BYTES, legal), _pointer(_REWARDS, rewards)
        if self.searches:
            code = self._search(_step, engine, pairs, masks, moves, earned)
        else:
            code = _step(self._native, engine, _NULL, pairs, masks, moves, earned)
        if code:
            if code == lib.TTT_ERR_CELL:
                game = lib.ttt_env_refusal(self._native, moves) % count
                raise IllegalMoveError(f"game {game}: {self.off_the_board(int(actions[game]))}")
            check(code)
        return observations, rewards, self.is_over.copy(), np.zeros(count, _BOOL), self._info(legal)

    def off_the_board(self, action: int) -> str:
        kind, last = "columns" if self.by_columns else "cells", self.actions - 1
        return f"action {brief(action)} is off the board: {kind} run from 0 to {last}"

    def _search(self, call: Callable[..., int], engine: Any, *more: Any) -> int:
        """Lets Ctrl-C through."""
        return run(lambda limits: call(self._native, engine, limits, *more))

    def _blanks(self) -> tuple[Array, Any, Array]:
        """The observations, a pointer to them, and the masks."""
        legal = np.empty((self.count, self.actions), _INT8)
        if not self.copies:
            return self._shared.view(), self._pairs, legal
        observations = np.empty(self.shape, _INT8)
        return observations, _pointer(_BYTES, observations), legal

    def _info(self, legal: Array) -> Info:
        return {
            "action_mask": legal,
            "_action_mask": self._everyone.copy(),
            "player": self.players.copy(),
            "_player": self._everyone.copy(),
        }
