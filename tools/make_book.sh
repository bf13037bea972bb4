#!/bin/sh
# Makes the Connect Four book from nothing, on one core and with a table of 6 GB. Stop it at any
# time: it goes on from its journal in build/book. See make_book.c for the arguments.
#
#     tools/make_book.sh [MARKS [EXTRA_POSITIONS]]
set -eu

cd "$(dirname "$0")/.."
mkdir -p build/book
${CC:-cc} ${CFLAGS:--O3} -DNDEBUG -Icsrc tools/make_book.c csrc/base.c \
    csrc/connect4_book.c -pthread -o build/book/make_book
build/book/make_book build/book/journal 6000 "${1:-8}" "${2:-12000}" >build/book/book_lines.inc
cp build/book/book_lines.inc csrc/prover/connect4/
