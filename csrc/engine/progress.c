/* ttt_engine_progress: the best line so far, read from the table without disturbing the search. */
#include "engine/progress.h"

#include "engine/heuristic.h"

int ttt_recall_reply(const ttt_engine *engine, const game_board *board) {
    /* The searches keep no entry for a win or a block. */
    int cell = ttt_winning_cell(board, board->turn);
    if (cell < 0 && traits_of(board->game).k_in_a_row)
        cell = ttt_winning_cell(board, opponent_of(board->turn));
    if (cell < 0)
        cell = engine->method.estimates.recall_move(engine->searcher.table, board);
    return cell >= 0 && is_legal(board, cell) ? cell : -1;
}

static void recall_line(const ttt_engine *engine, int cell, ttt_cell_list *line) {
    game_board board;
    copy_board(&board, engine->searcher.best.board);
    for (line->count = 0; cell >= 0 && line->count < LONGEST_ESTIMATED_LINE;) {
        line->cells[line->count++] = (int16_t)cell;
        ttt_play(&board, cell);
        cell = board.is_over ? -1 : ttt_recall_reply(engine, &board);
    }
}

ttt_error ttt_engine_progress(const ttt_engine *engine, ttt_progress *progress) {
    if (!engine || !progress)
        return TTT_ERR_ARGUMENT;
    *progress = (ttt_progress){0};
    const best_so_far best = engine->searcher.best;
    if (!best.board)
        return TTT_OK;
    const bounds known = engine->proven;
    const ttt_outcome outcome = proven_outcome(known);
    int cell = best.depth ? best.move.cell : -1, score = best.move.score;
    if (known.move >= 0 && (outcome || (best.depth && known.low >= 0 && score <= 0)))
        cell = known.move;
    if (engine->chosen >= 0 && (outcome || best.depth))
        cell = engine->chosen;
    if (cell < 0)
        return TTT_OK;
    if (engine->line)
        progress->line = *engine->line;
    else
        recall_line(engine, cell, &progress->line);
    progress->depth = larger(best.depth, 1);
    progress->expected_score =
        ttt_expected_score((int)outcome, clamp(score, known.low, known.high));
    return TTT_OK;
}
