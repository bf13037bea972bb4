/* The public calls on boards. */
#include "rules/symmetry.h"

static ttt_error make_board(int rules, ttt_board *board, int rows, int cols, int k,
                            const uint8_t *cells, const char *state, int player) {
    if (!board || player < TTT_NOBODY || player > TTT_O)
        return TTT_ERR_ARGUMENT;
    game_board made = {0};
    ttt_error error = ttt_game_init(&made.game, rules, rows, cols, k);
    if (error)
        return error;
    if (cells)
        memcpy(made.cells, cells, (size_t)cell_count(made.game));
    for (int i = 0; i < TTT_STATE_BYTES && state[i]; i++)
        made.state[i] = state[i];
    if (!(error = ttt_judge(&made, player)))
        ttt_write_board(&made, board);
    return error;
}

ttt_error ttt_board_init_under(int rules, ttt_board *board, int rows, int cols, int k,
                               const uint8_t *cells, int player) {
    return make_board(rules, board, rows, cols, k, cells, "", player);
}

ttt_error ttt_board_init(ttt_board *board, int rows, int cols, int k, const uint8_t *cells,
                         int player) {
    return ttt_board_init_under(TTT_PLAIN, board, rows, cols, k, cells, player);
}

ttt_error ttt_board_parse_under(int rules, ttt_board *board, const char *notation, int k,
                                int player) {
    if (!notation)
        return TTT_ERR_ARGUMENT;
    static const char letters[] = ".XO.xo";
    uint8_t cells[TTT_MAX_CELLS];
    int count = 0, rows = 0, cols = 0;
    const char *next = notation;
    for (; *next && *next != ':'; next++) {
        if (*next == '/') {
            if (++rows == 1)
                cols = count;
            if (!cols || count != rows * cols)
                return TTT_ERR_SIZE;
            continue;
        }
        const char *letter = strchr(letters, *next);
        if (!letter)
            return TTT_ERR_MARK;
        if (count == TTT_MAX_CELLS)
            return TTT_ERR_SIZE;
        cells[count++] = (uint8_t)((letter - letters) % 3);
    }
    if (rows == 0) {
        while (rows * cols < count) {
            cols++;
            rows = ttt_traits_of(rules) && ttt_traits_of(rules)->layered ? cols * cols : cols;
        }
    } else if (count > rows * cols) {
        rows++;
    }
    if (count != rows * cols)
        return TTT_ERR_SIZE;
    return make_board(rules, board, rows, cols, k, cells, next + (*next == ':'), player);
}

ttt_error ttt_board_parse(ttt_board *board, const char *notation, int k, int player) {
    return ttt_board_parse_under(TTT_PLAIN, board, notation, k, player);
}

ttt_error ttt_board_status(const ttt_board *given, ttt_status *status) {
    game_board board;
    const ttt_error error = status ? ttt_read_board(given, &board) : TTT_ERR_ARGUMENT;
    if (error)
        return error;
    status->is_over = board.is_over;
    status->winner = board.winner;
    status->winning_cells.count = 0;
    if (board.winner)
        rules_of(board.game)->winning_cells(&board, &status->winning_cells);
    return TTT_OK;
}

ttt_error ttt_board_moves(const ttt_board *given, ttt_cell_list *moves) {
    game_board board;
    const ttt_error error = moves ? ttt_read_board(given, &board) : TTT_ERR_ARGUMENT;
    if (!error)
        moves->count = legal_moves(&board, moves->cells);
    return error;
}

ttt_error ttt_board_play(ttt_board *given, int cell) {
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error || (error = ttt_check_move(&board, cell)))
        return error;
    ttt_play(&board, cell);
    ttt_write_board(&board, given);
    return TTT_OK;
}

ttt_error ttt_board_canonical(ttt_board *given) {
    game_board board;
    const ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    ttt_make_canonical(&board);
    ttt_write_board(&board, given);
    return TTT_OK;
}
