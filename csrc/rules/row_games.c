/* The games of k in a row, which differ only in their traits and their symmetries. */
#include "rules/symmetry.h"

#define K_IN_A_ROW(symmetries, image_of, ...)                                                      \
    {{__VA_ARGS__, .k_in_a_row = true},                                                            \
     ttt_row_fit,                                                                                  \
     ttt_row_judge,                                                                                \
     ttt_row_moves,                                                                                \
     ttt_row_play,                                                                                 \
     ttt_row_winning_cells,                                                                        \
     .symmetry_count = symmetries,                                                                 \
     .mirror = image_of}

/* Left and right: the first two symmetries of a flat board. */
static int upright_symmetries(game game) { return (void)game, 2; }

const rule_set ttt_plain_rules =
    K_IN_A_ROW(ttt_flat_symmetries, ttt_flat_mirror, "plain", 3, 3, .any_free_cell = true,
               .marks_never_hurt = true, .straight_lines = true);
const rule_set ttt_gravity_rules =
    K_IN_A_ROW(upright_symmetries, ttt_flat_mirror, "gravity", 6, 7, .falls = true);
const rule_set ttt_misere_rules = K_IN_A_ROW(ttt_flat_symmetries, ttt_flat_mirror, "misere", 3, 3,
                                             .line_loses = true, .any_free_cell = true);
const rule_set ttt_exact_rules =
    K_IN_A_ROW(ttt_flat_symmetries, ttt_flat_mirror, "exact", 3, 3, .exact = true,
               .any_free_cell = true, .straight_lines = true);
const rule_set ttt_torus_rules =
    K_IN_A_ROW(ttt_torus_symmetries, ttt_torus_mirror, "torus", 3, 3, .wraps = true,
               .any_free_cell = true, .marks_never_hurt = true);
const rule_set ttt_cube_rules =
    K_IN_A_ROW(ttt_cube_symmetries, ttt_cube_mirror, "cube", 16, 4, .layered = true,
               .any_free_cell = true, .marks_never_hurt = true);
