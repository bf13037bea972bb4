/* C can call only a function of its own through a pointer. This one leads to native.js. */
#include "fastttt.h"

__attribute__((import_module("host"), import_name("keep_going"))) int
host_keep_going(double nodes, double seconds);

static int keep_going(void *context, uint64_t nodes, double seconds) {
    (void)context;
    return host_keep_going((double)nodes, seconds);
}

void report_progress(ttt_limits *limits) { limits->keep_going = keep_going; }
