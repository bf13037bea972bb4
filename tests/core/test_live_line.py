"""The best line so far: in Progress, at the terminal, and once a search is stopped."""

import pytest
from terminal import on_terminal

from fastttt import Board, Engine, Progress

GOMOKU = Board.empty(15, 15).after("h8 i9 i7")
OPEN_GAMES = [
    GOMOKU,
    Board.empty(9, 9, rules="gravity").drop(4),
    Board.empty(9, 9, rules="ultimate").play(40),
    Board.empty(9, 9, 5, rules="torus").play(40),
]
by_rules = pytest.mark.parametrize("board", OPEN_GAMES, ids=lambda board: board.rules)


@by_rules
@pytest.mark.parametrize("search", [Engine.best_move, Engine.analyze])
def test_reports_hold_a_legal_line_and_end_at_the_answer(board, search):
    reports = []
    answer = search(Engine(), board, node_limit=40_000, progress=reports.append)
    assert answer == search(Engine(), board, node_limit=40_000)  # watching changes nothing
    for report in reports:
        board.after(report.line)
        assert (report.depth > 0) == bool(report.line) == (report.expected_score is not None)
    depths, last = [report.depth for report in reports], reports[-1]
    assert depths == sorted(depths)
    assert min(last.depth, len(last.line)) > 1
    if search is Engine.analyze:
        assert (last.line, last.expected_score) == (answer.line, answer.expected_score)
    else:
        assert last.line[0] == answer
        assert 0 < last.expected_score < 1


@by_rules
@pytest.mark.parametrize("depth", [0, 2])
def test_a_stopped_analysis_has_a_real_line(board, depth):
    engine = Engine()
    analysis = engine.analyze(
        board, time_limit=100, progress=lambda now: now.depth >= depth and engine.stop()
    )
    assert len(analysis.line) >= 4
    assert analysis.line[0] == analysis.best_move
    board.after(analysis.line)


def test_a_proof_is_reported_as_one():
    reports, engine = [], Engine()
    solution = engine.solve(Board.empty(4, 4, 3), progress=reports.append)
    assert (reports[-1].line[0], reports[-1].expected_score) == (solution.move, 1)
    engine.solve(GOMOKU, node_limit=100, progress=reports.append)
    assert reports[-1] == Progress(reports[-1].nodes, reports[-1].seconds)


def test_the_command_shows_the_line_as_it_thinks():
    with on_terminal("analyze", GOMOKU.notation, "--time", "100") as terminal:
        terminal.expect(", depth ")
        terminal.expect(", expects 0.")
