/* Vanishing tic-tac-toe: a side's fourth mark takes its oldest one away.
 *
 * The state is the marked cells as digits, oldest first. The sides alternate in it, so it tells
 * whose turn it is as well. */
#include "base/platform.h"
#include "rules/symmetry.h"

enum { SIDE = 3, CELLS = SIDE * SIDE, KEPT_MARKS = 3 };

static ttt_error fit(game *game) {
    game->k = game->k ? game->k : SIDE;
    return game->rows == SIDE && game->cols == SIDE && game->k == SIDE ? TTT_OK : TTT_ERR_ONE_SIZE;
}

static int cell_of_age(const game_board *board, int age) { return board->state[age] - '0'; }

/* With at most one mark each, the order is known: the side to move made the older one. */
static void infer_order(game_board *board, int marks, int turn) {
    for (int cell = 0; cell < CELLS; cell++)
        if (board->cells[cell])
            board->state[marks == 2 && board->cells[cell] != turn] = (char)('0' + cell);
}

static bool is_order(const game_board *board, int marks) {
    unsigned seen = 0;
    for (int age = 0; age < marks; age++) {
        const int cell = cell_of_age(board, age);
        if (cell < 0 || cell >= CELLS || !board->cells[cell] || seen >> cell & 1 ||
            (age && board->cells[cell] == board->cells[cell_of_age(board, age - 1)]))
            return false;
        seen |= 1u << cell;
    }
    return !board->state[marks];
}

static ttt_error judge(game_board *board, int player) {
    int marks[3] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        marks[board->cells[cell]]++;
    const int all = marks[TTT_X] + marks[TTT_O], lead = marks[TTT_X] - marks[TTT_O];
    if (marks[TTT_X] > KEPT_MARKS || marks[TTT_O] > KEPT_MARKS || lead > 1 || lead < -1)
        return TTT_ERR_KEPT_MARKS;
    if (!board->state[0] && all > 2)
        return TTT_ERR_STATE_NEEDED;
    if (!board->state[0])
        infer_order(board, all, player ? player : TTT_X);
    if (!is_order(board, all))
        return TTT_ERR_STATE;
    const int turn = all      ? opponent_of(board->cells[cell_of_age(board, all - 1)])
                     : player ? player
                              : TTT_X;
    const ttt_error error = ttt_row_judge(board, turn);
    if (!error && board->turn != turn) /* the side to move has a line, so play went on after it */
        return TTT_ERR_STATE;
    return !error && !board->winner && player && player != turn ? TTT_ERR_TURN : error;
}

static int play(game_board *board, int cell) {
    int marks = 0, own = 0, oldest = 0;
    for (; board->state[marks]; marks++)
        if (board->cells[cell_of_age(board, marks)] == board->turn && !own++)
            oldest = marks;
    board->state[marks] = (char)('0' + cell);
    if (own == KEPT_MARKS) {
        board->cells[cell_of_age(board, oldest)] = TTT_NOBODY;
        memmove(&board->state[oldest], &board->state[oldest + 1], (size_t)(marks + 1 - oldest));
    }
    return ttt_row_play(board, cell);
}

/* ---- Numbering the orders: each cell is a digit from 1, among the cells that were free ---- */

enum { ORDERS = 1 + 9 * (1 + 8 * (1 + 7 * (1 + 6 * (1 + 5 * (1 + 4))))) };

static int number_of(const game_board *board) {
    int number = 0, unit = 1;
    unsigned taken = 0;
    for (int age = 0; board->state[age]; unit *= CELLS - age++) {
        const int cell = cell_of_age(board, age);
        number += unit * (1 + cell - count_bits(taken & ((1u << cell) - 1)));
        taken |= 1u << cell;
    }
    return number;
}

static void position_at(int number, game_board *board) {
    memset(board->state, 0, sizeof board->state);
    memset(board->cells, TTT_NOBODY, CELLS);
    int marks = 0;
    for (unsigned free = (1 << CELLS) - 1; number--; number /= CELLS - marks++) {
        unsigned rest = free;
        for (int skipped = number % (CELLS - marks); skipped--;)
            rest &= rest - 1;
        board->state[marks] = (char)('0' + lowest_bit(rest));
        free ^= 1u << lowest_bit(rest);
    }
    for (int age = 0; age < marks; age++)
        board->cells[cell_of_age(board, age)] = (marks - age) % 2 ? TTT_O : TTT_X;
}

const rule_set ttt_vanishing_rules = {
    .traits = {"vanishing", SIDE, SIDE, .has_state = true, .marks_leave = true},
    .fit = fit,
    .judge = judge,
    .moves = ttt_row_moves,
    .play = play,
    .winning_cells = ttt_row_winning_cells,
    .symmetry_count = ttt_flat_symmetries,
    .mirror = ttt_flat_mirror,
    .mirror_state = ttt_mirror_digits,
    .position_count = ORDERS,
    .number_of = number_of,
    .position_at = position_at,
};
