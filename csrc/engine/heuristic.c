#include "engine/heuristic.h"

#include "rules/ultimate.h"

int ttt_winning_cell(const game_board *board, int player) {
    int16_t moves[TTT_MAX_CELLS];
    for (int i = 0, count = legal_moves(board, moves); i < count; i++)
        if (ttt_winner_after(board, moves[i], player) == player)
            return moves[i];
    return -1;
}

static void score_small_boards(const game_board *board, int64_t scores[TTT_MAX_CELLS]) {
    enum { GIVES_NONE = 1 << 10, WINS_ONE = 1 << 11 }; /* above any line score of 3 by 3 */
    const ultimate at = ttt_ultimate_of(board);
    memset(scores, 0, SQUARES * sizeof *scores);
    for (unsigned boards = at.playable; boards; boards &= boards - 1) {
        const int small_board = lowest_bit(boards);
        game_board alone = {.game = CLASSIC};
        int64_t lines[TTT_MAX_CELLS];
        for (int place = 0; place < PLACES; place++)
            alone.cells[place] = board->cells[cell_in(small_board, place)];
        ttt_line_scores(&alone, lines);
        for (unsigned places = free_places(&at, small_board); places; places &= places - 1) {
            const int place = lowest_bit(places);
            ultimate next = at;
            ultimate_play(&next, small_board, place);
            scores[cell_in(small_board, place)] =
                WINS_ONE * (next.won[at.side] != at.won[at.side]) +
                GIVES_NONE * !(next.threats[next.side] & next.playable) + lines[place];
        }
    }
}

void ttt_line_scores(const game_board *board, int64_t scores[TTT_MAX_CELLS]) {
    if (traits_of(board->game).ultimate) {
        score_small_boards(board, scores);
        return;
    }
    const int k = board->game.k;
    const int64_t unit = traits_of(board->game).line_loses ? -1 : 1;
    line_weights weights;
    for (int marks = 0; marks <= k; marks++)
        weights[TTT_X][marks] = weights[TTT_O][marks] = unit * ((int64_t)1 << 2 * marks);
    ttt_weigh_cells(board, weights, scores);
}

bool ttt_is_blunder(const game_board *board, int cell) {
    const game game = board->game;
    const int waiter = opponent_of(board->turn);
    if (!traits_of(game).k_in_a_row) {
        game_board child;
        play_on_copy(&child, board, cell);
        return child.is_over ? child.winner == waiter : ttt_winning_cell(&child, waiter) >= 0;
    }
    if (traits_of(game).line_loses)
        return winner_after(board, cell);
    return traits_of(game).falls && cell >= game.cols &&
           ttt_completes_line(game, board->cells, cell - game.cols, waiter);
}

static int best_place(const game_board *board) {
    const int64_t below_any_score = INT64_MIN / 2;
    /* On 3 by 3: the centre, then the corners, then the edges. */
    static const int64_t classic_scores[] = {1, 0, 1, 0, 2, 0, 1, 0, 1};
    int64_t line_scores[TTT_MAX_CELLS], best_score = INT64_MIN;
    if (!is_classic(board->game))
        ttt_line_scores(board, line_scores);
    const int64_t *scores = is_classic(board->game) ? classic_scores : line_scores;
    int best = -1;
    for (int cell = 0; cell < cell_count(board->game); cell++) {
        if (!is_legal(board, cell))
            continue;
        int64_t score = scores[cell] + (ttt_is_blunder(board, cell) ? below_any_score : 0);
        if (score > best_score) {
            best = cell;
            best_score = score;
        }
    }
    return best;
}

int ttt_rule_of_thumb(const game_board *board) {
    int move = ttt_winning_cell(board, board->turn);
    if (move < 0 && needs_blocks(board->game))
        move = ttt_winning_cell(board, opponent_of(board->turn));
    return move < 0 ? best_place(board) : move;
}

ttt_error ttt_heuristic_move(const ttt_board *given, int *cell) {
    game_board board;
    ttt_error error = cell ? ttt_read_unfinished(given, &board) : TTT_ERR_ARGUMENT;
    if (!error)
        *cell = ttt_rule_of_thumb(&board);
    return error;
}
