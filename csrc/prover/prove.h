/* The prover answers one question exactly: can this side force a win? */
#ifndef TTT_PROVE_H
#define TTT_PROVE_H

#include "base/budget.h"
#include "base/table.h"
#include "rules/board.h"

enum { NO_HORIZON = TTT_MAX_CELLS };

typedef enum { UNDECIDED, ATTACKER_WINS, ATTACKER_FAILS } verdict;

/* A game's lines as bitboards, which take longer to make than an easy question takes to answer. */
typedef struct {
    int count;
    uint64_t words[MAX_LINES * ((TTT_MAX_CELLS + 63) / 64)];
} line_masks;

void ttt_mask_lines(game game, line_masks *masks);

typedef struct {
    const game_board *board; /* not finished */
    int attacker;            /* TTT_X or TTT_O, to move or not */
    int horizon;             /* the win must come within this many plies, 1 or more */
    const line_masks *masks; /* of the board's game, or NULL to have them made */
} question;

/* The scratch memory that ttt_prove needs for this game. It needs no clearing. */
size_t ttt_prover_bytes(game game);

/* Works on the question until it is decided or the budget's slice is over.
 * Asking again goes on from what the table holds, which must all be of this
 * game. If the verdict favours the side to move, `move` gets a
 * free cell that keeps it so.
 *
 * Where a run can be too long to win, it answers another question: can the attacker fill k cells in
 * a row, if the defender's lines do not count? Only ATTACKER_FAILS carries over to the game. */
verdict ttt_prove(void *scratch, table *table, budget *budget, question question, int *move);

/* The builds behind those calls, one for each size of bitboard. */
typedef struct {
    void (*mask_lines)(game game, line_masks *masks);
    size_t (*bytes)(game game);
    verdict (*prove)(void *scratch, table *table, budget *budget, question question, int *move);
} prover_build;

extern const prover_build ttt_prover_64, ttt_prover_64_avx2, ttt_prover_128, ttt_prover_448;

#endif
