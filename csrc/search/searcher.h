/* All that the searches of this folder keep. It starts as zeros, but for the two pointers. */
#ifndef TTT_SEARCHER_H
#define TTT_SEARCHER_H

#include "base/budget.h"
#include "search/eval_cache.h"
#include "search/line_counts.h"
#include "search/position.h"
#include "search/ultimate_net.h"

typedef struct {
    table *table;
    budget *budget;
    int worker;         /* its number in a Lazy SMP search; 0 when alone */
    int finished_depth; /* the last that the negamax searched in full, in its own units */
    bool resumes; /* it goes on from there, with the moves as it left them, and doubts their ends */
    position position;
    eval_cache evals;
    line_counts counts;           /* in its place, for the general search */
    move_list lists[MAX_PLY + 1]; /* one for each ply, kept off the stack */
    ultimate_path ultimate;
} searcher;

#endif
