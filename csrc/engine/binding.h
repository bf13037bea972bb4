/* Calls for a binding that keeps its boards as the bytes of a game_board. A board is checked once,
 * as it is packed. The other calls trust it, and need no memory for their results. */
#ifndef TTT_BINDING_H
#define TTT_BINDING_H

#include "engine/tablebase.h"

/* cdef begin */

/* As ttt_board_init_under, ttt_board_play and ttt_board_moves. The last returns the count. `state`
 * is text, or NULL for none. */
ttt_error ttt_pack(void *packed, int rules, int rows, int cols, int k, const uint8_t *cells,
                   const char *state, int player);
ttt_error ttt_packed_play(void *packed, int cell);
int ttt_packed_moves(const void *packed, int16_t *moves);

/* Gives each cell's image under one of the game's symmetries. False past the last of those. */
bool ttt_packed_symmetry(const void *packed, int symmetry, int16_t *images);

/* Who has won a small board, from 0 to 8, of a nested game. */
int ttt_packed_small_winner(const void *packed, int small_board);

/* Writes the k cells of each line that ended a game of k in a row, and returns how many lines there
 * are. One move made them all, so there is room in TTT_MADE_LINES. */
#define TTT_MADE_LINES 80
int ttt_packed_lines(const void *packed, int16_t *cells);

/* ttt_heuristic_move, or -1 on a finished board. */
int ttt_packed_heuristic_move(const void *packed);

/* The public calls of these names, where a table has the answer. Otherwise each returns -1. */
int ttt_packed_best_move(const void *packed);
int ttt_packed_dial_move(const void *packed, double level, uint64_t seed);
int ttt_packed_solve(const void *packed); /* 16 * outcome + move + 1 */

/* Writes up to TTT_PACKED_NUMBERS, and returns how many: the counts of the moves and of the optimal
 * ones, the moves, the optimal cells, and the line. A move has its cell, reason, outcome, plies
 * and score from bits 0, 4, 8, 10 and 16. No other call may be using `engine`. */
#define TTT_PACKED_NUMBERS 420
int ttt_packed_analyze(ttt_engine *engine, const void *packed, int32_t *numbers);

/* ttt_pack and ttt_packed_best_move in one step, for cells that are all 0, 1 or 2. */
int ttt_cells_best_move(int rules, int rows, int cols, int k, const uint8_t *cells,
                        const char *state, int player);

/* ttt_best_move, ttt_dial_move and ttt_review under limits that are a default, and not the user's
 * choice. As with NULL, they do not cut short the proof of the outcome in a game with a book. */
ttt_error ttt_sure_best_move(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                             int *cell);
ttt_error ttt_sure_dial_move(ttt_engine *engine, const ttt_board *board, double level,
                             uint64_t seed, const ttt_limits *limits, int *cell);
ttt_error ttt_sure_review(ttt_engine *engine, const ttt_board *start, const int *moves, int count,
                          const ttt_limits *limits, ttt_move_review *reviews);

/* Makes a best move that of a timed search so many plies deep, with no proof. 0 lifts the cap. */
void ttt_engine_set_depth(ttt_engine *engine, int depth);

/* cdef end */

/* Most moves of Ultimate are in one small board. Gives a number that all boards with the same such
 * moves share, or -1. */
enum { MOVE_SETS = 9 << 9 };
int ttt_packed_move_set(const void *packed);

/* The cell on which a mark lands in a column, or -1 unless marks fall and it has room. */
int ttt_packed_landing(const void *packed, int col);

#endif
