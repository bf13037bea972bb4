/* ttt_analyze: what is proven, or else estimated, about every move. */
#include "engine/analysis.h"

#include <stdlib.h>

#include "engine/choice.h"
#include "engine/progress.h"
#include "engine/reasons.h"
#include "rules/symmetry.h"
#include "search/negamax.h"

enum { LINE_DEPTH = 4, STOPPED_LINE_NODES = 2000, BOOK_LINE_NODES = 500 };

/* When each step must end, as a fraction of the budget. The line gets the rest. */
typedef struct {
    double position, outcomes, plies, search;
} study_plan;

static const study_plan STUDY_WITHIN_REACH = {0.4, 0.8, 0.9, 0.96};
static const study_plan STUDY_OUT_OF_REACH = {0.1, 0.25, 0.35, 0.96};

static const double OTHER_MOVES_UNTIL = 0.9, THEIR_PLIES_UNTIL = 0.93;

typedef struct {
    ttt_engine *engine;
    const game_board *board;
    bounds position;
    move_list moves;    /* all of them, in the order that breaks ties */
    move_list distinct; /* one of each set of twins */
    int16_t twin[TTT_MAX_CELLS];
    /* By twin. The bounds are for the opponent, once the move is made. */
    bounds replies[TTT_MAX_CELLS];
    int16_t estimates[TTT_MAX_CELLS];
    bool wants_estimates;
    uint64_t estimate_nodes; /* of the search that gave them, or 0 */
    double last_break;       /* for ttt_break_for_search */
} study;

static bounds move_bounds(const study *study, int cell) {
    bounds reply = study->replies[study->twin[cell]];
    return (bounds){score_before(reply.high), score_before(reply.low), cell};
}

static bounds first_reply_bounds(const study *study, int cell) {
    game_board child;
    play_on_copy(&child, study->board, cell);
    int score = final_score(child.turn, child.winner);
    if (traits_of(child.game).straight_lines) {
        const int plies = ttt_plies_to_punish(&study->engine->searcher, cell);
        score = plies ? win_in(plies) : score;
    }
    if (!score && !child.is_over)
        return ttt_looked_up_bounds(study->engine, &child);
    return (bounds){score, score, -1};
}

/* A position is as good as its best move: each side of that tells about the other. */
static void share_bounds(study *study) {
    bounds *position = &study->position;
    int highest = loss_in(0);
    /* On an empty board that is a draw, a move that lost would give the opponent a
     * plan that wins as first player too. */
    const bool opens_a_draw = position->high == 0 && can_steal_strategy(study->board);
    for (int i = 0; i < study->distinct.count; i++) {
        int cell = study->distinct.moves[i].cell;
        bounds *reply = &study->replies[study->twin[cell]];
        reply->low = larger(reply->low, score_after(position->high));
        if (opens_a_draw ||
            (position->move >= 0 && study->twin[position->move] == study->twin[cell]))
            reply->high = smaller(reply->high, score_after(position->low));
        bounds move = move_bounds(study, cell);
        highest = larger(highest, move.high);
        if (move.low > position->low)
            *position = (bounds){move.low, position->high, cell};
    }
    position->high = smaller(position->high, highest);
    assert(position->low <= position->high);
    note_proof(study->engine, study->board, *position);
}

static bool lacks_outcome(bounds known) { return !proven_outcome(known); }
static bool may_be_lost(bounds known) { return lacks_outcome(known) && known.low < 0; }
static bool lacks_plies(bounds known) { return proven_outcome(known) && !is_settled(known); }

static void estimate_unproven_moves(study *study, double until, uint64_t nodes) {
    budget *budget = &study->engine->budget;
    const uint64_t nodes_before = budget->nodes;
    move_list open = {0};
    for (int i = 0; i < study->distinct.count; i++)
        if (lacks_outcome(move_bounds(study, study->distinct.moves[i].cell)))
            open.moves[open.count++] = study->distinct.moves[i];
    if (ttt_budget_slice(budget, until, nodes))
        estimate_moves(study->engine, study->board, &open, MAX_DEPTH, true);
    const uint64_t spent = budget->nodes - nodes_before;
    if (budget->slice_over && spent < study->estimate_nodes)
        return; /* it knows less than the one before */
    if (budget->slice_over && spent < BRIEF_NODES)
        ttt_estimate_briefly(study->engine, study->board, &open, 1, true);
    for (int i = 0; i < open.count; i++)
        study->estimates[study->twin[open.moves[i].cell]] = open.moves[i].score;
    study->estimate_nodes = spent < BRIEF_NODES ? BRIEF_NODES : spent;
}

static void work_on(study *study, const game_board *board, bounds *known, double until,
                    uint64_t nodes) {
    if (study->wants_estimates && (!study->estimate_nodes || lacks_outcome(study->position))) {
        uint64_t search_nodes =
            ttt_break_for_search(study->engine, study->board, &study->last_break);
        if (search_nodes)
            estimate_unproven_moves(study, until, search_nodes);
    }
    ttt_narrow_bounds(study->engine, board, known, until, nodes);
}

static void prove_position(study *study, double until) {
    for (uint64_t nodes = FIRST_ROUND_NODES;
         lacks_outcome(study->position) && budget_lasts(&study->engine->budget, until); nodes *= 2)
        work_on(study, study->board, &study->position, until, nodes);
    if (proven_outcome(study->position))
        ttt_prove_plies(study->engine, study->board, &study->position, until);
}

/* Works on the moves that lack something, and tells whether none does any more. */
static bool prove_moves(study *study, bool (*lacks)(bounds), double until) {
    for (uint64_t nodes = FIRST_ROUND_NODES;; nodes *= 2) {
        share_bounds(study);
        bool done = true;
        for (int i = 0; i < study->distinct.count; i++) {
            int cell = study->distinct.moves[i].cell;
            bounds *reply = &study->replies[study->twin[cell]];
            if (!lacks(*reply))
                continue;
            if (!budget_lasts(&study->engine->budget, until)) {
                share_bounds(study);
                return false;
            }
            game_board child;
            play_on_copy(&child, study->board, cell);
            work_on(study, &child, reply, until, nodes);
            done = false;
        }
        if (done)
            return true;
    }
}

static void begin_study(study *study, ttt_engine *engine, const game_board *board) {
    study->engine = engine;
    study->board = board;
    study->wants_estimates = false;
    study->estimate_nodes = 0;
    study->last_break = 0;
    study->position = ttt_first_bounds(board);
    list_moves(engine, board, &study->moves);
    study->distinct = study->moves;
    ttt_drop_twins(board, &study->distinct);
    ttt_twin_cells(board, study->twin);
    for (int i = 0; i < study->distinct.count; i++) {
        int cell = study->distinct.moves[i].cell;
        study->replies[study->twin[cell]] = first_reply_bounds(study, cell);
        study->estimates[study->twin[cell]] = 0;
    }
    share_bounds(study);
}

/* A proven move ranks by what it guarantees. Any other ranks between proven wins and losses. */
static int ranking_score(const study *study, int cell) {
    bounds known = move_bounds(study, cell);
    if (proven_outcome(known))
        return known.low;
    int estimate = clamp(study->estimates[study->twin[cell]], known.low, known.high);
    /* A move that is not proven to hold the draw stays behind those that are. */
    if (estimate == 0 && known.high == 0)
        return -1;
    return clamp(estimate, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE);
}

static int exact_plies(bounds known) {
    return is_settled(known) && known.low ? plies_of(known.low) : -1;
}

static void report_moves(study *study, ttt_analysis *analysis) {
    move_list *moves = &study->moves;
    for (int i = 0; i < moves->count; i++)
        moves->moves[i].score = (int16_t)ranking_score(study, moves->moves[i].cell);
    sort_moves(moves);
    analysis->move_count = moves->count;
    for (int i = 0; i < moves->count; i++) {
        int cell = moves->moves[i].cell;
        bounds known = move_bounds(study, cell);
        analysis->moves[i] =
            (ttt_move_analysis){cell, proven_outcome(known), exact_plies(known),
                                ranking_score(study, cell), ttt_reason_for(study->board, cell)};
    }
}

/* The list stays empty unless every move is proven to keep the outcome or not to. */
static void list_optimal(const study *study, ttt_cell_list *optimal) {
    ttt_outcome outcome = proven_outcome(study->position);
    optimal->count = 0;
    for (int cell = 0; cell < cell_count(study->board->game) && outcome; cell++) {
        if (!is_legal(study->board, cell))
            continue;
        bounds known = move_bounds(study, cell);
        if (proven_outcome(known) == outcome) {
            optimal->cells[optimal->count++] = (int16_t)cell;
        } else if (outcome_of(known.high) == outcome) {
            optimal->count = 0;
            break;
        }
    }
}

/* The next move of the line, or -1. `known` is about the board as it now stands. */
static int expected_move(study *study, const game_board *board, bounds known, int length,
                         bool is_stopped) {
    ttt_engine *engine = study->engine;
    if (!budget_lasts(&engine->budget, 1))
        return -1;
    move_list *moves = &study->moves;
    list_moves(engine, board, moves);
    ttt_drop_twins(board, moves);
    if (is_settled(known))
        return ttt_first_to_reach(engine, board, moves, known.low, 1);
    if (length >= LONGEST_ESTIMATED_LINE && !proven_outcome(known))
        return -1;
    if (is_stopped) {
        const int recalled = ttt_recall_reply(engine, board);
        if (recalled >= 0)
            return recalled;
        ttt_budget_slice(&engine->budget, 1, STOPPED_LINE_NODES / LONGEST_ESTIMATED_LINE);
    }
    estimate_moves(engine, board, moves, LINE_DEPTH, false);
    return moves->moves[0].cell;
}

static void follow_line(study *study, int cell, bool is_stopped, ttt_cell_list *line) {
    game_board board;
    copy_board(&board, study->board);
    bounds known = move_bounds(study, cell);

    for (line->count = 0; cell >= 0;
         cell = expected_move(study, &board, known, line->count, is_stopped)) {
        line->cells[line->count++] = (int16_t)cell;
        ttt_play(&board, cell);
        if (board.is_over)
            return;
        known = (bounds){score_after(known.high), score_after(known.low), -1};
    }
}

/* A stop comes unplanned, so no share of the budget was kept for the line. */
static void report_line(study *study, int cell, ttt_cell_list *line) {
    ttt_engine *engine = study->engine;
    if (!engine->budget.refused && !shared_load(&engine->stop)) {
        follow_line(study, cell, false, line);
        return;
    }
    const budget callers = ttt_suspend_limits(engine, STOPPED_LINE_NODES);
    follow_line(study, cell, true, line);
    engine->budget = callers;
}

/* The last report of progress says what the analysis does. */
static void note_analysis(ttt_engine *engine, const ttt_analysis *analysis) {
    const int score = analysis->moves[0].score;
    best_so_far *best = &engine->searcher.best;
    best->move = (rated_move){(int16_t)analysis->best_move, (int16_t)score};
    best->depth = larger(best->depth, 1);
    engine->proven = analysis->outcome ? (bounds){score, score, -1} : engine->proven;
    engine->line = &analysis->line;
}

typedef struct {
    const tablebase *table; /* NULL for a game that is none */
    ttt_analysis *analysis;
} analysis_request;

static void analyze_task(ttt_engine *engine, const game_board *board, void *context) {
    const analysis_request *request = context;
    ttt_analysis *analysis = request->analysis;
    if (request->table) {
        ttt_analyze_by_table(engine, board, request->table, analysis);
        note_analysis(engine, analysis);
        return;
    }
    const study_plan *plan =
        is_within_reach(engine, board) ? &STUDY_WITHIN_REACH : &STUDY_OUT_OF_REACH;
    study study;
    begin_study(&study, engine, board);
    study.wants_estimates = true;
    prove_position(&study, plan->position);
    bool all_proven = prove_moves(&study, lacks_outcome, plan->outcomes);
    prove_moves(&study, lacks_plies, all_proven ? plan->search : plan->plies);
    /* Beside a win, proofs of the other moves matter more than estimates. Those that may win too
     * come first, since the optimal moves wait for them alone. */
    if (!all_proven && proven_outcome(study.position) == TTT_WIN) {
        all_proven = prove_moves(&study, may_be_lost, OTHER_MOVES_UNTIL) &&
                     prove_moves(&study, lacks_outcome, OTHER_MOVES_UNTIL);
        prove_moves(&study, lacks_plies, all_proven ? plan->search : THEIR_PLIES_UNTIL);
    }
    if (!all_proven)
        estimate_unproven_moves(&study, plan->search, ANY_NODES);

    analysis->outcome = proven_outcome(study.position);
    analysis->plies = exact_plies(study.position);
    list_optimal(&study, &analysis->optimal_moves);
    report_moves(&study, analysis);
    analysis->best_move = analysis->moves[0].cell;
    /* The end of the line would take a thousand times as long as an analysis from the book. */
    budget *budget = &engine->budget;
    if (engine->method.proofs.look_up && !budget->nodes && budget->limits.nodes > BOOK_LINE_NODES)
        budget->limits.nodes = BOOK_LINE_NODES;
    report_line(&study, analysis->best_move, &analysis->line);
    analysis->nodes = engine->budget.nodes;
    note_analysis(engine, analysis);
}

ttt_error ttt_analyze(ttt_engine *engine, const ttt_board *given, const ttt_limits *limits,
                      ttt_analysis *analysis) {
    if (!analysis || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_board(given, &board);
    if (error)
        return error;
    if (board.is_over) {
        *analysis = (ttt_analysis){.outcome = outcome_of(final_score(board.turn, board.winner)),
                                   .plies = board.winner ? 0 : -1,
                                   .best_move = -1};
        return TTT_OK;
    }
    analysis_request request = {is_table(board.game) ? tablebase_of(board.game) : NULL, analysis};
    if (is_table(board.game) && !request.table)
        return TTT_ERR_MEMORY;
    return ttt_engine_run(engine, &board, or_one_second(limits), analyze_task, &request);
}

double ttt_expected_score(int outcome, int score) {
    if (outcome == TTT_LOSS || outcome == TTT_DRAW || outcome == TTT_WIN)
        return (outcome - TTT_LOSS) / 2.0;
    /* The odds are e to the power of the lead. Squaring gets near that with no maths library. */
    enum { SCORE_PER_LOGIT = 200, SQUARINGS = 10 };
    const double doubt = 0.005; /* that even the surest estimate leaves */
    const int lead = abs(clamp(score, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE));
    double odds = 1 + (double)lead / (SCORE_PER_LOGIT << SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++)
        odds *= odds;
    const double edge = (0.5 - doubt) * (odds - 1) / (odds + 1);
    return score < 0 ? 0.5 - edge : 0.5 + edge;
}

static void optimal_task(ttt_engine *engine, const game_board *board, void *optimal) {
    study study;
    begin_study(&study, engine, board);
    ttt_prove_outcome(engine, board, &study.position, 1);
    prove_moves(&study, lacks_outcome, 1);
    list_optimal(&study, optimal);
}

ttt_error ttt_optimal_moves(ttt_engine *engine, const ttt_board *given, const ttt_limits *limits,
                            ttt_cell_list *optimal) {
    game_board board;
    optimal->count = 0;
    ttt_error error = ttt_read_unfinished(given, &board);
    if (!error && is_table(board.game)) {
        const tablebase *table = tablebase_of(board.game);
        if (!table)
            return TTT_ERR_MEMORY;
        for (unsigned cells = tablebase_probe(table, &board)->optimal; cells; cells &= cells - 1)
            optimal->cells[optimal->count++] = (int16_t)lowest_bit(cells);
    } else if (!error) {
        error = ttt_engine_run(engine, &board, limits, optimal_task, optimal);
    }
    return error || optimal->count ? error : TTT_ERR_STOPPED;
}
