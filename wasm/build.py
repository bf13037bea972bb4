"""Builds fastttt.wasm from the C sources. It needs `pip install ziglang`."""

import argparse
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
SOURCES = HERE.parent / "csrc"

# What native.js calls. The linker drops all that these do not reach.
EXPORTS = [
    "free",
    "malloc",
    "report_progress",
    "ttt_analyze",
    "ttt_best_move",
    "ttt_board_moves",
    "ttt_board_parse_under",
    "ttt_board_play",
    "ttt_board_status",
    "ttt_choose_move",
    "ttt_dial_move",
    "ttt_engine_clear",
    "ttt_engine_new",
    "ttt_engine_progress",
    "ttt_engine_set_book",
    "ttt_expected_score",
    "ttt_heuristic_move",
    "ttt_review",
    "ttt_rules_name",
    "ttt_solve",
    "ttt_strerror",
    "ttt_winning_moves",
]
# WASI's libc supplies malloc and memcpy. Its one import, the clock, comes from native.js.
FLAGS = ["-target", "wasm32-wasi", "-mexec-model=reactor", "-std=c11", "-Os", "-s", "-DNDEBUG"]
FLAGS += ["-fno-unroll-loops"]  # like -Os, smaller and no slower
STACK_BYTES = 4 << 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=HERE / "fastttt.wasm")
    parser.add_argument(
        "--no-simd",
        action="store_true",
        help="for runtimes without it, such as Safari before 16.4; large boards are slower",
    )
    args = parser.parse_args()
    output, flags = args.output, FLAGS if args.no_simd else [*FLAGS, "-msimd128"]
    if not importlib.util.find_spec("ziglang"):
        parser.error("the compiler is missing: pip install ziglang")
    linking = [f"-Wl,-z,stack-size={STACK_BYTES}", *(f"-Wl,--export={name}" for name in EXPORTS)]
    compiler = [sys.executable, "-m", "ziglang", "cc", *flags, *linking, f"-I{SOURCES}"]
    sources = [*sorted(SOURCES.glob("*.c")), HERE / "progress.c"]
    status = subprocess.call([*compiler, *sources, "-o", output])
    if status:
        return status
    print(f"{output}: {output.stat().st_size:,} bytes")
    # npm does this when it packs the folder, but a link to the folder needs it too.
    if output == HERE / "fastttt.wasm" and shutil.which("node"):
        return subprocess.call(["node", HERE / "embed.js"])
    return 0


if __name__ == "__main__":
    sys.exit(main())
