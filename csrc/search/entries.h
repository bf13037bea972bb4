/* How the searches of this folder key their positions, and keep their scores in the table. */
#ifndef TTT_ENTRIES_H
#define TTT_ENTRIES_H

#include "base/random.h"
#include "base/score.h"
#include "base/table.h"
#include "rules/game.h"

/* A mark is the feature 2 * cell + side. This one says that O is to move. */
enum { TURN_FEATURE = 2 * TTT_MAX_CELLS };

/* A Zobrist hash, whose numbers are computed and not stored. */
static inline void toggle_key(table_key *key, int feature) {
    uint64_t state = scramble((uint64_t)feature + 1);
    key->low ^= state;
    key->high ^= random_next(&state);
}

/* The key of the marks and the turn, which the searches keep up move by move. */
static inline table_key key_of_board(const game_board *board) {
    table_key key = {0, 0};
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if (board->cells[cell])
            toggle_key(&key, 2 * cell + board->cells[cell] - TTT_X);
    if (board->turn == TTT_O)
        toggle_key(&key, TURN_FEATURE);
    return key;
}

static inline bool is_decisive(int score) { return score >= SLOWEST_WIN || score <= -SLOWEST_WIN; }

/* The table counts a win's plies from its own position, and a search from the root. */
static inline int shift_plies(int score, int plies) {
    return !is_decisive(score) ? score : score > 0 ? score + plies : score - plies;
}

enum { LOWER_BOUND = 1, UPPER_BOUND = 2 };

/* Does the entry put the score outside this window? */
static inline bool settles_window(const table_entry *entry, int ply, int alpha, int beta) {
    const int score = shift_plies(entry->search.score, -ply);
    return entry->search.bound & (score >= beta ? LOWER_BOUND : score <= alpha ? UPPER_BOUND : 0);
}

static inline void record_score(table_entry *entry, rated_move best, int depth, int ply, int alpha,
                                int beta) {
    entry->search.score = (int16_t)shift_plies(best.score, ply);
    entry->search.move = best.cell;
    entry->search.depth = (int16_t)depth;
    entry->search.bound =
        (int16_t)((best.score > alpha ? LOWER_BOUND : 0) | (best.score < beta ? UPPER_BOUND : 0));
}

#endif
