#include "engine/reasons.h"

#include "rules/ultimate.h"

/* In Ultimate a winning cell counts in any open board, since the other side must steer past it. */
static int ultimate_threats_made(const game_board *board, int cell, int player) {
    ultimate before = ttt_ultimate_of(board);
    const int side = before.side = player == TTT_O;
    ultimate after = before;
    ultimate_play(&after, small_board_of(cell), place_of(cell));
    int count = 0;
    for (unsigned boards = fatal_boards(&after, side); boards; boards &= boards - 1) {
        const int small_board = lowest_bit(boards);
        unsigned places = winning_places(&after, side, small_board);
        if (fatal_boards(&before, side) >> small_board & 1)
            places &= ~winning_places(&before, side, small_board);
        count += count_places(places);
    }
    return count;
}

/* How many winning cells `player` gains by a mark on `cell`. */
static int threats_made(const game_board *board, int cell, int player) {
    if (traits_of(board->game).ultimate)
        return ultimate_threats_made(board, cell, player);
    game_board after;
    copy_board(&after, board);
    int16_t cells[TTT_MAX_CELLS];
    int candidates, count = 0;
    if (traits_of(board->game).k_in_a_row) {
        after.cells[cell] = (uint8_t)player;
        /* The cell above is among these, so one that a falling mark brings within reach counts. */
        candidates = ttt_run_ends(board->game, after.cells, cell, player, cells);
    } else {
        after.turn = (uint8_t)player;
        ttt_play(&after, cell);
        candidates = legal_moves(&after, cells);
    }
    for (int i = 0; i < candidates; i++)
        count += wins_on(&after, cells[i], player) && !wins_on(board, cells[i], player);
    return count;
}

ttt_reason ttt_reason_for(const game_board *board, int cell) {
    const int mover = board->turn, waiter = opponent_of(mover);
    if (wins_on(board, cell, mover))
        return TTT_REASON_WIN;
    if (wins_on(board, cell, waiter))
        return TTT_REASON_BLOCK;
    const int threats = threats_made(board, cell, mover);
    if (threats > 1)
        return TTT_REASON_FORK;
    if (threats_made(board, cell, waiter) > 1)
        return TTT_REASON_BLOCK_FORK;
    return threats ? TTT_REASON_THREAT : TTT_REASON_QUIET;
}
