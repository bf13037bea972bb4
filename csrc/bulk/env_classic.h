/* The fast twin of env_steps.c, for plain 3 by 3. */
#ifndef TTT_ENV_CLASSIC_H
#define TTT_ENV_CLASSIC_H

#include "bulk/env.h"
#include "engine/tablebase.h"

bool ttt_classic_is_over(const ttt_env *env, size_t number);

void ttt_classic_restart(const ttt_env *env, const tablebase *table, size_t number,
                         const uint8_t *start);

void ttt_classic_step(const ttt_env *env, const tablebase *table, const int64_t *actions,
                      double *rewards, uint8_t *ended);

void ttt_classic_observe(const ttt_env *env, uint8_t *observations, uint8_t *legal,
                         int8_t *players);

#endif
