"""Runs the manual. The examples of a page run in order, with one namespace and one folder.

python    runs, as a doctest if it has >>>; after `# From FILE`, it must quote that tested file
console   each `$` command runs, and must print what follows it
c, js     run in test_c_library.py and test_wasm.py, unless quoted from a file that is tested
sh        is not run: it installs, waits for a person, or takes long

In the output that a page shows, `...` stands for any text, except where it is part of a board.
"""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from operator import attrgetter
from urllib.parse import unquote

import manual
import pytest
from support import ROOT

import fastttt
from fastttt import _cli

RUN = {"python", "console", "c", "js"}
ONLY_SHOWN = {"sh", "text", "json", "csv", "toml"}
WILDCARD = re.compile(r"(?<![./XO])\.\.\.(?![./XO])")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
COMMANDS = {"python": "", "fastttt": "-m fastttt", "pbrain-fastttt": "-m fastttt._cli.gomocup"}

each_page = pytest.mark.parametrize("page", [*manual.PAGES, "CHANGELOG.md"])


def matches(shown, printed):
    shown, printed = (re.sub(r" +$", "", t, flags=re.MULTILINE).rstrip() for t in (shown, printed))
    return bool(re.fullmatch(".*".join(map(re.escape, WILDCARD.split(shown))), printed, re.DOTALL))


class Checker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return matches(want, got) or super().check_output(want, got, optionflags)


def run_python(block, names):
    if quoted := re.fullmatch(r"# From (\S+)\n(.*)", block.text, re.DOTALL):
        assert " ".join(quoted[2].split()) in " ".join(manual.read(quoted[1]).split()), block
        return
    if ">>>" not in block.text:
        exec(compile("\n" * block.line + block.text, ROOT / block.page, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block.text, {}, str(block), block.page, block.line)
    test.globs = names
    report = []
    runner = doctest.DocTestRunner(Checker(), verbose=False)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)


def run_console(block):
    before, *parts = COMMAND.split(block.text)
    assert not before, f"{block} does not start with a command"
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        done = subprocess.run(
            ["sh", "-c", command],
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        shows_an_error = re.search(r"^fastttt( \w+)?: ", shown, re.MULTILINE)
        if not matches(shown, done.stdout) or (done.returncode and not shows_an_error):
            result = f"exited with {done.returncode} and printed:\n{done.stdout}"
            pytest.fail(f"{block}: `{command}` {result}\nThe page shows:\n{shown}", pytrace=False)


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    """Moves to a folder with the clone's examples, where the commands are this Python's."""
    for folder in "examples", "tests/cases":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "bin").mkdir()
    for name, arguments in COMMANDS.items():
        script = tmp_path / "bin" / name
        script.write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
        script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def has_examples(page):
    return any(block.language in {"python", "console"} for block in manual.blocks(page))


@pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
@pytest.mark.usefixtures("in_a_clone")
@pytest.mark.parametrize("page", list(filter(has_examples, manual.PAGES)))
def test_the_examples_run(page):
    names = {"__name__": "__main__"}
    for block in manual.blocks(page):
        if block.language == "python":
            run_python(block, names)
        elif block.language == "console":
            run_console(block)


@each_page
def test_no_example_escapes_under_another_name(page):
    assert [str(b) for b in manual.blocks(page) if b.language not in RUN | ONLY_SHOWN] == []
    assert "```" not in manual.prose(page)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", manual.prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the heading of each link that stays within the project."""
    text = re.sub(r"`[^`]*`", "code", manual.prose(page))
    for target in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)" ]+)', text):
        path, _, anchor = unquote(target).partition("#")
        yield ((ROOT / page).parent / path if path else ROOT / page).resolve(), anchor


@each_page
def test_the_links_resolve(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


@each_page
def test_the_files_that_are_named_exist(page):
    folders = "csrc|src|tests|benchmarks|examples|tools|shortcut|wasm|[.]ci"
    named = re.findall(rf"(?<![\w/])(?:{folders})/[\w./*-]*[\w*](?![\w/$])", manual.read(page))
    assert [path for path in named if not [*ROOT.glob(path)] and not path.endswith(".wasm")] == []


def test_the_api_page_has_the_real_signatures():
    call = r"`((?!min|numpy)[\w.]+)(\((?:board|rows|memory_mb)\b.*?\))`"
    shown = dict(re.findall(call, manual.prose("docs/api.md")))
    assert shown.keys() >= {name for name in fastttt.__all__ if name.islower()}
    for name, text in shown.items():
        real = inspect.signature(attrgetter(name)(fastttt)).parameters.values()
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in real])
        assert text.replace('"', "'") == str(bare), name


def test_the_api_page_names_every_member():
    page = manual.prose("docs/api.md") + manual.prose("docs/games.md")
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]*`", page))))
    for name in fastttt.__all__:
        kind = getattr(fastttt, name)
        if isinstance(kind, type) and not issubclass(kind, (str, Exception)):
            members = {*dir(kind), *inspect.signature(kind).parameters}
            assert {each for each in members if each[0] != "_"} <= shown, name


@pytest.mark.parametrize("command", _cli.COMMANDS)
def test_every_flag_is_in_the_manual(command, capsys):
    assert _cli.main([command, "--help"]) == 0
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert flags <= set(re.findall(r"--[a-z-]+", "".join(map(manual.prose, manual.PAGES))))


def test_the_readme_links_to_every_page():
    linked = {path for path, _ in links("README.md")}
    assert [page for page in manual.PAGES[1:] if (ROOT / page).resolve() not in linked] == []


@pytest.mark.parametrize(
    ("shown", "printed", "same"),
    [
        ("8 nodes in ...\n", "8 nodes in 2 ms\n", True),
        ("8 nodes in ...\n", "9 nodes in 2 ms\n", False),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("a\n", "a\nb\n", False),
        (".../.../..X\n", "X../.O./..X\n", False),
    ],
)
def test_the_wildcard_hides_only_its_own_part(shown, printed, same):
    assert matches(shown, printed) == same
