#!/bin/sh
# Makes csrc/search/nnue_weights.h from nothing. Each round plays games with the weights of the round
# before, on two cores, and fits new ones to the games of both rounds. It works in build/train.
#
#     tools/train.sh [SEED]
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
seed=${1:-1}
rm -rf "$root/build/train"
mkdir -p "$root/build/train"
cd "$root/build/train"
cp -R "$root/csrc" "$root/tools" .

# The games use integers alone, but the fit's rounding depends on the compiler and its flags.
flags="-DNDEBUG -Icsrc ${CFLAGS:--O3 -ffast-math -mavx2 -mfma}"
build() { ${CC:-cc} $flags csrc/*.c "tools/$1.c" -lm -pthread -o "$1"; }

round=1
: >games0

# The arguments are the kind of game, how many, and the nodes a move.
play() {
    build self_play
    ./self_play "$1" $(($2 / 2)) "$3" "$seed${round}1" >half &
    ./self_play "$1" $(($2 / 2)) "$3" "$seed${round}2" >>games$round
    wait $!
    cat half >>games$round
}

# Ends the round. The argument is the number of passes.
fit() {
    ./fit_nnue "$1" games$((round - 1)) games$round >csrc/search/nnue_weights.h
    round=$((round + 1))
}

build fit_nnue
./fit_nnue 0 games0 >csrc/search/nnue_weights.h # random ones
play even 3000 300; fit 6
play even 12000 800; fit 6
play even 16000 1000; fit 8
play even 24000 1500; fit 16
: >games4 # the rest is fitted to the play of good weights alone
play lopsided 4000 600; play even 40000 1500; fit 10
cp csrc/search/nnue_weights.h "$root/csrc/search/"
