"""`fastttt label` with --threads and --outcomes-only, and its quick way with familiar rows."""

import itertools
import random
import threading
import time
from types import SimpleNamespace

import pytest
from support import random_position, run_python
from terminal import assert_refused, command, on_terminal

from fastttt import Board
from fastttt._cli import label as label_command
from fastttt._tables.table import Table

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
    assert label(HOPELESS, "--outcomes-only", "--time", 0).out.endswith(",X,,,5,plain\n")


@pytest.mark.parametrize("threads", ["0", "257", "two", "-1"])
def test_a_bad_number_of_threads(threads):
    assert_refused(label("XO./.X./...", "--threads", threads), "--threads")


@pytest.mark.parametrize("options", [(), ("--outcomes-only",)])
def test_ctrl_c_ends_the_threads(tmp_path, options):
    (tmp_path / "in.csv").write_text(f"XXX/OO./...\n{HOPELESS}\n{HOPELESS}\n")
    arguments = str(tmp_path / "in.csv"), "--threads", "2", "--time", "inf", *options
    with on_terminal("label", *arguments) as terminal:
        terminal.expect("XXX/OO./...")
        time.sleep(0.1)
        terminal.interrupt()
        assert terminal.finish() == 130


def test_the_reader_runs_only_so_far_ahead():
    def work(part, _):
        time.sleep(0.05 * (part.lines == [0]))
        return -part.lines[0]

    lines = itertools.count()
    results = label_command._in_order(work, (SimpleNamespace(lines=[n]) for n in lines), 2)
    assert [text for _, text in itertools.islice(results, 3)] == [0, -1, -2]
    results.close()
    assert next(lines) < 100


def test_it_needs_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; from fastttt._cli import main; main()"
    options = "label", "-", "--outcomes-only", "--threads", 2
    done = run_python("-c", script, *options, stdin="XXX./OOO./..../....")
    assert done.stdout.endswith(",X,,win,4,plain\n")


@pytest.mark.parametrize(
    "marks", ["XO.", "xob", ("1", "-1", "0"), "120", "X0.", "bw.", ("X", "O", "")], ids="".join
)
def test_rows_that_take_the_table_s_spelling_read_as_board_reads_them(monkeypatch, marks):
    boards = [board for board in positions(200) if {*board} == {"X", "O", None}]
    table = "\n".join(",".join(marks["XO.".index(cell or ".")] for cell in b) for b in boards)
    quickly = label(table, "-k", 3, "--outcomes-only")
    assert [row.split(",")[1] for row in quickly.out.split()[1:]] == [b.notation for b in boards]
    monkeypatch.setattr(Table, "_learn_spelling", lambda _: None)
    assert label(table, "-k", 3, "--outcomes-only") == quickly
