/* Sets the provers against each other, on random positions that are too large for minimax.
 *
 *     cross_check POSITIONS SEED
 *
 * A zone that is a cell too small, or a win that is two plies too short, seldom changes an outcome.
 * So each such claim is put to another prover by itself. */
#include "base/random.h"
#include "expect.h"
#include "prover/connect4/connect4.h"
#include "prover/exhaustive.h"
#include "prover/forcing.h"
#include "prover/quiet_wins.h"
#include "prover/threat_space.h"

enum { NODES = 300, NODES_TO_COMPARE = 20000, SCRATCH_BYTES = 1 << 23 };

typedef verdict prover_call(void *, table *, budget *, question, int *);

static game_board board;
static table first_table, second_table;
static void *scratch;
static uint64_t random_state;
static int wins, outside_cells, questions;

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

static budget budget_of(uint64_t nodes) {
    budget made;
    ttt_budget_start(&made, &(ttt_limits){.nodes = nodes}, NULL);
    return made;
}

/* Plays at random, but makes no line. */
static void choose_position(int rules, int rows, int cols, int k, int marks) {
    board = (game_board){.turn = (uint8_t)between(TTT_X, TTT_O)};
    EXPECT(!ttt_game_init(&board.game, rules, rows, cols, k));
    for (int tries = 0; marks && tries < 1000; tries++) {
        const int cell = between(0, rows * cols - 1);
        if (is_legal(&board, cell) && !winner_after(&board, cell)) {
            ttt_play(&board, cell);
            marks--;
        }
    }
    ttt_table_clear(&first_table);
    ttt_table_clear(&second_table);
}

static verdict ask(prover_call *prove, table *table, question asked, uint64_t nodes) {
    budget budget = budget_of(nodes);
    int move;
    return prove(scratch, table, &budget, asked, &move);
}

/* ---- The searches by threats, against df-pn ---- */

/* Returns whether df-pn had the time to confirm it. */
static bool expect_win(const game_board *at, int attacker, int plies) {
    const verdict found =
        ask(ttt_prove, &second_table, (question){at, attacker, plies, NULL}, NODES);
    EXPECT(found != ATTACKER_FAILS);
    return found == ATTACKER_WINS;
}

static void check_threats(bool attacks) {
    static searcher searcher;
    static threat_space threats;
    const int attacker = attacks ? board.turn : opponent_of(board.turn);
    budget budget = budget_of(NODES);
    searcher.table = &first_table;
    searcher.budget = &budget;
    ttt_position_load(&searcher.position, &board);
    int plies = ttt_vct_win(&searcher, attacks, ANY_FOUR | ANY_THREE).plies;
    wins += plies && expect_win(&board, attacker, plies);
    budget = budget_of(10 * NODES);
    plies = ttt_quiet_win(&searcher, scratch, &board, attacks).plies;
    wins += plies && expect_win(&board, attacker, plies);

    /* Where the search would ask for a zone, each move outside it must lose in time. */
    move_list zone;
    threats.searcher = &searcher;
    threats.attacker = attacker - TTT_X;
    budget = budget_of(NODES);
    if (attacks || deciding_cell(&searcher.position, &zone) != PASS ||
        list_forced_moves(&searcher.position, &zone) || !(plies = ttt_list_zone(&threats, &zone)))
        return;
    bool is_inside[TTT_MAX_CELLS] = {false};
    for (int i = 0; i < zone.count; i++)
        is_inside[zone.moves[i].cell] = true;
    for (int cell = 0; cell < cell_count(board.game); cell++)
        if (!board.cells[cell] && !is_inside[cell]) {
            game_board child;
            play_on_copy(&child, &board, cell);
            outside_cells += expect_win(&child, attacker, plies - 1);
        }
}

/* ---- The exhaustive prover, against those with cuts ---- */

static void compare_with(prover_call *prove) {
    for (int attacker = TTT_X; attacker <= TTT_O; attacker++) {
        const question asked = {&board, attacker, between(0, 1) ? NO_HORIZON : between(3, 13),
                                NULL};
        const verdict first = ask(ttt_prove_exhaustively, &first_table, asked, NODES_TO_COMPARE);
        const verdict second = ask(prove, &second_table, asked, NODES_TO_COMPARE);
        EXPECT(!first || !second || first == second);
        questions += first && second;
    }
}

int main(int argc, char **argv) {
    scratch = malloc(SCRATCH_BYTES);
    if (argc != 3 || !scratch || !ttt_table_init(&first_table, 1 << 18) ||
        !ttt_table_init(&second_table, 1 << 18))
        return 2;
    random_state = scramble(strtoull(argv[2], NULL, 10));
    const int positions = atoi(argv[1]);
    for (int i = 0; i < positions; i++) {
        const int k = between(4, 5);
        choose_position(TTT_PLAIN, 8, 8, k, k == 4 ? between(3, 30) : between(10, 40));
        check_threats(true);
        check_threats(false);

        const int rows = between(4, 6), cols = between(4, 6), free = between(6, 14);
        choose_position(TTT_PLAIN, rows, cols, between(3, 4), rows * cols - free);
        compare_with(ttt_prove);
        choose_position(TTT_GRAVITY, rows, cols, 4, rows * cols - free);
        compare_with(ttt_prove_connect4);
    }
    EXPECT(wins > positions && outside_cells > positions && questions > positions);
    printf("%d wins, %d cells outside a zone, %d questions: all agree\n", wins, outside_cells,
           questions);
    ttt_table_free(&first_table);
    ttt_table_free(&second_table);
    free(scratch);
    return 0;
}
