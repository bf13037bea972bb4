"""Boards as libraries print them: each is read rightly, or is an error."""

import random

import numpy as np
import pytest
from board_forms import LETTERS, cells

from fastttt import Board, InvalidBoardError
from fastttt._read import read

pandas = pytest.importorskip("pandas")
tabulate = pytest.importorskip("tabulate").tabulate

# Blank cells leave no trace in formats that draw no lines, so they are tried only in these.
RULED = [
    "github",
    "grid",
    "simple_grid",
    "fancy_grid",
    "outline",
    "pipe",
    "orgtbl",
    "psql",
    "pretty",
]
FORMATS = [*RULED, "simple", "plain", "presto", "rst", "tsv", "jira"]
VISIBLE = ["XO.", "XO-", "XO_", (1, 2, 0), (1, -1, 0), (1.0, -1.0, 0.0), "●○·", "BW."]


def printouts(grid, rng):
    is_blank = " " in (cell for row in grid for cell in row)
    cols = len(grid[0])
    for name in RULED if is_blank else FORMATS:
        yield tabulate(grid, tablefmt=name)
        headers = rng.choice([(), LETTERS[:cols], range(cols), range(1, cols + 1)])
        yield tabulate(grid, [*map(str, headers)], name, showindex=rng.random() < 0.5)
    for frame in pandas.DataFrame(grid), pandas.DataFrame(grid, columns=[*LETTERS[:cols]]):
        yield from (frame.to_csv(), frame.to_csv(index=False), frame.to_markdown())
        if not is_blank:
            yield from (str(frame), frame.to_string(index=False), frame.to_string(header=False))
    array = np.array(grid)
    yield from (str(array), repr(array), np.array2string(array, separator=", "))


def verdicts(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        height = rng.choice([3, 3, 3, 4, 5, 6, 12])
        cols = rng.choice([height, height, 3, 4, 7])
        size = height * cols
        marks = [*("XO" * size)[: rng.choice([0, 1, size, rng.randrange(size)])].ljust(size, ".")]
        rng.shuffle(marks)
        rows = ["".join(marks[start : start + cols]) for start in range(0, size, cols)]
        expected = height, cols, bytes(map(".XO".index, marks))
        for text in printouts(cells(rows, *rng.choice([*VISIBLE, "XO "])), rng):
            try:
                found = read(text, None, 0, None, "plain")[:3]
                yield "right" if found == expected else "wrong", text
            except InvalidBoardError as doubt:
                yield "doubted", f"{text}\n{doubt}"


def test_no_printed_table_is_misread():
    found = list(verdicts(seed=1, count=20))
    assert [text for verdict, text in found if verdict == "wrong"] == []
    assert sum(verdict == "right" for verdict, _ in found) > 0.9 * len(found)


@pytest.mark.parametrize("name", ["gomoku", "gomoku(size=6)", "connect_four", "tic_tac_toe"])
def test_open_spiels_printouts(name):
    game = pytest.importorskip("pyspiel").load_game(name)
    state, rng = game.new_initial_state(), random.Random(1)
    rules = "gravity" if name == "connect_four" else None
    board = Board(str(state), rules=rules)
    while not state.is_terminal() and not board.is_over:
        action = rng.choice(state.legal_actions())
        state.apply_action(action)
        if name == "connect_four":  # the action is a column
            action = max(cell for cell in board.legal_moves if cell % board.cols == action)
        board = board.play(action)
        assert Board(str(state), rules=rules) == board


def test_open_spiels_gomoku_says_who_moves():
    assert Board("W\nbw...\n.....\n.....\n.....\n.....\n").turn == "O"


def test_open_spiels_gomoku_in_three_dimensions():
    assert Board("Wb" + "." * 26, rules="cube") == Board("X" + "." * 26, rules="cube")
