/* How the engine spends its budget to choose a move in a game that is no table. */
#ifndef TTT_CHOICE_H
#define TTT_CHOICE_H

#include "engine/bounds.h"

/* A long try for a proof is broken off for ever longer searches, so that a caller who stops it gets
 * an answer that has gained from the wait. This gives the nodes of the one that is due, or 0.
 * `last_break` holds the time of the one before, and starts at 0. */
uint64_t ttt_break_for_search(const ttt_engine *engine, const game_board *board,
                              double *last_break);

/* The timed search, on all of the engine's threads, for one slice of the budget. */
void ttt_search_until(ttt_engine *engine, const game_board *board, move_list *moves, double until,
                      uint64_t nodes);

/* The best of these moves, which list_moves has just listed and which may
 * have been shuffled since. Of moves proven equal it takes the first, whatever
 * the table held before. If it `insists`, see ttt_insist_on_outcome. */
int ttt_choose_best(ttt_engine *engine, const game_board *board, move_list *moves, bool insists);

/* ttt_best_move, which insists only when it is given no limits. */
ttt_error ttt_find_best_move(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                             bool insists, int *cell);

/* The first of these moves that is proven to score at least `score`, or -1 if time runs out. */
int ttt_first_to_reach(ttt_engine *engine, const game_board *board, const move_list *moves,
                       int score, double until);

#endif
