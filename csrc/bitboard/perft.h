/* Counts move sequences. */
#include <stdlib.h>

#include "../perft.h"
#include "masks.h"

typedef struct {
    budget *budget;
    int mask_count;
    bitboard masks[MAX_MASKS];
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

/* Neither side has a line, and `depth` is from 2 to the number of free cells. */
static uint64_t count_sequences(perft_walk *walk, bitboard mover, bitboard waiter, bitboard free,
                                int depth) {
    bitboard moves = without(free, last_gaps(walk, mover));
    /* Any free cell can be the last move, so the last two plies are a product. */
    if (depth == 2)
        return (uint64_t)(size_of(moves) * (size_of(free) - 1));
    uint64_t count = 0;
    while (any(moves) && spend_node(walk->budget)) {
        bitboard move = only(pop_cell(&moves));
        count += count_sequences(walk, waiter, either(mover, move), without(free, move), depth - 1);
    }
    return count;
}

ttt_error SIZED(ttt_perft)(const ttt_board *board, int depth, budget *budget, uint64_t *count) {
    perft_walk *walk = malloc(sizeof *walk);
    if (!walk)
        return TTT_ERR_MEMORY;
    walk->budget = budget;
    walk->mask_count = win_masks(board, walk->masks);
    *count = count_sequences(walk, cells_of(board, board->turn),
                             cells_of(board, opponent_of(board->turn)), cells_of(board, TTT_NOBODY),
                             depth);
    free(walk);
    return TTT_OK;
}
