/* Fits the weights that order the Connect Four solver's moves, to the nodes that it takes on random
 * positions (SPSA). It goes on from the present weights.
 *
 *     fit_connect4 POSITIONS SEED > weights.inc */
#include <math.h>

#include "base/random.h"

#define WEIGHTS_VARY
#include "connect4.h"

enum { LEAST_NODES = 2000, MOST_NODES = 40000, TURNS = 2 };
static const double NUDGE = 0.3, RATE = 0.035, LEAST_SCALE = 80;

static uint64_t random_state;
static double weights[ROLES][FEATURES], scales[FEATURES];

static bits random_move(bits moves) {
    for (int skipped = random_below(&random_state, size_of(moves)); skipped; skipped--)
        moves = rest_of(moves);
    return first_of(moves);
}

/* False if the game is all but over. Half of the questions are about the outcome. */
static bool draw_question(c4_node *at) {
    static const int SIZES[][2] = {{6, 7}, {6, 7}, {6, 7}, {6, 7}, {5, 9}, {7, 7}, {6, 8}};
    const int *size = SIZES[random_below(&random_state, sizeof SIZES / sizeof *SIZES)];
    start_solver(solver, grid_of(size[0], size[1], 4), &solver_table, &solver_budget, false);
    const int spare = random_below(&random_state, 2) * random_below(&random_state, 12);
    *at = node_of(&solver->grid, 0, 0, random_below(&random_state, 2) ? 1 + spare : -spare);
    for (const int free = 26 + random_below(&random_state, 8); at->free > free;) {
        const bits safe = safe_moves(&solver->grid, at);
        if (!safe)
            return false;
        *at = after(at, random_move(safe));
    }
    return true;
}

static double nodes_with(const c4_node *at, double nudges[ROLES][FEATURES], int sign, int most) {
    for (int role = 0; role < ROLES; role++)
        for (int i = 0; i < FEATURES; i++)
            WEIGHTS[role][i] = (int16_t)lround(weights[role][i] + sign * nudges[role][i]);
    clear_table();
    const uint64_t before = solver_budget.nodes;
    ask(*at, at->goal, (uint64_t)most);
    return (double)(solver_budget.nodes - before);
}

/* Tries the weights on both sides of where they stand, and moves them to the better side. */
static void learn_from(const c4_node *at, double rate) {
    double nudges[ROLES][FEATURES];
    for (int i = 0; i < FEATURES; i++) {
        const int shared = 2 * random_below(&random_state, 2) - 1;
        for (int role = 0; role < ROLES; role++)
            nudges[role][i] = NUDGE * scales[i] * (shared + random_below(&random_state, 2) - 0.5);
    }
    const double gain = log(nodes_with(at, nudges, -1, 3 * MOST_NODES)) -
                        log(nodes_with(at, nudges, 1, 3 * MOST_NODES));
    for (int role = 0; role < ROLES; role++)
        for (int i = 0; i < FEATURES; i++)
            weights[role][i] += rate * fmax(-1, fmin(gain, 1)) * nudges[role][i];
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: fit_connect4 POSITIONS SEED");
    const int positions = atoi(argv[1]);
    random_state = strtoull(argv[2], NULL, 10);
    make_solver(16);
    for (int i = 0; i < FEATURES; i++) {
        scales[i] = fmax(abs(WEIGHTS[0][i]), LEAST_SCALE);
        for (int role = 0; role < ROLES; role++)
            weights[role][i] = WEIGHTS[role][i];
    }
    double none[ROLES][FEATURES] = {{0}};
    for (int done = 0; done < positions;) {
        c4_node at;
        const double nodes = draw_question(&at) ? nodes_with(&at, none, 0, MOST_NODES) : 0;
        if (nodes < LEAST_NODES || nodes >= MOST_NODES)
            continue;
        for (int turn = 0; turn < TURNS; turn++)
            learn_from(&at, RATE * 2 * (1 - (double)done / positions));
        done++;
    }
    printf(
        "/* Made by tools/fit_connect4.c: a row for each role, and a weight for each feature. */\n"
        "/* clang-format off */\n");
    for (int role = 0; role < ROLES; role++)
        for (int i = 0; i < FEATURES; i++)
            printf("%s%ld%s", i ? ", " : "{", lround(weights[role][i]),
                   i + 1 < FEATURES ? "" : "},\n");
    return 0;
}
