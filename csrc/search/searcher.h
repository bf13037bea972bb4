/* All that the searches of this folder keep. It starts as zeros, but for the two pointers. */
#ifndef TTT_SEARCHER_H
#define TTT_SEARCHER_H

#include "base/budget.h"
#include "search/eval_cache.h"
#include "search/line_counts.h"
#include "search/position.h"
#include "search/ultimate_net.h"

/* What the deepest search of one position has found. */
typedef struct {
    const game_board *board; /* searches of this very object count, and no others */
    rated_move move;
    int depth; /* 0 until there is a move */
} best_so_far;

typedef struct {
    table *table;
    budget *budget;
    int worker;         /* its number in a Lazy SMP search; 0 when alone */
    int finished_depth; /* the last that the negamax searched in full, in its own units */
    bool resumes; /* it goes on from there, with the moves as it left them, and doubts their ends */
    best_so_far best;
    position position;
    eval_cache evals;
    line_counts counts;           /* in its place, for the general search */
    move_list lists[MAX_PLY + 1]; /* one for each ply, kept off the stack */
    ultimate_path ultimate;
} searcher;

#endif
