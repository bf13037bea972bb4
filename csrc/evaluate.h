/* Estimates without search: how good a position is, and how promising a move. */
#ifndef TTT_EVALUATE_H
#define TTT_EVALUATE_H

#include "position.h"
#include "weights.h"

static inline int evaluate(const position *position) {
    int score = TEMPO + position->now->worth[position->side];
    for (int waiting = 0; waiting < 2; waiting++)
        for (unsigned kinds = position->now->threats[position->side ^ waiting]; kinds;
             kinds &= kinds - 1)
            score += THREAT_WORTH[waiting][lowest_bit(kinds)];
    return clamp(score, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE);
}

/* Zero on a taken cell, and on one that is in no line that either side can make. */
static inline int urge(const position *position, int cell) {
    const cross *crosses = position->crosses[cell];
    return position->traits[crosses[position->side]].urge[0] +
           position->traits[crosses[!position->side]].urge[1];
}

static inline void rate_by_urge(const position *position, move_list *list) {
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = (int16_t)urge(position, list->moves[i].cell);
}

#endif
