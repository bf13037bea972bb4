/* Depth-first proof-number search. The network guesses what each new position will cost to settle,
 * which decides only the order of the work: a cost of 0 comes from the rules alone. */
#include "prover/ultimate_prover.h"

#include "search/ultimate_search.h"

/* What it should take to show that the side to move gets its way, and that it does not. The
 * attacker's way is a win in time, and the defender's is anything else. */
typedef struct {
    uint32_t success, failure;
} costs;

enum { NEVER = 1 << 30 };
static const costs SUCCEEDS = {0, NEVER}, FAILS = {NEVER, 0};

typedef struct {
    table *table;
    budget *budget;
    int attacker;                  /* a side */
    costs after[SQUARES][SQUARES]; /* for each ply, of the position after each listed move */
    int best;                      /* the square that the last search to end would try next */
    ultimate_path path;
} ultimate_proof;

/* At least so many marks must `side` add to win a board that is not lost. */
static int marks_needed(const ultimate *at, int side, int board) {
    if (at->won[side] >> board & 1)
        return 0;
    return at->threats[side] >> board & 1 ? 1 : at->marks[side][board] ? 2 : 3;
}

/* False if the attacker can neither make a line nor see every board closed within `plies`. */
static bool has_time(const ultimate *at, int attacker, int plies) {
    static const uint8_t LINES[][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                       {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    int needs[PLACES], to_close = 0;
    for (int board = 0; board < PLACES; board++) {
        const int needed = marks_needed(at, attacker, board);
        needs[board] = at->hopes[attacker] >> board & 1 ? needed : SQUARES;
        to_close += smaller(count_places(free_places(at, board)),
                            smaller(needed, marks_needed(at, !attacker, board)));
    }
    const int moves = (plies + (at->side == attacker)) / 2;
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++)
        if (needs[LINES[i][0]] + needs[LINES[i][1]] + needs[LINES[i][2]] <= moves)
            return true;
    return at->majority && to_close <= plies;
}

/* A horizon that no game can pass is none, so that all such questions share their entries. */
static int plies_left(const ultimate *at, int plies) {
    return plies > SQUARES || plies >= open_cells(at) ? NO_HORIZON : plies;
}

static table_key proof_key(const ultimate_proof *self, const ultimate *at, int plies) {
    return ultimate_key(at, (unsigned)(2 * smaller(plies, SQUARES) + self->attacker));
}

/* About 2 to the power of a sixteenth of `exponent`, and from 1 to 2^20. */
static uint32_t power_of(int exponent) {
    exponent = clamp(exponent, 0, 20 * 16);
    return (uint32_t)(16 + exponent % 16) << exponent / 16 >> 4;
}

/* Both costs double with every four open cells, and a lead halves the one and doubles the other
 * with each logit. The attacker needs a lead, since a draw is not enough for him. */
static costs guess_costs(const ultimate_proof *self, ultimate_node *node, int square) {
    const ultimate *at = &node->at;
    const int draw = at->majority ? 50 : 150, size = 32 + 4 * open_cells(at);
    const int lead = ttt_ultimate_rate(node, square) + (at->side == self->attacker ? -draw : draw);
    const int tilt = lead * 16 / SCORE_PER_LOGIT;
    return (costs){power_of(size - tilt), power_of(size + tilt)};
}

/* Of the node that a move to `square` has made, without a search. */
static costs first_costs(const ultimate_proof *self, ultimate_node *node, int square, int plies) {
    const ultimate *at = &node->at;
    const bool attacks = at->side == self->attacker;
    if (!may_win(at, self->attacker))
        return attacks ? FAILS : SUCCEEDS;
    if (!at->open)
        return attacks ? SUCCEEDS : FAILS;
    plies = plies_left(at, plies);
    if (plies != NO_HORIZON && !has_time(at, self->attacker, plies))
        return attacks ? FAILS : SUCCEEDS;
    if (has_line_to_make(at))
        return SUCCEEDS;
    const table_entry *entry = table_find(self->table, proof_key(self, at, plies), TAG_PROOF);
    return entry ? (costs){entry->proof.words[0], entry->proof.words[1]}
                 : guess_costs(self, node, square);
}

/* Works on a rated node whose moves are listed, until either cost reaches its limit. */
static costs settle(ultimate_proof *self, ultimate_node *node, int ply, int plies, costs limits) {
    costs *after = self->after[ply];
    const uint64_t first_node = self->budget->nodes;
    const int child_plies = plies == NO_HORIZON ? plies : plies - 1;
    for (int i = 0; i < node->count; i++) {
        const int square = node->moves[i].cell;
        after[i] = first_costs(self, make_child(node, square), square, child_plies);
        if (!after[i].failure)
            node->count = i + 1;
    }
    costs now;
    for (;;) {
        uint64_t sum = 0;
        uint32_t second = now.success = NEVER;
        int best = 0;
        for (int i = 0; i < node->count; i++) {
            sum += after[i].success;
            if (after[i].failure < now.success)
                second = now.success, now.success = after[best = i].failure;
            else if (after[i].failure < second)
                second = after[i].failure;
        }
        now.failure = !now.success ? NEVER : sum < NEVER ? (uint32_t)sum : NEVER - 1;
        const int square = self->best = node->moves[best].cell;
        if (now.success >= limits.success || now.failure >= limits.failure ||
            !spend_node(self->budget))
            break;
        /* Staying with a move until it is well past the next best saves much going to and fro. */
        const uint64_t well_past = (uint64_t)second * 2 + 1;
        const costs child_limits = {limits.failure - now.failure + after[best].success,
                                    well_past < limits.success ? (uint32_t)well_past
                                                               : limits.success};
        ultimate_node *child = make_child(node, square);
        const int left = plies_left(&child->at, child_plies);
        ttt_ultimate_rate(child, square);
        list_squares(child, left < 2); /* a line on the ply after the horizon is too late */
        after[best] = settle(self, child, ply + 1, left, child_limits);
    }
    table_entry *entry = ttt_table_claim(self->table, proof_key(self, &node->at, plies), TAG_PROOF,
                                         effort_of(self->budget->nodes - first_node));
    entry->proof.words[0] = now.success;
    entry->proof.words[1] = now.failure;
    return now;
}

size_t ttt_ultimate_prover_bytes(game game) {
    (void)game;
    return sizeof(ultimate_proof);
}

verdict ttt_prove_ultimate(void *scratch, table *table, budget *budget, question question,
                           int *move) {
    ultimate_proof *self = scratch;
    self->table = table;
    self->budget = budget;
    self->attacker = question.attacker - TTT_X;
    if (!spend_node(budget))
        return UNDECIDED;
    ultimate_node *root = ttt_ultimate_root(&self->path, question.board);
    list_squares(root, true);
    const costs found =
        settle(self, root, 0, plies_left(&root->at, question.horizon), (costs){NEVER, NEVER});
    if (found.success && found.failure)
        return UNDECIDED;
    *move = cell_at(self->best);
    return !found.success == (root->at.side == self->attacker) ? ATTACKER_WINS : ATTACKER_FAILS;
}
