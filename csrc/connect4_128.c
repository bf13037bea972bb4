/* The Connect Four solver, built for boards of up to 128 bits. */
#define BITS 128
#define BUILD ttt_connect4_128

#include "base/platform.h"

#ifdef __SIZEOF_INT128__
#include "prover/connect4/search.inc"
#endif
