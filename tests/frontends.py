"""What the tests of the C library, the WebAssembly build and the web page share."""

import functools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support import ROOT

SIGNATURE = ROOT / "tests" / "signature"


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def output_of(*command, stdin="", **options):
    """Runs a command that must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@functools.cache
def built_wasm():
    """The bytes of fastttt.wasm, built once for all tests."""
    pytest.importorskip("ziglang")
    with tempfile.TemporaryDirectory() as folder:
        wasm = Path(folder) / "fastttt.wasm"
        output_of(sys.executable, ROOT / "wasm" / "build.py", "-o", wasm)
        return wasm.read_bytes()


def copy_site(folder):
    """Lays out the module, a fresh build and the page as they lie in the repository."""
    wasm = built_wasm()
    for part in "wasm", "examples/web":
        shutil.copytree(ROOT / part, folder / part)
    (folder / "wasm" / "fastttt.wasm").write_bytes(wasm)
    return folder


def signature_from(*command, **options):
    return output_of(*command, stdin=(SIGNATURE / "calls.txt").read_text(), **options)


@functools.cache
def python_signature():
    return signature_from(sys.executable, SIGNATURE / "signature.py")
