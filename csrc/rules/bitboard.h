/* A set of cells: bit n is cell n.
 *
 *      0  1  2  3
 *      4  5  6  7      a board of 3 rows and 4 columns
 *      8  9 10 11
 *
 * The files that use it are compiled more than once. bits64.c sets WORDS to 1, for up to 64 cells,
 * and the loops below vanish. bits448.c sets it to 7, for up to 400, and bits128.c to 2.
 * SIZED(name) gives each build's entry points their own names. */
#ifndef TTT_BITBOARD_H
#define TTT_BITBOARD_H

#include "base/platform.h"

enum { BITBOARD_CELLS = WORDS <= 2 ? 64 * WORDS : 400 };

typedef struct {
    uint64_t word[WORDS];
} bitboard;

static const bitboard NO_CELLS = {{0}};

static inline void add_cell(bitboard *set, int cell) {
    const uint64_t bit = (uint64_t)1 << (cell & 63);
    if (WORDS > 2)
        set->word[cell / 64] |= bit;
    else /* words that are never picked by a number can stay in registers */
        for (int i = 0; i < WORDS; i++)
            set->word[i] |= WORDS == 1 || cell / 64 == i ? bit : 0;
}

static inline bitboard only(int cell) {
    bitboard set = NO_CELLS;
    add_cell(&set, cell);
    return set;
}

static inline bool holds(bitboard set, int cell) {
    return set.word[WORDS == 1 ? 0 : cell / 64] >> (cell & 63) & 1;
}

static inline bitboard either(bitboard a, bitboard b) {
    for (int i = 0; i < WORDS; i++)
        a.word[i] |= b.word[i];
    return a;
}

static inline bitboard both(bitboard a, bitboard b) {
    for (int i = 0; i < WORDS; i++)
        a.word[i] &= b.word[i];
    return a;
}

static inline bitboard without(bitboard a, bitboard b) {
    for (int i = 0; i < WORDS; i++)
        a.word[i] &= ~b.word[i];
    return a;
}

static inline bool any(bitboard set) {
    uint64_t bits = 0;
    for (int i = 0; i < WORDS; i++)
        bits |= set.word[i];
    return bits != 0;
}

/* The set or no cells, without a branch. */
static inline bitboard only_if(bool wanted, bitboard set) {
    for (int i = 0; i < WORDS; i++)
        set.word[i] &= 0 - (uint64_t)wanted;
    return set;
}

static inline bool meet(bitboard a, bitboard b) { return any(both(a, b)); }

static inline bool within(bitboard part, bitboard whole) { return !any(without(part, whole)); }

/* The set without its lowest cell, if it has one. */
static inline bitboard but_lowest(bitboard set) {
    uint64_t borrow = 1;
    for (int i = 0; i < WORDS; i++) {
        const uint64_t word = set.word[i];
        set.word[i] &= word - borrow;
        borrow &= !word;
    }
    return set;
}

static inline bool several(bitboard set) { return any(but_lowest(set)); }

static inline int size_of(bitboard set) {
    int size = 0;
    for (int i = 0; i < WORDS; i++)
        size += count_bits(set.word[i]);
    return size;
}

/* Removes and returns the lowest cell of a set that is not empty. */
static inline int pop_cell(bitboard *set) {
    if (WORDS == 2) {
        const uint64_t low = set->word[0], high = set->word[WORDS - 1];
        *set = but_lowest(*set);
        return lowest_bit(low | (low ? 0 : high)) + 64 * !low;
    }
    int i = 0;
    while (i < WORDS - 1 && !set->word[i])
        i++;
    int cell = i * 64 + lowest_bit(set->word[i]);
    set->word[i] &= set->word[i] - 1;
    return cell;
}

static inline int lowest_cell(bitboard set) { return pop_cell(&set); }

#endif
