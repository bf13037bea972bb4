/* The evaluation cache: what one search has learnt of positions without searching them. It meets
 * most of them again, and can then do without the network, and often without playing the move. */
#ifndef TTT_EVAL_CACHE_H
#define TTT_EVAL_CACHE_H

#include "search/entries.h"

enum { CACHED_EVALS = 1 << 15, NOT_TRIED = -1 };

/* Of a position with no forced play. A false hit would spoil only an estimate. */
typedef struct {
    uint32_t check;
    int16_t estimate;
    int8_t vcf_plies; /* as ttt_vcf_plies, or NOT_TRIED */
    bool must_defend; /* against a fork */
} cached_eval;

typedef struct {
    uint32_t round; /* a new number forgets them all */
    cached_eval all[CACHED_EVALS];
} eval_cache;

static inline cached_eval *eval_slot(eval_cache *cache, table_key key) {
    return &cache->all[key.low % CACHED_EVALS];
}

static inline uint32_t eval_check(const eval_cache *cache, table_key key) {
    return (uint32_t)key.high + cache->round;
}

#endif
