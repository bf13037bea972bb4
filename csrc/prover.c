/* Proofs. The bits*.c files compile the parts that work on bitboards. */
#include "prover/certificate.c"
#include "prover/connect4/connect4.c"
#include "prover/exhaustive.c"
#include "prover/prove.c"
#include "prover/quiet_wins.c"
#include "prover/threat_space.c"
#include "prover/vct.c"
