/* The parts of the rule of thumb, which the levels use too. */
#ifndef TTT_HEURISTIC_H
#define TTT_HEURISTIC_H

#include "board.h"

/* The lowest free cell that completes a line for `player`, or -1. */
int ttt_winning_cell(const ttt_board *board, int player);

/* A cell's line score: for each side, and each line through the cell that the
 * side can still make, 4 to the power of its marks in that line. */
void ttt_line_scores(const ttt_board *board, uint64_t scores[TTT_MAX_CELLS]);

#endif
