"""Lists the reachable positions, with no need for NumPy."""

from __future__ import annotations

from .._core.board import Board
from .._native import ffi, lib
from . import check_arrays_hold, game_of


def list_positions(empty: Board, unique: bool) -> bytearray:
    """The positions' cells, end to end, as signed bytes: 0 for empty, 1 for X and -1 for O."""
    check_arrays_hold(empty.rules)
    size, most = empty.rows * empty.cols, lib.TTT_POSITIONS_MAX_CELLS
    if size > most:
        shape = f"{empty.rows}x{empty.cols}"
        raise ValueError(f"positions are listed for up to {most} cells, and {shape} has {size}")
    # A call for each number of marks is short enough to let Ctrl-C through.
    counts = [lib.ttt_positions(*game_of(empty), n, unique, ffi.NULL) for n in range(size + 1)]
    cells = bytearray(sum(counts) * size)
    with ffi.from_buffer("int8_t[]", cells) as start:
        for marks in range(size + 1):
            lib.ttt_positions(*game_of(empty), marks, unique, start + sum(counts[:marks]) * size)
    return cells
