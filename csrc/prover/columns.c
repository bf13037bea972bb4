/* Alpha-beta with a null window, on column bitboards.
 *
 * A win scores one more than the cells that are free when the game ends, a loss the negative of
 * that, and a draw 0. So a position's score does not depend on the path to it, and every question
 * is whether the side to move scores at least some goal. */
#include "prover/columns.h"

#include <stdlib.h>

#include "base/score.h"
#include "prover/follow_up.h"
#include "prover/ranges.h"

typedef struct {
    uint64_t marks, threats;
    uint64_t once, twice; /* the lines that hold one or more of its marks, and two or more */
} camp;

/* A position in which the mover cannot win at once, and the question about it. */
typedef struct {
    camp mover, other;
    int free, goal;
} spot;

/* A move, with the forced moves that follow it. */
typedef struct {
    spot spot;
    uint64_t move, threats, key; /* `threats` are its maker's, straight after the move */
    bool same_mover;
} branch;

/* Whether a side reaches its goal. The negative is the other side's answer. */
typedef enum { MISSES = -1, OPEN, MEETS } answer;

typedef struct column_solver column_solver;
typedef answer column_search(column_solver *solver, const spot *at, branch *branches);

struct column_solver {
    grid grid;
    range_table table;
    budget *budget;
    column_search *search;
    uint64_t move; /* the last one that met its goal */
    /* For ordering moves only: the first 64 lines, but no upright ones, which seldom decide. */
    uint64_t lines_through[64];
    uint64_t row_lines[2]; /* those along the lower rows, and the upper */
    int centrality[64];
    branch branches[];
};

/* ---- Moves ---- */

static ALWAYS_INLINE spot spot_after(const column_solver *solver, const grid *grid, const spot *at,
                                     uint64_t move) {
    const uint64_t lines = solver->lines_through[lowest_bit(move)], marks = at->mover.marks | move;
    spot next = {at->other,
                 {marks, threats_of(grid, marks, grid->cells ^ marks ^ at->other.marks),
                  at->mover.once | lines, at->mover.twice | (at->mover.once & lines)},
                 at->free - 1,
                 1 - at->goal};
    next.mover.threats &= ~move;
    return next;
}

static ALWAYS_INLINE uint64_t moves_at(const grid *grid, const spot *at) {
    return landing_cells(grid, at->mover.marks | at->other.marks);
}

/* The moves after which the other side cannot win at once. */
static ALWAYS_INLINE uint64_t safe_moves(const grid *grid, const spot *at) {
    const uint64_t moves = moves_at(grid, at), blocks = moves & at->other.threats;
    return (rest_of(blocks) ? 0 : blocks ? blocks : moves) & ~(at->other.threats >> 1);
}

/* The mover's marks, and a bit on top of each column. Mirror images share the lesser key. */
static ALWAYS_INLINE uint64_t key_at(const grid *grid, const spot *at) {
    const uint64_t key = ((at->mover.marks | at->other.marks) + grid->bottom) | at->mover.marks;
    const uint64_t image = mirrored(grid, key);
    return key < image ? key : image;
}

/* ---- Answers without search ---- */

static ALWAYS_INLINE answer answer_within(int low, int high, int goal) {
    return low >= goal ? MEETS : high < goal ? MISSES : OPEN;
}

/* With no safe move the mover loses on the second ply. With one, he wins on the third at best, and
 * loses on the fourth at worst. */
static ALWAYS_INLINE answer answer_by_count(const spot *at, uint64_t safe) {
    const int low = -larger(at->free - (safe ? 3 : 1), 0);
    return answer_within(low, safe ? larger(at->free - 2, 0) : low, at->goal);
}

static ALWAYS_INLINE bool loses_to_follow_up(const grid *grid, const spot *at) {
    follow_up plan;
    if (!plan_follow_up(grid, at->mover.marks, at->other.marks, at->other.threats, &plan))
        return false;
    return at->goal > 0 ? follow_up_holds(grid, &plan)
                        : follow_up_wins(grid, &plan, at->free + at->goal);
}

static ALWAYS_INLINE answer for_maker(const branch *branch, answer answer) {
    return branch->same_mover ? answer : -answer;
}

/* Plays a safe move and the forced ones after it. The answer is for its maker. */
static ALWAYS_INLINE answer open_branch(const column_solver *solver, const grid *grid,
                                        const spot *from, uint64_t move, branch *branch) {
    spot at = spot_after(solver, grid, from, move);
    branch->move = move;
    branch->threats = at.other.threats;
    for (branch->same_mover = false;; branch->same_mover = !branch->same_mover) {
        const uint64_t safe = safe_moves(grid, &at);
        const answer counted = answer_by_count(&at, safe);
        if (counted)
            return for_maker(branch, counted);
        if (rest_of(safe))
            break;
        at = spot_after(solver, grid, &at, safe);
    }
    branch->spot = at;
    return for_maker(branch, loses_to_follow_up(grid, &at) ? MISSES : OPEN);
}

static ALWAYS_INLINE answer recall_branch(const column_solver *solver, const branch *branch) {
    const score_range known = recall_range(&solver->table, branch->key);
    return for_maker(branch, answer_within(known.low, known.high, branch->spot.goal));
}

/* ---- The order of moves ---- */

/* A guess at how quickly the move proves its maker's goal. No answer depends on it. The weights are
 * round numbers that gave few nodes on 6x7. */
static ALWAYS_INLINE int rate_branch(const column_solver *solver, const grid *grid, const spot *at,
                                     const branch *branch) {
    const camp *own = &at->mover, *other = &at->other;
    /* Following up gives the upper rows to the side that moves when an odd number are free. */
    const int parity = at->free % 2, index = lowest_bit(branch->move);
    const uint64_t own_rows = parity ? grid->upper : ~grid->upper;
    const uint64_t usable = not_above(grid, other->threats & (~own_rows | branch->threats));
    const uint64_t made = branch->threats & ~own->threats & usable;
    const uint64_t lines = solver->lines_through[index];
    const uint64_t extended = lines & own->once & ~other->once, blocked = lines & ~own->once;
    const bool wastes_threat = own->threats & branch->move << 1;
    const int choices = count_bits(safe_moves(grid, &branch->spot));
    return 100 * count_bits(made) + 60 * count_bits(made & own_rows) - 130 * wastes_threat +
           28 * count_bits(extended) + 8 * count_bits(extended & solver->row_lines[parity]) +
           6 * count_bits(lines & ~(own->once & other->once)) +
           12 * count_bits(blocked & other->once) + 10 * count_bits(blocked & other->twice) +
           20 * ((branch->move & own_rows) != 0) + 10 * solver->centrality[index] +
           10 * (branch->same_mover ? choices : -choices);
}

static ALWAYS_INLINE void sort_branches(const column_solver *solver, const grid *grid,
                                        const spot *at, const branch **order, int count) {
    int ratings[TTT_MAX_SIDE];
    for (int i = 0; i < count; i++) {
        const branch *next = order[i];
        const int rating = rate_branch(solver, grid, at, next);
        int slot = i;
        for (; slot > 0 && ratings[slot - 1] < rating; slot--) {
            order[slot] = order[slot - 1];
            ratings[slot] = ratings[slot - 1];
        }
        order[slot] = next;
        ratings[slot] = rating;
    }
}

static void map_lines(column_solver *solver) {
    const grid *grid = &solver->grid;
    solver->row_lines[0] = solver->row_lines[1] = 0;
    for (int index = 0; index < 64; index++) {
        solver->lines_through[index] = 0;
        solver->centrality[index] = -abs(index / (grid->rows + 1) * 2 + 1 - grid->cols);
    }
    uint64_t name = 1;
    for (int way = 0; way < UPRIGHT; way++) {
        const int step = step_of(grid, way);
        const uint64_t all = line_starts(grid, grid->cells, step);
        for (int row = 0; row < grid->rows; row++)
            for (uint64_t starts = all & grid->bottom << row; starts; starts = rest_of(starts)) {
                for (int i = 0; i < grid->k; i++)
                    solver->lines_through[lowest_bit(starts) + i * step] |= name;
                if (way == 0)
                    solver->row_lines[(grid->rows - row) % 2] |= name;
                name <<= 1;
            }
    }
}

/* ---- The search ---- */

static ALWAYS_INLINE answer met_by(column_solver *solver, const branch *branch) {
    solver->move = branch->move;
    return MEETS;
}

static ALWAYS_INLINE answer search_branch(column_solver *solver, branch *spare,
                                          const branch *branch) {
    const uint64_t before = solver->budget->nodes;
    const answer found = solver->search(solver, &branch->spot, spare);
    if (found) {
        uint8_t effort = 0;
        for (uint64_t nodes = solver->budget->nodes - before; nodes; nodes /= 2)
            effort++;
        score_range *known = claim_range(&solver->table, branch->key, effort);
        if (found == MEETS)
            known->low = (int8_t)branch->spot.goal;
        else
            known->high = (int8_t)(branch->spot.goal - 1);
    }
    return for_maker(branch, found);
}

/* Every cheap way to an answer is tried on all moves, before any move is searched. OPEN means that
 * the slice is over. */
static ALWAYS_INLINE answer search_on(column_solver *solver, const grid *grid, const spot *at,
                                      branch *branches) {
    if (!spend_node(solver->budget))
        return OPEN;
    branch *end = branches;
    for (uint64_t moves = safe_moves(grid, at); moves; moves = rest_of(moves)) {
        const answer found = open_branch(solver, grid, at, first_of(moves), end);
        if (found == MEETS)
            return met_by(solver, end);
        if (found == OPEN) {
            end->key = key_at(grid, &end->spot);
            prefetch(shelf_for(&solver->table, end->key));
            end++;
        }
    }
    const branch *order[TTT_MAX_SIDE];
    int count = 0;
    for (branch *next = branches; next < end; next++) {
        const answer found = recall_branch(solver, next);
        if (found == MEETS)
            return met_by(solver, next);
        if (found == OPEN)
            order[count++] = next;
    }
    if (count > 1)
        sort_branches(solver, grid, at, order, count);
    for (int i = 0; i < count; i++) {
        /* The search of an earlier move may have come this way. */
        answer found = i ? recall_branch(solver, order[i]) : OPEN;
        if (!found)
            found = search_branch(solver, end, order[i]);
        if (found != MISSES)
            return found ? met_by(solver, order[i]) : OPEN;
    }
    return MISSES;
}

static answer search_any_grid(column_solver *solver, const spot *at, branch *branches) {
    const grid grid = solver->grid;
    return search_on(solver, &grid, at, branches);
}

/* The same search, with Connect Four's shifts and masks as constants. */
static answer search_six_by_seven(column_solver *solver, const spot *at, branch *branches) {
    const grid grid = grid_of(6, 7, 4);
    return search_on(solver, &grid, at, branches);
}

/* ---- The question ---- */

static camp camp_of(const column_solver *solver, const game_board *board, int player) {
    camp camp = {0};
    uint64_t free = 0;
    for (int cell = 0; cell < cell_count(board->game); cell++) {
        const uint64_t bit = bit_of_cell(&solver->grid, cell);
        if (board->cells[cell] == player) {
            camp.marks |= bit;
            camp.twice |= camp.once & solver->lines_through[lowest_bit(bit)];
            camp.once |= solver->lines_through[lowest_bit(bit)];
        } else if (!board->cells[cell]) {
            free |= bit;
        }
    }
    camp.threats = threats_of(&solver->grid, camp.marks, free);
    return camp;
}

/* Unlike the positions after it, the first may have a win at once, and it needs a move. */
static answer search_root(column_solver *solver, const spot *root) {
    const grid *grid = &solver->grid;
    const uint64_t moves = moves_at(grid, root), wins = moves & root->mover.threats;
    const uint64_t safe = safe_moves(grid, root);
    solver->move = first_of(wins ? wins : safe ? safe : moves);
    const answer counted = wins ? MEETS : answer_by_count(root, safe);
    return counted ? counted : solver->search(solver, root, solver->branches);
}

size_t ttt_columns_bytes(game game) {
    const int most_branches = cell_count(game) * game.cols;
    return sizeof(column_solver) + (size_t)most_branches * sizeof(branch);
}

verdict ttt_prove_columns(void *scratch, table *table, budget *budget, question question,
                          int *move) {
    const game_board *board = question.board;
    const game game = board->game;
    assert(traits_of(game).falls && fits_columns(game));
    table_loan *loan = ttt_table_lend(table);
    column_solver *solver = scratch;
    solver->grid = grid_of(game.rows, game.cols, game.k);
    solver->table = open_ranges(loan);
    solver->budget = budget;
    const bool is_usual = game.rows == 6 && game.cols == 7 && game.k == 4;
    solver->search = is_usual ? search_six_by_seven : search_any_grid;
    map_lines(solver);

    const bool attacks = question.attacker == board->turn;
    const int free = free_count(board), least_win = larger(free + 1 - question.horizon, 1);
    const spot root = {camp_of(solver, board, board->turn),
                       camp_of(solver, board, opponent_of(board->turn)), free,
                       attacks ? least_win : 1 - least_win};
    const answer found = search_root(solver, &root);
    loan->used = solver->table.size;
    if (found == MEETS)
        *move = cell_of_bit(&solver->grid, solver->move);
    return !found ? UNDECIDED : (found == MEETS) == attacks ? ATTACKER_WINS : ATTACKER_FAILS;
}
