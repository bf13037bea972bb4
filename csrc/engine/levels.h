#ifndef TTT_LEVELS_H
#define TTT_LEVELS_H

#include "engine/tablebase.h"

/* ttt_dial_move with no engine, for an unfinished game whose table is filled. It is -1 unless marks
 * never hurt. */
int ttt_small_dial_move(const game_board *board, double level, uint64_t seed);

/* Likewise on bitboards, with a generator that runs on from move to move. */
int ttt_small_choose(small_position at, double level, uint64_t *random_state);

#endif
