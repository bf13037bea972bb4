"""The sizes that a board may have."""

from .._native import lib

Grid = tuple[int, int, bytes]  # rows, columns, and a byte a cell: 0 for empty, 1 for X, 2 for O
Reading = tuple[int, int, bytes, int, int | None]  # a Grid, the side to move or 0, and k

MOST_SIDE: int = lib.TTT_MAX_SIDE
MOST_CELLS = MOST_SIDE**2
CONNECT_FOUR = 6, 7

# The columns of a board that comes without rows, by its count of cells.
SIDES = {side * side: side for side in range(1, MOST_SIDE + 1)}
CUBE_SIDES = {27: 3, 64: 4}
FALLING_SIDES = SIDES | {42: 7}
