/* The builds of perft for each bitboard width. The game is not over, and
 * `depth` is from 2 to the number of free cells. */
#ifndef TTT_PERFT_H
#define TTT_PERFT_H

#include "base/budget.h"
#include "rules/board.h"

ttt_error ttt_perft_64(const game_board *board, int depth, budget *budget, uint64_t *count);
ttt_error ttt_perft_448(const game_board *board, int depth, budget *budget, uint64_t *count);

#endif
