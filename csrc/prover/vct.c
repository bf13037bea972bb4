#include "prover/vct.h"

#include "search/evaluate.h"

enum { MOST_THREATS = 30 };

typedef struct {
    searcher *searcher;
    int kinds;
    bool cut_short; /* a deeper search could find more */
    int move;
} hunt;

/* Both return the most plies that the attacker needs, or 0 for no win found.
 * `depth` is how many more threats he may make. */
static int attack(hunt *hunt, int depth);

static int defend(hunt *hunt, int depth) {
    position *position = &hunt->searcher->position;
    move_list *list = &hunt->searcher->lists[position->ply];
    if (own_threats(position) & MAKES_LINE || position->ply == MAX_PLY)
        return 0;
    int longest = 2;
    if (enemy_threats(position) & MAKES_LINE) {
        list->count = 0;
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        assert(list->count > 0);
        if (list->count > 1)
            return longest;
    } else if (enemy_threats(position) & MAKES_FORK && !(own_threats(position) & MAKES_FORK)) {
        longest = 4;
        ttt_list_defences(position, list);
        rate_by_prior(position, list);
        sort_moves(list);
    } else {
        return 0;
    }
    for (int i = 0; i < list->count; i++) {
        ttt_position_play(position, list->moves[i].cell);
        int plies = attack(hunt, depth);
        ttt_position_undo(position);
        if (!plies)
            return 0;
        longest = larger(longest, plies + 1);
    }
    return longest;
}

static int try_attack(hunt *hunt, int cell, int depth) {
    position *position = &hunt->searcher->position;
    ttt_position_play(position, cell);
    int plies = defend(hunt, depth);
    ttt_position_undo(position);
    hunt->move = cell;
    return plies ? plies + 1 : 0;
}

static int try_threats(hunt *hunt, int depth) {
    position *position = &hunt->searcher->position;
    move_list *list = &hunt->searcher->lists[position->ply];
    ttt_add_threats(position, position->side, hunt->kinds, list);
    rate_by_prior(position, list);
    sort_moves(list);
    for (int i = 0; i < list->count; i++) {
        int cell = list->moves[i].cell;
        int plies = try_attack(hunt, cell, depth - 1);
        if (plies)
            return plies;
    }
    return 0;
}

/* As try_threats, through the table. */
static int recall_or_try_threats(hunt *hunt, int depth) {
    searcher *searcher = hunt->searcher;
    table_key key = searcher->position.now->key;
    key.high ^= (uint64_t)hunt->kinds;
    table_entry *entry = table_find(searcher->table, key, TAG_VCT);
    if (entry && entry->search.score && entry->search.depth <= depth) {
        hunt->move = entry->search.move;
        return entry->search.score;
    }
    if (entry && !entry->search.score && entry->search.depth >= depth) {
        hunt->cut_short |= entry->search.depth < MOST_THREATS;
        return 0;
    }
    bool cut_elsewhere = hunt->cut_short;
    hunt->cut_short = false;
    int plies = try_threats(hunt, depth);
    if (!searcher->budget->slice_over) {
        entry = ttt_table_claim(searcher->table, key, TAG_VCT, depth);
        entry->search.score = (int16_t)plies;
        entry->search.move = (int16_t)hunt->move;
        entry->search.depth = (int16_t)(plies || hunt->cut_short ? depth : MOST_THREATS);
    }
    hunt->cut_short |= cut_elsewhere;
    return plies;
}

static int attack(hunt *hunt, int depth) {
    position *position = &hunt->searcher->position;
    move_list *list = &hunt->searcher->lists[position->ply];
    int own = own_threats(position);
    bool must_block = enemy_threats(position) & MAKES_LINE;
    list->count = 0;
    if (own & MAKES_LINE || (own & MAKES_FORK && !must_block)) {
        ttt_add_threats(position, position->side, own & MAKES_LINE ? MAKES_LINE : MAKES_FORK, list);
        hunt->move = list->moves[0].cell;
        return own & MAKES_LINE ? 1 : 3;
    }
    if (position->ply == MAX_PLY || !spend_node(hunt->searcher->budget))
        return 0;
    if (must_block) {
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        return list->count > 1 ? 0 : try_attack(hunt, list->moves[0].cell, depth);
    }
    if (!(own & hunt->kinds))
        return 0;
    if (depth == 0) {
        hunt->cut_short = true;
        return 0;
    }
    return recall_or_try_threats(hunt, depth);
}

forced_win ttt_vct_win(searcher *searcher, bool attacker_moves, int kinds) {
    hunt hunt = {.searcher = searcher, .kinds = kinds, .cut_short = true};
    int plies = 0;
    for (int depth = 0; depth <= MOST_THREATS && hunt.cut_short && !plies; depth++) {
        hunt.cut_short = false;
        plies = (attacker_moves ? attack : defend)(&hunt, depth);
    }
    assert(searcher->position.ply == 0 && plies <= searcher->position.free_count);
    assert(!plies || plies % 2 == attacker_moves);
    return (forced_win){plies, hunt.move};
}
