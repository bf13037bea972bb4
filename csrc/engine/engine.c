#include "engine/engine.h"

#include <stdlib.h>

enum { SIDE_TABLE_BYTES = 1 << 20 };

ttt_error ttt_engine_new(ttt_engine **made, size_t table_bytes) {
    if (!made)
        return TTT_ERR_ARGUMENT;
    ttt_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return TTT_ERR_MEMORY;
    if (!ttt_table_init(&engine->table, table_bytes)) {
        ttt_engine_free(engine);
        return TTT_ERR_MEMORY;
    }
    engine->threads = 1;
    engine->uses_book = true;
    *made = engine;
    return TTT_OK;
}

void ttt_engine_free(ttt_engine *engine) {
    if (!engine)
        return;
    ttt_table_free(&engine->table);
    ttt_table_free(&engine->side_table);
    free(engine->prover);
    free(engine);
}

ttt_error ttt_engine_clear(ttt_engine *engine) {
    if (!engine)
        return TTT_ERR_ARGUMENT;
    if (!shared_replace(&engine->busy, false, true))
        return TTT_ERR_BUSY;
    ttt_table_clear(&engine->table);
    shared_store(&engine->busy, false);
    return TTT_OK;
}

ttt_error ttt_engine_set_threads(ttt_engine *engine, int threads) {
    if (!engine || threads < 1 || threads > TTT_MAX_THREADS)
        return TTT_ERR_ARGUMENT;
    if (!shared_replace(&engine->busy, false, true))
        return TTT_ERR_BUSY;
    engine->threads = threads;
    shared_store(&engine->busy, false);
    return TTT_OK;
}

ttt_error ttt_engine_set_book(ttt_engine *engine, int uses_book) {
    if (!engine)
        return TTT_ERR_ARGUMENT;
    if (!shared_replace(&engine->busy, false, true))
        return TTT_ERR_BUSY;
    engine->uses_book = uses_book;
    shared_store(&engine->busy, false);
    return TTT_OK;
}

ttt_error ttt_engine_stop(ttt_engine *engine) {
    if (!engine)
        return TTT_ERR_ARGUMENT;
    shared_store(&engine->stop, true);
    return TTT_OK;
}

static bool reserve_scratch(ttt_engine *engine, size_t bytes) {
    if (bytes <= engine->prover_bytes)
        return true;
    free(engine->prover);
    engine->prover = malloc(bytes);
    engine->prover_bytes = engine->prover ? bytes : 0;
    return engine->prover != NULL;
}

static bool prepare_prover(ttt_engine *engine, game game) {
    if (!same_game(game, engine->masks_game))
        ttt_mask_lines(game, &engine->masks);
    engine->masks_game = game;
    return reserve_scratch(engine, engine->method.proofs.bytes(game));
}

static bool prepare_main_table(ttt_engine *engine, game game, const ttt_limits *limits) {
    if (!same_game(game, engine->table_game) || (limits && limits->nodes))
        ttt_table_clear(&engine->table);
    engine->table_game = game;
    engine->table.call++;
    engine->searcher.table = &engine->table;
    return true;
}

static bool prepare_side_table(ttt_engine *engine) {
    size_t most = engine->table.capacity * sizeof(bucket);
    if (!engine->side_table.memory &&
        !ttt_table_init(&engine->side_table, most < SIDE_TABLE_BYTES ? most : SIDE_TABLE_BYTES))
        return false;
    ttt_table_clear(&engine->side_table);
    engine->searcher.table = &engine->side_table;
    return true;
}

static ttt_error run(ttt_engine *engine, const game_board *board, const ttt_limits *limits,
                     bool aside, engine_task *task, void *context) {
    if (!engine) {
        ttt_error error = ttt_engine_new(&engine, (size_t)TTT_DEFAULT_TABLE_MB << 20);
        if (!error)
            error = run(engine, board, limits, aside, task, context);
        ttt_engine_free(engine);
        return error;
    }
    if (!shared_replace(&engine->busy, false, true))
        return TTT_ERR_BUSY;
    shared_store(&engine->stop, false);
    engine->method = ttt_method_of(board->game, engine->uses_book);
    engine->searcher.budget = &engine->budget;
    bool ready =
        prepare_prover(engine, board->game) &&
        (aside ? prepare_side_table(engine) : prepare_main_table(engine, board->game, limits));
    if (ready) {
        ttt_budget_start(&engine->budget, limits, &engine->stop);
        if (traits_of(board->game).layered && board->game.cols == 3) /* it is solved in a moment */
            ttt_budget_lift(&engine->budget);
        engine->searcher.best = (best_so_far){.board = board};
        engine->proven = (bounds){loss_in(0), win_in(0), -1};
        engine->chosen = -1;
        engine->line = NULL;
        task(engine, board, context);
        ttt_budget_finish(&engine->budget);
        engine->searcher.best.board = NULL;
    }
    shared_store(&engine->busy, false);
    return ready ? TTT_OK : TTT_ERR_MEMORY;
}

ttt_error ttt_engine_run(ttt_engine *engine, const game_board *board, const ttt_limits *limits,
                         engine_task *task, void *context) {
    return run(engine, board, limits, false, task, context);
}

ttt_error ttt_engine_run_aside(ttt_engine *engine, const game_board *board,
                               const ttt_limits *limits, engine_task *task, void *context) {
    return run(engine, board, limits, true, task, context);
}

budget ttt_suspend_limits(ttt_engine *engine, uint64_t nodes) {
    const budget callers = engine->budget;
    ttt_budget_start(&engine->budget, &(ttt_limits){.nodes = nodes}, NULL);
    return callers;
}

void ttt_estimate_briefly(ttt_engine *engine, const game_board *board, move_list *list, int depth,
                          bool rate_all) {
    const budget callers = ttt_suspend_limits(engine, BRIEF_NODES);
    estimate_moves(engine, board, list, depth, rate_all);
    engine->budget = callers;
}
