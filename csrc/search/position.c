#include "search/position.h"

#include <string.h>

#include "search/crosses.h"

/* X's shape in the low four bits, and O's in the high four. */
static unsigned shapes_of(uint64_t x, uint64_t o, int k, bool exact) {
    return ttt_shape(x & ~o, o, k, exact) | ttt_shape(o & ~x, x, k, exact) << 4;
}

/* Longer windows are too many for a slot each. A slot has a key, and the shapes in its low byte. */
static inline unsigned recall_long_shapes(position *self, uint64_t x, uint64_t o, int k) {
    if (k > LONGEST_HASHED_K)
        return shapes_of(x, o, k, self->exact);
    const uint64_t key =
        (x << (2 * LONGEST_HASHED_K - 1) | o) << 5 | (unsigned)(2 * k + self->exact);
    uint64_t *slot = &self->long_shapes[key * 0x9e3779b97f4a7c15u >> (64 - LONG_SHAPE_BITS)];
    if (*slot >> 8 != key)
        *slot = key << 8 | shapes_of(x, o, k, self->exact);
    return (uint8_t)*slot;
}

static inline unsigned recall_shapes(position *self, uint64_t x, uint64_t o, int k) {
    if (k > LONGEST_CACHED_K)
        return recall_long_shapes(self, x, o, k);
    /* Kept inverted: no shape is 15, so zero means not yet known. */
    uint8_t *cached = &self->shape_cache[x * CACHE_STRIDE + o];
    if (!*cached)
        *cached = (uint8_t)~shapes_of(x, o, k, self->exact);
    return (uint8_t)~*cached;
}

/* Where lines are exact, a side's mark just beyond the 2k - 1 cells spoils every line that touches
 * its run. So that run and the next cell are as good as off the board. Returns those cells. */
static inline uint64_t spoilt_around(const uint64_t track[2], int side, int bit, int k) {
    const uint64_t own = track[side] & ~track[!side], inner = around(own, bit, k);
    uint64_t spoilt = own >> (bit - k) & 1 ? inner ^ (inner + 1) : 0;
    if (own >> (bit + k) & 1)
        for (uint64_t cell = (uint64_t)1 << (2 * k - 2); cell; cell = (inner & cell) >> 1)
            spoilt |= cell;
    return spoilt & around(~(uint64_t)0, bit, k);
}

static ALWAYS_INLINE unsigned shapes_at(position *self, const uint64_t track[2], int bit, int k,
                                        bool exact) {
    const uint64_t x = around(track[0], bit, k), o = around(track[1], bit, k);
    if (!exact || !((track[0] ^ track[1]) >> (bit - k) & ((uint64_t)1 << 2 * k | 1)))
        return recall_shapes(self, x, o, k);
    const uint64_t for_x = spoilt_around(track, 0, bit, k), for_o = spoilt_around(track, 1, bit, k);
    return (recall_shapes(self, x | for_x, o | for_x, k) & 0x0f) |
           (recall_shapes(self, x | for_o, o | for_o, k) & 0xf0);
}

static void learn_traits(position *self, cross unknown) {
    self->traits[unknown] = cross_traits_of(sorted_cross(unknown));
}

static inline void set_cross(position *self, int cell, int side, cross changed) {
    if (!self->traits[changed].is_known)
        learn_traits(self, changed);
    const cross_traits traits = self->traits[changed];
    self->prospects[cell].crosses[side] = changed;
    self->priors[side][cell] = traits.priors;
    self->threats[side][cell] = traits.threat;
}

static inline uint64_t eight_threats(const position *self, int side, int first) {
    uint64_t word;
    memcpy(&word, &self->threats[side][first], sizeof word);
    return word;
}

static void gather_threats(position *self) {
    uint64_t all[2] = {0, 0};
    for (int first = 0; first < self->cells; first += 8)
        for (int side = 0; side < 2; side++)
            all[side] |= eight_threats(self, side, first);
    for (int side = 0; side < 2; side++) {
        for (int half = 32; half >= 8; half /= 2)
            all[side] |= all[side] >> half;
        self->now->threats[side] = (uint8_t)all[side];
    }
}

static inline void pass_turn(position *self) {
    self->side = !self->side;
    toggle_key(&self->now->key, TURN_FEATURE);
}

void ttt_position_load(position *self, const game_board *board) {
    assert(traits_of(board->game).straight_lines);
    int k = board->game.k;
    const bool exact = traits_of(board->game).exact;
    if (self->k && (k != self->k || exact != self->exact) && k <= LONGEST_CACHED_K)
        memset(self->shape_cache, 0, (size_t)CACHE_STRIDE << (2 * k - 1));
    if (exact != self->exact)
        memset(self->network.patterns, 0, sizeof self->network.patterns);
    self->rows = board->game.rows;
    self->cols = board->game.cols;
    self->k = k;
    self->exact = exact;
    self->cells = cell_count(board->game);
    self->side = self->ply = self->free_count = 0;
    self->now = self->plies;
    *self->now = (ply_state){.last_move = PASS};
    if (board->turn == TTT_O)
        pass_turn(self);
    memset(self->threats, 0, sizeof self->threats);
    memset(self->priors, 0, sizeof self->priors);
    for (int d = 0; d < DIRECTIONS; d++)
        memset(self->tracks[d], 0xff,
               (size_t)(self->rows + self->cols - 1) * sizeof **self->tracks);

    for (int cell = 0; cell < self->cells; cell++) {
        int mark = board->cells[cell];
        self->row[cell] = (uint8_t)(cell / self->cols);
        self->col[cell] = (uint8_t)(cell % self->cols);
        self->prospects[cell] = (prospect){0};
        self->taken[cell] = mark;
        self->free_count += !mark;
        if (mark)
            toggle_key(&self->now->key, 2 * cell + mark - TTT_X);
        for (int d = 0; d < DIRECTIONS; d++) {
            track_place at = track_place_of(self, cell, d);
            for (int side = 0; side < 2; side++)
                self->tracks[d][at.track][side] ^= (uint64_t)(mark != TTT_X + side) << at.bit;
        }
    }
    for (int cell = 0; cell < self->cells; cell++) {
        if (self->taken[cell])
            continue;
        unsigned x = 0, o = 0;
        for (int d = 0; d < DIRECTIONS; d++) {
            track_place at = track_place_of(self, cell, d);
            unsigned shapes = shapes_at(self, self->tracks[d][at.track], at.bit, k, exact);
            x |= (shapes & 15) << 4 * d;
            o |= (shapes >> 4) << 4 * d;
        }
        set_cross(self, cell, 0, (cross)x);
        set_cross(self, cell, 1, (cross)o);
    }
    gather_threats(self);
}

static inline void remember(const position *self, int cell, int direction, cell_change *change) {
    change->before = self->prospects[cell];
    for (int side = 0; side < 2; side++) {
        change->priors[side] = self->priors[side][cell];
        change->threats[side] = self->threats[side][cell];
    }
    change->direction = direction;
    change->cell = (int16_t)cell;
}

static ALWAYS_INLINE void add_mark(position *self, int cell, int k, bool exact) {
    const int reach = k + exact; /* the cells that are nearer than this change */
    ply_state *now = self->now;
    cell_change *change = &self->changes[now->changes];
    remember(self, cell, 0, change++);
    set_cross(self, cell, 0, 0);
    set_cross(self, cell, 1, 0);
    for (int d = 0; d < DIRECTIONS; d++) {
        track_place at = track_place_of(self, cell, d);
        self->tracks[d][at.track][self->side] ^= (uint64_t)1 << at.bit;
        const uint64_t track[2] = {self->tracks[d][at.track][0], self->tracks[d][at.track][1]};
        for (uint64_t near = around(~(track[0] | track[1]), at.bit, reach); near;
             near &= near - 1) {
            int offset = lowest_bit(near) - (reach - 1), other = cell + offset * at.step;
            unsigned shapes = shapes_at(self, track, at.bit + offset, k, exact),
                     rest = ~(15u << 4 * d);
            const cross *crosses = self->prospects[other].crosses;
            remember(self, other, d, change++);
            set_cross(self, other, 0, (cross)((crosses[0] & rest) | (shapes & 15) << 4 * d));
            set_cross(self, other, 1, (cross)((crosses[1] & rest) | (shapes >> 4) << 4 * d));
        }
    }
    now->changes = (int)(change - self->changes);
}

void ttt_position_play(position *self, int cell) {
    assert(self->ply < MAX_PLY && (cell == PASS || !self->taken[cell]));
    self->now[1] = self->now[0];
    self->now++;
    self->ply++;
    self->now->last_move = cell;
    if (cell != PASS) {
        self->taken[cell] = true;
        self->free_count--;
        toggle_key(&self->now->key, 2 * cell + self->side);
        /* With constants, the compiler makes faster copies for the usual games. */
        if (self->k != 5)
            add_mark(self, cell, self->k, self->exact);
        else if (self->exact)
            add_mark(self, cell, 5, true);
        else
            add_mark(self, cell, 5, false);
        gather_threats(self);
    }
    pass_turn(self);
}

void ttt_position_undo(position *self) {
    const ply_state *undone = self->now--;
    self->ply--;
    self->side = !self->side;
    if (undone->last_move == PASS)
        return;
    self->taken[undone->last_move] = false;
    self->free_count++;
    for (int d = 0; d < DIRECTIONS; d++) {
        track_place at = track_place_of(self, undone->last_move, d);
        self->tracks[d][at.track][self->side] ^= (uint64_t)1 << at.bit;
    }
    for (int i = self->now->changes, end = undone->changes; i < end; i++) {
        const cell_change *change = &self->changes[i];
        self->prospects[change->cell] = change->before;
        for (int side = 0; side < 2; side++) {
            self->priors[side][change->cell] = change->priors[side];
            self->threats[side][change->cell] = change->threats[side];
        }
    }
}

void ttt_add_threats(const position *self, int side, int kinds, move_list *list) {
    if (!(self->now->threats[side] & kinds))
        return;
    const uint64_t in_every_byte = (uint64_t)kinds * 0x0101010101010101u;
    int count = list->count;
    for (int first = 0; first < self->cells; first += 8) {
        if (!(eight_threats(self, side, first) & in_every_byte))
            continue;
        for (int cell = first; cell < first + 8; cell++)
            if (self->threats[side][cell] & kinds)
                list->moves[count++] = (rated_move){(int16_t)cell, 0};
    }
    list->count = count;
}

/* The cells that stop a fork of `side` at `cell`: that one, and the winning
 * cells if it would leave no more than two. Returns how many there are. */
static int fork_stoppers(const position *self, int side, int cell, int stoppers[3]) {
    int count = 0, k = self->k;
    stoppers[count++] = cell;
    for (int d = 0; d < DIRECTIONS; d++) {
        if (shape_in(self->prospects[cell].crosses[side], d) < FOUR)
            continue;
        track_place at = track_place_of(self, cell, d);
        const uint64_t *track = self->tracks[d][at.track];
        uint64_t blocked = around(track[!side], at.bit, k);
        blocked |= self->exact ? spoilt_around(track, side, at.bit, k) : 0;
        uint64_t own = around(track[side], at.bit, k) & ~blocked;
        for (uint64_t wins = ttt_completions(own, blocked, k, self->exact); wins;
             wins &= wins - 1) {
            if (count == 3)
                return 1;
            stoppers[count++] = cell + (lowest_bit(wins) - (k - 1)) * at.step;
        }
    }
    return count;
}

void ttt_list_defences(const position *self, move_list *list) {
    assert(enemy_threats(self) & MAKES_FORK);
    assert(!((own_threats(self) | enemy_threats(self)) & MAKES_LINE));
    list->count = 0;
    ttt_add_threats(self, !self->side, MAKES_FORK, list);
    int common[3], count = fork_stoppers(self, !self->side, list->moves[0].cell, common);
    for (int fork = 1; fork < list->count && count; fork++) {
        int stoppers[3] = {PASS, PASS, PASS}, kept = 0;
        if (fork_stoppers(self, !self->side, list->moves[fork].cell, stoppers) == 1)
            stoppers[1] = stoppers[2] = PASS;
        for (int i = 0; i < count; i++)
            if (common[i] == stoppers[0] || common[i] == stoppers[1] || common[i] == stoppers[2])
                common[kept++] = common[i];
        count = kept;
    }
    list->count = 0;
    for (int i = 0; i < count; i++)
        if (!(self->threats[self->side][common[i]] & ANY_FOUR))
            list->moves[list->count++] = (rated_move){(int16_t)common[i], 0};
    ttt_add_threats(self, self->side, ANY_FOUR, list);
}
