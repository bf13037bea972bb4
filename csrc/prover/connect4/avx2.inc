/* search.inc with AVX2 and the bit instructions that came with it, where there are such. */
#define TTT_HAS_POPCNT

#include "base/platform.h"

#if defined(TTT_GNU) && defined(TTT_X86_64)
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#include "prover/connect4/search.inc"
#pragma clang attribute pop
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#include "prover/connect4/search.inc"
#endif
#endif
