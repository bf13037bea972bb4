/* Which searches serve a game, by what it claims. */
#ifndef TTT_METHODS_H
#define TTT_METHODS_H

#include "prover/prove.h"
#include "search/searcher.h"

typedef struct {
    /* As ttt_prover_bytes and ttt_prove. */
    size_t (*bytes)(game game);
    verdict (*prove)(void *scratch, table *table, budget *budget, question question, int *move);
    int reach;         /* with up to this many free cells, a full proof is worth most of the time */
    bool shares_table; /* several threads may ask it one question at once */
    bool is_depth_first; /* it gains little from taking turns at two questions */
    /* The exact score of an opening, or false if the book lacks it. NULL where there is no book. */
    bool (*look_up)(const game_board *board, int *score);
} proof_method;

typedef struct {
    /* As ttt_list_moves, ttt_forced_move and ttt_search. */
    void (*list_moves)(searcher *searcher, const game_board *board, move_list *list);
    int (*forced_move)(searcher *searcher, const move_list *ranked);
    void (*search)(searcher *searcher, const game_board *board, move_list *list, int depth,
                   bool rate_all);
    /* The move that the table holds for the board, or -1. It may be no legal one. */
    int (*recall_move)(const table *table, const game_board *board);
    bool shares_table; /* several threads may search one position at once */
} estimate_method;

typedef struct {
    proof_method proofs;
    estimate_method estimates;
    bool has_vct; /* the threat search goes before the prover */
} method;

method ttt_method_of(game game, bool uses_book);

#endif
