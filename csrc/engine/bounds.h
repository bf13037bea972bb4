/* What is proven about a position, as the range that its score lies in. The
 * calls here narrow that range by putting questions to the threat search and
 * the prover, and stop when the fraction `until` of the budget is used. */
#ifndef TTT_BOUNDS_H
#define TTT_BOUNDS_H

#include "engine/engine.h"

/* Questions take turns, in rounds that double in size, so a hard one cannot hold up an easy one. */
enum { FIRST_ROUND_NODES = 256 };

static inline ttt_outcome proven_outcome(bounds known) {
    return outcome_of(known.low) == outcome_of(known.high) ? outcome_of(known.low) : TTT_UNKNOWN;
}

static inline bool is_settled(bounds known) { return known.low == known.high; }

static inline bool is_within_reach(const ttt_engine *engine, const game_board *board) {
    if (traits_of(board->game).ultimate) { /* the free cells of its closed boards do not count */
        const ultimate at = ttt_ultimate_of(board);
        return open_cells(&at) <= engine->method.proofs.reach;
    }
    return free_count(board) <= engine->method.proofs.reach;
}

static inline bool seeks_quiet_wins(const ttt_engine *engine, const game_board *board) {
    return engine->method.has_vct && marks_never_hurt(board->game);
}

/* With so many free cells df-pn's nodes are dear, and it seldom finishes. */
static inline bool is_open_board(const ttt_engine *engine, const game_board *board) {
    return seeks_quiet_wins(engine, board) && free_count(board) > 100;
}

/* Whoever starts cannot lose if an extra mark never hurts, for he could steal a winning plan. */
static inline bool can_steal_strategy(const game_board *board) {
    return marks_never_hurt(board->game) && free_count(board) == cell_count(board->game);
}

/* What is known without a search, of an unfinished board. */
bounds ttt_first_bounds(const game_board *board);

/* The same with the book, which gives a score but no move. */
bounds ttt_looked_up_bounds(const ttt_engine *engine, const game_board *board);

/* One round of work on the outcome, or on the plies once that is proven, with
 * about `nodes` nodes for each question. */
void ttt_narrow_bounds(ttt_engine *engine, const game_board *board, bounds *known, double until,
                       uint64_t nodes);

/* Rounds of growing size, until the outcome is proven. */
void ttt_prove_outcome(ttt_engine *engine, const game_board *board, bounds *known, double until);

/* Proves the outcome whatever the limits on time and nodes, if the game has a book: no proof that
 * is left to make is then a long one. The limits hold again for whatever follows. */
void ttt_insist_on_outcome(ttt_engine *engine, const game_board *board, bounds *known);

/* Narrows a proven outcome to its exact plies. */
void ttt_prove_plies(ttt_engine *engine, const game_board *board, bounds *known, double until);

/* Can `player`, to move or not, force a win within `plies`? The board may be finished. */
verdict ttt_wins_within(ttt_engine *engine, const game_board *board, int player, int plies);

typedef enum { NOT_KNOWN, REACHES, FALLS_SHORT } reach;

/* Does the move to `cell` score at least `score`? */
reach ttt_move_reaches(ttt_engine *engine, const game_board *board, int cell, int score,
                       double until);

#endif
