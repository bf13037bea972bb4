/* Initial proof numbers: guesses at how good each move is, and how costly to prove. They steer the
 * search and can never change its answer. All is in integers, so that every
 * machine visits the same nodes. */
#ifndef TTT_INITIAL_NUMBERS_H
#define TTT_INITIAL_NUMBERS_H

#include <string.h>

#include "prover/dfpn_node.h"
#include "prover/initial_weights.h"
#include "prover/matching.h"

static inline int32_t weight_of(const tuning *tuning, int side, int size) {
    return size <= SHORT_LINE ? tuning->weights[side][size - 2] : FULL_WEIGHT >> size;
}

/* Adds a share of the weight of a side's lines to the promise of their gaps, and returns the whole.
 * Lines of one size go together, so that the processor can foresee each loop's end. */
static int32_t weigh_lines(node *at, const tuning *tuning, int side, int share) {
    enum { SIZES = TTT_MAX_SIDE + 1, NO_LINE = -1 };
    const line_list lines = at->lines[side];
    int16_t latest[SIZES], earlier[MAX_MASKS];
    for (int size = 0; size < SIZES; size++)
        latest[size] = NO_LINE;
    uint64_t sizes = 0;
    for (int i = 0; i < lines.count; i++) {
        const int size = size_of(lines.gaps[i]);
        earlier[i] = latest[size];
        latest[size] = (int16_t)i;
        sizes |= (uint64_t)1 << size;
    }
    int32_t total = 0;
    for (; sizes; sizes &= sizes - 1) {
        const int size = lowest_bit(sizes);
        const int32_t weight = weight_of(tuning, side, size), promise = weight * share / 256;
        for (int i = latest[size]; i != NO_LINE; i = earlier[i]) {
            total += weight;
            bitboard rest = lines.gaps[i];
            at->promise[pop_cell(&rest)] += promise;
            do
                at->promise[pop_cell(&rest)] += promise;
            while (any(rest));
        }
    }
    return total;
}

static inline void add_promise(node *at, bitboard cells, int32_t promise) {
    while (any(cells))
        at->promise[pop_cell(&cells)] += promise;
}

/* The lowest of the most promising of these moves. There is at least one. */
static inline int most_promising(const node *at, bitboard moves) {
    enum { PLACES = 512 };
    int64_t best = INT64_MIN;
    while (any(moves)) {
        const int cell = pop_cell(&moves);
        const int64_t rated = (int64_t)at->promise[cell] * PLACES + (PLACES - 1 - cell);
        best = rated > best ? rated : best;
    }
    return PLACES - 1 - (int)((uint64_t)best % PLACES);
}

static inline int64_t bounded(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

/* About 2^(logarithm / 256), from 1 to nearly INFINITE_PROOF. */
static inline proof_number proof_number_from(int64_t logarithm) {
    logarithm = bounded(logarithm, 0, 31 * 256 - 1);
    return (proof_number)((256 + logarithm % 256) << logarithm / 256 >> 8);
}

static inline int32_t logarithm_by(const proof_model *model, const node *at,
                                   const int32_t weights[2], int shortfall) {
    const int64_t weighed = (int64_t)weights[ATTACKER] * model->per_attacker_weight +
                            (int64_t)weights[DEFENDER] * model->per_defender_weight +
                            (int64_t)at->best_promise * model->per_best_promise;
    return (int32_t)bounded(model->base + weighed / FULL_WEIGHT + shortfall * model->per_shortfall +
                                size_of(at->unlisted) * model->per_move,
                            model->least, model->most);
}

/* Rates the unlisted moves, and returns the most promising. `nearest` is the pairing that failed.
 */
static int survey(node *at, const tuning *tuning, const matching *nearest) {
    const move_model *model = &tuning->moves[at->mover];
    memset(at->promise, 0, sizeof at->promise);
    const int32_t weights[2] = {weigh_lines(at, tuning, ATTACKER, 256),
                                weigh_lines(at, tuning, DEFENDER, model->defender_share)};
    /* The fight is where pairing fails, once that is not everywhere. */
    if (nearest->shortfall <= MOST_TELLING_SHORTFALL)
        for (group_set crowded = crowded_groups(nearest); any(crowded);)
            add_promise(at, nearest->room[pop_cell(&crowded)], model->per_crowded_group);
    add_promise(at, at->summary[at->mover].forcing, model->if_threatening);
    const int best = most_promising(at, at->unlisted);
    at->best_promise = at->promise[best];
    at->least_to_win = logarithm_by(&model->to_win, at, weights, nearest->shortfall);
    at->to_refute =
        proof_number_from(logarithm_by(&model->to_refute, at, weights, nearest->shortfall));
    return best;
}

/* The move as the next of the node's options. */
static inline option initial_numbers(const node *at, const tuning *tuning, int cell) {
    const move_model *model = &tuning->moves[at->mover];
    const int64_t lost = at->best_promise - at->promise[cell];
    const bool forcing = holds(at->summary[at->mover].forcing, cell);
    const int marks = size_of(at->marks[at->mover]);
    const int early = at->count && marks < OPENING_MOVES ? model->opening[marks] : 0;
    option guessed = {.cell = cell};
    guessed.numbers[at->mover] =
        proof_number_from(at->least_to_win + early + lost * model->per_lost_promise / FULL_WEIGHT +
                          at->count * model->per_rank + forcing * model->if_forcing);
    guessed.numbers[!at->mover] = at->to_refute;
    return guessed;
}

#endif
