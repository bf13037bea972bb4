/* ttt_winning_moves: one exact question for the position, and then one for each move. */
#include "engine/bounds.h"
#include "engine/tablebase.h"
#include "rules/symmetry.h"

typedef struct {
    int within;
    bool is_whole;
    ttt_cell_list wins;
} wins_request;

static void winning_moves_task(ttt_engine *engine, const game_board *board, void *context) {
    wins_request *request = context;
    const verdict any = ttt_wins_within(engine, board, board->turn, request->within);
    request->is_whole = any != UNDECIDED;
    if (any != ATTACKER_WINS)
        return;
    int16_t moves[TTT_MAX_CELLS], twin[TTT_MAX_CELLS];
    verdict verdicts[TTT_MAX_CELLS];
    ttt_twin_cells(board, twin);
    for (int i = 0, count = legal_moves(board, moves); i < count && request->is_whole; i++) {
        const int16_t cell = moves[i];
        if (twin[cell] == cell) {
            game_board child;
            play_on_copy(&child, board, cell);
            verdicts[cell] = ttt_wins_within(engine, &child, board->turn, request->within - 1);
        }
        request->is_whole = verdicts[twin[cell]] != UNDECIDED;
        if (verdicts[twin[cell]] == ATTACKER_WINS)
            request->wins.cells[request->wins.count++] = cell;
    }
}

static void look_up_wins(const tablebase *table, const game_board *board, wins_request *request) {
    int16_t moves[TTT_TABLE_CELLS];
    for (int i = 0, count = legal_moves(board, moves); i < count; i++) {
        const int score = tablebase_move_score(table, board, moves[i]);
        if (score > 0 && plies_of(score) <= request->within)
            request->wins.cells[request->wins.count++] = moves[i];
    }
}

ttt_error ttt_winning_moves(ttt_engine *engine, const ttt_board *given, int within,
                            const ttt_limits *limits, ttt_cell_list *moves) {
    if (!moves || within < 1 || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    wins_request request = {.within = within, .is_whole = true};
    if (is_table(board.game)) {
        const tablebase *table = tablebase_of(board.game);
        if (!table)
            return TTT_ERR_MEMORY;
        look_up_wins(table, &board, &request);
    } else if (!board.is_over) {
        error = ttt_engine_run(engine, &board, limits, winning_moves_task, &request);
    }
    if (error || !request.is_whole)
        return error ? error : TTT_ERR_STOPPED;
    *moves = request.wins;
    return TTT_OK;
}
