/* What a game is: its lines, its symmetries, its moves, and who has won. */
#include "rules/board.c"
#include "rules/calls.c"
#include "rules/game.c"
#include "rules/k_in_a_row.c"
#include "rules/lines.c"
#include "rules/row_games.c"
#include "rules/symmetry.c"
#include "rules/ultimate.c"
