/* The Connect Four solver, for gravity boards of any k that fit in a bitboard. It answers as the
 * prover does (prove.h). */
#ifndef TTT_CONNECT4_H
#define TTT_CONNECT4_H

#include "prover/prove.h"

#ifdef __SIZEOF_INT128__
enum { MOST_CONNECT4_BITS = 128 };
#else
enum { MOST_CONNECT4_BITS = 64 };
#endif

/* Each column needs a bit more than it has cells. */
static inline int connect4_bits(game game) { return (game.rows + 1) * game.cols; }
static inline bool fits_connect4(game game) { return connect4_bits(game) <= MOST_CONNECT4_BITS; }

static inline bool is_connect4(game game) {
    return game.rules == TTT_GRAVITY && game.rows == 6 && game.cols == 7 && game.k == 4;
}

/* The score (base/score.h) of a board of Connect Four itself. False if the book lacks it. */
bool ttt_connect4_look_up(const game_board *board, int *score);

size_t ttt_connect4_bytes(game game);
verdict ttt_prove_connect4(void *scratch, table *table, budget *budget, question question,
                           int *move);

/* The same, but on 6x7 it looks positions up in the book. */
verdict ttt_prove_connect4_by_book(void *scratch, table *table, budget *budget, question question,
                                   int *move);

/* The builds behind those calls. All visit the same nodes on any processor. */
typedef struct {
    size_t (*bytes)(int rows, int cols);
    verdict (*prove)(void *scratch, table *table, budget *budget, question question, bool uses_book,
                     int *move);
} connect4_build;

extern const connect4_build ttt_connect4_64, ttt_connect4_64_avx2, ttt_connect4_128,
    ttt_connect4_128_avx2;

#endif
