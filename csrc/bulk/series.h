/* One budget for a loop of searches. Each search times its own reports, so without this a loop of
 * short ones would never ask the caller whether to go on. */
#ifndef TTT_SERIES_H
#define TTT_SERIES_H

#include "base/budget.h"

typedef struct {
    budget whole;
    uint64_t earlier_nodes; /* of the searches before the one in hand */
} series;

static inline void start_series(series *series, const ttt_limits *limits) {
    ttt_budget_start(&series->whole, limits, NULL);
}

static inline int ask_whole_budget(void *context, uint64_t nodes, double seconds) {
    (void)seconds;
    series *series = context;
    series->whole.nodes = series->earlier_nodes + nodes;
    return ttt_budget_check(&series->whole);
}

/* The limits for one search: its own, where 0 sets none, and the end of the whole. The loop calls
 * ttt_budget_check on the whole after each search, since one that was stopped may have guessed. */
static inline ttt_limits next_in_series(series *series, double seconds, uint64_t nodes) {
    series->earlier_nodes = series->whole.nodes;
    return (ttt_limits){seconds, nodes, ask_whole_budget, series};
}

#endif
