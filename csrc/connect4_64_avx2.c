/* The Connect Four solver for up to 64 bits once more, for processors with AVX2. */
#define BITS 64
#define BUILD ttt_connect4_64_avx2

#include "prover/connect4/avx2.inc"
