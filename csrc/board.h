/* The rules on a plain ttt_board. Nothing here checks its arguments, except ttt_check. */
#ifndef TTT_BOARD_H
#define TTT_BOARD_H

#include <stdbool.h>

#include "fastttt.h"

enum { DIRECTIONS = 4, MAX_LINES = DIRECTIONS * TTT_MAX_CELLS };

/* Across, down, down to the right, down to the left. */
static const int ROW_STEP[DIRECTIONS] = {0, 1, 1, 1};
static const int COL_STEP[DIRECTIONS] = {1, 0, 1, -1};

/* A way to win: the k cells first, first + step, and so on. */
typedef struct {
    int16_t first, step;
} line;

static inline int opponent_of(int player) { return TTT_X + TTT_O - player; }

static inline int cell_count(const ttt_board *board) { return board->rows * board->cols; }

static inline bool is_classic(const ttt_board *board) {
    return board->rows == 3 && board->cols == 3 && board->k == 3;
}

/* Do the cells fit in one word? */
static inline bool is_narrow(const ttt_board *board) { return cell_count(board) <= 64; }

static inline void place(ttt_board *board, int cell) {
    board->cells[cell] = board->turn;
    board->turn = (uint8_t)opponent_of(board->turn);
}

/* Checks a caller's board, and gives its status. */
ttt_error ttt_check(const ttt_board *board, ttt_status *status);

/* As ttt_check, and TTT_ERR_GAME_OVER unless there is a move to make. */
ttt_error ttt_check_unfinished(const ttt_board *board);

/* Lists the lines of the board's size, and returns how many there are. */
int ttt_lines(const ttt_board *board, line lines[MAX_LINES]);

void ttt_free_cells(const ttt_board *board, ttt_cell_list *cells);

/* Would a mark of `player` on `cell` be part of k in a row? */
bool ttt_completes_line(const ttt_board *board, int cell, int player);

/* Symmetry 0 changes nothing. A board that is not square cannot be transposed. */
static inline int symmetry_count(const ttt_board *board) {
    return board->rows == board->cols ? 8 : 4;
}

/* Where `symmetry` takes `cell`. */
int ttt_mirror(const ttt_board *board, int symmetry, int cell);

/* Gives each cell the lowest cell that is the same move, by the symmetries that the marks have. */
void ttt_twin_cells(const ttt_board *board, int16_t twin[TTT_MAX_CELLS]);

#endif
