#include "rules/k_in_a_row.h"

#include <stdlib.h>
#include <string.h>

#include "base/score.h"

enum { LONGEST_DEFAULT_K = 5, SHORTEST_DEFAULT_K = 3, GRAVITY_K = 4 };

ttt_error ttt_row_fit(game *game) {
    const ttt_traits traits = traits_of(*game);
    const int rows = game->rows, cols = game->cols;
    const int shorter = smaller(rows, cols), longer = larger(rows, cols);
    int k = game->k;
    if (k == 0 && !traits.falls && !traits.layered && shorter < SHORTEST_DEFAULT_K)
        return TTT_ERR_K_NEEDED;
    if (k == 0)
        k = traits.falls ? smaller(longer, GRAVITY_K) : smaller(shorter, LONGEST_DEFAULT_K);
    if (traits.layered && (cols < 3 || rows != cols * cols || k != cols))
        return TTT_ERR_CUBE_SIZE;
    if (k < 2 || k > longer)
        return TTT_ERR_K;
    game->k = (uint8_t)k;
    return traits.wraps && k > shorter ? TTT_ERR_TORUS_K : TTT_OK;
}

/* ---- Judging a board ---- */

bool ttt_is_made(const line_walk *walk, const uint8_t *cells, int player) {
    const int k = walk->game.k;
    for (int i = 0; i < k; i++)
        if (cells[walk->line[i]] != player)
            return false;
    const int before = walk->line[-1], after = walk->line[k];
    return !traits_of(walk->game).exact || ((before == NO_CELL || cells[before] != player) &&
                                            (after == NO_CELL || cells[after] != player));
}

/* Adds to each cell the number of the player's lines through it, and returns how many there are. */
static int count_made_lines(game game, const uint8_t *cells, int player, uint8_t *through) {
    int count = 0;
    for (line_walk walk = {.game = game}; next_line(&walk);) {
        if (!ttt_is_made(&walk, cells, player))
            continue;
        count++;
        for (int i = 0; i < game.k; i++)
            through[walk.line[i]]++;
    }
    return count;
}

void ttt_row_winning_cells(const game_board *board, ttt_cell_list *found) {
    const game game = board->game;
    uint8_t through[TTT_MAX_CELLS] = {0};
    count_made_lines(game, board->cells, opponent_of(board->turn), through);
    found->count = 0;
    for (int cell = 0; cell < cell_count(game); cell++)
        if (through[cell])
            found->cells[found->count++] = (int16_t)cell;
}

/* One move must have made all the player's lines, on a board where the game was still on. */
static ttt_error check_last_move(game game, const uint8_t *cells, int player) {
    const ttt_traits traits = traits_of(game);
    uint8_t through[TTT_MAX_CELLS] = {0}, before[TTT_MAX_CELLS];
    const int lines = count_made_lines(game, cells, player, through);
    ttt_error error = TTT_ERR_SEPARATE_LINES;
    for (int cell = 0; cell < cell_count(game) && error; cell++) {
        if (through[cell] != lines)
            continue;
        if (traits.falls && cell >= game.cols && cells[cell - game.cols]) {
            error = TTT_ERR_BURIED_LINE;
        } else if (traits.exact) { /* the move may have spoilt a line by making it longer */
            memcpy(before, cells, (size_t)cell_count(game));
            before[cell] = TTT_NOBODY;
            error = ttt_has_line(game, before, player) ? error : TTT_OK;
        } else {
            error = TTT_OK;
        }
    }
    return error;
}

static ttt_error check_support(game game, const uint8_t *cells) {
    const int count = cell_count(game) - game.cols;
    const uint8_t *below = cells + game.cols;
    uint8_t floats = false, would_float_if_turned = false;
    for (int cell = 0; cell < count; cell++) {
        floats |= (cells[cell] != 0) & !below[cell];
        would_float_if_turned |= (below[cell] != 0) & !cells[cell];
    }
    return !floats ? TTT_OK : would_float_if_turned ? TTT_ERR_FLOATING : TTT_ERR_UPSIDE_DOWN;
}

ttt_error ttt_row_judge(game_board *board, int player) {
    const game game = board->game;
    const uint8_t *cells = board->cells;
    int x_marks = 0, o_marks = 0;
    for (int cell = 0; cell < cell_count(game); cell++) {
        x_marks += cells[cell] == TTT_X;
        o_marks += cells[cell] == TTT_O;
    }
    ttt_error error = traits_of(game).falls ? check_support(game, cells) : TTT_OK;
    if (error)
        return error;
    const bool x_line = x_marks >= game.k && ttt_has_line(game, cells, TTT_X);
    const bool o_line = o_marks >= game.k && ttt_has_line(game, cells, TTT_O);
    if (x_line && o_line)
        return TTT_ERR_TWO_WINNERS;
    /* Lopsided counts make odd lines too, and are then the likelier cause. */
    if (!player && abs(x_marks - o_marks) > 1)
        return TTT_ERR_COUNTS;
    if (!x_line && !o_line) {
        board->turn = (uint8_t)(player ? player : o_marks < x_marks ? TTT_O : TTT_X);
        board->winner = TTT_NOBODY;
        return TTT_OK;
    }
    const int maker = x_line ? TTT_X : TTT_O;
    if ((error = check_last_move(game, cells, maker)))
        return error;
    if (!player && (x_line ? x_marks < o_marks : o_marks < x_marks))
        return TTT_ERR_WINNER_BEHIND;
    board->turn = (uint8_t)opponent_of(maker);
    board->winner = (uint8_t)winner_by_line(game, maker);
    return TTT_OK;
}

/* ---- Moves ---- */

int ttt_row_moves(const game_board *board, int16_t *moves) {
    const game game = board->game;
    int count = 0;
    for (int cell = 0; cell < cell_count(game); cell++)
        if (is_playable(game, board->cells, cell))
            moves[count++] = (int16_t)cell;
    return count;
}

int ttt_row_play(game_board *board, int cell) {
    board->cells[cell] = board->turn;
    return ttt_completes_line(board->game, board->cells, cell, board->turn)
               ? winner_by_line(board->game, board->turn)
               : TTT_NOBODY;
}
