/* Ultimate's network, search and prover, apart from their folders so that their names stay their
 * own. */
#include "prover/ultimate_prover.c"
#include "search/ultimate_net.c"
#include "search/ultimate_search.c"
