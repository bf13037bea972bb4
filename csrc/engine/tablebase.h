/* Games of up to nine cells are tables, which one builder fills on first use. */
#ifndef TTT_TABLEBASE_H
#define TTT_TABLEBASE_H

#include "base/platform.h"
#include "base/score.h"
#include "rules/board.h"

/* cdef begin */
#define TTT_TABLE_CELLS 9
/* cdef end */

enum { CELL_SETS = 1 << TTT_TABLE_CELLS };

static inline bool is_table(game game) { return cell_count(game) <= TTT_TABLE_CELLS; }

/* The answer for the side to move. */
typedef struct {
    uint8_t outcome;  /* a ttt_outcome; TTT_UNKNOWN only where play cannot lead */
    int8_t best_move; /* -1 unless the marks are an unfinished game */
    uint16_t optimal; /* the cells that keep the outcome, as bits */
    uint16_t perfect; /* those that keep the plies too */
    int16_t score;    /* which holds the plies: see score.h */
} tablebase_entry;

typedef struct {
    uint16_t ternary[CELL_SETS]; /* a set of cells, read as digits in base 3 */
    uint16_t all_cells;
    /* Where the game claims `k_in_a_row`: */
    bool has_line[CELL_SETS];
    uint16_t gaps[CELL_SETS]; /* the cells that would make a line */
    tablebase_entry entries[];
} tablebase;

extern shared_word ttt_tablebases[RULE_SET_COUNT][TTT_TABLE_CELLS][TTT_TABLE_CELLS]
                                 [TTT_TABLE_CELLS];
const tablebase *ttt_build_tablebase(game game);

static inline shared_word *tablebase_slot(game game) {
    return &ttt_tablebases[game.rules][game.rows - 1][game.cols - 1][game.k - 1];
}

/* Of a game that is a table, or NULL if there was no memory to fill it. Safe from any thread. */
static inline const tablebase *tablebase_of(game game) {
    const tablebase *table = (const tablebase *)shared_load(tablebase_slot(game));
    return table ? table : ttt_build_tablebase(game);
}

/* ---- Games without state, as bitboards ---- */

typedef struct {
    const tablebase *table;
    unsigned mover, waiter; /* they do not overlap */
} small_position;

/* X's marks, and O's 16 bits higher. Other values count as free cells. */
static inline uint32_t small_marks(game game, const uint8_t *cells) {
    static const uint32_t bits[256] = {[TTT_X] = 1, [TTT_O] = 1 << 16};
    uint32_t marks = 0;
    if (cell_count(game) == TTT_TABLE_CELLS) /* a known count needs no loop */
        for (int cell = 0; cell < TTT_TABLE_CELLS; cell++)
            marks |= bits[cells[cell]] << cell;
    else
        for (int cell = 0; cell < cell_count(game); cell++)
            marks |= bits[cells[cell]] << cell;
    return marks;
}

static inline small_position small_at(const tablebase *table, uint32_t marks, int turn) {
    const unsigned mover = marks >> 16 * (turn - TTT_X) & (CELL_SETS - 1);
    return (small_position){table, mover, ((marks | marks >> 16) & (CELL_SETS - 1)) ^ mover};
}

static inline unsigned small_free(small_position at) {
    return at.table->all_cells & ~(at.mover | at.waiter);
}

/* The free cells that would complete a line of `marks`. */
static inline unsigned small_gaps(small_position at, unsigned marks) {
    return at.table->gaps[marks] & small_free(at);
}

static inline int small_number_of(small_position at) {
    return at.table->ternary[at.mover] + 2 * at.table->ternary[at.waiter];
}

static inline const tablebase_entry *small_entry(small_position at) {
    return &at.table->entries[small_number_of(at)];
}

/* ---- Any game ---- */

static inline small_position small_of(const tablebase *table, const game_board *board) {
    return small_at(table, small_marks(board->game, board->cells), board->turn);
}

static inline const tablebase_entry *tablebase_probe(const tablebase *table,
                                                     const game_board *board) {
    const rule_set *rules = rules_of(board->game);
    return rules->traits.has_state ? &table->entries[rules->number_of(board)]
                                   : small_entry(small_of(table, board));
}

/* The score of a legal move, for the side that makes it. */
static inline int tablebase_move_score(const tablebase *table, const game_board *board, int cell) {
    game_board child;
    play_on_copy(&child, board, cell);
    return score_before(tablebase_probe(table, &child)->score);
}

#endif
