"""The CSV row that describes one position."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter

from .._bulk import game_of
from .._core.board import _CELLS, _LETTERS, _TURN, _WINNER, Board, is_classic
from .._core.engine import DEFAULT_SECONDS
from .._core.functions import analyze
from .._core.limits import run
from .._core.pool import Borrowed
from .._errors import check
from .._native import ffi, lib
from .._tables.in_order import Check

OUTCOME_HEADER: tuple[str, ...] = "line", "board", "turn", "winner", "outcome"
HEADER = *OUTCOME_HEADER, "plies", "best_move", "optimal_moves"

_SIGNS = bytes.maketrans(b"\2", b"\xff")
_OUTCOMES = {0: "draw", 1: "win", 0xFF: "loss"}  # by the byte of a value
_WINNERS = ("", "X", "O")
_BYTES_OF = attrgetter("_bytes")
_GAME_OF, _CELLS_OF = itemgetter(slice(_TURN)), itemgetter(slice(_CELLS, None))


def labels(board: Board, time_limit: float | None, watcher: Check | None = None) -> str:
    """Every field after `line`. What is unproven or does not apply is empty. None needs quotes."""
    if watcher is None or is_classic(board):
        found = analyze(board, time_limit=time_limit)
    else:
        with Borrowed(board) as engine:
            found = engine.analyze(board, time_limit=time_limit, progress=watcher)
    # Without a proven outcome the best move is an estimate, which a label must not pass off.
    best_move = None if found.outcome is None else found.best_move
    fields = board.notation, board.turn, board.winner, found.outcome, found.plies, best_move
    moves = " ".join(map(str, found.optimal_moves))
    return ",".join("" if field is None else str(field) for field in (*fields, moves))


def outcomes(boards: Sequence[Board], time_limit: float | None, watcher: Check | None) -> list[str]:
    """As labels(), up to `outcome`, with one call of the engine for a run of boards of one game."""
    seconds = DEFAULT_SECONDS if time_limit is None else time_limit or sys.float_info.min
    texts: list[str] = []
    for _, group in groupby(map(_BYTES_OF, boards), _GAME_OF):
        texts += _outcomes_in_one_game(list(group), seconds, watcher)
    return texts


def _outcomes_in_one_game(boards: list[bytes], seconds: float, watcher: Check | None) -> list[str]:
    """On 4x4 a proof takes no longer than a board's notation, so all is done for all at once."""
    first, packed = Board._holding(boards[0]), b"".join(boards)
    count, stride = len(boards), len(boards[0])
    rows = ffi.from_buffer("int8_t[]", b"".join(map(_CELLS_OF, boards)))
    players = ffi.from_buffer("int8_t[]", packed[_TURN::stride].translate(_SIGNS))
    values, unproven = bytearray(count), bytearray(count)
    answers, flags = ffi.from_buffer(values), ffi.from_buffer("uint8_t[]", unproven)
    batch = ffi.new("ttt_batch *", {"question": lib.TTT_BATCH_VALUE, "count": count})
    batch.rows, batch.players, batch.answers = rows, players, answers
    batch.seconds, batch.unproven = seconds, flags
    with Borrowed(first) as engine:
        search = partial(lib.ttt_batch_search, engine._native, *game_of(first), batch)
        check(run(search, report=watcher))
    # The notation and the turn, written a column of characters at a time.
    form = f"{first.notation},{first.turn} ".encode()
    places = [at for at, char in enumerate(form) if char in b".XO"]
    letters, text = packed.translate(_LETTERS), bytearray(form * count)
    for place, at in zip(places, [*range(_CELLS, stride), _TURN], strict=True):
        text[place :: len(form)] = letters[at::stride]
    found = zip(text.decode().split(), packed[_WINNER::stride], values, unproven, strict=True)
    return [
        f"{start},{_WINNERS[winner]},{'' if is_open else _OUTCOMES[value]}"
        for start, winner, value, is_open in found
    ]
