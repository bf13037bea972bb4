/* How the engine spends its budget to choose a move on boards other than 3 by 3. */
#ifndef TTT_CHOICE_H
#define TTT_CHOICE_H

#include "engine/bounds.h"

/* A long try for a proof is broken off once for a short search, so that a caller who stops it gets
 * an answer with some thought behind it. Under a limit on nodes, the clock must change nothing. */
enum { SHORT_SEARCH_NODES = 20000 };

static inline bool is_time_for_short_search(const budget *budget) {
    return budget->limits.nodes == ANY_NODES && budget->last_check > 0.1;
}

/* The best of these moves, which list_moves has just listed and which may
 * have been shuffled since. Of moves proven equal it takes the first, whatever
 * the table held before. */
int ttt_choose_best(ttt_engine *engine, const game_board *board, move_list *moves);

/* The first of these moves that is proven to score at least `score`, or -1 if time runs out. */
int ttt_first_to_reach(ttt_engine *engine, const game_board *board, const move_list *moves,
                       int score, double until);

#endif
