/* Counts move sequences, where any free cell is a move and any k in a row end the game. */
#include <stdlib.h>

#include "count/perft.h"
#include "rules/masks.h"

typedef struct {
    bitboard mover, waiter, free;
    bitboard moves; /* not yet followed, of those that do not end the game */
} perft_ply;

/* The path is an array, since 400 calls with wide bitboards would overflow a small stack. */
typedef struct {
    int mask_count;
    bitboard masks[MAX_MASKS];
    perft_ply path[BITBOARD_CELLS];
} perft_walk;

/* The cells that would complete a line, whether or not they are free. */
static bitboard last_gaps(const perft_walk *walk, bitboard marks) {
    bitboard gaps = NO_CELLS;
    for (int i = 0; i < walk->mask_count; i++) {
        bitboard missing = without(walk->masks[i], marks), others = missing;
        pop_cell(&others);
        gaps = either(gaps, any(others) ? NO_CELLS : missing);
    }
    return gaps;
}

static uint64_t count_sequences(perft_walk *walk, budget *budget, perft_ply at, int depth) {
    uint64_t count = 0;
    for (int ply = 0;; ply++) {
        at.moves = without(at.free, last_gaps(walk, at.mover));
        if (ply == depth - 2) {
            /* Any free cell can be the last move, so the last two plies are a product. */
            count += (uint64_t)(size_of(at.moves) * (size_of(at.free) - 1));
            at.moves = NO_CELLS;
        }
        while (!any(at.moves) && ply)
            at = walk->path[--ply];
        if (!any(at.moves) || !spend_node(budget))
            return count;
        bitboard move = only(pop_cell(&at.moves));
        walk->path[ply] = at;
        at = (perft_ply){at.waiter, either(at.mover, move), without(at.free, move), NO_CELLS};
    }
}

ttt_error SIZED(ttt_perft)(const game_board *board, int depth, budget *budget, uint64_t *count) {
    perft_walk *walk = malloc(sizeof *walk);
    if (!walk)
        return TTT_ERR_MEMORY;
    walk->mask_count = win_masks(board->game, walk->masks);
    perft_ply root = {cells_of(board, board->turn), cells_of(board, opponent_of(board->turn)),
                      cells_of(board, TTT_NOBODY), NO_CELLS};
    *count = count_sequences(walk, budget, root, depth);
    free(walk);
    return TTT_OK;
}
