#include "prover/threat_space.h"

#include <string.h>

#include "search/entries.h"
#include "search/evaluate.h"

/* The proof and disproof numbers: guesses at the work of proving the attacker's win, and of showing
 * that this search finds none. */
enum { TO_WIN, TO_FAIL };
#define ENDLESS ((uint32_t)INT32_MAX)

typedef struct {
    uint32_t numbers[2];
    int16_t move;  /* in a list, the move to it; else the attacker's, if he is to move and wins */
    int16_t plies; /* of a win: it takes no more */
} outlook;

/* These steer the search, and can change no answer. */
enum { WIDEST_SHORTFALL = 40 }; /* of a quiet move's prior, below the highest */
enum { PASSES_PER_ZONE = 16, LEAST_ZONE_COST = 100 };
static const int PATIENCE[2] = {
    24, 64}; /* a move keeps its turn up to so many 16ths of the next best */

enum { KEPT_ZONES = 256, KEPT_VISITS = 1024 };

typedef struct {
    table_key key;
    int plies; /* 0 if the slot is free */
} visit;

typedef struct {
    searcher *searcher;
    int attacker;
    outlook options[MAX_PLY + 1][TTT_MAX_CELLS];
    visit zoned[KEPT_ZONES]; /* the positions whose zones these are: */
    bool zones[KEPT_ZONES][TTT_MAX_CELLS];
    visit visited[KEPT_VISITS]; /* by the walk for one zone */
} quest;

/* How a position is searched. */
typedef struct {
    bool threats_only;
    /* Toggles away the marks by which it differs from a position that may be proven already. That
     * one's moves are tried first. */
    table_key difference;
    uint32_t limits[2];
} errand;

static const outlook FAILED = {{ENDLESS, 0}, PASS, 0};

static inline outlook won_in(int plies, int move) {
    return (outlook){{0, ENDLESS}, (int16_t)move, (int16_t)plies};
}

static inline bool is_won(outlook outlook) { return !outlook.numbers[TO_WIN]; }

static inline uint32_t capped(uint64_t sum) { return sum < ENDLESS ? (uint32_t)sum : ENDLESS; }

/* About 2^(sixteenths / 16), from 1 to 2^16. */
static inline uint32_t power_of(int sixteenths) {
    sixteenths = clamp(sixteenths, 0, 256);
    return (uint32_t)(16 + sixteenths % 16) << sixteenths / 16 >> 4;
}

/* ---- The table ---- */

static inline bool is_same(table_key a, table_key b) { return a.low == b.low && a.high == b.high; }

static inline table_key key_after(const position *position, int cell) {
    table_key key = position->now->key;
    toggle_key(&key, TURN_FEATURE);
    if (cell != PASS)
        toggle_key(&key, 2 * cell + position->side);
    return key;
}

static inline table_key filed_under(const quest *self, table_key key, bool threats_only) {
    key.high ^= (uint64_t)(2 * self->attacker + threats_only);
    return key;
}

static bool recall_outlook(const quest *self, table_key key, bool threats_only, outlook *found) {
    const table_entry *entry =
        table_find(self->searcher->table, filed_under(self, key, threats_only), TAG_THREAT_SPACE);
    if (entry && entry->proof.is_proven)
        *found = won_in((int)entry->proof.words[0], entry->proof.move_or_width);
    else if (entry)
        *found = (outlook){{entry->proof.words[0], entry->proof.words[1]}, PASS, 0};
    return entry;
}

static void store_outlook(const quest *self, bool threats_only, outlook found, uint64_t nodes) {
    const table_key key = filed_under(self, self->searcher->position.now->key, threats_only);
    table_entry *entry =
        ttt_table_claim(self->searcher->table, key, TAG_THREAT_SPACE, effort_of(nodes));
    entry->proof.is_proven = is_won(found);
    entry->proof.move_or_width = found.move;
    entry->proof.words[0] = is_won(found) ? (uint32_t)found.plies : found.numbers[TO_WIN];
    entry->proof.words[1] = found.numbers[TO_FAIL];
}

/* The win by threats of the position that this one is like, if there is one. */
static outlook model_of(const quest *self, table_key difference) {
    const table_key key = self->searcher->position.now->key;
    outlook found = FAILED;
    if (difference.low)
        recall_outlook(self, (table_key){key.low ^ difference.low, key.high ^ difference.high},
                       true, &found);
    return found;
}

/* ---- Moves that are forced ---- */

static inline bool attacker_moves(const quest *self) {
    return self->searcher->position.side == self->attacker;
}

/* Lists the moves that do not lose at once. False if the other side has no threat to limit them. */
static bool list_forced_moves(const position *position, move_list *list) {
    list->count = 0;
    if (enemy_threats(position) & MAKES_LINE) {
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        list->count = list->count == 1;
    } else if (enemy_threats(position) & MAKES_FORK) {
        ttt_list_defences(position, list);
    }
    return enemy_threats(position) & (MAKES_LINE | MAKES_FORK);
}

static inline int plies_if_ignored(const position *position) {
    return enemy_threats(position) & MAKES_LINE ? 2 : 4;
}

/* A cell where the side to move wins, or makes two winning cells with nothing to block; or PASS. */
static int deciding_cell(const position *position, move_list *space) {
    const int own = own_threats(position);
    space->count = 0;
    if (own & MAKES_LINE || !(enemy_threats(position) & MAKES_LINE))
        ttt_add_threats(position, position->side, own & MAKES_LINE ? MAKES_LINE : MAKES_FORK,
                        space);
    return space->count ? space->moves[0].cell : PASS;
}

/* ---- Zones: the cells where one more mark of the defender's could spoil a win by threats ---- */

static outlook explore(quest *self, errand errand);

/* Adds the cells where `side` would make this shape or a better one. */
static void add_shapes(const position *position, int side, shape least, bool *cells) {
    for (int cell = 0; cell < position->cells; cell++) {
        const unsigned cross = position->prospects[cell].crosses[side];
        const unsigned spread = (cross & 0x0f0f) | (cross & 0xf0f0) << 12; /* a byte for each */
        cells[cell] |= ((spread + 0x01010101u * (16 - least)) & 0x10101010u) != 0;
    }
}

/* The defender must gain no win from the mark, nor a four where he has a move to spare. And the
 * attacker must keep the cells that he threatens to play. */
static void add_what_threats_need(const position *position, move_list *space, bool *cells) {
    const bool is_four = enemy_threats(position) & MAKES_LINE;
    add_shapes(position, position->side, is_four ? FOUR : THREE, cells);
    space->count = 0;
    ttt_add_threats(position, !position->side, is_four ? MAKES_LINE : MAKES_FORK, space);
    const int threats = space->count;
    if (!is_four) /* a fork's winning cells would make fours now */
        ttt_add_threats(position, !position->side, ANY_FOUR & ~MAKES_FORK, space);
    for (int i = 0; i < space->count; i++)
        for (int threat = 0; threat < threats; threat++)
            cells[space->moves[i].cell] |=
                in_line(position, space->moves[i].cell, space->moves[threat].cell);
}

/* Follows a win by threats to all its ends, and returns its plies: what the table has lost is found
 * again, and may be longer. It returns 0 if that fails. */
static int walk_zone(quest *self, bool *cells) {
    position *position = &self->searcher->position;
    move_list *list = &self->searcher->lists[position->ply];
    const table_key key = position->now->key;
    visit *visited = &self->visited[key.low % KEPT_VISITS];
    if (visited->plies && is_same(visited->key, key))
        return visited->plies;
    if (position->ply == MAX_PLY)
        return 0;
    int plies = 0;
    if (attacker_moves(self)) {
        const outlook found = explore(self, (errand){true, {0, 0}, {ENDLESS, ENDLESS}});
        if (!is_won(found))
            return 0;
        assert(found.plies > 1); /* no four was left standing */
        list->count = 1;
        list->moves[0].cell = found.move;
    } else {
        assert(enemy_threats(position) & (MAKES_LINE | MAKES_FORK));
        assert(!(own_threats(position) & MAKES_LINE));
        add_what_threats_need(position, list, cells);
        list_forced_moves(position, list);
        plies = plies_if_ignored(position);
    }
    for (int i = 0; i < list->count; i++) {
        cells[list->moves[i].cell] = true;
        ttt_position_play(position, list->moves[i].cell);
        const int rest = walk_zone(self, cells);
        ttt_position_undo(position);
        if (!rest)
            return 0;
        plies = larger(plies, rest + 1);
    }
    *visited = (visit){key, plies};
    return plies;
}

/* Lists the only moves that may do better than a pass, which loses to threats. Returns the plies
 * within which any other loses, or 0 as walk_zone does. */
static int list_zone(quest *self, move_list *list) {
    position *position = &self->searcher->position;
    const table_key key = position->now->key;
    visit *kept = &self->zoned[key.low % KEPT_ZONES];
    bool *cells = self->zones[key.low % KEPT_ZONES];
    if (!kept->plies || !is_same(kept->key, key)) {
        memset(cells, false, sizeof *self->zones);
        memset(self->visited, 0, sizeof self->visited);
        ttt_position_play(position, PASS);
        *kept = (visit){key, walk_zone(self, cells)};
        ttt_position_undo(position);
    }
    list->count = 0;
    for (int cell = 0; cell < position->cells; cell++)
        if (cells[cell])
            list->moves[list->count++].cell = (int16_t)cell;
    return kept->plies ? kept->plies + 1 : 0;
}

/* ---- Options, and the guesses that order them ---- */

static inline bool threatens(const position *position, int cell) {
    return position->threats[position->side][cell];
}

static void list_attacks(const position *position, bool threats_only, move_list *list) {
    list->count = 0;
    if (threats_only) {
        ttt_add_threats(position, position->side, ANY_FOUR | ANY_THREE, list);
        return;
    }
    int highest = 0;
    for (int cell = 0; cell < position->cells; cell++) {
        list->moves[cell] = (rated_move){(int16_t)cell, (int16_t)prior(position, cell)};
        highest = larger(highest, list->moves[cell].score);
    }
    const int lowest = larger(highest - WIDEST_SHORTFALL, 1);
    for (int cell = 0; cell < position->cells; cell++)
        if (list->moves[cell].score >= lowest || threatens(position, cell))
            list->moves[list->count++] = list->moves[cell];
}

static void initial_outlooks(const quest *self, move_list *list, outlook model, outlook *options) {
    position *position = &self->searcher->position;
    const bool attacks = attacker_moves(self);
    int highest = 0;
    rate_by_prior(position, list);
    for (int i = 0; i < list->count; i++)
        highest = larger(highest, list->moves[i].score);
    /* Costs are logarithms here, in sixteenths. */
    const int lead = clamp((attacks ? 1 : -1) * ttt_evaluate(position), -1000, 1500);
    for (int i = 0; i < list->count; i++) {
        const int cell = list->moves[i].cell, lost = highest - list->moves[i].score;
        int logs[2] = {[TO_WIN] = 64 - lead / 20, [TO_FAIL] = 16 + lead / 32};
        if (attacks) {
            const int kind = position->threats[position->side][cell];
            logs[TO_WIN] += lost * 5 / 8 + (kind & ANY_FOUR ? 0 : kind ? 8 : 48);
            logs[TO_FAIL] -= lost / 2;
        } else {
            logs[TO_WIN] -= lost / 2;
            logs[TO_FAIL] += lost;
        }
        if (is_won(model) && (!attacks || cell == model.move))
            logs[TO_WIN] -= 32;
        options[i] = (outlook){{power_of(logs[TO_WIN]), power_of(logs[TO_FAIL])}, (int16_t)cell, 0};
    }
}

/* ---- The search ---- */

static outlook explore_after(quest *self, int cell, errand errand) {
    position *position = &self->searcher->position;
    ttt_position_play(position, cell);
    outlook found = explore(self, errand);
    ttt_position_undo(position);
    found.move = (int16_t)cell;
    return found;
}

/* The mover needs one option to go his way, at the least of their costs. The other side needs all
 * of them, at the sum. `modelled` says that each move is one mark more than its model has. */
static outlook weigh_options(quest *self, errand asked, int count, int plies, bool modelled) {
    const position *position = &self->searcher->position;
    outlook *options = self->options[position->ply];
    const int mine = attacker_moves(self) ? TO_WIN : TO_FAIL, yours = !mine;
    for (;;) {
        outlook *best = NULL;
        uint32_t least = ENDLESS, second = ENDLESS;
        uint64_t sum = 0;
        for (outlook *option = options; option < options + count; option++) {
            sum += option->numbers[yours];
            plies = larger(plies, option->plies + 1);
            if (option->numbers[mine] < least) {
                second = least;
                least = option->numbers[mine];
                best = option;
            } else if (option->numbers[mine] < second) {
                second = option->numbers[mine];
            }
        }
        if (!least)
            return mine == TO_WIN ? won_in(best->plies + 1, best->move) : FAILED;
        if (!sum)
            return mine == TO_WIN ? FAILED : won_in(plies, PASS);
        outlook found = {.move = PASS};
        found.numbers[mine] = least;
        found.numbers[yours] = capped(sum);
        if (least >= asked.limits[mine] || sum >= asked.limits[yours] ||
            self->searcher->budget->slice_over)
            return found;
        errand next = asked;
        const uint32_t turn = capped(second * (uint64_t)PATIENCE[mine] / 16 + 1);
        next.limits[mine] = turn < asked.limits[mine] ? turn : asked.limits[mine];
        next.limits[yours] = (uint32_t)(asked.limits[yours] - sum + best->numbers[yours]);
        if (modelled) {
            next.difference = (table_key){0, 0};
            toggle_key(&next.difference, 2 * best->move + position->side);
        }
        *best = explore_after(self, best->move, next);
    }
}

/* After a quiet move, the work is that of beating a pass, many times over. */
static outlook explore_pass(quest *self, errand asked) {
    const uint32_t times = PASSES_PER_ZONE, more = LEAST_ZONE_COST, limit = asked.limits[TO_WIN];
    asked.threats_only = true;
    asked.limits[TO_WIN] = limit == ENDLESS ? limit : limit > more ? (limit - more) / times + 1 : 0;
    outlook found = explore_after(self, PASS, asked);
    if (!is_won(found))
        found.numbers[TO_WIN] = capped((uint64_t)found.numbers[TO_WIN] * times + more);
    return found;
}

static outlook expand(quest *self, errand asked, bool is_known) {
    position *position = &self->searcher->position;
    move_list *list = &self->searcher->lists[position->ply];
    const bool is_forced = list_forced_moves(position, list), attacks = attacker_moves(self);
    const bool after_quiet_move = !is_forced && !attacks;
    int plies = plies_if_ignored(position); /* by a move that is not listed */
    if (after_quiet_move) {
        const outlook passing = asked.threats_only ? FAILED : explore_pass(self, asked);
        if (!is_won(passing))
            return passing;
        plies = list_zone(self, list);
        if (!plies)
            return self->searcher->budget->slice_over ? (outlook){{1, 1}, PASS, 0} : FAILED;
    } else if (!is_forced) {
        list_attacks(position, asked.threats_only, list);
    }
    outlook model = model_of(self, asked.difference);
    if (attacks && is_forced && list->count == 1 && asked.difference.low && !is_won(model) &&
        position->now->last_move != PASS) {
        /* The model has neither this four nor its block. */
        toggle_key(&asked.difference, 2 * position->now->last_move + !position->side);
        toggle_key(&asked.difference, 2 * list->moves[0].cell + position->side);
    }
    outlook *options = self->options[position->ply];
    initial_outlooks(self, list, model, options);
    for (int i = 0; i < list->count && is_known; i++)
        table_prefetch(self->searcher->table, key_after(position, options[i].move));
    for (int i = 0; i < list->count && is_known; i++) {
        const int16_t cell = options[i].move;
        recall_outlook(self, key_after(position, cell), asked.threats_only, &options[i]);
        options[i].move = cell;
    }
    return weigh_options(self, asked, list->count, plies, after_quiet_move);
}

/* Searches until the position is decided, or one of its costs reaches its limit. */
static outlook explore(quest *self, errand asked) {
    position *position = &self->searcher->position;
    budget *budget = self->searcher->budget;
    const int deciding = deciding_cell(position, &self->searcher->lists[position->ply]);
    if (deciding != PASS)
        return attacker_moves(self) ? won_in(own_threats(position) & MAKES_LINE ? 1 : 3, deciding)
                                    : FAILED;
    if (position->ply == MAX_PLY)
        return FAILED;
    outlook found = {{1, 1}, PASS, 0};
    const bool is_known = recall_outlook(self, position->now->key, asked.threats_only, &found);
    if (is_known && (found.numbers[TO_WIN] >= asked.limits[TO_WIN] ||
                     found.numbers[TO_FAIL] >= asked.limits[TO_FAIL]))
        return found;
    const uint64_t first_node = budget->nodes;
    if (!spend_node(budget))
        return found;
    found = expand(self, asked, is_known);
    store_outlook(self, asked.threats_only, found, budget->nodes - first_node);
    return found;
}

size_t ttt_threat_space_bytes(void) { return sizeof(quest); }

forced_win ttt_threat_space_win(searcher *searcher, void *scratch, bool attacker_moves) {
    assert(!searcher->position.exact ||
           searcher->position.k >= larger(searcher->position.rows, searcher->position.cols));
    quest *self = scratch;
    self->searcher = searcher;
    self->attacker = searcher->position.side ^ !attacker_moves;
    memset(self->zoned, 0, sizeof self->zoned);
    const outlook found = explore(self, (errand){false, {0, 0}, {ENDLESS, ENDLESS}});
    assert(!is_won(found) || found.plies % 2 == attacker_moves);
    return (forced_win){found.plies, found.move};
}
