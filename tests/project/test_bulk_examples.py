import json

import numpy as np
import pytest
from support import ROOT, run_python

from fastttt import Board, solve, winning_moves

EXAMPLES = ROOT / "examples"


def run_example(name, *arguments):
    result = run_python(EXAMPLES / name, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_q_learning_becomes_hard_to_exploit(tmp_path):
    pytest.importorskip("gymnasium")
    pytest.importorskip("matplotlib")
    values = [float(line.split()[-1]) for line in run_example("q_learning.py", tmp_path / "q.png")]
    assert values[0] > 0.95
    assert values[-1] < 0.01
    assert (tmp_path / "q.png").read_bytes().startswith(b"\x89PNG")


def test_grading():
    assert run_example("grade_answers.py", EXAMPLES / "answers.jsonl") == [
        "X../.../...  mistake: 8, not one of [4]",
        "X../.O./..X  mistake: 2, not one of [1, 3, 5, 7]",
        "XX./.O./...  illegal: 4, not one of [2]",
        "X.O/.../...  illegal: 'the middle', not one of [3, 6, 8]",
        "4 of 8 right",
    ]


def test_grading_honours_player_and_k(tmp_path):
    records = [
        {"board": "XX./OO./...", "answer": 5, "player": "O"},
        {"board": "XX./OO./...", "answer": 5},
        {"board": "XX../OO../..../....", "answer": 15, "k": 3},
        {"board": "XX../OO../..../....", "answer": 15},
    ]
    (tmp_path / "answers").write_text("\n".join(map(json.dumps, records)))
    assert run_example("grade_answers.py", tmp_path / "answers") == [
        "XX./OO./...  mistake: 5, not one of [2]",
        "XX../OO../..../....  mistake: 15, not one of [2, 6]",
        "2 of 4 right",
    ]


def test_grading_reads_answers_as_moves(tmp_path):
    answers = [8, "8", "c1", "C1", [2, 2], "(2, 2)", "a1", "c1 a1", None, True]
    records = [{"board": "XO./.X./..O", "answer": 8}, {"board": "XO./.X./...", "answer": 8.0}]
    records += [{"board": "XO./OX./...", "answer": answer} for answer in answers]
    four = {"board": "..../..../OOO./XXX.", "rules": "gravity"}
    records += [four | {"answer": "d"}, four | {"answer": 4, "first_column": 1}]
    (tmp_path / "answers").write_text("\n".join(map(json.dumps, records)))
    *wrong, total = run_example("grade_answers.py", tmp_path / "answers")
    assert [line.split()[1] for line in wrong] == ["illegal:"] * 5
    assert total == "9 of 14 right"


def test_puzzles_have_one_solution_and_can_be_graded(tmp_path):
    puzzles = list(map(json.loads, run_example("make_puzzles.py", "--count", 1)))
    assert sorted(puzzle["within"] for puzzle in puzzles) == [3, 5, 7]
    for puzzle in puzzles:
        board, plies = Board(puzzle["board"], puzzle["player"]), puzzle["within"]
        assert winning_moves(board, within=plies) == (puzzle["answer"],)
        assert winning_moves(board, within=plies - 1) == ()
    wrong = puzzle | {"answer": board.legal_moves[0]}
    four = {"board": Board.empty(15, 15).after("h8 a1 i8 a3 j8 a5 k8 a7").notation, "answer": "l8"}
    (tmp_path / "answers").write_text("\n".join(map(json.dumps, [*puzzles, wrong, four])))
    mistake, total = run_example("grade_answers.py", tmp_path / "answers")
    assert (mistake.split()[1], total) == ("mistake:", "4 of 5 right")


def test_labelling_on_a_local_cluster(tmp_path):
    pytest.importorskip("dask.distributed")
    run_example("dask_labels.py", tmp_path / "labels.npz", "--count", 300)
    with np.load(tmp_path / "labels.npz") as saved:
        boards, values = saved["boards"], saved["values"]
    assert boards.shape == (300, 5, 5)
    outcomes = [solve(board, k=4).outcome for board in boards[::10]]
    assert outcomes == [("draw", "win", "loss")[value] for value in values[::10]]
