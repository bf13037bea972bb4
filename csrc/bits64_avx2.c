/* The prover for up to 64 cells once more, for processors with AVX2. It visits the same nodes. */
#define WORDS 1
#define SIZED(name) name##_64_avx2
#define TTT_HAS_POPCNT

#include "base/platform.h"

#if defined(TTT_GNU) && defined(TTT_X86_64)
#include <assert.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#include "prover/dfpn.inc"
#pragma clang attribute pop
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#include "prover/dfpn.inc"
#endif
#endif
