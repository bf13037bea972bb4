#include "engine.h"

#include <stdlib.h>

#include "prove.h"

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
    *made = engine;
    return TTT_OK;
}

void ttt_engine_free(ttt_engine *engine) {
    if (!engine)
        return;
    ttt_table_free(&engine->table);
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

ttt_error ttt_engine_run(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                         engine_task *task, void *context) {
    if (!engine) {
        ttt_error error = ttt_engine_new(&engine, (size_t)TTT_DEFAULT_TABLE_MB << 20);
        if (!error)
            error = ttt_engine_run(engine, board, limits, task, context);
        ttt_engine_free(engine);
        return error;
    }
    if (!shared_replace(&engine->busy, false, true))
        return TTT_ERR_BUSY;
    shared_store(&engine->stop, false);
    if (!reserve_scratch(engine, ttt_prover_bytes(board))) {
        shared_store(&engine->busy, false);
        return TTT_ERR_MEMORY;
    }
    ttt_budget_start(&engine->budget, limits, &engine->stop);
    int game = board->rows << 16 | board->cols << 8 | board->k;
    if (game != engine->table_game || (limits && limits->nodes))
        ttt_table_clear(&engine->table);
    engine->table_game = game;
    task(engine, board, context);
    ttt_budget_finish(&engine->budget);
    shared_store(&engine->busy, false);
    return TTT_OK;
}
