/* Fits the numbers of csrc/prover/initial_weights.h, so that random openings take fewer nodes to
 * solve.
 *
 *     fit_proof_numbers flat|cube STEPS SEED [MOST_NODES]
 *
 * Each step solves a new opening twice, with all the numbers nudged at random one way and then the
 * other, and moves them towards the side that took fewer nodes (SPSA). It prints the new numbers,
 * and what they save on openings that they were not fitted to. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define tuning_of(game) (&on_trial)
#include "prover/initial_weights.h"
static tuning on_trial;

#define WORDS 1
#define SIZED(name) name##_on_trial
#include "prover/dfpn.inc"

enum { NUMBERS = sizeof(tuning) / sizeof(int), STEPS_PER_TEST = 10, LEAST_NODES = 100 };
static const double RATE = 0.15;

typedef union {
    tuning tuning;
    int at[NUMBERS];
} numbers;

#define COST_NUDGES {200, 80, 80, 200, 10, 4, 200, 200}
#define MOVE_NUDGES {30, 1000, 2000, COST_NUDGES, 400, 15, 150, COST_NUDGES, 5, {150, 150, 100}}
static const numbers NUDGES = {
    {{{2000, 700, 300}, {2000, 700, 300}}, {MOVE_NUDGES, MOVE_NUDGES}, 0}};

typedef struct {
    game game;
    int least_marks, most_marks;
} opening_kind;

static const opening_kind FLAT[] = {{{5, 6, 4, TTT_PLAIN}, 1, 4}, {{4, 9, 4, TTT_PLAIN}, 2, 6},
                                    {{7, 8, 5, TTT_PLAIN}, 1, 3}, {{7, 9, 5, TTT_PLAIN}, 2, 6},
                                    {{7, 9, 5, TTT_PLAIN}, 4, 7}, {{6, 10, 5, TTT_PLAIN}, 2, 4},
                                    {{8, 8, 5, TTT_PLAIN}, 2, 6}, {{8, 8, 5, TTT_PLAIN}, 4, 7}};
static const opening_kind CUBE[] = {{{16, 4, 4, TTT_CUBE}, 3, 4}};

static const opening_kind *kinds;
static int kind_count;
static uint64_t random_state, most_nodes;
static table memory;
static void *scratch;

/* The log of the nodes that it takes to tell whether X wins. */
static double work(const game_board *board, const numbers *tried) {
    on_trial = tried->tuning;
    budget budget;
    ttt_budget_start(&budget, &(ttt_limits){.nodes = most_nodes}, NULL);
    ttt_table_clear(&memory);
    int move;
    question asked = {.board = board, .attacker = TTT_X, .horizon = NO_HORIZON};
    verdict found = prove(scratch, &memory, &budget, asked, &move);
    return log((double)(budget.nodes + LEAST_NODES)) + (found == UNDECIDED);
}

static int lines_through(const line_index *lines, int cell) {
    return lines->first[cell + 1] - lines->first[cell];
}

/* A proof follows any move of the side that loses, but only good moves of the other. So that side
 * takes the cell with the most lines, of a few at random. */
static game_board random_opening(void) {
    const opening_kind *kind = &kinds[random_below(&random_state, kind_count)];
    game_board board = {.game = kind->game, .turn = TTT_X};
    int marks =
        kind->least_marks + random_below(&random_state, kind->most_marks - kind->least_marks + 1);
    static line_index lines;
    ttt_index_lines(board.game, &lines);
    while (marks) {
        int cell = random_below(&random_state, cell_count(board.game));
        for (int i = 0; i < 6 && board.turn == (kinds == CUBE ? TTT_X : TTT_O); i++) {
            const int other = random_below(&random_state, cell_count(board.game));
            cell = lines_through(&lines, other) > lines_through(&lines, cell) ? other : cell;
        }
        if (!board.cells[cell] && !winner_after(&board, cell)) {
            ttt_play(&board, cell);
            marks--;
        }
    }
    return board;
}

/* The numbers at `offsets` from `start`, each counted in its own nudges. */
static numbers moved(numbers start, const double *offsets) {
    for (int i = 0; i < NUMBERS; i++)
        start.at[i] += (int)lround(offsets[i] * NUDGES.at[i]);
    for (move_model *model = start.tuning.moves; model < start.tuning.moves + 2; model++)
        model->patience = larger(model->patience, 16); /* with less, a turn ends before it starts */
    return start;
}

static numbers fit(numbers start, int steps) {
    double offsets[NUMBERS] = {0};
    for (int step = 0; step < steps; step++) {
        double up[NUMBERS], down[NUMBERS];
        for (int i = 0; i < NUMBERS; i++) {
            int way = 2 * random_below(&random_state, 2) - 1;
            up[i] = offsets[i] + way;
            down[i] = offsets[i] - way;
        }
        const game_board board = random_opening();
        const numbers above = moved(start, up), below = moved(start, down);
        double gain = tanh(work(&board, &below) - work(&board, &above));
        for (int i = 0; i < NUMBERS; i++)
            offsets[i] += RATE * (1 - (double)step / steps) * gain * (up[i] - down[i]) / 2;
    }
    return moved(start, offsets);
}

/* Prints the numbers in place of the #s. */
static void print(const numbers *fitted) {
#define COSTS "{#, #, #, #, #, #, #, #}"
#define MOVES "{#, #, #, " COSTS ", #, #, #,\n  " COSTS ", #, {#, #, #}}"
    const char *form = "{{{#, #, #}, {#, #, #}},\n{" MOVES ",\n " MOVES "},\n#}\n";
    for (const int *next = fitted->at; *form; form++)
        *form == '#' ? printf("%d", *next++) : putchar(*form);
}

int main(int argc, char **argv) {
    bool cube = argc > 1 && !strcmp(argv[1], "cube");
    if (argc < 4 || !(cube || !strcmp(argv[1], "flat")) || atoi(argv[2]) < STEPS_PER_TEST) {
        fputs("usage: fit_proof_numbers flat|cube STEPS SEED [MOST_NODES], with 10 steps or more\n",
              stderr);
        return EXIT_FAILURE;
    }
    kinds = cube ? CUBE : FLAT;
    kind_count = (int)((cube ? sizeof CUBE : sizeof FLAT) / sizeof *kinds);
    random_state = strtoull(argv[3], NULL, 10);
    most_nodes = argc > 4 ? strtoull(argv[4], NULL, 10) : 20000;
    scratch = malloc(prover_bytes(CUBE->game)); /* it has the most directions */
    if (!scratch || !ttt_table_init(&memory, 64 << 20))
        return EXIT_FAILURE;

    const int steps = atoi(argv[2]), tests = steps / STEPS_PER_TEST;
    const numbers before = {*fitted_tuning(kinds->game)}, after = fit(before, steps);
    print(&after);
    double change = 0;
    for (int i = 0; i < tests; i++) {
        const game_board board = random_opening();
        change += work(&board, &after) - work(&board, &before);
    }
    printf("%.2f times the nodes, on %d other openings\n", exp(change / tests), tests);
    ttt_table_free(&memory);
    free(scratch);
    return EXIT_SUCCESS;
}
