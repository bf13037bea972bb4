#!/bin/sh
# Checks the shortcut: no compiler warning, then its tests and the board fuzzer, for FUZZ_SECONDS
# (60), under AddressSanitizer and UBSan. It needs gcc, and builds in a copy of the checkout.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"
cp -R csrc shortcut src tests ./*.py pyproject.toml README.md LICENSE "$scratch"
cd "$scratch"

# Not -Wpedantic: a type's slots hold functions as void pointers.
headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
gcc -std=c11 -O2 -Wall -Wextra -Wconversion -Werror -DPy_LIMITED_API=0x030A0000 \
    -Icsrc -isystem "$headers" -c shortcut/module.c -o /dev/null

# The flags come last, where they override those of build_native.py.
printf '#!/bin/sh\nexec gcc "$@" -O1 -g -UNDEBUG -fsanitize=address,undefined %s\n' \
    -fno-sanitize-recover=all >compiler
chmod +x compiler
CC=$scratch/compiler LDSHARED="$scratch/compiler -shared" "$python" setup.py -q build_ext -i -f

# Python's own allocator would hide the end of each object, and Python does not free all at exit.
export PYTHONPATH="$scratch/src" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0
export LD_PRELOAD="$(gcc -print-file-name=libasan.so)"
"$python" -m pytest -q tests/core/test_shortcut*.py
"$python" tests/fuzz/fuzz_boards.py "${FUZZ_SECONDS:-60}"
