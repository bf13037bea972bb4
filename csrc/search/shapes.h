/* What a mark on a free cell would make. The names are those of five in a row,
 * and hold for any k: a "four" is one mark short of a line, a "three" two. */
#ifndef TTT_SHAPES_H
#define TTT_SHAPES_H

#include "base/platform.h"

/* In one direction. An open shape can grow into a line in two ways that no
 * single mark at an end can stop; the wider it is, the more such ways it has. */
typedef enum {
    DEAD,
    ONE,
    OPEN_ONE,
    TWO,
    OPEN_TWO,
    WIDE_TWO,
    WIDEST_TWO,
    THREE,
    OPEN_THREE,
    WIDE_THREE,
    FOUR,
    OPEN_FOUR,
    FIVE,
    SHAPES
} shape;

/* A cell's shapes in all four directions, four bits each. */
typedef uint16_t cross;
enum { CROSSES = SHAPES << 12 };

static inline shape shape_in(cross cross, int direction) { return cross >> 4 * direction & 15; }

/* The strongest thing that a cross makes. One bit each, so that sets of them can be asked for. */
enum {
    MAKES_THREE = 1,
    MAKES_TWO_THREES = 2,
    MAKES_LONE_FOUR = 4,
    MAKES_BACKED_FOUR = 8, /* and something to go on with in another direction */
    MAKES_FOUR_THREE = 16,
    MAKES_FORK = 32, /* two winning cells */
    MAKES_LINE = 64,

    ANY_THREE = MAKES_THREE | MAKES_TWO_THREES,
    ANY_FOUR = MAKES_LONE_FOUR | MAKES_BACKED_FOUR | MAKES_FOUR_THREE | MAKES_FORK
};

/* Prior says how likely a cell is to be the best move, on a log scale. */
typedef struct {
    uint16_t priors; /* the low byte when the cross's owner is to move, and the high when not */
    uint8_t threat;
    bool is_known;
} cross_traits;

/* The two sets below are of 2k - 1 cells in a row, with the cell in question in
 * the middle. `blocked` has the other side's marks and whatever is off the board.
 * With `exact`, a run of more than k is no line. */
shape ttt_shape(uint64_t own, uint64_t blocked, int k, bool exact);

/* The cells that would complete a line, once the middle one is marked too. */
uint64_t ttt_completions(uint64_t own, uint64_t blocked, int k, bool exact);

#endif
