"""The npm package, packed and linked: in Node, and in a page by way of Vite and esbuild."""

import json
import re
import subprocess

import pytest
from browsers import chromium, expect, served
from frontends import copy_site, needs, output_of
from support import ROOT

pytestmark = needs("node", "npm", "chromium")

BUNDLERS = ["vite@6.4.6", "esbuild@0.25.12"]  # the last Vite that runs on Debian 12's Node
TYPESCRIPT = "typescript@5.9.3"
PAGE = '<!doctype html><script type="module" src="./main.js"></script>'
SCRIPT = """
import { load } from "fastttt";
load().then((engine) => show(`cell ${engine.bestMove([1, 2, 0, 0, 1, 0, 0, 0, 0])}`), show);
function show(text) {
  if (globalThis.document) document.body.textContent = text;
  else console.log(text);
}
"""


def project(folder, *packages):
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "index.html").write_text(PAGE)
    (folder / "main.js").write_text(SCRIPT)
    output_of(
        "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", *packages, cwd=folder
    )
    return folder


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return copy_site(tmp_path_factory.mktemp("site")) / "wasm"


@pytest.fixture(scope="module")
def installed(package, tmp_path_factory):
    """A project with the packed file and the tools that users run on it."""
    folder = tmp_path_factory.mktemp("installed")
    packed = output_of("npm", "pack", package, cwd=folder).split()[-1]
    return project(folder, folder / packed, *BUNDLERS, TYPESCRIPT)


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def assert_it_moves(page, address):
    page.goto(address)
    expect(page.locator("body")).to_have_text("cell 8")


def test_its_version_is_that_of_the_header():
    version = json.loads((ROOT / "wasm" / "package.json").read_text())["version"]
    assert f'#define TTT_VERSION "{version}"' in (ROOT / "csrc" / "fastttt.h").read_text()


def test_it_runs_in_node(installed):
    assert output_of("node", "main.js", cwd=installed) == "cell 8\n"


def test_it_is_packed_with_its_licence_and_a_readme(installed):
    package = installed / "node_modules" / "fastttt"
    assert (package / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    example = re.search(r"```js\n(.*?)```", (package / "README.md").read_text(), re.DOTALL)[1]
    printed = output_of("node", "--input-type=module", "-e", example, cwd=installed)
    assert printed.splitlines() == re.findall(r"// (.*)", example)


def test_its_types_need_neither_those_of_the_dom_nor_of_node(installed):
    (installed / "typed.ts").write_text("""
        import { EngineError, load } from "fastttt";
        const engine = await load({ wasm: new Uint8Array() });
        engine.play(engine.solve([0], { rules: "Gravity", player: 2 }), 4, { firstColumn: 1 });
        export const reasonOf = (error: EngineError): string => error.reason;
        // @ts-expect-error
        engine.bestMove("", { time_limit: 1 });
    """)
    flags = ["--strict", "--noEmit", "--lib", "es2022", "--module", "nodenext"]
    output_of("node_modules/.bin/tsc", *flags, "typed.ts", cwd=installed)


def test_vite_bundles_it(installed, page):
    output_of("node_modules/.bin/vite", "build", cwd=installed)
    with served(installed / "dist") as address:
        assert_it_moves(page, address)


@pytest.mark.parametrize("format", ["esm", "iife"])
def test_esbuild_bundles_it(installed, page, tmp_path, format):
    flags = ["--bundle", "--minify", f"--format={format}", f"--outdir={tmp_path}"]
    output_of("node_modules/.bin/esbuild", "main.js", *flags, cwd=installed)
    (tmp_path / "index.html").write_text(PAGE)
    with served(tmp_path) as address:
        assert_it_moves(page, address)


def test_a_link_to_it_runs_under_vite_dev(installed, package, page, tmp_path):
    vite = [installed / "node_modules/.bin/vite", "dev", "--host", "127.0.0.1"]
    linked = project(tmp_path, package)
    assert (linked / "node_modules" / "fastttt").is_symlink()
    with subprocess.Popen(vite, cwd=linked, stdout=subprocess.PIPE, text=True) as server:
        try:
            greeting = next(line for line in server.stdout if "http://" in line)
            assert_it_moves(page, re.sub(r"\x1b\[\d+m", "", greeting).split()[-1])
        finally:
            server.terminate()


def test_packing_before_the_build_is_refused(package, tmp_path):
    for name in "package.json", "embed.js":
        (tmp_path / name).write_bytes((package / name).read_bytes())
    packing = subprocess.run(["npm", "pack"], cwd=tmp_path, capture_output=True, text=True)
    assert packing.returncode != 0
    assert "python wasm/build.py" in packing.stderr
