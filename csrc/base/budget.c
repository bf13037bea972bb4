#include "base/budget.h"

#include <float.h>

/* A look at the clock takes about 30 ns, and a node from 10 ns to 0.3 ms. So the nodes between two
 * looks double up to a limit, and start again from one when they were slow. */
enum { MOST_NODES_PER_CHECK = 32 };
static const double SECONDS_PER_CHECK = 0.0005;
static const double SECONDS_PER_REPORT = 0.02;

void ttt_budget_start(budget *self, const ttt_limits *limits, shared_word *stop) {
    *self = (budget){
        .stride = 1, .start = ttt_clock(), .next_report = SECONDS_PER_REPORT, .stop = stop};
    if (limits)
        self->limits = *limits;
    if (self->limits.seconds == 0 || self->limits.seconds > DBL_MAX)
        self->limits.seconds = DBL_MAX;
    if (self->limits.nodes == 0)
        self->limits.nodes = ANY_NODES;
    self->slice_seconds = self->limits.seconds;
    self->slice_nodes = self->limits.nodes;
}

void ttt_budget_lift(budget *self) {
    self->slice_seconds = self->limits.seconds = DBL_MAX;
    self->slice_nodes = self->limits.nodes = ANY_NODES;
}

bool ttt_budget_slice(budget *self, double until, uint64_t nodes) {
    uint64_t last = self->limits.nodes;
    until = self->is_undivided ? 1 : until;
    if (until < 1)
        last = (uint64_t)((double)last * until);
    self->slice_seconds = self->limits.seconds * until;
    self->slice_nodes =
        last > self->nodes && nodes < last - self->nodes ? self->nodes + nodes : last;
    self->slice_over = false;
    self->stride = 1; /* it may be for another kind of search, with slower nodes */
    return ttt_budget_check(self);
}

bool ttt_budget_check(budget *self) {
    const ttt_limits *limits = &self->limits;
    double seconds = ttt_clock() - self->start;
    self->all_over |= seconds >= limits->seconds || self->nodes >= limits->nodes ||
                      (self->stop && shared_load(self->stop));
    if (!self->all_over && limits->keep_going && seconds >= self->next_report) {
        self->all_over = self->refused = !limits->keep_going(limits->context, self->nodes, seconds);
        /* Counted from its return, so that a slow callback leaves time to search. */
        self->next_report = ttt_clock() - self->start + SECONDS_PER_REPORT;
    }
    self->slice_over |= self->all_over || seconds >= self->slice_seconds ||
                        self->nodes >= self->slice_nodes ||
                        (self->workers_finished && shared_load(self->workers_finished));
    if (seconds - self->last_check > SECONDS_PER_CHECK)
        self->stride = 1;
    else if (self->stride < MOST_NODES_PER_CHECK)
        self->stride *= 2;
    self->last_check = seconds;
    uint64_t left = self->slice_over ? 0 : self->slice_nodes - self->nodes;
    self->next_check = self->nodes + (left < self->stride ? left : self->stride);
    return !self->slice_over;
}

void ttt_budget_finish(const budget *self) {
    if (self->limits.keep_going && !self->refused)
        self->limits.keep_going(self->limits.context, self->nodes, ttt_clock() - self->start);
}
