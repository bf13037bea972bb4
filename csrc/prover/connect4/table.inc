/* The Connect Four solver's table: for each position, the range that its score is proven to lie in.
 *
 * A key is the whole position, so there is no false hit. Like the table that lends it its memory,
 * it starts small and grows by linear hashing. Each thread keeps its own note of the size. One that
 * is out of date may look in the wrong bucket, and that costs only a miss. */
#ifndef TTT_CONNECT4_TABLE
#define TTT_CONNECT4_TABLE

#include <string.h>

#include "base/table.h"
#include "prover/connect4/grid.inc"

/* The last slot takes whatever the others turn away. They keep the entries that took most work. */
enum { SLOTS = BITS == 64 ? 5 : 3, LAST_SLOT = SLOTS - 1 };
enum { LEAST_BUCKETS = 4, STORES_PER_GROWTH = 16, BUCKETS_PER_GROWTH = 8 };
enum { NEAR_BYTES = 4 << 20, NEAR_PLIES = 17 };

typedef struct {
    int8_t low, high;
} score_range;

typedef struct {
    _Alignas(CACHE_LINE) bits keys[SLOTS]; /* 0 if free */
    score_range ranges[SLOTS];
    uint8_t efforts[LAST_SLOT];
    shared_word lock; /* used only while threads share the table */
} c4_bucket;

_Static_assert(sizeof(c4_bucket) == CACHE_LINE, "a probe touches one cache line");

/* What lies in the loan. */
typedef struct {
    shared_word size, growth_lock;
    c4_bucket buckets[];
} c4_store;

/* One thread's hold on it. */
typedef struct {
    c4_store *store;
    size_t size, mask, capacity;
    unsigned stores;
    bool is_shared;
} c4_table;

static const score_range ANY_SCORE = {INT8_MIN, INT8_MAX};

static inline void note_size(c4_table *table) {
    table->size = shared_load(&table->store->size);
    table->mask = table_mask(table->size);
}

static ALWAYS_INLINE void lock(const c4_table *table, shared_word *word) {
    while (HAS_THREADS && table->is_shared && !shared_replace(word, false, true))
        ttt_thread_yield();
}

static ALWAYS_INLINE void unlock(const c4_table *table, shared_word *word) {
    if (HAS_THREADS && table->is_shared)
        shared_store(word, false);
}

static inline c4_table open_table(void *start, size_t bytes, bool is_new, bool is_shared) {
    c4_table table = {start, .capacity = bytes / CACHE_LINE - 1, .is_shared = is_shared};
    if (is_new) {
        memset(start, 0, sizeof(c4_store) + LEAST_BUCKETS * sizeof(c4_bucket));
        shared_store(&table.store->size, LEAST_BUCKETS);
    }
    note_size(&table);
    return table;
}

/* Most positions are near the end of the search, and cost less to prove again than to fetch from
 * main memory. So they have a table to themselves, which stays in the cache. */
static inline void open_tables(table *lender, c4_table *near, c4_table *far) {
    const c4_table hold = {.is_shared = lender->sharing != NULL};
    shared_word *lending = hold.is_shared ? &lender->sharing->growth.held : NULL;
    lock(&hold, lending);
    table_loan *loan = ttt_table_lend(lender);
    const size_t half = loan->bytes / 2 / CACHE_LINE * CACHE_LINE;
    const size_t split = half < NEAR_BYTES ? half : NEAR_BYTES;
    *near = open_table(loan->start, split, !loan->used, hold.is_shared);
    *far =
        open_table((char *)loan->start + split, loan->bytes - split, !loan->used, hold.is_shared);
    loan->used = true;
    unlock(&hold, lending);
}

static ALWAYS_INLINE size_t spread(bits key) {
    const uint64_t word = folded(key);
    return (size_t)((word ^ word >> 29) * 0x9e3779b97f4a7c15u >> 32);
}

static ALWAYS_INLINE c4_bucket *bucket_for(const c4_table *table, bits key) {
    const size_t index = spread(key) & table->mask;
    return &table->store->buckets[index < table->size ? index : index & table->mask >> 1];
}

/* A bit for each slot that holds the key. Which one does is too hard to predict for a branch. */
static ALWAYS_INLINE unsigned slots_with(const c4_bucket *bucket, bits key) {
    unsigned slots = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        slots |= (unsigned)(bucket->keys[slot] == key) << slot;
    return slots;
}

static ALWAYS_INLINE score_range recall_range(const c4_table *table, bits key) {
    c4_bucket *bucket = bucket_for(table, key);
    lock(table, &bucket->lock);
    const unsigned slots = slots_with(bucket, key);
    const score_range range = slots ? bucket->ranges[lowest_bit(slots)] : ANY_SCORE;
    unlock(table, &bucket->lock);
    return range;
}

/* Makes a new last bucket, and moves into it the entries that now belong there. */
static inline void add_bucket(c4_table *table) {
    const size_t added = table->size++, mask = table->mask = table_mask(table->size);
    c4_bucket *from = &table->store->buckets[added & mask >> 1];
    c4_bucket *to = &table->store->buckets[added];
    lock(table, &from->lock);
    memcpy(to, from, offsetof(c4_bucket, lock));
    shared_poke(&to->lock, false);
    for (int slot = 0; slot < SLOTS; slot++) {
        c4_bucket *left = (spread(from->keys[slot]) & mask) == added ? from : to;
        left->keys[slot] = 0;
        if (slot < LAST_SLOT)
            left->efforts[slot] = 0;
    }
    unlock(table, &from->lock);
}

static inline void grow_table(c4_table *table, size_t buckets) {
    lock(table, &table->store->growth_lock);
    note_size(table);
    for (; buckets && table->size < table->capacity; buckets--)
        add_bucket(table);
    shared_store(&table->store->size, table->size);
    unlock(table, &table->store->growth_lock);
}

static ALWAYS_INLINE int claim_slot(c4_bucket *bucket, bits key, uint8_t effort) {
    int slot = 0;
    for (int other = 1; other < LAST_SLOT; other++)
        slot = bucket->efforts[other] < bucket->efforts[slot] ? other : slot;
    if (effort < bucket->efforts[slot]) {
        slot = LAST_SLOT;
    } else {
        if (bucket->keys[slot]) {
            bucket->keys[LAST_SLOT] = bucket->keys[slot];
            bucket->ranges[LAST_SLOT] = bucket->ranges[slot];
        }
        bucket->efforts[slot] = effort;
    }
    bucket->keys[slot] = key;
    bucket->ranges[slot] = ANY_SCORE;
    return slot;
}

/* Records that the score lies within `range`, which took so many nodes to prove. */
static ALWAYS_INLINE void store_range(c4_table *table, bits key, score_range range,
                                      uint64_t nodes) {
    /* Threads grow it in larger steps, so as to meet less often. */
    const unsigned steps = table->is_shared ? 64 : 1;
    if (!(++table->stores & (STORES_PER_GROWTH * steps - 1)) && table->size < table->capacity)
        grow_table(table, BUCKETS_PER_GROWTH * steps);
    c4_bucket *bucket = bucket_for(table, key);
    lock(table, &bucket->lock);
    const unsigned slots = slots_with(bucket, key);
    const uint8_t effort = (uint8_t)(highest_bit(nodes) + 1);
    score_range *known =
        &bucket->ranges[slots ? lowest_bit(slots) : claim_slot(bucket, key, effort)];
    known->low = range.low > known->low ? range.low : known->low;
    known->high = range.high < known->high ? range.high : known->high;
    unlock(table, &bucket->lock);
}

#endif
