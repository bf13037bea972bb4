"""The match runner in benchmarks/, its openings and its sparring partners."""

import importlib
import json
import sys
from random import Random

import pytest
from support import ROOT, run_python

BENCHMARKS = ROOT / "benchmarks"


def command(*words):
    return " ".join(f'"{word}"' for word in (sys.executable, *words))


def fake_engine(tmp_path, on_done):
    """An engine that runs `on_done` when it is first asked to move."""
    path = tmp_path / "fake.py"
    path.write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('START'): print('MESSAGE hello\\nOK', flush=True)\n"
        f"    if line.startswith('DONE'): {on_done}\n"
    )
    return command("-u", path)


HEURISTIC = command(BENCHMARKS / "sparring.py", "heuristic")


@pytest.fixture
def match(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module("match")


def run_match(*arguments):
    return run_python(BENCHMARKS / "match.py", "--games", 2, "--time", 0.01, *arguments)


def test_saved_games_replay_to_the_printed_score(match, tmp_path):
    saved = tmp_path / "games.jsonl"
    done = run_match(HEURISTIC, "--size", 20, "--first-opening", 3, "--save", saved)
    games = [json.loads(line) for line in saved.read_text().splitlines()]
    opening = match.read_openings(match.OPENINGS, 20)[3]
    assert [(game["black"], game["forfeit"]) for game in games] == [(0, None), (1, None)]
    for game in games:
        moves = [tuple(move) for move in game["moves"]]
        board = match.position(moves, 20)
        assert moves[: len(opening)] == opening
        assert board.is_over
        assert game["score"] == (board.winner == "XO"[game["black"]] if board.winner else 0.5)
    assert f"score {sum(game['score'] for game in games) / 2:.1%}" in done.stdout


@pytest.mark.parametrize(("rules", "number"), [("plain", 0), ("exact", 1)])
def test_an_engine_is_told_the_rules(tmp_path, rules, number):
    path = tmp_path / "echo.py"
    path.write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('START'): print('OK')\n"
        "    if line.startswith('INFO rule'): print('ERROR', line.strip())\n"
    )
    assert f"ERROR INFO rule {number}" in run_match(command("-u", path), "--rules", rules).stdout


def test_equal_engines_score_half():
    assert "score 50.0%" in run_match(HEURISTIC, HEURISTIC).stdout


@pytest.mark.parametrize(
    ("on_done", "fault"),
    [
        ("sys.exit(3)", "crashed"),
        ("pass", "gave no answer"),
        ("print('15,0')", "played the illegal move 15,0"),
        ("print('ERROR no')", "answered 'ERROR no' instead of a move"),
    ],
)
def test_a_faulty_engine_loses(tmp_path, on_done, fault):
    done = run_match(fake_engine(tmp_path, on_done), HEURISTIC, "--patience", 1)
    assert "wins 0, draws 0, losses 2" in done.stdout
    assert done.stdout.count(f"the first engine {fault}") == 2


@pytest.mark.parametrize(
    "arguments", [["no-such-engine"], [HEURISTIC, "--games", 3], [HEURISTIC, "--games", 9000]]
)
def test_a_match_that_cannot_be_played_says_why(arguments):
    done = run_match(*arguments)
    assert done.returncode
    assert done.stderr.splitlines()[-1].startswith("match.py: ")


def test_openspiel_plays_legal_games():
    pytest.importorskip("pyspiel")
    done = run_match(command(BENCHMARKS / "sparring.py", "openspiel"))
    assert "score" in done.stdout
    assert "forfeit" not in done.stdout


def test_a_clean_sweep_has_wilsons_interval(match):
    assert match.interval([1.0] * 50) == pytest.approx((0.9287, 1), abs=1e-4)
    assert match.interval([0.0] * 50) == pytest.approx((0, 0.0713), abs=1e-4)


@pytest.mark.parametrize("weights", [(1, 2, 1), (1, 18, 1), (6, 3, 1), (0, 1, 9), (1, 0, 1)])
def test_the_interval_covers_the_true_score(match, weights):
    rng, truth = Random(1), (weights[1] / 2 + weights[2]) / sum(weights)
    intervals = [match.interval(rng.choices([0, 0.5, 1], weights, k=50)) for _ in range(400)]
    assert sum(low <= truth <= high for low, high in intervals) >= 0.91 * 400
    assert max(high - low for low, high in intervals) < 0.3


@pytest.mark.parametrize(("weights", "truth"), [((1, 2, 1), False), ((3, 10, 7), True)])
def test_the_sequential_test_seldom_errs(match, weights, truth):
    rng, verdicts = Random(1), []
    for _ in range(100):
        pairs = rng.choices([0, 0.5, 1], weights)
        while (verdict := match.is_better(pairs, 0.6)) is None:
            pairs += rng.choices([0, 0.5, 1], weights)
        verdicts.append(verdict)
    assert verdicts.count(truth) >= 90


def test_openings_are_distinct(match):
    openings = match.read_openings(match.OPENINGS, 15)
    assert len({match.position(moves, 15).canonical() for moves in openings}) == len(openings)
    assert len(openings) >= 100
    assert {len(moves) for moves in openings} == {3, 4, 5, 6}


@pytest.mark.parametrize(("evaluation", "even"), [("-60", True), ("61", False), ("+M9", False)])
def test_an_opening_is_judged_by_the_last_evaluation(match, tmp_path, evaluation, even):
    engine = fake_engine(tmp_path, f"print('MESSAGE Eval 0', 'Eval {evaluation}\\n0,0')")
    is_even = importlib.import_module("make_openings").is_even
    with match.Client(engine, 0.01, patience=30) as client:
        assert is_even(client, [(7, 7)], 0.01, margin=60) == even
