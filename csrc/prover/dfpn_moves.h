/* Which moves of a choice need a search, in what order, and what each is likely to cost. */
#ifndef TTT_DFPN_MOVES_H
#define TTT_DFPN_MOVES_H

#include "prover/initial_numbers.h"
#include "rules/symmetry.h"

/* Deeper positions are seldom symmetric. */
static const int DEEPEST_SYMMETRY = 4;

/* Drops the move if another is as good: one that is in every live line through it, of both sides.
 * With those two cells exchanged, a plan that follows the one follows the other. A move that is
 * dropped already cannot serve, or two might each be dropped for the other. */
static bool drop_if_dominated(node *at, int cell) {
    const bitboard move = only(cell);
    bitboard better = without(live_cells(at), either(either(at->dominated, at->mirrored), move));
    for (int side = ATTACKER; side <= DEFENDER && any(better); side++)
        for (int i = 0; i < at->lines[side].count; i++) {
            const bitboard gaps = at->lines[side].gaps[i];
            better = without(better, only_if(holds(gaps, cell), without(better, gaps)));
        }
    if (any(better)) {
        add_cell(&at->dominated, cell);
        at->better[cell] = (int16_t)lowest_cell(better);
    }
    return any(better);
}

/* When all options have lost, the moves still open lose because better ones do. That holds only
 * while the better cells are free, so these belong to the zone. */
static bitboard dominating_cells(const node *at) {
    bitboard cells = NO_CELLS;
    for (bitboard rest = at->open; any(rest);)
        for (int cell = pop_cell(&rest); holds(at->dominated, cell);) {
            assert(cell != at->better[cell]);
            cell = at->better[cell];
            cells = either(cells, only(cell));
        }
    return cells;
}

static bool is_symmetric(const game_board *board, int symmetry, bitboard cells) {
    for (bitboard rest = cells; any(rest);)
        if (!holds(cells, mirror_cell(board->game, symmetry, pop_cell(&rest))))
            return false;
    return true;
}

/* Drops each move that is the mirror image of a lower one. A mark anywhere
 * would break the symmetry, so the zone is then the whole board. */
static bitboard drop_mirrored(node *at, const game_board *board, bitboard moves) {
    for (int symmetry = 1, count = symmetry_count(board->game); symmetry < count; symmetry++) {
        if (!is_symmetric(board, symmetry, at->marks[ATTACKER]) ||
            !is_symmetric(board, symmetry, at->marks[DEFENDER]))
            continue;
        for (bitboard rest = moves; any(rest);) {
            int cell = pop_cell(&rest), image = mirror_cell(board->game, symmetry, cell);
            if (image < cell && holds(moves, image)) {
                moves = without(moves, only(cell));
                at->zone = live_cells(at);
            }
        }
    }
    return moves;
}

static inline void list_option(node *at, const tuning *tuning, int cell) {
    at->unlisted = without(at->unlisted, only(cell));
    at->options[at->count] = initial_numbers(at, tuning, cell);
    at->count++;
}

/* Makes an option of the most promising move that is left. False if there is none. */
static bool list_next_option(node *at, const tuning *tuning) {
    at->unlisted = both(at->unlisted, at->open);
    if (!any(at->unlisted))
        return false;
    list_option(at, tuning, most_promising(at, at->unlisted));
    return true;
}

/* Readies the open moves to become options, and lists the first. `nearest` is the pairing that
 * failed. */
static void begin_options(node *at, const game_board *board, const tuning *tuning,
                          const matching *nearest) {
    assert(any(at->open));
    at->unlisted = at->depth <= DEEPEST_SYMMETRY ? drop_mirrored(at, board, at->open) : at->open;
    at->mirrored = without(at->open, at->unlisted);
    at->dominated = NO_CELLS;
    at->count = at->recalled = 0;
    list_option(at, tuning, survey(at, tuning, nearest));
}

/* Is the option still to be settled by a search of its own? */
static inline bool is_pending(const node *at, int index) {
    return holds(without(at->open, at->dominated), at->options[index].cell);
}

#endif
