/* What a cross threatens, and what the fitted weights make of it. */
#ifndef TTT_CROSSES_H
#define TTT_CROSSES_H

#include "base/score.h"
#include "rules/lines.h"
#include "search/priors.h"

static inline uint8_t threat_of(shape first, shape second) {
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

/* The same shapes with the strongest first. Their directions do not matter to the traits. */
static inline cross sorted_cross(cross unsorted) {
    unsigned sorted = 0;
    for (shape next = DEAD; next < SHAPES; next++)
        for (int d = 0; d < DIRECTIONS; d++)
            if (shape_in(unsorted, d) == next)
                sorted = sorted << 4 | next;
    return (cross)sorted;
}

static inline cross_traits cross_traits_of(cross sorted) {
    shape first = shape_in(sorted, 0), second = shape_in(sorted, 1);
    const int16_t *a = STRONGEST_TWO[first][second];
    const int16_t *b = THIRD[shape_in(sorted, 2)], *c = FOURTH[shape_in(sorted, 3)];
    cross_traits traits = {.threat = threat_of(first, second), .is_known = true};
    for (int i = 0; i < 2 && first != DEAD; i++)
        traits.priors |= (uint16_t)(clamp(a[i] + b[i] + c[i], 1, UINT8_MAX) << 8 * i);
    return traits;
}

#endif
