#include "budget.h"

#include <float.h>

/* The slowest nodes take about 0.1 ms, and a look at the clock about 30 ns. */
enum { NODES_PER_CHECK = 32 };
static const double SECONDS_PER_REPORT = 0.02;

void ttt_budget_start(budget *self, const ttt_limits *limits, shared_word *stop) {
    *self = (budget){.start = ttt_clock(), .next_report = SECONDS_PER_REPORT, .stop = stop};
    if (limits)
        self->limits = *limits;
    if (self->limits.seconds == 0 || self->limits.seconds > DBL_MAX)
        self->limits.seconds = DBL_MAX;
    if (self->limits.nodes == 0)
        self->limits.nodes = ANY_NODES;
    self->slice_seconds = self->limits.seconds;
    self->slice_nodes = self->limits.nodes;
}

void ttt_budget_slice(budget *self, double share, uint64_t nodes) {
    double seconds = ttt_clock() - self->start;
    uint64_t nodes_left = self->limits.nodes - self->nodes;
    if (share < 1)
        nodes_left = (uint64_t)((double)nodes_left * share) + (nodes_left > 0);
    self->slice_seconds = seconds + (self->limits.seconds - seconds) * share;
    self->slice_nodes = self->nodes + (nodes < nodes_left ? nodes : nodes_left);
    self->slice_over = false;
    ttt_budget_check(self);
}

double ttt_budget_used(const budget *self) {
    if (self->all_over)
        return 1;
    double of_time = (ttt_clock() - self->start) / self->limits.seconds;
    double of_nodes = (double)self->nodes / (double)self->limits.nodes;
    return of_time > of_nodes ? of_time : of_nodes;
}

bool ttt_budget_check(budget *self) {
    const ttt_limits *limits = &self->limits;
    double seconds = ttt_clock() - self->start;
    self->all_over |= seconds >= limits->seconds || self->nodes >= limits->nodes ||
                      (self->stop && shared_load(self->stop));
    if (!self->all_over && limits->keep_going && seconds >= self->next_report) {
        self->all_over = !limits->keep_going(limits->context, self->nodes, seconds);
        /* Counted from its return, so that a slow callback leaves time to search. */
        self->next_report = ttt_clock() - self->start + SECONDS_PER_REPORT;
    }
    self->slice_over |=
        self->all_over || seconds >= self->slice_seconds || self->nodes >= self->slice_nodes;
    uint64_t left = self->slice_over ? 0 : self->slice_nodes - self->nodes;
    self->next_check = self->nodes + (left < NODES_PER_CHECK ? left : NODES_PER_CHECK);
    return !self->slice_over;
}
