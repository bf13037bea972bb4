/* Depth-first proof-number search (df-pn). It follows the move that looks cheapest to
 * prove, until that has grown so costly that another should have a turn.
 *
 * The path is an array, so the search needs little stack however deep it goes.
 * Each node on it keeps its options' numbers, and these only rise while it stays
 * there. So the search ends even if the table keeps nothing. */
#include "prover/dfpn_moves.h"
#include "prover/dfpn_table.h"
#include "prover/pairing.h"
#include "prover/plane_pairing.h"
#include "prover/vcf.h"

typedef struct {
    const game_board *board;
    const tuning *tuning;
    table *table;
    budget *budget;
    pairing pairing;
    vcf vcf;
    node path[BITBOARD_CELLS + 1];
    bitboard arena[];
} prover;

/* ---- Arriving at a node ---- */

static node_kind leaf(node *at, int winner, int move, bitboard zone) {
    at->found = won_by(winner, move, zone);
    return LEAF;
}

static bool has_vcf(prover *self, const node *at, int side) {
    return any(at->summary[side].forcing) &&
           find_vcf(&self->vcf, at->lines[side], at->lines[!side], at->summary[side].forcing,
                    at->moves_left[side], self->tuning->links);
}

/* Proves the node on sight, or else sets out the moves to try. */
static node_kind examine(prover *self, node *at) {
    int me = at->mover, you = !me;
    if (!at->lines[ATTACKER].count)
        return leaf(at, DEFENDER, NO_MOVE, NO_CELLS);
    at->key = key_of(at, self->board->game, 0);
    table_prefetch(self->table, at->key);

    /* 1. Forced moves: an own win, two enemy wins, one enemy win. */
    at->summary[me] = summarise(at->lines[me]);
    if (any(at->summary[me].winning)) {
        int cell = lowest_cell(at->summary[me].winning);
        return leaf(at, me, cell, cover_lines(only(cell), at->lines[you], 1, NO_CELLS));
    }
    at->summary[you] = summarise(at->lines[you]);
    at->zone = at->summary[you].winning;
    if (several(at->zone))
        return leaf(at, you, NO_MOVE, cover_lines(at->zone, at->lines[me], 2, NO_CELLS));
    if (any(at->zone)) {
        at->move = lowest_cell(at->zone);
        return BLOCK;
    }

    /* 2. What an earlier visit found. */
    if (recall(self->table, at))
        return LEAF;
    at->first_node = self->budget->nodes;

    /* 3. A VCF. */
    if (has_vcf(self, at, me)) {
        leaf(at, me, self->vcf.first_move, vcf_zone(&self->vcf, 0));
        remember(self->table, self->board->game, at, 0);
        return LEAF;
    }

    /* 4. A pairing. With the defender to move, the hard cases are left to the next ply. */
    bitboard pairs;
    if (pair_as_on_the_plane(self->board->game, at->lines[ATTACKER], &pairs))
        return leaf(at, DEFENDER, NO_MOVE, pairs);
    if (pair_lines(&self->pairing, at->lines[ATTACKER], me == ATTACKER)) {
        assert(!meet(self->pairing.best.given, self->pairing.best.reserved));
        at->found = won_by(DEFENDER, NO_MOVE, NO_CELLS);
        at->found.zone = matched_cells(&self->pairing.best, &at->found.spares);
        return LEAF;
    }

    /* 5. If a pass would lose to a VCF, so does every move that fails to disturb it. */
    at->open = live_cells(at);
    if (has_vcf(self, at, you)) {
        at->open = vcf_defences(&self->vcf);
        at->zone = vcf_zone(&self->vcf, 1);
    }
    begin_options(at, self->board, self->tuning, &self->pairing.best);
    return CHOICE;
}

/* ---- Choosing among options ---- */

static inline proof_number as_limit(uint64_t limit) {
    return limit > INFINITE_PROOF ? NO_LIMIT : (proof_number)limit;
}

static bool try_option(node *at, int index, proof_number own_limit, proof_number other_limit) {
    node *child = at + 1;
    at->current = index;
    at->move = at->options[index].cell;
    child->limits[at->mover] = own_limit;
    child->limits[!at->mover] = other_limit;
    return true;
}

static inline proof_number turn_after(const prover *self, const node *at, uint64_t next_best) {
    return as_limit(next_best * (uint64_t)self->tuning->moves[at->mover].patience / 16 + 1);
}

/* The mover's cheapest option of those that no other thread has in hand, or else `cheapest`. */
static int cheapest_untaken(table_sharing *sharing, const node *at, int cheapest) {
    int best = NO_MOVE;
    for (int i = 0; i < at->count; i++) {
        const option *option = &at->options[i];
        if (is_pending(at, i) && !is_in_hand(sharing, at, option->cell) &&
            (best == NO_MOVE || option->numbers[at->mover] < at->options[best].numbers[at->mover]))
            best = i;
    }
    return best == NO_MOVE ? cheapest : best;
}

/* Keeps one pending option beyond those tried, while there are moves to make one of. */
static void keep_one_untried(const prover *self, node *at) {
    if (at->count > at->width && !is_pending(at, at->width))
        at->count = at->width;
    if (at->count == at->width)
        list_next_option(at, self->tuning);
}

typedef struct {
    int best;
    uint64_t least, second, sum;
} tally;

/* The mover needs one option to win, so that costs the least of theirs. The other side must beat
 * them all, which costs the sum. */
static tally tally_options(const node *at) {
    const int me = at->mover;
    tally all = {NO_MOVE, NO_LIMIT, NO_LIMIT, 0};
    all.sum = (uint64_t)at->to_refute * (uint64_t)size_of(both(at->unlisted, at->open));
    for (int i = 0; i < at->count; i++) {
        const proof_number *numbers = at->options[i].numbers;
        if (!is_pending(at, i))
            continue;
        all.sum += numbers[!me];
        if (numbers[me] < all.least) {
            all.second = all.least;
            all.least = numbers[me];
            all.best = i;
        } else if (numbers[me] < all.second) {
            all.second = numbers[me];
        }
    }
    all.sum = all.sum < INFINITE_PROOF ? all.sum : INFINITE_PROOF;
    return all;
}

/* Counts the untried option among the tried, and lists another. False if it needs no search. */
static bool widen(const prover *self, node *at) {
    const bool is_needed = !drop_if_dominated(at, at->options[at->width].cell);
    at->recalled = ++at->width;
    keep_one_untried(self, at);
    return is_needed;
}

static bool try_cheapest_option(const prover *self, node *at) {
    const int me = at->mover, you = !me;
    table_sharing *sharing = HAS_THREADS ? self->table->sharing : NULL;
    keep_one_untried(self, at);
    for (;;) {
        tally all = tally_options(at);
        if (all.best == NO_MOVE) {
            assert(!meet(at->unlisted, at->open));
            at->found = won_by(you, NO_MOVE, either(at->zone, dominating_cells(at)));
            return false;
        }
        if (self->budget->slice_over || all.least >= at->limits[me] || all.sum >= at->limits[you]) {
            at->found.numbers[me] = (proof_number)all.least;
            at->found.numbers[you] = (proof_number)all.sum;
            return false;
        }
        /* Where the mover looks lost, every option needs a proof, so threads can take one each. */
        const int best =
            sharing && all.sum < all.least ? cheapest_untaken(sharing, at, all.best) : all.best;
        const proof_number *numbers = at->options[best].numbers;
        if (best == at->width) {
            if (!widen(self, at))
                continue;
            if (at->count > at->width && at->options[at->width].numbers[me] < all.second)
                all.second = at->options[at->width].numbers[me];
        }
        proof_number turn =
            turn_after(self, at, all.second > numbers[me] ? all.second : numbers[me]);
        if (best == all.best && turn > at->limits[me])
            turn = at->limits[me];
        try_option(at, best, turn, as_limit(at->limits[you] - all.sum + numbers[you]));
        if (sharing)
            post_notice(sharing, at, true);
        return true;
    }
}

/* Picks the next move to try and sets its limits. False if the node's finding is ready instead. */
static bool choose(prover *self, node *at) {
    /* Limits of zero fetch what is known of a move, and search no further. */
    while (at->recalled < at->width) {
        if (at->recalled == at->count && !list_next_option(at, self->tuning))
            at->width = at->count;
        else if (!drop_if_dominated(at, at->options[at->recalled++].cell))
            return try_option(at, at->recalled - 1, 0, 0);
    }
    return try_cheapest_option(self, at);
}

/* ---- Moving along the path ---- */

/* Each of these two returns true if the node has a move to try, and false if its finding is ready.
 */
static bool arrive(prover *self, node *at) {
    if (!spend_node(self->budget)) {
        at->kind = LEAF;
        at->found.numbers[ATTACKER] = at->found.numbers[DEFENDER] = 1;
        return false;
    }
    at->kind = examine(self, at);
    if (at->kind == LEAF)
        return false;
    if (at->kind == CHOICE)
        return choose(self, at);
    at[1].limits[ATTACKER] = at->limits[ATTACKER];
    at[1].limits[DEFENDER] = at->limits[DEFENDER];
    return true;
}

static bool come_back(prover *self, node *at, const finding *after) {
    int me = at->mover, you = !me;
    if (HAS_THREADS && self->table->sharing && at->kind == CHOICE && at[1].limits[me])
        post_notice(self->table->sharing, at, false);
    if (wins(after, me)) {
        at->found = *after;
        at->found.move = at->move;
        at->found.zone = either(after->zone, only(at->move));
        return false;
    }
    if (at->kind == BLOCK) {
        at->found = *after;
        if (wins(after, you)) {
            /* The move stays forced only while the mover has no win of its own. */
            bitboard zone = either(after->zone, only(at->move));
            at->found = won_by(you, NO_MOVE, cover_lines(zone, at->lines[me], 2, NO_CELLS));
        }
        return false;
    }
    if (wins(after, you)) {
        at->open = both(at->open, without(after->zone, either(after->spares, only(at->move))));
        at->zone = either(at->zone, after->zone);
    } else if (!self->budget->slice_over) {
        at->options[at->current].numbers[ATTACKER] = after->numbers[ATTACKER];
        at->options[at->current].numbers[DEFENDER] = after->numbers[DEFENDER];
    }
    return choose(self, at);
}

static void leave(prover *self, node *at) {
    finding *found = &at->found;
    assert(!wins(found, ATTACKER) || !wins(found, DEFENDER));
    assert(!is_proven(found) || within(found->spares, found->zone));
    if (at->kind == CHOICE)
        remember(self->table, self->board->game, at, self->budget->nodes - at->first_node);
    /* The lines that the loser had no time for must stay too long. */
    int loser = wins(found, ATTACKER) ? DEFENDER : ATTACKER;
    if (is_proven(found) && at->expired[loser].count) {
        found->zone =
            cover_lines(found->zone, at->expired[loser], at->moves_left[loser] + 1, NO_CELLS);
        found->spares = NO_CELLS;
    }
}

static void search(prover *self) {
    node *at = self->path;
    for (bool descend = arrive(self, at);;) {
        if (descend) {
            set_up_child(at + 1, at);
            assert(end_of(at[1].expired[DEFENDER]) <= self->arena + arena_lines(self->board->game));
            descend = arrive(self, ++at);
            continue;
        }
        leave(self, at);
        if (at == self->path)
            return;
        at--;
        descend = come_back(self, at, &at[1].found);
    }
}

static void mask_lines(game game, line_masks *masks) {
    masks->count = win_masks(game, (bitboard *)masks->words);
}

static size_t prover_bytes(game game) {
    return sizeof(prover) + arena_lines(game) * sizeof(bitboard);
}

static verdict prove(void *scratch, table *table, budget *budget, question question, int *move) {
    assert(marks_never_hurt(question.board->game) || traits_of(question.board->game).exact);
    prover *self = scratch;
    self->board = question.board;
    self->tuning = tuning_of(question.board->game);
    self->table = table;
    self->budget = budget;
    set_up_root(self->path, question, self->arena);
    search(self);
    const finding *found = &self->path->found;
    if (!is_proven(found))
        return UNDECIDED;
    *move = found->move != NO_MOVE ? found->move : lowest_cell(cells_of(self->board, TTT_NOBODY));
    return wins(found, ATTACKER) ? ATTACKER_WINS : ATTACKER_FAILS;
}

const prover_build SIZED(ttt_prover) = {mask_lines, prover_bytes, prove};
