"""What an environment's pickle holds of its games: plain data, and nothing of the engine's layout.

Versions 0 and 1 are the attributes that releases 1.0 and 1.1 pickled, with no number.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from .._core.board import _CELLS, Board
from .._native import ffi
from .._rules import RULE_SETS
from .arrays import Array
from .games import Games
from .starts import read_starts

VERSION = 2
_LEVELS_OF_1_0 = 0.0, 0.3, 0.5, 0.7, 1.0


def save(games: Games) -> dict[str, Any]:
    empty, playing = games.empty, None
    if games.is_started:
        boards: Array | list[str]
        if RULE_SETS[empty.rules].has_state:
            boards = [board.notation for board in games.boards()]
        else:
            boards = games.packed()[:, _CELLS:].reshape(games.shape[:3])
        playing = {
            "boards": boards,  # with the players, as the options of reset take them
            "players": games.players.copy(),
            "is_over": games.is_over.copy(),
            "steps": games.steps.copy(),
            "random_states": games.random_states.copy(),
        }
    return {
        "version": VERSION,
        "game": {"rows": empty.rows, "cols": empty.cols, "k": empty.k, "rules": empty.rules},
        "count": games.count,
        "opponent": games.level,
        "by_columns": games.by_columns,
        "copy": games.copies,
        "playing": playing,
    }


def load(saved: dict[str, Any]) -> Games:
    if saved["version"] > VERSION:
        raise ValueError("this environment was pickled by a later release of fastttt")
    empty = Board.empty(**saved["game"])
    games = Games(saved["count"], empty, saved["opponent"], saved["by_columns"], saved["copy"])
    if playing := saved["playing"]:
        everyone = np.ones(games.count, np.bool_)
        starts = read_starts(empty, ~everyone, playing["boards"], playing["players"])
        games.reset(ffi.NULL, everyone, starts=starts)
        games.is_over[:] = playing["is_over"]
        games.steps[:], games.random_states[:] = playing["steps"], playing["random_states"]
    return games


def upgrade(attributes: dict[str, Any]) -> None:
    """Replaces the private attributes of release 1.0 or 1.1 with what save() would give."""
    count, empty, level, held, observations = (
        attributes.pop(name) for name in ("_count", "_empty", "_level", "_games", "_observations")
    )
    for name in "_size", "_shape", "_searches", "_engine", "_all_games":
        del attributes[name]
    if level >= 0 and isinstance(level, int):
        level = _LEVELS_OF_1_0[level]
    playing = None
    if held is not None:
        is_3x3 = (empty.rows, empty.cols, empty.k, empty.rules) == (3, 3, 3, "plain")
        size = empty.rows * empty.cols
        states, records = _as_in_1_1(held, is_3x3, size) if isinstance(held, np.ndarray) else held
        boards, players, is_over = _from_words(*records) if is_3x3 else _from_bytes(records)
        playing = {
            "boards": boards,
            "players": players,
            "is_over": is_over,
            "steps": 0,
            "random_states": states,
        }
    games = Games(count, empty, None if level < 0 else level, False, observations is None)
    attributes["_games"] = {**save(games), "playing": playing}


def _from_words(movers: Array, waiters: Array) -> tuple[Array, Array, Array]:
    """Nine bits of marks, then whether the side is O, then whether the game is over."""
    own, other = (side[:, None].astype(int) >> np.arange(9) & 1 for side in (movers, waiters))
    players = np.where(movers & 512, -1, 1)
    return (own - other) * players[:, None], players, movers & 1024 != 0


def _from_bytes(records: Array) -> tuple[Array, Array, Array]:
    """Each game's cells, its turn, and whether it is over."""
    return records[:, :-2], records[:, -2], records[:, -1] != 0


def _as_in_1_1(structs: Array, is_3x3: bool, size: int) -> tuple[Array, Array]:
    """Release 1.0 pickled a C struct for each game."""
    octets = structs.view(np.uint8)
    is_over = octets[:, 10] != 0
    if not is_3x3:
        return structs[:, 0], np.column_stack([octets[:, 24 : 24 + size], octets[:, 23], is_over])
    movers, waiters = structs.view(np.uint16)[:, 6:].T
    o_moves = np.unpackbits(octets[:, 12:], axis=1).sum(axis=1, dtype=int) % 2
    return structs[:, 0], np.array([movers + 512 * o_moves + 1024 * is_over, waiters])
