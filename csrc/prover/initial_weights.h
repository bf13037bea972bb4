/* The numbers that steer the prover. tools/fit_proof_numbers.c fits them, and can change no answer.
 */
#ifndef TTT_INITIAL_WEIGHTS_H
#define TTT_INITIAL_WEIGHTS_H

#include "rules/game.h"

/* A line's weight halves with each gap, as its chance in random play does. */
enum { FULL_WEIGHT = 1 << 16, SHORT_LINE = 4, OPENING_MOVES = 3 };

/* The terms of a cost's logarithm, in 256ths. Weight and promise count in FULL_WEIGHTs. */
typedef struct {
    int base, per_attacker_weight, per_defender_weight, per_best_promise, per_shortfall, per_move;
    int least, most; /* the bounds on the sum */
} proof_model;

/* For one side to move. */
typedef struct {
    /* A move's promise is the weight of the attacker's lines through it, and these: */
    int defender_share; /* of the weight of the defender's, in 256ths */
    int per_crowded_group, if_threatening;
    proof_model to_win;                         /* the mover's cost, by the most promising move */
    int per_lost_promise, per_rank, if_forcing; /* what another move adds to that */
    proof_model to_refute;                      /* the other side's cost, for each move */
    int patience; /* a move keeps its turn until it costs this many 16ths of the next best */
    /* What any move but the most promising adds to the mover's cost, by how many marks he has.
     * Every first move takes long to prove, and without this each would look cheaper than the last.
     */
    int opening[OPENING_MOVES];
} move_model;

/* Pairs are by side, the attacker first. */
typedef struct {
    int weights[2][SHORT_LINE - 1]; /* of short lines, from two gaps up */
    move_model moves[2];
    int links; /* how many to try in looking for a VCF: this one is not fitted */
} tuning;

/* The fitter defines this itself, to try other numbers. */
#ifndef tuning_of
#define tuning_of fitted_tuning
#endif

static inline const tuning *fitted_tuning(game game) {
    // clang-format off
    static const tuning flat = {
        {{30136, 10860, 4765}, {31663, 4282, 1044}},
        {{127, 1358, 1295, {4046, -143, 825, -165, -42, 5, 2791, 6041}, 4181, 135, 32,
          {-61, 1108, -90, -84, 43, 8, -906, 6144}, 63, {0, 0, 0}},
         {309, 6694, 2439, {-743, 1237, -535, -1213, 145, -4, -1374, 2259}, 4725, 101, 434,
          {2919, -442, -190, 575, 53, 11, 2559, 6144}, 21, {7680, 0, 0}}},
        16};
    static const tuning cube = {
        {{18111, 9959, 4354}, {29458, 5048, -307}},
        {{224, 790, -2429, {3278, -162, 577, -309, -15, -5, 481, 6207}, 3635, 67, -491,
          {2006, 684, -207, -285, 21, 6, -1128, 6144}, 31, {3072, 2048, 0}},
         {256, -105, -4035, {1861, 641, -640, -515, 21, 2, -1293, 6476}, 3494, 12, -63,
          {874, -365, 187, -1116, 5, 11, 33, 5838}, 43, {0, 0, 0}}},
        300};
    // clang-format on
    return traits_of(game).layered ? &cube : &flat;
}

#endif
