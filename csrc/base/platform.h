/* All that differs between compilers and systems. TTT_PORTABLE picks the plain
 * C11 twin of each built-in, so that tests can run those too. */
#ifndef TTT_PLATFORM_H
#define TTT_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(TTT_PORTABLE)
#define TTT_GNU 1
#elif defined(_MSC_VER) && defined(_WIN64) && !defined(TTT_PORTABLE)
#define TTT_MSVC 1
#include <intrin.h>
#endif

#if (defined(TTT_GNU) && defined(__x86_64__)) ||                                                   \
    (defined(TTT_MSVC) && defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__))
#define TTT_X86_64 1
#endif

#if defined(TTT_GNU) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define HAS_NEON 1
#else
#define HAS_NEON 0
#endif

#if defined(TTT_GNU)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#elif defined(TTT_MSVC)
#define ALWAYS_INLINE __forceinline
#else
#define ALWAYS_INLINE inline
#endif

/* Such a function may be called only if ttt_has_avx2(). */
#if defined(TTT_GNU) && defined(TTT_X86_64)
#define AVX2 __attribute__((target("avx2")))
#else
#define AVX2
#endif

/* Before a short loop that GCC would unroll, and then fail to turn into vector instructions. */
#if defined(TTT_GNU) && !defined(__clang__) && __GNUC__ >= 8
#define VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define VECTOR_LOOP
#endif

/* ---- Bits ---- */

static inline int count_bits(uint64_t word) {
#if defined(TTT_GNU) && (defined(__POPCNT__) || defined(TTT_HAS_POPCNT) || !defined(__x86_64__))
    return __builtin_popcountll(word);
#else
    /* Baseline x86-64 has no such instruction, and this beats a library call. */
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    return (int)(word * 0x0101010101010101u >> 56);
#endif
}

/* The index of the lowest set bit. The word is not zero. */
static inline int lowest_bit(uint64_t word) {
#if defined(TTT_GNU)
    return __builtin_ctzll(word);
#elif defined(TTT_MSVC)
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
#else
    return count_bits(~word & (word - 1));
#endif
}

/* The index of the highest set bit. The word is not zero. */
static inline int highest_bit(uint64_t word) {
#if defined(TTT_GNU)
    return 63 - __builtin_clzll(word);
#elif defined(TTT_MSVC)
    unsigned long index;
    _BitScanReverse64(&index, word);
    return (int)index;
#else
    for (int shift = 1; shift < 64; shift *= 2)
        word |= word >> shift;
    return count_bits(word) - 1;
#endif
}

enum { CACHE_LINE = 64 };

static inline void prefetch(const void *address) {
#if defined(TTT_GNU)
    __builtin_prefetch(address);
#elif defined(TTT_MSVC) && defined(_M_X64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

/* ---- A pointer-sized value that threads share ---- */

#if defined(TTT_MSVC)
typedef volatile __int64 shared_word;

static inline uintptr_t shared_load(shared_word *word) {
    return (uintptr_t)_InterlockedOr64(word, 0);
}

static inline void shared_store(shared_word *word, uintptr_t value) {
    _InterlockedExchange64(word, (__int64)value);
}

static inline uintptr_t shared_peek(const shared_word *word) { return (uintptr_t)*word; }

static inline void shared_poke(shared_word *word, uintptr_t value) { *word = (__int64)value; }

static inline bool shared_replace(shared_word *word, uintptr_t expected, uintptr_t value) {
    return _InterlockedCompareExchange64(word, (__int64)value, (__int64)expected) ==
           (__int64)expected;
}
#else
#include <stdatomic.h>
typedef _Atomic uintptr_t shared_word;

static inline uintptr_t shared_load(shared_word *word) { return atomic_load(word); }

/* Whoever loads the value sees all that was written before it. */
static inline void shared_store(shared_word *word, uintptr_t value) {
    atomic_store_explicit(word, value, memory_order_release);
}

/* These two keep the word whole, promise nothing about other memory, and cost nothing. */
static inline uintptr_t shared_peek(const shared_word *word) {
    return atomic_load_explicit((shared_word *)word, memory_order_relaxed);
}

static inline void shared_poke(shared_word *word, uintptr_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

/* Stores `value` only if the word holds `expected`, and tells whether it did. */
static inline bool shared_replace(shared_word *word, uintptr_t expected, uintptr_t value) {
    return atomic_compare_exchange_strong(word, &expected, value);
}
#endif

/* ---- Threads ---- */

/* Define TTT_NO_THREADS for a system that has neither POSIX's nor Windows's. */
#if defined(__wasm__) && !defined(TTT_NO_THREADS)
#define TTT_NO_THREADS
#endif

#ifdef TTT_NO_THREADS
#define HAS_THREADS false
#else
#define HAS_THREADS true
#endif

typedef struct {
    void (*work)(void *);
    void *argument;
    uint64_t handle;
} thread;

/* False if no thread can be had. `thread` must stay where it is until it is joined. */
bool ttt_thread_start(thread *thread, void (*work)(void *), void *argument);
void ttt_thread_join(thread *thread);

/* Lets another thread have the core. */
void ttt_thread_yield(void);

/* A number that differs in a forked child. */
long ttt_process(void);

/* ---- The system ---- */

/* Seconds on a clock that never goes back. */
double ttt_clock(void);

/* Has the processor AVX2, and the bit instructions that came with it? */
bool ttt_has_avx2(void);

/* Asks for huge pages, which spare a large table most of its TLB misses. */
void ttt_prefer_huge_pages(void *start, size_t bytes);

#endif
