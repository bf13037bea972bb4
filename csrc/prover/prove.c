#include "prover/prove.h"

static const prover_build *build_for(game game) {
#if defined(TTT_GNU) && defined(TTT_X86_64)
    if (fits_64_bits(game) && ttt_has_avx2())
        return &ttt_prover_64_avx2;
#endif
    return fits_64_bits(game)        ? &ttt_prover_64
           : cell_count(game) <= 128 ? &ttt_prover_128
                                     : &ttt_prover_448;
}

void ttt_mask_lines(game game, line_masks *masks) { build_for(game)->mask_lines(game, masks); }

size_t ttt_prover_bytes(game game) { return build_for(game)->bytes(game); }

verdict ttt_prove(void *scratch, table *table, budget *budget, question question, int *move) {
    return build_for(question.board->game)->prove(scratch, table, budget, question, move);
}
