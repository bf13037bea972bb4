/* Games finished with uniformly random moves. */
#include <string.h>

#include "board.h"
#include "budget.h"
#include "random.h"

/* The budget counts rounds of games, so that a 3 by 3 game is not slowed by the count. */
enum { CLASSIC_ROUND = 256, CLASSIC_SIZE = 9 };

/* ---- 3 by 3 ----
 *
 * A side is eight counters of four bits, one for each line. They start at 1, so
 * a third mark sets a counter's bit of 4. */
static const uint32_t NO_MARKS = 0x11111111u, THREE_MARKS = 0x44444444u;

typedef struct {
    uint32_t sides[2];           /* the side to move, then the other */
    uint32_t free[CLASSIC_SIZE]; /* what a mark on each free cell adds to a side */
    unsigned free_count;
} classic_start;

static classic_start count_lines(const ttt_board *board) {
    line lines[MAX_LINES];
    uint32_t adds[CLASSIC_SIZE] = {0};
    for (int i = ttt_lines(board, lines); i--;)
        for (int along = 0; along < board->k; along++)
            adds[lines[i].first + along * lines[i].step] |= 1u << 4 * i;
    classic_start start = {.sides = {NO_MARKS, NO_MARKS}};
    for (int cell = 0; cell < CLASSIC_SIZE; cell++) {
        if (board->cells[cell])
            start.sides[board->cells[cell] != board->turn] += adds[cell];
        else
            start.free[start.free_count++] = adds[cell];
    }
    return start;
}

/* Returns 1 if the side to move wins, 2 if the other does, and 0 for a draw. It fills the whole
 * board and keeps the first line, as a mispredicted early exit costs more than the extra moves. */
static inline unsigned classic_game(classic_start game, uint64_t *random_state) {
    /* A fraction of 60 bits, which picks one of at most 9! orders with a bias under 2^-41. */
    const uint64_t fraction = UINT64_MAX >> 4;
    uint64_t dice = random_next(random_state);
    uint32_t mover = game.sides[0], waiter = game.sides[1];
    unsigned won = 0; /* a bit for each ply at which its side has a line */
    for (unsigned ply = 0, left = game.free_count; left; ply++, left--) {
        dice = (dice & fraction) * left;
        uint32_t moved = mover + game.free[dice >> 60];
        game.free[dice >> 60] = game.free[left - 1];
        won |= (unsigned)((moved & THREE_MARKS) != 0) << ply;
        mover = waiter;
        waiter = moved;
    }
    unsigned first = won & (0u - won);
    return (unsigned)((first & 0x155) != 0) + 2u * ((first & 0xaa) != 0);
}

static void play_classic(const ttt_board *board, uint64_t games, uint64_t random_state,
                         budget *budget, uint64_t results[3]) {
    const classic_start start = count_lines(board);
    while (games && spend_node(budget)) {
        uint64_t round = games < CLASSIC_ROUND ? games : CLASSIC_ROUND;
        for (games -= round; round; round--)
            results[classic_game(start, &random_state)]++;
    }
}

/* ---- Any size ----
 *
 * The cells lie in a frame of empty ones, so a run of marks ends without a test of its bounds. */
enum { FRAMED_CELLS = (TTT_MAX_SIDE + 2) * (TTT_MAX_SIDE + 1) + 1 };

static inline bool is_in_line(const uint8_t *mark, int stride, int k) {
    for (int d = 0; d < DIRECTIONS; d++) {
        int step = ROW_STEP[d] * stride + COL_STEP[d], length = 1;
        for (const uint8_t *next = mark + step; *next == *mark; next += step)
            length++;
        for (const uint8_t *next = mark - step; *next == *mark; next -= step)
            length++;
        if (length >= k)
            return true;
    }
    return false;
}

static void play_any(const ttt_board *board, uint64_t games, uint64_t random_state, budget *budget,
                     uint64_t results[3]) {
    uint8_t start[FRAMED_CELLS] = {0}, cells[FRAMED_CELLS];
    int16_t free_cells[TTT_MAX_CELLS];
    int stride = board->cols + 1, free_count = 0;
    for (int cell = 0; cell < cell_count(board); cell++) {
        int framed = (cell / board->cols + 1) * stride + cell % board->cols + 1;
        if (board->cells[cell])
            start[framed] = board->cells[cell] == board->turn ? 1 : 2;
        else
            free_cells[free_count++] = (int16_t)framed;
    }
    for (; games && spend_node(budget); games--) {
        memcpy(cells, start, (size_t)((board->rows + 2) * stride + 1));
        int winner = 0;
        /* Each game shuffles the free cells further: any order is a fair start for the next. */
        for (int ply = 0; ply < free_count && !winner; ply++) {
            int pick = ply + random_below(&random_state, free_count - ply);
            int16_t cell = free_cells[pick];
            free_cells[pick] = free_cells[ply];
            free_cells[ply] = cell;
            cells[cell] = (uint8_t)(1 + ply % 2);
            if (is_in_line(&cells[cell], stride, board->k))
                winner = cells[cell];
        }
        results[winner]++;
    }
}

ttt_error ttt_playouts(const ttt_board *board, uint64_t games, uint64_t seed,
                       const ttt_limits *limits, ttt_tally *tally) {
    if (!tally || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    ttt_status status;
    ttt_error error = ttt_check(board, &status);
    if (error)
        return error;

    uint64_t results[3] = {0}; /* draws, wins of the side to move, and its losses */
    if (status.is_over) {
        results[status.winner ? 2 : 0] = games;
    } else {
        budget budget;
        ttt_budget_start(&budget, limits, NULL);
        (is_classic(board) ? play_classic : play_any)(board, games, scramble(seed), &budget,
                                                      results);
        if (budget.slice_over)
            return TTT_ERR_STOPPED;
    }
    bool x_moves = board->turn == TTT_X;
    *tally = (ttt_tally){results[x_moves ? 1 : 2], results[x_moves ? 2 : 1], results[0]};
    return TTT_OK;
}
