#!/bin/sh
# Usage: check_wheel.sh VERSION...
# Installs the wheel in dist/ under each of these Pythons, from conda-forge. It uses the wheel with
# nothing else installed, then runs the core tests on it, and under the last also freezes a program.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if ! command -v micromamba >/dev/null; then
    echo "micromamba is missing. It fetches Python $* from conda-forge. To install it, see" \
        "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 1
fi

expect() {
    [ "$1" = "$2" ] || { echo "expected '$1', got '$2'" >&2; exit 1; }
}

printf 'import fastttt\nprint(fastttt.best_move("XO./.X./..."))\n' >program.py

for version; do
    echo "== Python $version"
    micromamba create --quiet --yes --prefix "$scratch/python$version" \
        --override-channels --channel conda-forge "python=$version" pip
    bin=$scratch/env$version/bin
    "python$version/bin/python" -m venv "env$version"
    "$bin/pip" install --quiet "$root"/dist/*.whl
    expect 8 "$("$bin/python" program.py)"
    expect 8 "$("$bin/fastttt" move XO./.X./...)"
    expect OK "$(echo 'START 15' | "$bin/pbrain-fastttt" | tr -d '\r')"
    test -f "env$version/lib/python$version/site-packages/fastttt/py.typed"

    "$bin/pip" install --quiet --only-binary :all: pytest hypothesis numpy
    "$bin/python" -m pytest -q -p no:cacheprovider "$root/tests/core"
done

# This needs a shared libpython, which conda-forge's newest Python lacks.
echo "== PyInstaller"
"$bin/pip" install --quiet pyinstaller
"$bin/pyinstaller" --log-level ERROR --exclude-module numpy program.py
expect 8 "$(dist/program/program)"
