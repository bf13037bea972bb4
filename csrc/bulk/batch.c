/* Rows of any game, answered one at a time by the searches. */
#include "bulk/batch.h"

#include <string.h>

#include "bulk/series.h"
#include "engine/analysis.h"
#include "engine/binding.h"
#include "engine/bounds.h"
#include "engine/choice.h"

static bool read_row(const ttt_batch *batch, game_board *board) {
    const size_t size = (size_t)cell_count(board->game);
    const int8_t *cells = batch->rows + batch->done * size;
    for (size_t cell = 0; cell < size; cell++)
        board->cells[cell] = mark_of(cells[cell]);
    int player = batch->player;
    if (batch->players) {
        player = mark_of(batch->players[batch->done]);
        if (!is_side(batch->players[batch->done]))
            return false;
    }
    return are_marks(cells, size) && !ttt_judge(board, player);
}

/* ttt_best_move with no time set aside for an estimate. A move that had to be guessed is -1. */
static void proven_move_task(ttt_engine *engine, const game_board *board, void *cell) {
    engine->budget.is_undivided = true;
    move_list moves;
    list_moves(engine, board, &moves);
    const int best = ttt_choose_best(engine, board, &moves, false);
    *(int16_t *)cell = (int16_t)(engine->budget.all_over ? -1 : best);
}

enum { PLIES_UNPROVEN = -2 };

static void plies_task(ttt_engine *engine, const game_board *board, void *plies) {
    bounds known = ttt_looked_up_bounds(engine, board);
    ttt_prove_outcome(engine, board, &known, 1);
    if (proven_outcome(known))
        ttt_prove_plies(engine, board, &known, 1);
    if (is_settled(known))
        *(int16_t *)plies = (int16_t)(known.low ? plies_of(known.low) : -1);
}

/* Answers the row in hand. TTT_ERR_STOPPED means that the answer is not proven. */
static ttt_error answer_row(ttt_engine *engine, const game_board *board, const ttt_limits *limits,
                            const ttt_batch *batch) {
    const game game = board->game;
    const size_t size = (size_t)cell_count(game);
    int8_t *sign = (int8_t *)batch->answers + batch->done;
    if (batch->question == TTT_BATCH_WINNER) {
        *sign = (int8_t)sign_of(board->winner);
        return TTT_OK;
    }
    if (batch->question == TTT_BATCH_BEST_MOVE) {
        int16_t *move = (int16_t *)batch->answers + batch->done;
        *move = -1;
        if (board->is_over)
            return TTT_OK;
        if (is_table(game))
            return (*move = (int16_t)ttt_packed_best_move(board)) < 0 ? TTT_ERR_MEMORY : TTT_OK;
        ttt_error error = ttt_engine_run(engine, board, limits, proven_move_task, move);
        return error || *move >= 0 ? error : TTT_ERR_STOPPED;
    }
    if (batch->question == TTT_BATCH_PLIES) {
        int16_t *plies = (int16_t *)batch->answers + batch->done;
        *plies = !board->is_over ? PLIES_UNPROVEN : board->winner ? 0 : -1;
        if (board->is_over)
            return TTT_OK;
        if (is_table(game)) {
            const tablebase *table = tablebase_of(game);
            const int score = table ? tablebase_probe(table, board)->score : 0;
            *plies = (int16_t)(score ? plies_of(score) : -1);
            return table ? TTT_OK : TTT_ERR_MEMORY;
        }
        ttt_error error = ttt_engine_run(engine, board, limits, plies_task, plies);
        return error || *plies != PLIES_UNPROVEN ? error : TTT_ERR_STOPPED;
    }
    ttt_board given;
    ttt_write_board(board, &given);
    if (batch->question == TTT_BATCH_VALUE) {
        ttt_solution solution;
        ttt_error error = ttt_solve(engine, &given, limits, &solution);
        if (error || solution.outcome == TTT_UNKNOWN)
            return error ? error : TTT_ERR_STOPPED;
        *sign = (int8_t)value_of_outcome((int)solution.outcome);
        return TTT_OK;
    }
    uint8_t *flags = (uint8_t *)batch->answers + batch->done * size;
    memset(flags, 0, size);
    ttt_cell_list moves;
    ttt_error error = ttt_optimal_moves(engine, &given, limits, &moves);
    for (int i = 0; !error && i < moves.count; i++)
        flags[moves.cells[i]] = 1;
    return error == TTT_ERR_GAME_OVER ? TTT_OK : error;
}

ttt_error ttt_batch_search(ttt_engine *engine, int rules, int rows, int cols, int k,
                           ttt_batch *batch, const ttt_limits *limits) {
    game_board board = {0};
    ttt_error error = ttt_game_init(&board.game, rules, rows, cols, k);
    if (!error && traits_of(board.game).has_state) /* a row holds only marks */
        return TTT_ERR_RULES;
    series series;
    start_series(&series, limits);
    for (; !error && batch->done < batch->count; batch->done++) {
        if (!read_row(batch, &board))
            return TTT_ERR_ARGUMENT;
        const ttt_limits each = next_in_series(&series, batch->seconds, 0);
        error = answer_row(engine, &board, &each, batch);
        if (!ttt_budget_check(&series.whole))
            return TTT_ERR_STOPPED;
        if (error == TTT_ERR_STOPPED && batch->unproven) {
            batch->unproven[batch->done] = true;
            error = TTT_OK;
        }
    }
    ttt_budget_finish(&series.whole);
    return error;
}
