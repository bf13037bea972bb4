/* The bitboard code, built for boards of more than 64 cells. */
#define WORDS 7
#define SIZED(name) name##_448

/* A page downloads the WebAssembly, and loops over seven words would be half of it. */
#ifdef __wasm__
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#endif

#include "count/perft_bits.inc"
#include "prover/certificate_plan.inc"
#include "prover/dfpn.inc"

#ifdef __wasm__
#pragma clang attribute pop
#endif
