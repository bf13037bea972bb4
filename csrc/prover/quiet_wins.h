/* Wins that need quiet moves too, on open boards, up to gomoku's from the empty board.
 *
 * The timed search advises the attacker's move, and the threat-space search finishes each line.
 * Advice is only an estimate, but every reply that could save the defender is answered. So a win
 * that is found is a proof, and finding none proves nothing. An extra mark must never hurt. */
#ifndef TTT_QUIET_WINS_H
#define TTT_QUIET_WINS_H

#include "prover/vct.h"

/* The scratch memory that the search needs. It needs no clearing. */
size_t ttt_quiet_win_bytes(void);

/* Works until the budget's slice is over, or the attacker's position looks no good. Asking again
 * goes on from what the table holds. */
forced_win ttt_quiet_win(searcher *searcher, void *scratch, const game_board *board,
                         bool attacker_moves);

/* The first move of a win for the side to move that either search has left in the table, or -1. */
int ttt_known_winning_move(const table *table, const game_board *board);

#endif
