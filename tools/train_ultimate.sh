#!/bin/sh
# Makes csrc/search/ultimate_weights.h from nothing. Each round plays games with the weights of the
# round before, and goes on fitting to them. It works in build/train_ultimate, and $PYTHON needs
# numpy and torch.
#
#     tools/train_ultimate.sh [SEED]
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
seed=${1:-1}
rm -rf "$root/build/train_ultimate"
mkdir -p "$root/build/train_ultimate"
cd "$root/build/train_ultimate"
cp -R "$root/csrc" "$root/tools" .

# The arguments are the steps, and the files of samples.
fit() { ${PYTHON:-python3} tools/fit_ultimate.py state "$seed" "$@" >csrc/search/ultimate_weights.h; }

# The arguments are the round's number, the games, and the nodes a move.
play() {
    ${CC:-cc} -O3 -DNDEBUG -Icsrc csrc/base.c csrc/rules.c csrc/ultimate*.c csrc/vanishing.c \
        tools/ultimate_games.c -lm -pthread -o ultimate_games
    ./ultimate_games "$2" "$3" "$seed$1" >"round$1"
}

fit 0 # random weights
play 1 3000 200; fit 600 round1
play 2 6000 200; fit 1200 round2
play 3 12000 300; fit 3000 round3
cp csrc/search/ultimate_weights.h "$root/csrc/search/"
