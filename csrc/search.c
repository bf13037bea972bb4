#include "search.h"

#include <stdlib.h>

#include "evaluate.h"
#include "threats.h"

enum { LOWER_BOUND = 1, UPPER_BOUND = 2, NO_MOVE = -1 };

typedef struct {
    ttt_engine *engine;
    bool exact;
} search;

/* The table counts a win's plies from the entry's own position, not from the root. */
static int shift_plies(int score, int plies) {
    return score >= SLOWEST_WIN ? score + plies : score <= -SLOWEST_WIN ? score - plies : score;
}

static int negamax(const search *search, int alpha, int beta, int depth);

static int score_move(const search *search, int cell, int alpha, int beta, int depth) {
    ttt_position_play(&search->engine->position, cell);
    int score = -negamax(search, -beta, -alpha, depth);
    ttt_position_undo(&search->engine->position);
    return score;
}

static int negamax(const search *search, int alpha, int beta, int depth) {
    ttt_engine *engine = search->engine;
    position *position = &engine->position;
    const int ply = position->ply;
    move_list *list = &engine->lists[ply];
    if (own_threats(position) & MAKES_LINE)
        return win_in(ply + 1);
    if (!spend_node(&engine->budget) || ply == MAX_PLY)
        return 0;
    list->count = 0;
    if (enemy_threats(position) & MAKES_LINE) {
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        return list->count > 1 ? loss_in(ply + 2)
                               : score_move(search, list->moves[0].cell, alpha, beta, depth);
    }
    if (own_threats(position) & MAKES_FORK)
        return win_in(ply + 3);
    if (alpha >= win_in(ply + 5))
        return win_in(ply + 5);
    if (beta <= loss_in(ply + 4))
        return loss_in(ply + 4);
    if (depth <= 0) {
        int score = evaluate(position);
        int plies = score < beta ? ttt_win_by_fours(engine) : 0;
        return plies ? win_in(ply + plies) : score;
    }
    const int tag = search->exact ? TAG_EXACT : TAG_SELECTIVE;
    int best_move = NO_MOVE;
    table_entry *entry = table_find(&engine->table, position->now->key, tag);
    if (entry) {
        int score = shift_plies(entry->search.score, -ply);
        if ((search->exact || entry->search.depth >= depth) &&
            entry->search.bound & (score >= beta    ? LOWER_BOUND
                                   : score <= alpha ? UPPER_BOUND
                                                    : 0))
            return score;
        best_move = entry->search.move;
    }
    if (enemy_threats(position) & MAKES_FORK) {
        ttt_list_defences(position, list);
        rate_by_urge(position, list);
    } else {
        for (int cell = 0; cell < position->cells; cell++)
            if (urge(position, cell))
                list->moves[list->count++] =
                    (rated_move){(int16_t)cell, (int16_t)urge(position, cell)};
        if (!list->count)
            return 0;
    }
    int best = loss_in(ply + 4), first_alpha = alpha;
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].cell == best_move)
            list->moves[i].score = INFINITE_SCORE;
    for (int i = 0; i < list->count && alpha < beta && (search->exact || i < 6 + 2 * depth); i++) {
        int top = i;
        for (int j = i + 1; j < list->count; j++)
            if (list->moves[j].score > list->moves[top].score)
                top = j;
        int cell = list->moves[top].cell;
        list->moves[top] = list->moves[i];
        int score = score_move(search, cell, alpha, beta, depth - 1);
        if (engine->budget.slice_over)
            return 0;
        if (score > best) {
            best = score;
            best_move = cell;
            alpha = larger(alpha, score);
        }
    }
    entry = ttt_table_claim(&engine->table, position->now->key, tag, depth);
    entry->search.score = (int16_t)shift_plies(best, ply);
    entry->search.move = (int16_t)best_move;
    entry->search.depth = (int16_t)depth;
    entry->search.bound =
        (int16_t)((best > first_alpha ? LOWER_BOUND : 0) | (best < beta ? UPPER_BOUND : 0));
    return best;
}

void ttt_list_moves(ttt_engine *engine, const ttt_board *board, move_list *list) {
    position *position = &engine->position;
    ttt_position_load(position, board);
    list->count = 0;
    for (int cell = 0; cell < position->cells; cell++) {
        if (position->taken[cell])
            continue;
        int own = position->threats[position->side][cell];
        int enemy = position->threats[!position->side][cell];
        int promise = own & MAKES_LINE     ? 603
                      : enemy & MAKES_LINE ? 602
                      : own & MAKES_FORK   ? 601
                                           : urge(position, cell);
        int off_centre = abs(2 * position->row[cell] - position->rows + 1) +
                         abs(2 * position->col[cell] - position->cols + 1);
        int score = promise * 2 * TTT_MAX_SIDE - off_centre;
        list->moves[list->count++] = (rated_move){(int16_t)cell, (int16_t)score};
    }
    sort_moves(list);
}

void ttt_drop_twins(const ttt_board *board, move_list *list) {
    int16_t twin[TTT_MAX_CELLS];
    bool seen[TTT_MAX_CELLS] = {false};
    ttt_twin_cells(board, twin);
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (!seen[twin[list->moves[i].cell]])
            list->moves[kept++] = list->moves[i];
        seen[twin[list->moves[i].cell]] = true;
    }
    list->count = kept;
}

static void search_root(const search *search, move_list *list, int depth, bool rate_all) {
    ttt_engine *engine = search->engine;
    int alpha = -INFINITE_SCORE;
    for (int i = 0; i < list->count; i++) {
        rated_move move = list->moves[i];
        bool wins = engine->position.threats[engine->position.side][move.cell] & MAKES_LINE;
        int score =
            wins ? win_in(1) : score_move(search, move.cell, alpha, INFINITE_SCORE, depth - 1);
        if (engine->budget.slice_over)
            break;
        move.score = (int16_t)score;
        list->moves[i] = move;
        if (!rate_all && score > alpha) {
            alpha = score;
            for (int slot = i; slot > 0; slot--)
                list->moves[slot] = list->moves[slot - 1];
            list->moves[0] = move;
        }
    }
    if (rate_all)
        sort_moves(list);
}

void ttt_search(ttt_engine *engine, const ttt_board *board, move_list *list, int depth,
                bool rate_all) {
    const search search = {engine, false};
    ttt_position_load(&engine->position, board);
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = 0;
    depth = smaller(depth, engine->position.free_count);
    for (int step = 1; step <= depth && !engine->budget.slice_over; step++)
        search_root(&search, list, step, rate_all);
}

int ttt_exact_score(ttt_engine *engine, const ttt_board *board) {
    const search search = {engine, true};
    move_list list;
    ttt_list_moves(engine, board, &list);
    ttt_drop_twins(board, &list);
    search_root(&search, &list, MAX_DEPTH + 1, false);
    return list.moves[0].score;
}

static void exact_task(ttt_engine *engine, const ttt_board *board, void *score) {
    *(int *)score = ttt_exact_score(engine, board);
}

ttt_error ttt_search_exact(ttt_engine *engine, const ttt_board *board, int *score) {
    ttt_error error = ttt_check_unfinished(board);
    if (!error && (!score || cell_count(board) > MAX_DEPTH))
        error = TTT_ERR_ARGUMENT;
    return error ? error : ttt_engine_run(engine, board, NULL, exact_task, score);
}
