"""Proofs that anyone can check, without trusting the engine. See docs/proofs.md."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from . import _arguments as arguments
from . import checker
from ._core.board import Board, as_board
from ._core.engine import Engine
from ._core.results import Outcome, Progress, Solution
from ._errors import InvalidBoardError
from ._files import replacing, writable
from ._proof.parts import Parts, first_look
from ._proof.plans import Effort, Stopped, Write, is_large, packing, write_plans
from .checker import InvalidProofError

if TYPE_CHECKING:
    from ._core.board import BoardLike

__all__ = ["InvalidProofError", "check", "write"]


def write(
    board: BoardLike,
    path: str | os.PathLike[str],
    *,
    engine: Engine | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Solves `board`, and writes the proof to `path`, gzipped if the name ends in .gz.

    If the time runs out or the engine is stopped, the outcome is None and `path` is left as it was.
    With an `executor` the work is split, and so is a long win on a large board without one.
    Finished parts are saved in the folder `path` + ".parts" until the proof is whole, so the same
    call goes on from them.
    """
    board = as_board(board)
    if board.rules not in checker.RULES:
        raise ValueError(f"proofs are for plain, torus and cube rules, and not for {board.rules}")
    if not isinstance(engine, Engine | None):
        raise arguments.wrong_type("engine", "an Engine", engine)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise arguments.wrong_type("executor", "an Executor", executor)
    if progress is not None and not callable(progress):
        raise arguments.wrong_type("progress", "a function", progress)
    seconds = math.inf if time_limit is None else arguments.amount("time_limit", time_limit)
    effort = Effort(engine or Engine(), seconds, progress)
    try:
        outcome, move = _write(board, writable(path), executor, effort)
    except Stopped:
        return Solution(None, None, effort.nodes)
    return Solution(outcome, move, effort.nodes)


def check(path: str | os.PathLike[str]) -> tuple[Board, Outcome]:
    """The board that the file at `path` is about, and the outcome that it proves."""
    claim = checker.check(path)
    try:
        board = Board(claim["board"], claim["turn"], k=claim["k"], rules=claim["rules"])
    except InvalidBoardError as error:
        raise InvalidProofError(f"line 1: {error}") from None
    return board, Outcome(claim["outcome"])


def _write(
    board: Board, path: Path, executor: Executor | None, effort: Effort
) -> tuple[Outcome, int | None]:
    found = None
    if is_large(board) or (executor and not board.is_over):
        look = first_look(board, effort)
        found = look.solution if look.solution.outcome else None
        if not is_large(board) or (look.leader and not found):
            parts = Parts(board, path.with_name(f"{path.name}.parts"), look, effort)
            with ThreadPoolExecutor(effort.engine._threads) as own:  # idle, it starts no thread
                outcome, move = parts.prove(executor or own)
            with _proof_file(path, board, outcome) as emit:
                parts.write(outcome, emit)
            parts.remove()
            return outcome, move
    found = found or effort.solve(board)
    if found.outcome is None:
        raise Stopped
    with _proof_file(path, board, found.outcome) as emit:
        write_plans(board, found.outcome, emit, effort)
    return found.outcome, found.move


@contextmanager
def _proof_file(path: Path, board: Board, outcome: Outcome) -> Iterator[Write]:
    claim = {
        "format": "fastttt-proof",
        "version": 1,
        "board": board.notation,
        "k": board.k,
        "rules": board.rules,
        "turn": board.turn,
        "outcome": outcome.value,
    }
    is_gzipped = path.name.endswith(".gz")
    with replacing(path) as file, packing(file) if is_gzipped else nullcontext(file) as output:
        output.write(f"{json.dumps(claim)}\n".encode())
        yield output.write
