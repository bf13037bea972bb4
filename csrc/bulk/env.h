/* Many games stepped in one call, for the Python package, which owns all the memory and checks its
 * sizes. */
#ifndef TTT_ENV_H
#define TTT_ENV_H

#include <stdbool.h>

#include "base/random.h"
#include "fastttt.h"

/* cdef begin */

#define TTT_NO_OPPONENT -1

/* An error in the opponent's search spoils the two arrays. */
typedef struct ttt_env {
    int rules, rows, cols, k; /* of a game that ttt_board_init_under takes */
    double opponent;          /* a level from 0 to 1, or TTT_NO_OPPONENT */
    bool by_columns;          /* actions and masks are columns, in a game whose marks fall */
    size_t count;
    uint64_t *random_states; /* one for each game */
    /* On plain 3 by 3, a uint16_t for each side to move, and then one for each other side: see
     * env_classic.c. Elsewhere each game's cells, its turn, and whether it is over, as bytes. */
    void *games;
} ttt_env;

/* cdef end */

/* Draws the seats for a new game. */
static inline bool opponent_starts(const ttt_env *env, size_t number) {
    return env->opponent != TTT_NO_OPPONENT && random_below(&env->random_states[number], 2);
}

#endif
