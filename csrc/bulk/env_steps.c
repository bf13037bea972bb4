#include "bulk/env_steps.h"

#include <string.h>

#include "base/platform.h"
#include "bulk/batch.h"
#include "bulk/batch_limits.h"
#include "bulk/env_classic.h"
#include "engine/binding.h"

/* What the opponent may search for one move. A count, unlike a time, is reproducible. */
enum { OPPONENT_NODES = 2000 };

/* One game of the environment. */
typedef struct {
    game_board *board; /* a forfeit ends it with no winner */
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

static uint8_t *record_of(const ttt_env *env, size_t number) {
    return (uint8_t *)env->games + number * (size_t)(env->rows * env->cols + 2);
}

static episode load_episode(const ttt_env *env, size_t number, game_board *board) {
    const uint8_t *record = record_of(env, number);
    const int size = env->rows * env->cols;
    memset(board, 0, offsetof(game_board, cells));
    board->game = game_of(env);
    memcpy(board->cells, record, (size_t)size);
    board->turn = record[size];
    board->is_over = record[size + 1];
    return (episode){board, &env->random_states[number]};
}

static void save_episode(const ttt_env *env, size_t number, const game_board *board) {
    uint8_t *record = record_of(env, number);
    const int size = env->rows * env->cols;
    memcpy(record, board->cells, (size_t)size);
    record[size] = board->turn;
    record[size + 1] = board->is_over;
}

/* Returns the mover's reward. */
static int play_move(episode now, int cell) {
    ttt_play(now.board, cell);
    return !now.board->winner ? 0 : now.board->winner == now.board->turn ? -1 : 1;
}

static ttt_error choose_reply(episode now, rival *rival, int *cell) {
    if (rival->level == 0) { /* a random move needs none of the set-up of a search */
        int16_t moves[TTT_MAX_CELLS];
        *cell = moves[random_below(now.random_state, legal_moves(now.board, moves))];
        return TTT_OK;
    }
    ttt_board board;
    ttt_write_board(now.board, &board);
    const ttt_limits limits = next_in_series(&rival->series, 0, OPPONENT_NODES);
    ttt_error error = ttt_dial_move(rival->engine, &board, rival->level,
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

static ttt_error restart(const ttt_env *env, size_t number, episode now, rival *rival,
                         const uint8_t *start) {
    const int turn = start ? start[env->rows * env->cols] : TTT_X;
    const ttt_error error =
        ttt_pack(now.board, env->rules, env->rows, env->cols, env->k, start, NULL, turn);
    if (error || start)
        return error;
    double reward; /* always 0, as a line takes two marks */
    return opponent_starts(env, number) ? reply(now, rival, &reward) : TTT_OK;
}

static ttt_error step(const ttt_env *env, size_t number, episode now, rival *rival, int cell,
                      double *reward) {
    if (now.board->is_over) {
        *reward = 0;
        return restart(env, number, now, rival, NULL);
    }
    while (env->by_columns && cell >= 0 && cell < env->rows * env->cols &&
           !is_legal(now.board, cell))
        cell += env->cols;
    if (ttt_check_move(now.board, cell)) {
        *reward = -1;
        now.board->is_over = true;
        return TTT_OK;
    }
    *reward = play_move(now, cell);
    return now.board->is_over || rival->level == TTT_NO_OPPONENT ? TTT_OK
                                                                 : reply(now, rival, reward);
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
        game_board board;
        const episode now = load_episode(env, i, &board);
        const uint8_t mover = now.board->turn, waiter = (uint8_t)opponent_of(mover);
        const uint8_t goes_on = !now.board->is_over;
        for (ptrdiff_t cell = 0; cell < size; cell++) {
            const uint8_t mark = now.board->cells[cell];
            pairs[2 * cell] = mark == mover;
            pairs[2 * cell + 1] = mark == waiter;
        }
        /* A column is open while its top cell is free. */
        const bool by_marks = traits_of(game).any_free_cell || env->by_columns;
        for (int cell = 0; cell < actions; cell++)
            legal[cell] = now.board->cells[cell] ? 0 : goes_on & by_marks;
        int16_t moves[TTT_MAX_CELLS];
        for (int move = by_marks ? 0 : legal_moves(now.board, moves); move--;)
            legal[moves[move]] = true;
        players[i] = (int8_t)sign_of(mover);
    }
}

ttt_error ttt_env_reset(const ttt_env *env, ttt_engine *engine, const ttt_limits *limits,
                        uint8_t *observations, uint8_t *legal, int8_t *players,
                        const uint64_t *seeds, const uint8_t *chosen, const uint8_t *starts) {
    const tablebase *table = NULL;
    if (is_classic(game_of(env)) && !(table = tablebase_of(CLASSIC)))
        return TTT_ERR_MEMORY;
    rival rival = {.level = env->opponent, .engine = engine};
    start_series(&rival.series, limits);
    for (size_t i = 0; i < env->count; i++) {
        if (!chosen[i])
            continue;
        if (seeds)
            env->random_states[i] = scramble(seeds[i]);
        const uint8_t *start = starts ? starts + i * (size_t)(env->rows * env->cols + 1) : NULL;
        if (table) {
            ttt_classic_restart(env, table, i, start);
            continue;
        }
        game_board board;
        const ttt_error error = restart(env, i, load_episode(env, i, &board), &rival, start);
        if (error)
            return error;
        save_episode(env, i, &board);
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

static AVX2 bool are_cells_avx2(const int64_t *actions, size_t count, uint64_t last) {
    return are_cells(actions, count, last);
}

size_t ttt_env_refusal(const ttt_env *env, const int64_t *actions) {
    const uint64_t last = (uint64_t)action_count(env) - 1;
    if (ttt_has_avx2() ? are_cells_avx2(actions, env->count, last)
                       : are_cells(actions, env->count, last))
        return env->count;
    const bool classic = is_classic(game_of(env));
    for (size_t i = 0; i < env->count; i++) {
        const uint64_t extra =
            classic ? ttt_classic_is_over(env, i) : record_of(env, i)[env->rows * env->cols + 1];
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
        const tablebase *table = tablebase_of(CLASSIC);
        if (!table)
            return TTT_ERR_MEMORY;
        ttt_classic_step(env, table, actions, rewards, ended);
    } else {
        rival rival = {.level = env->opponent, .engine = engine};
        start_series(&rival.series, limits);
        for (size_t i = 0; i < env->count; i++) {
            game_board board;
            ttt_error error =
                step(env, i, load_episode(env, i, &board), &rival, (int)actions[i], &rewards[i]);
            if (error)
                return error;
            save_episode(env, i, &board);
            ended[i] = board.is_over;
        }
    }
    observe(env, observations, legal, players);
    return TTT_OK;
}
