/* A thread pool for one search, whose workers share one table. They start and end within a call, so
 * an engine at rest holds none. */
#ifndef TTT_WORKERS_H
#define TTT_WORKERS_H

#include "base/budget.h"
#include "base/table.h"

/* One worker's work, until its budget's slice is over. True ends everyone's slice. It may use the
 * table only through the calls that are safe while it is shared. */
typedef bool worker_task(void *context, int worker, budget *budget);

/* Runs `task` as worker 0 on this thread, with this budget, and as workers 1 and up on new threads,
 * until worker 0 returns. Their nodes are then added to the budget's.
 *
 * Worker 0 may be left to work alone: under a node limit, so that the search can be repeated, and
 * where no thread can be had. If the caller's callback forks, the child goes on with worker 0 alone
 * and an empty table. The result is how many workers ran to their end: read nothing of the others'.
 */
int ttt_run_workers(int workers, table *table, budget *budget, worker_task *task, void *context);

#endif
