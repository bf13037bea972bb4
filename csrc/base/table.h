/* The transposition table, shared by all searches of one game.
 *
 * It starts small and grows a bucket at a time (linear hashing) up to the
 * memory that it was given. So a short search stays in cache, clearing is
 * nearly free, and growth never makes a search pause.
 *
 * A hit needs all 128 bits of the key, and the tag. Where a key is the position
 * itself a false hit is impossible. Where it is a hash, 10^12 probes of four
 * entries meet one with a chance below 10^-15, even after the 32 bits that pick
 * the bucket: far less than that of an uncorrected memory fault. */
#ifndef TTT_TABLE_H
#define TTT_TABLE_H

#include <assert.h>

#include "base/platform.h"

/* The low bits of `low` pick the bucket, so they must be well mixed. */
typedef struct {
    uint64_t low, high;
} table_key;

/* Which search an entry belongs to. The prover uses TAG_PROOF and all above it. */
enum { TAG_FREE, TAG_EXACT, TAG_SELECTIVE, TAG_VCT, TAG_THREAT_SPACE, TAG_QUIET_WIN, TAG_PROOF };

typedef struct {
    table_key key;
    union {
        struct {
            int16_t score, move, depth, bound;
        } search;
        struct {
            int16_t plies, move, lead;
            uint8_t depth, log_nodes;
        } advice;
        struct {
            uint32_t words[2]; /* the zone if it is proven, and else the two costs */
            int16_t move_or_width;
            bool is_proven;
            uint8_t winner;
        } proof;
    };
    uint16_t tag;
    uint8_t effort; /* about log2 of the nodes behind it: the cheapest entry is evicted */
    uint8_t call;   /* the table's, when it was last written: each call since makes it cheaper */
} table_entry;

enum { BUCKET_ENTRIES = 4 };

typedef struct {
    table_entry entries[BUCKET_ENTRIES];
} bucket;

/* Memory for a search that has entries of its own. */
typedef struct {
    void *start;  /* on a cache line */
    size_t bytes; /* a kibibyte or more */
    size_t used;  /* the borrower's count, which clearing sets to 0 */
} table_loan;

/* While threads share a table, a lock guards each stripe of it: the buckets whose numbers end in
 * the same bits. Growth keeps an entry in its stripe. It all starts as zeros. */
enum { STRIPES = 32, NOTICES = 1024 };

typedef struct {
    struct {
        shared_word held;
        char gap[CACHE_LINE];
    } stripes[STRIPES], growth;
    shared_word notices[NOTICES]; /* where threads may tell each other what they are working on */
} table_sharing;

typedef struct {
    bucket *buckets;
    table_sharing *sharing; /* or NULL */
    shared_word size;       /* in buckets */
    size_t capacity;
    uint8_t call; /* counts the calls that have used the table, round and round */
    size_t room;  /* the capacity that is not lent */
    table_loan loan;
    void *memory;
} table;

/* False if the memory cannot be had. */
bool ttt_table_init(table *table, size_t bytes);
void ttt_table_free(table *table);
void ttt_table_clear(table *table);

/* What an entry that took so many nodes counts for. */
static inline int effort_of(uint64_t nodes) {
    int effort = 0;
    while (nodes >> effort)
        effort++;
    return effort;
}

/* Lends seven eighths of the memory until the table is next cleared. Asking again gives the same
 * loan. The rest goes on serving ordinary entries, which may be lost when the loan begins. */
table_loan *ttt_table_lend(table *table);

static inline size_t table_mask(size_t size) { return ((size_t)2 << highest_bit(size - 1)) - 1; }

static inline bucket *table_bucket(const table *table, table_key key) {
    const size_t size = shared_peek(&table->size), mask = table_mask(size);
    const size_t index = (size_t)key.low & mask;
    return &table->buckets[index < size ? index : index & mask >> 1];
}

static inline table_entry *find_in(bucket *bucket, table_key key, int tag) {
    for (table_entry *entry = bucket->entries; entry < bucket->entries + BUCKET_ENTRIES; entry++)
        if (entry->key.low == key.low && entry->key.high == key.high && entry->tag == tag)
            return entry;
    return NULL;
}

/* ---- For one thread ---- */

/* The entry for this key, found or newly made, for the caller to fill in. It
 * may move or evict others, so older entry pointers are void after it. */
table_entry *ttt_table_claim(table *table, table_key key, int tag, int effort);

static inline table_entry *table_find(const table *table, table_key key, int tag) {
    assert(!table->sharing);
    return find_in(table_bucket(table, key), key, tag);
}

/* ---- Safe while the table is shared, too ---- */

/* Copies the key's bucket, with no entry half written. */
void ttt_table_copy_bucket(const table *table, table_key key, bucket *copy);

/* The key's bucket, to be read before the next write: the table's own, or a copy in `space`. */
static inline bucket *table_view(const table *table, table_key key, bucket *space) {
    if (!HAS_THREADS || !table->sharing)
        return table_bucket(table, key);
    ttt_table_copy_bucket(table, key, space);
    return space;
}

/* As table_find. */
static inline const table_entry *table_read(const table *table, table_key key, int tag,
                                            bucket *space) {
    return find_in(table_view(table, key, space), key, tag);
}

/* As ttt_table_claim with the entry's key, tag and effort, and then filling in the rest. */
void ttt_table_write(table *table, const table_entry *entry);

static inline void table_prefetch(const table *table, table_key key) {
    const table_entry *entries = table_bucket(table, key)->entries;
    prefetch(entries);
    prefetch(entries + BUCKET_ENTRIES / 2);
}

#endif
