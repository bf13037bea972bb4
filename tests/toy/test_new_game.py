"""A new game is one file and one line of registration, and then every interface obeys it."""

import json
import os
import shutil
import sys
import sysconfig

import pytest
from frontends import needs, output_of
from support import ROOT

pytestmark = needs("cc")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project with the toy game in it."""
    folder = tmp_path_factory.mktemp("toy")
    built = shutil.ignore_patterns("*.so", "*.wasm", "__pycache__", "*.egg-info")
    for part in "csrc", "shortcut", "src", "wasm":
        shutil.copytree(ROOT / part, folder / part, ignore=built)
    shutil.copy(ROOT / "build_native.py", folder)
    shutil.copy(ROOT / "tests" / "toy" / "toy.c", folder / "csrc")
    with (folder / "csrc" / "rules" / "rule_sets.inc").open("a") as registry:
        registry.write("RULE_SET(toy)\n")
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="it links as Linux does")
def test_python_and_the_commands_obey_it(project):
    emit = "from build_native import ffi; ffi.emit_c_code('native.c')"
    output_of(sys.executable, "-c", emit, cwd=project)
    sources = "native.c", *project.glob("csrc/*.c"), *project.glob("shortcut/*.c")
    includes = "-Icsrc", "-Ishortcut", f"-I{sysconfig.get_path('include')}"
    flags = "-shared", "-fPIC", "-pthread", "-o", "src/fastttt/_native.so"
    output_of("cc", *includes, *sources, *flags, cwd=project)
    checks, path = ROOT / "tests" / "toy" / "checks.py", {"PYTHONPATH": str(project / "src")}
    output_of(sys.executable, "-m", "pytest", "-q", checks, env=os.environ | path)


@needs("node")
def test_javascript_obeys_it(project):
    pytest.importorskip("ziglang")
    build = project / "wasm" / "build.py"
    build.write_text(
        build.read_text().replace(
            '"-Os"', '"-O0", "-fno-sanitize=undefined", "-fno-stack-protector"'
        )
    )
    output_of(sys.executable, build)
    program = """
        const engine = await (await import("./wasm/fastttt.js")).load(), toy = { rules: "toy" };
        const moves = engine.analyze(".../.../...", toy).moves.map((move) => move.cell).sort();
        console.log(JSON.stringify([moves, engine.bestMove("X../.../...", toy)]));
    """
    moves, reply = json.loads(output_of("node", "--input-type=module", "-e", program, cwd=project))
    assert moves == [0, 1, 2, 3, 5, 6, 7, 8]
    assert reply in moves
