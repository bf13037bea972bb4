/* Negamax with alpha-beta, for games with straight lines. It is selective and deepens step by
 * step, so its scores are estimates, wins too. */
#ifndef TTT_NEGAMAX_H
#define TTT_NEGAMAX_H

#include "search/movepick.h"

enum { MAX_DEPTH = 60 };

/* Searches these moves selectively, to `depth` or the end of the budget's
 * slice, and sorts them best first. Only the first move's score is meaningful,
 * unless `rate_all` is set. Without that, it stops early once it sees a win or a
 * loss, unless the searcher `resumes`. */
void ttt_search(searcher *searcher, const game_board *board, move_list *list, int depth,
                bool rate_all);

/* One pass, `plies` deep, on the searcher's position as it stands, where the mover has no line or
 * fork to make. `last` is what the pass before gave, or a guess. A move of -1 is none. The result
 * means nothing once the budget's slice is over. */
rated_move ttt_search_in_hand(searcher *searcher, int plies, rated_move last);

#endif
