"""Pictures of a board and of an analysis.

Each is drawn on its own card, so it reads the same on a light page and a dark one. There are no
style sheets and no ids, which would leak from one picture to the next in a notebook.
"""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING

from .._rules import RULE_SETS
from . import words
from .geometry import Point, large_board, leaving_cell, point, shape, winning_runs

if TYPE_CHECKING:
    from .._core.board import Board
    from .._core.results import Analysis, MoveAnalysis

_CARD, _EDGE, _TILE, _GOLD = "#f1f3f6", "#d3d8e0", "#ffffff", "#ffe9a3"
_INK, _FAINT = "#1f2937", "#5f6b7a"
_ACTIVE = "#8b5cf6"
_MARK_COLOURS = {"X": "#1d5fd1", "O": "#d9640a"}
_OUTCOME_COLOURS: dict[str | None, tuple[str, str]] = {  # tile, text
    "win": ("#c9efd5", "#11602f"),
    "draw": ("#dfe4ec", "#3c4858"),
    "loss": ("#fbdcdc", "#a32020"),
    None: (_TILE, "#8490a0"),
}

# Lengths are in pixels.
_MARGIN = 12
_LABEL_ROOM = 18
_LINE_HEIGHT = 18
_CAPTION_WIDTH = 288
_RULES_WIDTH = 192
_ROOMY_CELL = 64  # has room for words
_LAYER_GAP = 0.5  # in cells, between a cube's layers, which stand side by side
_SMALL_GAP = 0.25  # in cells, between Ultimate's small boards


class _Picture:
    """A board's layout, and the shapes drawn on it so far."""

    def __init__(self, board: Board, least_width: int = 0) -> None:
        self.board = board
        self.layers, self.rows, self.cols = shape(board)
        self.gap = _SMALL_GAP * RULE_SETS[board.rules].nested
        across = self.layers * (self.cols + _LAYER_GAP) - _LAYER_GAP + 2 * self.gap
        self.cell = max(32, min(96, int(480 // max(self.rows, across))))
        self.roomy = self.cell >= _ROOMY_CELL
        labels = 0 if self.roomy else _LABEL_ROOM
        grid_width = labels + round(across * self.cell)
        self.width = max(grid_width, least_width) + 2 * _MARGIN
        self.left = (self.width - grid_width) / 2 + labels
        self.top = _MARGIN + labels + _LABEL_ROOM * (self.layers > 1)
        self.bottom = self.top + round((self.rows + 2 * self.gap) * self.cell)
        self.shapes: list[str] = []

    def centre(self, cell: int) -> tuple[float, float]:
        return self.at(*point(self.board, cell))

    def at(self, layer: int, row: float, col: float) -> tuple[float, float]:
        col += layer * (self.cols + _LAYER_GAP) + col // 3 * self.gap
        row += row // 3 * self.gap
        return self.left + (col + 0.5) * self.cell, self.top + (row + 0.5) * self.cell

    def add(self, tag: str, content: str = "", /, **attributes: str | float) -> None:
        self.shapes.append(_element(tag, content, **attributes))

    def text(
        self, text: str, x: float, y: float, size: float, fill: str, bold: bool = False
    ) -> None:
        """Centred on x and y. Not every renderer knows dominant-baseline."""
        weight = {"font_weight": "bold"} if bold else {}
        self.add("text", escape(text), x=x, y=y + 0.35 * size, font_size=size, fill=fill, **weight)

    def tile(self, cell: int, fill: str, tooltip: str = "", **more: str | float) -> None:
        x, y = self.centre(cell)
        side = self.cell - max(2, self.cell // 16)
        self.add(
            "rect",
            tooltip and _element("title", escape(tooltip)),
            x=x - side / 2,
            y=y - side / 2,
            width=side,
            height=side,
            rx=side / 9,
            fill=fill,
            **more,
        )

    def square(self, centre: tuple[float, float], side: float, **look: str | float) -> None:
        x, y = centre
        self.add("rect", x=x - side / 2, y=y - side / 2, width=side, height=side, rx=8, **look)

    def mark(self, mark: str, centre: tuple[float, float], size: float, **more: str) -> None:
        x, y = centre
        pen: dict[str, str | float] = {"stroke": _MARK_COLOURS[mark], "stroke_width": size / 9}
        if mark == "X":
            arm = size * 0.2
            path = f"M{x - arm:g} {y - arm:g}l{2 * arm:g} {2 * arm:g}"
            self.add("path", d=f"{path}m0 {-2 * arm:g}l{-2 * arm:g} {2 * arm:g}", **pen, **more)
        else:
            self.add("circle", cx=x, cy=y, r=size * 0.23, fill="none", **pen, **more)

    def caption(self, text: str, bold: bool = False) -> None:
        self.bottom += _LINE_HEIGHT + (10 if bold else 0)
        size, fill = (15, _INK) if bold else (11, _FAINT)
        self.text(text, self.width / 2, self.bottom - _LINE_HEIGHT / 2 - 2 * bold, size, fill, bold)

    def document(self, title: str, description: str) -> str:
        width, height = self.width, self.bottom + _MARGIN
        card = _element(
            "rect",
            x=0.5,
            y=0.5,
            width=width - 1,
            height=height - 1,
            rx=14,
            fill=_CARD,
            stroke=_EDGE,
        )
        parts = _element("title", escape(title)), _element("desc", escape(description)), card
        return _element(
            "svg",
            "\n".join(("", *parts, *self.shapes, "")),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            font_family="system-ui, Helvetica, Arial, sans-serif",
            text_anchor="middle",
            stroke_linecap="round",
        )


def board_svg(board: Board) -> str:
    is_plain = RULE_SETS[board.rules].is_plain
    picture = _Picture(board, 0 if is_plain else _RULES_WIDTH)
    for cell, mark in enumerate(board):
        if mark is None:
            picture.tile(cell, _TILE)
    _draw_position(picture)
    if not is_plain:
        picture.caption(words.game(board))
    if next_turn := words.next_turn(board):
        picture.caption(next_turn)
    return picture.document(_title(board, words.state(board)), board.notation)


def analysis_svg(analysis: Analysis) -> str:
    board, headline = analysis.board, words.headline(analysis)
    picture = _Picture(board, _CAPTION_WIDTH)
    moves = {move.cell: move for move in analysis.moves}
    for cell, mark in enumerate(board):
        if cell in moves:
            _draw_move(picture, moves[cell], chosen=cell == analysis.best_move)
        elif mark is None:
            picture.tile(cell, _TILE)
    _draw_position(picture)
    picture.caption(headline, bold=True)
    for line in filter(None, (words.next_turn(board), *_key(analysis, picture.roomy))):
        picture.caption(line)
    description = "; ".join([board.notation, *map(_about, analysis.moves[:10])])
    return picture.document(_title(board, headline), description)


def _title(board: Board, headline: str) -> str:
    return " ".join((f"{words.game(board)}. {headline}.", *words.notes(board)))


def _draw_position(picture: _Picture) -> None:
    """The marks, the winning lines and, where cells are too many to count, the axes."""
    board, size = picture.board, picture.cell
    winning, leaving = board.winning_cells, leaving_cell(board)
    for cell, mark in enumerate(board):
        if mark and cell == leaving:
            picture.tile(cell, _TILE, "leaves next", stroke=_FAINT, stroke_dasharray="5 5")
            picture.mark(mark, picture.centre(cell), size, opacity="0.35")
        elif mark:
            picture.tile(cell, _GOLD if cell in winning else _TILE)
            picture.mark(mark, picture.centre(cell), size)
    if RULE_SETS[board.rules].nested:
        _draw_small_boards(picture)
    for run, step in winning_runs(board):
        (_draw_hops if step[0] else _draw_stroke)(picture, run, step)
    if not picture.roomy:
        _draw_axes(picture)


def _draw_small_boards(picture: _Picture) -> None:
    """A frame round each that is active, and a large mark over each that is won."""
    board, side = picture.board, 3 * picture.cell
    for small_board, winner in enumerate(board.small_winners):
        row, col = divmod(small_board, 3)
        centre = picture.at(0, 3 * row + 1, 3 * col + 1)
        if small_board in board.active:
            picture.square(centre, side + 3, fill="none", stroke=_ACTIVE, stroke_width=3)
        elif winner:
            picture.square(centre, side, fill=_CARD, opacity="0.65")
            picture.mark(winner, centre, 1.2 * side)
    for run, _ in winning_runs(large_board(board)):
        ends = (picture.at(0, 3 * row + 1, 3 * col + 1) for _, row, col in (run[0], run[-1]))
        (x1, y1), (x2, y2) = ends
        picture.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_INK, stroke_width=side / 24)


def _draw_stroke(picture: _Picture, run: list[Point], step: Point) -> None:
    """On a torus it runs off one edge, and comes back at the other."""
    layer, (_, down, right) = run[0][0], step
    ends = [picture.at(*run[0])]
    for (_, row, col), (_, next_row, next_col) in pairwise(run):
        if (next_row, next_col) != (row + down, col + right):
            ends.append(picture.at(layer, row + down / 2, col + right / 2))
            ends.append(picture.at(layer, next_row - down / 2, next_col - right / 2))
    ends.append(picture.at(*run[-1]))
    for (x1, y1), (x2, y2) in zip(ends[::2], ends[1::2], strict=True):
        picture.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_INK, stroke_width=picture.cell / 16)


def _draw_hops(picture: _Picture, run: list[Point], _: Point) -> None:
    """A straight stroke from layer to layer would seem to take in the cells between."""
    centres = [picture.at(*at) for at in run]
    path = "M{:g} {:g}".format(*centres[0])
    for (x1, y1), (x2, y2) in pairwise(centres):
        path += f"Q{(x1 + x2) / 2:g} {(y1 + y2) / 2 - picture.cell:g} {x2:g} {y2:g}"
    picture.add("path", d=path, fill="none", stroke=_INK, stroke_width=picture.cell / 20)


def _draw_axes(picture: _Picture) -> None:
    for layer in range(picture.layers):
        if picture.layers > 1:
            x = picture.at(layer, 0, (picture.cols - 1) / 2)[0]
            picture.text(f"layer {layer}", x, picture.top - 10 - _LABEL_ROOM, 12, _INK)
        for col in range(picture.cols):
            picture.text(str(col), picture.at(layer, 0, col)[0], picture.top - 10, 11, _FAINT)
    for row in range(picture.rows):
        picture.text(str(row), picture.left - 12, picture.at(0, row, 0)[1], 11, _FAINT)


def _draw_move(picture: _Picture, move: MoveAnalysis, chosen: bool) -> None:
    fill, ink = _OUTCOME_COLOURS[move.outcome]
    outline: dict[str, str | float] = {"stroke": _INK, "stroke_width": 2.5} if chosen else {}
    picture.tile(move.cell, fill, _about(move), **outline)
    (x, y), size = picture.centre(move.cell), picture.cell
    proven = move.outcome is not None
    if not picture.roomy:
        picture.text((move.outcome or "?")[0].upper(), x, y, size * 0.38, ink, proven)
        return
    small = max(10, size / 8)
    picture.text(str(move.cell), x - size * 0.31, y - size * 0.33, small - 1, _FAINT)
    label = f"{move.outcome} in {move.plies}" if move.plies else str(move.outcome or "?")
    picture.text(label, x, y, size * (0.17 if proven else 0.26), ink, proven)
    if move.reason not in ("quiet", "win"):
        picture.text(move.reason.replace("_", " "), x, y + size * 0.23, small, ink)


def _about(move: MoveAnalysis) -> str:
    return f"cell {move.cell}: {words.outcome(move)}, {move.reason.replace('_', ' ')}"


def _key(analysis: Analysis, roomy: bool) -> Iterator[str]:
    if not analysis.moves:
        yield words.game(analysis.board)
        return
    choice = "best move" if analysis.outcome else "best guess"
    parts = f"{words.game(analysis.board)}.", f"Outlined: the {choice}."
    yield from [" ".join(parts)] if RULE_SETS[analysis.board.rules].is_plain else parts
    if not roomy:
        yield "W win, D draw, L loss, ? not proven"
    elif any(move.outcome is None for move in analysis.moves):
        yield "? not proven"


def _element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    opening = tag
    for name, value in attributes.items():
        text = value if isinstance(value, str) else f"{round(value, 1):g}"
        opening += f' {name.replace("_", "-")}="{text}"'
    return f"<{opening}>{content}</{tag}>" if content else f"<{opening}/>"
