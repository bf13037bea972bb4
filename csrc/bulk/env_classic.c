/* A side is a word: nine bits of marks, and flags. The loops over all games have no branch and no
 * wider number than they need, so that compilers put eight or more games in a vector. They are
 * compiled a second time for wide ones. */
#include "bulk/env_classic.h"

#include "base/platform.h"
#include "bulk/batch_bytes.h"
#include "engine/levels.h"

enum { IS_O = 1 << 9, IS_OVER = 1 << 10 /* only for the side to move */ };
enum { CLASSIC_FULL = CELL_SETS - 1, CLASSIC_LINES = 8, BLOCK_GAMES = 256 };

typedef uint16_t side;

static side *movers_of(const ttt_env *env) { return env->games; }
static side *waiters_of(const ttt_env *env) { return movers_of(env) + env->count; }

bool ttt_classic_is_over(const ttt_env *env, size_t number) {
    return movers_of(env)[number] & IS_OVER;
}

/* Returns whether the opponent wins. */
static bool reply_classic(const ttt_env *env, const tablebase *table, size_t number) {
    const unsigned mover = movers_of(env)[number], waiter = waiters_of(env)[number];
    const unsigned moved =
        mover |
        1u << ttt_small_choose((small_position){table, mover & CLASSIC_FULL, waiter & CLASSIC_FULL},
                               env->opponent, &env->random_states[number]);
    const bool wins = table->has_line[moved & CLASSIC_FULL];
    const bool is_full = ((moved | waiter) & CLASSIC_FULL) == CLASSIC_FULL;
    movers_of(env)[number] = (side)(waiter | (wins || is_full ? IS_OVER : 0));
    waiters_of(env)[number] = (side)moved;
    return wins;
}

void ttt_classic_restart(const ttt_env *env, const tablebase *table, size_t number,
                         const uint8_t *start) {
    side sides[] = {[TTT_X] = 0, [TTT_O] = IS_O};
    for (int cell = 0; start && cell < TTT_TABLE_CELLS; cell++)
        sides[start[cell]] |= (side)(1 << cell);
    const int turn = start ? start[TTT_TABLE_CELLS] : TTT_X;
    movers_of(env)[number] = sides[turn];
    waiters_of(env)[number] = sides[opponent_of(turn)];
    if (!start && opponent_starts(env, number))
        reply_classic(env, table, number);
}

static ALWAYS_INLINE side all_if(bool condition) { return condition ? 0xffff : 0; }

static ALWAYS_INLINE side either(side mask, side chosen, side other) {
    return (side)((chosen & mask) | (other & ~mask));
}

/* 1 << cell, for the vector units that cannot shift each lane by its own amount. */
static ALWAYS_INLINE side bit_of(side cell) {
    const side low = (side)((1 + (cell & 1)) * either(all_if(cell & 2), 4, 1));
    return either(all_if(cell & 8), 256, either(all_if(cell & 4), (side)(low << 4), low));
}

static ALWAYS_INLINE void play_block(size_t count, const side *restrict lines,
                                     const int64_t *restrict actions, side *restrict movers,
                                     side *restrict waiters, double *restrict rewards,
                                     uint8_t *restrict ended) {
    side cells[BLOCK_GAMES];
    int16_t results[BLOCK_GAMES];
    for (size_t i = 0; i < count; i++)
        cells[i] = (side)actions[i];
    for (size_t i = 0; i < count; i++) {
        const side mover = movers[i], waiter = waiters[i], cell = bit_of(cells[i]);
        const side moved = mover | cell, goes_on = all_if(!(mover & IS_OVER));
        const side is_free = all_if(!((mover | waiter) & cell));
        side has_line = 0;
        for (int line = 0; line < CLASSIC_LINES; line++)
            has_line |= all_if(!(side)(lines[line] & ~moved));
        const side wins = has_line & is_free & goes_on, forfeits = (side)~is_free & goes_on;
        const side is_full = all_if((side)(moved | waiter) == (CLASSIC_FULL | IS_O));
        const side ends = wins | forfeits | is_full;
        movers[i] = (side)((either(is_free, waiter, mover) & goes_on) | (ends & IS_OVER));
        waiters[i] = either(goes_on, either(is_free, moved, waiter), IS_O);
        results[i] = (int16_t)((wins & 1) - (forfeits & 1));
        ended[i] = ends & 1;
    }
    for (size_t i = 0; i < count; i++)
        rewards[i] = results[i];
}

static ALWAYS_INLINE void play_all(const ttt_env *env, const int64_t *actions, double *rewards,
                                   uint8_t *ended) {
    side lines[CLASSIC_LINES] = {0}, *line = lines;
    for (line_walk walk = {.game = CLASSIC}; next_line(&walk); line++)
        for (int i = 0; i < CLASSIC.k; i++)
            *line |= (side)(1 << walk.line[i]);
    side *movers = movers_of(env), *waiters = waiters_of(env);
    for (size_t at = 0; at < env->count; at += BLOCK_GAMES)
        play_block(env->count - at < BLOCK_GAMES ? env->count - at : BLOCK_GAMES, lines,
                   actions + at, movers + at, waiters + at, rewards + at, ended + at);
}

static AVX2 void play_all_avx2(const ttt_env *env, const int64_t *actions, double *rewards,
                               uint8_t *ended) {
    play_all(env, actions, rewards, ended);
}

void ttt_classic_step(const ttt_env *env, const tablebase *table, const int64_t *actions,
                      double *rewards, uint8_t *ended) {
    if (ttt_has_avx2())
        play_all_avx2(env, actions, rewards, ended);
    else
        play_all(env, actions, rewards, ended);
    const side *movers = movers_of(env), *waiters = waiters_of(env);
    for (size_t i = 0; env->opponent != TTT_NO_OPPONENT && i < env->count; i++) {
        const bool is_new = !((movers[i] | waiters[i]) & CLASSIC_FULL);
        if (movers[i] & IS_OVER || (is_new && !opponent_starts(env, i)))
            continue;
        rewards[i] = -reply_classic(env, table, i);
        ended[i] = ttt_classic_is_over(env, i);
    }
}

static ALWAYS_INLINE void observe_block(size_t count, const side *restrict movers,
                                        const side *restrict waiters,
                                        uint8_t *restrict observations, uint8_t *restrict legal,
                                        int8_t *restrict players) {
    uint8_t first_four[BLOCK_GAMES], next_four[BLOCK_GAMES], last[BLOCK_GAMES][2];
    side moves[BLOCK_GAMES];
    for (size_t i = 0; i < count; i++) {
        const side mover = movers[i], waiter = waiters[i];
        first_four[i] = (uint8_t)((mover & 15) | waiter << 4);
        next_four[i] = (uint8_t)((mover >> 4 & 15) | (waiter & 15 << 4));
        last[i][0] = mover >> 8 & 1;
        last[i][1] = waiter >> 8 & 1;
        moves[i] = (side)(~(mover | waiter) & CLASSIC_FULL & all_if(!(mover & IS_OVER)));
        players[i] = (int8_t)(1 - (mover >> 8 & 2));
    }
    for (size_t i = 0; i < count;
         i++, observations += 2 * TTT_TABLE_CELLS, legal += TTT_TABLE_CELLS) {
        write_four_pairs(observations, first_four[i]);
        write_four_pairs(observations + 8, next_four[i]);
        memcpy(observations + 16, last[i], 2);
        write_cells(legal, moves[i]);
    }
}

static ALWAYS_INLINE void observe_all(const ttt_env *env, uint8_t *observations, uint8_t *legal,
                                      int8_t *players) {
    for (size_t at = 0; at < env->count; at += BLOCK_GAMES)
        observe_block(env->count - at < BLOCK_GAMES ? env->count - at : BLOCK_GAMES,
                      movers_of(env) + at, waiters_of(env) + at,
                      observations + at * 2 * TTT_TABLE_CELLS, legal + at * TTT_TABLE_CELLS,
                      players + at);
}

static AVX2 void observe_all_avx2(const ttt_env *env, uint8_t *observations, uint8_t *legal,
                                  int8_t *players) {
    observe_all(env, observations, legal, players);
}

void ttt_classic_observe(const ttt_env *env, uint8_t *observations, uint8_t *legal,
                         int8_t *players) {
    if (ttt_has_avx2())
        observe_all_avx2(env, observations, legal, players);
    else
        observe_all(env, observations, legal, players);
}
