/* Claimeven and baseinverse, a proof without search: the side not to move (the follower) answers
 * every move by a fixed rule.
 *
 * The free cells are paired from the top of each column down, and a move on a lower cell is
 * answered on the cell above it. A column with an odd number of free cells has its landing cell
 * left over. Those are paired with each other, and a move on one is answered on its partner. So the
 * follower always has an answer, and it is known beforehand which cells he gets: his claims. */
#ifndef TTT_CONNECT4_CLAIMEVEN
#define TTT_CONNECT4_CLAIMEVEN

#include "prover/connect4/grid.inc"

typedef struct {
    bits mover, follower, free;
    bits claims;
    bits left_over; /* an even number of landing cells */
    bits reach;     /* the free cells that can be played before the follower has won */
} claimeven;

/* False if the follower would run out of answers. `threats` are his. */
static ALWAYS_INLINE bool plan_claimeven(const c4_grid *grid, bits mover, bits follower,
                                         bits threats, claimeven *plan) {
    const bits free = grid->cells ^ mover ^ follower;
    bits left_over = landing_cells(grid, mover | follower) & grid->upper;
    bits claims = free & grid->upper & ~left_over;
    if (size_of(left_over) % 2) {
        /* One odd column must be paired from the bottom up instead. Its top cell then has no
         * answer, so the follower must win in that column before it is full. */
        const bits odd_columns = (grid->bottom << grid->rows) - left_over;
        const bits stops = threats & odd_columns & ~grid->upper;
        if (!stops)
            return false;
        const bits column = column_of(grid, stops);
        claims = (claims & ~column) | (column & free & ~grid->upper);
        left_over &= ~column;
    }
    const bits reach = free & not_above(grid, threats & claims);
    *plan = (claimeven){mover, follower, free, claims, left_over, reach};
    return true;
}

/* Partners are chosen as lines need them. Whichever cells remain can be paired in any way. */
typedef struct {
    bits single;
    bits pairs[TTT_MAX_SIDE / 2];
    int count;
} partners;

/* Does the line hold two partners, or can it be made to? The mover gets only one of them. */
static ALWAYS_INLINE bool split_by_partners(partners *partners, bits line) {
    for (int i = 0; i < partners->count; i++)
        if (!(partners->pairs[i] & ~line))
            return true;
    const bits single = line & partners->single;
    if (!rest_of(single))
        return false;
    partners->single ^= partners->pairs[partners->count++] = single ^ rest_of(rest_of(single));
    return true;
}

/* Does the plan keep the mover from making a line within `plies`? */
static ALWAYS_INLINE bool claimeven_holds(const c4_grid *grid, const claimeven *plan, int plies) {
    const bits open = plan->mover | (plan->reach & ~plan->claims);
    partners partners;
    partners.single = plan->left_over;
    partners.count = 0;
    for (int way = 0; way < LINE_WAYS; way++) {
        const int step = step_of(grid, way);
        for (bits starts = line_starts(grid, open, step); starts; starts = rest_of(starts)) {
            const bits line = line_from(grid, first_of(starts), step);
            /* These are all played by the time that the line is made. */
            const bits needed = with_all_below(grid, line) & plan->free;
            /* Each move of his is answered, and an answer on a partner may help him. */
            const int least_plies =
                2 * size_of(needed & ~plan->claims) - size_of(needed & plan->left_over) - 1;
            if (least_plies <= plies &&
                !holds_line(grid, plan->follower | (plan->claims & needed)) &&
                !split_by_partners(&partners, line))
                return false;
        }
    }
    return true;
}

/* Does the plan win for the follower within `plies`? */
static ALWAYS_INLINE bool claimeven_wins(const c4_grid *grid, const claimeven *plan, int plies) {
    return size_of(plan->reach) <= plies && holds_line(grid, plan->follower | plan->claims) &&
           claimeven_holds(grid, plan, plies);
}

#endif
