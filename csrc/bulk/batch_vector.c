/* For AVX2, built for every x86-64 and run only where the processor has it, and for Arm's NEON. */
#include "bulk/batch_vector.h"

enum { ROW_BYTES = 9, GROUP_ROWS = 16, PREFETCH_BYTES = 4096 };

#ifdef TTT_X86_64

#include <immintrin.h>

typedef struct {
    __m256i least, most;
} range;

/* An index is a row's marks as digits in base 3. Neighbouring digits are merged into digits in
 * base 9, then 81, then 6561. Each merge halves a row's width, so twice as many rows share a
 * register. The high half of a register always holds the rows eight further on. */

static inline AVX2 __m256i base_9(const int8_t *row, range *seen) {
    __m128i low = _mm_loadu_si128((const void *)row);
    __m128i high = _mm_loadu_si128((const void *)(row + GROUP_ROWS / 2 * ROW_BYTES));
    __m256i cells = _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
    seen->least = _mm256_min_epi8(seen->least, cells);
    seen->most = _mm256_max_epi8(seen->most, cells);
    __m256i marks = _mm256_min_epu8(cells, _mm256_set1_epi8(2));
    /* The last seven bytes belong to the next row, and weigh nothing. */
    __m128i weights = _mm_setr_epi8(1, 3, 1, 3, 1, 3, 1, 3, 1, 0, 0, 0, 0, 0, 0, 0);
    return _mm256_maddubs_epi16(marks, _mm256_broadcastsi128_si256(weights));
}

static inline AVX2 __m256i merge(__m256i first, __m256i second, short base) {
    __m256i weights = _mm256_set1_epi16((short)(base << 8 | 1));
    return _mm256_maddubs_epi16(_mm256_packus_epi16(first, second), weights);
}

static inline AVX2 __m256i base_81(const int8_t *rows, range *seen) {
    return merge(base_9(rows, seen), base_9(rows + ROW_BYTES, seen), 9);
}

static inline AVX2 __m256i four_indexes(const int8_t *rows, range *seen) {
    __m256i base_6561 = merge(base_81(rows, seen), base_81(rows + 2 * ROW_BYTES, seen), 81);
    return _mm256_madd_epi16(base_6561, _mm256_set1_epi32(6561 << 16 | 1));
}

static inline AVX2 bool lies_within(range seen, char least, char most) {
    return !_mm256_movemask_epi8(
        _mm256_or_si256(_mm256_cmpgt_epi8(_mm256_set1_epi8(least), seen.least),
                        _mm256_cmpgt_epi8(seen.most, _mm256_set1_epi8(most))));
}

AVX2 size_t ttt_index_rows_vector(const int8_t *rows, size_t count, uint16_t *indexes) {
    range seen = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    size_t done = 0;
    /* A group's last load runs into the next row, so there must be one. */
    for (; done + GROUP_ROWS < count; done += GROUP_ROWS) {
        const int8_t *group = rows + done * ROW_BYTES;
        /* A prefetch is only a hint, and may point anywhere. */
        for (uintptr_t line = 0; line < GROUP_ROWS * ROW_BYTES; line += 64)
            prefetch((const void *)((uintptr_t)group + PREFETCH_BYTES + line));
        __m256i first = four_indexes(group, &seen);
        __m256i second = four_indexes(group + 4 * ROW_BYTES, &seen);
        _mm256_storeu_si256((void *)(indexes + done), _mm256_packus_epi32(first, second));
    }
    return lies_within(seen, 0, 2) || lies_within(seen, -1, 1) ? done : 0;
}

#elif HAS_NEON

#include <arm_neon.h>

/* The digits are merged three at a time, twice. */
size_t ttt_index_rows_vector(const int8_t *rows, size_t count, uint16_t *indexes) {
    const uint8x16_t every_third = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    int8x16_t least = vdupq_n_s8(0), most = least;
    size_t done = 0;
    for (; done + GROUP_ROWS <= count; done += GROUP_ROWS) {
        uint8x16x3_t thirds;
        for (int part = 0; part < 3; part++, rows += 3 * GROUP_ROWS) {
            const int8x16x3_t cells = vld3q_s8(rows);
            thirds.val[part] = vdupq_n_u8(0);
            for (int i = 2; i >= 0; i--) {
                least = vminq_s8(least, cells.val[i]);
                most = vmaxq_s8(most, cells.val[i]);
                const uint8x16_t marks = vminq_u8(vreinterpretq_u8_s8(cells.val[i]), vdupq_n_u8(2));
                thirds.val[part] = vmlaq_u8(marks, thirds.val[part], vdupq_n_u8(3));
            }
        }
        uint16x8_t low = vdupq_n_u16(0), high = low;
        for (int i = 2; i >= 0; i--) {
            const uint8x16_t digits = vqtbl3q_u8(thirds, every_third + vdupq_n_u8((uint8_t)i));
            low = vaddw_u8(vmulq_n_u16(low, 27), vget_low_u8(digits));
            high = vaddw_high_u8(vmulq_n_u16(high, 27), digits);
        }
        vst1q_u16(indexes + done, low);
        vst1q_u16(indexes + done + GROUP_ROWS / 2, high);
    }
    const int lowest = vminvq_s8(least), highest = vmaxvq_s8(most);
    return (lowest >= 0 && highest <= 2) || (lowest >= -1 && highest <= 1) ? done : 0;
}

#else

size_t ttt_index_rows_vector(const int8_t *rows, size_t count, uint16_t *indexes) {
    (void)rows, (void)count, (void)indexes;
    return 0;
}

#endif
