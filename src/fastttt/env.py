"""Gymnasium environments: one game, or many that one C call steps together.

gymnasium.make("fastttt.env:TicTacToe-v0", opponent="hard")
gymnasium.make_vec("fastttt.env:ConnectFour-v0", num_envs=1024)
"""

# ruff: noqa: E402
from __future__ import annotations

from ._bulk import require

require("gymnasium", "fastttt.env")

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from . import _arguments as arguments
from ._bulk import saved, traits_of
from ._bulk.arrays import Array, as_array
from ._bulk.games import Games, Info
from ._bulk.pictures import picture
from ._bulk.starts import read_starts
from ._core.board import Board
from ._core.engine import Engine
from ._errors import IllegalMoveError

__all__ = ["VectorEnv"]

_Result = TypeVar("_Result")
_Step = tuple[Array, Array, Array, Array, Info]

_MOST_GAMES = 2**24
_OPPONENT_MB = 32  # only the proofs of Connect Four fill more than a little of it
_NEXT_STEP = AutoresetMode.NEXT_STEP
_RENDERERS: dict[str, Callable[[Board], str | Array]] = {"ansi": str, "rgb_array": picture}
_RENDERING = {"render_modes": list(_RENDERERS), "render_fps": 1}


class VectorEnv(gymnasium.vector.VectorEnv):  # type: ignore[type-arg, unused-ignore]
    """`num_envs` games of k in a row.

    Observations are (num_envs, rows, cols, 2) int8 with the side to move first. An action is a
    cell, or with `actions="columns"` a column. info["action_mask"] marks the legal ones, and
    info["player"] is 1 for X and -1 for O. A win earns 1 and a loss -1. An action that is not legal
    loses that game. By default a finished game resets on the next step, and its action is ignored.

    With `opponent=None` the caller plays both sides and the reward is the mover's. With a level
    the engine replies within the step, and the caller's seat is drawn at each reset.
    With `copy=False` every call returns its observations in the same memory.
    `max_episode_steps` and `autoreset_mode` are as in Gymnasium's own vector environments.
    """

    metadata = {**_RENDERING, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    max_episode_steps: int | None = None
    autoreset_mode = AutoresetMode.NEXT_STEP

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
        actions: str = "cells",
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        count = arguments.count("num_envs", num_envs, 1, _MOST_GAMES)
        if (traits := traits_of(rules)).nested and (rows, cols) == (3, 3):  # of small boards
            rows, cols = traits.usual_size
        empty = Board.empty(rows, cols, k, rules=rules)
        level = None if opponent is None else arguments.level_number(opponent, "opponent")
        if not isinstance(copy, (bool, np.bool_)):
            raise arguments.wrong_type("copy", "True or False", copy)
        _check_choice("render_mode", render_mode, None, *_RENDERERS)
        _check_choice("actions", actions, "cells", "columns")
        if actions == "columns" and not traits.falls:
            raise ValueError(f'actions="columns" needs rules="gravity", not {empty.rules} rules')
        if max_episode_steps not in (None, -1):  # gymnasium.make takes -1 for no limit
            self.max_episode_steps = arguments.count("max_episode_steps", max_episode_steps, 1)
        if not isinstance(autoreset_mode, AutoresetMode):
            _check_choice("autoreset_mode", autoreset_mode, *(mode.value for mode in AutoresetMode))
        self._games = games = Games(count, empty, level, actions == "columns", bool(copy))
        self._engine = Engine(_OPPONENT_MB)

        self.num_envs = count
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space = Box(0, 1, games.shape[1:], np.int8)
        self.single_action_space = Discrete(games.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, Info]:
        """Starts every game afresh, or those in options["reset_mask"].

        options["boards"] and options["players"] give the positions to start from, in which the
        caller moves. Game i is seeded with `seed + i`, or with `seed[i]` from a list.
        """
        options = _known_options(options, "boards", "players", "reset_mask")
        chosen, starts = np.ones(self._games.count, np.bool_), None
        if "reset_mask" in options:
            chosen = self._checked_mask(options["reset_mask"])
        boards, players = options.get("boards"), options.get("players")
        if boards is not None or players is not None:
            starts = read_starts(self._games.empty, chosen, boards, players)
        return self._move(Games.reset, chosen, self._seeds(seed), starts)

    def step(self, actions: ArrayLike) -> _Step:
        """Plays an action in each game. If one is out of range this raises, and no game moves."""
        games = self._games
        if not games.is_started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        actions = as_array("actions", actions, "iu")
        if actions.shape != (games.count,):
            raise ValueError(f"actions must have shape ({games.count},), not {actions.shape}")
        if self.max_episode_steps or self.autoreset_mode is not _NEXT_STEP:
            return self._move(self._step_and_restart, actions)
        if games.searches:
            return self._move(Games.step, actions)
        return self._engine._in_turn(lambda engine: games.step(engine, actions))

    def render(self) -> tuple[str | Array, ...] | None:  # type: ignore[override, unused-ignore]
        """Each game's board, as text for "ansi" and as pixels for "rgb_array"."""
        if self.render_mode is None:
            return None
        if not self._games.is_started:
            raise gymnasium.error.ResetNeeded("call reset() before render()")
        return tuple(map(_RENDERERS[self.render_mode], self._move(lambda games, _: games.boards())))

    def _move(self, call: Callable[..., _Result], *more: Any) -> _Result:
        """Passes `call` the games and the C engine, once no other thread has them."""

        def move(engine: Any) -> _Result:
            # Ctrl-C may end a search halfway, and then the games must be as they were.
            games = self._games.copy() if self._games.searches else self._games
            result = call(games, engine, *more)
            self._games = games
            return result

        return self._engine._in_turn(move)

    def _step_and_restart(self, games: Games, engine: Any, actions: Array) -> _Step:
        mode, limit = self.autoreset_mode, self.max_episode_steps
        was_over = games.is_over.copy()
        if mode is AutoresetMode.DISABLED and was_over.any():
            raise gymnasium.error.ResetNeeded(
                f'game {was_over.argmax()} is over: pass it to reset() in options["reset_mask"]'
            )
        observations, rewards, ended, truncated, info = games.step(engine, actions)
        if limit:
            games.steps = np.where(was_over, 0, games.steps + 1)
            truncated = games.steps >= limit
            games.is_over |= truncated
        if mode is AutoresetMode.SAME_STEP and (is_over := ended | truncated).any():
            final = _final(observations, info, is_over)
            observations, info = games.reset(engine, is_over)
            info.update(final)
        return observations, rewards, ended, truncated, info

    def __getstate__(self) -> dict[str, Any]:
        state = {**self.__dict__, "_games": self._move(lambda games, _: saved.save(games))}
        del state["_engine"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if not isinstance(state["_games"], dict):
            saved.upgrade(state)
        self.__dict__.update(
            state, _games=saved.load(state["_games"]), _engine=Engine(_OPPONENT_MB)
        )

    def _checked_mask(self, mask: object) -> Array:
        if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
            raise TypeError("reset_mask must be a NumPy array of bool")
        if mask.shape != (self._games.count,):
            raise ValueError(f"reset_mask must have shape ({self._games.count},), not {mask.shape}")
        if not self._games.is_started and not mask.all():
            raise gymnasium.error.ResetNeeded("the first reset() must include every game")
        return np.ascontiguousarray(mask)

    def _seeds(self, seed: object) -> Array:
        """One for each game. Those not given come from np_random, which given ones reseed."""
        if seed is None:
            return self.np_random.integers(2**64, size=self._games.count, dtype=np.uint64)
        if not isinstance(seed, (list, tuple)):
            first = _seed(seed)
            super().reset(seed=first)
            return np.arange(self._games.count, dtype=np.uint64) + np.uint64(first % 2**64)
        if len(seed) != self._games.count:
            raise ValueError(
                f"a list of seeds must have {self._games.count} items, not {len(seed)}"
            )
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
        actions: str = "cells",
    ) -> None:
        self._game = VectorEnv(
            1,
            rows,
            cols,
            k,
            rules=rules,
            opponent=opponent,
            render_mode=render_mode,
            actions=actions,
        )
        self._legal = np.zeros(self._game._games.actions, np.bool_)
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
        action = arguments.integer("action", action)
        if not 0 <= action < len(self._legal):
            raise IllegalMoveError(self._game._games.off_the_board(action))
        observations, rewards, ended, _, info = self._game.step(np.array([action]))
        return observations[0], float(rewards[0]), bool(ended[0]), False, self._note(info)

    def action_masks(self) -> Array:
        """True for each legal action, as sb3-contrib's MaskablePPO asks for it."""
        return self._legal.copy()

    def render(self) -> str | Array | None:  # type: ignore[override, unused-ignore]
        pictures = self._game.render()
        return pictures[0] if pictures else None

    def _note(self, info: dict[str, Any]) -> dict[str, Any]:
        self._legal = info["action_mask"][0] != 0
        return {"action_mask": info["action_mask"][0], "player": int(info["player"][0])}


def _final(observations: Array, info: Info, is_over: Array) -> Info:
    """How these games ended, as Gymnasium tells it when they restart within the step."""
    last = np.full(len(is_over), None, object)
    last[is_over] = np.fromiter(observations[is_over], object)
    for values in info.values():
        values[~is_over] = 0
    return {
        "final_obs": last,
        "_final_obs": is_over,
        "final_info": info,
        "_final_info": is_over.copy(),
    }


def _check_choice(name: str, value: object, *choices: str | None) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise ValueError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r:.30}"
        )


def _known_options(options: object, *names: str) -> dict[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, dict):
        raise arguments.wrong_type("options", "a dict", options)
    for name in options:
        if name not in names:
            raise ValueError(f"reset has no option {name!r:.30}; it knows {', '.join(names)}")
    return options


def _seed(value: object) -> int:
    seed = arguments.integer("seed", value)
    if seed < 0:
        raise ValueError(f"seed must be at least 0, not {arguments.brief(seed)}")
    return seed


def _register(name: str, **game: object) -> None:
    # A game checks the order of calls itself, and make()'s wrappers would hide action_masks().
    gymnasium.register(
        name,
        "fastttt.env:_SingleEnv",
        order_enforce=False,
        disable_env_checker=True,
        vector_entry_point="fastttt.env:VectorEnv",
        kwargs=game,
    )


_register("TicTacToe-v0")
_register("ConnectFour-v0", rows=6, cols=7, rules="gravity", actions="columns")
