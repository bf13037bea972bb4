/* Positions, moves, and the answers that need no search.
 *
 * A win scores one more than the cells that are free when the game ends, a loss the negative of
 * that, and a draw 0. So a position's score does not depend on the path to it, and every question
 * is whether the side to move scores at least some goal.
 *
 * The sides are told apart by parity: the even one moves when an even number of cells is free. */
#ifndef TTT_CONNECT4_NODE
#define TTT_CONNECT4_NODE

#include "base/score.h"
#include "prover/connect4/claimeven.inc"

typedef struct {
    bits marks, threats;
} c4_side;

/* A position, and the question about it. */
typedef struct {
    c4_side mover, other;
    bits key, image; /* the even side's marks and a bit on top of each column; the same mirrored */
    int free, goal;
} c4_node;

/* A move, with the forced moves that follow it. */
typedef struct {
    c4_node node;
    bits move, threats; /* `threats` are its maker's, straight after the move */
    bool same_mover;
} c4_branch;

/* Whether a side reaches its goal. The negative is the other side's answer. */
typedef enum { MISSES = -1, OPEN, MEETS } answer;

static inline c4_node node_of(const c4_grid *grid, bits mover, bits other, int goal) {
    const bits free = grid->cells ^ mover ^ other;
    const bits key = (mover | other) + grid->bottom + (size_of(free) % 2 ? other : mover);
    return (c4_node){{mover, threats_of(grid, mover, free)},
                     {other, threats_of(grid, other, free)},
                     key,
                     mirrored(grid, key),
                     size_of(free),
                     goal};
}

/* `images` holds the mirror image of each bit. */
static ALWAYS_INLINE c4_node node_after(const c4_grid *grid, const bits *images, const c4_node *at,
                                        bits move) {
    const bits marks = at->mover.marks | move;
    const int is_even = ~at->free & 1;
    return (c4_node){{at->other.marks, at->other.threats & ~move},
                     {marks, threats_of(grid, marks, grid->cells ^ marks ^ at->other.marks)},
                     at->key + (move << is_even),
                     at->image + (images[index_of(move)] << is_even),
                     at->free - 1,
                     1 - at->goal};
}

/* Mirror images share it. */
static ALWAYS_INLINE bits key_at(const c4_node *at) {
    return at->key < at->image ? at->key : at->image;
}

static ALWAYS_INLINE bits moves_at(const c4_grid *grid, const c4_node *at) {
    return landing_cells(grid, at->mover.marks | at->other.marks);
}

/* The moves after which the other side cannot win at once. */
static ALWAYS_INLINE bits safe_moves(const c4_grid *grid, const c4_node *at) {
    const bits moves = moves_at(grid, at), blocks = moves & at->other.threats;
    return (rest_of(blocks) ? 0 : blocks ? blocks : moves) & ~(at->other.threats >> 1);
}

static ALWAYS_INLINE answer answer_within(int low, int high, int goal) {
    return (answer)((low >= goal) - (high < goal));
}

/* For a mover who cannot win at once. With no safe move he loses on the second ply. With one, he
 * wins on the third at best, and loses on the fourth at worst. */
static ALWAYS_INLINE answer answer_by_count(const c4_node *at, bits safe) {
    const int low = -larger(at->free - (safe ? 3 : 1), 0);
    return answer_within(low, safe ? larger(at->free - 2, 0) : low, at->goal);
}

static ALWAYS_INLINE bool loses_to_claimeven(const c4_grid *grid, const c4_node *at) {
    claimeven plan;
    if (!plan_claimeven(grid, at->mover.marks, at->other.marks, at->other.threats, &plan))
        return false;
    return at->goal > 0 ? claimeven_holds(grid, &plan, at->free + 1 - at->goal)
                        : claimeven_wins(grid, &plan, at->free + at->goal);
}

static ALWAYS_INLINE answer for_maker(const c4_branch *branch, answer answer) {
    return branch->same_mover ? answer : -answer;
}

#endif
