"""Lists the reachable positions, with no need for NumPy."""

from __future__ import annotations

from .._core.board import Board
from .._native import ffi, lib
from .._rules import RULE_SETS
from . import check_arrays_hold, game_of


def list_positions(empty: Board, unique: bool) -> bytearray:
    """The positions' cells, end to end, as signed bytes: 0 for empty, 1 for X and -1 for O."""
    check_arrays_hold(empty.rules)
    size, most = empty.rows * empty.cols, lib.TTT_POSITIONS_MAX_CELLS
    if size > most:
        shape = f"{empty.rows}x{empty.cols}"
        raise ValueError(f"positions are listed for up to {most} cells, and {shape} has {size}")
    if not RULE_SETS[empty.rules].k_in_a_row:
        return _by_play(empty, unique)
    # A call for each number of marks is short enough to let Ctrl-C through.
    counts = [lib.ttt_positions(*game_of(empty), n, unique, ffi.NULL) for n in range(size + 1)]
    cells = bytearray(sum(counts) * size)
    with ffi.from_buffer("int8_t[]", cells) as start:
        for marks in range(size + 1):
            lib.ttt_positions(*game_of(empty), marks, unique, start + sum(counts[:marks]) * size)
    return cells


def _by_play(empty: Board, unique: bool) -> bytearray:
    """The same for a game that the engine has no quick way to list."""
    cells, layer = bytearray(), {empty}
    while layer:
        cells += b"".join(sorted(board._bytes[-empty.rows * empty.cols :] for board in layer))
        after = (board.play(cell) for board in layer for cell in board.legal_moves)
        layer = set(map(Board.canonical, after) if unique else after)
    return cells.replace(b"\2", b"\xff")
