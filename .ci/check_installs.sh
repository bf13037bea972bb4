#!/bin/sh
# Installs the wheel in dist/, which was built from the sdist, and the last commit by its git URL,
# and uses each. Each gets a new environment outside the checkout, with Python's own pip.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

expect() {
    [ "$1" = "$2" ] || { echo "expected '$1', got '$2'" >&2; exit 1; }
}

for source in "$root"/dist/*.whl "git+file://$root"; do
    "${PYTHON:-python3}" -m venv --clear env
    env/bin/pip install --quiet --no-cache-dir "$source"
    expect 8 "$(env/bin/python -c 'import fastttt; print(fastttt.best_move("XO./.X./..."))')"
    expect 8 "$(env/bin/fastttt move XO./.X./...)"
    expect OK "$(echo 'START 15' | env/bin/pbrain-fastttt | tr -d '\r')"
    test -f env/lib/python*/site-packages/fastttt/py.typed
    echo "installs and answers: $source"
done
