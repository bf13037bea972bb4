/* Ultimate tic-tac-toe: nine small boards, where a move's place in its own board sends the other
 * side to the board in that place.
 *
 * The state is the digit of the small board to play in, or "any". A finished game has none. */
#include <stdlib.h>

#include "rules/symmetry.h"
#include "rules/ultimate.h"

enum { SIDE = 9 };

static ALWAYS_INLINE bool is_open(const game_board *board, int small_board) {
    const unsigned x = places_of(board, small_board, TTT_X),
                   o = places_of(board, small_board, TTT_O);
    const unsigned in_lines = (ttt_third_places[x] & x) | (ttt_third_places[o] & o);
    return !in_lines && (x | o) != ALL_PLACES;
}

static unsigned open_boards(const game_board *board) {
    unsigned open = 0;
    for (int small_board = 0; small_board < PLACES; small_board++)
        open |= (unsigned)is_open(board, small_board) << small_board;
    return open;
}

static unsigned won_boards(const game_board *board, int player) {
    unsigned won = 0;
    for (int small_board = 0; small_board < PLACES; small_board++)
        won |= (unsigned)has_three(places_of(board, small_board, player)) << small_board;
    return won;
}

static void set_active(game_board *board, int small_board) {
    memset(board->state, 0, sizeof board->state);
    if (small_board == ANY_BOARD)
        memcpy(board->state, "any", 3);
    else
        board->state[0] = (char)('0' + small_board);
}

/* Sets the state of a game that no line has ended, and returns the winner if it is over. A lone
 * open board is always named, so that a position has one spelling. */
static int send_to(game_board *board, int small_board) {
    const unsigned open = small_board != ANY_BOARD && is_open(board, small_board)
                              ? 1u << small_board
                              : open_boards(board);
    if (open) {
        set_active(board, open & (open - 1) ? ANY_BOARD : lowest_bit(open));
        return TTT_NOBODY;
    }
    memset(board->state, 0, sizeof board->state);
    const int lead = count_bits(won_boards(board, TTT_X)) - count_bits(won_boards(board, TTT_O));
    return !lead || !traits_of(board->game).majority ? TTT_NOBODY : lead > 0 ? TTT_X : TTT_O;
}

static bool is_move(const game_board *board, int cell) {
    const int small_board = small_board_of(cell);
    return board->state[0] == 'a' ? is_open(board, small_board)
                                  : board->state[0] == '0' + small_board;
}

/* Lists the free cells among three in a row, with no branch. */
static ALWAYS_INLINE int add_three(const game_board *board, int first, int16_t *cells, int count) {
    for (int cell = first; cell < first + 3; cell++) {
        cells[count] = (int16_t)cell;
        count += !board->cells[cell];
    }
    return count;
}

static int moves(const game_board *board, int16_t *cells) {
    int count = 0;
    if (board->state[0] == 'a') {
        const unsigned open = open_boards(board);
        for (int row = 0; row < SIDE; row++)
            for (unsigned band = open >> row / 3 * 3 & 7; band; band &= band - 1)
                count = add_three(board, row * SIDE + 3 * lowest_bit(band), cells, count);
    } else if (board->state[0]) {
        for (int row = 0; row < 3; row++)
            count = add_three(board, cell_in(board->state[0] - '0', 3 * row), cells, count);
    }
    return count;
}

static int play(game_board *board, int cell) {
    const int mover = board->cells[cell] = board->turn;
    if (!has_three(places_of(board, small_board_of(cell), mover)) ||
        !has_three(won_boards(board, mover)))
        return send_to(board, place_of(cell));
    memset(board->state, 0, sizeof board->state);
    return mover;
}

/* ---- Judging a board ---- */

static ttt_error fit(game *game) {
    game->k = game->k ? game->k : 3;
    return game->rows == SIDE && game->cols == SIDE && game->k == 3 ? TTT_OK : TTT_ERR_ONE_SIZE;
}

/* Judges a small board, or the nine as one, as plain tic-tac-toe with any counts. */
static ttt_error judge_nine(unsigned x, unsigned o, game_board *nine) {
    nine->game = CLASSIC;
    for (int place = 0; place < PLACES; place++)
        nine->cells[place] = (uint8_t)((x >> place & 1) * TTT_X + (o >> place & 1) * TTT_O);
    return ttt_row_judge(nine, TTT_X);
}

static ttt_error judge_small(const game_board *board, int small_board, game_board *nine) {
    return judge_nine(places_of(board, small_board, TTT_X), places_of(board, small_board, TTT_O),
                      nine);
}

/* Where the last move could have sent the side to move: small boards, and ANY_BOARD, as bits. */
static unsigned possible_sendings(const game_board *board, unsigned open) {
    const int last = opponent_of(board->turn);
    unsigned places = 0;
    for (int small_board = 0; small_board < PLACES; small_board++) {
        const unsigned marks = places_of(board, small_board, last);
        for (int place = 0;
             place < PLACES && !has_three(places_of(board, small_board, board->turn)); place++)
            places |= has_three(marks & ~(1u << place)) ? 0 : marks & 1u << place;
    }
    return (places & open) | (unsigned)(!places || places & ~open) << ANY_BOARD;
}

/* Each move sends the other side on, and a board that is open now always was. So only the side to
 * move can have been sent to one more often than he has played there, and just once. Returns that
 * board as a bit, or 0 if there is none, or -1 if play cannot have left the marks. */
static int unanswered_sending(const game_board *board, unsigned open) {
    int owed[3][PLACES] = {{0}}, found = 0;
    for (int cell = 0; cell < SQUARES; cell++) {
        const int mark = board->cells[cell];
        owed[mark ? opponent_of(mark) : TTT_NOBODY][place_of(cell)]++;
        owed[mark][small_board_of(cell)]--;
    }
    for (; open; open &= open - 1) {
        const int small_board = lowest_bit(open), times = owed[board->turn][small_board];
        if (owed[opponent_of(board->turn)][small_board] > 0 || times > !found)
            return -1;
        found |= (times > 0) << small_board;
    }
    return found;
}

/* As with the counts of marks, whoever names the player may set up any position. */
static ttt_error judge_active(game_board *board, bool is_set_up) {
    const unsigned open = open_boards(board), is_lone = !(open & (open - 1));
    const int named = !board->state[0]         ? -1
                      : board->state[0] == 'a' ? ANY_BOARD
                                               : board->state[0] - '0';
    if (named >= 0 && named != ANY_BOARD && !(open >> named & 1))
        return TTT_ERR_STATE;
    if (is_lone || (is_set_up && named >= 0)) {
        send_to(board, is_lone ? ANY_BOARD : named);
        return TTT_OK;
    }
    const int owed = unanswered_sending(board, open);
    const unsigned choices = possible_sendings(board, open) & (owed > 0 ? (unsigned)owed : ~0u);
    if (!is_set_up && (owed < 0 || !choices))
        return TTT_ERR_NOT_SENT;
    if (named >= 0)
        return choices >> named & 1 ? TTT_OK : TTT_ERR_STATE;
    if (!choices || choices & (choices - 1))
        return TTT_ERR_STATE_NEEDED;
    set_active(board, lowest_bit(choices));
    return TTT_OK;
}

static bool is_state(const char *text) {
    return !text[0] || !strcmp(text, "any") || (text[0] >= '0' && text[0] <= '8' && !text[1]);
}

static ttt_error judge(game_board *board, int player) {
    if (!is_state(board->state))
        return TTT_ERR_STATE;
    game_board nine;
    int lead = 0;
    for (int small_board = 0; small_board < PLACES; small_board++) {
        if (judge_small(board, small_board, &nine))
            return TTT_ERR_SMALL_BOARD;
        lead += count_bits(places_of(board, small_board, TTT_X)) -
                count_bits(places_of(board, small_board, TTT_O));
    }
    const ttt_error error = judge_nine(won_boards(board, TTT_X), won_boards(board, TTT_O), &nine);
    if (error || (!player && abs(lead) > 1))
        return error ? error : TTT_ERR_COUNTS;
    board->winner = nine.winner;
    board->turn = (uint8_t)(nine.winner ? nine.turn : player ? player : lead > 0 ? TTT_O : TTT_X);
    if (nine.winner) {
        memset(board->state, 0, sizeof board->state);
        return !player && (nine.winner == TTT_X ? lead < 0 : lead > 0) ? TTT_ERR_WINNER_BEHIND
                                                                       : TTT_OK;
    }
    if (open_boards(board))
        return judge_active(board, player);
    board->winner = (uint8_t)send_to(board, ANY_BOARD);
    return TTT_OK;
}

/* The lines in the small boards that make the large line, or else in all that the winner has. */
static void winning_cells(const game_board *board, ttt_cell_list *cells) {
    game_board nine;
    ttt_cell_list places;
    unsigned boards = won_boards(board, board->winner);
    judge_nine(boards, 0, &nine);
    if (nine.winner) {
        ttt_row_winning_cells(&nine, &places);
        for (boards = 0; places.count;)
            boards |= 1u << places.cells[--places.count];
    }
    bool wins[SQUARES] = {false};
    for (; boards; boards &= boards - 1) {
        judge_small(board, lowest_bit(boards), &nine);
        for (ttt_row_winning_cells(&nine, &places); places.count;)
            wins[cell_in(lowest_bit(boards), places.cells[--places.count])] = true;
    }
    cells->count = 0;
    for (int16_t cell = 0; cell < SQUARES; cell++)
        if (wins[cell])
            cells->cells[cells->count++] = cell;
}

static int small_winner(const game_board *board, int small_board) {
    return has_three(places_of(board, small_board, TTT_X))
               ? TTT_X
               : has_three(places_of(board, small_board, TTT_O)) * TTT_O;
}

#define ULTIMATE(name, by_majority)                                                                \
    {{name, SIDE, SIDE, .has_state = true, .nested = true, .majority = by_majority,                \
      .ultimate = true},                                                                           \
     fit,                                                                                          \
     judge,                                                                                        \
     moves,                                                                                        \
     play,                                                                                         \
     winning_cells,                                                                                \
     ttt_flat_symmetries,                                                                          \
     ttt_flat_mirror,                                                                              \
     ttt_mirror_digits,                                                                            \
     .small_winner = small_winner,                                                                 \
     .is_move = is_move}

const rule_set ttt_ultimate_rules = ULTIMATE("ultimate", false);
const rule_set ttt_ultimate_majority_rules = ULTIMATE("ultimate_majority", true);
