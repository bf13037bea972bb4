/* Which rows of the network's weights a free cell adds up. */
#ifndef TTT_PATTERNS_H
#define TTT_PATTERNS_H

#include "search/position.h"

/* A side's marks from the middle of a window outwards, and then a 1 where its room ends. */
static inline unsigned half_pattern(uint64_t own, uint64_t blocked, int step) {
    unsigned marks = 0, next = 1;
    for (int bit = PATTERNED_K - 1 + step; next <= HALF_PATTERNS / 2 && !(blocked >> bit & 1);
         bit += step, next *= 2)
        marks |= own >> bit & 1 ? next : 0;
    return marks | next;
}

/* The windows are those of ttt_shape. Mirror images are one pattern. */
static inline unsigned pattern_of(uint64_t own, uint64_t blocked, bool exact) {
    const shape shape = ttt_shape(own, blocked, PATTERNED_K, exact);
    if (exact && shape != ttt_shape(own, blocked, PATTERNED_K, false))
        return shape; /* the patterns were fitted to plain rules */
    const unsigned a = half_pattern(own, blocked, 1), b = half_pattern(own, blocked, -1);
    return SHAPES + (a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a) - 1;
}

static inline void learn_halves(network *network) {
    for (unsigned x = 0; x < HALF_WINDOWS; x++)
        for (unsigned o = 0; o < HALF_WINDOWS; o++)
            for (int high = 0; high < 2; high++) {
                uint8_t *halves = network->halves[high][x * HALF_WINDOWS + o];
                const int shift = high * PATTERNED_K, step = high ? 1 : -1;
                halves[0] = (uint8_t)half_pattern(x << shift, o << shift, step);
                halves[1] = (uint8_t)half_pattern(o << shift, x << shift, step);
            }
}

/* Each side's half pattern, for the four cells of a track from `bit` up. */
static inline const uint8_t *halves_at(const network *network, const uint64_t track[2], int bit,
                                       bool high) {
    const uint64_t x = (track[0] >> bit) % HALF_WINDOWS, o = (track[1] >> bit) % HALF_WINDOWS;
    return network->halves[high][x * HALF_WINDOWS + o];
}

static uint32_t learn_patterns(position *self, const uint64_t track[2], int bit) {
    network *network = &self->network;
    if (!network->halves[0][0][0])
        learn_halves(network);
    const uint8_t *low = halves_at(network, track, bit - (PATTERNED_K - 1), false);
    const uint8_t *high = halves_at(network, track, bit + 1, true);
    uint32_t patterns = 0;
    for (int side = 0; side < 2; side++) {
        const uint64_t blocked = around(track[!side], bit, PATTERNED_K);
        const uint64_t own = around(track[side], bit, PATTERNED_K) & ~blocked;
        const unsigned pattern = pattern_of(own, blocked, self->exact);
        network->patterns[low[side]][high[side]] = (uint16_t)(pattern + 1);
        patterns |= pattern << 16 * side;
    }
    return patterns;
}

/* X's pattern in the low half, and O's in the high. */
static ALWAYS_INLINE uint32_t patterns_at(position *self, int cell, int direction) {
    if (self->k != PATTERNED_K) {
        const cross *crosses = self->prospects[cell].crosses;
        return shape_in(crosses[0], direction) | (uint32_t)shape_in(crosses[1], direction) << 16;
    }
    const track_place at = track_place_of(self, cell, direction);
    const uint64_t *track = self->tracks[direction][at.track];
    const uint8_t *low = halves_at(&self->network, track, at.bit - (PATTERNED_K - 1), false);
    const uint8_t *high = halves_at(&self->network, track, at.bit + 1, true);
    const uint32_t x = self->network.patterns[low[0]][high[0]];
    const uint32_t o = self->network.patterns[low[1]][high[1]];
    return x && o ? (x - 1) | (o - 1) << 16 : learn_patterns(self, track, at.bit);
}

#endif
