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
    needs("cmake", "cc", "c++", "pkg-config", "nm", "ar"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads ELF libraries"),
]

TESTS = ROOT / "tests" / "c"
EXAMPLE = ROOT / "examples" / "c"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
HINTS = ["O to move: loss", "cell 8: loss in 4, blocks a line"]


# Stands in for a system whose threads are a library of their own, as in glibc before 2.34.
RENAME = "-Dpthread_create=create_thread"
LIBPTHREAD = """
#include <pthread.h>
#include <stdio.h>
__attribute__((visibility("hidden")))
int create_thread(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *), void *on) {
    fputs("a thread starts\\n", stderr);
    return pthread_create(thread, how, work, on);
}
"""
THREADED = """
#include <fastttt.h>
#include <unistd.h>
static int keep_going(void *context, uint64_t nodes, double seconds) { return nodes < 200000; }
int main(void) {
    dup2(1, 2);
    ttt_engine *engine;
    ttt_board board;
    ttt_limits limits = {.keep_going = keep_going};
    int cell;
    return ttt_engine_new(&engine, 8 << 20) || ttt_engine_set_threads(engine, 2) ||
           ttt_board_init(&board, 9, 9, 5, 0, TTT_X) ||
           ttt_best_move(engine, &board, &limits, &cell);
}
"""


def cmake(source, build, prefix, *settings):
    env = {**os.environ, "CFLAGS": RENAME, "LDFLAGS": f"-L{prefix}"}
    output_of(
        "cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}", *settings, env=env
    )
    output_of("cmake", "--build", build, "--parallel", 2)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    build, prefix = tmp_path_factory.mktemp("build"), tmp_path_factory.mktemp("prefix")
    output_of("cc", "-xc", "-", "-c", "-fPIC", "-o", build / "threads.o", stdin=LIBPTHREAD)
    output_of("ar", "rc", prefix / "libpthread.a", build / "threads.o")
    # The engine is compiled twice, and -O1 takes a third as long as a release's -O3.
    cmake(ROOT / "csrc", build, prefix, "-DCMAKE_INSTALL_LIBDIR=lib", "-DCMAKE_C_FLAGS_RELEASE=-O1")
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
    cmake(EXAMPLE, tmp_path, prefix)
    assert output_of(tmp_path / "hints", "XO./.X./...").splitlines()[:2] == HINTS


@pytest.mark.parametrize("kind", ["static", "shared"])
def test_threads_are_linked_where_they_are_a_library_of_their_own(prefix, tmp_path, kind):
    (tmp_path / "main.c").write_text(THREADED)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(user C)\nfind_package(fastttt REQUIRED)\n"
        f"add_executable(by_cmake main.c)\ntarget_link_libraries(by_cmake fastttt::{kind})\n"
    )
    cmake(tmp_path, tmp_path, prefix)
    flags = [*pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{prefix / 'lib'}"]
    if kind == "static":
        flags[flags.index("-lfastttt")] = "-l:libfastttt.a"
    output_of("cc", tmp_path / "main.c", f"-L{prefix}", *flags, "-o", tmp_path / "by_pkg_config")
    for program in "by_cmake", "by_pkg_config":
        assert "a thread starts" in output_of(tmp_path / program)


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
