/* The ways to hold an environment's positions: as boards, which serve any game, or
 * as bits, for a game that allows it. */
#ifndef TTT_ENV_LAYOUT_H
#define TTT_ENV_LAYOUT_H

#include "bulk/env.h"
#include "engine/tablebase.h"

/* Games are worked on in blocks that stay in the first cache. */
enum { BLOCK_GAMES = 256, NO_ACTION = UINT16_MAX };

typedef struct {
    size_t first, count;
} block;

typedef struct {
    size_t (*prepare)(ttt_env *env); /* returns a position's bytes */
    /* These three concern the marks and the state alone. */
    void (*clear)(const ttt_env *env, block block, const uint8_t *chosen);
    void (*store)(const ttt_env *env, size_t number, const game_board *board);
    void (*load)(const ttt_env *env, size_t number, game_board *board);
    /* Gives each mover's reward. Any number is safe as an action, and an illegal one loses. */
    void (*play)(const ttt_env *env, block block, const uint16_t *actions, int8_t *rewards);
    /* Chooses the opponent's actions, but for those that are NO_ACTION. False if it must search. */
    bool (*reply)(const ttt_env *env, block block, uint16_t *actions);
    void (*observe)(const ttt_env *env, uint8_t *observations, uint8_t *legal);
} env_layout;

extern const env_layout ttt_board_layout;

/* NULL if the game cannot be held as bits. */
const env_layout *ttt_bit_layout(game game);

static inline game game_of(const ttt_env *env) { return *(const game *)env->empty; }

static inline int action_count(const ttt_env *env) {
    return env->by_columns ? game_of(env).cols : cell_count(game_of(env));
}

static inline uint16_t action_of(const ttt_env *env, int cell) {
    return (uint16_t)(env->by_columns ? cell % game_of(env).cols : cell);
}

static inline block block_at(size_t first, size_t end) {
    return (block){first, end - first < BLOCK_GAMES ? end - first : BLOCK_GAMES};
}

#endif
