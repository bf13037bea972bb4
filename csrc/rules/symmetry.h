/* The ways to move all the cells that keep a game the same. Symmetry 0 changes nothing. */
#ifndef TTT_SYMMETRY_H
#define TTT_SYMMETRY_H

#include "base/score.h"
#include "rules/board.h"

enum { MAX_SYMMETRIES = 8 * TTT_MAX_CELLS }; /* of the largest torus */

/* The groups that a rule set can choose from. */
int ttt_flat_symmetries(game game), ttt_flat_mirror(game game, int symmetry, int cell);
int ttt_torus_symmetries(game game), ttt_torus_mirror(game game, int symmetry, int cell);
int ttt_cube_symmetries(game game), ttt_cube_mirror(game game, int symmetry, int cell);

/* For a state whose digits are places on a grid of 3 by 3. */
void ttt_mirror_digits(game game, int symmetry, char *state);

static inline int symmetry_count(game game) {
    return rules_of(game)->symmetry_count ? rules_of(game)->symmetry_count(game) : 1;
}

/* Where `symmetry` takes `cell`. */
static inline int mirror_cell(game game, int symmetry, int cell) {
    return symmetry ? rules_of(game)->mirror(game, symmetry, cell) : cell;
}

/* Gives each cell the lowest cell that is the same move, by the symmetries that the board has. */
void ttt_twin_cells(const game_board *board, int16_t twin[TTT_MAX_CELLS]);

/* Keeps the first of each set of moves that are twins. */
void ttt_drop_twins(const game_board *board, move_list *list);

/* Turns the board into its image whose cells sort first, with empty before X before O. */
void ttt_make_canonical(game_board *board);

#endif
