/* ttt_review: what each move of a game gave up, and where the loser lost it for good.
 *
 * A position is worth the better of two things: the move that was played, which the next position
 * rates, and the best other move, which a search rates. So what is learnt late in the game carries
 * back, and no search has to find again what the players showed. */
#include "engine/review.h"

#include <stdlib.h>

#include "engine/choice.h"
#include "engine/tablebase.h"
#include "rules/symmetry.h"
#include "search/negamax.h"

/* Estimates this far behind: expected scores of about 0.1 and 0.016. */
enum { LIKELY_LOST = -450, HOPELESS = -900 };

/* ---- Judging ---- */

typedef struct {
    int count;
    const int *moves;
    int losers_first; /* the place of the loser's first move, or `count` if nobody lost */
    ttt_move_review *reviews;
} game_record;

/* Each range and estimate is for the mover. */
static ttt_move_review judged(int best_move, bounds before, int estimate_before, bounds after,
                              int estimate_after) {
    after.high = smaller(after.high, before.high);
    const ttt_outcome had = proven_outcome(before), kept = proven_outcome(after);
    return (ttt_move_review){.best_move = best_move,
                             .outcome_before = had,
                             .outcome_after = kept,
                             .is_mistake = had && kept ? had != kept : -1,
                             .expected_before = ttt_expected_score((int)had, estimate_before),
                             .expected_after = ttt_expected_score((int)kept, estimate_after)};
}

/* The loser's last move from a position that was not hopeless. If that was likely lost already, it
 * is the last move before that he could have bettered. If all seem hopeless, it is the move that
 * cost most. Gives its place, or -1 if all are proven lost. */
static int mark_turning_point(const game_record *record) {
    int turn = -1, last_open = -1, last_slip = -1, costliest = -1;
    double highest_cost = 0;
    for (int at = record->losers_first; at < record->count; at += 2) {
        const ttt_move_review *move = &record->reviews[at];
        if (move->outcome_before == TTT_LOSS)
            continue;
        const double had = move->expected_before, cost = had - move->expected_after;
        if (had > ttt_expected_score(TTT_UNKNOWN, HOPELESS))
            turn = had < ttt_expected_score(TTT_UNKNOWN, LIKELY_LOST) && last_slip >= 0 ? last_slip
                                                                                        : at;
        if (cost >= highest_cost) {
            costliest = at;
            highest_cost = cost;
        }
        last_slip = move->best_move != record->moves[at] ? at : last_slip;
        last_open = at;
    }
    if ((turn = turn >= 0 ? turn : costliest) < 0)
        return -1;
    /* A mistake that is marked counts as a proof, so no later chance may be left open. */
    if (record->reviews[turn].is_mistake == 1)
        turn = last_open;
    record->reviews[turn].is_turning_point = true;
    return turn;
}

static void review_by_table(const tablebase *table, game_board *board, const game_record *record) {
    for (int at = 0; at < record->count; at++) {
        const tablebase_entry *entry = tablebase_probe(table, board);
        const int before = entry->score,
                  after = tablebase_move_score(table, board, record->moves[at]);
        record->reviews[at] = judged(entry->best_move, (bounds){before, before, -1}, before,
                                     (bounds){after, after, -1}, after);
        ttt_play(board, record->moves[at]);
    }
    mark_turning_point(record);
}

/* ---- The positions of a game that is no table ---- */

typedef struct {
    game_board board;
    int played; /* -1 after the last move */
    bounds known;
    int estimate;
    rated_move other; /* the best move but for those set aside; its cell is -1 if none is left */
    int16_t twin[TTT_MAX_CELLS];
    bool is_aside[TTT_MAX_CELLS]; /* by twin: it was played, or is proven to lose */
    int best_refuted;             /* the most that any of the latter scores */
    uint64_t effort;              /* in nodes, of its next turn */
} stage;

static bounds as_move(bounds reply, int cell) {
    return (bounds){score_before(reply.high), score_before(reply.low), cell};
}

static bounds bounds_of_any(const game_board *board) {
    const int end = final_score(board->turn, board->winner);
    return board->is_over ? (bounds){end, end, -1} : ttt_first_bounds(board);
}

static void raise_to(bounds *known, bounds move) {
    if (move.low > known->low)
        *known = (bounds){move.low, known->high, move.move};
}

/* Would a move with this score be offered in place of the one that was played? */
static bool beats_played(const stage *at, int score) {
    return at->played >= 0 && (at[1].known.low > 0 || score > -at[1].estimate);
}

static int offered_move(const stage *at) {
    if (proven_outcome(at->known) || (at->known.low >= 0 && at->estimate <= 0))
        return at->known.move >= 0 ? at->known.move : at->played;
    return at->other.cell >= 0 && beats_played(at, at->other.score) ? at->other.cell : at->played;
}

/* Carries proofs and estimates back from the end, and writes the reviews. Gives the turn's place.
 */
static int sum_up(stage *stages, const game_record *record) {
    for (stage *at = stages + record->count + 1; at-- > stages;) {
        at->estimate = at->other.cell >= 0 ? at->other.score : -INFINITE_SCORE;
        int highest = at->best_refuted;
        if (at->played >= 0) {
            const bounds played = as_move(at[1].known, at->played);
            raise_to(&at->known, played);
            highest = larger(highest, played.high);
            at->estimate = larger(at->estimate, -at[1].estimate);
        }
        if (at->other.cell < 0 && !proven_outcome(at->known))
            at->known.high = smaller(at->known.high, highest);
        assert(at->known.low <= at->known.high);
        at->estimate = proven_outcome(at->known)
                           ? at->known.low
                           : clamp(at->estimate, larger(at->known.low, -HIGHEST_ESTIMATE),
                                   smaller(at->known.high, HIGHEST_ESTIMATE));
    }
    for (int place = 0; place < record->count; place++) {
        stage *at = &stages[place];
        at[1].estimate = larger(at[1].estimate, -at->estimate); /* a proof may have capped this */
        record->reviews[place] = judged(offered_move(at), at->known, at->estimate,
                                        as_move(at[1].known, at->played), -at[1].estimate);
    }
    return mark_turning_point(record);
}

/* ---- One turn of work on a position ---- */

static void list_others(ttt_engine *engine, const stage *at, move_list *list) {
    list_moves(engine, &at->board, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const int cell = list->moves[i].cell;
        if (at->twin[cell] == cell && !at->is_aside[cell])
            list->moves[kept++] = list->moves[i];
    }
    list->count = kept;
}

/* Makes sure of an `other` move, whatever the limits. It rates no higher than the one before. */
static void guess_other(ttt_engine *engine, stage *at) {
    move_list others;
    list_others(engine, at, &others);
    at->other.cell = -1;
    if (!others.count)
        return;
    ttt_estimate_briefly(engine, &at->board, &others, MAX_DEPTH, false);
    at->other.cell = others.moves[0].cell;
    at->other.score = (int16_t)smaller(at->other.score, others.moves[0].score);
}

static void try_to_prove(ttt_engine *engine, const game_board *board, bounds *known,
                         uint64_t nodes) {
    enum { ROUND_WITH_THREATS = 64 }; /* such a round takes about so many times its size */
    if (!proven_outcome(*known))
        ttt_narrow_bounds(engine, board, known, 1,
                          engine->method.has_vct ? nodes / ROUND_WITH_THREATS + 1 : nodes);
}

/* Sets the move aside if it can be shown to lose. */
static bool refute(ttt_engine *engine, stage *at, int cell, uint64_t nodes) {
    game_board child;
    play_on_copy(&child, &at->board, cell);
    bounds reply = bounds_of_any(&child);
    try_to_prove(engine, &child, &reply, nodes);
    const bounds move = as_move(reply, cell);
    raise_to(&at->known, move);
    if (move.high >= 0)
        return false;
    at->best_refuted = larger(at->best_refuted, move.high);
    return at->is_aside[cell] = true;
}

/* A search that the limits cut short knows less than the one before, and is dropped. */
static void search_others(ttt_engine *engine, stage *at, uint64_t nodes, uint64_t proof_nodes) {
    budget *budget = &engine->budget;
    for (const uint64_t last = budget->nodes + 4 * nodes; budget->nodes < last;) {
        move_list others;
        list_others(engine, at, &others);
        if (!others.count)
            break;
        ttt_search_until(engine, &at->board, &others, 1, nodes);
        const rated_move best = others.moves[0];
        const bool loses = !budget->all_over && beats_played(at, best.score) &&
                           refute(engine, at, best.cell, proof_nodes);
        if (budget->all_over)
            break;
        at->other = best;
        if (!loses)
            break;
    }
    if (at->other.cell >= 0 && at->is_aside[at->other.cell])
        guess_other(engine, at);
}

static void work_on_stage(ttt_engine *engine, stage *at) {
    const uint64_t nodes = at->effort;
    const bool is_clear = abs(at->estimate) >= -LIKELY_LOST;
    const bool in_reach = is_within_reach(engine, &at->board);
    at->effort *= 2;
    try_to_prove(engine, &at->board, &at->known,
                 in_reach ? 16 * nodes : nodes / (is_clear ? 1 : 8));
    if (!proven_outcome(at->known))
        search_others(engine, at, in_reach ? nodes / 4 : nodes, nodes / 2);
}

/* ---- Sharing the time ---- */

/* Proofs come from the end, so the last open position gets more. So do those that settle the turn:
 * was there really a better move, and was there really none at the loser's next? */
static uint64_t share_of(const ttt_engine *engine, const stage *at, bool is_last, int from_turn) {
    if (is_last && is_within_reach(engine, &at->board))
        return 128;
    return from_turn == 0 ? 32 : from_turn == 2 ? 16 : is_last || abs(from_turn) <= 2 ? 4 : 1;
}

/* The open position that is furthest behind its share, or NULL. */
static stage *next_stage(const ttt_engine *engine, stage *stages, int count, int turn) {
    stage *next = NULL;
    uint64_t least = UINT64_MAX;
    for (int place = count; place >= 0; place--) {
        stage *at = &stages[place];
        if (proven_outcome(at->known))
            continue;
        const uint64_t had = at->effort / share_of(engine, at, !next, turn < 0 ? -3 : place - turn);
        if (had < least) {
            least = had;
            next = at;
        }
    }
    return next;
}

static void set_stage(ttt_engine *engine, stage *at, int played) {
    enum { FIRST_EFFORT = 1024 };
    at->played = played;
    at->known = bounds_of_any(&at->board);
    at->other = (rated_move){-1, INFINITE_SCORE};
    at->best_refuted = loss_in(0);
    at->effort = FIRST_EFFORT;
    if (proven_outcome(at->known))
        return;
    ttt_twin_cells(&at->board, at->twin);
    if (played >= 0)
        at->is_aside[at->twin[played]] = true;
    guess_other(engine, at);
}

typedef struct {
    game_record record;
    stage *stages; /* one before each move, and one after the last; they start as zeros */
    bool insists;
} review_request;

static void review_task(ttt_engine *engine, const game_board *board, void *context) {
    enum { QUICKER_WIN_NODES = 4096 };
    const review_request *request = context;
    const game_record *record = &request->record;
    stage *stages = request->stages, *next;
    if (request->insists && engine->method.proofs.look_up)
        ttt_budget_lift(&engine->budget);
    copy_board(&stages[0].board, board);
    for (int place = 0; place < record->count; place++)
        play_on_copy(&stages[place + 1].board, &stages[place].board, record->moves[place]);
    for (int place = 0; place <= record->count; place++)
        set_stage(engine, &stages[place], place < record->count ? record->moves[place] : -1);
    int turn = sum_up(stages, record);
    while (budget_lasts(&engine->budget, 1) &&
           (next = next_stage(engine, stages, record->count, turn))) {
        work_on_stage(engine, next);
        /* Of the wins that were missed, a short one teaches most. */
        if (next->known.low > 0 && next->known.move != next->played)
            ttt_narrow_bounds(engine, &next->board, &next->known, 1, QUICKER_WIN_NODES);
        turn = sum_up(stages, record);
    }
}

ttt_error ttt_find_review(ttt_engine *engine, const ttt_board *start, const int *moves, int count,
                          const ttt_limits *limits, bool insists, ttt_move_review *reviews) {
    if (count < 0 || (count && (!moves || !reviews)) || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board, end;
    ttt_error error = ttt_read_board(start, &board);
    if (error || !count)
        return error;
    copy_board(&end, &board);
    for (int at = 0; at < count; at++) {
        if ((error = ttt_check_move(&end, moves[at])))
            return error;
        ttt_play(&end, moves[at]);
    }
    const game_record record = {count, moves, end.winner ? end.winner == board.turn : count,
                                reviews};
    if (is_table(board.game)) {
        const tablebase *table = tablebase_of(board.game);
        if (table)
            review_by_table(table, &board, &record);
        return table ? TTT_OK : TTT_ERR_MEMORY;
    }
    review_request request = {record, calloc((size_t)count + 1, sizeof(stage)), insists};
    if (!request.stages)
        return TTT_ERR_MEMORY;
    const ttt_limits a_second_each = {.seconds = count};
    error = ttt_engine_run(engine, &board, limits ? limits : &a_second_each, review_task, &request);
    free(request.stages);
    return error;
}

ttt_error ttt_review(ttt_engine *engine, const ttt_board *start, const int *moves, int count,
                     const ttt_limits *limits, ttt_move_review *reviews) {
    return ttt_find_review(engine, start, moves, count, limits, !limits, reviews);
}
