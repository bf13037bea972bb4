/* Writes bitboards as arrays of 0 and 1, many bytes at a time. */
#ifndef TTT_BYTES_H
#define TTT_BYTES_H

#include <string.h>

#include "base/platform.h"

#define FOR_4(row, n)                                                                              \
    {row(n)}, {row(n + 1)}, {row(n + 2)}, { row(n + 3) }
#define FOR_16(row, n) FOR_4(row, n), FOR_4(row, n + 4), FOR_4(row, n + 8), FOR_4(row, n + 12)
#define FOR_64(row, n) FOR_16(row, n), FOR_16(row, n + 16), FOR_16(row, n + 32), FOR_16(row, n + 48)
#define FOR_256(row) FOR_64(row, 0), FOR_64(row, 64), FOR_64(row, 128), FOR_64(row, 192)
#define BIT_PAIR(n, first, second) ((n) >> first & 1), ((n) >> second & 1)
#define IN_ORDER(n) BIT_PAIR(n, 0, 1), BIT_PAIR(n, 2, 3), BIT_PAIR(n, 4, 5), BIT_PAIR(n, 6, 7)
#define NIBBLES_ZIPPED(n) BIT_PAIR(n, 0, 4), BIT_PAIR(n, 1, 5), BIT_PAIR(n, 2, 6), BIT_PAIR(n, 3, 7)

/* A byte for each bit, the lowest first. */
static inline void write_sixteen(uint8_t *bytes, uint16_t bits) {
    static const uint8_t in_order[256][8] = {FOR_256(IN_ORDER)};
    uint64_t halves[2];
    memcpy(halves, in_order[bits & 255], 8);
    memcpy(halves + 1, in_order[bits >> 8], 8);
    memcpy(bytes, halves, 16);
}

/* Two bytes for each of 16 cells: its bit of the low half of `halves`, and of the high half. Those
 * past the first `cells` may be left out. In vectors, each byte picks the one that holds its bit.
 */
#define PICKS(low) low, low + 2, low, low + 2, low, low + 2, low, low + 2
#define PAIRED_BITS 1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128

#if HAS_NEON
#include <arm_neon.h>

static inline void write_pairs(uint8_t *bytes, uint32_t halves, int cells) {
    const uint8x16_t picks[] = {{PICKS(0), PICKS(0)}, {PICKS(1), PICKS(1)}};
    const uint8x16_t bits = vreinterpretq_u8_s8((int8x16_t){PAIRED_BITS});
    const uint8x16_t words = vreinterpretq_u8_u32(vdupq_n_u32(halves));
    for (int half = 0; half < 2; half++)
        vst1q_u8(bytes + 16 * half, vminq_u8(vqtbl1q_u8(words, picks[half]) & bits, vdupq_n_u8(1)));
    (void)cells;
}
#else
static inline void write_pairs(uint8_t *bytes, uint32_t halves, int cells) {
    static const uint8_t zipped[256][8] = {FOR_256(NIBBLES_ZIPPED)};
    for (int at = 0; at < 16 && at < cells; at += 4)
        memcpy(bytes + 2 * at, zipped[(halves >> at & 15) | (halves >> 12 >> at & 15 << 4)], 8);
}
#endif

#ifdef TTT_X86_64
#include <immintrin.h>

static inline AVX2 void write_pairs_avx2(uint8_t *bytes, uint32_t halves) {
    const __m256i picks = _mm256_setr_epi8(PICKS(0), PICKS(0), PICKS(1), PICKS(1));
    const __m256i picked = _mm256_shuffle_epi8(_mm256_set1_epi32((int)halves), picks);
    const __m256i bits = _mm256_and_si256(picked, _mm256_setr_epi8(PAIRED_BITS, PAIRED_BITS));
    _mm256_storeu_si256((void *)bytes, _mm256_min_epu8(bits, _mm256_set1_epi8(1)));
}
#else
static inline void write_pairs_avx2(uint8_t *bytes, uint32_t halves) {
    write_pairs(bytes, halves, 16);
}
#endif

#endif
