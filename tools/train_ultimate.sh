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
        csrc/engine/heuristic.c tools/ultimate_games.c -lm -pthread -o ultimate_games
    ./ultimate_games "$2" "$3" "$seed$1" >"round$1"
}

fit 0 # random weights
play 1 2000 60; fit 250 round1
play 2 3000 100; fit 350 round2
play 3 4000 200; fit 500 round3
play 4 6000 250; fit 900 round4
play 5 8000 300; fit 1400 round4 round5
play 6 12000 400; fit 2500 round5 round6
play 7 24000 500; fit 7000 round6 round7
cp csrc/search/ultimate_weights.h "$root/csrc/search/"
