/* Which moves a search tries, and in what order. */
#ifndef TTT_MOVEPICK_H
#define TTT_MOVEPICK_H

#include "search/searcher.h"

enum { ANY_SHORTFALL = 2 * UINT8_MAX };

/* Lists the free cells, with wins, blocks, forks and defences to a fork first,
 * and the rest by promise. Loads the board into the searcher's position. */
void ttt_list_moves(searcher *searcher, const game_board *board, move_list *list);

/* Of the moves just listed: a win, a block, a fork, or the only way to stop one. Otherwise -1. */
int ttt_forced_move(searcher *searcher, const move_list *ranked);

/* After ttt_list_moves: in exactly how many plies the other side wins, if this move leaves it a
 * line or a fork to make. Otherwise 0. */
int ttt_plies_to_punish(searcher *searcher, int cell);

/* Lists the moves that matter, scored by prior.
 * Against a fork those are the defences. Otherwise they are the cells in a line
 * that a side can still make, but for those over `shortfall` below the highest.
 * `favourite`, unless it is -1, is never left out for that. Neither side can win at once. */
void ttt_list_candidates(const position *position, int shortfall, int favourite, move_list *list);

#endif
