/* fastttt: an engine for k in a row, on boards of up to 20 by 20.
 *
 *     ttt_board board;
 *     int cell;
 *     if (ttt_board_parse(&board, "XO./.X./...", 0, TTT_NOBODY) == TTT_OK &&
 *         ttt_best_move(NULL, &board, NULL, &cell) == TTT_OK)
 *         printf("%d\n", cell);
 *
 * Cells count from 0, row by row, from the top left.
 *
 * Errors. Every call checks its arguments, and one that fails has changed
 * nothing, its results included. Any call gives TTT_ERR_ARGUMENT for a NULL
 * pointer that its comment does not allow, and a call that takes a board gives
 * the errors of ttt_board_init_under for one filled in wrongly by hand.
 *
 * Ownership. Results go into the caller's memory, and no pointer is kept after
 * a call returns. Only an engine needs freeing.
 *
 * Threads. Any call may run on any thread, at the same time as any other, as
 * long as neither writes what the other uses. An engine runs one search at a
 * time and refuses a second with TTT_ERR_BUSY.
 */
#ifndef FASTTTT_H
#define FASTTTT_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TTT_BUILD_SHARED)
#define TTT_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(TTT_BUILD_SHARED)
#define TTT_API __attribute__((visibility("default")))
#else
#define TTT_API
#endif

#define TTT_VERSION "2.0.0"

#ifdef __cplusplus
extern "C" {
#endif

/* cdef begin */

#define TTT_MAX_SIDE 20
#define TTT_MAX_CELLS 400

/* ---- Errors ------------------------------------------------------------- */

typedef enum ttt_error {
    TTT_OK = 0,
    TTT_ERR_ARGUMENT = 1,       /* a NULL pointer, or a number out of range */
    TTT_ERR_SIZE = 2,           /* no rectangle of 1 to 20 rows and columns */
    TTT_ERR_K = 3,              /* k is not from 2 to the longer side */
    TTT_ERR_K_NEEDED = 4,       /* a side is below 3, so k has no default */
    TTT_ERR_MARK = 5,           /* a cell is not X, O or empty */
    TTT_ERR_COUNTS = 6,         /* one side is two marks ahead, and no player is named */
    TTT_ERR_TWO_WINNERS = 7,    /* both sides have a line */
    TTT_ERR_SEPARATE_LINES = 8, /* no single move completes all the winner's lines */
    TTT_ERR_WINNER_BEHIND = 9,  /* the winner has fewer marks, and no player is named */
    TTT_ERR_CELL = 10,          /* the cell is off the board */
    TTT_ERR_OCCUPIED = 11,      /* the cell is taken */
    TTT_ERR_GAME_OVER = 12,     /* a finished game has no move */
    TTT_ERR_MEMORY = 13,        /* an allocation failed */
    TTT_ERR_BUSY = 14,          /* the engine is in another search */
    TTT_ERR_STOPPED = 15,       /* a limit ended a count or a list before it was whole */
    TTT_ERR_RULES = 16,         /* no ttt_rules, or rules that this call cannot serve */
    TTT_ERR_CUBE_SIZE = 17,     /* a cube is 9 by 3 with k = 3, or 16 by 4 with k = 4 */
    TTT_ERR_TORUS_K = 18,       /* on a torus, k is at most the shorter side */
    TTT_ERR_FLOATING = 19,      /* under gravity, a mark or a move has a free cell below it */
    TTT_ERR_UPSIDE_DOWN = 20,   /* the same, where all the marks hang from the top row */
    TTT_ERR_BURIED_LINE = 21,   /* under gravity, marks were played on top of a finished line */
    TTT_ERR_FORBIDDEN = 22,     /* the cell is free, but the rules allow no move on it now */
    TTT_ERR_ONE_SIZE = 23,      /* these rules have one size and one k */
    TTT_ERR_STATE_NEEDED = 24,  /* the marks leave the board's `state` in doubt */
    TTT_ERR_STATE = 25,         /* the `state` does not fit the marks or the rules */
    TTT_ERR_TURN = 26,          /* the `state` says that the other side is to move */
    TTT_ERR_SMALL_BOARD = 27,   /* play went on in a small board that was won */
    TTT_ERR_KEPT_MARKS = 28,    /* a side has over three vanishing marks, or is two ahead */
    TTT_ERR_NOT_SENT = 29       /* a side played outside its small board, and no player is named */
} ttt_error;

/* Describes any error code in a static string, which is never NULL. */
TTT_API const char *ttt_strerror(int error);

/* ---- Boards ------------------------------------------------------------- */

enum { TTT_NOBODY = 0, TTT_X = 1, TTT_O = 2 };

typedef enum ttt_rules {
    TTT_PLAIN = 0,    /* k or more in a row win */
    TTT_GRAVITY = 1,  /* marks fall away from row 0; a k of 0 means min(longer side, 4) */
    TTT_MISERE = 2,   /* k or more in a row lose, so the winner is the side to move */
    TTT_EXACT = 3,    /* exactly k in a row win, and a longer run does nothing */
    TTT_TORUS = 4,    /* lines wrap round both edges */
    TTT_CUBE = 5,     /* n layers of n by n, one under another, with n = k = 3 or 4 */
    TTT_ULTIMATE = 6, /* 9 by 9 with k = 3: nine small boards, of which three in a row win */
    TTT_ULTIMATE_MAJORITY = 7, /* likewise, and with no open board left, the more boards win */
    TTT_VANISHING = 8          /* 3 by 3, where a side's fourth mark takes its oldest away */
} ttt_rules;

/* The name of a ttt_rules, such as "gravity", or NULL for a number past the last. */
TTT_API const char *ttt_rules_name(int rules);

#define TTT_STATE_BYTES 9

/* A position, with its whole game. Copy it and read its fields freely. To fill
 * one in by hand, start from zeros. */
typedef struct ttt_board {
    uint8_t rows, cols;
    uint8_t k;                    /* this many in a row, or more, win */
    uint8_t turn;                 /* TTT_X or TTT_O; after a line, the side without it */
    uint8_t cells[TTT_MAX_CELLS]; /* TTT_X, TTT_O or TTT_NOBODY */
    uint8_t rules;                /* a ttt_rules */
    /* What a game holds beyond its marks, as text. For Ultimate it is the small
     * board to play in, from "0" to "8", or "any". For vanishing it is the marked
     * cells, oldest first, such as "408". Otherwise it is empty. */
    char state[TTT_STATE_BYTES];
} ttt_board;

typedef struct ttt_cell_list {
    int count;
    int16_t cells[TTT_MAX_CELLS];
} ttt_cell_list;

typedef struct ttt_status {
    int is_over;
    int winner;                  /* TTT_X, TTT_O or TTT_NOBODY */
    ttt_cell_list winning_cells; /* every cell of every winning line, ascending */
} ttt_status;

/* Makes a plain board from rows * cols `cells`, or an empty one if `cells` is NULL.
 * A `k` of 0 means min(rows, cols, 5). With a `player` of TTT_NOBODY the side
 * with fewer marks moves, and X when they are level.
 * Errors: TTT_ERR_SIZE to TTT_ERR_WINNER_BEHIND. */
TTT_API ttt_error ttt_board_init(ttt_board *board, int rows, int cols, int k, const uint8_t *cells,
                                 int player);

/* As ttt_board_init, from text: "X", "O" and "." in either case, with "/"
 * between rows and after a lone row. Text with no "/" is a square. */
TTT_API ttt_error ttt_board_parse(ttt_board *board, const char *notation, int k, int player);

/* These two do the same under any `rules`, which the board then carries to
 * every call. A notation may end in ":" and the board's `state`, which is
 * otherwise inferred. Errors: also those from TTT_ERR_RULES on. */
TTT_API ttt_error ttt_board_init_under(int rules, ttt_board *board, int rows, int cols, int k,
                                       const uint8_t *cells, int player);
TTT_API ttt_error ttt_board_parse_under(int rules, ttt_board *board, const char *notation, int k,
                                        int player);

/* Tells whether the game is over, who has won, and with which cells. */
TTT_API ttt_error ttt_board_status(const ttt_board *board, ttt_status *status);

/* Lists the legal moves, ascending, or none once the game is over. */
TTT_API ttt_error ttt_board_moves(const ttt_board *board, ttt_cell_list *moves);

/* Marks `cell` for the side to move, and passes the turn.
 * Errors: TTT_ERR_GAME_OVER, TTT_ERR_CELL, TTT_ERR_OCCUPIED,
 * TTT_ERR_FLOATING, TTT_ERR_FORBIDDEN. */
TTT_API ttt_error ttt_board_play(ttt_board *board, int cell);

/* Turns the board into the one that stands for all its images under the
 * symmetries of its game. */
TTT_API ttt_error ttt_board_canonical(ttt_board *board);

/* ---- Limits ------------------------------------------------------------- */

/* What may end a long call early. A field of zero sets no limit. Negative or
 * NaN seconds are TTT_ERR_ARGUMENT. */
typedef struct ttt_limits {
    double seconds;
    /* A search with a node limit starts from an empty table, so that the same
     * call always gives the same answer. */
    uint64_t nodes;
    /* Called on the calling thread about every 20 ms, and when a search ends.
     * Return 0 to stop; it is then not called again. */
    int (*keep_going)(void *context, uint64_t nodes, double seconds);
    void *context;
} ttt_limits;

/* ---- Counting ----------------------------------------------------------- */

/* Counts the move sequences of exactly `depth` plies, 0 or more. Finished
 * games are not continued. A game with no end has a `depth` of at most
 * TTT_MAX_CELLS. `limits` may be NULL for none.
 * Errors: TTT_ERR_STOPPED, TTT_ERR_MEMORY. */
TTT_API ttt_error ttt_perft(const ttt_board *board, int depth, const ttt_limits *limits,
                            uint64_t *count);

typedef struct ttt_tally {
    uint64_t x_wins, o_wins, draws;
} ttt_tally;

/* Finishes the game `games` times with uniformly random moves. The same `seed`
 * gives the same tally. `limits` may be NULL for none.
 * Errors: TTT_ERR_STOPPED, TTT_ERR_MEMORY. */
TTT_API ttt_error ttt_playouts(const ttt_board *board, uint64_t games, uint64_t seed,
                               const ttt_limits *limits, ttt_tally *tally);

/* ---- Engines ------------------------------------------------------------ */

/* A table of searched positions, kept between calls. */
typedef struct ttt_engine ttt_engine;

#define TTT_DEFAULT_TABLE_MB 128

/* Makes an engine whose table may grow to `table_bytes`; less than 4 KiB counts
 * as 4 KiB. The caller frees it with ttt_engine_free.
 * Errors: TTT_ERR_MEMORY. */
TTT_API ttt_error ttt_engine_new(ttt_engine **engine, size_t table_bytes);

/* Frees an engine that no call is using. NULL is allowed. */
TTT_API void ttt_engine_free(ttt_engine *engine);

/* Forgets every position. Errors: TTT_ERR_BUSY. */
TTT_API ttt_error ttt_engine_clear(ttt_engine *engine);

#define TTT_MAX_THREADS 256

/* Lets each later search use up to this many threads, the caller's among them;
 * a new engine has one. They last only as long as the call. A search under a
 * node limit, or where there are no threads to be had, uses one all the same.
 * Errors: TTT_ERR_ARGUMENT outside 1 to TTT_MAX_THREADS, TTT_ERR_BUSY. */
TTT_API ttt_error ttt_engine_set_threads(ttt_engine *engine, int threads);

/* Turns the opening book of Connect Four (6 by 7, k = 4) off with 0, or on; a
 * new engine has it on. With the book and NULL for limits, a best or perfect
 * move always keeps the outcome, even if its proof takes more than the second.
 * Errors: TTT_ERR_BUSY. */
TTT_API ttt_error ttt_engine_set_book(ttt_engine *engine, int uses_book);

/* Makes the running search, if there is one, return what it has. Call it from
 * any thread. */
TTT_API ttt_error ttt_engine_stop(ttt_engine *engine);

/* The best that a search has so far. All is 0 until it has a move. */
typedef struct ttt_progress {
    int depth;             /* in plies, though it looks further along forcing lines */
    double expected_score; /* as ttt_expected_score gives it, for the side to move */
    ttt_cell_list line;    /* the move, and the expected continuation */
} ttt_progress;

/* Call it from the `keep_going` of that engine's search, which it does not disturb. */
TTT_API ttt_error ttt_engine_progress(const ttt_engine *engine, ttt_progress *progress);

/* ---- Moves and answers ---------------------------------------------------
 *
 * In these calls `engine` may be NULL: the call then makes its own if it needs
 * one. `limits` may be NULL too, for one second, or for no limit in ttt_solve.
 * Reaching a limit is no error: the call returns what it has. With up to nine
 * cells, and on the cube of 3, every answer is exact whatever the limits.
 * Errors: TTT_ERR_MEMORY, TTT_ERR_BUSY, and from the calls that give one move,
 * TTT_ERR_GAME_OVER. */

/* For the side to move. Anything but TTT_UNKNOWN is a proof. */
typedef enum ttt_outcome { TTT_UNKNOWN = 0, TTT_LOSS = 1, TTT_DRAW = 2, TTT_WIN = 3 } ttt_outcome;

/* What a move does. It gets the first that fits. */
typedef enum ttt_reason {
    TTT_REASON_WIN = 0,        /* completes a line */
    TTT_REASON_BLOCK = 1,      /* takes a cell where the opponent would win */
    TTT_REASON_FORK = 2,       /* makes two winning cells */
    TTT_REASON_BLOCK_FORK = 3, /* takes a cell where the opponent would fork */
    TTT_REASON_THREAT = 4,     /* makes one winning cell */
    TTT_REASON_QUIET = 5
} ttt_reason;

typedef enum ttt_level {
    TTT_LEVEL_RANDOM = 0,
    TTT_LEVEL_EASY = 1,
    TTT_LEVEL_MEDIUM = 2, /* always takes a win in one */
    TTT_LEVEL_HARD = 3,   /* also answers every threat that wins within four plies */
    TTT_LEVEL_PERFECT = 4 /* as ttt_best_move, varying among equal moves */
} ttt_level;

typedef struct ttt_solution {
    ttt_outcome outcome;
    int move; /* one that keeps the outcome; -1 if that is unknown or the game is over */
    uint64_t nodes;
} ttt_solution;

typedef struct ttt_move_analysis {
    int cell;
    ttt_outcome outcome;
    int plies; /* exact, this move included; -1 for a draw or if unknown */
    int score; /* for ranking only: higher is better */
    ttt_reason reason;
} ttt_move_analysis;

typedef struct ttt_analysis {
    ttt_outcome outcome;
    int plies;                   /* exact; -1 for a draw or if unknown */
    int best_move;               /* -1 if the game is over */
    ttt_cell_list optimal_moves; /* all that keep the outcome, or none if that is not proven */
    ttt_cell_list line;          /* the expected continuation */
    int move_count;
    ttt_move_analysis moves[TTT_MAX_CELLS]; /* best first */
    uint64_t nodes;
} ttt_analysis;

/* The quickest win or the longest defence that it can prove, and otherwise the
 * move that its search rates highest. */
TTT_API ttt_error ttt_best_move(ttt_engine *engine, const ttt_board *board,
                                const ttt_limits *limits, int *cell);

/* The rule of thumb, with no search: win, else block, else take a good place.
 * It can be beaten. */
TTT_API ttt_error ttt_heuristic_move(const ttt_board *board, int *cell);

/* A move as a player of `level`, a ttt_level, might make it. Pass a new `seed`
 * for each move. */
TTT_API ttt_error ttt_choose_move(ttt_engine *engine, const ttt_board *board, int level,
                                  uint64_t seed, const ttt_limits *limits, int *cell);

/* Likewise for a `level` from 0 (random) to 1 (perfect). The five named levels
 * are 0, 0.3, 0.5, 0.7 and 1. */
TTT_API ttt_error ttt_dial_move(ttt_engine *engine, const ttt_board *board, double level,
                                uint64_t seed, const ttt_limits *limits, int *cell);

/* Proves the outcome. It needs no distances, so it is the fast way. */
TTT_API ttt_error ttt_solve(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                            ttt_solution *solution);

/* Gives every move's outcome, plies and reason, as far as the limits allow. */
TTT_API ttt_error ttt_analyze(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                              ttt_analysis *analysis);

/* Lists every move that forces a win in at most `within` plies, 1 or more, the
 * move included, ascending. It is exact, so an empty list proves that there is
 * none. `limits` may be NULL for none. Errors: also TTT_ERR_STOPPED. */
TTT_API ttt_error ttt_winning_moves(ttt_engine *engine, const ttt_board *board, int within,
                                    const ttt_limits *limits, ttt_cell_list *moves);

/* All of it is for the side that made the move. */
typedef struct ttt_move_review {
    int best_move; /* one that keeps `outcome_before`; an estimate if that is unknown */
    ttt_outcome outcome_before, outcome_after;
    int is_mistake; /* 1 if it gave up the outcome and 0 if not; -1 unless both are known */
    /* Of a game that was won: the one move with which the loser lost it for
     * good, unless he was lost from the start. It is a proof where `is_mistake`
     * is 1, and otherwise an estimate. */
    int is_turning_point;
    double expected_before, expected_after; /* as ttt_expected_score gives them */
} ttt_move_review;

/* Judges `count` moves, played from `start`, into as many `reviews`. The limits
 * are for the whole game, and NULL means one second for each move, or
 * with Connect Four's book as long as the proofs take.
 * Errors: also those of ttt_board_play. */
TTT_API ttt_error ttt_review(ttt_engine *engine, const ttt_board *start, const int *moves,
                             int count, const ttt_limits *limits, ttt_move_review *reviews);

/* From 0 to 1, a draw counting half, for a move's `outcome` and `score` in an
 * analysis. For the board itself, pass its outcome and its first move's score.
 * It is exactly 0, 0.5 or 1 for a proven outcome, and else an estimate strictly
 * between 0 and 1. */
TTT_API double ttt_expected_score(int outcome, int score);

/* cdef end */

#ifdef __cplusplus
}
#endif

#endif
