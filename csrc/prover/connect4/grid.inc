/* Gravity boards as bitboards. Each column takes a bit for each row, from the bottom up, and one
 * spare bit. That bit is never set, so no run of bits goes on from one column's top.
 *
 * BITS is the size of a bitboard: 64, or 128 where the compiler has such integers. */
#ifndef TTT_CONNECT4_GRID
#define TTT_CONNECT4_GRID

#include "base/platform.h"
#include "rules/board.h"

#if BITS == 64
typedef uint64_t bits;

static ALWAYS_INLINE int index_of(bits set) { return lowest_bit(set); }
static ALWAYS_INLINE int size_of(bits set) { return count_bits(set); }
static ALWAYS_INLINE uint64_t folded(bits set) { return set; }
#else
__extension__ typedef unsigned __int128 bits;

static ALWAYS_INLINE int index_of(bits set) {
    return (uint64_t)set ? lowest_bit((uint64_t)set) : 64 + lowest_bit((uint64_t)(set >> 64));
}

static ALWAYS_INLINE int size_of(bits set) {
    return count_bits((uint64_t)set) + count_bits((uint64_t)(set >> 64));
}

static ALWAYS_INLINE uint64_t folded(bits set) {
    return (uint64_t)set + (uint64_t)(set >> 64) * 0xd6e8feb86659fd93u;
}
#endif

#define ALL_BITS (~(bits)0)

typedef struct {
    int rows, cols, k;
    bits bottom, cells;
    bits upper; /* the top row, and every second row below it */
} c4_grid;

enum { LINE_WAYS = 4, UPRIGHT = LINE_WAYS - 1 };

static ALWAYS_INLINE c4_grid grid_of(int rows, int cols, int k) {
    const bits column = ((bits)1 << rows) - 1;
    const bits bottom = (ALL_BITS >> (BITS - (rows + 1) * cols)) / (2 * column + 1);
    const bits upper = UINT64_C(0xaaaaaaaaaaaaaaaa) >> (64 - rows);
    return (c4_grid){rows, cols, k, bottom, bottom * column, bottom * upper};
}

/* Connect Four itself, which has a book. */
static ALWAYS_INLINE bool is_standard(const c4_grid *grid) {
    return BITS == 64 && grid->rows == 6 && grid->cols == 7 && grid->k == 4;
}

static inline bits bit_of_cell(const c4_grid *grid, int cell) {
    const int row = cell / grid->cols, col = cell % grid->cols;
    return (bits)1 << (col * (grid->rows + 1) + grid->rows - 1 - row);
}

static inline bits marks_of(const c4_grid *grid, const game_board *board, int player) {
    bits marks = 0;
    for (int cell = 0; cell < grid->rows * grid->cols; cell++)
        if (board->cells[cell] == player)
            marks |= bit_of_cell(grid, cell);
    return marks;
}

static inline int cell_of_bit(const c4_grid *grid, bits bit) {
    const int index = index_of(bit), stride = grid->rows + 1;
    return (grid->rows - 1 - index % stride) * grid->cols + index / stride;
}

static ALWAYS_INLINE bits first_of(bits set) { return set & (0 - set); }
static ALWAYS_INLINE bits rest_of(bits set) { return set & (set - 1); }

/* ---- Columns ---- */

static ALWAYS_INLINE bits landing_cells(const c4_grid *grid, bits taken) {
    return (taken + grid->bottom) & grid->cells;
}

static ALWAYS_INLINE bits column_of(const c4_grid *grid, bits bit) {
    const int index = index_of(bit);
    return (((bits)1 << grid->rows) - 1) << (index - index % (grid->rows + 1));
}

/* The set, and all that lies under it. */
static ALWAYS_INLINE bits with_all_below(const c4_grid *grid, bits set) {
    for (int row = 1; row < grid->rows; row++)
        set |= set >> 1 & grid->cells;
    return set;
}

/* The cells that lie above none of the set. */
static ALWAYS_INLINE bits not_above(const c4_grid *grid, bits set) {
    set |= grid->bottom << grid->rows;
    return (set ^ (set - grid->bottom)) & grid->cells;
}

static inline bits mirrored(const c4_grid *grid, bits set) {
    const int stride = grid->rows + 1;
    bits image = 0;
    for (int col = 0; col < grid->cols; col++)
        image = image << stride | (set >> col * stride & (((bits)1 << stride) - 1));
    return image;
}

/* ---- Lines ---- */

/* From one bit of a line to the next: along a row, the two diagonals, and upright. */
static ALWAYS_INLINE int step_of(const c4_grid *grid, int way) {
    /* The mask changes nothing, but tells the compiler that no shift is by a whole word. */
    return way == UPRIGHT ? 1 : (grid->rows + (way + 1) % 3) & 31;
}

/* The first cell of each line that lies within the set. */
static ALWAYS_INLINE bits line_starts(const c4_grid *grid, bits set, int step) {
    for (int length = 1; length < grid->k;) {
        const int more = length > 1 && length + 2 <= grid->k ? 2 : 1;
        set &= set >> more * step;
        length += more;
    }
    return set;
}

static ALWAYS_INLINE bits line_from(const c4_grid *grid, bits start, int step) {
    for (int length = 1; length < grid->k; length++)
        start |= start << step;
    return start;
}

static ALWAYS_INLINE bool holds_line(const c4_grid *grid, bits set) {
    bits starts = 0;
    for (int way = 0; way < LINE_WAYS; way++)
        starts |= line_starts(grid, set, step_of(grid, way));
    return starts != 0;
}

/* The free cells, playable yet or not, on which one more mark would make a line. */
static ALWAYS_INLINE bits threats_of(const c4_grid *grid, bits marks, bits free) {
    bits threats = ALL_BITS;
    for (int length = 1; length < grid->k; length++)
        threats = (threats & marks) << 1;
    for (int way = 0; way < UPRIGHT; way++) {
        /* Such a cell comes after `length` marks, and before the rest. */
        const int step = step_of(grid, way);
        bits before = ALL_BITS, after[TTT_MAX_SIDE];
        after[0] = ALL_BITS;
        for (int length = 1; length < grid->k; length++)
            after[length] = (after[length - 1] & marks) << step;
        for (int length = grid->k - 1; length >= 0; length--) {
            threats |= before & after[length];
            before = (before & marks) >> step;
        }
    }
    return threats & free;
}

#endif
