/* Writes what was proven as a plan that src/fastttt/checker.py can check. For the format, and
 * for hero, rival, round, branch, margin and slot, see docs/internals/proof-format.md.
 *
 * This is a second pass. It takes from the search only the hero's moves and the pairings, and
 * works out as the checker will which moves of the rival need an answer. So a fault in a cut of
 * the search leaves a move that has no answer, and never a hole in the plan. */
#ifndef TTT_CERTIFICATE_H
#define TTT_CERTIFICATE_H

#include "base/budget.h"
#include "base/score.h"
#include "prover/certificate_job.h"
#include "rules/board.h"

void ttt_write_word(ttt_text *text, const char *word);

/* Writes `before`, unless that is 0, and the number, or "-" for NO_CELL. */
void ttt_write_number(ttt_text *text, char before, int number);

/* Writes mirrors until every twin of an answered cell is answered. */
void ttt_write_mirrors(ttt_text *text, const game_board *board, bool answered[TTT_MAX_CELLS]);

/* Lists the free cells, with those first that matter most to the attacker's lines. */
void ttt_rank_cells(const game_board *board, int attacker, move_list *list);

/* Where a plan gets the hero's moves. */
typedef struct {
    /* A move that keeps the hero's aim, or NO_CELL. Without a search, that proves nothing. */
    int (*move)(void *context, const game_board *board, bool without_search);
    void *context;
    budget *budget;
    size_t slot_bytes; /* the most to spend on positions that may come again */
} adviser;

/* Writes the plan for an unfinished board, in the build that suits its size. */
void ttt_write_plan_64(const game_board *board, adviser adviser, ttt_plan *plan);
void ttt_write_plan_448(const game_board *board, adviser adviser, ttt_plan *plan);

#endif
