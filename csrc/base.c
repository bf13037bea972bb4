/* What every layer uses. Each file beside this one compiles a folder, so that *.c is all. */
#define _DEFAULT_SOURCE /* clock_gettime and madvise, under -std=c11 */

#include "base/budget.c"
#include "base/errors.c"
#include "base/platform.c"
#include "base/table.c"
#include "base/workers.c"
