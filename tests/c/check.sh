#!/bin/sh
# Checks the C sources. Name the checks to run, or none for all but the last two.
#
#   warnings   no warning under gcc or clang
#   cross      the same for Windows, macOS and Arm (needs `pip install ziglang`)
#   sanitize   the C tests and a short fuzzing run, under AddressSanitizer and UBSan
#   threads    shared use, under ThreadSanitizer
#   portable   the same signature without compiler built-ins
#   arm        the C tests and the signature on aarch64, under qemu-user
#   fuzz       libFuzzer on the public calls, for FUZZ_SECONDS (600); finds go to build/fuzz/
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
tests=$root/tests/c
signature=$root/tests/signature
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

zig="${PYTHON:-python3} -m ziglang cc"
strict="-Wall -Wextra -Wpedantic -Wconversion -Werror"
sanitizers="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all"

# Compiles the engine into the current folder. The arguments are the compiler and its flags.
engine() {
    compiler="$*"
    for source in "$root"/csrc/*.c; do
        $compiler -std=c11 -I"$root/csrc" -c "$source" -o "$(basename "$source" .c).o"
    done
}

# Links a program with that engine and runs it, under $emulator if that is set.
run() {
    program=$1
    shift
    $compiler -std=c11 -I"$root/csrc" "$program" ./*.o -pthread -o program
    ${emulator:-} ./program "$@"
}

same_signature() {
    run "$signature/signature.c" <"$signature/calls.txt" >signature.txt
    diff "$signature/expected.txt" signature.txt
    echo "the signature is the expected one"
}

c_tests() {
    run "$tests/api_test.c"
    run "$tests/table_test.c"
    run "$tests/threads_test.c"
    run "$tests/fuzz_api.c" 500 1
    run "$tests/prover_check.c" 2000 1
    run "$tests/cross_check.c" 300 1
    run "$tests/replies_check.c" 100 1
    run "$tests/search_check.c" 2000 1
    run "$tests/rules_check.c" 600 1
    run "$tests/bulk_check.c"
    run "$tests/connect4_check.c" 100 1
    (compiler="$compiler -DBITS=128" && run "$tests/connect4_check.c" 30 1)
    same_signature
}

check_warnings() {
    engine gcc -O2 $strict # some of gcc's warnings need its optimiser
    for compiler in gcc clang; do
        for portable in -UTTT_PORTABLE -DTTT_PORTABLE; do
            $compiler -std=c11 $strict $portable -fsyntax-only -I"$root/csrc" "$root"/csrc/*.c
        done
        $compiler -std=c11 $strict -fsyntax-only -I"$root/csrc" \
            "$tests"/*.c "$signature"/*.c "$root"/examples/c/*.c
    done
}

check_cross() {
    for target in x86_64-windows-gnu aarch64-macos aarch64-linux-musl arm-linux-musleabihf; do
        engine $zig -target $target -O0 -g0 -fno-sanitize=undefined -DTTT_BUILD_SHARED $strict
    done
    # Zig's Windows target takes the GNU built-ins. This reaches their MSVC twins.
    for target in x86_64-windows-msvc aarch64-windows-msvc; do
        echo '#include "base/platform.h"' | clang --target=$target -std=c11 -ffreestanding \
            $strict -Wno-language-extension-token -fsyntax-only -I"$root/csrc" -xc -
    done
}

check_sanitize() {
    engine clang $sanitizers
    c_tests
}

check_threads() {
    engine clang -O1 -g -fsanitize=thread
    run "$tests/threads_test.c"
}

check_portable() {
    engine gcc -O1 -DTTT_PORTABLE
    same_signature
}

check_arm() {
    emulator=qemu-aarch64
    engine $zig -target aarch64-linux-musl -O2 -UNDEBUG
    c_tests
}

check_fuzz() {
    # Tracing comparisons slows the wide prover badly, and the inputs hold no magic numbers.
    engine clang $sanitizers -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp -DTTT_LIBFUZZER
    finds=$root/build/fuzz/
    mkdir -p "$finds/corpus"
    # Left to itself, libFuzzer spends ten minutes on inputs too short to set up a board.
    run "$tests/fuzz_api.c" -max_total_time="${FUZZ_SECONDS:-600}" -max_len=512 -len_control=0 \
        -timeout=60 -artifact_prefix="$finds" "$finds/corpus"
}

[ $# -gt 0 ] || set -- warnings cross sanitize threads portable
for check; do
    echo "== $check"
    cd "$(mktemp -d "$scratch/XXXXXX")"
    ("check_$check")
done
