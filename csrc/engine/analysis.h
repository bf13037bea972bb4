#ifndef TTT_ANALYSIS_H
#define TTT_ANALYSIS_H

#include "engine/engine.h"
#include "engine/tablebase.h"

/* The `optimal_moves` of ttt_analyze, without the work of finding plies. NULL
 * limits set none. Errors: also TTT_ERR_GAME_OVER and TTT_ERR_STOPPED. */
ttt_error ttt_optimal_moves(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                            ttt_cell_list *optimal);

/* ttt_analyze for an unfinished game that is a table. The engine only lends its memory. */
void ttt_analyze_by_table(ttt_engine *engine, const game_board *board, const tablebase *table,
                          ttt_analysis *analysis);

#endif
