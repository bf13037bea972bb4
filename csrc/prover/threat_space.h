/* Threat-space df-pn with relevance zones: wins that need quiet moves too, on open boards.
 *
 * It is guided by the timed search's priors and evaluation. The attacker
 * tries few moves, but every reply that could save the defender is answered. So a win that it
 * finds is a proof, and finding none proves nothing. */
#ifndef TTT_THREAT_SPACE_H
#define TTT_THREAT_SPACE_H

#include "prover/vct.h"

/* The scratch memory that the search needs. It needs no clearing. */
size_t ttt_threat_space_bytes(void);

/* Works on the searcher's position, where an extra mark must never hurt, until the budget's slice
 * is over. Asking again goes on from what the table holds. */
forced_win ttt_threat_space_win(searcher *searcher, void *scratch, bool attacker_moves);

#endif
