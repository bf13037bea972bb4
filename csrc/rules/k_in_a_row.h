/* The games in which the first line (lines.h) ends play, and a move is any free cell or, where
 * marks fall, a landing cell. Another game may borrow these parts of their module. */
#ifndef TTT_K_IN_A_ROW_H
#define TTT_K_IN_A_ROW_H

#include <assert.h>

#include "rules/lines.h"

ttt_error ttt_row_fit(game *game);
ttt_error ttt_row_judge(game_board *board, int player);
int ttt_row_moves(const game_board *board, int16_t *moves);
int ttt_row_play(game_board *board, int cell);
void ttt_row_winning_cells(const game_board *board, ttt_cell_list *cells);

/* Is the walk's line one that `player` has made? */
bool ttt_is_made(const line_walk *walk, const uint8_t *cells, int player);

/* ---- For the fast paths of games that claim `k_in_a_row` ---- */

static inline bool is_playable(game game, const uint8_t *cells, int cell) {
    const int below = cell + game.cols;
    return !cells[cell] && (!traits_of(game).falls || below >= cell_count(game) || cells[below]);
}

/* Who has won, once `player` has made a line. */
static inline int winner_by_line(game game, int player) {
    return traits_of(game).line_loses ? opponent_of(player) : player;
}

/* These two leave it to the caller to know when the game ends. */
static inline void place(game_board *board, int cell) {
    assert(is_playable(board->game, board->cells, cell));
    board->cells[cell] = board->turn;
    board->turn = (uint8_t)opponent_of(board->turn);
}

static inline void take_back(game_board *board, int cell) {
    board->turn = board->cells[cell];
    board->cells[cell] = TTT_NOBODY;
}

#endif
