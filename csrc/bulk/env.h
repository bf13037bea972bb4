/* Many games stepped in one call, for the Python package, which owns all the memory and checks its
 * sizes. The results are only ever written, so a caller who changes them harms no game. */
#ifndef TTT_ENV_H
#define TTT_ENV_H

#include <stdbool.h>

#include "fastttt.h"

/* cdef begin */

#define TTT_NO_OPPONENT -1

/* Each shift of a bitboard up to doubles the runs that are found, until they are k long. */
typedef struct ttt_direction {
    uint64_t line_ends;
    int shifts[3];
    uint16_t factors[3]; /* 2 to those powers */
} ttt_direction;

typedef struct ttt_env {
    const void *empty; /* the packed board that each game starts from */
    double opponent;   /* a level from 0 to 1, or TTT_NO_OPPONENT */
    bool by_columns;   /* actions and masks are columns, in a game whose marks fall */
    size_t count;
    /* One for each game: */
    uint64_t *random_states;
    int8_t *players;  /* 1 where X is to move, and -1 where O is */
    uint8_t *is_over; /* the caller may end a game by setting it */
    void *positions;

    const void *layout;
    int directions; /* those with lines, where the layout is bits */
    ttt_direction ways[13];
} ttt_env;

/* Completes an env whose first four fields are set, and the rest zero. Returns the bytes that
 * `positions` needs for each game, or 0 if memory ran out. */
size_t ttt_env_init(ttt_env *env);

/* Starts the `chosen` games afresh, each from its seed unless `seeds` is NULL. The first call
 * chooses them all. `starts` is NULL, or has a packed board for each game, end to end. */
ttt_error ttt_env_reset(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                        uint8_t *observations, uint8_t *legal, const uint64_t *seeds,
                        const uint8_t *chosen, const uint8_t *starts);

/* Plays each action and the opponent's reply, or restarts the game if it was over. If an action is
 * off the board, no game moves and the error is TTT_ERR_CELL. Any other error spoils the games.
 *
 * `observations` gets two bytes a cell: has the side to move a mark there, has the other? `legal`
 * gets one an action. */
ttt_error ttt_env_step(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                       uint8_t *observations, uint8_t *legal, const int64_t *actions,
                       double *rewards);

/* The first game whose action is off the board, or `count`. A finished game also accepts -1. */
size_t ttt_env_refusal(const ttt_env *env, const int64_t *actions);

/* Writes each game's packed board, end to end. */
void ttt_env_boards(const ttt_env *env, uint8_t *boards);

/* cdef end */

#endif
