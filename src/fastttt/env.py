"""Gymnasium environments: one game, or many that one C call steps together.

gymnasium.make("fastttt.env:TicTacToe-v0", opponent="hard")
gymnasium.make_vec("fastttt.env:TicTacToe-v0", num_envs=1024)
"""

# ruff: noqa: E402
from __future__ import annotations

from ._bulk import require

require("gymnasium", "fastttt.env")

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from . import _arguments as arguments
from ._bulk.arrays import Array, as_array
from ._bulk.games import Games
from ._bulk.starts import read_starts
from ._core.board import Board, is_classic
from ._core.engine import Engine
from ._core.limits import run
from ._errors import IllegalMoveError, check
from ._native import ffi, lib

__all__ = ["VectorEnv"]

_MOST_GAMES = 2**24
_OPPONENT_MB = 4  # far more than its node limit can fill
_RENDERING = {"render_modes": ["ansi"], "render_fps": 1}
_INT8, _INT64, _BOOL = np.dtype(np.int8), np.dtype(np.int64), np.dtype(np.bool_)
_BYTES, _SIGNS, _ACTIONS, _REWARDS, _WORDS = map(
    ffi.typeof, ("uint8_t[]", "int8_t[]", "int64_t[]", "double[]", "uint64_t[]")
)
_pointer = ffi.from_buffer


class VectorEnv(gymnasium.vector.VectorEnv):  # type: ignore[type-arg, unused-ignore]
    """`num_envs` games of k in a row.

    Observations are (num_envs, rows, cols, 2) int8 with the side to move first.
    info["action_mask"] marks the legal cells, and info["player"] is 1 for X and -1 for O. A win
    earns 1 and a loss -1. A cell that is not legal loses that game. A finished game resets on the
    next step, and its action is ignored.

    With `opponent=None` the caller plays both sides and the reward is the mover's. With a level
    the engine replies within the step, and the caller's seat is drawn at each reset.
    With `copy=False` every call returns its observations in the same memory.
    """

    metadata = {**_RENDERING, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        rows: int = 3,
        cols: int = 3,
        k: int | None = None,
        *,
        opponent: str | float | None = None,
        copy: bool = True,
        rules: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._count = count = arguments.count("num_envs", num_envs, 1, _MOST_GAMES)
        self._empty = empty = Board.empty(rows, cols, k, rules=rules)
        self._level: float = lib.TTT_NO_OPPONENT
        if opponent is not None:
            self._level = arguments.level_number(opponent, "opponent")
        if not isinstance(copy, (bool, np.bool_)):
            raise arguments.wrong_type("copy", "True or False", copy)
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode must be None or "ansi", not {render_mode!r:.30}')
        self._size = empty.rows * empty.cols
        self._shape = (count, empty.rows, empty.cols, 2)
        self._searches = self._level > 0 and not is_classic(empty)
        self._engine = Engine(_OPPONENT_MB)
        self._games: Games | None = None  # from the first reset on
        self._observations = None if copy else bytearray(count * self._size * 2)
        self._all_games = np.ones(count, np.bool_)

        self.num_envs = count
        self.metadata = dict(self.metadata)  # wrappers write to it
        self.render_mode = render_mode
        self.single_observation_space = Box(0, 1, self._shape[1:], np.int8)
        self.single_action_space = Discrete(self._size)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Starts every game afresh, or those in options["reset_mask"].

        options["boards"] and options["players"] give the positions to start from, in which the
        caller moves. Game i is seeded with `seed + i`, or with `seed[i]` from a list.
        """
        options = _known_options(options, "boards", "players", "reset_mask")
        chosen, starts = self._all_games, ffi.NULL
        if "reset_mask" in options:
            chosen = self._checked_mask(options["reset_mask"])
        boards, players = options.get("boards"), options.get("players")
        if boards is not None or players is not None:
            starts = _pointer(_BYTES, read_starts(self._empty, chosen, boards, players))
        seeds = _pointer(_WORDS, self._seeds(seed))
        return self._call(lib.ttt_env_reset, seeds, _pointer(_BYTES, chosen), starts)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Plays a cell in each game. If one is out of range this raises, and no game moves."""
        if self._games is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        count = self._count
        given = held = as_array("actions", actions, "iu")
        if given.shape != (count,):
            raise ValueError(f"actions must have shape ({count},), not {given.shape}")
        if given.dtype is not _INT64 or not given.flags.carray:
            # The largest uint64 would wrap round to -1, which a finished game accepts.
            held = np.minimum(given, np.uint64(2**62)) if given.dtype.kind == "u" else given
            held = held.astype(_INT64)
        cells, rewards, ended = _pointer(_ACTIONS, held), np.empty(count), np.empty(count, _BOOL)
        try:
            observations, info = self._call(
                lib.ttt_env_step, cells, _pointer(_REWARDS, rewards), _pointer(_BYTES, ended)
            )
        except IllegalMoveError:
            game = lib.ttt_env_refusal(self._games.native, cells) % count
            raise IllegalMoveError(
                f"game {game}: action {given[game]} is off the board: "
                f"cells run from 0 to {self._size - 1}"
            ) from None
        return observations, rewards, ended, np.zeros(count, _BOOL), info

    def render(self) -> tuple[str, ...] | None:  # type: ignore[override, unused-ignore]
        """With `render_mode="ansi"`, each game's board as text."""
        if self.render_mode is None:
            return None
        if self._games is None:
            raise gymnasium.error.ResetNeeded("call reset() before render()")
        none = _pointer(_BYTES, np.zeros(self._count, _BOOL))
        planes, info = self._call(lib.ttt_env_reset, ffi.NULL, none, ffi.NULL)
        marks = (planes[..., 0] - planes[..., 1]) * info["player"][:, None, None]
        return tuple(
            str(Board(cells, "X" if sign > 0 else "O", k=self._empty.k, rules=self._empty.rules))
            for cells, sign in zip(marks.tolist(), info["player"], strict=True)
        )

    def _call(self, call: Callable[..., int], *more: Any) -> tuple[Array, dict[str, Any]]:
        """Calls ttt_env_reset or ttt_env_step, and returns the observations and info."""
        if self._observations is None:
            observations = np.empty(self._shape, _INT8)
        else:
            observations = np.ndarray(self._shape, _INT8, self._observations)
        legal, players = np.empty((self._count, self._size), _INT8), np.empty(self._count, _INT8)
        more = (
            _pointer(_BYTES, observations),
            _pointer(_BYTES, legal),
            _pointer(_SIGNS, players),
            *more,
        )

        def advance(engine: Any) -> int:
            games = self._games or Games.blank(self._empty, self._level, self._count)
            if self._searches:
                games = games.copy()  # Ctrl-C may end the call halfway
                code = run(lambda limits: call(games.native, engine, limits, *more))
            else:
                code = call(games.native, engine, ffi.NULL, *more)
            if not code:
                self._games = games
            return code

        if code := self._engine._in_turn(advance):
            if code == lib.TTT_ERR_CELL:
                raise IllegalMoveError
            check(code)
        everyone = self._all_games
        info = {
            "action_mask": legal,
            "_action_mask": everyone.copy(),
            "player": players,
            "_player": everyone.copy(),
        }
        return observations, info

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_games": self._games and self._games.arrays}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if isinstance(self._level, int) and self._level >= 0:  # release 1.0 kept a ttt_level
            self._level = list(arguments.LEVELS.values())[self._level]
        saved = state["_games"]
        if isinstance(saved, np.ndarray):
            self._games = Games.from_release_1_0(self._empty, self._level, saved)
        elif saved:
            self._games = Games(self._empty, self._level, *saved)

    def _checked_mask(self, mask: object) -> Array:
        if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
            raise TypeError("reset_mask must be a NumPy array of bool")
        if mask.shape != (self._count,):
            raise ValueError(f"reset_mask must have shape ({self._count},), not {mask.shape}")
        if self._games is None and not mask.all():
            raise gymnasium.error.ResetNeeded("the first reset() must include every game")
        return np.ascontiguousarray(mask)

    def _seeds(self, seed: object) -> Array:
        """One for each game. Those not given come from np_random, which given ones reseed."""
        if seed is None:
            return self.np_random.integers(2**64, size=self._count, dtype=np.uint64)
        if not isinstance(seed, (list, tuple)):
            first = _seed(seed)
            super().reset(seed=first)
            return np.arange(self._count, dtype=np.uint64) + np.uint64(first % 2**64)
        if len(seed) != self._count:
            raise ValueError(f"a list of seeds must have {self._count} items, not {len(seed)}")
        given = {game: _seed(item) for game, item in enumerate(seed) if item is not None}
        super().reset(seed=next(iter(given.values()), None))
        seeds = self._seeds(None)
        for game, item in given.items():
            seeds[game] = item % 2**64
        return seeds


class _SingleEnv(gymnasium.Env):  # type: ignore[type-arg, unused-ignore]
    """One game, for gymnasium.make: a VectorEnv of one, which never resets by itself."""

    metadata = _RENDERING

    def __init__(
        self,
        rows: int = 3,
        cols: int = 3,
        k: int | None = None,
        *,
        opponent: str | float | None = None,
        rules: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._game = VectorEnv(
            1, rows, cols, k, rules=rules, opponent=opponent, render_mode=render_mode
        )
        self._legal = np.zeros(self._game._size, np.bool_)
        self.metadata = dict(self.metadata)
        self.render_mode = render_mode
        self.observation_space = self._game.single_observation_space
        self.action_space = self._game.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        options = _known_options(options, "boards", "players")
        super().reset(seed=None if seed is None else _seed(seed))
        if seed is None:
            seed = int(self.np_random.integers(2**64, dtype=np.uint64))
        observations, info = self._game.reset(seed=seed, options=options)
        return observations[0], self._note(info)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._legal.any():
            raise gymnasium.error.ResetNeeded("no game is under way: call reset() before step()")
        cell = self._game._empty._index(arguments.integer("action", action), IllegalMoveError)
        observations, rewards, ended, _, info = self._game.step(np.array([cell]))
        return observations[0], float(rewards[0]), bool(ended[0]), False, self._note(info)

    def action_masks(self) -> Array:
        """True for each legal cell, as sb3-contrib's MaskablePPO asks for it."""
        return self._legal.copy()

    def render(self) -> str | None:  # type: ignore[override, unused-ignore]
        pictures = self._game.render()
        return pictures[0] if pictures else None

    def _note(self, info: dict[str, Any]) -> dict[str, Any]:
        self._legal = info["action_mask"][0] != 0
        return {"action_mask": info["action_mask"][0], "player": int(info["player"][0])}


def _known_options(options: object, *names: str) -> dict[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, dict):
        raise arguments.wrong_type("options", "a dict", options)
    for name in options:
        if name not in names:
            message = f"reset ignores the option {name!r}; it knows {', '.join(names)}"
            warnings.warn(message, stacklevel=3)
    return {name: options[name] for name in names if name in options}


def _seed(value: object) -> int:
    seed = arguments.integer("seed", value)
    if seed < 0:
        raise ValueError(f"seed must be at least 0, not {arguments.brief(seed)}")
    return seed


# The game checks the order of calls itself, and make()'s usual wrappers would hide action_masks().
gymnasium.register(
    "TicTacToe-v0",
    "fastttt.env:_SingleEnv",
    order_enforce=False,
    disable_env_checker=True,
    vector_entry_point="fastttt.env:VectorEnv",
)
