#include "prover/threat_space.h"

#include <string.h>

#include "prover/forcing.h"
#include "search/evaluate.h"

/* The proof and disproof numbers: guesses at the work of proving the attacker's win, and of showing
 * that this search finds none. */
enum { TO_WIN, TO_FAIL };
#define ENDLESS ((uint32_t)INT32_MAX)

/* A move keeps its turn up to so many 16ths of the next best. This can change no answer. */
static const int PATIENCE[2] = {28, 92};

/* How a position is searched. */
typedef struct {
    likeness likeness;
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

static bool recall_outlook(const table *table, table_key key, int attacker, outlook *found) {
    key.high ^= (uint64_t)attacker;
    const table_entry *entry = table_find(table, key, TAG_THREAT_SPACE);
    if (entry && entry->proof.is_proven)
        *found = won_in((int)entry->proof.words[0], entry->proof.move_or_width);
    else if (entry)
        *found = (outlook){{entry->proof.words[0], entry->proof.words[1]}, PASS, 0};
    return entry;
}

static void store_outlook(const threat_space *self, outlook found, uint64_t nodes) {
    table_key key = self->searcher->position.now->key;
    key.high ^= (uint64_t)self->attacker;
    table_entry *entry =
        ttt_table_claim(self->searcher->table, key, TAG_THREAT_SPACE, effort_of(nodes));
    entry->proof.is_proven = is_won(found);
    entry->proof.move_or_width = found.move;
    entry->proof.words[0] = is_won(found) ? (uint32_t)found.plies : found.numbers[TO_WIN];
    entry->proof.words[1] = found.numbers[TO_FAIL];
}

forced_win ttt_known_threat_space_win(const table *table, table_key key, int attacker) {
    outlook found = FAILED;
    recall_outlook(table, key, attacker, &found);
    return (forced_win){found.plies, found.move};
}

/* ---- The search ---- */

static inline bool attacker_moves(const threat_space *self) {
    return self->searcher->position.side == self->attacker;
}

/* These guesses decide only the order of work. They are logarithms, in sixteenths. */
static void initial_outlooks(const threat_space *self, move_list *list, forced_win model,
                             outlook *options) {
    position *position = &self->searcher->position;
    const bool attacks = attacker_moves(self);
    const int lead = clamp((attacks ? 1 : -1) * ttt_evaluate(position), -1000, 1600);
    rate_by_prior(position, list);
    if (attacks && list->count > 1)
        ttt_refine_priors(position, list);
    int highest = INT16_MIN;
    for (int i = 0; i < list->count; i++)
        highest = larger(highest, list->moves[i].score);
    for (int i = 0; i < list->count; i++) {
        const int cell = list->moves[i].cell, lost = highest - list->moves[i].score;
        int logs[2] = {[TO_WIN] = 80 - lead / 40, [TO_FAIL] = 20 + lead / 26};
        if (!attacks) {
            logs[TO_WIN] -= model.plies ? 34 : 0;
            logs[TO_FAIL] += lost * 9 / 16;
        } else if (cell != model.move) {
            const bool is_four = position->threats[position->side][cell] & ANY_FOUR;
            logs[TO_WIN] += lost * 7 / 4 + (is_four ? 0 : 24) + (model.plies ? 44 : 0);
            logs[TO_FAIL] -= lost * 11 / 16;
        }
        options[i] = (outlook){{power_of(logs[TO_WIN]), power_of(logs[TO_FAIL])}, (int16_t)cell, 0};
    }
}

static outlook explore(threat_space *self, errand asked);

/* The mover needs one option to go his way, at the least of their costs. The other side needs all
 * of them, at the sum. */
static outlook weigh_options(threat_space *self, errand asked, int count) {
    position *position = &self->searcher->position;
    const budget *budget = self->searcher->budget;
    outlook *options = self->options[position->ply];
    const int mine = attacker_moves(self) ? TO_WIN : TO_FAIL, yours = !mine;
    for (int plies = plies_if_ignored(position);;) {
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
        if (least >= asked.limits[mine] || sum >= asked.limits[yours] || budget->slice_over ||
            budget->nodes >= self->last_node)
            return found;
        errand next = asked;
        const uint32_t turn = capped(second * (uint64_t)PATIENCE[mine] / 16 + 1);
        next.limits[mine] = turn < asked.limits[mine] ? turn : asked.limits[mine];
        next.limits[yours] = (uint32_t)(asked.limits[yours] - sum + best->numbers[yours]);
        const int16_t cell = best->move;
        ttt_position_play(position, cell);
        *best = explore(self, next);
        ttt_position_undo(position);
        best->move = cell;
    }
}

static outlook expand(threat_space *self, errand asked, bool is_known) {
    position *position = &self->searcher->position;
    const table *table = self->searcher->table;
    move_list *list = &self->searcher->lists[position->ply];
    const bool is_forced = list_forced_moves(position, list), attacks = attacker_moves(self);
    if (!is_forced && attacks)
        ttt_add_threats(position, position->side, ANY_FOUR | ANY_THREE, list);
    if (!list->count)
        return attacks || !is_forced ? FAILED : won_in(plies_if_ignored(position), PASS);
    forced_win model = {0, PASS};
    if (asked.likeness.low)
        model = ttt_known_threat_space_win(table, model_key(position->now->key, asked.likeness),
                                           self->attacker);
    if (attacks && is_forced && list->count == 1 && asked.likeness.low && !model.plies &&
        position->now->last_move != PASS) {
        /* The model has neither this four nor its block. */
        toggle_key(&asked.likeness, 2 * position->now->last_move + !position->side);
        toggle_key(&asked.likeness, 2 * list->moves[0].cell + position->side);
    }
    outlook *options = self->options[position->ply];
    initial_outlooks(self, list, model, options);
    for (int i = 0; i < list->count && is_known; i++)
        table_prefetch(table, key_after(position, options[i].move));
    for (int i = 0; i < list->count && is_known; i++) {
        const int16_t cell = options[i].move;
        recall_outlook(table, key_after(position, cell), self->attacker, &options[i]);
        options[i].move = cell;
    }
    return weigh_options(self, asked, list->count);
}

/* Searches until the position is decided, or one of its costs reaches its limit. */
static outlook explore(threat_space *self, errand asked) {
    position *position = &self->searcher->position;
    budget *budget = self->searcher->budget;
    const int deciding = deciding_cell(position, &self->searcher->lists[position->ply]);
    if (deciding != PASS)
        return attacker_moves(self) ? won_in(own_threats(position) & MAKES_LINE ? 1 : 3, deciding)
                                    : FAILED;
    if (position->ply == MAX_PLY)
        return FAILED;
    outlook found = {{1, 1}, PASS, 0};
    const bool is_known =
        recall_outlook(self->searcher->table, position->now->key, self->attacker, &found);
    if (is_known && (found.numbers[TO_WIN] >= asked.limits[TO_WIN] ||
                     found.numbers[TO_FAIL] >= asked.limits[TO_FAIL]))
        return found;
    const uint64_t first_node = budget->nodes;
    if (!spend_node(budget))
        return found;
    found = expand(self, asked, is_known);
    store_outlook(self, found, budget->nodes - first_node);
    return found;
}

forced_win ttt_threat_space_win(threat_space *self, likeness likeness, uint64_t nodes) {
    const uint64_t now = self->searcher->budget->nodes;
    self->last_node = nodes < ANY_NODES - now ? now + nodes : ANY_NODES;
    const outlook found = explore(self, (errand){likeness, {ENDLESS, ENDLESS}});
    return (forced_win){found.plies, found.move};
}

/* ---- Zones: the cells where one more mark of the defender's could spoil a win by threats ---- */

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
static int walk_zone(threat_space *self, bool *cells) {
    position *position = &self->searcher->position;
    move_list *list = &self->searcher->lists[position->ply];
    const table_key key = position->now->key;
    zone_visit *visited = &self->visited[key.low % KEPT_VISITS];
    if (visited->plies && visited->key.low == key.low && visited->key.high == key.high)
        return visited->plies;
    if (position->ply == MAX_PLY)
        return 0;
    int plies = 0;
    if (attacker_moves(self)) {
        const forced_win found = ttt_threat_space_win(self, (likeness){0, 0}, ANY_NODES);
        if (!found.plies)
            return 0;
        assert(found.plies > 1); /* no four was left standing */
        list->count = 1;
        list->moves[0].cell = (int16_t)found.move;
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
    *visited = (zone_visit){key, plies};
    return plies;
}

int ttt_list_zone(threat_space *self, move_list *list) {
    position *position = &self->searcher->position;
    bool cells[TTT_MAX_CELLS] = {false};
    memset(self->visited, 0, sizeof self->visited);
    ttt_position_play(position, PASS);
    const int plies = walk_zone(self, cells);
    ttt_position_undo(position);
    list->count = 0;
    for (int cell = 0; cell < position->cells; cell++)
        if (cells[cell])
            list->moves[list->count++].cell = (int16_t)cell;
    return plies ? plies + 1 : 0;
}
