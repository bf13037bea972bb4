/* The Connect Four solver, built for boards of up to 64 bits. */
#define BITS 64
#define BUILD ttt_connect4_64

#include "prover/connect4/search.inc"
