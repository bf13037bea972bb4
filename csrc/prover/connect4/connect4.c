#include "prover/connect4/connect4.h"

#include "base/score.h"
#include "prover/connect4/book.h"

static const connect4_build *connect4_build_for(game game) {
    assert(traits_of(game).falls && fits_connect4(game));
#if defined(TTT_GNU) && defined(TTT_X86_64)
    if (ttt_has_avx2())
        return connect4_bits(game) > 64 ? &ttt_connect4_128_avx2 : &ttt_connect4_64_avx2;
#endif
#ifdef __SIZEOF_INT128__
    if (connect4_bits(game) > 64)
        return &ttt_connect4_128;
#endif
    return &ttt_connect4_64;
}

bool ttt_connect4_look_up(const game_board *board, int *score) {
    assert(is_connect4(board->game));
    uint64_t marks[TTT_O + 1] = {0};
    for (int cell = 0; cell < 6 * 7; cell++)
        marks[board->cells[cell]] |= (uint64_t)1 << (cell % 7 * 7 + 5 - cell / 7);
    int found;
    if (!ttt_book_score(marks[board->turn], marks[opponent_of(board->turn)], &found))
        return false;
    const int latest = free_count(board) + 1;
    *score = found > 0 ? win_in(latest - found) : found < 0 ? loss_in(latest + found) : 0;
    return true;
}

size_t ttt_connect4_bytes(game game) {
    return connect4_build_for(game)->bytes(game.rows, game.cols);
}

verdict ttt_prove_connect4(void *scratch, table *table, budget *budget, question question,
                           int *move) {
    const connect4_build *build = connect4_build_for(question.board->game);
    return build->prove(scratch, table, budget, question, false, move);
}

verdict ttt_prove_connect4_by_book(void *scratch, table *table, budget *budget, question question,
                                   int *move) {
    const connect4_build *build = connect4_build_for(question.board->game);
    return build->prove(scratch, table, budget, question, true, move);
}
