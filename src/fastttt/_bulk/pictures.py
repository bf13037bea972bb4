"""Boards as arrays of pixels, drawn with NumPy alone."""

from __future__ import annotations

from functools import cache

import numpy as np

from .._core.board import Board
from .._rules import RULE_SETS
from .arrays import Array

Colour = tuple[int, int, int]

_MOST_PIXELS, _MOST_PIXELS_A_CELL = 480, 96
_EDGE, _TILE, _GOLD = (196, 203, 214), (255, 255, 255), (255, 233, 163)
_GAP = 95, 107, 122
_INKS = {"X": (29, 95, 209), "O": (217, 100, 10)}
_GREY, _TINTS = (223, 228, 236), {"X": (176, 203, 248), "O": (250, 205, 165)}
_DISCS = {"X": (214, 48, 49), "O": (240, 176, 0)}  # red and yellow, as they are read


def picture(board: Board) -> Array:
    """(height, width, 3) uint8. Both sides are even, as video encoders need."""
    traits, rows, cols = RULE_SETS[board.rules], board.rows, board.cols
    side = min(_MOST_PIXELS // max(rows, cols), _MOST_PIXELS_A_CELL) // 4 * 4
    grounds = _small_boards(board) if traits.nested else [_TILE] * (rows * cols)
    for cell in () if traits.nested else board.winning_cells:
        grounds[cell] = _GOLD
    if len(board.order) >= 2 * board.k:  # the mover's oldest mark is about to leave
        grounds[board.order[0]] = _GREY
    tiles = [_tile(side, *look, traits.falls) for look in zip(board, grounds, strict=True)]
    pixels: Array = np.reshape(tiles, (rows, cols, side, side, 3)).swapaxes(1, 2)
    pixels = pixels.reshape(rows * side, cols * side, 3)
    if traits.nested:
        return _parted(_parted(pixels, 3 * side, 0, side), 3 * side, 1, side)
    return _parted(pixels, cols * side, 0, side) if traits.layered else pixels


def _small_boards(board: Board) -> list[Colour]:
    """Each cell's ground: white where play may go, tinted where a side has won, and else grey."""
    active = board.active
    grounds = [
        _TINTS[winner] if winner else _TILE if small in active else _GREY
        for small, winner in enumerate(board.small_winners)
    ]
    return [grounds[row // 3 * 3 + col // 3] for row in range(9) for col in range(9)]


def _parted(pixels: Array, every: int, axis: int, side: int) -> Array:
    """With a gap after `every` pixels."""
    gaps = np.repeat(np.arange(every, pixels.shape[axis], every), side // 8 * 2)
    return np.insert(pixels, gaps, _GAP, axis)


@cache
def _tile(side: int, mark: str | None, ground: Colour, is_disc: bool) -> Array:
    y, x = np.abs(np.mgrid[:side, :side] - (side - 1) / 2)  # in pixels from the middle

    def paint(colour: Colour, outside: Array) -> Array:
        """Fills a shape, given by each pixel's distance outside it, with a smooth edge."""
        cover = np.clip(0.5 - outside, 0, 1)[..., None]
        return np.add(tile * (1 - cover), cover * colour)

    tile: Array = np.array(_EDGE)
    tile = paint(ground, np.maximum(x, y) - (side / 2 - 1 - side // 48))
    if mark and is_disc:
        tile = paint(_DISCS[mark], np.hypot(x, y) - 0.38 * side)
    elif mark:
        along = np.minimum((x + y) / 2, 0.23 * side)  # the nearest point of X's stroke
        stroke = np.hypot(x - along, y - along) if mark == "X" else abs(np.hypot(x, y) - side / 4)
        tile = paint(_INKS[mark], stroke - side / 18)
    return tile.round().astype(np.uint8)
