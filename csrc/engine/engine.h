/* What an engine holds, and how a public call takes hold of one. */
#ifndef TTT_ENGINE_H
#define TTT_ENGINE_H

#include "engine/methods.h"

/* What is proven about a position: the range that its score lies in. */
typedef struct {
    int low, high;
    int move; /* one that scores at least `low`, or -1 if none is known */
} bounds;

struct ttt_engine {
    shared_word busy, stop;
    int threads;
    bool uses_book;
    int most_depth; /* see ttt_engine_set_depth */
    /* What the searches share. */
    budget budget;
    table table;
    game table_game; /* the one that the table's entries are for */
    line_masks masks;
    game masks_game;
    method method; /* for the call in hand */
    /* For ttt_engine_progress, beside the searcher's `best`. All are about the call's own board. */
    bounds proven;
    int chosen;                /* the call's answer, or -1 until it has one */
    const ttt_cell_list *line; /* likewise, or NULL */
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

/* Likewise with a small empty table, so that the task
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

static inline void note_proof(ttt_engine *engine, const game_board *board, bounds known) {
    if (board == engine->searcher.best.board)
        engine->proven = known;
}

/* Gives the engine a budget of its own, for a little work that must be done whatever the caller's
 * limits. 0 `nodes` set no limit. Put the result back as the engine's budget afterwards. */
budget ttt_suspend_limits(ttt_engine *engine, uint64_t nodes);

/* Scores with no search behind them would miss a plain threat, so this is outside the limits. */
enum { BRIEF_NODES = 100 };
void ttt_estimate_briefly(ttt_engine *engine, const game_board *board, move_list *list, int depth,
                          bool rate_all);

/* What NULL means as the limits of a move or an analysis. */
static inline const ttt_limits *or_one_second(const ttt_limits *limits) {
    static const ttt_limits one_second = {.seconds = 1};
    return limits ? limits : &one_second;
}

#endif
