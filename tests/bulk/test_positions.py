import csv
import io

import numpy as np
import pytest
from support import FACTS, run_command, run_python

from fastttt import Board, batch


def marks_on(boards):
    return np.count_nonzero(boards, axis=(1, 2))


def test_the_classic_counts():
    facts = FACTS["3x3"]
    boards, unique = batch.positions(), batch.positions(unique=True)
    assert (boards.shape, boards.dtype) == ((facts["positions"], 3, 3), np.int8)
    assert (batch.best_moves(boards) < 0).sum() == facts["finished"]
    assert len(unique) == facts["positions_up_to_symmetry"]
    assert (batch.best_moves(unique) < 0).sum() == facts["finished_up_to_symmetry"]


def test_the_published_4x4_counts_and_wins_at_every_ply():
    facts = FACTS["4x4 k=4"]
    boards = batch.positions(4, 4, unique=True)
    plies = marks_on(boards)
    for_x = batch.values(boards) * np.where(plies % 2, -1, 1)
    assert np.bincount(plies).tolist() == facts["all"]
    assert np.bincount(plies[for_x > 0], minlength=17).tolist() == facts["x_wins_with_best_play"]
    assert np.bincount(plies[for_x < 0], minlength=17).tolist() == facts["o_wins_with_best_play"]


def test_the_other_4x4_counts():
    assert len(batch.positions(4, 4)) == FACTS["4x4 k=4"]["positions"]
    assert len(batch.positions(4, 4, 3)) == FACTS["4x4 k=3"]["positions"]
    assert (
        len(batch.positions(4, 4, 3, unique=True)) == FACTS["4x4 k=3"]["positions_up_to_symmetry"]
    )


@pytest.mark.parametrize("size", [(3, 3, 3), (3, 3, 2), (2, 4, 3), (4, 2, 2), (1, 9, 3), (2, 1, 2)])
def test_they_are_what_play_reaches(size):
    reached, latest = set(), {Board.empty(*size)}
    while latest:
        reached |= latest
        latest = {board.play(cell) for board in latest for cell in board.legal_moves}
    for unique, expected in (False, reached), (True, {board.canonical() for board in reached}):
        boards = batch.positions(*size, unique=unique)
        assert len(boards) == len(expected)
        assert {Board(board.tolist(), k=size[2]) for board in boards} == expected
        assert (np.diff(marks_on(boards)) >= 0).all()


def test_bad_arguments():
    with pytest.raises(ValueError, match="up to 16 cells, and 4x5 has 20"):
        batch.positions(4, 5)
    with pytest.raises(TypeError, match="unique"):
        batch.positions(unique="no")


def test_the_command_needs_no_numpy():
    program = "import sys; sys.modules['numpy'] = None; from fastttt._cli import main; main()"
    rows = list(csv.DictReader(io.StringIO(run_python("-c", program, "positions").stdout)))
    assert list(rows[0].values())[:5] == ["1", ".../.../...", "X", "", "draw"]
    boards = batch.positions()
    assert [Board(row["board"]) for row in rows] == list(map(Board, boards))
    assert [int(row["best_move"] or -1) for row in rows] == batch.best_moves(boards).tolist()


def test_the_command_writes_a_file_of_another_size(tmp_path):
    path = tmp_path / "positions.csv"
    result = run_command("positions", "2x3", "-k", "2", "--unique", "-o", path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    outcomes = [row["outcome"] for row in csv.DictReader(io.StringIO(path.read_text()))]
    values = batch.values(batch.positions(2, 3, 2, unique=True), k=2)
    assert outcomes == [("draw", "win", "loss")[value] for value in values]


def test_the_command_refuses_a_large_board_before_it_touches_the_file(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("kept")
    result = run_command("positions", "5x5", "-o", path)
    assert result.returncode == 1
    assert result.stderr == "fastttt: positions are listed for up to 16 cells, and 5x5 has 25\n"
    assert path.read_text() == "kept"
