/* The course of an environment's games: seats, turns, replies and restarts. */
#include "base/random.h"
#include "bulk/batch.h"
#include "bulk/env_layout.h"
#include "bulk/series.h"

/* What the opponent may search for one move. A count, unlike a time, is reproducible. */
enum { OPPONENT_NODES = 2000 };

typedef struct {
    ttt_engine *engine;
    series series;
} rival;

static const env_layout *layout_of(const ttt_env *env) { return env->layout; }

size_t ttt_env_init(ttt_env *env) {
    const game game = game_of(env);
    if (is_table(game) && env->opponent != TTT_NO_OPPONENT && !tablebase_of(game))
        return 0;
    env->layout = ttt_bit_layout(game) ? ttt_bit_layout(game) : &ttt_board_layout;
    return layout_of(env)->prepare(env);
}

static void load_unfinished(const ttt_env *env, size_t number, game_board *board) {
    memcpy(board, env->empty, offsetof(game_board, cells));
    layout_of(env)->load(env, number, board);
    board->turn = mark_of(env->players[number]);
}

void ttt_env_boards(const ttt_env *env, uint8_t *boards) {
    const size_t bytes = board_bytes(game_of(env));
    for (size_t i = 0; i < env->count; i++) {
        game_board board;
        load_unfinished(env, i, &board);
        if (env->is_over[i])
            ttt_judge(&board, board.turn); /* for the ending, of which a forfeit has none */
        memcpy(boards + i * bytes, &board, bytes);
    }
}

/* ---- The opponent ---- */

static ttt_error search_reply(const ttt_env *env, size_t number, rival *rival, uint16_t *action) {
    game_board board;
    ttt_board given;
    load_unfinished(env, number, &board);
    ttt_write_board(&board, &given);
    const ttt_limits limits = next_in_series(&rival->series, 0, OPPONENT_NODES);
    const uint64_t seed = random_next(&env->random_states[number]);
    int cell = 0;
    const ttt_error error =
        ttt_sure_dial_move(rival->engine, &given, env->opponent, seed, &limits, &cell);
    *action = action_of(env, cell);
    return error || ttt_budget_check(&rival->series.whole) ? error : TTT_ERR_STOPPED;
}

/* Moves in the games where the caller has just done so, and in the new ones where the opponent
 * draws the first seat. Takes what it earns off `rewards`. */
static ttt_error reply(const ttt_env *env, block block, rival *rival, const uint8_t *is_new,
                       bool has_caller_moved, int8_t *rewards) {
    uint16_t actions[BLOCK_GAMES] = {0};
    int8_t earned[BLOCK_GAMES];
    for (size_t i = 0, number = block.first; i < block.count; i++, number++) {
        const bool moves = is_new[i] ? random_below(&env->random_states[number], 2)
                                     : has_caller_moved && !env->is_over[number];
        actions[i] = moves ? 0 : NO_ACTION;
    }
    ttt_error error = TTT_OK;
    if (!layout_of(env)->reply(env, block, actions))
        for (size_t i = 0; !error && i < block.count; i++)
            if (actions[i] != NO_ACTION)
                error = search_reply(env, block.first + i, rival, &actions[i]);
    if (error)
        return error;
    layout_of(env)->play(env, block, actions, earned);
    for (size_t i = 0; i < block.count; i++)
        rewards[i] = (int8_t)(rewards[i] - earned[i]);
    return TTT_OK;
}

/* ---- Resets ---- */

static ALWAYS_INLINE void restart(const ttt_env *env, block block, const uint8_t *restrict chosen) {
    int8_t *restrict players = env->players + block.first;
    uint8_t *restrict is_over = env->is_over + block.first;
    layout_of(env)->clear(env, block, chosen);
    for (size_t i = 0; i < block.count; i++) {
        const int8_t player = players[i];
        players[i] = chosen[i] ? 1 : player;
        is_over[i] &= !chosen[i];
    }
}

static ttt_error start_from(const ttt_env *env, size_t number, const uint8_t *starts) {
    const size_t bytes = board_bytes(game_of(env));
    game_board board;
    memcpy(&board, starts + number * bytes, bytes);
    const ttt_error error = ttt_judge(&board, board.turn);
    if (error)
        return error;
    layout_of(env)->store(env, number, &board);
    env->players[number] = (int8_t)sign_of(board.turn);
    env->is_over[number] = board.is_over;
    return TTT_OK;
}

ttt_error ttt_env_reset(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                        uint8_t *observations, uint8_t *legal, const uint64_t *seeds,
                        const uint8_t *chosen, const uint8_t *starts) {
    rival rival = {.engine = engine};
    start_series(&rival.series, limits);
    ttt_error error = TTT_OK;
    for (size_t first = 0; !error && first < env->count; first += BLOCK_GAMES) {
        const block block = block_at(first, env->count);
        uint8_t is_new[BLOCK_GAMES];
        memcpy(is_new, chosen + first, block.count);
        restart(env, block, is_new);
        for (size_t i = 0; seeds && i < block.count; i++)
            if (is_new[i])
                env->random_states[first + i] = scramble(seeds[first + i]);
        for (size_t i = 0; starts && !error && i < block.count; i++)
            error = is_new[i] ? start_from(env, first + i, starts) : TTT_OK;
        if (!starts && env->opponent != TTT_NO_OPPONENT)
            error = reply(env, block, &rival, is_new, false, (int8_t[BLOCK_GAMES]){0});
    }
    if (!error)
        layout_of(env)->observe(env, observations, legal);
    return error;
}

/* ---- Steps ---- */

size_t ttt_env_refusal(const ttt_env *env, const int64_t *actions) {
    size_t i = 0;
    while (i < env->count && actions[i] >= -env->is_over[i] && actions[i] < action_count(env))
        i++;
    return i;
}

/* Most steps need only this check, which compilers vectorise. */
static ALWAYS_INLINE bool are_on_the_board(const ttt_env *env, const int64_t *actions) {
    const uint64_t last = (uint64_t)action_count(env) - 1;
    uint64_t signs = 0;
    for (size_t i = 0; i < env->count; i++)
        signs |= (uint64_t)actions[i] | (last - (uint64_t)actions[i]);
    return !(signs >> 63);
}

static ALWAYS_INLINE ttt_error step_all(const ttt_env *env, rival *rival, const int64_t *given,
                                        double *restrict rewards) {
    if (!are_on_the_board(env, given) && ttt_env_refusal(env, given) < env->count)
        return TTT_ERR_CELL;
    ttt_error error = TTT_OK;
    for (size_t first = 0; !error && first < env->count; first += BLOCK_GAMES) {
        const block block = block_at(first, env->count);
        uint8_t is_new[BLOCK_GAMES];
        uint16_t actions[BLOCK_GAMES];
        int8_t earned[BLOCK_GAMES];
        for (size_t i = 0; i < block.count; i++) {
            is_new[i] = env->is_over[first + i];
            actions[i] = (uint16_t)((uint16_t)given[first + i] | (is_new[i] ? NO_ACTION : 0));
        }
        restart(env, block, is_new);
        layout_of(env)->play(env, block, actions, earned);
        if (env->opponent != TTT_NO_OPPONENT)
            error = reply(env, block, rival, is_new, true, earned);
        for (size_t i = 0; i < block.count; i++)
            rewards[first + i] = earned[i];
    }
    return error;
}

static AVX2 ttt_error step_all_avx2(const ttt_env *env, rival *rival, const int64_t *actions,
                                    double *rewards) {
    return step_all(env, rival, actions, rewards);
}

ttt_error ttt_env_step(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                       uint8_t *observations, uint8_t *legal, const int64_t *actions,
                       double *rewards) {
    rival rival = {.engine = engine};
    start_series(&rival.series, limits);
    const ttt_error error = ttt_has_avx2() ? step_all_avx2(env, &rival, actions, rewards)
                                           : step_all(env, &rival, actions, rewards);
    if (!error)
        layout_of(env)->observe(env, observations, legal);
    return error;
}
