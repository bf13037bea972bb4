/* A board's marks and its ways to win, as bitboards. */
#ifndef TTT_MASKS_H
#define TTT_MASKS_H

#include "../board.h"
#include "bitboard.h"

enum { MAX_MASKS = DIRECTIONS * BITBOARD_CELLS };

/* The cells that hold `mark`, which may be TTT_NOBODY. */
static inline bitboard cells_of(const ttt_board *board, int mark) {
    bitboard set = NO_CELLS;
    for (int cell = 0; cell < cell_count(board); cell++)
        if (board->cells[cell] == mark)
            set = either(set, only(cell));
    return set;
}

static inline bool has_cell(const ttt_board *board, int row, int col) {
    return row >= 0 && row < board->rows && col >= 0 && col < board->cols;
}

/* Writes the lines of the track that starts at (row, col), and returns how many there are. */
static inline int track_masks(const ttt_board *board, int row, int col, int direction,
                              bitboard *masks) {
    int down = ROW_STEP[direction], right = COL_STEP[direction], count = 0;
    bitboard window = NO_CELLS;
    for (int length = 1; has_cell(board, row, col); length++, row += down, col += right) {
        window = either(window, only(row * board->cols + col));
        if (length >= board->k) {
            masks[count++] = window;
            window = but_lowest(window);
        }
    }
    return count;
}

/* Makes one mask for each line, going along each row, column and diagonal in
 * turn, and returns how many there are. */
static inline int win_masks(const ttt_board *board, bitboard masks[MAX_MASKS]) {
    int count = 0;
    for (int d = 0; d < DIRECTIONS; d++)
        for (int row = 0; row < board->rows; row++)
            for (int col = 0; col < board->cols; col++)
                if (!has_cell(board, row - ROW_STEP[d], col - COL_STEP[d]))
                    count += track_masks(board, row, col, d, masks + count);
    return count;
}

#endif
