/* What an engine holds, and how a public call takes hold of one. */
#ifndef TTT_ENGINE_H
#define TTT_ENGINE_H

#include "engine/methods.h"

struct ttt_engine {
    shared_word busy, stop;
    int threads;
    bool uses_book;
    int most_depth; /* see ttt_engine_set_depth */
    /* What the searches share. */
    budget budget;
    table table;
    game table_game;  /* the one that the table's entries are for */
    line_masks masks; /* of that game */
    method method;    /* for the call in hand */
    /* What each keeps to itself. */
    void *prover; /* scratch memory, for the largest game so far */
    size_t prover_bytes;
    searcher searcher;
    table side_table; /* see ttt_engine_run_aside; made on first need */
};

/* The work of a public call, on a checked board and with the budget started. */
typedef void engine_task(ttt_engine *engine, const game_board *board, void *context);

/* Runs `task` on `engine`, or on one made for it if that is NULL. */
ttt_error ttt_engine_run(ttt_engine *engine, const game_board *board, const ttt_limits *limits,
                         engine_task *task, void *context);

/* Likewise for a task that only estimates. Its searcher gets a small empty table, so that the task
 * neither gains from the engine's own table nor disturbs it. */
ttt_error ttt_engine_run_aside(ttt_engine *engine, const game_board *board,
                               const ttt_limits *limits, engine_task *task, void *context);

static inline void list_moves(ttt_engine *engine, const game_board *board, move_list *list) {
    engine->method.estimates.list_moves(&engine->searcher, board, list);
}

static inline void estimate_moves(ttt_engine *engine, const game_board *board, move_list *list,
                                  int depth, bool rate_all) {
    engine->method.estimates.search(&engine->searcher, board, list, depth, rate_all);
}

/* What NULL means as the limits of a move or an analysis. */
static inline const ttt_limits *or_one_second(const ttt_limits *limits) {
    static const ttt_limits one_second = {.seconds = 1};
    return limits ? limits : &one_second;
}

#endif
