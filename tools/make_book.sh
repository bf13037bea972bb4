#!/bin/sh
# Makes the Connect Four book from nothing, on one core and with a table of 3 GB. Stop it at any
# time: it goes on from its journal in build/book. See make_book.c for the arguments.
#
#     tools/make_book.sh [MARKS [EXTRA_POSITIONS]]
set -eu

cd "$(dirname "$0")/.."
mkdir -p build/book
${CC:-cc} ${CFLAGS:--O3 -march=native} -DNDEBUG -Icsrc tools/make_book.c csrc/base.c \
    csrc/connect4_book.c -pthread -o build/book/make_book
build/book/make_book build/book/journal 3000 "${1:-8}" "${2:-0}" >build/book/book_lines.inc
cp build/book/book_lines.inc csrc/prover/connect4/
