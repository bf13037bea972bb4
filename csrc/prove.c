#include "prove.h"

#include "board.h"

size_t ttt_prover_bytes(void) {
    size_t narrow = ttt_prover_bytes_narrow(), wide = ttt_prover_bytes_wide();
    return narrow > wide ? narrow : wide;
}

verdict ttt_prove(void *scratch, table *table, budget *budget, question question, int *move) {
    return (is_narrow(question.board) ? ttt_prove_narrow : ttt_prove_wide)(scratch, table, budget,
                                                                           question, move);
}
