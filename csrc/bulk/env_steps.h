/* Resets and steps, for any game. The results are only ever written, so a caller who changes them
 * harms no game. */
#ifndef TTT_ENV_STEPS_H
#define TTT_ENV_STEPS_H

#include "bulk/env.h"

/* cdef begin */

/* Starts the `chosen` games afresh, each from its seed unless `seeds` is NULL. The first call
 * chooses them all. `starts` is NULL, or has an unfinished position for each: its cells as in
 * ttt_board, and then its turn. */
ttt_error ttt_env_reset(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                        uint8_t *observations, uint8_t *legal, int8_t *players,
                        const uint64_t *seeds, const uint8_t *chosen, const uint8_t *starts);

/* Plays each action and the opponent's reply, or restarts the game if it was over. If an action is
 * off the board, no game moves and the error is TTT_ERR_CELL.
 *
 * `observations` gets two bytes a cell: has the side to move a mark there, has the other? `legal`
 * gets one an action, and `players` 1 where X is to move and -1 where O is. */
ttt_error ttt_env_step(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                       uint8_t *observations, uint8_t *legal, int8_t *players,
                       const int64_t *actions, double *rewards, uint8_t *ended);

/* The first game whose action is off the board, or `count`. A finished game also accepts -1. */
size_t ttt_env_refusal(const ttt_env *env, const int64_t *actions);

/* cdef end */

#endif
