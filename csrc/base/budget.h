/* Counts nodes against a caller's limits. A call spends its budget in slices,
 * so that one step of its plan cannot starve the next. */
#ifndef TTT_BUDGET_H
#define TTT_BUDGET_H

#include "base/platform.h"
#include "fastttt.h"

#define ANY_NODES UINT64_MAX

typedef struct {
    uint64_t nodes, next_check;
    uint64_t stride;   /* nodes from one check to the next */
    bool slice_over;   /* the search in hand must unwind */
    bool all_over;     /* so must the whole call */
    bool refused;      /* the callback said to stop, and is not called again */
    bool is_undivided; /* any slice may use all of the limits */
    uint64_t slice_nodes;
    double slice_seconds;
    double start, last_check, next_report;
    ttt_limits limits;
    shared_word *stop;
    shared_word *workers_finished; /* ends the slice, while other threads help */
} budget;

/* Are a caller's limits in range? NULL is. */
static inline bool limits_are_valid(const ttt_limits *limits) {
    return !limits || limits->seconds >= 0;
}

/* Starts the clock, with the whole budget as one slice. `limits` and `stop` may be NULL. */
void ttt_budget_start(budget *budget, const ttt_limits *limits, shared_word *stop);

/* Drops the limits on time and nodes. The caller can still stop the call. */
void ttt_budget_lift(budget *budget);

/* Starts a slice of at most `nodes` nodes, which also ends when the fraction
 * `until` of the limits is used. False if it is over already. */
bool ttt_budget_slice(budget *budget, double until, uint64_t nodes);

static inline bool budget_lasts(budget *budget, double until) {
    return ttt_budget_slice(budget, until, ANY_NODES);
}

bool ttt_budget_check(budget *budget);

/* Gives the caller's callback the final count. */
void ttt_budget_finish(const budget *budget);

/* Counts a node. False means that the slice is over, and the node must not be searched. */
static inline bool spend_node(budget *budget) {
    if (budget->nodes >= budget->next_check && !ttt_budget_check(budget))
        return false;
    budget->nodes++;
    return true;
}

#endif
