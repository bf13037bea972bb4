/* The vector code of csrc/bulk against its plain twins, in arrays of exactly the right size. */
#include <stdlib.h>

#include "base/random.h"
#include "bulk/batch.h"
#include "bulk/env_layout.h"
#include "engine/binding.h"
#include "expect.h"

static uint64_t dice = 1;

typedef struct {
    ttt_env env;
    uint8_t *observations, *legal;
    double *rewards;
} games;

static games start(const game_board *empty, bool by_columns, size_t count, bool as_boards) {
    games made = {
        .env = {
            .empty = empty, .opponent = TTT_NO_OPPONENT, .by_columns = by_columns, .count = count}};
    ttt_env *env = &made.env;
    const size_t bytes = ttt_env_init(env);
    EXPECT(env->layout != &ttt_board_layout);
    env->layout = as_boards ? &ttt_board_layout : env->layout;
    env->positions = calloc(count, as_boards ? board_bytes(empty->game) : bytes);
    env->players = calloc(count, 1);
    env->is_over = memset(malloc(count), true, count); /* so the first step starts them */
    made.observations = malloc(count * 2 * (size_t)cell_count(empty->game));
    made.legal = malloc(count * (size_t)action_count(env));
    made.rewards = malloc(count * sizeof *made.rewards);
    return made;
}

static void finish(games *all) {
    free(all->env.positions), free(all->env.players), free(all->env.is_over);
    free(all->observations), free(all->legal), free(all->rewards);
}

static void compare_layouts(game game, size_t count) {
    game_board empty;
    EXPECT(!ttt_pack(&empty, game.rules, game.rows, game.cols, game.k, NULL, NULL, TTT_X));
    const bool by_columns = traits_of(game).falls && count % 2;
    games both[] = {start(&empty, by_columns, count, false),
                    start(&empty, by_columns, count, true)};
    const int choices = action_count(&both[0].env);
    int64_t *actions = calloc(count, sizeof *actions);
    for (int step = 0; step < 2 * cell_count(game); step++) {
        for (games *one = both; one < both + 2; one++)
            EXPECT(!ttt_env_step(&one->env, NULL, NULL, one->observations, one->legal, actions,
                                 one->rewards));
        EXPECT(!memcmp(both[0].observations, both[1].observations,
                       count * 2 * (size_t)cell_count(game)));
        EXPECT(!memcmp(both[0].legal, both[1].legal, count * (size_t)choices));
        EXPECT(!memcmp(both[0].rewards, both[1].rewards, count * sizeof(double)));
        EXPECT(!memcmp(both[0].env.is_over, both[1].env.is_over, count));
        EXPECT(!memcmp(both[0].env.players, both[1].env.players, count));
        for (size_t i = 0; i < count; i++) { /* mostly legal */
            const uint8_t *legal = both[0].legal + i * (size_t)choices;
            int tries = choices;
            do
                actions[i] = random_below(&dice, choices);
            while (!legal[actions[i]] && tries--);
        }
    }
    finish(both), finish(both + 1), free(actions);
}

static void compare_lookups(ttt_batch_table *table, size_t count) {
    const int8_t marks[] = {1, count % 2 ? 2 : -1};
    int8_t *rows = calloc(count, TTT_TABLE_CELLS);
    for (size_t i = 0; i < count * 4; i++) /* too few marks for a line */
        rows[i / 4 * TTT_TABLE_CELLS + (size_t)random_below(&dice, TTT_TABLE_CELLS)] = marks[i % 2];
    const size_t bad_row = count % 3 ? count : count / 2;
    if (bad_row < count)
        rows[bad_row * TTT_TABLE_CELLS + count % TTT_TABLE_CELLS] = count % 4 ? 3 : -2;
    const bool has_vectors = table->use_vectors;
    ttt_batch both[2];
    for (int plainly = 0; plainly < 2; plainly++) {
        both[plainly] = (ttt_batch){TTT_BATCH_OPTIMAL,
                                    count,
                                    rows,
                                    .player = TTT_X,
                                    .answers = calloc(count, TTT_TABLE_CELLS),
                                    .done = count};
        table->use_vectors = has_vectors && !plainly;
        EXPECT(ttt_batch_look_up(table, both + plainly) ==
               (bad_row < count ? TTT_ERR_ARGUMENT : TTT_OK));
        EXPECT(both[plainly].done == bad_row);
    }
    table->use_vectors = has_vectors;
    EXPECT(!memcmp(both[0].answers, both[1].answers, count * TTT_TABLE_CELLS));
    free(rows), free(both[0].answers), free(both[1].answers);
}

int main(void) {
    static const game GAMES[] = {
        {3, 3, 3, TTT_PLAIN},   {1, 2, 2, TTT_PLAIN},    {1, 16, 8, TTT_PLAIN},
        {4, 4, 3, TTT_MISERE},  {16, 1, 2, TTT_GRAVITY}, {6, 7, 4, TTT_GRAVITY},
        {3, 6, 4, TTT_GRAVITY}, {8, 8, 5, TTT_PLAIN},    {16, 4, 4, TTT_CUBE}};
    static const size_t COUNTS[] = {1, 16, 17, 290};
    for (size_t g = 0; g < sizeof GAMES / sizeof *GAMES; g++)
        for (size_t c = 0; c < sizeof COUNTS / sizeof *COUNTS; c++)
            compare_layouts(GAMES[g], COUNTS[c]);
    static ttt_batch_table table;
    EXPECT(!ttt_batch_table_init(&table));
    for (size_t count = 1; count < 600; count += 1 + count / 40)
        compare_lookups(&table, count);
    puts("bits play as boards do, and vectors look up what plain code does");
    return 0;
}
