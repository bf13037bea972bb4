/* How the prover keeps its findings in the table.
 *
 * The key is a hash of the live lines and the side to move. Those are the whole
 * game that is left, so positions that differ only in marks that no longer matter
 * share an entry, with its move and its zone. The tag holds the attacker's moves left. */
#ifndef TTT_DFPN_TABLE_H
#define TTT_DFPN_TABLE_H

#include "base/random.h"
#include "base/score.h"
#include "prover/dfpn_node.h"
#include "rules/symmetry.h"

static inline bitboard image_of(bitboard cells, game game, int symmetry) {
    if (!symmetry)
        return cells;
    bitboard image = NO_CELLS;
    while (any(cells))
        add_cell(&image, mirror_cell(game, symmetry, pop_cell(&cells)));
    return image;
}

/* Each line adds its own random bits, as a piece does in Zobrist hashing. The product of their
 * halves makes a second sum that the first does not tell. */
static ALWAYS_INLINE table_key key_of(const node *at, game game, int symmetry) {
    const uint64_t salt = 0x9e3779b97f4a7c15u;
    table_key key = {scramble((uint64_t)at->mover + 1), 0};
    for (int side = ATTACKER; side <= DEFENDER; side++)
        for (int i = 0; i < at->lines[side].count; i++) {
            const bitboard gaps = image_of(at->lines[side].gaps[i], game, symmetry);
            const uint64_t *words = gaps.word;
            uint64_t bits = 0;
            for (int w = 0; w < WORDS; w++)
                if (WORDS == 1 || words[w]) {
                    bits = scramble(bits + words[w] + salt * (uint64_t)(2 * w + side + 1));
                    key.high += (bits >> 32) * (uint32_t)bits;
                }
            key.low += bits;
        }
    return key;
}

/* An entry has one word for a zone, so a wide one is laid over itself. It comes
 * back larger, and a larger zone claims less. */
static inline uint64_t fold(bitboard zone) {
    uint64_t folded = 0;
    for (int w = 0; w < WORDS; w++)
        folded |= zone.word[w];
    return folded;
}

static inline bitboard unfold(uint64_t folded, bitboard live) {
    for (int w = 0; w < WORDS; w++)
        live.word[w] &= folded;
    return live;
}

static inline int tag_of(const node *at) { return TAG_PROOF + at->moves_left[ATTACKER]; }

/* A win holds with more moves left as well, and a failure with fewer. */
static inline bool settles(const table_entry *entry, int tag) {
    return entry->proof.winner == ATTACKER ? entry->tag <= tag : entry->tag >= tag;
}

/* Reads what earlier visits found. True if that is a proof, or costs beyond the limits. */
static bool recall(const table *table, node *at) {
    bucket space;
    const table_entry *entries = table_view(table, at->key, &space)->entries, *unproven = NULL;
    for (const table_entry *entry = entries; entry < entries + BUCKET_ENTRIES; entry++) {
        if (entry->key.low != at->key.low || entry->key.high != at->key.high ||
            entry->tag < TAG_PROOF)
            continue;
        if (entry->proof.is_proven && settles(entry, tag_of(at))) {
            uint64_t zone = entry->proof.words[0] | (uint64_t)entry->proof.words[1] << 32;
            at->found = won_by(entry->proof.winner, entry->proof.move_or_width,
                               unfold(zone, live_cells(at)));
            return true;
        }
        if (entry->tag == tag_of(at))
            unproven = entry;
    }
    at->width = unproven ? unproven->proof.move_or_width : 0;
    at->effort = unproven ? unproven->effort - 1 : 0;
    if (!unproven)
        return false;
    const proof_number *numbers = unproven->proof.words;
    at->found = (finding){.numbers = {numbers[ATTACKER], numbers[DEFENDER]}};
    return numbers[ATTACKER] >= at->limits[ATTACKER] || numbers[DEFENDER] >= at->limits[DEFENDER];
}

static inline void store(table *table, table_key key, const node *at, const finding *found,
                         int effort) {
    const bool proven = is_proven(found);
    const uint64_t zone = fold(found->zone);
    table_entry entry = {.key = key, .tag = (uint16_t)tag_of(at), .effort = (uint8_t)effort};
    entry.proof.is_proven = proven;
    entry.proof.winner = wins(found, ATTACKER) ? ATTACKER : DEFENDER;
    entry.proof.move_or_width = (int16_t)(proven ? found->move : at->width);
    entry.proof.words[0] = proven ? (uint32_t)zone : found->numbers[ATTACKER];
    entry.proof.words[1] = proven ? (uint32_t)(zone >> 32) : found->numbers[DEFENDER];
    ttt_table_write(table, &entry);
}

/* Another order of moves may lead to an opening's mirror image, so a costly proof is stored for
 * each of those too. */
static void store_images(table *table, game game, const node *at, int effort) {
    enum { MOST_MARKS = 7, NODES_AN_IMAGE = 8 };
    if (size_of(either(at->marks[ATTACKER], at->marks[DEFENDER])) > MOST_MARKS ||
        effort < effort_of((uint64_t)symmetry_count(game) * NODES_AN_IMAGE))
        return;
    for (int symmetry = 1; symmetry < symmetry_count(game); symmetry++) {
        finding image = at->found;
        image.zone = image_of(image.zone, game, symmetry);
        image.move = image.move == NO_MOVE ? NO_MOVE : mirror_cell(game, symmetry, image.move);
        store(table, key_of(at, game, symmetry), at, &image, effort);
    }
}

/* Stores the node's finding, which took `nodes` nodes on this visit. */
static void remember(table *table, game game, const node *at, uint64_t nodes) {
    const int effort = larger(at->effort, effort_of(nodes));
    if (is_proven(&at->found)) {
        store_images(table, game, at, effort);
    } else if (table->sharing) { /* another thread may have proven it meanwhile */
        bucket space;
        const table_entry *known = table_read(table, at->key, tag_of(at), &space);
        if (known && known->proof.is_proven)
            return;
    }
    store(table, at->key, at, &at->found, effort);
}

/* ---- Notices, by which threads keep apart. They decide only the order of work. ---- */

static inline uintptr_t notice_of(const node *at, int cell) {
    return (uintptr_t)at->key.high + (uintptr_t)cell;
}

static inline bool is_in_hand(table_sharing *sharing, const node *at, int cell) {
    const uintptr_t notice = notice_of(at, cell);
    return shared_peek(&sharing->notices[notice % NOTICES]) == notice;
}

/* Says that this thread has started on the node's move, or has come back from it. */
static inline void post_notice(table_sharing *sharing, const node *at, bool started) {
    const uintptr_t notice = notice_of(at, at->move);
    shared_poke(&sharing->notices[notice % NOTICES], started ? notice : 0);
}

#endif
