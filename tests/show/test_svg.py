from xml.etree import ElementTree

import pytest
from support import ROOT
from terminal import command

import fastttt
from fastttt import Board

README_POSITION = "X.O/.../..."


def parse(svg):
    root = ElementTree.fromstring(svg)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    return root


def texts(root):
    return [text.text for text in root.findall("{*}text")]


def test_marks_and_title():
    board = Board("XO./.X./...")
    root = parse(board.svg())
    assert (len(root.findall("{*}path")), len(root.findall("{*}circle"))) == (2, 1)
    assert root.get("role") == "img"
    assert root.findtext("{*}title") == "3x3, 3 in a row. O to move."
    assert Board(root.findtext("{*}desc")) == board
    assert board._repr_svg_() == board.svg()


@pytest.mark.parametrize(
    ("board", "strokes"),
    [
        (Board("XO./.X./..."), []),
        (Board("XXX/OO./..."), [(2, 0)]),
        (Board("XXO/XO./O.."), [(-2, 2)]),
        (Board("XXX/XOO/XOO"), [(2, 0), (0, 2)]),
        (Board("XXXXX/", "O", k=3), [(4, 0)]),
    ],
)
def test_each_winning_line_is_one_stroke(board, strokes):
    lines = parse(board.svg()).findall("{*}line")
    spans = [[float(line.get(f"{a}2")) - float(line.get(f"{a}1")) for a in "xy"] for line in lines]
    assert [(x / 96, y / 96) for x, y in spans] == strokes


def test_each_free_cell_says_its_outcome():
    analysis = fastttt.analyze(README_POSITION)
    shown = texts(parse(analysis.svg()))
    assert [shown.count(label) for label in ("win in 5", "draw", "loss in 6")] == [3, 3, 1]
    assert analysis._repr_svg_() == analysis.svg()


def test_unproven_cells_say_so():
    analysis = fastttt.Engine().analyze(Board.empty(20, 20), node_limit=100)
    shown = texts(parse(analysis.svg()))
    assert shown.count("?") == 400
    assert "X to move: not proven" in shown
    assert "best move" not in analysis.svg()


@pytest.mark.parametrize("size", [(1, 2), (1, 20), (20, 1), (7, 7), (8, 8), (20, 20)])
def test_everything_lies_on_the_card(size):
    board = Board.empty(*size, k=2).play(0)
    for svg in board.svg(), fastttt.Engine().analyze(board, node_limit=100).svg():
        root = parse(svg)
        tiles = root.findall("{*}rect")[1:]
        assert len(tiles) == board.rows * board.cols
        for tile in tiles:
            for start, extent in ("x", "width"), ("y", "height"):
                assert (
                    0 < float(tile.get(start)) < float(root.get(extent)) - float(tile.get(extent))
                )


def test_the_readme_picture_is_current():
    made = command("analyze", README_POSITION, "--svg", "-").out
    mend = f"run: fastttt analyze {README_POSITION} --svg docs/images/analysis.svg"
    assert (ROOT / "docs/images/analysis.svg").read_text(encoding="utf-8") == made, mend
