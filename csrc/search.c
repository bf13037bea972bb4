/* The timed searches, which estimate. */
#include "search/evaluate.c"
#include "search/general.c"
#include "search/line_counts.c"
#include "search/movepick.c"
#include "search/negamax.c"
#include "search/position.c"
#include "search/quiescence.c"
#include "search/shapes.c"
