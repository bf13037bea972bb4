/* The rule of thumb and its parts, which the levels use too. */
#ifndef TTT_HEURISTIC_H
#define TTT_HEURISTIC_H

#include "rules/board.h"

/* The lowest move that wins for `player`, or -1. */
int ttt_winning_cell(const game_board *board, int player);

/* In Ultimate a threat is met by sending the other side elsewhere, and a block may not do so. */
static inline bool needs_blocks(game game) { return !traits_of(game).ultimate; }

/* A cell's line score: for each side, and each line through the cell that the
 * side can still make, 4 to the power of its marks in that line. Where lines lose, it is
 * below zero. In Ultimate it is that within the small board, but winning that board counts for
 * more, and next to it leaving the other side none to win. */
void ttt_line_scores(const game_board *board, int64_t scores[TTT_MAX_CELLS]);

/* Does the move itself lose: by making a losing line, or by bringing a winning cell within the
 * other side's reach? Under plain rules no move does. */
bool ttt_is_blunder(const game_board *board, int cell);

/* ttt_heuristic_move for an unfinished board, with no checks. */
int ttt_rule_of_thumb(const game_board *board);

#endif
