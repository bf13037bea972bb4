/* The prover for any game, even where a mark can hurt its owner and the cuts of df-pn are false.
 * It tries every move that does not lose at once. */
#ifndef TTT_EXHAUSTIVE_H
#define TTT_EXHAUSTIVE_H

#include "prover/prove.h"

/* As ttt_prover_bytes and ttt_prove, under any rules. */
size_t ttt_exhaustive_bytes(game game);
verdict ttt_prove_exhaustively(void *scratch, table *table, budget *budget, question question,
                               int *move);

#endif
