/* The prover, built for boards of 65 to 128 cells. */
#define WORDS 2
#define SIZED(name) name##_128

#ifdef __wasm__
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#endif

#include "prover/dfpn.inc"

#ifdef __wasm__
#pragma clang attribute pop
#endif
