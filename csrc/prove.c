#include "prove.h"

#include "board.h"

size_t ttt_prover_bytes(const ttt_board *board) {
    return (is_narrow(board) ? ttt_prover_bytes_narrow : ttt_prover_bytes_wide)(cell_count(board));
}

verdict ttt_prove(void *scratch, table *table, budget *budget, question question, int *move) {
    return (is_narrow(question.board) ? ttt_prove_narrow : ttt_prove_wide)(scratch, table, budget,
                                                                           question, move);
}
