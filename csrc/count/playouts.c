/* Games finished with uniformly random moves. */
#include <stdlib.h>
#include <string.h>

#include "base/budget.h"
#include "base/random.h"
#include "rules/board.h"
#include "rules/ultimate.h"

/* ---- Small boards on which any free cell is a move ----
 *
 * A game is a random order of the free cells, and the first line to be filled decides it. That
 * needs no branch, so compilers put the games of a round in the lanes of vectors. */
enum { SMALL_CELLS = 16, LANES = 64, FIRST_PLY = 2, NEVER = UINT8_MAX };
enum { PLACES_A_THROW = 8 }; /* which a fraction of 60 bits picks with a bias under 2^-31 */

/* When a cell is marked, in each game. The side to move has the even plies. */
typedef uint8_t plies[LANES];

/* Each free cell in turn takes a random place in the order of those before it. */
static void shuffle(plies *order, int count, int lanes, uint64_t *random_state) {
    uint64_t state = *random_state;
    for (int first = 1; first < count; first += PLACES_A_THROW)
        for (int lane = 0; lane < lanes; lane++) {
            uint64_t dice = random_next(&state);
            for (int i = 0; i < PLACES_A_THROW; i++) {
                dice = (dice & UINT64_MAX >> 4) * (unsigned)(first + i + 1);
                order[first + i][lane] = (uint8_t)(dice >> 60);
            }
        }
    *random_state = state;
    memset(order[0], 0, LANES);
    for (int placed = 0; placed < count; placed++) {
        plies fresh;
        for (int lane = 0; lane < LANES; lane++)
            fresh[lane] = order[placed][lane] = (uint8_t)(order[placed][lane] + FIRST_PLY);
        for (int earlier = 0; earlier < placed; earlier++)
            for (int lane = 0; lane < LANES; lane++)
                order[earlier][lane] =
                    (uint8_t)(order[earlier][lane] + (order[earlier][lane] >= fresh[lane]));
    }
}

/* Lowers `ends` to the ply that completes the line, in the games where one side fills it. */
static void note_line(plies *marked, const uint8_t *line, int k, uint8_t *restrict ends) {
    plies last, mixed = {0};
    memcpy(last, marked[line[0]], LANES);
    for (int i = 1; i < k; i++)
        for (int lane = 0; lane < LANES; lane++) {
            const uint8_t ply = marked[line[i]][lane];
            mixed[lane] |= ply ^ last[lane];
            last[lane] = ply > last[lane] ? ply : last[lane];
        }
    for (int lane = 0; lane < LANES; lane++) {
        const uint8_t end = (uint8_t)(last[lane] | -(mixed[lane] & 1)); /* NEVER if mixed */
        ends[lane] = end < ends[lane] ? end : ends[lane];
    }
}

static void play_by_orders(const game_board *board, uint64_t games, uint64_t random_state,
                           budget *budget, uint64_t wins[3]) {
    const game game = board->game;
    /* The first two rows are for the marks that each side has, and the rest for the free cells. */
    plies marked[FIRST_PLY + 1 + 2 * PLACES_A_THROW] = {{0}};
    memset(marked[1], 1, LANES);
    uint8_t row_of[SMALL_CELLS], lines[DIRECTIONS * SMALL_CELLS][SMALL_CELLS];
    int free = 0, count = 0;
    for (int cell = 0; cell < cell_count(game); cell++)
        row_of[cell] =
            (uint8_t)(board->cells[cell] ? board->cells[cell] != board->turn : FIRST_PLY + free++);
    for (line_walk walk = {.game = game}; next_line(&walk); count++)
        for (int i = 0; i < game.k; i++)
            lines[count][i] = row_of[walk.line[i]];
    while (games && spend_node(budget)) {
        const int lanes = games < LANES ? (int)games : LANES;
        plies ends;
        memset(ends, NEVER, LANES);
        shuffle(marked + FIRST_PLY, free, lanes, &random_state);
        for (int line = 0; line < count; line++)
            note_line(marked, lines[line], game.k, ends);
        uint8_t by_mover = 0, drawn = 0;
        for (int lane = 0; lane < lanes; lane++) {
            by_mover = (uint8_t)(by_mover + !(ends[lane] & 1));
            drawn = (uint8_t)(drawn + (ends[lane] == NEVER));
        }
        wins[TTT_NOBODY] += drawn;
        wins[winner_by_line(game, board->turn)] += by_mover;
        wins[winner_by_line(game, opponent_of(board->turn))] +=
            (unsigned)(lanes - by_mover - drawn);
        games -= (unsigned)lanes;
    }
}

/* ---- K in a row ----
 *
 * Each side has a count of its marks on each line. */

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

/* ---- Ultimate ---- */

/* Returns the winner. */
static inline int finish_ultimate(ultimate at, uint64_t *random_state) {
    while (at.open) {
        int board = lowest_bit(at.playable);
        const bool is_free = at.playable & (at.playable - 1);
        int pick = random_below(random_state,
                                is_free ? open_cells(&at) : count_places(free_places(&at, board)));
        for (int count; is_free && board < PLACES - 1 &&
                        pick >= (count = count_places(free_places(&at, board)));
             board++)
            pick -= count;
        ultimate_play(&at, board, nth_place(free_places(&at, board), pick));
    }
    return may_win(&at, 0) * TTT_X + may_win(&at, 1) * TTT_O;
}

static void play_ultimate(const game_board *board, uint64_t games, uint64_t random_state,
                          budget *budget, uint64_t wins[3]) {
    for (const ultimate start = ttt_ultimate_of(board); games && spend_node(budget); games--)
        wins[finish_ultimate(start, &random_state)]++;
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
    const ttt_traits traits = traits_of(board.game);
    budget budget;
    ttt_budget_start(&budget, limits, NULL);
    if (board.is_over)
        wins[board.winner] = games;
    else if (traits.any_free_cell && !traits.exact && cell_count(board.game) <= SMALL_CELLS)
        play_by_orders(&board, games, scramble(seed), &budget, wins);
    else if (traits.k_in_a_row)
        error = play_by_counts(&board, games, scramble(seed), &budget, wins);
    else if (traits_of(board.game).ultimate)
        play_ultimate(&board, games, scramble(seed), &budget, wins);
    else
        play_by_moves(&board, games, scramble(seed), &budget, wins);
    if (error || budget.slice_over)
        return error ? error : TTT_ERR_STOPPED;
    *tally = (ttt_tally){wins[TTT_X], wins[TTT_O], wins[TTT_NOBODY]};
    return TTT_OK;
}
