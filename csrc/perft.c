#include "perft.h"

#include "board.h"

ttt_error ttt_perft(const ttt_board *board, int depth, const ttt_limits *limits, uint64_t *count) {
    if (!count || depth < 0 || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    ttt_cell_list moves;
    ttt_error error = ttt_board_moves(board, &moves);
    if (error)
        return error;
    uint64_t found = depth == 0 ? 1 : depth == 1 ? (uint64_t)moves.count : 0;
    if (depth >= 2 && depth <= moves.count) {
        budget budget;
        ttt_budget_start(&budget, limits, NULL);
        error =
            (is_narrow(board) ? ttt_perft_narrow : ttt_perft_wide)(board, depth, &budget, &found);
        if (budget.slice_over)
            error = TTT_ERR_STOPPED;
    }
    if (!error)
        *count = found;
    return error;
}
