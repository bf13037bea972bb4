#include "count/perft.h"

#include <stdlib.h>

typedef struct {
    game_board board;
    ttt_cell_list moves; /* not yet followed */
} perft_step;

/* By the game's own moves. The path is an array, since a deep one would overflow a small stack. */
static ttt_error count_by_moves(const game_board *root, int depth, budget *budget,
                                uint64_t *count) {
    perft_step *const path = malloc((size_t)depth * sizeof *path), *at = path;
    if (!path)
        return TTT_ERR_MEMORY;
    copy_board(&at->board, root);
    for (*count = 0;; at++) {
        at->moves.count = legal_moves(&at->board, at->moves.cells);
        if (at == path + depth - 1) {
            *count += (uint64_t)at->moves.count;
            at->moves.count = 0;
        }
        while (!at->moves.count && at > path)
            at--;
        if (!at->moves.count || !spend_node(budget))
            break;
        play_on_copy(&at[1].board, &at->board, at->moves.cells[--at->moves.count]);
    }
    free(path);
    return TTT_OK;
}

ttt_error ttt_perft(const ttt_board *given, int depth, const ttt_limits *limits, uint64_t *count) {
    if (!count || depth < 0 || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    const ttt_traits traits = traits_of(board.game);
    if (traits.marks_leave && depth > TTT_MAX_CELLS) /* no such count could end */
        return TTT_ERR_ARGUMENT;
    uint64_t found = depth == 0;
    if (depth > 0 && !board.is_over && (traits.marks_leave || depth <= free_count(&board))) {
        budget budget;
        ttt_budget_start(&budget, limits, NULL);
        const bool has_masks = depth > 1 && traits.any_free_cell && !traits.exact;
        error = (!has_masks                 ? count_by_moves
                 : fits_64_bits(board.game) ? ttt_perft_64
                                            : ttt_perft_448)(&board, depth, &budget, &found);
        if (budget.slice_over)
            error = TTT_ERR_STOPPED;
    }
    if (!error)
        *count = found;
    return error;
}
