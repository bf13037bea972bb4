"""The folders of csrc are layers: each includes only from those before it, and no file circles."""

import re
from graphlib import TopologicalSorter

from support import ROOT

SOURCES = ROOT / "csrc"
LAYERS = ["base", "rules", "count", "search", "prover", "engine", "bulk"]
INCLUDES = {
    path.relative_to(SOURCES).as_posix(): re.findall(r'#include "(.*)"', path.read_text("utf-8"))
    for path in SOURCES.glob("*/**/*.*")
}


def layer(name):
    return -1 if name == "fastttt.h" else LAYERS.index(name.split("/")[0])


def module(name):
    return name.rpartition(".")[0]


def test_a_folder_includes_only_from_those_before_it():
    assert {layer(name) for name in INCLUDES} == set(range(len(LAYERS)))
    upward = [(a, b) for a, included in INCLUDES.items() for b in included if layer(b) > layer(a)]
    assert upward == []


def test_no_modules_include_each_other():
    """A header and the source file beside it count as one."""
    uses = {}
    for name, included in INCLUDES.items():
        uses.setdefault(module(name), set()).update(set(map(module, included)) - {module(name)})
    assert set(TopologicalSorter(uses).static_order()) >= set(uses)
