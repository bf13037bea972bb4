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

/* Makes one mask for each line, and returns how many there are. */
static inline int win_masks(const ttt_board *board, bitboard masks[MAX_MASKS]) {
    line lines[MAX_LINES];
    int count = ttt_lines(board, lines);
    for (int i = 0; i < count; i++) {
        masks[i] = NO_CELLS;
        for (int along = 0; along < board->k; along++)
            masks[i] = either(masks[i], only(lines[i].first + along * lines[i].step));
    }
    return count;
}

#endif
