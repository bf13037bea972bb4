#include "rules/board.h"

static inline bool has_moves(const game_board *board) {
    int16_t moves[TTT_MAX_CELLS];
    if (traits_of(board->game).k_in_a_row)
        return memchr(board->cells, TTT_NOBODY, (size_t)cell_count(board->game));
    return traits_of(board->game).ultimate ? board->state[0]
                                           : rules_of(board->game)->moves(board, moves);
}

static inline void note_ending(game_board *board) {
    board->is_over = board->winner || !has_moves(board);
}

ttt_error ttt_judge(game_board *board, int player) {
    uint8_t highest = 0;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        highest = board->cells[cell] > highest ? board->cells[cell] : highest;
    char *const state = board->state, *const end = memchr(state, 0, TTT_STATE_BYTES);
    if (!end || (end > state && !traits_of(board->game).has_state))
        return TTT_ERR_STATE;
    memset(end, 0, (size_t)(state + TTT_STATE_BYTES - end));
    const ttt_error error =
        highest > TTT_O ? TTT_ERR_MARK : rules_of(board->game)->judge(board, player);
    if (!error)
        note_ending(board);
    return error;
}

ttt_error ttt_read_board(const ttt_board *given, game_board *board) {
    if (!given || (given->turn != TTT_X && given->turn != TTT_O))
        return TTT_ERR_ARGUMENT;
    /* A board's own k has no default, so 0 is as wrong as 1. */
    ttt_error error = ttt_game_init(&board->game, given->rules, given->rows, given->cols,
                                    given->k ? given->k : 1);
    if (error)
        return error;
    memcpy(board->state, given->state, sizeof board->state);
    memcpy(board->cells, given->cells, sizeof board->cells);
    error = ttt_judge(board, given->turn);
    return !error && board->turn != given->turn ? TTT_ERR_ARGUMENT : error;
}

ttt_error ttt_read_unfinished(const ttt_board *given, game_board *board) {
    const ttt_error error = ttt_read_board(given, board);
    return !error && board->is_over ? TTT_ERR_GAME_OVER : error;
}

void ttt_write_board(const game_board *board, ttt_board *written) {
    const game game = board->game;
    *written = (ttt_board){game.rows, game.cols, game.k, board->turn, .rules = game.rules};
    memcpy(written->state, board->state, sizeof board->state);
    memcpy(written->cells, board->cells, (size_t)cell_count(game));
}

/* ---- Moves ---- */

bool ttt_is_among_moves(const game_board *board, int cell) {
    if (rules_of(board->game)->is_move)
        return !board->cells[cell] && rules_of(board->game)->is_move(board, cell);
    int16_t moves[TTT_MAX_CELLS];
    for (int i = board->cells[cell] ? 0 : legal_moves(board, moves); i--;)
        if (moves[i] == cell)
            return true;
    return false;
}

ttt_error ttt_check_move(const game_board *board, int cell) {
    if (board->is_over)
        return TTT_ERR_GAME_OVER;
    if (cell < 0 || cell >= cell_count(board->game))
        return TTT_ERR_CELL;
    if (board->cells[cell])
        return TTT_ERR_OCCUPIED;
    if (is_legal(board, cell))
        return TTT_OK;
    return is_playable(board->game, board->cells, cell) ? TTT_ERR_FORBIDDEN : TTT_ERR_FLOATING;
}

void ttt_play(game_board *board, int cell) {
    assert(!ttt_check_move(board, cell));
    board->winner = (uint8_t)rules_of(board->game)->play(board, cell);
    board->turn = (uint8_t)opponent_of(board->turn);
    note_ending(board);
}

int ttt_winner_after(const game_board *board, int cell, int player) {
    const game game = board->game;
    if (traits_of(game).k_in_a_row)
        return ttt_completes_line(game, board->cells, cell, player) ? winner_by_line(game, player)
                                                                    : TTT_NOBODY;
    game_board child;
    copy_board(&child, board);
    child.turn = (uint8_t)player;
    return rules_of(game)->play(&child, cell);
}
