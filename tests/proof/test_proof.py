"""Writing proofs: every proven position gets one, and a failed write leaves nothing behind."""

import gzip
import itertools
import json
import os
import random
import shutil
import signal
import subprocess
import sys

import pytest
from frontends import needs, output_of
from support import ROOT, cases, random_position, run_command

from fastttt import Board, Engine, Solution, proof, solve

HARD = Board.empty(9, 9, 5)


def certified(board, path, **options):
    solution = proof.write(board, path, **options)
    assert proof.check(path) == (board, solution.outcome)
    return solution.outcome


@pytest.mark.parametrize(
    ("rows", "cols", "k", "outcome"),
    [
        (3, 3, 3, "draw"),
        (1, 5, 2, "win"),
        (1, 2, 2, "draw"),
        (4, 4, 3, "win"),
        (5, 5, 4, "draw"),
        (6, 5, 4, "win"),
        (7, 7, 5, "draw"),
        (9, 9, 4, "win"),
        (9, 9, 7, "draw"),
        (15, 15, 9, "draw"),
        (20, 20, 9, "draw"),
        (19, 20, 12, "draw"),
    ],
)
def test_empty_boards(tmp_path, rows, cols, k, outcome):
    assert certified(Board.empty(rows, cols, k), tmp_path / "proof") == outcome


@pytest.mark.parametrize(
    ("board", "outcome"),
    [("XXX/OO./...", "loss"), ("XOX/XOO/OXX", "draw"), ("XOX/OXO/OXX", "loss")],
)
def test_a_finished_board_needs_only_its_claim(tmp_path, board, outcome):
    assert certified(Board(board), tmp_path / "proof") == outcome
    assert (tmp_path / "proof").read_text().count("\n") == 1


@pytest.mark.parametrize(
    ("rows", "cols", "k", "most_free"),
    [(3, 3, 3, 9), (2, 6, 3, 12), (4, 4, 3, 16), (5, 5, 4, 24), (6, 7, 5, 40), (7, 10, 5, 50)],
)
def test_random_positions_get_the_outcome_of_solve(tmp_path, rows, cols, k, most_free):
    rng, engine = random.Random(rows * cols), Engine()
    for _ in range(25):
        board = random_position(rng, rows, cols, k, rng.randint(1, most_free))
        board = Board(board, rng.choice("XO"))
        assert certified(board, tmp_path / "proof", engine=engine) == solve(board).outcome


@pytest.mark.parametrize(
    ("rows", "cols", "k", "rules", "most_marks"),
    [
        (2, 2, 2, "torus", 1),
        (3, 3, 3, "torus", 4),
        (4, 4, 4, "torus", 6),
        (4, 6, 3, "torus", 6),
        (5, 5, 4, "torus", 8),
        (6, 6, 6, "torus", 6),
        (9, 9, 4, "torus", 3),
        (9, 3, 3, "cube", 4),
    ],
)
def test_the_torus_and_the_cube(tmp_path, rows, cols, k, rules, most_marks):
    rng, board = random.Random(rows * cols), Board.empty(rows, cols, k, rules=rules)
    for _ in range(most_marks + 1):
        assert certified(board, tmp_path / "proof") == solve(board).outcome
        board = board if board.is_over else board.play(rng.choice(board.legal_moves))


@pytest.mark.parametrize("rules", ["gravity", "misere", "exact"])
def test_other_rules_are_refused(tmp_path, rules):
    with pytest.raises(ValueError, match=f"not for {rules}"):
        proof.write(Board.empty(4, 4, 3, rules=rules), tmp_path / "proof")
    assert list(tmp_path.iterdir()) == []


def test_the_commands(tmp_path):
    path = tmp_path / "proof"
    solved = run_command("solve", "4x4", "-k", "3", "--proof", path, "--json")
    assert json.loads(solved.stdout)["outcome"] == "win"
    checked = run_command("check", path)
    assert (checked.returncode, checked.stdout[:17]) == (0, "proven: win for X")
    path.write_text(path.read_text().replace('"win"', '"loss"'))
    checked = run_command("check", path)
    assert (checked.returncode, checked.stdout) == (1, "")
    assert checked.stderr.startswith("fastttt: line 2: the hero must pass")


def test_wins_by_threats_on_a_large_board_and_the_losses_that_follow(tmp_path):
    for case in cases("fours")[:5]:
        board = Board(case["board"])
        assert certified(board, tmp_path / "proof") == "win"
        assert certified(board.play(solve(board).move), tmp_path / "proof") == "loss"


def test_a_win_by_open_threes(tmp_path):
    board = Board.empty(15, 15, 5)
    for cell in 112, 0, 113, 14, 127, 210:
        board = board.play(cell)
    assert certified(board, tmp_path / "proof") == "win"


def test_the_smallest_table_still_gives_a_proof(tmp_path):
    engine = Engine(memory_mb=0.004)
    assert certified(Board.empty(5, 5, 4), tmp_path / "proof", engine=engine) == "draw"


def test_the_first_line_is_the_claim_and_the_name_decides_on_gzip(tmp_path):
    solution = proof.write("X../.O./...", str(tmp_path / "proof.txt"))
    proof.write("X../.O./...", tmp_path / "proof.gz")
    text = (tmp_path / "proof.txt").read_bytes()
    assert gzip.decompress((tmp_path / "proof.gz").read_bytes()) == text
    assert json.loads(text.splitlines()[0]) == {
        "format": "fastttt-proof",
        "version": 1,
        "board": "X../.O./...",
        "k": 3,
        "rules": "plain",
        "turn": "X",
        "outcome": "draw",
    }
    assert solution.move == solve("X../.O./...").move


def test_progress_adds_up_over_the_whole_call(tmp_path):
    reports = []
    solution = proof.write(Board.empty(7, 7, 5), tmp_path / "proof", progress=reports.append)
    for name in "nodes", "seconds":
        values = [getattr(report, name) for report in reports]
        assert values == sorted(values)
    assert reports[0].nodes < reports[-1].nodes == solution.nodes


def test_running_out_of_time_leaves_the_path_as_it_was(tmp_path):
    (tmp_path / "old").write_text("mine")
    for name in "old", "new.gz":
        solution = proof.write(HARD, tmp_path / name, time_limit=0.02)
        assert solution == Solution(None, None, solution.nodes)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "mine"}


@pytest.mark.parametrize("how", ["stop", "raise"])
def test_an_end_in_the_middle_of_the_writing_leaves_no_file(tmp_path, how):
    board, engine = Board.empty(4, 8, 4), Engine()

    def end_once_text_is_out(_):
        if any(path.stat().st_size for path in tmp_path.iterdir()):
            if how == "raise":
                raise KeyboardInterrupt
            engine.stop()

    def write():
        return proof.write(board, tmp_path / "proof", engine=engine, progress=end_once_text_is_out)

    if how == "raise":
        with pytest.raises(KeyboardInterrupt):
            write()
    else:
        assert write().outcome is None
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("board", [Board.empty(4, 4, 4), Board("X.../..../..../....", k=4)])
def test_a_stop_at_any_report_is_heeded_and_does_not_outlast_the_call(tmp_path, board):
    """On such quick boards the reports come as each search ends, when nothing is left to stop."""

    def stop_at(last):
        def progress(_):
            if next(reports) == last:
                engine.stop()

        reports = itertools.count()
        return proof.write(board, tmp_path / "proof", engine=engine, progress=progress)

    engine = Engine(1)
    for report in 0, 1:
        assert stop_at(report).outcome is None
        assert list(tmp_path.iterdir()) == []
    assert stop_at(None).outcome == "draw"


# It waits as the writing starts, so that the signal is sure to find a draft.
SLOW_WRITER = """
import sys, time
from fastttt import _cli, proof
proof.write_plans = lambda *_: print(flush=True) or time.sleep(60)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("SIGTERM", "_cli.main(['solve', '3x3', '--proof', 'proof'])"),
        ("SIGHUP", "proof.write('.../.../...', 'proof')"),
    ],
)
def test_a_signal_during_the_writing_leaves_things_as_they_were(tmp_path, name, call):
    (tmp_path / "proof").write_text("mine")
    number, arguments = getattr(signal, name), [sys.executable, "-c", SLOW_WRITER + call]
    with subprocess.Popen(
        arguments,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # also under nohup
    ) as process:
        process.stdout.readline()
        assert len(list(tmp_path.glob("proof.*.draft"))) == 1
        process.send_signal(number)
        assert process.wait(60) == -number
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"proof": "mine"}


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_a_program_s_own_way_with_signals_is_kept(tmp_path, handler):
    seen, usual = set(), signal.signal(signal.SIGTERM, handler)
    try:
        proof.write(
            Board(),
            tmp_path / "proof",
            progress=lambda _: seen.add(signal.getsignal(signal.SIGTERM)),
        )
    finally:
        assert signal.signal(signal.SIGTERM, usual) == handler
    assert seen == {handler} or handler == signal.SIG_DFL


def test_a_path_that_cannot_be_written_is_refused_before_the_search(tmp_path):
    with pytest.raises(FileNotFoundError, match="proof"):
        proof.write(HARD, tmp_path / "missing" / "proof")
    with pytest.raises(OSError, match="not a regular file"):
        proof.write(HARD, tmp_path)
    with pytest.raises(OSError, match="a file's name"):
        proof.write(HARD, f"{tmp_path}/folder/")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_links_and_modes_are_respected(tmp_path):
    link, file = tmp_path / "link", tmp_path / "file"
    link.symlink_to(link)
    with pytest.raises(OSError, match="link"):
        proof.write(HARD, link)
    link.unlink()
    link.symlink_to(file)
    file.touch(0o600)
    assert certified(Board(), link) == "draw"
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o600)
    file.chmod(0o400)
    if not os.access(file, os.W_OK):  # root may write it all the same
        with pytest.raises(PermissionError):
            proof.write(HARD, link)


def test_the_file_goes_where_the_call_began_and_its_draft_is_named_after_it(tmp_path, monkeypatch):
    seen = set()

    def wander(_):
        os.chdir(tmp_path / "other")
        seen.update(tmp_path.glob("proof.*.draft"))

    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path)
    proof.write(Board.empty(4, 4, 3), "proof", progress=wander)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["other", "proof"]
    assert len(seen) == 1


@pytest.mark.parametrize("name", ["engine", "executor", "progress", "time_limit"])
def test_an_argument_of_the_wrong_type_is_named(tmp_path, name):
    with pytest.raises(TypeError, match=name):
        proof.write(HARD, tmp_path / "proof", **{name: "four"})


@needs("cc")
@pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix compiler")
def test_the_checker_catches_a_prover_with_a_broken_cut(tmp_path):
    """This prover lets any lines share a pair, even those that do not hold it."""
    shutil.copytree(ROOT / "csrc", tmp_path / "csrc")
    pairing = tmp_path / "csrc" / "prover" / "pairing.h"
    sound, broken = "common = both(room, lines.gaps[i]);", "common = room;"
    assert pairing.read_text().count(sound) == 1
    pairing.write_text(pairing.read_text().replace(sound, broken))
    program = tmp_path / "write"
    sources = [ROOT / "tests" / "c" / "write_proof.c", *(tmp_path / "csrc").glob("*.c")]
    output_of("cc", "-std=c11", f"-I{tmp_path / 'csrc'}", *sources, "-pthread", "-o", program)
    (tmp_path / "proof").write_text(output_of(program, "..../..../..../....", 3))
    assert '"outcome": "draw"' in (tmp_path / "proof").read_text()  # it is a win
    with pytest.raises(proof.InvalidProofError, match=r"line 2: the pairing does not stop"):
        proof.check(tmp_path / "proof")
