/* A toy game: k in a row, where nobody may take cell 4. It claims no fast path. */
#include "rules/board.h"

enum { BANNED = 4 };

static int moves(const game_board *board, int16_t *cells) {
    int count = 0;
    for (int16_t cell = 0; cell < cell_count(board->game); cell++)
        if (!board->cells[cell] && cell != BANNED)
            cells[count++] = cell;
    return count;
}

static ttt_error judge(game_board *board, int player) {
    const bool breaks_the_ban = cell_count(board->game) > BANNED && board->cells[BANNED];
    return breaks_the_ban ? TTT_ERR_FORBIDDEN : ttt_row_judge(board, player);
}

const rule_set ttt_toy_rules = {
    .traits = {"toy", 3, 3},
    .fit = ttt_row_fit,
    .judge = judge,
    .moves = moves,
    .play = ttt_row_play,
    .winning_cells = ttt_row_winning_cells,
};
