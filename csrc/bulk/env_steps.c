#include "bulk/env_steps.h"

#include <string.h>

#include "base/platform.h"
#include "bulk/batch.h"
#include "bulk/batch_limits.h"
#include "bulk/env_classic.h"

/* What the opponent may search for one move. A count, unlike a time, is reproducible. */
enum { OPPONENT_NODES = 2000 };

/* One game of the environment. */
typedef struct {
    game game;
    uint8_t *cells, *turn, *is_over;
    uint64_t *random_state;
} episode;

typedef struct {
    double level;
    ttt_engine *engine;
    series series;
} rival;

static game game_of(const ttt_env *env) {
    return (game){(uint8_t)env->rows, (uint8_t)env->cols, (uint8_t)env->k, (uint8_t)env->rules};
}

static int action_count(const ttt_env *env) {
    return env->cols * (env->by_columns ? 1 : env->rows);
}

static episode episode_at(const ttt_env *env, size_t number) {
    const size_t size = (size_t)cell_count(game_of(env));
    uint8_t *cells = (uint8_t *)env->games + number * (size + 2);
    return (episode){game_of(env), cells, cells + size, cells + size + 1,
                     &env->random_states[number]};
}

/* Returns the mover's reward. */
static int play_move(episode now, int cell) {
    const int mover = *now.turn, winner = ttt_winner_after(now.game, now.cells, cell, mover);
    now.cells[cell] = (uint8_t)mover;
    *now.turn = (uint8_t)opponent_of(mover);
    *now.is_over = winner || !memchr(now.cells, TTT_NOBODY, (size_t)cell_count(now.game));
    return !winner ? 0 : winner == mover ? 1 : -1;
}

static ttt_error choose_reply(episode now, rival *rival, int *cell) {
    if (rival->level == 0) { /* a random move needs none of the set-up of a search */
        int16_t moves[TTT_MAX_CELLS];
        *cell = moves[random_below(now.random_state, ttt_legal_moves(now.game, now.cells, moves))];
        return TTT_OK;
    }
    ttt_board board = {now.game.rows, now.game.cols, now.game.k, *now.turn, {0}};
    memcpy(board.cells, now.cells, (size_t)cell_count(now.game));
    const ttt_limits limits = next_in_series(&rival->series, 0, OPPONENT_NODES);
    ttt_error error = ttt_dial_move_under(now.game.rules, rival->engine, &board, rival->level,
                                          random_next(now.random_state), &limits, cell);
    return error || ttt_budget_check(&rival->series.whole) ? error : TTT_ERR_STOPPED;
}

/* Sets `reward` to the caller's. */
static ttt_error reply(episode now, rival *rival, double *reward) {
    int cell;
    ttt_error error = choose_reply(now, rival, &cell);
    if (!error)
        *reward = -play_move(now, cell);
    return error;
}

static ttt_error restart(const ttt_env *env, size_t number, rival *rival, const uint8_t *start) {
    const episode now = episode_at(env, number);
    const size_t size = (size_t)cell_count(now.game);
    *now.is_over = false;
    if (start) {
        memcpy(now.cells, start, size + 1);
        return TTT_OK;
    }
    memset(now.cells, TTT_NOBODY, size);
    *now.turn = TTT_X;
    double reward; /* always 0, as a line takes two marks */
    return opponent_starts(env, number) ? reply(now, rival, &reward) : TTT_OK;
}

static ttt_error step(const ttt_env *env, size_t number, rival *rival, int cell, double *reward) {
    const episode now = episode_at(env, number);
    if (*now.is_over) {
        *reward = 0;
        return restart(env, number, rival, NULL);
    }
    while (env->by_columns && cell >= 0 && cell < cell_count(now.game) &&
           !is_playable(now.game, now.cells, cell))
        cell += env->cols;
    if (ttt_check_move(now.game, now.cells, cell)) {
        *reward = -1;
        *now.is_over = true;
        return TTT_OK;
    }
    *reward = play_move(now, cell);
    return *now.is_over || rival->level == TTT_NO_OPPONENT ? TTT_OK : reply(now, rival, reward);
}

static void observe(const ttt_env *env, uint8_t *restrict pairs, uint8_t *restrict legal,
                    int8_t *players) {
    const game game = game_of(env);
    if (is_classic(game)) {
        ttt_classic_observe(env, pairs, legal, players);
        return;
    }
    const int size = cell_count(game), actions = action_count(env);
    for (size_t i = 0; i < env->count; i++, pairs += 2 * size, legal += actions) {
        const episode now = episode_at(env, i);
        const uint8_t mover = *now.turn, waiter = (uint8_t)opponent_of(mover);
        const uint8_t goes_on = !*now.is_over;
        for (ptrdiff_t cell = 0; cell < size; cell++) {
            const uint8_t mark = now.cells[cell];
            pairs[2 * cell] = mark == mover;
            pairs[2 * cell + 1] = mark == waiter;
        }
        for (int cell = 0; cell < actions; cell++) /* a column is open while its top cell is free */
            legal[cell] = now.cells[cell] ? 0 : goes_on;
        for (int cell = 0; variant_of(game).falls && !env->by_columns && cell < size; cell++)
            legal[cell] &= is_playable(game, now.cells, cell);
        players[i] = (int8_t)sign_of(mover);
    }
}

ttt_error ttt_env_reset(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                        uint8_t *observations, uint8_t *legal, int8_t *players,
                        const uint64_t *seeds, const uint8_t *chosen, const uint8_t *starts) {
    const classic_table *table = NULL;
    if (is_classic(game_of(env)) && !(table = ttt_classic()))
        return TTT_ERR_MEMORY;
    rival rival = {.level = env->opponent, .engine = engine};
    start_series(&rival.series, limits);
    for (size_t i = 0; i < env->count; i++) {
        if (!chosen[i])
            continue;
        if (seeds)
            env->random_states[i] = scramble(seeds[i]);
        const uint8_t *start = starts ? starts + i * (size_t)(env->rows * env->cols + 1) : NULL;
        ttt_error error = TTT_OK;
        if (table)
            ttt_classic_restart(env, table, i, start);
        else if ((error = restart(env, i, &rival, start)))
            return error;
    }
    observe(env, observations, legal, players);
    return TTT_OK;
}

/* Most steps need only this check, which compilers vectorise. */
static ALWAYS_INLINE bool are_cells(const int64_t *actions, size_t count, uint64_t last) {
    uint64_t signs = 0;
    for (size_t i = 0; i < count; i++)
        signs |= (uint64_t)actions[i] | (last - (uint64_t)actions[i]);
    return !(signs >> 63);
}

static AVX2 bool are_cells_wide(const int64_t *actions, size_t count, uint64_t last) {
    return are_cells(actions, count, last);
}

size_t ttt_env_refusal(const ttt_env *env, const int64_t *actions) {
    const uint64_t last = (uint64_t)action_count(env) - 1;
    if (ttt_has_avx2() ? are_cells_wide(actions, env->count, last)
                       : are_cells(actions, env->count, last))
        return env->count;
    const bool classic = is_classic(game_of(env));
    for (size_t i = 0; i < env->count; i++) {
        const uint64_t extra = classic ? ttt_classic_is_over(env, i) : *episode_at(env, i).is_over;
        if ((uint64_t)actions[i] + extra > last + extra)
            return i;
    }
    return env->count;
}

ttt_error ttt_env_step(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                       uint8_t *observations, uint8_t *legal, int8_t *players,
                       const int64_t *actions, double *rewards, uint8_t *ended) {
    /* Another thread may change the actions after this, so the steps take any number safely. */
    if (ttt_env_refusal(env, actions) < env->count)
        return TTT_ERR_CELL;
    if (is_classic(game_of(env))) {
        const classic_table *table = ttt_classic();
        if (!table)
            return TTT_ERR_MEMORY;
        ttt_classic_step(env, table, actions, rewards, ended);
    } else {
        rival rival = {.level = env->opponent, .engine = engine};
        start_series(&rival.series, limits);
        for (size_t i = 0; i < env->count; i++) {
            ttt_error error = step(env, i, &rival, (int)actions[i], &rewards[i]);
            if (error)
                return error;
            ended[i] = *episode_at(env, i).is_over;
        }
    }
    observe(env, observations, legal, players);
    return TTT_OK;
}
