/* Negamax with alpha-beta. Exact, it follows every move to the end of the game.
 * Selective, it deepens step by step and its scores are estimates, wins too. */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "candidates.h"

enum { MAX_DEPTH = 60 };

/* Searches these moves selectively, to `depth` or the end of the budget's
 * slice, and sorts them best first. Only the first move's score is meaningful,
 * unless `rate_all` is set. */
void ttt_search(ttt_engine *engine, const ttt_board *board, move_list *list, int depth,
                bool rate_all);

/* The exact score of an unfinished board with at most MAX_DEPTH free cells. */
int ttt_exact_score(ttt_engine *engine, const ttt_board *board);

/* cdef begin */
/* ttt_exact_score behind the usual checks, for the tests and the benchmarks. */
ttt_error ttt_search_exact(ttt_engine *engine, const ttt_board *board, int *score);
/* cdef end */

#endif
