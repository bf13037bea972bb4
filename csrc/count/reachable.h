#ifndef TTT_REACHABLE_H
#define TTT_REACHABLE_H

#include <stdbool.h>

#include "fastttt.h"

/* cdef begin */
/* Counts the positions with `marks` marks that play can reach from a game's empty board,
 * X first, and writes their rows unless `found` is NULL, with 1 for X and -1 for O. They come in
 * the order of their cells, with empty before X before O. `unique` keeps only canonical boards.
 * The game must claim `k_in_a_row`. */
#define TTT_POSITIONS_MAX_CELLS 16
size_t ttt_positions(int rules, int rows, int cols, int k, int marks, bool unique, int8_t *found);
/* cdef end */

#endif
