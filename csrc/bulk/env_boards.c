/* An environment's positions as packed boards, played through the game's interface. */
#include "base/random.h"
#include "bulk/batch.h"
#include "bulk/env_layout.h"

static game_board *board_at(const ttt_env *env, size_t number) {
    return (game_board *)((uint8_t *)env->positions + number * board_bytes(game_of(env)));
}

static size_t prepare_boards(ttt_env *env) { return board_bytes(game_of(env)); }

static void store_board(const ttt_env *env, size_t number, const game_board *board) {
    copy_board(board_at(env, number), board);
}

static void load_board(const ttt_env *env, size_t number, game_board *board) {
    copy_board(board, board_at(env, number));
}

static void clear_boards(const ttt_env *env, block block, const uint8_t *chosen) {
    for (size_t i = 0; i < block.count; i++)
        if (chosen[i])
            store_board(env, block.first + i, env->empty);
}

/* The cell that an action marks, or NO_CELL if it is illegal. */
static int cell_for(const ttt_env *env, const game_board *board, int action) {
    const int size = cell_count(board->game), stride = env->by_columns ? board->game.cols : size;
    for (int cell = action; cell < size; cell += stride)
        if (is_legal(board, cell))
            return cell;
    return NO_CELL;
}

static void play_boards(const ttt_env *env, block block, const uint16_t *actions, int8_t *rewards) {
    for (size_t i = 0, number = block.first; i < block.count; i++, number++) {
        rewards[i] = 0;
        if (actions[i] == NO_ACTION)
            continue;
        game_board *board = board_at(env, number);
        const int cell = cell_for(env, board, actions[i]), mover = env->players[number];
        if (cell != NO_CELL)
            ttt_play(board, cell);
        rewards[i] = (int8_t)(cell == NO_CELL ? -1 : sign_of(board->winner) * mover);
        env->players[number] = (int8_t)sign_of(board->turn);
        env->is_over[number] = cell == NO_CELL || board->is_over;
    }
}

static bool reply_on_boards(const ttt_env *env, block block, uint16_t *actions) {
    for (size_t i = 0, number = block.first; env->opponent == 0 && i < block.count; i++, number++) {
        if (actions[i] == NO_ACTION)
            continue;
        int16_t moves[TTT_MAX_CELLS];
        const int count = legal_moves(board_at(env, number), moves);
        actions[i] = action_of(env, moves[random_below(&env->random_states[number], count)]);
    }
    return env->opponent == 0;
}

static void observe_boards(const ttt_env *env, uint8_t *restrict pairs, uint8_t *restrict legal) {
    const ttt_traits traits = traits_of(game_of(env));
    const ptrdiff_t size = cell_count(game_of(env)), actions = action_count(env);
    /* Where the marks tell, a column is open while its top cell is free. */
    const bool by_marks = traits.k_in_a_row;
    const ptrdiff_t below = game_of(env).cols,
                    raised = traits.falls && !env->by_columns ? size - below : 0;
    for (size_t i = 0; i < env->count; i++, pairs += 2 * size, legal += actions) {
        const game_board *board = board_at(env, i);
        const uint8_t mover = board->turn, waiter = (uint8_t)opponent_of(mover);
        const uint8_t goes_on = !env->is_over[i], if_free = goes_on && by_marks;
        for (ptrdiff_t cell = 0; cell < size; cell++) {
            pairs[2 * cell] = board->cells[cell] == mover;
            pairs[2 * cell + 1] = board->cells[cell] == waiter;
        }
        for (ptrdiff_t cell = 0; cell < actions; cell++)
            legal[cell] = board->cells[cell] ? 0 : if_free;
        for (ptrdiff_t cell = 0; cell < raised; cell++)
            legal[cell] &= board->cells[cell + below] != TTT_NOBODY;
        int16_t moves[TTT_MAX_CELLS];
        for (int move = goes_on && !by_marks ? legal_moves(board, moves) : 0; move--;)
            legal[action_of(env, moves[move])] = true;
    }
}

const env_layout ttt_board_layout = {prepare_boards, clear_boards,    store_board,   load_board,
                                     play_boards,    reply_on_boards, observe_boards};
