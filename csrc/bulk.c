/* Many boards in one call. */
#include "bulk/batch.c"
#include "bulk/batch_classic.c"
#include "bulk/batch_vector.c"
#include "bulk/env_bits.c"
#include "bulk/env_boards.c"
#include "bulk/env_steps.c"
