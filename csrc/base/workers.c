#include "base/workers.h"

#include <stdlib.h>

typedef struct pool pool;

typedef struct {
    pool *pool;
    thread thread;
    budget budget;
    char gap[CACHE_LINE]; /* each writes to its budget at every node */
} helper;

struct pool {
    worker_task *task;
    void *context;
    table *table;
    ttt_limits limits; /* the caller's */
    long process;
    int helper_count;
    shared_word finished;
    table_sharing sharing;
    helper helpers[];
};

static void help(void *argument) {
    helper *self = argument;
    pool *pool = self->pool;
    if (pool->task(pool->context, 1 + (int)(self - pool->helpers), &self->budget))
        shared_store(&pool->finished, true);
}

/* A forked child has none of the other threads, and what they were writing may be half written. */
static int keep_going_after_forks(void *context, uint64_t nodes, double seconds) {
    pool *self = context;
    const int goes_on = self->limits.keep_going(self->limits.context, nodes, seconds);
    if (self->helper_count && ttt_process() != self->process) {
        self->helper_count = 0;
        self->table->sharing = NULL;
        ttt_table_clear(self->table);
    }
    return goes_on;
}

static void start_helpers(pool *self, int wanted) {
    for (; self->helper_count < wanted; self->helper_count++) {
        helper *next = &self->helpers[self->helper_count];
        next->pool = self;
        ttt_budget_start(&next->budget, NULL, &self->finished);
        if (!ttt_thread_start(&next->thread, help, next))
            return;
    }
}

int ttt_run_workers(int workers, table *table, budget *budget, worker_task *task, void *context) {
    const bool alone = !HAS_THREADS || workers < 2 || budget->limits.nodes != ANY_NODES;
    pool *self = alone ? NULL : calloc(1, sizeof *self + (size_t)(workers - 1) * sizeof(helper));
    if (!self) {
        task(context, 0, budget);
        return 1;
    }
    self->task = task;
    self->context = context;
    self->table = table;
    self->limits = budget->limits;
    self->process = ttt_process();
    if (budget->limits.keep_going) {
        budget->limits.keep_going = keep_going_after_forks;
        budget->limits.context = self;
    }
    budget->workers_finished = &self->finished;
    table->sharing = &self->sharing;
    start_helpers(self, workers - 1);

    task(context, 0, budget);

    shared_store(&self->finished, true);
    for (int i = 0; i < self->helper_count; i++) {
        ttt_thread_join(&self->helpers[i].thread);
        budget->nodes += self->helpers[i].budget.nodes;
    }
    table->sharing = NULL;
    budget->workers_finished = NULL;
    budget->limits = self->limits;
    budget->slice_over = false; /* it goes on, if only a helper's success ended it */
    ttt_budget_check(budget);
    workers = 1 + self->helper_count;
    free(self);
    return workers;
}
