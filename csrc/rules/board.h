/* Moves and endings in any game. Above this folder, play goes through these or claims a game. */
#ifndef TTT_BOARD_H
#define TTT_BOARD_H

#include <string.h>

#include "rules/k_in_a_row.h"

/* Checks that play could have left the board's cells and state, and sets the rest. `player` may be
 * TTT_NOBODY, as in ttt_board_init. */
ttt_error ttt_judge(game_board *board, int player);

/* Checks a caller's board, and copies it. */
ttt_error ttt_read_board(const ttt_board *given, game_board *board);

/* Likewise, with TTT_ERR_GAME_OVER unless there is a move to make. */
ttt_error ttt_read_unfinished(const ttt_board *given, game_board *board);

void ttt_write_board(const game_board *board, ttt_board *written);

static inline void copy_board(game_board *copy, const game_board *board) {
    memcpy(copy, board, board_bytes(board->game));
}

/* Unless marks leave, no game outlasts these. */
static inline int free_count(const game_board *board) {
    int count = 0;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        count += !board->cells[cell];
    return count;
}

/* Lists the moves in ascending order, and returns how many there are. */
static inline int legal_moves(const game_board *board, int16_t *moves) {
    return board->is_over ? 0 : rules_of(board->game)->moves(board, moves);
}

/* Says why any number is no move. */
ttt_error ttt_check_move(const game_board *board, int cell);

/* ---- On an unfinished board ---- */

bool ttt_is_among_moves(const game_board *board, int cell);

static inline bool is_legal(const game_board *board, int cell) {
    return traits_of(board->game).k_in_a_row ? is_playable(board->game, board->cells, cell)
                                             : ttt_is_among_moves(board, cell);
}

/* Makes a legal move, passes the turn, and notes the ending. */
void ttt_play(game_board *board, int cell);

static inline void play_on_copy(game_board *child, const game_board *board, int cell) {
    copy_board(child, board);
    ttt_play(child, cell);
}

/* Who has won after `player` makes this legal move, whoever's turn it is, or TTT_NOBODY. */
int ttt_winner_after(const game_board *board, int cell, int player);

static inline int winner_after(const game_board *board, int cell) {
    return ttt_winner_after(board, cell, board->turn);
}

/* Would `player` win by a move to `cell`, if it were his turn? */
static inline bool wins_on(const game_board *board, int cell, int player) {
    return is_legal(board, cell) && ttt_winner_after(board, cell, player) == player;
}

#endif
