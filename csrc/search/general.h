/* The timed search for any game: alpha-beta. It rates a position by its live lines,
 * which needs no fitting and serves any rules. Its scores are estimates, wins too. */
#ifndef TTT_GENERAL_H
#define TTT_GENERAL_H

#include "search/searcher.h"

/* As ttt_list_moves, ttt_forced_move and ttt_search. */
void ttt_general_moves(searcher *searcher, const game_board *board, move_list *list);
int ttt_general_forced_move(searcher *searcher, const move_list *ranked);
void ttt_general_search(searcher *searcher, const game_board *board, move_list *list, int depth,
                        bool rate_all);

#endif
