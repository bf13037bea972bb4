/* A board as the negamax and the threat search see it: one word for each row,
 * column and diagonal, and each free cell's cross, updated move by move.
 * Sides are 0 for X and 1 for O. */
#ifndef TTT_POSITION_H
#define TTT_POSITION_H

#include "rules/board.h"
#include "search/entries.h"
#include "search/nnue.h"

enum {
    PASS = -1,
    MAX_TRACKS = 2 * TTT_MAX_SIDE - 1,
    MAX_CHANGES_A_MOVE = 1 + DIRECTIONS * (TTT_MAX_SIDE - 1),
    LONGEST_CACHED_K = 5,
    LONGEST_HASHED_K = 13, /* whose key and shapes still fit in a word */
    LONG_SHAPE_BITS = 13,
    CACHED_WINDOWS = 1 << (2 * LONGEST_CACHED_K - 1),
    CACHE_STRIDE = CACHED_WINDOWS +
        72 /* a power of two would crowd a few of the CPU's cache sets */
};

/* What each side would make on a cell. All zeros once it is taken. */
typedef struct {
    cross crosses[2];
} prospect;

typedef struct {
    prospect before;
    uint16_t priors[2];
    uint8_t threats[2];
    int16_t cell;
    int32_t direction; /* from the move */
} cell_change;

/* What is cheaper to keep for each ply than to undo. */
typedef struct {
    table_key key;
    accumulator_state seen;
    int changes;
    int last_move;
    uint8_t threats[2]; /* every kind that a side has somewhere */
} ply_state;

typedef struct {
    int rows, cols, k, cells;
    bool exact; /* a run of more than k is no line */
    int side, ply, free_count;
    ply_state *now;
    uint8_t row[TTT_MAX_CELLS], col[TTT_MAX_CELLS];
    bool taken[TTT_MAX_CELLS];
    prospect prospects[TTT_MAX_CELLS];
    uint8_t threats[2][TTT_MAX_CELLS];
    uint16_t priors[2][TTT_MAX_CELLS]; /* as in cross_traits */
    /* A track is a whole row, column or diagonal. Bits off the board are set for both sides. */
    uint64_t tracks[DIRECTIONS][MAX_TRACKS][2];
    ply_state plies[MAX_PLY + 1];
    cell_change changes[MAX_PLY * MAX_CHANGES_A_MOVE];
    /* These are filled in on first need, so a new engine costs little. Zero means not yet known. */
    cross_traits traits[CROSSES];
    uint8_t shape_cache[CACHED_WINDOWS * CACHE_STRIDE];
    uint64_t long_shapes[1 << LONG_SHAPE_BITS];
    network network;
} position;

/* The game claims `straight_lines`. `position` starts as zeros, and may be loaded many times. */
void ttt_position_load(position *position, const game_board *board);

/* `cell` is free, or PASS. The ply is below MAX_PLY. */
void ttt_position_play(position *position, int cell);
void ttt_position_undo(position *position);

/* Adds the cells where `side` would make one of these kinds of threat, in ascending order. */
void ttt_add_threats(const position *position, int side, int kinds, move_list *list);

/* Lists the moves that do not lose at once to the forks that the other side
 * has: the cells that stop all of them, and the mover's own fours. Neither side
 * has a winning cell. */
void ttt_list_defences(const position *position, move_list *list);

/* Bits below a track's first cell, so that a window round any cell can be shifted out. */
enum { MARGIN = TTT_MAX_SIDE };

/* A cell's place in one direction. Each further bit is one `step` on the board. */
typedef struct {
    int track, bit, step;
} track_place;

static inline track_place track_place_of(const position *self, int cell, int direction) {
    int row = self->row[cell], col = self->col[cell];
    int step = STEPS[direction].row * self->cols + STEPS[direction].col;
    if (direction == 0)
        return (track_place){row, MARGIN + col, step};
    int track = direction == 1 ? col : direction == 2 ? col - row + self->rows - 1 : col + row;
    return (track_place){track, MARGIN + row, step};
}

/* The 2k - 1 bits with `bit` in the middle. */
static inline uint64_t around(uint64_t track, int bit, int k) {
    return track >> (bit - (k - 1)) & (((uint64_t)1 << (2 * k - 1)) - 1);
}

static inline int own_threats(const position *position) {
    return position->now->threats[position->side];
}

static inline int enemy_threats(const position *position) {
    return position->now->threats[!position->side];
}

/* The key after a move, without making it. */
static inline table_key key_after(const position *position, int cell) {
    table_key key = position->now->key;
    toggle_key(&key, TURN_FEATURE);
    toggle_key(&key, 2 * cell + position->side);
    return key;
}

/* Could the two cells be in one line? */
static inline bool in_line(const position *position, int a, int b) {
    int down = position->row[a] - position->row[b], right = position->col[a] - position->col[b];
    down = down < 0 ? -down : down;
    right = right < 0 ? -right : right;
    return (!down || !right || down == right) && larger(down, right) < position->k;
}

#endif
