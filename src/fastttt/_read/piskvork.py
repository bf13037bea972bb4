"""Reads the .psq files that Piskvork saves, and Gomocup publishes."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._arguments import brief

_HEADER = re.compile(r"piskvorky\s+([0-9]{1,9})\s*x\s*([0-9]{1,9})\b.*", re.IGNORECASE)
_MOVE = re.compile(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*(,\s*(-?[0-9]+)?)?")
# A player's name has letters, and no comma. An ending code is one number.
_BROKEN_MOVE = re.compile(r".*[,;].*[0-9].*|[^a-z]*[,;\s][^a-z]*", re.IGNORECASE)
_LEAGUE = re.compile(r"-?[0-9]+\s*,\s*([a-z]{4,})\w*", re.IGNORECASE)


class Saved(NamedTuple):
    rows: int
    cols: int
    moves: list[tuple[int, int]]  # (row, col), from 0
    league: str  # in small letters, if Gomocup has added it: freestyle, standard, renju and so on


def is_saved_game(text: str) -> bool:
    return text.lstrip().lower().startswith("piskvorky")


def read_saved_game(text: str) -> Saved:
    """A header with the width and height; "x,y,milliseconds" from 1; then names and codes."""
    lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not lines or not (header := _HEADER.fullmatch(lines[0][1])):
        raise ValueError("a .psq file starts with a line such as 'Piskvorky 15x15, 11:11, 0'")
    cols, rows = int(header[1]), int(header[2])
    moves: list[tuple[int, int]] = []
    league, end = "", None
    for number, line in lines[1:]:
        if move := _MOVE.fullmatch(line):
            x, y = int(move[1]), int(move[2])
            if end:
                raise _fault(*end, "that is no move, yet moves follow it")
            if not (1 <= x <= cols and 1 <= y <= rows):
                cause = f"is off the board: x runs from 1 to {cols}, and y from 1 to {rows}"
                raise _fault(number, line, f"move {len(moves) + 1} {cause}")
            moves.append((y - 1, x - 1))
            continue
        if named := _LEAGUE.fullmatch(line):
            league = named[1].lower()
        elif _BROKEN_MOVE.fullmatch(line[:100]):
            raise _fault(number, line, "a move is written x,y,milliseconds")
        end = end or (number, line)
    return Saved(rows, cols, moves, league)


def _fault(number: int, line: str, cause: str) -> ValueError:
    return ValueError(f"line {number}, {brief(line)}: {cause}")
