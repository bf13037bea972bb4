/* Line counts: a board as a count of each side's marks on each line, updated move by move.
 * A line is live for a side while the other has no mark on it, and its gaps are its free cells.
 * Sides are 0 for X and 1 for O.
 *
 * In a game that does not claim `k_in_a_row`, the counts only order moves and estimate. */
#ifndef TTT_LINE_COUNTS_H
#define TTT_LINE_COUNTS_H

#include "rules/board.h"
#include "search/entries.h"

/* Three sums over a side's live lines through a cell, in one word so that one addition updates
 * them: the lines' weights, how many have two gaps, and how many have one. */
typedef uint64_t line_sum;

static inline int weight_in(line_sum sum) { return (int)(uint32_t)sum; }
static inline int two_gaps_in(line_sum sum) { return (uint16_t)(sum >> 32); }
static inline bool is_last_gap(line_sum sum) { return sum >> 48; }

/* Stands for the gaps of a line that is not live. One with none, in a run too long to win, still
 * is: its marks spoil the lines beside them, so they do more than block. */
enum { DEAD_LINE = TTT_MAX_SIDE + 1 };

typedef struct {
    game_board board;
    int free_count;
    table_key key;              /* of the marks and the turn */
    int live[2][DEAD_LINE + 1]; /* how many lines, by their gaps */
    line_sum sums[2][TTT_MAX_CELLS];
    line_sum line_terms[DEAD_LINE + 1]; /* what one line adds, by its gaps */
    uint8_t marks[MAX_LINES][2];
    int16_t line_cells[MAX_LINES * TTT_MAX_SIDE];
    line_index index;
    /* In those games: the state that each move replaced, by the free cells that it left. */
    char states[TTT_MAX_CELLS][TTT_STATE_BYTES];
} line_counts;

static inline int side_to_move(const line_counts *counts) { return counts->board.turn - TTT_X; }

static inline bool has_ended(const line_counts *counts) {
    return !counts->free_count || counts->board.is_over;
}

/* `counts` needs no clearing. */
void ttt_counts_load(line_counts *counts, const game_board *board);

void ttt_counts_play(line_counts *counts, int cell);
void ttt_counts_undo(line_counts *counts, int cell);

/* Of the marks, the turn and the state. */
table_key ttt_counts_key(const line_counts *counts);

/* Would a mark of `side` on the free `cell` make a line? */
static inline bool counts_make_line(const line_counts *counts, int side, int cell) {
    const game_board *board = &counts->board;
    return is_last_gap(counts->sums[side][cell]) &&
           (!traits_of(board->game).exact ||
            ttt_completes_line(board->game, board->cells, cell, TTT_X + side));
}

/* How much depends on a cell. Where lines lose, the less the better. */
int ttt_counts_promise(const line_counts *counts, int cell);

/* Lists, by promise but unsorted, the moves of an unfinished board that need a search, and returns
 * 0. None of them ends the game with a winner. Each move left out loses at once, or is the same as
 * one that is in.
 *
 * If the side to move wins or loses at once, it returns that score, and lists one best move. */
int ttt_counts_moves(const line_counts *counts, move_list *list);

#endif
