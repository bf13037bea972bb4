/* The Connect Four solver for up to 128 bits once more, for processors with AVX2. */
#define BITS 128
#define BUILD ttt_connect4_128_avx2

#include "prover/connect4/avx2.inc"
