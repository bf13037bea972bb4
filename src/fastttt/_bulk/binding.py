"""Hands buffers to the engine as a ttt_batch. It needs no NumPy, so `fastttt label` uses it too."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from .._core.board import Board
from .._core.engine import Engine
from .._core.limits import run
from .._native import ffi, lib
from . import game_of


def new_batch(
    question: int, count: int, player: int = 0, seconds: float = 0, **buffers: Any
) -> Any:
    """`buffers` are rows, players, answers and unproven, or None. They must outlive the batch."""
    fields = {"question": question, "count": count, "player": player, "seconds": seconds}
    pointers = {
        name: ffi.from_buffer("uint8_t[]" if name == "unproven" else "int8_t[]", buffer)
        for name, buffer in buffers.items()
        if buffer is not None
    }
    return ffi.new("ttt_batch *", fields | pointers)


def search(
    batch: Any, game: Board, engine: Engine | None, report: Callable[..., object] | None = None
) -> int:
    """Answers the rows from `batch.done` on, and gives the error code. Winners need no engine."""
    native = engine._native if engine else ffi.NULL
    return run(partial(lib.ttt_batch_search, native, *game_of(game), batch), report=report)
