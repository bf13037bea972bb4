/* ttt_best_move and ttt_solve. */
#include "engine/choice.h"

#include <stdlib.h>

#include "base/workers.h"
#include "engine/tablebase.h"
#include "rules/symmetry.h"
#include "search/negamax.h"

/* When each step must end, as a fraction of the budget. */
typedef struct {
    double outcome, plies, search;
} timetable;

static const timetable WITHIN_REACH = {.outcome = 0.7, .plies = 0.9, .search = 0.85};
static const timetable OUT_OF_REACH = {.outcome = 0.04, .plies = 0.2, .search = 1};
static const double DEFENCE_SEARCH_UNTIL = 0.95, SECOND_PROOF_UNTIL = 0.6;

int ttt_first_to_reach(ttt_engine *engine, const game_board *board, const move_list *moves,
                       int score, double until) {
    for (int i = 0; i < moves->count; i++) {
        reach reach = ttt_move_reaches(engine, board, moves->moves[i].cell, score, until);
        if (reach != FALLS_SHORT)
            return reach == REACHES ? moves->moves[i].cell : -1;
    }
    return -1;
}

/* ---- The timed search, on all of the engine's threads ---- */

typedef struct {
    move_list moves;
    int depth;
} root_result;

typedef struct {
    ttt_engine *engine;
    const game_board *board;
    root_result *results; /* one for each worker */
} joint_search;

/* Lazy SMP: all search the same moves, and each gains from what the others leave in the table. */
static bool search_as_worker(void *context, int worker, budget *budget) {
    const joint_search *joint = context;
    ttt_engine *engine = joint->engine;
    searcher *own = worker ? calloc(1, sizeof *own) : &engine->searcher;
    root_result *found = &joint->results[worker];
    if (!own) {
        found->depth = 0;
        return false;
    }
    if (worker) {
        own->table = engine->searcher.table;
        own->budget = budget;
        own->worker = worker;
        own->resumes = engine->searcher.resumes;
        own->finished_depth = found->depth;
    }
    engine->method.estimates.search(own, joint->board, &found->moves, MAX_DEPTH, false);
    found->depth = own->finished_depth;
    if (worker)
        free(own);
    return false;
}

void ttt_search_until(ttt_engine *engine, const game_board *board, move_list *moves, double until,
                      uint64_t nodes) {
    enum { LEAST_NODES_TO_SHARE = 8192 };
    const bool lasts =
        ttt_budget_slice(&engine->budget, until, nodes) && nodes >= LEAST_NODES_TO_SHARE;
    const int workers = lasts && engine->method.estimates.shares_table ? engine->threads : 1;
    root_result *results = workers > 1 ? malloc((size_t)workers * sizeof *results) : NULL;
    if (!results) {
        estimate_moves(engine, board, moves, MAX_DEPTH, false);
        return;
    }
    for (int i = 0; i < workers; i++)
        results[i] = (root_result){*moves, engine->searcher.finished_depth};
    joint_search joint = {engine, board, results};
    const int ran =
        ttt_run_workers(workers, &engine->table, &engine->budget, search_as_worker, &joint);
    const root_result *deepest = results;
    for (int i = 1; i < ran; i++)
        deepest = results[i].depth > deepest->depth ? &results[i] : deepest;
    *moves = deepest->moves;
    free(results);
}

/* ---- The plan ---- */

uint64_t ttt_break_for_search(const ttt_engine *engine, const game_board *board,
                              double *last_break) {
    enum { FIRST_NODES = 20000, NODES_A_SECOND = 200000, NODES_A_SECOND_WITHIN_REACH = 40000 };
    const double now = engine->budget.last_check;
    const bool is_first = *last_break == 0;
    const bool is_due = is_first ? now > 0.1 : now > 1 && now > 2 * *last_break;
    /* Under a limit on nodes, the clock must change nothing. */
    if (!is_due || engine->budget.limits.nodes != ANY_NODES)
        return 0;
    *last_break = now;
    const int rate = is_within_reach(engine, board) ? NODES_A_SECOND_WITHIN_REACH : NODES_A_SECOND;
    return is_first ? FIRST_NODES : (uint64_t)(now * rate);
}

/* Tells whether it was broken off for a search. */
static bool try_for_proof(ttt_engine *engine, const game_board *board, move_list *moves,
                          bounds *known, double until) {
    budget *budget = &engine->budget;
    double last_break = 0;
    uint64_t longest_search = 0;
    for (uint64_t nodes = FIRST_ROUND_NODES; !proven_outcome(*known) && budget_lasts(budget, until);
         nodes *= 2) {
        const uint64_t search_nodes = ttt_break_for_search(engine, board, &last_break);
        if (search_nodes && ttt_budget_slice(budget, until, search_nodes)) {
            const uint64_t nodes_before = budget->nodes;
            move_list searched = *moves;
            estimate_moves(engine, board, &searched, MAX_DEPTH, false);
            /* One that is stopped early knows less than the one before. */
            if (!budget->slice_over || budget->nodes - nodes_before > longest_search) {
                longest_search = budget->nodes - nodes_before;
                *moves = searched;
            }
        }
        ttt_narrow_bounds(engine, board, known, until, nodes);
    }
    return last_break > 0;
}

/* The search stops when it sees a win or a loss, but it may have missed a move. So the time that
 * is left goes to a proof, and to a wider search. */
static void check_estimate(ttt_engine *engine, const game_board *board, move_list *moves,
                           bounds *known, double until) {
    ttt_prove_outcome(engine, board, known, until * SECOND_PROOF_UNTIL);
    if (proven_outcome(*known) || !budget_lasts(&engine->budget, until))
        return;
    engine->searcher.resumes = true;
    if (traits_of(board->game).straight_lines) /* the general search never stops early */
        ttt_search_until(engine, board, moves, until, ANY_NODES);
    engine->searcher.resumes = false;
    ttt_prove_outcome(engine, board, known, until);
}

/* A move that leaves a line or a fork to make must not pass for want of time to refute it. */
static bool loses_at_once(ttt_engine *engine, const game_board *board, int cell) {
    if (!traits_of(board->game).straight_lines)
        return false;
    ttt_position_load(&engine->searcher.position, board);
    return ttt_plies_to_punish(&engine->searcher, cell);
}

/* The search's choice, unless there is time to prove that it loses. */
static int best_estimate(ttt_engine *engine, const game_board *board, const move_list *moves,
                         bounds known, double until) {
    for (int i = 0; i < moves->count && until < 1; i++) {
        if (loses_at_once(engine, board, moves->moves[i].cell))
            continue;
        reach reach = ttt_move_reaches(engine, board, moves->moves[i].cell, 0, 1);
        if (reach == NOT_KNOWN && known.low == 0 && known.move >= 0)
            return known.move;
        if (reach != FALLS_SHORT)
            return moves->moves[i].cell;
    }
    return moves->moves[0].cell;
}

/* In a loss of unknown length: the search's choice among the moves that hold out for as long as
 * any is proven to, or -1. It sorts the moves by the search's rating. */
static int toughest_defence(ttt_engine *engine, const game_board *board, move_list *moves,
                            bounds known) {
    if (budget_lasts(&engine->budget, DEFENCE_SEARCH_UNTIL)) /* else keep the last search's order */
        ttt_search_until(engine, board, moves, DEFENCE_SEARCH_UNTIL, ANY_NODES);
    return ttt_first_to_reach(engine, board, moves, known.low, 1);
}

int ttt_choose_best(ttt_engine *engine, const game_board *board, move_list *moves, bool insists) {
    ttt_drop_twins(board, moves);
    move_list ranked = *moves;
    sort_moves(&ranked);
    int move = ranked.count == 1 ? ranked.moves[0].cell
                                 : engine->method.estimates.forced_move(&engine->searcher, &ranked);
    if (move >= 0)
        return move;

    const timetable *plan = is_within_reach(engine, board) ? &WITHIN_REACH : &OUT_OF_REACH;
    if (engine->most_depth) { /* the caller wants a weak, quick player */
        estimate_moves(engine, board, &ranked, smaller(engine->most_depth, MAX_DEPTH), false);
        return ranked.moves[0].cell;
    }
    bounds known = ttt_first_bounds(board);
    if (insists)
        ttt_insist_on_outcome(engine, board, &known);
    /* An empty board's cells differ by less than the search's noise, so the centre stays first. */
    const bool opens = free_count(board) == cell_count(board->game) &&
                       traits_of(board->game).k_in_a_row && !traits_of(board->game).line_loses;
    bool has_searched = false;
    if (opens)
        ttt_prove_outcome(engine, board, &known, plan->outcome);
    else
        has_searched = try_for_proof(engine, board, &ranked, &known, plan->outcome);
    if (!proven_outcome(known) && !opens && !(has_searched && engine->budget.all_over)) {
        ttt_search_until(engine, board, &ranked, plan->search, ANY_NODES);
        check_estimate(engine, board, &ranked, &known, plan->search);
    }
    if (!proven_outcome(known))
        return best_estimate(engine, board, &ranked, known, plan->search);
    ttt_prove_plies(engine, board, &known, plan->plies);
    if (is_settled(known))
        move = ttt_first_to_reach(engine, board, moves, known.low, plan->plies);
    else if (proven_outcome(known) == TTT_LOSS)
        move = toughest_defence(engine, board, &ranked, known);
    return move >= 0 ? move : known.move >= 0 ? known.move : ranked.moves[0].cell;
}

static void best_move_task(ttt_engine *engine, const game_board *board, void *cell) {
    move_list moves;
    list_moves(engine, board, &moves);
    *(int *)cell = engine->chosen = ttt_choose_best(engine, board, &moves, false);
}

static void sure_move_task(ttt_engine *engine, const game_board *board, void *cell) {
    move_list moves;
    list_moves(engine, board, &moves);
    *(int *)cell = engine->chosen = ttt_choose_best(engine, board, &moves, true);
}

ttt_error ttt_find_best_move(ttt_engine *engine, const ttt_board *given, const ttt_limits *limits,
                             bool insists, int *cell) {
    if (!cell || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_unfinished(given, &board);
    if (error)
        return error;
    if (!is_table(board.game))
        return ttt_engine_run(engine, &board, or_one_second(limits),
                              insists ? sure_move_task : best_move_task, cell);
    const tablebase *table = tablebase_of(board.game);
    if (!table)
        return TTT_ERR_MEMORY;
    *cell = tablebase_probe(table, &board)->best_move;
    return TTT_OK;
}

ttt_error ttt_best_move(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                        int *cell) {
    return ttt_find_best_move(engine, board, limits, !limits, cell);
}

static void solve_task(ttt_engine *engine, const game_board *board, void *solution) {
    bounds known = ttt_first_bounds(board);
    ttt_prove_outcome(engine, board, &known, 1);
    ttt_outcome outcome = proven_outcome(known);
    /* Any move keeps a loss, and a draw on an empty board or with one cell left. */
    if (outcome == TTT_LOSS || (outcome && known.move < 0)) {
        move_list moves;
        list_moves(engine, board, &moves);
        known.move = moves.moves[0].cell;
    }
    note_proof(engine, board, known);
    *(ttt_solution *)solution =
        (ttt_solution){outcome, outcome ? known.move : -1, engine->budget.nodes};
}

ttt_error ttt_solve(ttt_engine *engine, const ttt_board *given, const ttt_limits *limits,
                    ttt_solution *solution) {
    if (!solution || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    if (board.is_over) {
        *solution = (ttt_solution){outcome_of(final_score(board.turn, board.winner)), -1, 0};
        return TTT_OK;
    }
    if (!is_table(board.game))
        return ttt_engine_run(engine, &board, limits, solve_task, solution);
    const tablebase *table = tablebase_of(board.game);
    if (!table)
        return TTT_ERR_MEMORY;
    const tablebase_entry *answer = tablebase_probe(table, &board);
    *solution = (ttt_solution){(ttt_outcome)answer->outcome, answer->best_move, 0};
    return TTT_OK;
}
