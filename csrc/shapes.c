#include "shapes.h"

#include "board.h"
#include "score.h"
#include "weights.h"

uint64_t ttt_completions(uint64_t own, uint64_t blocked, int k) {
    uint64_t window = ((uint64_t)1 << k) - 1, cells = 0;
    own |= (uint64_t)1 << (k - 1);
    for (int start = 0; start < k; start++, window <<= 1) {
        uint64_t gaps = window & ~own;
        if (!(window & blocked) && !(gaps & (gaps - 1)))
            cells |= gaps;
    }
    return cells;
}

shape ttt_shape(uint64_t own, uint64_t blocked, int k) {
    /* Slide a window of k cells over the middle one. The shape is open where two
     * neighbouring windows have the fewest gaps, and not the same ones. */
    uint64_t window = ((uint64_t)1 << k) - 1, last_gaps = 0;
    int fewest = k, openings = 0;
    own |= (uint64_t)1 << (k - 1);
    for (int start = 0; start < k; start++, window <<= 1) {
        uint64_t gaps = window & ~own;
        int count = window & blocked ? k + 1 : count_bits(gaps);
        if (count < fewest) {
            fewest = count;
            openings = 0;
        } else if (count == fewest && last_gaps && gaps != last_gaps) {
            openings++;
        }
        last_gaps = count == fewest ? gaps : 0;
    }
    if (fewest == k)
        return DEAD;
    switch (fewest) {
    case 0:
        return FIVE;
    case 1: /* Proofs rest on this one, so it counts every winning cell. */
        return count_bits(ttt_completions(own, blocked, k)) > 1 ? OPEN_FOUR : FOUR;
    case 2:
        return (shape)smaller(THREE + openings, WIDE_THREE);
    case 3:
        return (shape)smaller(TWO + openings, WIDEST_TWO);
    default:
        return openings ? OPEN_ONE : ONE;
    }
}

static uint8_t threat_of(int first, int second) {
    if (first == FIVE)
        return MAKES_LINE;
    if (first == OPEN_FOUR || second == FOUR)
        return MAKES_FORK;
    if (first == FOUR)
        return second >= OPEN_THREE ? MAKES_FOUR_THREE
               : second >= OPEN_TWO ? MAKES_BACKED_FOUR
                                    : MAKES_LONE_FOUR;
    return second >= OPEN_THREE ? MAKES_TWO_THREES : first >= OPEN_THREE ? MAKES_THREE : 0;
}

/* `shapes` is sorted, strongest first. */
static int weigh(const cross_weights *weights, const int shapes[DIRECTIONS]) {
    return weights->strongest_two[shapes[0]][shapes[1]] + weights->third[shapes[2]] +
           weights->fourth[shapes[3]];
}

cross_traits ttt_cross_traits(cross cross) {
    int shapes[DIRECTIONS];
    for (int d = 0; d < DIRECTIONS; d++) {
        int next = (int)shape_in(cross, d), slot = d;
        for (; slot > 0 && shapes[slot - 1] < next; slot--)
            shapes[slot] = shapes[slot - 1];
        shapes[slot] = next;
    }
    cross_traits traits = {.threat = threat_of(shapes[0], shapes[1]), .known = true};
    for (int waiting = 0; waiting < 2 && cross; waiting++) {
        traits.worth[waiting] = (int16_t)weigh(&WORTH[waiting], shapes);
        traits.urge[waiting] = (uint8_t)clamp(weigh(&URGE[waiting], shapes), 1, UINT8_MAX);
    }
    return traits;
}
