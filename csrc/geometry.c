/* The lines and symmetries of a board. */
#include "board.h"

static bool on_board(const ttt_board *board, int row, int col) {
    return row >= 0 && row < board->rows && col >= 0 && col < board->cols;
}

int ttt_lines(const ttt_board *board, line lines[MAX_LINES]) {
    int count = 0, reach = board->k - 1;
    for (int d = 0; d < DIRECTIONS; d++)
        for (int row = 0; row < board->rows; row++)
            for (int col = 0; col < board->cols; col++)
                if (on_board(board, row + reach * ROW_STEP[d], col + reach * COL_STEP[d]))
                    lines[count++] = (line){(int16_t)(row * board->cols + col),
                                            (int16_t)(ROW_STEP[d] * board->cols + COL_STEP[d])};
    return count;
}

/* How many marks of `player` follow (row, col) without a gap. */
static int run_length(const ttt_board *board, int player, int row, int col, int down, int right) {
    int length = 0;
    while (on_board(board, row += down, col += right) &&
           board->cells[row * board->cols + col] == player)
        length++;
    return length;
}

bool ttt_completes_line(const ttt_board *board, int cell, int player) {
    int row = cell / board->cols, col = cell % board->cols;
    for (int d = 0; d < DIRECTIONS; d++) {
        int ahead = run_length(board, player, row, col, ROW_STEP[d], COL_STEP[d]);
        int behind = run_length(board, player, row, col, -ROW_STEP[d], -COL_STEP[d]);
        if (behind + 1 + ahead >= board->k)
            return true;
    }
    return false;
}

int ttt_mirror(const ttt_board *board, int symmetry, int cell) {
    int row = cell / board->cols, col = cell % board->cols;
    if (symmetry & 1)
        col = board->cols - 1 - col;
    if (symmetry & 2)
        row = board->rows - 1 - row;
    return symmetry & 4 ? col * board->cols + row : row * board->cols + col;
}

/* Compares the board's image under `symmetry` with `cells`, as memcmp would. */
static int compare_image(const ttt_board *board, int symmetry, const uint8_t *cells) {
    int order = 0;
    for (int cell = 0; cell < cell_count(board) && !order; cell++)
        order = board->cells[ttt_mirror(board, symmetry, cell)] - cells[cell];
    return order;
}

void ttt_twin_cells(const ttt_board *board, int16_t twin[TTT_MAX_CELLS]) {
    for (int cell = 0; cell < cell_count(board); cell++)
        twin[cell] = (int16_t)cell;
    for (int symmetry = 1; symmetry < symmetry_count(board); symmetry++) {
        if (compare_image(board, symmetry, board->cells) != 0)
            continue;
        for (int cell = 0; cell < cell_count(board); cell++) {
            int image = ttt_mirror(board, symmetry, cell);
            if (image < twin[cell])
                twin[cell] = (int16_t)image;
        }
    }
}

/* The canonical board is the image whose cells sort first, with empty before X before O. */
ttt_error ttt_board_canonical(ttt_board *board) {
    ttt_status status;
    ttt_error error = ttt_check(board, &status);
    if (error)
        return error;
    const ttt_board original = *board;
    for (int symmetry = 1; symmetry < symmetry_count(board); symmetry++)
        if (compare_image(&original, symmetry, board->cells) < 0)
            for (int cell = 0; cell < cell_count(board); cell++)
                board->cells[cell] = original.cells[ttt_mirror(&original, symmetry, cell)];
    return TTT_OK;
}
