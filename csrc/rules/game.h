/* What a game is: the interface that each rule set fills in, and the board that carries it. */
#ifndef TTT_GAME_H
#define TTT_GAME_H

#include <stdbool.h>

#include "fastttt.h"

typedef struct {
    uint8_t rows, cols, k;
    uint8_t rules; /* a ttt_rules */
} game;

/* A checked position. Only its first board_bytes() need exist, and equal boards have equal bytes:
 * they are its key. */
typedef struct {
    game game;
    uint8_t turn, winner, is_over;
    char state[TTT_STATE_BYTES]; /* as in ttt_board, and zeros to its end */
    uint8_t cells[TTT_MAX_CELLS];
} game_board;

/* cdef begin */

/* What a rule set is like. Code asks for these, and never for a name. */
typedef struct ttt_traits {
    const char *name;
    int usual_rows, usual_cols;
    bool falls;       /* a mark drops to the lowest free cell of its column */
    bool line_loses;  /* whoever makes a line has lost */
    bool exact;       /* a run longer than k is no line */
    bool wraps;       /* opposite edges are joined */
    bool layered;     /* the rows are those of a cube's layers, one under another */
    bool nested;      /* the cells form nine small boards */
    bool majority;    /* when those are all closed, whoever has won more of them wins */
    bool has_state;   /* the marks and the turn do not give the position */
    bool marks_leave; /* a move may do more than add a mark. Such a game must be a table. */

    /* Claims. Each opens faster paths, and a game that makes none still gets every call. */
    bool k_in_a_row;       /* the first five traits tell all its rules: see k_in_a_row.h */
    bool any_free_cell;    /* and every free cell is a move */
    bool marks_never_hurt; /* and an extra mark is never bad for its owner */
    bool straight_lines;   /* any free cell is a move, and a straight line on a flat board wins */
    bool ultimate;         /* `nested` and `majority` tell all its rules: see ultimate.h */
} ttt_traits;

/* NULL unless `rules` is a rule set's number. They run from 0. */
const ttt_traits *ttt_traits_of(int rules);

/* cdef end */

/* A game's module. Its rules treat both sides alike, and the sides take turns. */
typedef struct {
    ttt_traits traits;
    /* Checks the size and k, and puts the default in place of a k of 0. */
    ttt_error (*fit)(game *game);
    /* Checks that play could have left the cells and the state, and sets the turn and the winner.
     * `player` is the side to move, or TTT_NOBODY to infer it. An empty state is to be inferred
     * too. */
    ttt_error (*judge)(game_board *board, int player);
    /* Lists the moves of a board that nobody has won, ascending, and returns how many there are.
     * With none, it is a draw. */
    int (*moves)(const game_board *board, int16_t *moves);
    /* Makes one of those moves for `board->turn`, which it leaves. Returns the winner, if any. */
    int (*play)(game_board *board, int cell);
    /* Lists the cells that ended a game that was won, ascending. */
    void (*winning_cells)(const game_board *board, ttt_cell_list *cells);

    /* The rest may be NULL. See symmetry.h for the first three. */
    int (*symmetry_count)(game game);
    int (*mirror)(game game, int symmetry, int cell);
    void (*mirror_state)(game game, int symmetry, char *state);
    /* A table of a game with state numbers its positions from 0. The second call sets the cells and
     * the state of one, with X to move. */
    int position_count;
    int (*number_of)(const game_board *board);
    void (*position_at)(int number, game_board *board);
    /* Who has won a small board of a nested game. */
    int (*small_winner)(const game_board *board, int small_board);
    /* Is a free cell among the moves? It spares listing them. */
    bool (*is_move)(const game_board *board, int cell);
} rule_set;

#define RULE_SET(name) extern const rule_set ttt_##name##_rules;
#include "rules/rule_sets.inc"
#undef RULE_SET

static const rule_set *const RULE_SETS[] = {
#define RULE_SET(name) &ttt_##name##_rules,
#include "rules/rule_sets.inc"
#undef RULE_SET
};

enum { RULE_SET_COUNT = sizeof RULE_SETS / sizeof *RULE_SETS };

static inline const rule_set *rules_of(game game) { return RULE_SETS[game.rules]; }

static inline ttt_traits traits_of(game game) { return rules_of(game)->traits; }

/* Checks a caller's numbers. A `k` of 0 means the default. */
ttt_error ttt_game_init(game *made, int rules, int rows, int cols, int k);

static inline bool same_game(game a, game b) {
    return a.rows == b.rows && a.cols == b.cols && a.k == b.k && a.rules == b.rules;
}

static inline int opponent_of(int player) { return TTT_X + TTT_O - player; }

static inline int cell_count(game game) { return game.rows * game.cols; }

static inline size_t board_bytes(game game) {
    return offsetof(game_board, cells) + (size_t)cell_count(game);
}

static inline bool fits_64_bits(game game) { return cell_count(game) <= 64; }

static const game CLASSIC = {3, 3, 3, TTT_PLAIN};

static inline bool is_classic(game game) { return same_game(game, CLASSIC); }

/* Strategy stealing and the prover's cuts need this. It holds too where no run can be too long. */
static inline bool marks_never_hurt(game game) {
    const ttt_traits traits = traits_of(game);
    return traits.marks_never_hurt ||
           (traits.straight_lines && game.k >= game.rows && game.k >= game.cols);
}

#endif
