#ifndef TTT_LEVELS_H
#define TTT_LEVELS_H

#include "engine/tablebase.h"

/* ttt_dial_move with no engine, for an unfinished game whose table is filled. It is -1 unless marks
 * never hurt. */
int ttt_small_dial_move(const game_board *board, double level, uint64_t seed);

/* Likewise on bitboards, with a generator that runs on from move to move. */
int ttt_small_choose(small_position at, double level, uint64_t *random_state);

/* ttt_dial_move, with `insists` as for ttt_find_best_move. */
ttt_error ttt_find_dial_move(ttt_engine *engine, const ttt_board *board, double level,
                             uint64_t seed, const ttt_limits *limits, bool insists, int *cell);

#endif
