/* An environment's positions as bitboards, in the narrowest words that hold them. */
#include "base/random.h"
#include "base/score.h"
#include "bulk/bytes.h"
#include "bulk/env_layout.h"
#include "engine/levels.h"

enum { DOUBLINGS = 3, LONGEST_LINE = 1 << DOUBLINGS };

/* Bit `n` is cell `n`, so the cells of a line lie a stride apart. */
static void find_directions(ttt_env *env) {
    const int k = game_of(env).k;
    int direction = -1;
    for (line_walk walk = {.game = game_of(env)}; next_line(&walk); direction = walk.direction) {
        env->directions += walk.direction != direction;
        ttt_direction *way = &env->ways[env->directions - 1];
        way->line_ends |= (uint64_t)1 << walk.line[k - 1];
        for (int n = 0, length = 1; n < DOUBLINGS; n++, length = smaller(2 * length, k)) {
            way->shifts[n] = smaller(length, k - length) * (walk.line[1] - walk.line[0]);
            way->factors[n] = (uint16_t)((uint64_t)1 << way->shifts[n]);
        }
    }
}

static uint64_t all_cells(game game) { return UINT64_MAX >> (64 - cell_count(game)); }

/* The cells on which a mark needs none below it. */
static uint64_t floor_of(game game) {
    return all_cells(game) & ~(traits_of(game).falls ? all_cells(game) >> game.cols : 0);
}

/* The cells that action 0 may mean. Those of the others are the same, shifted. */
static uint64_t first_action(const ttt_env *env) {
    return env->by_columns ? all_cells(game_of(env)) / (((uint64_t)1 << game_of(env).cols) - 1) : 1;
}

static int random_bit(uint64_t bits, uint64_t *random_state) {
    for (int skipped = random_below(random_state, count_bits(bits)); skipped > 0; skipped--)
        bits &= bits - 1;
    return lowest_bit(bits);
}

#define BITS 16
#define word uint16_t
#define SIZED(name) name##_16
#include "bulk/env_bits.inc"

#define BITS 64
#define word uint64_t
#define SIZED(name) name##_64
#include "bulk/env_bits.inc"

const env_layout *ttt_bit_layout(game game) {
    const ttt_traits traits = traits_of(game);
    if (!traits.k_in_a_row || traits.exact || traits.wraps || game.k > LONGEST_LINE ||
        !fits_64_bits(game))
        return NULL;
    return &(cell_count(game) <= 16 ? layouts_16 : layouts_64)[ttt_has_avx2()];
}
