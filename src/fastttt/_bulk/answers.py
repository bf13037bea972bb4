"""Puts one question about every row to the engine."""

from __future__ import annotations

import sys
from functools import cache, partial
from typing import Any

import numpy as np

from .. import _arguments as arguments
from .._core.board import is_classic
from .._core.pool import Borrowed
from .._errors import check
from .._native import ffi, lib
from .arrays import Array, Rows
from .binding import new_batch, search
from .job import Job, OnProgress, Report


@cache
def classic_table() -> Any:
    table = ffi.new("ttt_batch_table *")
    check(lib.ttt_batch_table_init(table))
    return table


def winners(rows: Rows) -> Array:
    return _without_search(lib.TTT_BATCH_WINNER, rows)


def answer(
    question: int,
    rows: Rows,
    time_limit: float | None = None,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> Array:
    """A new array of answers to a ttt_batch_question, which is masked if there is a limit."""
    seconds = 0.0  # to the engine 0 means no limit, so a limit of 0 becomes the least that there is
    if time_limit is not None:
        seconds = arguments.amount("time_limit", time_limit) or sys.float_info.min
    threads = arguments.count("threads", threads, 1, lib.TTT_MAX_THREADS)
    if progress is not None and not callable(progress):
        raise arguments.wrong_type("progress", "a function", progress)
    job = Job(rows.count, threads, progress)
    unproven = np.zeros(rows.count if seconds else 0, np.bool_)
    if is_classic(rows.empty):
        answers = _without_search(question, rows)
    else:
        winners(rows)  # so that a bad row is reported at once, and not after hours of search
        answers = _search(question, rows, job, seconds, unproven)
    job.finish()
    return _masked(answers, unproven) if seconds else answers


def _without_search(question: int, rows: Rows) -> Array:
    answers = _blank(question, rows)
    for start, cells, players in rows.chunks():
        buffers = {"rows": cells, "players": players, "answers": answers[start:]}
        batch = new_batch(question, len(cells), rows.player, 0, **buffers)
        if is_classic(rows.empty):
            code = lib.ttt_batch_look_up(classic_table(), batch)
        else:
            code = search(batch, rows.empty, None)
        _check(code, rows, start + batch.done)
    return answers


def _search(question: int, rows: Rows, job: Job, seconds: float, unproven: Array) -> Array:
    answers = _blank(question, rows)
    cells, players = rows.whole()

    def work(report: Report) -> None:
        buffers = {"rows": cells, "players": players, "answers": answers}
        flags = unproven if seconds else None
        batch = new_batch(question, 0, rows.player, seconds, unproven=flags, **buffers)

        def tell(part: range, nodes: int, seconds: float) -> None:
            report(part, batch.done, nodes)

        with Borrowed(rows.empty) as engine:
            for part in job.parts():
                batch.done, batch.count = part.start, part.stop
                _check(search(batch, rows.empty, engine, partial(tell, part)), rows, batch.done)

    job.share(work)
    return answers


def _blank(question: int, rows: Rows) -> Array:
    if question == lib.TTT_BATCH_OPTIMAL:
        return np.empty((rows.count, rows.size), np.bool_)
    is_sign = question in (lib.TTT_BATCH_VALUE, lib.TTT_BATCH_WINNER)
    return np.empty(rows.count, np.int8 if is_sign else np.int16)


def _check(code: int, rows: Rows, row: int) -> None:
    if code == lib.TTT_ERR_ARGUMENT:
        rows.refuse(row)
    check(code)


def _masked(answers: Array, unproven: Array) -> Array:
    """Under the mask lies no real answer, for NumPy calls that drop a mask in silence."""
    filler = False if answers.ndim == 2 else np.iinfo(answers.dtype).min
    answers[unproven] = filler
    mask = unproven if answers.ndim == 1 else np.repeat(unproven[:, None], answers.shape[1], axis=1)
    return np.ma.MaskedArray(answers, mask, fill_value=filler)
