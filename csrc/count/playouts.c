/* Games finished with uniformly random moves. */
#include <stdlib.h>
#include <string.h>

#include "base/budget.h"
#include "base/random.h"
#include "rules/board.h"

/* The budget counts rounds of games, so that a 3 by 3 game is not slowed by the count. */
enum { CLASSIC_ROUND = 256, CLASSIC_SIZE = 9 };

/* ---- 3 by 3 ----
 *
 * A side is eight counters of four bits, one for each line. They start at 1, so
 * a third mark sets a counter's bit of 4. */
static const uint32_t NO_MARKS = 0x11111111u, THREE_MARKS = 0x44444444u;

typedef struct {
    uint32_t sides[2];           /* the side to move, then the other */
    uint32_t free[CLASSIC_SIZE]; /* what a mark on each free cell adds to a side */
    unsigned free_count;
} classic_start;

static classic_start count_lines(const game_board *board) {
    uint32_t adds[CLASSIC_SIZE] = {0}, counter = 1;
    for (line_walk walk = {.game = CLASSIC}; next_line(&walk); counter <<= 4)
        for (int i = 0; i < CLASSIC.k; i++)
            adds[walk.line[i]] |= counter;
    classic_start start = {.sides = {NO_MARKS, NO_MARKS}};
    for (int cell = 0; cell < CLASSIC_SIZE; cell++) {
        if (board->cells[cell])
            start.sides[board->cells[cell] != board->turn] += adds[cell];
        else
            start.free[start.free_count++] = adds[cell];
    }
    return start;
}

/* Returns 1 if the side to move wins, 2 if the other does, and 0 for a draw. It fills the whole
 * board and keeps the first line, as a mispredicted early exit costs more than the extra moves. */
static inline unsigned classic_game(classic_start game, uint64_t *random_state) {
    /* A fraction of 60 bits, which picks one of at most 9! orders with a bias under 2^-41. */
    const uint64_t fraction = UINT64_MAX >> 4;
    uint64_t dice = random_next(random_state);
    uint32_t mover = game.sides[0], waiter = game.sides[1];
    unsigned won = 0; /* a bit for each ply at which its side has a line */
    for (unsigned ply = 0, left = game.free_count; left; ply++, left--) {
        dice = (dice & fraction) * left;
        uint32_t moved = mover + game.free[dice >> 60];
        game.free[dice >> 60] = game.free[left - 1];
        won |= (unsigned)((moved & THREE_MARKS) != 0) << ply;
        mover = waiter;
        waiter = moved;
    }
    unsigned first = won & (0u - won);
    return (unsigned)((first & 0x155) != 0) + 2u * ((first & 0xaa) != 0);
}

static void play_classic(const game_board *board, uint64_t games, uint64_t random_state,
                         budget *budget, uint64_t wins[3]) {
    const classic_start start = count_lines(board);
    uint64_t results[3] = {0};
    while (games && spend_node(budget)) {
        uint64_t round = games < CLASSIC_ROUND ? games : CLASSIC_ROUND;
        for (games -= round; round; round--)
            results[classic_game(start, &random_state)]++;
    }
    wins[TTT_NOBODY] = results[0];
    wins[board->turn] = results[1];
    wins[opponent_of(board->turn)] = results[2];
}

/* ---- K in a row ----
 *
 * Likewise, with a byte for each counter. */

typedef struct {
    game_board board;
    uint8_t marks[2][MAX_LINES]; /* of X and of O */
} playout;

/* Makes the move, and tells whether it made a line. */
static inline bool makes_line(playout *game, const line_index *lines, int cell) {
    game_board *board = &game->board;
    uint8_t *marks = game->marks[board->turn - TTT_X];
    const int k = board->game.k, player = board->turn;
    bool filled = false;
    for (int i = lines->first[cell], end = lines->first[cell + 1]; i < end; i++)
        filled |= ++marks[lines->through[i]] == k;
    board->cells[cell] = (uint8_t)player;
    board->turn = (uint8_t)opponent_of(player);
    return filled && (!traits_of(board->game).exact ||
                      ttt_completes_line(board->game, board->cells, cell, player));
}

/* Returns the winner. Each game shuffles the moves further: any order is a fair start. */
static int finish_game(playout *game, const line_index *lines, ttt_cell_list *moves,
                       uint64_t *random_state) {
    const game_board *board = &game->board;
    const bool falls = traits_of(board->game).falls;
    if (falls)
        moves->count = ttt_row_moves(board, moves->cells);
    for (int used = 0; used < moves->count;) {
        int16_t *pick = &moves->cells[used + random_below(random_state, moves->count - used)];
        const int16_t cell = *pick;
        if (falls && cell >= board->game.cols) {
            *pick = (int16_t)(cell - board->game.cols);
        } else {
            *pick = moves->cells[used];
            moves->cells[used++] = cell;
        }
        if (makes_line(game, lines, cell))
            return winner_by_line(board->game, board->cells[cell]);
    }
    return TTT_NOBODY;
}

static ttt_error play_by_counts(const game_board *board, uint64_t games, uint64_t random_state,
                                budget *budget, uint64_t wins[3]) {
    line_index *lines = malloc(sizeof *lines);
    if (!lines)
        return TTT_ERR_MEMORY;
    ttt_index_lines(board->game, lines);
    playout start = {.board = *board}, game;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if ((start.board.turn = board->cells[cell]))
            makes_line(&start, lines, cell);
    start.board.turn = board->turn;
    ttt_cell_list moves;
    moves.count = ttt_row_moves(board, moves.cells);
    for (; games && spend_node(budget); games--) {
        game.board = start.board;
        for (int side = 0; side < 2; side++)
            memcpy(game.marks[side], start.marks[side], (size_t)lines->count);
        wins[finish_game(&game, lines, &moves, &random_state)]++;
    }
    free(lines);
    return TTT_OK;
}

/* ---- Any game ---- */

static void play_by_moves(const game_board *start, uint64_t games, uint64_t random_state,
                          budget *budget, uint64_t wins[3]) {
    for (; games && !budget->slice_over; games--) {
        game_board board;
        int16_t moves[TTT_MAX_CELLS];
        copy_board(&board, start);
        for (int count; (count = legal_moves(&board, moves)) && spend_node(budget);)
            ttt_play(&board, moves[random_below(&random_state, count)]);
        wins[board.winner]++;
    }
}

ttt_error ttt_playouts(const ttt_board *given, uint64_t games, uint64_t seed,
                       const ttt_limits *limits, ttt_tally *tally) {
    if (!tally || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    uint64_t wins[3] = {0}; /* of nobody, X and O */
    budget budget;
    ttt_budget_start(&budget, limits, NULL);
    if (board.is_over)
        wins[board.winner] = games;
    else if (is_classic(board.game))
        play_classic(&board, games, scramble(seed), &budget, wins);
    else if (traits_of(board.game).k_in_a_row)
        error = play_by_counts(&board, games, scramble(seed), &budget, wins);
    else
        play_by_moves(&board, games, scramble(seed), &budget, wins);
    if (error || budget.slice_over)
        return error ? error : TTT_ERR_STOPPED;
    *tally = (ttt_tally){wins[TTT_X], wins[TTT_O], wins[TTT_NOBODY]};
    return TTT_OK;
}
