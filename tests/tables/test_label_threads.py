"""`fastttt label` with --threads and --outcomes-only, and its quick way with familiar rows."""

import itertools
import random
import threading
import time

import pytest
from support import random_position, run_python
from terminal import assert_refused, command, on_terminal

from fastttt import Board
from fastttt._tables import in_order, quick

HOPELESS = Board.empty(20, 20).notation


def positions(count):
    rng = random.Random(1)
    return [random_position(rng, 4, 4, 3, rng.randint(0, 12)) for _ in range(count)]


def label(table, *options):
    return command("label", "-", *options, stdin=table)


def test_threads_and_outcomes_change_no_answer_and_no_order():
    rows = [f"{board.notation},{board.turn},3," for board in positions(300)]
    rows += ["XXX/OO./...,O,3,misere", "XXX/OO./...,O,3,", "XX?,X,3,", ".../.../.X.,O,3,gravity"]
    table = "board,turn,k,rules\n" + "\n".join(rows * 2)
    options = "--keep-going", "--keep", "k"
    whole = label(table, *options)
    assert (whole.status, whole.out.count("\n")) == (1, 607)
    assert label(table, *options, "--threads", 3) == whole
    fields = [line.split(",") for line in whole.out.splitlines()]
    short = whole._replace(out="".join(",".join(row[:5] + row[8:]) + "\n" for row in fields))
    for threads in 1, 3:
        assert label(table, *options, "--outcomes-only", "--threads", threads) == short


def test_threads_share_even_a_few_boards(monkeypatch):
    meeting = threading.Barrier(2, timeout=60)

    def meet(boards, *_):
        if boards:
            meeting.wait()
        return ["met"] * len(boards)

    monkeypatch.setattr("fastttt._cli.label.outcomes", meet)
    ran = label("X.../..../..../....\n.X../..../..../....", "--outcomes-only", "--threads", 2)
    assert ran.out.endswith("1,met\n2,met\n")


def test_the_rows_before_a_bad_one_are_written():
    table = "\n".join(["XO../.X../..../...."] * 3 + ["XXXX/XXXX/..../....", HOPELESS])
    ran = label(table, "--threads", 2, "--time", "inf")
    assert (ran.status, ran.out.count("\n")) == (1, 4)
    assert "line 4" in ran.err
    assert not [thread for thread in threading.enumerate() if "label" in thread.name]


def test_an_outcome_that_is_not_proven_is_left_empty():
    assert label(HOPELESS, "--outcomes-only", "--time", 0).out.endswith(",X,,\n")


@pytest.mark.parametrize("threads", ["0", "257", "two", "-1"])
def test_a_bad_number_of_threads(threads):
    assert_refused(label("XO./.X./...", "--threads", threads), "--threads")


@pytest.mark.parametrize("options", [(), ("--outcomes-only",)])
def test_ctrl_c_ends_the_threads(tmp_path, options):
    (tmp_path / "in.csv").write_text(f"title\n{HOPELESS}\n{HOPELESS}\n")
    arguments = str(tmp_path / "in.csv"), "--threads", "2", "--time", "inf", *options
    with on_terminal("label", *arguments) as terminal:
        terminal.expect("skipped as a title")
        time.sleep(0.1)
        terminal.interrupt()
        assert terminal.finish() == 130


def test_the_reader_runs_only_so_far_ahead():
    items = itertools.count()
    results = in_order.in_order(lambda item, _: time.sleep(0.05 * (item == 0)) or -item, items, 2)
    assert list(itertools.islice(results, 3)) == [(0, 0), (1, -1), (2, -2)]
    results.close()
    assert next(items) < 100


def test_it_needs_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; from fastttt._cli import main; main()"
    options = "label", "-", "--outcomes-only", "--threads", 2
    done = run_python("-c", script, *options, stdin="XXX./OOO./..../....")
    assert done.stdout.endswith(",X,,win\n")


SPELLINGS = "XO.", "xob", ("1", "-1", "0"), "120", "X0.", "XO0", "bw.", ("X", "O", ""), "012"


@pytest.mark.parametrize("joint", [",", ""])
@pytest.mark.parametrize("options", [(), ("--marks", "0,1,2"), ("--rules", "torus")])
def test_the_quick_way_reads_as_the_careful_one(monkeypatch, joint, options):
    """Rows change their spelling, and some have a stray value or the wrong side to move."""
    rng, lines = random.Random(2), []
    for board in positions(200):
        x, o, free = rng.choice(SPELLINGS)
        cells = [{"X": x, "O": o, None: free}[mark] for mark in board]
        if rng.random() < 0.3:
            at = rng.randrange(16)
            cells[at] = rng.choice([x, o, "0", "?", str(at)])
        lines.append(f"{joint.join(cells)},{rng.choice('XO') if lines[20:] else ''}")
    names = joint.join(f"c{at}" for at in range(16)) if joint else "board"
    table = "\n".join([f"{names},player", *lines])
    options = *options, "-k", 3, "--keep-going", "--outcomes-only"
    options += "--columns", "1-16" if joint else "1"
    monkeypatch.setattr("fastttt._tables.records._SAMPLE_LINES", 25)
    quickly = label(table, *options)
    assert quickly.out.count("\n") > 10
    monkeypatch.setattr(quick.QuickReader, "read", lambda *_: None)
    assert label(table, *options) == quickly
