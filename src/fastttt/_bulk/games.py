"""The memory in which the engine keeps an environment's games, and the calls that move them."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from .._arguments import brief
from .._core.board import Board, is_classic
from .._core.limits import run
from .._errors import IllegalMoveError, check
from .._native import ffi, lib
from . import game_of
from .arrays import Array

Info = dict[str, Any]

_INT8, _INT64, _BOOL = np.dtype(np.int8), np.dtype(np.int64), np.dtype(np.bool_)
_BYTES, _SIGNS, _ACTIONS, _REWARDS, _WORDS = map(
    ffi.typeof, ("uint8_t[]", "int8_t[]", "int64_t[]", "double[]", "uint64_t[]")
)
_pointer = ffi.from_buffer


class Games:
    """A ttt_env. A finished game starts afresh on its next step."""

    def __init__(
        self, count: int, empty: Board, level: float | None, by_columns: bool, copies: bool
    ) -> None:
        self.count, self.empty, self.level, self.by_columns = count, empty, level, by_columns
        self.shape = count, empty.rows, empty.cols, 2
        self.actions = empty.cols if by_columns else empty.rows * empty.cols
        self.searches = bool(level) and not is_classic(empty)
        self.is_started = False
        self.observations = None if copies else bytearray(count * empty.rows * empty.cols * 2)
        self.steps = np.zeros(count, np.int64)  # of each game so far, where there is a limit
        self._everyone = np.ones(count, np.bool_)
        if is_classic(empty):
            records = np.zeros((2, count), np.uint16)
        else:
            records = np.zeros((count, empty.rows * empty.cols + 2), np.uint8)
        self._hold(np.zeros(count, np.uint64), records)

    def _hold(self, random_states: Array, records: Array) -> None:
        self.random_states, self._records = random_states, records
        level = lib.TTT_NO_OPPONENT if self.level is None else self.level
        pointers = _pointer(_WORDS, random_states), _pointer(records)
        fields = *game_of(self.empty), level, self.by_columns, self.count, *pointers
        self._native = ffi.new("ttt_env *", fields)

    def copy(self) -> Games:
        twin = copy(self)
        twin.steps = self.steps.copy()
        twin._hold(self.random_states.copy(), self._records.copy())
        return twin

    @property
    def is_over(self) -> Array:
        return np.array(
            self._records[0] >> 10 if is_classic(self.empty) else self._records[:, -1], bool
        )

    def end(self, chosen: Array) -> None:
        """Ends these games, however they stand."""
        if is_classic(self.empty):
            self._records[0, chosen] |= 1024
        else:
            self._records[chosen, -1] = 1

    def positions(self) -> tuple[Array, Array]:
        """The boards and players."""
        planes, info = self.reset(ffi.NULL, ~self._everyone)
        return (planes[..., 0] - planes[..., 1]) * info["player"][:, None, None], info["player"]

    def boards(self) -> list[Board]:
        k, rules = self.empty.k, self.empty.rules
        return [
            Board(cells.tolist(), "X" if sign > 0 else "O", k=k, rules=rules)
            for cells, sign in zip(*self.positions(), strict=True)
        ]

    def reset(
        self, engine: Any, chosen: Array, seeds: Array | None = None, starts: Array | None = None
    ) -> tuple[Array, Info]:
        """Without `seeds`, each game's generator runs on."""
        shown = self._call(
            lib.ttt_env_reset,
            engine,
            ffi.NULL if seeds is None else _pointer(_WORDS, seeds),
            _pointer(_BYTES, chosen),
            ffi.NULL if starts is None else _pointer(_BYTES, starts),
        )
        self.steps[chosen] = 0
        self.is_started |= bool(chosen.all())
        return shown

    def step(self, engine: Any, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        count, held = self.count, actions
        if actions.dtype is not _INT64 or not actions.flags.carray:
            # The largest uint64 would wrap round to -1, which a finished game accepts.
            held = np.minimum(actions, np.uint64(2**62)) if actions.dtype.kind == "u" else actions
            held = held.astype(_INT64)
        moves, rewards, ended = _pointer(_ACTIONS, held), np.empty(count), np.empty(count, _BOOL)
        try:
            observations, info = self._call(
                lib.ttt_env_step,
                engine,
                moves,
                _pointer(_REWARDS, rewards),
                _pointer(_BYTES, ended),
            )
        except IllegalMoveError:
            game = lib.ttt_env_refusal(self._native, moves) % count
            fault = self.off_the_board(int(actions[game]))
            raise IllegalMoveError(f"game {game}: {fault}") from None
        return observations, rewards, ended, np.zeros(count, _BOOL), info

    def off_the_board(self, action: int) -> str:
        kind, last = "columns" if self.by_columns else "cells", self.actions - 1
        return f"action {brief(action)} is off the board: {kind} run from 0 to {last}"

    def _call(self, call: Callable[..., int], engine: Any, *more: Any) -> tuple[Array, Info]:
        if self.observations is None:
            observations = np.empty(self.shape, _INT8)
        else:
            observations = np.ndarray(self.shape, _INT8, self.observations)
        legal, players = np.empty((self.count, self.actions), _INT8), np.empty(self.count, _INT8)
        shown = _pointer(_BYTES, observations), _pointer(_BYTES, legal), _pointer(_SIGNS, players)
        if self.searches:
            code = run(lambda limits: call(self._native, engine, limits, *shown, *more))
        else:
            code = call(self._native, engine, ffi.NULL, *shown, *more)
        if code == lib.TTT_ERR_CELL:
            raise IllegalMoveError
        check(code)
        return observations, {
            "action_mask": legal,
            "_action_mask": self._everyone.copy(),
            "player": players,
            "_player": self._everyone.copy(),
        }
