/* Alpha-beta with a null window. The file that includes this one defines BITS, and BUILD as the
 * name of what it makes. */
#include <limits.h>

#include "prover/connect4/book.h"
#include "prover/connect4/connect4.h"
#include "prover/connect4/order.inc"
#include "prover/connect4/table.inc"

typedef struct c4_solver c4_solver;

/* The mover cannot win at once. `spare` has room for the branches of all the nodes below. */
typedef answer c4_search(c4_solver *solver, const c4_node *at, const c4_counts *earlier,
                         c4_branch *spare);

struct c4_solver {
    c4_grid grid;
    c4_table tables[2]; /* far, and near */
    const table *lender;
    budget *budget;
    c4_search *search;
    int book_from; /* the fewest free cells with which the book is asked */
    bits move;     /* the last one that met its goal */
    bits images[BITS];
    c4_lines lines;
    c4_branch branches[];
};

/* ---- Answers without search ---- */

static ALWAYS_INLINE answer answer_by_book(const c4_solver *solver, const c4_node *at) {
    int score;
    if (at->free < solver->book_from ||
        !ttt_book_score((uint64_t)at->mover.marks, (uint64_t)at->other.marks, &score))
        return OPEN;
    return answer_within(score, score, at->goal);
}

/* Plays a safe move and the forced ones after it. The answer is for its maker. */
static ALWAYS_INLINE answer open_branch(const c4_solver *solver, const c4_grid *grid,
                                        const c4_node *from, bits move, c4_branch *branch) {
    c4_node at = node_after(grid, solver->images, from, move);
    branch->move = move;
    branch->threats = at.other.threats;
    for (branch->same_mover = false;; branch->same_mover = !branch->same_mover) {
        const bits safe = safe_moves(grid, &at);
        answer found = answer_by_count(&at, safe);
        if (found || (is_standard(grid) && (found = answer_by_book(solver, &at))))
            return for_maker(branch, found);
        if (rest_of(safe))
            break;
        at = node_after(grid, solver->images, &at, safe);
    }
    branch->node = at;
    return for_maker(branch, loses_to_claimeven(grid, &at) ? MISSES : OPEN);
}

static ALWAYS_INLINE c4_table *table_for(c4_solver *solver, const c4_node *at) {
    return &solver->tables[at->free - abs(at->goal) <= NEAR_PLIES];
}

static ALWAYS_INLINE answer recall_branch(c4_solver *solver, const c4_branch *branch) {
    const score_range known = recall_range(table_for(solver, &branch->node), key_at(&branch->node));
    return for_maker(branch, answer_within(known.low, known.high, branch->node.goal));
}

/* ---- Threads ---- */

/* Where a thread says that it is searching the branch, or NULL if that is not worth saying. Others
 * then put it off, in the hope of finding its answer in the table (ABDADA). */
static ALWAYS_INLINE shared_word *notice_for(const c4_solver *solver, const c4_branch *branch) {
    enum { LEAST_FREE_CELLS = 22 };
    if (!HAS_THREADS || !solver->tables->is_shared || branch->node.free < LEAST_FREE_CELLS ||
        !solver->lender->sharing)
        return NULL;
    return &solver->lender->sharing->notices[spread(key_at(&branch->node)) % NOTICES];
}

static ALWAYS_INLINE uintptr_t name_of(const c4_branch *branch) {
    return (uintptr_t)folded(key_at(&branch->node));
}

/* The caller's callback may fork, and the child then has no other threads and no table. */
static ALWAYS_INLINE bool has_lost_table(const c4_solver *solver) {
    return HAS_THREADS && solver->tables->is_shared && !solver->lender->sharing;
}

/* ---- The search ---- */

static ALWAYS_INLINE answer met_by(c4_solver *solver, const c4_branch *branch) {
    solver->move = branch->move;
    return MEETS;
}

static ALWAYS_INLINE answer search_branch(c4_solver *solver, const c4_branch *branch,
                                          const c4_counts *earlier, c4_branch *spare) {
    const uint64_t before = solver->budget->nodes;
    shared_word *notice = notice_for(solver, branch);
    if (notice)
        shared_poke(notice, name_of(branch));
    const answer found = solver->search(solver, &branch->node, earlier, spare);
    if (notice)
        shared_poke(notice, 0);
    if (found) {
        const int goal = branch->node.goal;
        const score_range range = found == MEETS ? (score_range){(int8_t)goal, INT8_MAX}
                                                 : (score_range){INT8_MIN, (int8_t)(goal - 1)};
        store_range(table_for(solver, &branch->node), key_at(&branch->node), range,
                    solver->budget->nodes - before);
    }
    return for_maker(branch, found);
}

/* Every cheap way to an answer is tried on all moves, before any move is searched. OPEN means that
 * the slice is over. */
static ALWAYS_INLINE answer search_on(c4_solver *solver, const c4_grid *grid, const c4_node *at,
                                      const c4_counts *earlier, c4_branch *branches) {
    if (!spend_node(solver->budget) || has_lost_table(solver))
        return OPEN;
    c4_branch *end = branches;
    for (bits moves = safe_moves(grid, at); moves; moves = rest_of(moves)) {
        const answer found = open_branch(solver, grid, at, first_of(moves), end);
        if (found == MEETS)
            return met_by(solver, end);
        if (found == OPEN) {
            prefetch(bucket_for(table_for(solver, &end->node), key_at(&end->node)));
            end++;
        }
    }
    const c4_branch *order[2 * TTT_MAX_SIDE];
    int count = 0;
    for (c4_branch *next = branches; next < end; next++) {
        const answer found = recall_branch(solver, next);
        if (found == MEETS)
            return met_by(solver, next);
        order[count] = next;
        count += found == OPEN;
    }
    c4_counts now;
    if (count > 1) {
        now = *earlier;
        count_lines(&solver->lines, at, &now);
        sort_branches(grid, &solver->lines, at, &now, order, count);
        earlier = &now;
    }
    for (int i = 0, total = count; i < total; i++) {
        /* The search of an earlier move may have come this way. */
        answer found = i ? recall_branch(solver, order[i]) : OPEN;
        const shared_word *notice = i && i < count ? notice_for(solver, order[i]) : NULL;
        if (!found && notice && shared_peek(notice) == name_of(order[i])) {
            order[total++] = order[i];
            continue;
        }
        if (!found)
            found = search_branch(solver, order[i], earlier, end);
        if (found != MISSES)
            return found ? met_by(solver, order[i]) : OPEN;
    }
    return MISSES;
}

static answer search_any_grid(c4_solver *solver, const c4_node *at, const c4_counts *earlier,
                              c4_branch *spare) {
    const c4_grid grid = solver->grid;
    return search_on(solver, &grid, at, earlier, spare);
}

/* The same search, with Connect Four's shifts and masks as constants. */
static answer search_six_by_seven(c4_solver *solver, const c4_node *at, const c4_counts *earlier,
                                  c4_branch *spare) {
    const c4_grid grid = grid_of(6, 7, 4);
    return search_on(solver, &grid, at, earlier, spare);
}

/* Unlike the positions after it, the first may have a win at once, and it needs a move. */
static answer search_root(c4_solver *solver, const c4_node *root) {
    const c4_grid *grid = &solver->grid;
    const bits moves = moves_at(grid, root), wins = moves & root->mover.threats;
    const bits safe = safe_moves(grid, root);
    solver->move = first_of(wins ? wins : safe ? safe : moves);
    const answer counted = wins ? MEETS : answer_by_count(root, safe);
    if (counted || answer_by_book(solver, root) == MISSES)
        return counted ? counted : MISSES;
    return solver->search(solver, root, &(c4_counts){0}, solver->branches);
}

/* ---- The question ---- */

static size_t solver_bytes(int rows, int cols) {
    return sizeof(c4_solver) + (size_t)(rows * cols * cols) * sizeof(c4_branch);
}

static void start_solver(c4_solver *solver, c4_grid grid, table *table, budget *budget,
                         bool uses_book) {
    solver->grid = grid;
    open_tables(table, &solver->tables[true], &solver->tables[false]);
    solver->lender = table;
    solver->budget = budget;
    solver->search = is_standard(&grid) ? search_six_by_seven : search_any_grid;
    solver->book_from = uses_book && is_standard(&grid) ? 6 * 7 - MOST_BOOK_MARKS : INT_MAX;
    const int stride = grid.rows + 1;
    for (int index = 0; index < stride * grid.cols; index++)
        solver->images[index] = (bits)1 << (index + (grid.cols - 1 - index / stride * 2) * stride);
    map_lines(&grid, &solver->lines);
}

static inline c4_node node_of_board(const c4_grid *grid, const game_board *board, int goal) {
    return node_of(grid, marks_of(grid, board, board->turn),
                   marks_of(grid, board, opponent_of(board->turn)), goal);
}

static verdict prove(void *scratch, table *table, budget *budget, question question, bool uses_book,
                     int *move) {
    const game_board *board = question.board;
    const c4_grid grid = grid_of(board->game.rows, board->game.cols, board->game.k);
    const bool attacks = question.attacker == board->turn;
    const int least_win = larger(free_count(board) + 1 - question.horizon, 1);
    const c4_node root = node_of_board(&grid, board, attacks ? least_win : 1 - least_win);
    c4_solver *solver = scratch;
    answer found;
    do {
        start_solver(solver, grid, table, budget, uses_book);
        found = search_root(solver, &root);
    } while (has_lost_table(solver));
    if (found == MEETS)
        *move = cell_of_bit(&grid, solver->move);
    return !found ? UNDECIDED : (found == MEETS) == attacks ? ATTACKER_WINS : ATTACKER_FAILS;
}

const connect4_build BUILD = {solver_bytes, prove};
