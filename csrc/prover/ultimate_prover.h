/* The prover for Ultimate. */
#ifndef TTT_ULTIMATE_PROVER_H
#define TTT_ULTIMATE_PROVER_H

#include "prover/prove.h"

/* As ttt_prover_bytes and ttt_prove. */
size_t ttt_ultimate_prover_bytes(game game);
verdict ttt_prove_ultimate(void *scratch, table *table, budget *budget, question question,
                           int *move);

#endif
