/* What the Connect Four tools share: a build of the solver whose parts are in view. Link them with
 * csrc/base.c and csrc/connect4_book.c. */
#ifndef TOOLS_CONNECT4_H
#define TOOLS_CONNECT4_H

#include <stdio.h>

#define BITS 64
#define BUILD connect4_in_view
#include "prover/connect4/search.inc"

static c4_solver *solver;
static table solver_table;
static budget solver_budget;

static inline void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        exit(1);
    }
}

static inline void make_solver(size_t table_mb) {
    solver = calloc(1, solver_bytes(8, TTT_MAX_SIDE));
    require(solver && ttt_table_init(&solver_table, table_mb << 20), "out of memory");
    ttt_budget_start(&solver_budget, NULL, NULL);
}

static inline void clear_table(void) {
    ttt_table_clear(&solver_table);
    open_tables(&solver_table, &solver->tables[true], &solver->tables[false]);
}

static inline bool wins_at_once(const c4_node *at) {
    return moves_at(&solver->grid, at) & at->mover.threats;
}

static inline c4_node after(const c4_node *at, bits move) {
    return node_after(&solver->grid, solver->images, at, move);
}

/* OPEN if it takes more than so many nodes. */
static inline answer ask(c4_node at, int goal, uint64_t nodes) {
    at.goal = goal;
    ttt_budget_slice(&solver_budget, 1, nodes);
    return search_root(solver, &at);
}

#endif
