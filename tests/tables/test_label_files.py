"""`fastttt label` as a process: its output file, pipes, terminals and memory."""

import io
import itertools
import os
import signal
import subprocess
import sys
import time
import tracemalloc

import pytest
from fuzz import fuzz_label
from support import run_command
from terminal import assert_refused, command, on_terminal

from fastttt._cli import label
from fastttt._tables import records, table

GOOD, BAD = "x,o,b,b,x,b,b,b,b\n", "x,q,b,b,x,b,b,b,b\n"
LABELLED = "1,XO./.X./...,O,,loss,4,8,2 3 5 6 7 8,3,plain"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def files(tmp_path):
    source, target = tmp_path / "boards.csv", tmp_path / "labels.csv"
    target.write_text("precious")
    yield source, target
    assert not list(tmp_path.glob("*.draft"))


def test_the_output_file_is_replaced_once_it_is_whole(files):
    source, target = files
    source.write_text(GOOD)
    assert command("label", source, "-o", target) == (0, "", "")
    assert target.read_text().splitlines()[1:] == [LABELLED]


@pytest.mark.parametrize("text", [GOOD * 2000 + BAD, BAD, "", None], ids=range(4))
def test_a_failure_leaves_the_output_file_as_it_was(files, text):
    source, target = files
    if text is not None:
        source.write_text(text)
    assert_refused(command("label", source, "-o", target))
    assert target.read_text() == "precious"
    assert_refused(command("label", source, "-o", target.with_name("new.csv")))
    assert not target.with_name("new.csv").exists()


def test_an_interrupt_leaves_the_output_file_as_it_was(files, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(label, "labels", interrupt)
    assert command("label", "-", "-o", files[1], stdin=GOOD) == (130, "", "")
    assert files[1].read_text() == "precious"


def test_keep_going_writes_the_good_rows_if_there_are_any(files):
    _, target = files
    assert command("label", "-", "-o", target, "--keep-going", stdin=BAD).status == 1
    assert target.read_text() == "precious"
    assert command("label", "-", "-o", target, "--keep-going", stdin=GOOD + BAD).status == 1
    assert target.read_text().splitlines()[1:] == [LABELLED]


@posix
def test_the_input_is_never_the_output(files):
    source, target = files
    source.write_text(GOOD)
    link = target.with_name("link.csv")
    link.symlink_to(source)
    for name in source, link:
        assert_refused(command("label", source, "-o", name), "-o names the input")
    with source.open() as stdin:
        arguments = [sys.executable, "-m", "fastttt", "label", "-", "-o", source]
        assert subprocess.run(arguments, stdin=stdin, capture_output=True).returncode == 1
    assert source.read_text() == GOOD


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_nothing_is_added_to_the_input_as_it_is_read(files, stream):
    source, _ = files
    source.write_text(GOOD + BAD)
    with source.open("a") as end:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: end}
        arguments = [sys.executable, "-m", "fastttt", "label", source, "--keep-going"]
        done = subprocess.run(arguments, **streams, text=True, timeout=60)
    refusal = "fastttt: the output goes to the input file; write to another file\n"
    assert (done.returncode, source.read_text() + (done.stderr or "")) == (1, GOOD + BAD + refusal)


@posix
def test_sigterm_during_a_search_leaves_things_as_they_were(files):
    source, target = files
    source.write_text("." * 400)
    arguments = ["label", source, "-o", target, "-k", "6", "--time", "100"]
    with subprocess.Popen([sys.executable, "-m", "fastttt", *arguments]) as process:
        while not list(target.parent.glob("*.draft")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.2)
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
    assert target.read_text() == "precious"


@pytest.mark.parametrize("name", ["new/", "new/.", "labels.csv/"])
@pytest.mark.parametrize(
    "arguments", [["label", "-", "-o"], ["positions", "-o"], ["analyze", "3x3", "--svg"]]
)
def test_a_folder_is_not_written_as_a_file(files, arguments, name):
    _, target = files
    assert_refused(command(*arguments, f"{target.parent}/{name}", stdin=GOOD), "folder")
    assert (os.listdir(target.parent), target.read_text()) == ([target.name], "precious")


@posix
def test_a_picture_that_does_not_fit_leaves_the_old_one(files):
    import resource

    _, target = files
    done = run_command(
        *("analyze", "3x3", "--svg", target),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, done.stdout, target.read_text()) == (1, "", "precious")


def test_kept_text_is_utf8_whatever_the_locale(files):
    source, _ = files
    source.write_text("X../.../...,é○\n", encoding="utf-8")
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    arguments = [sys.executable, "-m", "fastttt", "label", source, "--keep", "2"]
    assert ",é○".encode() in subprocess.run(arguments, env=env, capture_output=True).stdout


@posix
def test_the_output_keeps_its_mode_and_its_links(files):
    _, target = files
    target.chmod(0o600)
    link = target.with_name("link.csv")
    link.symlink_to(target)
    assert command("label", "-", "-o", link, stdin=GOOD).status == 0
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
    assert LABELLED in target.read_text()


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    nowhere = tmp_path / "no" / "labels.csv"
    assert_refused(command("label", "-", "-o", nowhere, stdin=GOOD), str(nowhere))
    assert_refused(command("label", "-", "-o", tmp_path, stdin=GOOD), str(tmp_path))
    assert_refused(command("label", tmp_path), str(tmp_path))


def test_utf16_from_a_pipe_that_gives_one_byte_at_a_time():
    class Trickle(io.RawIOBase):
        data = io.BytesIO(GOOD.encode("utf-16"))

        def readable(self):
            return True

        def readinto(self, buffer):
            return self.data.readinto(memoryview(buffer)[:1])

    assert list(records.read_lines(io.BufferedReader(Trickle()))) == [(1, GOOD.strip())]


@posix
def test_a_closed_pipe_ends_it_quietly(files):
    source, _ = files
    source.write_text(GOOD * 50_000)
    arguments = [sys.executable, "-m", "fastttt", "label", source]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"line,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


def test_progress_is_shown_on_a_terminal_only(files):
    source, target = files
    source.write_text(GOOD * 3000)
    assert run_command("label", source, "-o", target).stderr == ""
    with on_terminal("label", str(source), "-o", str(target)) as terminal:
        assert terminal.finish() == 0
        assert terminal.screen.startswith("\rline 1")
        assert terminal.screen.endswith("  \r")


def test_progress_is_not_mixed_into_rows_on_a_terminal(files):
    source, _ = files
    source.write_text(GOOD)
    with on_terminal("label", str(source)) as terminal:
        assert terminal.finish() == 0
        assert terminal.screen.split("\r\n")[1:] == [LABELLED, ""]
        assert terminal.screen.startswith("line,board")


def test_kept_text_cannot_drive_a_terminal(files):
    source, target = files
    source.write_text("board,\x1b[2Jnote\nX../.../...,\x1b]0;title\x07\x9b1m\n", encoding="utf-8")
    with on_terminal("label", str(source), "--keep", "2") as terminal:
        assert terminal.finish() == 0
        assert "".join(terminal.screen.split()).isprintable()
        assert r"\x1b]0;title\x07\x9b1m" in terminal.screen
    assert command("label", source, "--keep", 2, "-o", target).status == 0
    assert "\x1b]0;title\x07" in target.read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ['a","b', 'a,"b""', 'a,"b', '"a"b,c'])
def test_the_work_on_unpaired_quotes_grows_as_their_number(monkeypatch, text):
    parsed, parse = [], records._quoted_fields
    monkeypatch.setattr(records, "_quoted_fields", lambda *a: parsed.append(a[0]) or parse(*a))
    lines = list(enumerate([text, 'a,""', "a,b"] * 1000))
    assert list(records.split(lines, ","))[-1][0] == len(lines) - 1
    assert len("".join(parsed)) < 6 * sum(len(text) for _, text in lines)


def test_memory_does_not_grow_with_rows_that_all_differ(files, monkeypatch):
    source, target = files
    monkeypatch.setattr(table, "_REMEMBERED_CHARACTERS", 2500)
    monkeypatch.setattr("fastttt._read.files._BLOCK_BYTES", 1000)
    monkeypatch.setattr(records, "_SAMPLE_LINES", 10)
    monkeypatch.setattr(label, "labels", lambda board, *_: board.notation)

    def peak(count):
        spellings = itertools.product(*["._-"] * 9)
        source.write_text("".join("".join(c) + "\n" for c in itertools.islice(spellings, count)))
        tracemalloc.start()
        try:
            assert command("label", source, "-o", target).status == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < 1.5 * peak(1000)


def test_a_short_fuzzing_run_accounts_for_every_row():
    assert set(itertools.islice(fuzz_label.fuzz(seed=1), 150)) == {0, 1}
