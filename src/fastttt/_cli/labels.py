"""The CSV row that describes one position."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter

from .._bulk.binding import new_batch, search
from .._core.board import _CELLS, _LETTERS, _TURN, _WINNER, Board, is_classic
from .._core.engine import DEFAULT_SECONDS
from .._core.functions import analyze
from .._core.pool import Borrowed
from .._errors import check
from .._native import lib
from .._rules import RULE_SETS

OUTCOME_HEADER = "line", "board", "turn", "winner", "outcome", "k", "rules"
HEADER = *OUTCOME_HEADER[:-2], "plies", "best_move", "optimal_moves", *OUTCOME_HEADER[-2:]

Watcher = Callable[..., None]  # raises once the work is no longer wanted

_SIGNS = bytes.maketrans(b"\2", b"\xff")
_OUTCOMES = {0: "draw", 1: "win", 0xFF: "loss"}  # by the byte of a value
_WINNERS = ("", "X", "O")
_BYTES_OF = attrgetter("_bytes")
_GAME_OF, _CELLS_OF = itemgetter(slice(_TURN)), itemgetter(slice(_CELLS, None))


def labels(board: Board, time_limit: float | None, watcher: Watcher | None = None) -> str:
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
    return _csv(*fields, moves, board.k, board.rules)


def outcomes(
    boards: Sequence[Board], time_limit: float | None, watcher: Watcher | None
) -> list[str]:
    """As labels(), without plies and moves. A run of boards of one game takes one call."""
    seconds = DEFAULT_SECONDS if time_limit is None else time_limit or sys.float_info.min
    texts: list[str] = []
    for _, group in groupby(map(_BYTES_OF, boards), _GAME_OF):
        alike = list(group)
        # A batch holds cells and a turn, which is not all of a position in every game.
        if alike[1:] and not RULE_SETS[boards[len(texts)].rules].has_state:
            texts += _outcomes_in_one_game(alike, seconds, watcher)
        else:
            texts += [_outcome(Board._holding(one), seconds, watcher) for one in alike]
    return texts


def _outcome(board: Board, seconds: float, watcher: Watcher | None) -> str:
    with Borrowed(board) as engine:
        outcome = engine.solve(board, time_limit=seconds, progress=watcher).outcome
    return _csv(board.notation, board.turn, board.winner, outcome, board.k, board.rules)


def _csv(*fields: object) -> str:
    return ",".join(["" if field is None else str(field) for field in fields])


def _outcomes_in_one_game(
    boards: list[bytes], seconds: float, watcher: Watcher | None
) -> list[str]:
    """On 4x4 a proof takes no longer than a board's notation, so all is done for all at once."""
    first, packed = Board._holding(boards[0]), b"".join(boards)
    count, stride = len(boards), len(boards[0])
    rows, players = b"".join(map(_CELLS_OF, boards)), packed[_TURN::stride].translate(_SIGNS)
    values, unproven = bytearray(count), bytearray(count)
    buffers = {"rows": rows, "players": players, "answers": values, "unproven": unproven}
    with Borrowed(first) as engine:
        batch = new_batch(lib.TTT_BATCH_VALUE, count, 0, seconds, **buffers)
        check(search(batch, first, engine, watcher))
    # The notation and the turn, written a column of characters at a time.
    form = f"{first.notation},{first.turn} ".encode()
    places = [at for at, char in enumerate(form) if char in b".XO"]
    letters, text = packed.translate(_LETTERS), bytearray(form * count)
    for place, at in zip(places, [*range(_CELLS, stride), _TURN], strict=True):
        text[place :: len(form)] = letters[at::stride]
    found = zip(text.decode().split(), packed[_WINNER::stride], values, unproven, strict=True)
    game = _csv(first.k, first.rules)
    return [
        f"{start},{_WINNERS[winner]},{'' if is_open else _OUTCOMES[value]},{game}"
        for start, winner, value, is_open in found
    ]
