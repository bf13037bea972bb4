/* VCT (victory by continuous threats): wins in which every move of the attacker forces a reply.
 *
 * It tries few moves for the attacker, but every one that could save the
 * defender, his own fours included. So a win that it finds is a proof, and
 * finding none proves nothing. */
#ifndef TTT_VCT_H
#define TTT_VCT_H

#include "search/searcher.h"

typedef struct {
    int plies; /* the win takes no more than this; 0 if none was found */
    int move;  /* the first of it, if the attacker is to move */
} forced_win;

/* Searches the searcher's position ever deeper until the budget's slice is over.
 * `kinds` are the threats that the attacker may make. */
forced_win ttt_vct_win(searcher *searcher, bool attacker_moves, int kinds);

#endif
