/* Estimates without search: how good a position is, and how promising a move. */
#ifndef TTT_EVALUATE_H
#define TTT_EVALUATE_H

#include "search/position.h"

/* The network's score for the side to move. It is quickest where an earlier position of the game
 * was rated too. */
int ttt_evaluate(position *position);

/* Adds the network's opinion to the prior of each move, in the position that it last rated. */
void ttt_refine_priors(const position *position, move_list *list);

/* The plain prior, from the cell's crosses alone.
 * Zero on a taken cell, and on one that is in no line that either side can make. */
static inline int prior(const position *position, int cell) {
    return (position->priors[position->side][cell] & 255) +
           (position->priors[!position->side][cell] >> 8);
}

static inline void rate_by_prior(const position *position, move_list *list) {
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = (int16_t)prior(position, list->moves[i].cell);
}

#endif
