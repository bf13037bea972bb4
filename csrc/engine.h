/* What an engine holds, and how a public call takes hold of one. */
#ifndef TTT_ENGINE_H
#define TTT_ENGINE_H

#include "budget.h"
#include "position.h"

struct ttt_engine {
    shared_word busy, stop;
    budget budget;
    table table;
    int table_game; /* the size and k that the table's entries are for */
    void *prover;   /* scratch memory, for the largest board so far */
    size_t prover_bytes;
    position position;
    move_list lists[MAX_PLY + 1]; /* one for each ply, kept off the stack */
};

/* The work of a public call, on a checked board and with the budget started. */
typedef void engine_task(ttt_engine *engine, const ttt_board *board, void *context);

/* Runs `task` on `engine`, or on one made for it if that is NULL. */
ttt_error ttt_engine_run(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                         engine_task *task, void *context);

/* What NULL means as the limits of a move or an analysis. */
static inline const ttt_limits *or_one_second(const ttt_limits *limits) {
    static const ttt_limits one_second = {.seconds = 1};
    return limits ? limits : &one_second;
}

#endif
