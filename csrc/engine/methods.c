#include "engine/methods.h"

#include "prover/connect4/connect4.h"
#include "prover/exhaustive.h"
#include "prover/quiet_wins.h"
#include "prover/ultimate_prover.h"
#include "search/general.h"
#include "search/negamax.h"
#include "search/ultimate_search.h"

/* Where only exact lines win, the prover can still show that a side makes no line at all. */
static verdict prove_in_two_steps(void *scratch, table *table, budget *budget, question question,
                                  int *move) {
    const verdict makes_line = ttt_prove(scratch, table, budget, question, move);
    return makes_line != ATTACKER_WINS
               ? makes_line
               : ttt_prove_exhaustively(scratch, table, budget, question, move);
}

static size_t two_steps_bytes(game game) {
    const size_t first = ttt_prover_bytes(game), second = ttt_exhaustive_bytes(game);
    return first > second ? first : second;
}

/* The search for quiet wins uses the prover's scratch memory between its turns. */
static size_t lines_bytes(game game) {
    const size_t first = ttt_prover_bytes(game),
                 second = fits_64_bits(game) ? 0 : ttt_quiet_win_bytes();
    return first > second ? first : second;
}

static proof_method proofs_for(game game, bool uses_book) {
    if (marks_never_hurt(game))
        return (proof_method){lines_bytes, ttt_prove, 64, .shares_table = true};
    if (traits_of(game).straight_lines)
        return (proof_method){two_steps_bytes, prove_in_two_steps, 30, .shares_table = false};
    if (uses_book && is_connect4(game))
        return (proof_method){ttt_connect4_bytes,  ttt_prove_connect4_by_book, 42, true, true,
                              ttt_connect4_look_up};
    if (traits_of(game).k_in_a_row && traits_of(game).falls && fits_connect4(game))
        return (proof_method){ttt_connect4_bytes, ttt_prove_connect4, 42, true, true, NULL};
    return (proof_method){ttt_exhaustive_bytes, ttt_prove_exhaustively, 24, .shares_table = false};
}

static int move_under(const table *table, table_key key) {
    bucket space;
    const table_entry *entry = table_read(table, key, TAG_SELECTIVE, &space);
    return entry ? entry->search.move : -1;
}

static int recall_move(const table *table, const game_board *board) {
    return move_under(table, key_of_board(board));
}

static int recall_ultimate_move(const table *table, const game_board *board) {
    const ultimate at = ttt_ultimate_of(board);
    const int square = move_under(table, ultimate_key(&at, 0));
    return square < 0 ? -1 : cell_at(square);
}

method ttt_method_of(game game, bool uses_book) {
    if (traits_of(game).ultimate)
        return (method){{ttt_ultimate_prover_bytes, ttt_prove_ultimate, 26, .shares_table = false},
                        {ttt_ultimate_moves, ttt_ultimate_forced_move, ttt_ultimate_search,
                         recall_ultimate_move, false},
                        .has_vct = false};
    if (!traits_of(game).straight_lines)
        return (method){
            proofs_for(game, uses_book),
            {ttt_general_moves, ttt_general_forced_move, ttt_general_search, recall_move, false},
            .has_vct = false};
    /* On one word, and with all its cuts, the prover is quick enough to find threats by itself. */
    return (method){proofs_for(game, uses_book),
                    {ttt_list_moves, ttt_forced_move, ttt_search, recall_move, true},
                    .has_vct = !fits_64_bits(game) || !marks_never_hurt(game)};
}
