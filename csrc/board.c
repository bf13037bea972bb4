/* Making boards, judging them, and moving on them. */
#include "board.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_DEFAULT_K = 5, SHORTEST_DEFAULT_K = 3 };

static ttt_error check_size(int rows, int cols, int k) {
    if (rows < 1 || rows > TTT_MAX_SIDE || cols < 1 || cols > TTT_MAX_SIDE)
        return TTT_ERR_SIZE;
    return k < 2 || (k > rows && k > cols) ? TTT_ERR_K : TTT_OK;
}

static bool is_complete(const ttt_board *board, line candidate) {
    const uint8_t *first = &board->cells[candidate.first];
    int length = 1;
    while (*first && length < board->k && first[length * candidate.step] == *first)
        length++;
    return length == board->k;
}

/* Finds the winner, and refuses lines that play could not have left. */
static ttt_error judge_lines(const ttt_board *board, ttt_status *status) {
    line lines[MAX_LINES];
    int line_count = ttt_lines(board, lines), complete = 0;
    status->winner = TTT_NOBODY;
    status->winning_cells.count = 0;
    for (int i = 0; i < line_count; i++) {
        if (!is_complete(board, lines[i]))
            continue;
        if (complete && status->winner != board->cells[lines[i].first])
            return TTT_ERR_TWO_WINNERS;
        status->winner = board->cells[lines[i].first];
        lines[complete++] = lines[i];
    }
    if (!complete)
        return TTT_OK;

    uint8_t lines_through[TTT_MAX_CELLS] = {0};
    for (int i = 0; i < complete; i++)
        for (int along = 0; along < board->k; along++)
            lines_through[lines[i].first + along * lines[i].step]++;
    bool one_move_completes_all = false;
    for (int cell = 0; cell < cell_count(board); cell++) {
        if (lines_through[cell])
            status->winning_cells.cells[status->winning_cells.count++] = (int16_t)cell;
        one_move_completes_all |= lines_through[cell] == complete;
    }
    return one_move_completes_all ? TTT_OK : TTT_ERR_SEPARATE_LINES;
}

/* Checks the cells of a board of a good size. `marks` gets the count of each kind. */
static ttt_error judge(const ttt_board *board, ttt_status *status, int marks[3]) {
    marks[TTT_NOBODY] = marks[TTT_X] = marks[TTT_O] = 0;
    for (int cell = 0; cell < cell_count(board); cell++) {
        if (board->cells[cell] > TTT_O)
            return TTT_ERR_MARK;
        marks[board->cells[cell]]++;
    }
    ttt_error error = judge_lines(board, status);
    status->is_over = status->winner || !marks[TTT_NOBODY];
    return error;
}

ttt_error ttt_check(const ttt_board *board, ttt_status *status) {
    if (!board || (board->turn != TTT_X && board->turn != TTT_O))
        return TTT_ERR_ARGUMENT;
    int marks[3];
    ttt_error error = check_size(board->rows, board->cols, board->k);
    if (!error)
        error = judge(board, status, marks);
    return !error && status->winner == board->turn ? TTT_ERR_ARGUMENT : error;
}

ttt_error ttt_check_unfinished(const ttt_board *board) {
    ttt_status status;
    ttt_error error = ttt_check(board, &status);
    return !error && status.is_over ? TTT_ERR_GAME_OVER : error;
}

ttt_error ttt_board_init(ttt_board *board, int rows, int cols, int k, const uint8_t *cells,
                         int player) {
    if (!board || player < TTT_NOBODY || player > TTT_O)
        return TTT_ERR_ARGUMENT;
    bool default_k = k == 0;
    if (default_k) {
        k = rows < cols ? rows : cols;
        k = k < LONGEST_DEFAULT_K ? k : LONGEST_DEFAULT_K;
    }
    ttt_error error = check_size(rows, cols, k);
    if (error != TTT_ERR_SIZE && default_k && k < SHORTEST_DEFAULT_K)
        return TTT_ERR_K_NEEDED;
    if (error)
        return error;

    ttt_board made = {.rows = (uint8_t)rows, .cols = (uint8_t)cols, .k = (uint8_t)k};
    if (cells)
        memcpy(made.cells, cells, (size_t)cell_count(&made));
    ttt_status status;
    int marks[3];
    error = judge(&made, &status, marks);
    /* Lopsided counts make odd lines too, and are then the likelier cause. */
    if (!player && (!error || error == TTT_ERR_SEPARATE_LINES) &&
        abs(marks[TTT_X] - marks[TTT_O]) > 1)
        return TTT_ERR_COUNTS;
    if (error)
        return error;

    if (status.winner) {
        if (!player && marks[status.winner] < marks[opponent_of(status.winner)])
            return TTT_ERR_WINNER_BEHIND;
        player = opponent_of(status.winner);
    } else if (!player) {
        player = marks[TTT_O] < marks[TTT_X] ? TTT_O : TTT_X;
    }
    made.turn = (uint8_t)player;
    *board = made;
    return TTT_OK;
}

ttt_error ttt_board_parse(ttt_board *board, const char *notation, int k, int player) {
    if (!notation)
        return TTT_ERR_ARGUMENT;
    static const char letters[] = ".XO.xo";
    uint8_t cells[TTT_MAX_CELLS];
    int count = 0, rows = 0, cols = 0;
    for (const char *next = notation; *next; next++) {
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
        while (cols * cols < count)
            cols++;
        rows = cols;
    } else if (count > rows * cols) {
        rows++;
    }
    if (count != rows * cols)
        return TTT_ERR_SIZE;
    return ttt_board_init(board, rows, cols, k, cells, player);
}

ttt_error ttt_board_status(const ttt_board *board, ttt_status *status) {
    ttt_status found;
    ttt_error error = status ? ttt_check(board, &found) : TTT_ERR_ARGUMENT;
    if (!error)
        *status = found;
    return error;
}

void ttt_free_cells(const ttt_board *board, ttt_cell_list *cells) {
    cells->count = 0;
    for (int cell = 0; cell < cell_count(board); cell++)
        if (!board->cells[cell])
            cells->cells[cells->count++] = (int16_t)cell;
}

ttt_error ttt_board_moves(const ttt_board *board, ttt_cell_list *moves) {
    ttt_status status;
    ttt_error error = moves ? ttt_check(board, &status) : TTT_ERR_ARGUMENT;
    if (error)
        return error;
    if (status.is_over)
        moves->count = 0;
    else
        ttt_free_cells(board, moves);
    return TTT_OK;
}

ttt_error ttt_board_play(ttt_board *board, int cell) {
    ttt_error error = ttt_check_unfinished(board);
    if (error)
        return error;
    if (cell < 0 || cell >= cell_count(board))
        return TTT_ERR_CELL;
    if (board->cells[cell])
        return TTT_ERR_OCCUPIED;
    place(board, cell);
    return TTT_OK;
}
