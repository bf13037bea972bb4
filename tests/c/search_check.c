/* Checks the threat search  against plain rules, on nearly full boards of
 * every size and k. Checks too that the network, as it follows moves, agrees with a fresh look.
 *
 *     search_check BOARDS SEED */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "engine/engine.h"
#include "expect.h"
#include "prover/vct.h"
#include "search/evaluate.h"

enum { MOST_FREE_CELLS = 9 };

static uint64_t random_state;
static int forced_wins, long_forced_wins;

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

/* Negamax with nothing clever, which scores as score.h says. */
static int plain_score(game_board *board, const ttt_cell_list *free, int ply, int alpha, int beta) {
    const int mover = board->turn;
    bool can_move = false;
    for (int i = 0; i < free->count; i++) {
        if (board->cells[free->cells[i]])
            continue;
        if (ttt_completes_line(board->game, board->cells, free->cells[i], mover))
            return win_in(ply + 1);
        can_move = true;
    }
    for (int i = 0; i < free->count && alpha < beta; i++) {
        if (board->cells[free->cells[i]])
            continue;
        place(board, free->cells[i]);
        alpha = larger(alpha, -plain_score(board, free, ply + 1, -beta, -alpha));
        board->cells[free->cells[i]] = TTT_NOBODY;
        board->turn = (uint8_t)mover;
    }
    return can_move ? alpha : 0;
}

static int true_score(game_board board, int ply) {
    ttt_cell_list free;
    free.count = legal_moves(&board, free.cells);
    return plain_score(&board, &free, ply, -INFINITE_SCORE, INFINITE_SCORE);
}

/* Lays a few near lines with gaps, and fills the rest. False if too many cells stay free. */
static bool make_board(game_board *board) {
    int most = between(0, 1) ? TTT_MAX_SIDE : 7, rows = between(1, most), cols = between(4, most);
    int longer = larger(rows, cols), k = between(2, between(0, 2) ? smaller(longer, 5) : longer);
    *board = (game_board){{(uint8_t)rows, (uint8_t)cols, (uint8_t)k, TTT_PLAIN},
                          .turn = (uint8_t)between(TTT_X, TTT_O)};
    bool is_gap[TTT_MAX_CELLS] = {false};
    int cell = between(0, rows * cols - 1), gaps = 0;
    for (int tries = 0; tries < 40 && gaps < MOST_FREE_CELLS; tries++) {
        int d = between(0, DIRECTIONS - 1), back = between(0, k - 1), mark = between(TTT_X, TTT_O);
        int row = cell / cols - back * STEPS[d].row, col = cell % cols - back * STEPS[d].col;
        for (int i = 0; i <= k; i++, row += STEPS[d].row, col += STEPS[d].col) {
            int here = row * cols + col;
            if (row < 0 || row >= rows || col < 0 || col >= cols || board->cells[here] ||
                is_gap[here])
                continue;
            if (between(0, k) > 2 && !ttt_completes_line(board->game, board->cells, here, mark)) {
                board->cells[here] = (uint8_t)mark;
            } else if (gaps < MOST_FREE_CELLS) {
                is_gap[cell = here] = true;
                gaps++;
            }
        }
    }
    for (cell = 0; cell < rows * cols; cell++) {
        int mark = TTT_X + (cell % cols / 2 + cell / cols) % 2; /* which makes few lines */
        if (board->cells[cell] || is_gap[cell])
            continue;
        if (ttt_completes_line(board->game, board->cells, cell, mark))
            mark = opponent_of(mark);
        if (ttt_completes_line(board->game, board->cells, cell, mark))
            gaps++;
        else
            board->cells[cell] = (uint8_t)mark;
    }
    return gaps && gaps <= MOST_FREE_CELLS;
}

static void check_threats(ttt_engine *engine, const game_board *board, int score) {
    for (int attacker_moves = 0; attacker_moves < 2; attacker_moves++) {
        ttt_position_load(&engine->searcher.position, board);
        forced_win found = ttt_vct_win(&engine->searcher, attacker_moves, ANY_FOUR | ANY_THREE);
        if (!found.plies)
            continue;
        forced_wins++;
        long_forced_wins += found.plies > 4;
        EXPECT((attacker_moves ? score : -score) >= win_in(found.plies));
        if (attacker_moves && found.plies > 1) {
            game_board child = *board;
            place(&child, found.move);
            EXPECT(-true_score(child, 1) >= win_in(found.plies));
        }
    }
}

static void check_board(ttt_engine *engine, const game_board *board, void *context) {
    (void)context;
    int score = true_score(*board, 0);
    check_threats(engine, board, score);
}

/* Wanders up and down long lines of play, and asks the network only now and then. */
static void check_network(position *followed, position *fresh) {
    const int rows = between(0, 1) ? TTT_MAX_SIDE : between(1, TTT_MAX_SIDE);
    const int cols = between(PATTERNED_K, TTT_MAX_SIDE);
    const int k = between(0, 1) ? PATTERNED_K : between(2, larger(rows, cols));
    const int rules = between(0, 1) ? TTT_PLAIN : TTT_EXACT, pause = between(0, 12);
    game_board board = {{(uint8_t)rows, (uint8_t)cols, (uint8_t)k, (uint8_t)rules}, .turn = TTT_X};
    ttt_position_load(followed, &board);
    for (int step = 0; step < 400; step++) {
        const int cell = between(0, rows * cols - 1);
        if (followed->ply == MAX_PLY || (followed->ply && !between(0, 3))) {
            take_back(&board, followed->now->last_move);
            ttt_position_undo(followed);
        } else if (!board.cells[cell] && !winner_after(&board, cell)) {
            place(&board, cell);
            ttt_position_play(followed, cell);
        }
        if (!between(0, pause)) {
            ttt_position_load(fresh, &board);
            EXPECT(ttt_evaluate(followed) == ttt_evaluate(fresh));
            EXPECT(!memcmp(followed->network.totals[followed->ply], fresh->network.totals[0],
                           sizeof fresh->network.totals[0]));
        }
    }
}

int main(int argc, char **argv) {
    static position fresh;
    ttt_engine *engine;
    if (argc != 3 || ttt_engine_new(&engine, 1 << 20))
        return 2;
    random_state = scramble(strtoull(argv[2], NULL, 10));
    for (int boards = atoi(argv[1]); boards > 0; boards--) {
        game_board board;
        while (!make_board(&board))
            continue;
        ttt_engine_run(engine, &board, NULL, check_board, NULL);
        if (boards % 50 == 0)
            check_network(&engine->searcher.position, &fresh);
    }
    ttt_engine_free(engine);
    EXPECT(long_forced_wins > 0);
    printf("%d forced wins, %d of them long\n", forced_wins, long_forced_wins);
    return 0;
}
