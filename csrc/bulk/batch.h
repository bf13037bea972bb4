/* Many boards in one call, for the Python package, which checks the sizes of all arrays.
 *
 * A row is one board's cells: 0 for empty, 1 for X, and either -1 or 2 for O. */
#ifndef TTT_BATCH_H
#define TTT_BATCH_H

#include <stdbool.h>

#include "fastttt.h"

/* cdef begin */

/* What to find out, and the type of a row's answer. */
typedef enum ttt_batch_question {
    TTT_BATCH_BEST_MOVE = 0, /* int16_t, and -1 once the game is over */
    TTT_BATCH_VALUE = 1,     /* int8_t: 1, 0 or -1 for the side to move */
    TTT_BATCH_WINNER = 2,    /* int8_t: 1 for X, -1 for O, 0 for nobody */
    TTT_BATCH_OPTIMAL = 3,   /* a byte for each cell: 1 if that move keeps the value */
    TTT_BATCH_PLIES = 4      /* int16_t: to the end of a won or lost game, and -1 for a draw */
} ttt_batch_question;

typedef struct ttt_batch {
    ttt_batch_question question;
    size_t count;
    const int8_t *rows;
    const int8_t *players; /* a mark for each row, or NULL to use `player` for all */
    int player;            /* as for ttt_board_init */
    void *answers;         /* after an error, these mean nothing */
    size_t done;           /* the row in hand. After TTT_ERR_ARGUMENT, the first that is no board */
    double seconds;        /* for each search, or 0 for no limit */
    uint8_t *unproven;     /* with a limit: set to 1 for each row that runs out of time */
} ttt_batch;

/* Every 3 by 3 answer, by question, named player and index. The last index is for rows with a
 * bad mark. */
typedef struct ttt_batch_table {
    bool use_vectors; /* true if this processor can; tests turn it off */
    int16_t answers[5][3][19684];
} ttt_batch_table;

ttt_error ttt_batch_table_init(ttt_batch_table *table);

/* Answers all rows, of plain 3 by 3. */
ttt_error ttt_batch_look_up(const ttt_batch_table *table, ttt_batch *batch);

/* Answers the rows from `done` on, of any game, by proofs. Winners need no engine. */
ttt_error ttt_batch_search(ttt_engine *engine, int rules, int rows, int cols, int k,
                           ttt_batch *batch, const ttt_limits *limits);

/* cdef end */

/* TTT_NOBODY, TTT_X or TTT_O. Anything that is no mark counts as O, and so stays in range. */
static inline uint8_t mark_of(int8_t cell) { return (uint8_t)cell < TTT_O ? (uint8_t)cell : TTT_O; }

static inline bool is_side(int8_t mark) { return mark == 1 || mark == -1 || mark == 2; }

/* Do these cells all lie from 0 to 2, or all from -1 to 1? */
static inline bool are_marks(const int8_t *cells, size_t count) {
    uint8_t with_two = 0, with_minus_one = 0; /* unsigned maxima, which compilers vectorise */
    for (size_t i = 0; i < count; i++) {
        uint8_t cell = (uint8_t)cells[i], raised = (uint8_t)(cell + 1);
        with_two = cell > with_two ? cell : with_two;
        with_minus_one = raised > with_minus_one ? raised : with_minus_one;
    }
    return with_two <= 2 || with_minus_one <= 2;
}

/* The value for the side to move, of an outcome that is known. */
static inline int value_of_outcome(int outcome) { return outcome - TTT_DRAW; }

/* 1 for X, -1 for O and 0 for nobody. */
static inline int sign_of(int player) { return player == TTT_O ? -1 : player; }

#endif
