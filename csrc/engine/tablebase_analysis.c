/* ttt_analyze for a game that is a table. */
#include "engine/analysis.h"

#include "engine/reasons.h"

/* As ttt_reason_for, which would take several times as long as the rest of the analysis. */
static ttt_reason small_reason(small_position at, int cell) {
    const unsigned wins = small_gaps(at, at.mover), blocks = small_gaps(at, at.waiter);
    const unsigned move = 1u << cell;
    if ((wins | blocks) & move)
        return wins & move ? TTT_REASON_WIN : TTT_REASON_BLOCK;
    const unsigned own = small_gaps(at, at.mover | move) & ~wins;
    const unsigned other = small_gaps(at, at.waiter | move) & ~blocks;
    return own & (own - 1)       ? TTT_REASON_FORK
           : other & (other - 1) ? TTT_REASON_BLOCK_FORK
           : own                 ? TTT_REASON_THREAT
                                 : TTT_REASON_QUIET;
}

/* Plays a move. The table knows when the game is over, so a game without state need not ask. */
static const tablebase_entry *follow(const tablebase *table, game_board *board, int cell) {
    if (traits_of(board->game).has_state)
        ttt_play(board, cell);
    else
        place(board, cell);
    return tablebase_probe(table, board);
}

/* Lists the moves by their scores, the table's choice first. The search orders equal moves. */
static void rank_by_table(ttt_engine *engine, const game_board *board, const tablebase *table,
                          int16_t scores[TTT_TABLE_CELLS], move_list *list) {
    const int first = tablebase_probe(table, board)->best_move;
    int16_t moves[TTT_TABLE_CELLS], ranks[TTT_TABLE_CELLS];
    bool has_ties = false;
    list->count = legal_moves(board, moves);
    for (int i = 0; i < list->count; i++) {
        const int cell = list->moves[i].cell = moves[i];
        game_board child;
        copy_board(&child, board);
        scores[cell] = (int16_t)score_before(follow(table, &child, cell)->score);
        ranks[cell] = cell == first ? WIN : scores[cell];
        for (int earlier = 0; earlier < i; earlier++)
            has_ties |= ranks[moves[earlier]] == ranks[cell];
    }
    if (has_ties)
        ttt_method_of(board->game, false).estimates.list_moves(&engine->searcher, board, list);
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = ranks[list->moves[i].cell];
    sort_moves(list);
}

void ttt_analyze_by_table(ttt_engine *engine, const game_board *board, const tablebase *table,
                          ttt_analysis *analysis) {
    move_list list;
    int16_t scores[TTT_TABLE_CELLS];
    rank_by_table(engine, board, table, scores, &list);
    const small_position at = small_of(table, board);
    analysis->move_count = list.count;
    for (int i = 0; i < list.count; i++) {
        const int cell = list.moves[i].cell, score = scores[cell];
        const ttt_reason reason =
            marks_never_hurt(board->game) ? small_reason(at, cell) : ttt_reason_for(board, cell);
        analysis->moves[i] = (ttt_move_analysis){cell, outcome_of(score),
                                                 score ? plies_of(score) : -1, score, reason};
    }
    analysis->outcome = analysis->moves[0].outcome;
    analysis->plies = analysis->moves[0].plies;
    analysis->best_move = analysis->moves[0].cell;
    analysis->nodes = 0;
    const tablebase_entry *entry = tablebase_probe(table, board);
    ttt_cell_list *optimal = &analysis->optimal_moves, *line = &analysis->line;
    optimal->count = line->count = 0;
    for (unsigned cells = entry->optimal; cells; cells &= cells - 1)
        optimal->cells[optimal->count++] = (int16_t)lowest_bit(cells);
    game_board later;
    copy_board(&later, board);
    /* A drawn game may go on for ever. */
    while (entry->best_move >= 0 && (entry->score || line->count < TTT_TABLE_CELLS))
        entry = follow(table, &later, line->cells[line->count++] = entry->best_move);
}
