"""The C library as its users get it: built and installed by CMake, with no Python."""

import os
import re
import shlex
import sys

import manual
import pytest
from frontends import SIGNATURE, needs, output_of, python_signature, signature_from
from support import ROOT

import fastttt

pytestmark = [
    needs("cmake", "cc", "c++", "pkg-config", "nm"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads ELF libraries"),
]

TESTS = ROOT / "tests" / "c"
EXAMPLE = ROOT / "examples" / "c"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
HINTS = ["O to move: loss", "cell 8: loss in 4, blocks a line"]


def cmake(source, build, *settings):
    output_of("cmake", "-S", source, "-B", build, *settings)
    output_of("cmake", "--build", build, "--parallel", 2)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    build, prefix = tmp_path_factory.mktemp("build"), tmp_path_factory.mktemp("prefix")
    cmake(ROOT / "csrc", build, "-DCMAKE_INSTALL_LIBDIR=lib")
    output_of("cmake", "--install", build, "--prefix", prefix)
    return prefix


def pkg_config(prefix, *questions):
    env = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    return shlex.split(output_of("pkg-config", *questions, "fastttt", env=env))


@pytest.fixture
def build(prefix, tmp_path):
    """Compiles a program against the installed shared library."""

    def build(source, compiler=("cc", "-std=c11")):
        flags = [*pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{prefix / 'lib'}"]
        output_of(*compiler, *STRICT, source, *flags, "-o", tmp_path / "program")
        return tmp_path / "program"

    return build


def symbols(library, *options):
    listing = output_of("nm", "--defined-only", "--extern-only", *options, library)
    names = re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.MULTILINE)
    return sorted(name for name in names if name not in ("_init", "_fini"))  # musl adds these


def test_the_shared_library_exports_the_pinned_symbols(prefix):
    pinned = (TESTS / "symbols.txt").read_text().split()
    assert symbols(prefix / "lib" / "libfastttt.so", "--dynamic") == pinned


def test_the_static_library_keeps_to_its_prefix(prefix):
    assert {name[:4] for name in symbols(prefix / "lib" / "libfastttt.a")} == {"ttt_"}


def test_the_versions_agree(prefix):
    assert pkg_config(prefix, "--modversion") == [fastttt.__version__]


def test_the_example_builds_with_pkg_config(build):
    assert output_of(build(EXAMPLE / "hints.c"), "XO./.X./...").splitlines()[:2] == HINTS


def test_the_example_builds_with_the_cmake_package(prefix, tmp_path):
    cmake(EXAMPLE, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert output_of(tmp_path / "hints", "XO./.X./...").splitlines()[:2] == HINTS


@pytest.mark.parametrize("compiler", [("cc", "-std=c11"), ("c++", "-std=c++11", "-xc++")])
@pytest.mark.parametrize("program", manual.programs("c"), ids=str)
def test_the_examples_in_the_docs_run_as_c_and_as_cpp(build, tmp_path, compiler, program):
    (tmp_path / "example.c").write_text(program.text)
    printed = output_of(build(tmp_path / "example.c", compiler))
    assert printed.splitlines() == manual.promised_output(program)


def test_every_call_checks_its_arguments(build):
    assert "keep their promises" in output_of(build(TESTS / "api_test.c"))


def test_the_signature_is_that_of_python(build):
    assert signature_from(build(SIGNATURE / "signature.c")) == python_signature()
