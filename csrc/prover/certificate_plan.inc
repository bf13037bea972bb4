/* Walks the hero's plan and writes it down. Each margin must be the one that the checker derives,
 * or wider. The large locals are kept in `levels`, so a deep plan is safe on a small thread. */
#include "prover/certificate_pairs.h"
#include "prover/certificate_slots.h"
#include "rules/symmetry.h"

enum { HERO, RIVAL };
enum { A_PASS = NO_CELL, NO_ANSWER = -2 };

static const int DEEPEST_MIRROR = 3;        /* deeper branches are seldom symmetric */
static const int FEWEST_ROUNDS_TO_KEEP = 4; /* a smaller branch is not worth a slot */

/* A branch on the way to the position in hand. */
typedef struct {
    remains key;
    bitboard free, unanswered;
    margin margin; /* of the branch so far, or of the leaf that stands in its place */
    move_list moves;
    int16_t twin[TTT_MAX_CELLS];
    bool answered[TTT_MAX_CELLS];
} level;

typedef struct {
    ttt_plan *plan;
    adviser adviser;
    game_board board;
    int players[2];
    bitboard cells, marks[2];
    int line_count;
    bitboard lines[MAX_MASKS], gaps[MAX_MASKS];
    line_index index;
    uint8_t held[2][MAX_MASKS]; /* how many marks each side has in each line */
    uint64_t rounds;
    any_pairing pairing;
    slots slots;
    level levels[BITBOARD_CELLS + 2];
} writer;

/* ---- The position in hand ---- */

/* Makes a move, or takes it back. */
static void toggle(writer *self, int side, int cell) {
    if (cell == A_PASS)
        return;
    const bool is_made = self->board.cells[cell];
    self->board.cells[cell] = (uint8_t)(is_made ? TTT_NOBODY : self->players[side]);
    self->marks[side] = (is_made ? without : either)(self->marks[side], only(cell));
    for (int i = self->index.first[cell]; i < self->index.first[cell + 1]; i++) {
        uint8_t *held = &self->held[side][self->index.through[i]];
        *held = (uint8_t)(is_made ? *held - 1 : *held + 1);
    }
}

static inline bitboard free_cells(const writer *self) {
    return without(self->cells, either(self->marks[HERO], self->marks[RIVAL]));
}

static inline bool is_live(const writer *self, int line, int side) {
    return !self->held[!side][line];
}

static bitboard winning_cells(const writer *self, int side) {
    bitboard cells = NO_CELLS;
    const uint8_t *first = self->held[side], *end = first + self->line_count;
    const int all_but_one = self->board.game.k - 1;
    for (const uint8_t *at = first; (at = memchr(at, all_but_one, (size_t)(end - at))); at++)
        cells = either(cells, self->lines[at - first]);
    return both(cells, free_cells(self));
}

static void find_remains(const writer *self, remains *left) {
    left->cells = NO_CELLS;
    for (int i = 0; i < self->line_count; i++) {
        bool live = is_live(self, i, HERO) || is_live(self, i, RIVAL);
        left->cells = either(left->cells, only_if(live, self->lines[i]));
    }
    for (int side = HERO; side <= RIVAL; side++)
        left->marks[side] = both(self->marks[side], left->cells);
}

static bool has_pairing(writer *self) {
    if (self->plan->hero == self->plan->attacker)
        return false;
    line_list lines = {self->gaps, 0};
    for (int i = 0; i < self->line_count; i++)
        if (is_live(self, i, RIVAL))
            add_line(&lines, without(self->lines[i], self->marks[RIVAL]));
    return find_pairing(&self->pairing, self->board.game, lines);
}

/* The hero's move, A_PASS, or NO_ANSWER. */
static int find_answer(writer *self, bool without_search) {
    const bitboard free = free_cells(self);
    if (!any(free))
        return A_PASS;
    for (int side = HERO; side <= RIVAL; side++) {
        bitboard forced = winning_cells(self, side);
        if (any(forced))
            return side == RIVAL && several(forced) ? NO_ANSWER : lowest_cell(forced);
    }
    self->board.turn = (uint8_t)self->players[HERO];
    const int cell = self->adviser.move(self->adviser.context, &self->board, without_search);
    if (cell == NO_CELL)
        return NO_ANSWER;
    /* The prover names the lowest cell where any move will do. */
    return cell == lowest_cell(free) && has_pairing(self) ? A_PASS : cell;
}

/* ---- Margins ---- */

static void clear_margin(const writer *self, margin *margin) {
    margin->zone = NO_CELLS;
    memset(margin->risks, NO_RISK, (size_t)self->line_count);
}

static void take_margin_of_win(const writer *self, margin *margin) {
    const int k = self->board.game.k, count = self->line_count;
    margin->zone = NO_CELLS;
    for (int i = 0; i < count; i++)
        margin->risks[i] = (uint8_t)(is_live(self, i, RIVAL) ? k - self->held[RIVAL][i] : NO_RISK);
}

/* Counts a round's margin into its branch's, and strikes off the moves that it answers. */
static void absorb(const writer *self, level *at, const margin *round) {
    bitboard zone = round->zone;
    for (int i = 0; i < self->line_count; i++)
        if (round->risks[i] == 1)
            zone = either(zone, both(self->lines[i], at->free));
    const bitboard outside = without(at->unanswered, zone);
    for (int i = 0; i < self->line_count; i++) {
        const int risk = round->risks[i];
        if (risk != 1 && risk != NO_RISK && risk <= at->margin.risks[i])
            at->margin.risks[i] =
                (uint8_t)smaller(at->margin.risks[i], risk - meet(self->lines[i], outside));
    }
    at->unanswered = both(at->unanswered, zone);
    at->margin.zone = either(at->margin.zone, zone);
}

/* ---- Steps. Each returns false if the plan has to be given up. ---- */

static bool write_branch(writer *self, level *at);

/* Writes what follows the moves of a round that has not ended the game. */
static bool write_reason(writer *self, level *at) {
    ttt_text *text = &self->plan->text;
    find_remains(self, &at->key);
    const int slot = find_slot(&self->slots, &at->key, &at->margin);
    if (slot != NO_SLOT) {
        ttt_write_word(text, " use");
        ttt_write_number(text, ' ', slot);
    } else if (has_pairing(self)) {
        clear_margin(self, &at->margin);
        ttt_write_word(text, " pairs");
        at->margin.zone = write_pairing(text, &self->pairing, self->board.game);
    } else {
        return write_branch(self, at);
    }
    ttt_write_word(text, "\n");
    return true;
}

/* Writes a round from the hero's move on, and leaves its margin in `next`. */
static bool write_answer(writer *self, level *next, int cell) {
    self->rounds++;
    ttt_write_number(&self->plan->text, ' ', cell);
    toggle(self, HERO, cell);
    bool written = !self->plan->text.out_of_memory;
    if (cell != A_PASS &&
        ttt_completes_line(self->board.game, self->board.cells, cell, self->players[HERO])) {
        ttt_write_word(&self->plan->text, "\n");
        take_margin_of_win(self, &next->margin);
    } else {
        written = written && write_reason(self, next);
    }
    toggle(self, HERO, cell);
    if (cell != A_PASS)
        add_cell(&next->margin.zone, cell);
    return written;
}

static bool refute(writer *self) {
    if (!self->adviser.budget->all_over)
        self->plan->state = TTT_PLAN_REFUTED;
    return false;
}

/* Writes the round for a move of the rival. Without a search it may be left out. */
static bool write_round(writer *self, level *at, int cell, bool without_search) {
    toggle(self, RIVAL, cell);
    const int answer = find_answer(self, without_search);
    bool written = true;
    if (answer != NO_ANSWER) {
        ttt_write_number(&self->plan->text, 0, cell);
        written = write_answer(self, at + 1, answer);
    }
    toggle(self, RIVAL, cell);
    if (answer == NO_ANSWER || !written)
        return written && (without_search || refute(self));
    if (cell != A_PASS)
        at->unanswered = without(at->unanswered, only(cell));
    absorb(self, at, &at[1].margin);
    return true;
}

static bool has_answered_twin(const level *at, int cell) {
    for (bitboard rest = without(at->free, at->unanswered); any(rest);)
        if (at->twin[pop_cell(&rest)] == at->twin[cell])
            return true;
    return false;
}

/* First come the moves that the search has answered, as their zones may cover all the others. */
static bool write_rounds(writer *self, level *at, bool with_mirrors) {
    if (!several(at->unanswered))
        return !any(at->unanswered) || write_round(self, at, lowest_cell(at->unanswered), false);
    self->board.turn = (uint8_t)self->players[RIVAL];
    ttt_rank_cells(&self->board, self->plan->attacker, &at->moves);
    if (with_mirrors)
        ttt_twin_cells(&self->board, at->twin);
    for (int turn = 0; turn < 2 * at->moves.count; turn++) {
        const int cell = at->moves.moves[turn % at->moves.count].cell;
        if (holds(at->unanswered, cell) && !(with_mirrors && has_answered_twin(at, cell)) &&
            !write_round(self, at, cell, turn < at->moves.count))
            return false;
    }
    if (any(at->unanswered)) {
        for (int cell = 0; cell < cell_count(self->board.game); cell++)
            at->answered[cell] = holds(at->free, cell) && !holds(at->unanswered, cell);
        ttt_write_mirrors(&self->plan->text, &self->board, at->answered);
        at->margin.zone = either(at->margin.zone, at->free);
    }
    return true;
}

static bool write_branch(writer *self, level *at) {
    const uint64_t first_round = self->rounds;
    const bool is_first = at == self->levels;
    at->free = at->unanswered = free_cells(self);
    if (!budget_lasts(self->adviser.budget, 1))
        return false;
    if (!any(at->free) || any(winning_cells(self, RIVAL)))
        return refute(self);
    clear_margin(self, &at->margin);
    ttt_write_word(&self->plan->text, "\n");
    /* If the hero has a threat, a pass shows which moves could matter. Where those are few, a
     * mirror would only widen the zone. */
    if (!write_round(self, at, A_PASS, true))
        return false;
    const bool is_wide = 2 * size_of(at->unanswered) > size_of(at->free);
    if (!write_rounds(self, at, is_wide && at - self->levels < DEEPEST_MIRROR))
        return false;
    ttt_write_word(&self->plan->text, "end");
    if (is_first || self->rounds - first_round >= (uint64_t)FEWEST_ROUNDS_TO_KEEP) {
        const int slot = fill_slot(&self->slots, &at->key, &at->margin);
        ttt_write_number(&self->plan->text, ' ', slot);
        self->plan->slot = is_first ? slot : NO_SLOT;
    }
    ttt_write_word(&self->plan->text, "\n");
    return true;
}

static bool write_first_round(writer *self) {
    if (self->board.turn != self->players[HERO])
        return write_reason(self, self->levels);
    const int answer = has_pairing(self) ? A_PASS : find_answer(self, false);
    return answer == NO_ANSWER ? refute(self) : write_answer(self, self->levels, answer);
}

void SIZED(ttt_write_plan)(const game_board *board, adviser adviser, ttt_plan *plan) {
    writer *self = malloc(sizeof *self);
    if (!self) {
        plan->text.out_of_memory = true;
        return;
    }
    self->plan = plan;
    self->adviser = adviser;
    self->board = *board;
    self->cells = cells_of(board, TTT_NOBODY);
    for (int side = HERO; side <= RIVAL; side++) {
        self->players[side] = side == HERO ? plan->hero : opponent_of(plan->hero);
        self->marks[side] = cells_of(board, self->players[side]);
        self->cells = either(self->cells, self->marks[side]);
    }
    self->line_count = win_masks(board->game, self->lines);
    ttt_index_lines(board->game, &self->index);
    for (int side = HERO; side <= RIVAL; side++)
        for (int i = 0; i < self->line_count; i++)
            self->held[side][i] = (uint8_t)size_of(both(self->lines[i], self->marks[side]));
    self->rounds = 0;
    plan->slot = NO_SLOT;
    if (!open_slots(&self->slots, board->game, self->line_count, adviser.slot_bytes))
        plan->text.out_of_memory = true;
    else if (write_first_round(self))
        plan->state = TTT_PLAN_WRITTEN;
    close_slots(&self->slots);
    free(self);
}
