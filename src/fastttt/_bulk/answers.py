"""Puts one question about every row to the engine."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from .._board import is_classic
from .._errors import check
from .._limits import run
from .._native import ffi, lib
from .._pool import Borrowed
from .arrays import Array, Rows


@cache
def classic_table() -> Any:
    table = ffi.new("ttt_batch_table *")
    check(lib.ttt_batch_table_init(table))
    return table


def answer(question: int, rows: Rows) -> Array:
    """A new array of answers to a ttt_batch_question."""
    empty = rows.empty
    if is_classic(empty):
        return _ask(lambda batch: lib.ttt_batch_look_up(classic_table(), batch), question, rows)

    def search(engine: Any) -> Callable[[Any], int]:
        return lambda batch: run(
            lambda limits: lib.ttt_batch_search(engine, empty._native, limits, batch)
        )

    # Winners come first, so that a bad row is reported at once and not after hours of search.
    winners = _ask(search(ffi.NULL), lib.TTT_BATCH_WINNER, rows)
    if question == lib.TTT_BATCH_WINNER:
        return winners
    with Borrowed(empty) as engine:
        return _ask(search(engine._native), question, rows)


def _ask(call: Callable[[Any], int], question: int, rows: Rows) -> Array:
    answers: Array
    if question == lib.TTT_BATCH_OPTIMAL:
        answers = np.empty((rows.count, rows.size), np.bool_)
    else:
        answers = np.empty(rows.count, np.int16 if question == lib.TTT_BATCH_BEST_MOVE else np.int8)
    batch = ffi.new("ttt_batch *", {"question": question, "player": rows.player})
    for start, cells, players in rows.chunks():
        batch.count = len(cells)
        batch.rows = ffi.from_buffer("int8_t[]", cells)
        batch.players = ffi.NULL if players is None else ffi.from_buffer("int8_t[]", players)
        batch.answers = ffi.from_buffer(answers[start:])
        code = call(batch)
        if code == lib.TTT_ERR_ARGUMENT:
            rows.refuse(start + batch.bad_row)
        check(code)
    return answers
