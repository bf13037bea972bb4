/* The order of moves: a guess at which one proves its maker's goal soonest. No answer depends on
 * it.
 *
 * A rating is a weighted sum of features, with weights from tools/fit_connect4.c. */
#ifndef TTT_CONNECT4_ORDER
#define TTT_CONNECT4_ORDER

#include <stdlib.h>

#include "prover/connect4/node.inc"

/* The first BITS lines, but no upright ones, which seldom decide. */
typedef struct {
    bits through[BITS];
    bits along_rows[2]; /* those on the rows that claimeven gives to the even side, and the odd */
    int centrality[BITS];
} c4_lines;

/* For the even side and the odd: its marks, and the lines with one or more of them, and two. */
typedef struct {
    bits marks[2], once[2], twice[2];
} c4_counts;

enum { FEATURES = 13, ROLES = 4 };

#ifndef WEIGHTS_VARY
#define WEIGHTS_VARY const
#endif

static WEIGHTS_VARY int16_t WEIGHTS[ROLES][FEATURES] = {
#include "prover/connect4/weights.inc"
};

static inline void map_lines(const c4_grid *grid, c4_lines *lines) {
    *lines = (c4_lines){0};
    for (int index = 0; index < BITS; index++)
        lines->centrality[index] = -abs(index / (grid->rows + 1) * 2 + 1 - grid->cols);
    bits name = 1;
    for (int way = 0; way < UPRIGHT; way++) {
        const int step = step_of(grid, way);
        const bits all = line_starts(grid, grid->cells, step);
        for (int row = 0; row < grid->rows; row++)
            for (bits starts = all & grid->bottom << row; starts; starts = rest_of(starts)) {
                for (int i = 0; i < grid->k; i++)
                    lines->through[index_of(starts) + i * step] |= name;
                if (way == 0)
                    lines->along_rows[(grid->rows - row) % 2] |= name;
                name <<= 1;
            }
    }
}

/* Brings the counts of an earlier position up to date. */
static ALWAYS_INLINE void count_lines(const c4_lines *lines, const c4_node *at, c4_counts *counts) {
    for (int side = 0; side < 2; side++) {
        const bits marks = side == (at->free & 1) ? at->mover.marks : at->other.marks;
        for (bits added = marks ^ counts->marks[side]; added; added = rest_of(added)) {
            counts->twice[side] |= counts->once[side] & lines->through[index_of(added)];
            counts->once[side] |= lines->through[index_of(added)];
        }
        counts->marks[side] = marks;
    }
}

static ALWAYS_INLINE void list_features(const c4_grid *grid, const c4_lines *map, const c4_node *at,
                                        const c4_counts *now, const c4_branch *branch,
                                        int features[FEATURES]) {
    const int own = at->free & 1, index = index_of(branch->move);
    const bits own_rows = own ? grid->upper : ~grid->upper;
    const bits usable = not_above(grid, at->other.threats & (~own_rows | branch->threats));
    const bits made = branch->threats & ~at->mover.threats & usable;
    const bits lines = map->through[index];
    const bits extended = lines & now->once[own] & ~now->once[!own];
    const bits blocked = lines & ~now->once[own];
    const int choices = size_of(safe_moves(grid, &branch->node));
    features[0] = size_of(made);
    features[1] = size_of(made & own_rows);
    features[2] = (at->mover.threats & branch->move << 1) != 0; /* it wastes a threat */
    features[3] = size_of(extended);
    features[4] = size_of(extended & map->along_rows[own]);
    features[5] = size_of(blocked & ~now->once[!own]);
    features[6] = size_of(blocked & now->once[!own]);
    features[7] = size_of(blocked & now->twice[!own]);
    features[8] = (branch->move & own_rows) != 0;
    features[9] = map->centrality[index];
    features[10] = branch->same_mover ? 0 : choices;
    features[11] = branch->same_mover;
    features[12] =
        size_of(map->through[index + 1] & now->once[!own] & ~now->once[own]); /* it opens */
}

/* Each side has its own weights, for when it plays to win and for when it plays to hold. */
static ALWAYS_INLINE int role_at(const c4_node *at) { return (at->free & 1) * 2 + (at->goal > 0); }

static ALWAYS_INLINE int rate_branch(const c4_grid *grid, const c4_lines *lines, const c4_node *at,
                                     const c4_counts *now, const c4_branch *branch) {
    const int16_t *weights = WEIGHTS[role_at(at)];
    int features[FEATURES], rating = 0;
    list_features(grid, lines, at, now, branch, features);
    for (int i = 0; i < FEATURES; i++)
        rating += weights[i] * features[i];
    return rating;
}

static ALWAYS_INLINE void sort_branches(const c4_grid *grid, const c4_lines *lines,
                                        const c4_node *at, const c4_counts *now,
                                        const c4_branch **order, int count) {
    int ratings[TTT_MAX_SIDE];
    for (int i = 0; i < count; i++) {
        const c4_branch *next = order[i];
        const int rating = rate_branch(grid, lines, at, now, next);
        int slot = i;
        for (; slot > 0 && ratings[slot - 1] < rating; slot--) {
            order[slot] = order[slot - 1];
            ratings[slot] = ratings[slot - 1];
        }
        order[slot] = next;
        ratings[slot] = rating;
    }
}

#endif
