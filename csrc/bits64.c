/* The bitboard code, built for boards of up to 64 cells. */
#define WORDS 1
#define SIZED(name) name##_64

#include "count/perft_bits.inc"
#include "prover/certificate_plan.inc"
#include "prover/dfpn.inc"
