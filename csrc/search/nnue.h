/* The NNUE, a network updated move by move, that rates positions and moves: its sizes, and what it
 * keeps of a position.
 *
 * Each free cell adds up a row of weights for each side's pattern in each direction. The totals of
 * those sums over the board go through two layers, to a score. The first layer also says how much
 * each of a cell's sums matters to a move there. It all uses integers. */
#ifndef TTT_NNUE_H
#define TTT_NNUE_H

#include "rules/lines.h"
#include "search/shapes.h"

enum {
    MAX_PLY = 100,

    /* With k = 5 a pattern tells which cells a side has, as far as four cells or an obstacle each
     * way. With any other k it is only a shape. */
    PATTERNED_K = 5,
    HALF_WINDOWS = 1 << (PATTERNED_K - 1),
    HALF_PATTERNS = (1 << PATTERNED_K) - 1,
    PATTERNS = SHAPES + HALF_PATTERNS * (HALF_PATTERNS + 1) / 2,

    CHANNELS = 32, /* a cell's sums for one side */
    THREAT_KINDS = 8,
    INPUTS = 2 * (CHANNELS + THREAT_KINDS),
    NEURONS = 32,

    /* What stands for 1, and limits that keep every total within its type. */
    SUM_UNIT = 64,
    HIGHEST_SUM = 160,
    NEURON_UNIT = 256,
    HIGHEST_NEURON = 8191,
    WEIGHT_UNIT = 512,
    HIGHEST_WEIGHT = 2047,

    SCORE_PER_LOGIT = 200, /* this much more multiplies the odds of winning by e, */
    PRIOR_PER_LOGIT = 16   /* and this those of being the best move */
};

typedef struct {
    int16_t sums[2][CHANNELS];
} cell_sums;

/* A cell's sums are never changed: a move adds a new version, and undoing it drops that. A
 * line of play too long for these makes the network refresh its accumulator. */
enum { MAX_VERSIONS = 2048 };

typedef struct {
    uint32_t patterns[DIRECTIONS]; /* X's in the low half, and O's in the high */
    uint16_t cell, earlier;
} cell_version;

/* How far the accumulator has followed the game. It catches up only when it is asked something. */
typedef struct {
    uint64_t refresh; /* the network's when this was made, or 0 */
    int versions, changes, ply;
} accumulator_state;

typedef struct {
    uint64_t refresh; /* counts the refreshes, each of which voids all saved states */
    int count;
    uint16_t latest[TTT_MAX_CELLS]; /* version 0 is all zeros, for a taken cell */
    uint16_t totals[MAX_PLY + 1][2][CHANNELS];
    int16_t neurons[NEURONS]; /* the first layer, for the position last rated */
    cell_version versions[MAX_VERSIONS];
    cell_sums sums[MAX_VERSIONS + 1]; /* one more leaves room to start on a cache line */
    /* Filled in on first need. The second holds one more than the pattern of two halves. */
    uint8_t halves[2][HALF_WINDOWS * HALF_WINDOWS][2];
    uint16_t patterns[1 + HALF_PATTERNS][1 + HALF_PATTERNS];
} network;

#endif
