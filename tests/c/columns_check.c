/* Checks the column solver against plain minimax, which has its own rules and tries every move.
 *
 *     columns_check STARTS SEED
 *
 * It checks every position that play can reach from some small empty boards, and from STARTS late
 * positions of larger ones, where one side may have many more marks than the other. */
#include "base/random.h"
#include "expect.h"

/* A second build of the solver, whose parts can be checked too. */
#define ttt_columns_bytes columns_bytes_in_view
#define ttt_prove_columns prove_columns_in_view
#include "prover/columns.c"

enum { WON = 100, MEMO_SIZE = 1 << 19, LATE_FREE_CELLS = 13 };

static game_board board;
static struct {
    uint64_t mover, other;
    int start, score;
} memo[MEMO_SIZE];
static int start;
static table tables[2], *table_in_use;
static void *scratch;
static uint64_t random_state, positions, follow_up_cuts, odd_follow_up_cuts;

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

static spot spot_of_board(int goal) {
    column_solver *solver = scratch;
    solver->grid = grid_of(board.game.rows, board.game.cols, board.game.k);
    return (spot){camp_of(solver, &board, board.turn),
                  camp_of(solver, &board, opponent_of(board.turn)), free_count(&board), goal};
}

/* The cut is tried with every goal, since a search would hide many of its faults. */
static void check_follow_up(int score) {
    spot at = spot_of_board(0);
    const int free_at_end = at.free - (WON - abs(score));
    const int scored = score > 0 ? free_at_end + 1 : score < 0 ? -free_at_end - 1 : 0;
    for (at.goal = -at.free; at.goal <= at.free; at.goal++)
        if (loses_to_follow_up(&((column_solver *)scratch)->grid, &at)) {
            EXPECT(scored < at.goal);
            follow_up_cuts++;
            odd_follow_up_cuts += (uint64_t)at.free % 2;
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
        found = ttt_prove_columns(scratch, table_in_use, &budget, question, &move);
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
    check_follow_up(score);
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
    uint64_t mover = 0, other = 0;
    for (int cell = 0; cell < cell_count(board.game); cell++)
        if (board.cells[cell])
            *(board.cells[cell] == board.turn ? &mover : &other) |= (uint64_t)1 << cell;
    size_t slot = scramble(scramble(mover) + other) % MEMO_SIZE;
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

static uint64_t solver_perft(const spot *at, int depth) {
    const column_solver *solver = scratch;
    uint64_t count = 0;
    for (uint64_t moves = moves_at(&solver->grid, at); moves; moves = rest_of(moves)) {
        if (depth == 1) {
            count++;
        } else if (!(first_of(moves) & at->mover.threats)) {
            const spot next = spot_after(solver, &solver->grid, at, first_of(moves));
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
    EXPECT((scratch = calloc(1, ttt_columns_bytes(board.game))));
}

static void check_from_here(void) {
    table_in_use = &tables[++start % 2];
    ttt_table_clear(table_in_use);
    best_score();
    const spot root = spot_of_board(0);
    EXPECT(solver_perft(&root, 4) == plain_perft(4));
}

/* Drops marks that make no line, for either side. False if too many cells stay free. */
static bool fill_board(void) {
    const int most_free = LATE_FREE_CELLS - board.game.cols / 4;
    for (int tries = 0; tries < 400 && free_count(&board) > most_free; tries++) {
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
        const int most_cols = smaller(64 / (rows + 1), TTT_MAX_SIDE);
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
    const spot empty = spot_of_board(0);
    EXPECT(solver_perft(&empty, 8) == 5673234); /* the published count */

    static const int small[][3] = {{1, 1, 1}, {2, 2, 1}, {1, 7, 3}, {2, 4, 2}, {3, 3, 3},
                                   {3, 4, 3}, {4, 3, 3}, {2, 5, 3}, {3, 4, 4}, {4, 4, 3}};
    for (size_t i = 0; i < sizeof small / sizeof *small; i++) {
        clear_board(small[i][0], small[i][1], small[i][2]);
        check_from_here();
    }
    for (int left = atoi(argv[1]); left > 0; left--)
        check_late_position(left % 3 == 0);
    EXPECT(odd_follow_up_cuts && follow_up_cuts > odd_follow_up_cuts);
    printf("the column solver agrees on %llu positions\n", (unsigned long long)positions);
    ttt_table_free(&tables[0]);
    ttt_table_free(&tables[1]);
    free(scratch);
    return 0;
}
