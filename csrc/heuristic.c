#include "heuristic.h"

int ttt_winning_cell(const ttt_board *board, int player) {
    for (int cell = 0; cell < cell_count(board); cell++)
        if (!board->cells[cell] && ttt_completes_line(board, cell, player))
            return cell;
    return -1;
}

void ttt_line_scores(const ttt_board *board, uint64_t scores[TTT_MAX_CELLS]) {
    for (int cell = 0; cell < cell_count(board); cell++)
        scores[cell] = 0;
    line lines[MAX_LINES];
    for (int i = ttt_lines(board, lines); i-- > 0;) {
        int marks[3] = {0};
        for (int along = 0; along < board->k; along++)
            marks[board->cells[lines[i].first + along * lines[i].step]]++;
        uint64_t score = 0;
        for (int player = TTT_X; player <= TTT_O; player++)
            if (!marks[opponent_of(player)])
                score += (uint64_t)1 << 2 * marks[player];
        for (int along = 0; along < board->k; along++)
            scores[lines[i].first + along * lines[i].step] += score;
    }
}

static int best_place(const ttt_board *board) {
    /* On 3 by 3: the centre, then the corners, then the edges. */
    uint64_t scores[TTT_MAX_CELLS] = {1, 0, 1, 0, 2, 0, 1, 0, 1};
    if (!is_classic(board))
        ttt_line_scores(board, scores);
    int best = -1;
    for (int cell = 0; cell < cell_count(board); cell++)
        if (!board->cells[cell] && (best < 0 || scores[cell] > scores[best]))
            best = cell;
    return best;
}

ttt_error ttt_heuristic_move(const ttt_board *board, int *cell) {
    ttt_error error = cell ? ttt_check_unfinished(board) : TTT_ERR_ARGUMENT;
    if (error)
        return error;
    int move = ttt_winning_cell(board, board->turn);
    if (move < 0)
        move = ttt_winning_cell(board, opponent_of(board->turn));
    *cell = move < 0 ? best_place(board) : move;
    return TTT_OK;
}
