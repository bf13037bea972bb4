#ifndef TTT_REVIEW_H
#define TTT_REVIEW_H

#include "engine/engine.h"

/* ttt_review, with `insists` as for ttt_find_best_move. */
ttt_error ttt_find_review(ttt_engine *engine, const ttt_board *start, const int *moves, int count,
                          const ttt_limits *limits, bool insists, ttt_move_review *reviews);

#endif
