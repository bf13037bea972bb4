/* Checks the Connect Four solver against plain minimax, which has its own rules and tries every
 * move.
 *
 *     connect4_check STARTS SEED
 *
 * It checks every position that play can reach from some small empty boards, and from STARTS late
 * positions of larger ones, where one side may have many more marks than the other. With -DBITS=128
 * they are of up to that size. */
#include "base/random.h"
#include "expect.h"

/* A second build of the solver, whose parts can be checked too. */
#ifndef BITS
#define BITS 64
#endif
#define BUILD connect4_in_view
#include "prover/connect4/search.inc"

enum { WON = 100, MEMO_SIZE = 1 << 19, LATE_FREE_CELLS = 13 };

static game_board board;
static struct {
    bits mover, other;
    int start, score;
} memo[MEMO_SIZE];
static int start;
static table tables[2], *table_in_use;
static void *scratch;
static uint64_t random_state, positions, claimeven_cuts, odd_claimeven_cuts;

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

/* ---- The plain rules ---- */

/* -1 if the column is full. */
static int landing(int col) {
    int cell = (board.game.rows - 1) * board.game.cols + col;
    while (cell >= 0 && board.cells[cell])
        cell -= board.game.cols;
    return larger(cell, -1);
}

static bool is_movers(int row, int col) {
    return row >= 0 && row < board.game.rows && col >= 0 && col < board.game.cols &&
           board.cells[row * board.game.cols + col] == board.turn;
}

static bool would_win(int cell) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const int row = cell / board.game.cols, col = cell % board.game.cols;
    for (int d = 0; d < 4; d++) {
        int run = 1;
        for (int way = -1; way <= 1; way += 2)
            for (int n = way; is_movers(row + n * steps[d][0], col + n * steps[d][1]); n += way)
                run++;
        if (run >= board.game.k)
            return true;
    }
    return false;
}

/* Plays the move, or takes it back. */
static void toggle(int cell) {
    board.cells[cell] = board.cells[cell] ? 0 : board.turn;
    board.turn = (uint8_t)opponent_of(board.turn);
}

static int best_score(void);

/* WON - plies for a win, plies - WON for a loss, and 0 for a draw. */
static int move_score(int cell) {
    if (would_win(cell))
        return WON - 1;
    toggle(cell);
    const int reply = free_count(&board) ? best_score() : 0;
    toggle(cell);
    return -reply + (reply > 0) - (reply < 0);
}

/* ---- The solver ---- */

static c4_grid grid;
static bits images[BITS]; /* left empty, since no key is used */

static c4_node node_here(void) { return node_of_board(&grid, &board, 0); }

/* The cut is tried with every goal, since a search would hide many of its faults. */
static void check_claimeven(int score) {
    c4_node at = node_here();
    const int free_at_end = at.free - (WON - abs(score));
    const int scored = score > 0 ? free_at_end + 1 : score < 0 ? -free_at_end - 1 : 0;
    for (at.goal = -at.free; at.goal <= at.free; at.goal++)
        if (loses_to_claimeven(&grid, &at)) {
            EXPECT(scored < at.goal);
            claimeven_cuts++;
            odd_claimeven_cuts += (uint64_t)at.free % 2;
        }
}

static bool wins_within(int score, int horizon) { return score > 0 && WON - score <= horizon; }

static void check_question(int score, bool attacks, int horizon) {
    const question question = {&board, attacks ? board.turn : opponent_of(board.turn), horizon,
                               NULL};
    budget budget;
    ttt_budget_start(&budget, NULL, NULL);
    verdict found = UNDECIDED;
    int move = -1;
    for (uint64_t nodes = 1; !found; nodes *= 4) {
        ttt_budget_slice(&budget, 1, nodes);
        found = ttt_prove_connect4(scratch, table_in_use, &budget, question, &move);
    }
    const bool wins = wins_within(attacks ? score : -score, horizon);
    EXPECT(found == (wins ? ATTACKER_WINS : ATTACKER_FAILS));
    if (wins == attacks) {
        EXPECT(move >= 0 && move == landing(move % board.game.cols));
        EXPECT(wins == wins_within(attacks ? move_score(move) : -move_score(move), horizon));
    }
}

static void check_position(int score) {
    positions++;
    check_claimeven(score);
    /* Often enough, the solver must do without what it learnt of the positions that follow. */
    if (between(0, 1))
        ttt_table_clear(table_in_use);
    const int plies = score ? WON - abs(score) : free_count(&board);
    const int horizons[] = {NO_HORIZON, plies, larger(plies - 1, 1), between(1, plies)};
    for (int i = 0, first = between(0, 3); i < 2; i++)
        check_question(score, between(0, 3) ? score > 0 : score <= 0, horizons[(first + i) % 4]);
}

/* Checks each position when it is first scored. */
static int best_score(void) {
    bits mover = 0, other = 0;
    for (int cell = 0; cell < cell_count(board.game); cell++)
        if (board.cells[cell])
            *(board.cells[cell] == board.turn ? &mover : &other) |= (bits)1 << cell;
    size_t slot = scramble(scramble(folded(mover)) + folded(other)) % MEMO_SIZE;
    for (; memo[slot].start == start; slot = (slot + 1) % MEMO_SIZE)
        if (memo[slot].mover == mover && memo[slot].other == other)
            return memo[slot].score;
    memo[slot].start = start;
    memo[slot].mover = mover;
    memo[slot].other = other;
    int best = -WON;
    for (int col = 0; col < board.game.cols; col++)
        if (landing(col) >= 0)
            best = larger(best, move_score(landing(col)));
    check_position(memo[slot].score = best);
    return best;
}

/* ---- Perft, on the solver's own moves ---- */

static uint64_t solver_perft(const c4_node *at, int depth) {
    uint64_t count = 0;
    for (bits moves = moves_at(&grid, at); moves; moves = rest_of(moves)) {
        if (depth == 1) {
            count++;
        } else if (!(first_of(moves) & at->mover.threats)) {
            const c4_node next = node_after(&grid, images, at, first_of(moves));
            count += solver_perft(&next, depth - 1);
        }
    }
    return count;
}

static uint64_t plain_perft(int depth) {
    uint64_t count = 0;
    for (int col = 0; col < board.game.cols; col++) {
        const int cell = landing(col);
        if (cell >= 0 && depth == 1) {
            count++;
        } else if (cell >= 0 && !would_win(cell)) {
            toggle(cell);
            count += plain_perft(depth - 1);
            toggle(cell);
        }
    }
    return count;
}

/* ---- Where to start ---- */

static void clear_board(int rows, int cols, int k) {
    board = (game_board){{(uint8_t)rows, (uint8_t)cols, (uint8_t)k, TTT_GRAVITY}, .turn = TTT_X};
    free(scratch);
    EXPECT((scratch = malloc(ttt_connect4_bytes(board.game))));
    grid = grid_of(rows, cols, k);
}

static void check_from_here(void) {
    table_in_use = &tables[++start % 2];
    ttt_table_clear(table_in_use);
    best_score();
    const c4_node root = node_here();
    EXPECT(solver_perft(&root, 4) == plain_perft(4));
}

/* Drops marks that make no line, for either side. False if too many cells stay free. */
static bool fill_board(void) {
    const int most_free = LATE_FREE_CELLS - board.game.cols / 4;
    for (int tries = 0; tries < 8 * BITS && free_count(&board) > most_free; tries++) {
        const int cell = landing(between(0, board.game.cols - 1));
        if (cell >= 0 && !would_win(cell))
            toggle(cell);
        if (!between(0, 5))
            board.turn = (uint8_t)opponent_of(board.turn);
    }
    return free_count(&board) <= most_free;
}

static void check_late_position(bool is_usual) {
    do {
        const int rows = is_usual ? 6 : between(1, between(8, TTT_MAX_SIDE));
        const int most_cols = smaller(BITS / (rows + 1), TTT_MAX_SIDE);
        const int cols = is_usual ? 7 : larger(between(1, most_cols), between(1, most_cols));
        const int longest = smaller(larger(rows, cols), between(0, 7) ? 5 : TTT_MAX_SIDE);
        clear_board(rows, cols, is_usual ? 4 : larger(between(1, longest), between(1, longest)));
    } while (!fill_board());
    check_from_here();
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    random_state = strtoull(argv[2], NULL, 10);
    EXPECT(ttt_table_init(&tables[0], 0) && ttt_table_init(&tables[1], 1 << 20));

    clear_board(6, 7, 4);
    const c4_node empty = node_here();
    EXPECT(solver_perft(&empty, 8) == 5673234); /* the published count */

    static const int small[][3] = {{1, 1, 1}, {2, 2, 1}, {1, 7, 3}, {2, 4, 2}, {3, 3, 3},
                                   {3, 4, 3}, {4, 3, 3}, {2, 5, 3}, {3, 4, 4}, {4, 4, 3}};
    for (size_t i = 0; i < sizeof small / sizeof *small; i++) {
        clear_board(small[i][0], small[i][1], small[i][2]);
        check_from_here();
    }
    for (int left = atoi(argv[1]); left > 0; left--)
        check_late_position(BITS == 64 && left % 3 == 0);
    EXPECT(odd_claimeven_cuts && claimeven_cuts > odd_claimeven_cuts);
    printf("the Connect Four solver agrees on %llu positions\n", (unsigned long long)positions);
    ttt_table_free(&tables[0]);
    ttt_table_free(&tables[1]);
    free(scratch);
    return 0;
}
