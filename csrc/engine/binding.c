#include "engine/binding.h"

#include <stdlib.h>

#include "engine/analysis.h"
#include "engine/choice.h"
#include "engine/heuristic.h"
#include "engine/levels.h"
#include "engine/review.h"
#include "rules/symmetry.h"

/* The table's move for bare cells, or -1 if they are no unfinished game or there is no telling who
 * moves. */
static inline int small_move(game game, const uint8_t *cells, int player, uint8_t *turn) {
    const uint32_t marks = small_marks(game, cells);
    const int lead = player ? 0 : count_bits(marks & 0xffff) - count_bits(marks >> 16);
    const tablebase *table = abs(lead) > 1 ? NULL : tablebase_of(game);
    *turn = (uint8_t)(player ? player : TTT_X + (lead > 0));
    return table ? small_entry(small_at(table, marks, *turn))->best_move : -1;
}

/* A table is quicker than the rules at telling whether play goes on. */
static inline bool is_small_row_game(game game) {
    return is_table(game) && traits_of(game).k_in_a_row;
}

static inline const tablebase *table_for(const game_board *board) {
    return is_table(board->game) && !board->is_over ? tablebase_of(board->game) : NULL;
}

/* As ttt_game_init, but the commonest game costs no call. */
static inline ttt_error fit(game *made, int rules, int rows, int cols, int k) {
    *made = CLASSIC;
    const bool is_usual = rules == TTT_PLAIN && rows == 3 && cols == 3 && (k == 0 || k == 3);
    return is_usual ? TTT_OK : ttt_game_init(made, rules, rows, cols, k);
}

/* ---- Boards ---- */

ttt_error ttt_pack(void *packed, int rules, int rows, int cols, int k, const uint8_t *cells,
                   const char *state, int player) {
    game_board *board = packed;
    game game;
    const ttt_error error = fit(&game, rules, rows, cols, k);
    if (error)
        return error;
    memset(board, 0, offsetof(game_board, cells));
    board->game = game;
    board->turn = (uint8_t)(player ? player : TTT_X);
    for (int i = 0; state && i < TTT_STATE_BYTES && state[i]; i++)
        board->state[i] = state[i];
    if (!cells) {
        memset(board->cells, TTT_NOBODY, (size_t)cell_count(game));
        return traits_of(game).k_in_a_row && !board->state[0] ? TTT_OK : ttt_judge(board, player);
    }
    memcpy(board->cells, cells, (size_t)cell_count(game));
    bool is_known = is_small_row_game(game) && !board->state[0];
    for (int cell = 0; is_known && cell < cell_count(game); cell++)
        is_known = cells[cell] <= TTT_O;
    return is_known && small_move(game, cells, player, &board->turn) >= 0
               ? TTT_OK
               : ttt_judge(board, player);
}

ttt_error ttt_packed_play(void *packed, int cell) {
    game_board *board = packed;
    const ttt_error error = ttt_check_move(board, cell);
    if (error)
        return error;
    const tablebase *table = is_small_row_game(board->game) ? tablebase_of(board->game) : NULL;
    if (!table) {
        ttt_play(board, cell);
        return TTT_OK;
    }
    const small_position at = small_of(table, board);
    board->winner = (uint8_t)(table->has_line[at.mover | 1u << cell] *
                              winner_by_line(board->game, board->turn));
    board->is_over = (board->winner != TTT_NOBODY) | (small_free(at) == 1u << cell);
    place(board, cell);
    return TTT_OK;
}

int ttt_packed_move_set(const void *packed) {
    const game_board *board = packed;
    const int active = board->state[0] - '0';
    if (!traits_of(board->game).ultimate || active < 0 || active >= PLACES)
        return -1;
    return active << PLACES |
           (int)(places_of(board, active, TTT_X) | places_of(board, active, TTT_O));
}

int ttt_packed_moves(const void *packed, int16_t *moves) {
    const game_board *board = packed;
    if (board->is_over || !traits_of(board->game).any_free_cell)
        return legal_moves(board, moves);
    /* Four cells at a time and with no branch: by which of them are free, where those lie. */
    static const int16_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const uint8_t *at = board->cells;
    const int cells = cell_count(board->game);
    int count = 0, cell = 0;
    for (uint64_t four; cell + 4 <= cells; cell += 4, at += 4) {
        const uint32_t marks =
            at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
        const uint32_t free = (~(marks | marks >> 1) & 0x01010101u) * 0x10204080u >> 28;
        memcpy(&four, places[free], sizeof four);
        four += (uint64_t)cell * 0x0001000100010001u;
        memcpy(&moves[count], &four, sizeof four);
        count += counts[free];
    }
    for (; cell < cells; cell++) {
        moves[count] = (int16_t)cell;
        count += !board->cells[cell];
    }
    return count;
}

int ttt_packed_landing(const void *packed, int col) {
    const game_board *board = packed;
    const game game = board->game;
    if (!traits_of(game).falls || col < 0 || col >= game.cols)
        return -1;
    int free = 0; /* counted with no branch, since a column's height cannot be foreseen */
    for (int cell = col; cell < cell_count(game); cell += game.cols)
        free += !board->cells[cell];
    return free ? (free - 1) * game.cols + col : -1;
}

bool ttt_packed_symmetry(const void *packed, int symmetry, int16_t *images) {
    const game game = ((const game_board *)packed)->game;
    if (symmetry >= symmetry_count(game))
        return false;
    for (int cell = 0; cell < cell_count(game); cell++)
        images[cell] = (int16_t)mirror_cell(game, symmetry, cell);
    return true;
}

int ttt_packed_small_winner(const void *packed, int small_board) {
    const game_board *board = packed;
    return rules_of(board->game)->small_winner(board, small_board);
}

int ttt_packed_lines(const void *packed, int16_t *cells) {
    const game_board *board = packed;
    const size_t k = board->game.k;
    int count = 0;
    for (line_walk walk = {.game = board->game}; count < TTT_MADE_LINES && next_line(&walk);)
        if (ttt_is_made(&walk, board->cells, opponent_of(board->turn)))
            memcpy(cells + k * (size_t)count++, walk.line, k * sizeof *cells);
    return count;
}

/* ---- Answers ---- */

int ttt_packed_heuristic_move(const void *packed) {
    return ((const game_board *)packed)->is_over ? -1 : ttt_rule_of_thumb(packed);
}

int ttt_cells_best_move(int rules, int rows, int cols, int k, const uint8_t *cells,
                        const char *state, int player) {
    game_board board;
    if (fit(&board.game, rules, rows, cols, k) || !is_table(board.game))
        return -1;
    if (traits_of(board.game).k_in_a_row && !state)
        return small_move(board.game, cells, player, &board.turn);
    return ttt_pack(&board, rules, rows, cols, k, cells, state, player)
               ? -1
               : ttt_packed_best_move(&board);
}

int ttt_packed_best_move(const void *packed) {
    const tablebase *table = table_for(packed);
    return table ? tablebase_probe(table, packed)->best_move : -1;
}

int ttt_packed_dial_move(const void *packed, double level, uint64_t seed) {
    return table_for(packed) ? ttt_small_dial_move(packed, level, seed) : -1;
}

int ttt_packed_solve(const void *packed) {
    const tablebase *table = table_for(packed);
    const tablebase_entry *entry = table ? tablebase_probe(table, packed) : NULL;
    return entry ? 16 * entry->outcome + entry->best_move + 1 : -1;
}

int ttt_packed_analyze(ttt_engine *engine, const void *packed, int32_t *numbers) {
    const tablebase *table = table_for(packed);
    if (!table)
        return -1;
    ttt_analysis found;
    ttt_analyze_by_table(engine, packed, table, &found);
    int count = 0;
    numbers[count++] = found.move_count;
    numbers[count++] = found.optimal_moves.count;
    for (const ttt_move_analysis *move = found.moves; move < found.moves + found.move_count; move++)
        numbers[count++] = move->score * 65536 + larger(move->plies, 0) * 1024 +
                           (int)move->outcome * 256 + (int)move->reason * 16 + move->cell;
    for (int i = 0; i < found.optimal_moves.count; i++)
        numbers[count++] = found.optimal_moves.cells[i];
    for (int i = 0; i < found.line.count; i++)
        numbers[count++] = found.line.cells[i];
    return count;
}

ttt_error ttt_sure_best_move(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                             int *cell) {
    return ttt_find_best_move(engine, board, limits, true, cell);
}

ttt_error ttt_sure_dial_move(ttt_engine *engine, const ttt_board *board, double level,
                             uint64_t seed, const ttt_limits *limits, int *cell) {
    return ttt_find_dial_move(engine, board, level, seed, limits, true, cell);
}

ttt_error ttt_sure_review(ttt_engine *engine, const ttt_board *start, const int *moves, int count,
                          const ttt_limits *limits, ttt_move_review *reviews) {
    return ttt_find_review(engine, start, moves, count, limits, true, reviews);
}

void ttt_engine_set_depth(ttt_engine *engine, int depth) { engine->most_depth = depth; }
