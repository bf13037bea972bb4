"""The entry point, the BOARD argument, and the move, analyze, solve and bench commands."""

import errno
import json
import os
import subprocess
import sys

import pytest
from support import cases, run_command
from terminal import assert_refused, command, on_terminal

import fastttt
from fastttt import Board
from fastttt._bench import timing
from fastttt._cli import COMMANDS, move
from fastttt._show.json import status_json

HOPELESS = ("20x20", "-k", "6")  # nothing about it can be proven in a test's time


def test_version_and_help():
    assert command("--version") == (0, f"fastttt {fastttt.__version__}\n", "")
    assert command() == command("--help")
    assert all(name in command().out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(name):
    ran = command(name, "--help")
    assert ran.status == 0
    assert ran.out.startswith(f"usage: fastttt {name}")


def test_move_prints_the_cell_alone():
    done = run_command("move", "XX./OO./...")
    assert (done.returncode, done.stdout, done.stderr) == (0, "2\n", "")
    assert command("move", "XX./OO./...", "--player", "o").out == "5\n"
    assert command("move", "XX../OO../..../....", "-k", "3", "--time", "0").out == "2\n"


@pytest.mark.parametrize(
    "text",
    ["--X-O----", "---------", "-X-------", "-o--x----", "--o/-x-/---", "- - X\n- O -\n- - -"],
)
def test_a_board_may_start_with_a_dash(text):
    expected = (0, f"{fastttt.best_move(text, 'O')}\n", "")
    assert command("move", text, "--player", "O", "-k3") == expected
    assert command("move", "-k", "3", text, "--player=O") == expected
    assert command("move", "--player", "O", "--", text) == expected


@pytest.mark.parametrize(
    ("arguments", "board"),
    [
        (["4x5"], Board.empty(4, 5)),
        (["2X6", "-k", "2", "--player", "O"], Board.empty(2, 6, 2, "O")),
        (["1234x6789"], Board(".../.X./...")),
    ],
)
def test_sizes(arguments, board):
    found = json.loads(command("analyze", *arguments, "--json", "--time", "0").out)
    assert Board(found["board"], found["turn"], k=found["k"]) == board


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_standard_input(encoding):
    assert command("move", "-", stdin="XX.\r\nOO.\r\n...\r\n".encode(encoding)).out == "2\n"


@pytest.mark.parametrize(
    ("stdin", "phrase"), [(b"\xc3\x28\xff", "not text"), (b"." * 10**6, "KiB"), (b"", "")], ids=len
)
def test_standard_input_that_is_no_board(stdin, phrase):
    assert_refused(command("move", "-", stdin=stdin), phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["mvoe"], "mvoe"),
        (["move"], "BOARD"),
        (["move", "3x3", "--jsno"], "--jsno"),
        (["move", "3x3", "one\ntwo\x1b[2J"], r"one\ntwo\x1b[2J"),
        (["move", "3x3", "--player", "Z" * 10_000], "--player"),
        (["move", "3x3", "--time", "-1"], "seconds"),
        (["move", "3x3", "--time", "nan"], "seconds"),
        (["move", "3x3", "-k", "9"], "k is 9"),
        (["move", "21x21"], "20"),
        (["move", "0x3"], "at least 1"),
        (["move", "2x9"], "pass -k"),
        (["move", "XX./.../..."], "pass --player"),
        (["move", "XXX/OO./..."], "X has won"),
        (["move", "\udcff"], ""),
        (["solve", "3x3", "--memory", "0"], "MiB"),
        (["analyze", "3x3", "--svg", "no/such/folder.svg"], "folder.svg: "),
        (["analyze", "3x3", "--svg", "-", "--json"], "standard output"),
        (["play", "--size", "big"], "6x7"),
        (["play", "--level", "expert"], "perfect"),
        (["play", "XXX/OO./..."], "X has won"),
    ],
)
def test_bad_input_is_one_line(arguments, phrase):
    assert_refused(command(*arguments), phrase)


@pytest.mark.parametrize(
    ("error", "phrase"), [(MemoryError(), "out of memory"), (ImportError("install it"), "install")]
)
def test_other_failures_are_one_line(monkeypatch, error, phrase):
    def fail(args):
        raise error

    monkeypatch.setattr(move, "run", fail)
    assert_refused(command("move", "3x3"), phrase)


def test_two_readings_are_an_error_that_names_both():
    ran = command("move", "-  -  -\nX  O  -\n-  X  -\n-  -  -\n-  -  -")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert ran.err.startswith("fastttt: the board could be 5x3 or 3x3")


def test_an_ascii_terminal():
    with on_terminal("analyze", "3x3", PYTHONIOENCODING="ascii") as terminal:
        assert terminal.finish() == 0
    assert "-+-" in terminal.screen
    done = run_command("move", "3x3", "✓", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert r"\u2713" in done.stderr


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    def fail(args):
        raise OSError(errno.EINVAL, "Invalid argument", *[args.board] * (args.board != "3x3"))

    monkeypatch.setattr(fastttt._cli, "_CLOSED_PIPE", errno.EINVAL)
    monkeypatch.setattr(move, "run", fail)
    assert command("move", "3x3") == (141, "", "")
    assert_refused(command("move", "a?.csv"), "a?.csv: Invalid argument")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_quiet(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "fastttt", "analyze", "3x3"],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (141, b"")


def test_analyze_draws_and_lists_every_move():
    out = command("analyze", "XO./.X./..O").out
    assert "X to move: win in 3 plies" in out
    assert "[W3]" in out
    assert "   3    1    0  win in 3 plies    fork" in out
    assert "estimate" not in out


def test_analyze_json_has_the_python_names():
    analysis = fastttt.analyze("XO./.X./..O")
    found = json.loads(command("analyze", "XO./.X./..O", "--json").out)
    assert found["outcome"] == "win"
    assert found["plies"] == 3
    assert found["expected_score"] == 1
    assert found["best_move"] == analysis.best_move
    assert found["optimal_moves"] == [3, 6]
    assert found["line"] == list(analysis.line)
    assert [fastttt.MoveAnalysis(**move) for move in found["moves"]] == list(analysis.moves)


def test_status_json():
    assert status_json(Board("XXX/OO./...")) == {
        "board": "XXX/OO./...",
        "rows": 3,
        "cols": 3,
        "k": 3,
        "rules": "plain",
        "turn": "O",
        "legal_moves": [],
        "is_over": True,
        "winner": "X",
        "winning_cells": [0, 1, 2],
    }


def test_analyze_calls_an_estimate_an_estimate():
    out = command("analyze", *HOPELESS, "--time", "0.02").out
    assert "X to move: not proven" in out
    assert "best guess" in out
    assert "and 390 more (not proven: 390)" in out
    assert max(map(len, out.splitlines())) <= 80


def test_finished_games_are_reported():
    assert "X has won" in command("analyze", "XXX/OO./...").out
    assert command("solve", "XXX/OO./...").out.startswith("loss for O: the game is over")
    assert command("solve", "XOX/XOO/OXX").out.startswith("draw")


def test_analyze_writes_a_picture(tmp_path):
    picture = fastttt.analyze("X../.../...").svg() + "\n"
    assert command("analyze", "X../.../...", "--svg", "-").out == picture
    ran = command("analyze", "X../.../...", "--svg", tmp_path / "a.svg", "--json")
    assert json.loads(ran.out)["optimal_moves"] == [4]
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == picture


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        (["3x3"], "draw"),
        (["4x4", "-k", "3", "--memory", "0.5"], "win"),
        (["XO./.X./..."], "loss"),
        ([cases("fours")[0]["board"]], "win"),
        ([*HOPELESS, "--time", "0.02"], None),
    ],
)
def test_solve(arguments, outcome):
    ran = command("solve", *arguments)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith(outcome or "unknown")
    found = json.loads(command("solve", *arguments, "--json").out)
    assert set(found) == {"board", "rows", "cols", "k", "rules", "turn", "outcome", "move", "nodes"}
    assert found["outcome"] == outcome


def test_solve_shows_progress_and_answers_ctrl_c():
    with on_terminal("solve", *HOPELESS) as terminal:
        terminal.expect(" a second")
        terminal.expect("nodes in ")
        terminal.interrupt()
        assert terminal.finish() == 130
    assert "\n" not in terminal.screen
    assert terminal.screen.endswith("  \r")


def test_bench(monkeypatch):
    def race(works, _):
        for work in works:
            work.prepare()
            work.run()
        return [6e-8, 2e-8][: len(works)]

    monkeypatch.setattr(timing, "race", race)
    results = json.loads(command("bench", "--json").out)["results"]
    assert list(results[0]) == ["work", "seconds", "rival", "rival_seconds", "ratio"]
    assert (results[0]["ratio"], results[-1]["seconds"]) == (pytest.approx(3), 6e-8)
    table = command("bench").out
    assert "| 3.00x as long |" in table
    assert all(f"| {result['work']} " in table for result in results)


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        (["move", "XQ./.../..."], "is not a mark; write the cells as X, O and '.'"),
        (["move", "XX./.../..."], "pass --player to say who moves"),
        (["move", "XX0/000/000"], "write the cells as X, O and '.'"),
        (["move", "XO.\n...\n...\nWaiting for O."], "pass --player"),
        (["solve", "3x3", "--memory", "inf"], "lower --memory"),
        (["play", "-"], "give the board as an argument"),
    ],
)
def test_advice_is_what_the_command_can_take(arguments, ending):
    ran = command(*arguments)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.endswith(ending + "\n")
