#include "search/general.h"

#include <stdlib.h>

#include "search/root.h"

enum {
    TIMELY_THREAT = 360, /* under gravity, a winning cell that the other side must play below */
    OTHER_THREAT = 100,
    OWN_SAFE_CELL = 300, /* where lines lose, a cell that only one side can take */
    FULL_DEPTH_MOVES = 3,
    MOST_MOVES = 14,    /* that a node tries, */
    MOST_IF_LOST = 40,  /* or while all so far lose */
    DEEPEST_FORKS = -4, /* beyond the horizon, only moves that may fork are tried, to this depth */
};

/* ---- Rating a position, for the side to move ---- */

/* What the last gaps that cannot be taken now are worth. */
static int rate_last_gaps(const line_counts *counts) {
    const game game = counts->board.game;
    const int me = side_to_move(counts);
    int score = 0;
    for (int cell = 0; cell < cell_count(game); cell++) {
        const bool mine = is_last_gap(counts->sums[me][cell]);
        const bool yours = is_last_gap(counts->sums[!me][cell]);
        if (counts->board.cells[cell] || !(mine | yours))
            continue;
        if (traits_of(game).line_loses) {
            score += OWN_SAFE_CELL * (yours - mine);
            continue;
        }
        /* Who would get the cell, if all but it and those above it were filled first? */
        const bool falls_to_me = (counts->free_count - cell / game.cols) % 2;
        score += mine * (falls_to_me ? TIMELY_THREAT : OTHER_THREAT) -
                 yours * (falls_to_me ? OTHER_THREAT : TIMELY_THREAT);
    }
    return score;
}

static int rate_lines(const line_counts *counts) {
    const ttt_traits traits = traits_of(counts->board.game);
    const int me = side_to_move(counts);
    int weights[2] = {0, 0};
    for (int side = 0; side < 2; side++)
        for (int gaps = 2; gaps <= counts->board.game.k; gaps++)
            weights[side] += counts->live[side][gaps] * weight_in(counts->line_terms[gaps]);
    int score = (weights[me] - weights[!me]) / 2;
    if (traits.line_loses)
        score = -score;
    else if (!traits.falls) /* the side to move can use its lines first */
        score += counts->live[me][2] * weight_in(counts->line_terms[2]) / 2;
    if ((traits.line_loses || traits.falls) && (counts->live[0][1] || counts->live[1][1]))
        score += rate_last_gaps(counts);
    return clamp(score, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE);
}

/* ---- Negamax ---- */

static int alpha_beta(searcher *self, int alpha, int beta, int depth, int ply);

/* The score of a move that makes no line. Those of a late `rank` are first tried less deeply. */
static int search_move(searcher *self, int cell, int rank, int alpha, int beta, int depth,
                       int ply) {
    ttt_counts_play(&self->counts, cell);
    int score = alpha + 1;
    if (rank && depth > 0) {
        const int cut = depth > 1 && rank >= FULL_DEPTH_MOVES ? 2 : 0;
        score = -alpha_beta(self, -alpha - 1, -alpha, depth - cut, ply + 1);
    }
    if (score > alpha)
        score = -alpha_beta(self, -beta, -alpha, depth, ply + 1);
    ttt_counts_undo(&self->counts, cell);
    return score;
}

static int quiesce(searcher *self, int alpha, int beta, int depth, int ply) {
    const line_counts *counts = &self->counts;
    const move_list *list = &self->lists[ply];
    int best = rate_lines(counts);
    if (depth <= DEEPEST_FORKS || traits_of(counts->board.game).line_loses)
        return best;
    for (int i = 0; i < list->count && best < beta; i++) {
        const int cell = list->moves[i].cell;
        if (two_gaps_in(counts->sums[side_to_move(counts)][cell]) > 1)
            best =
                larger(best, search_move(self, cell, 0, larger(alpha, best), beta, depth - 1, ply));
    }
    return best;
}

static int alpha_beta(searcher *self, int alpha, int beta, int depth, int ply) {
    const line_counts *counts = &self->counts;
    move_list *list = &self->lists[ply];
    if (has_ended(counts) || ply == MAX_PLY || !spend_node(self->budget))
        return 0;
    const int decided = ttt_counts_moves(counts, list);
    if (decided)
        return shift_plies(decided, -ply);
    if (list->count == 1) /* forced play takes no depth */
        return search_move(self, list->moves[0].cell, 0, alpha, beta, depth, ply);
    if (depth <= 0)
        return quiesce(self, alpha, beta, depth, ply);

    const table_key key = ttt_counts_key(counts);
    table_entry *entry = table_find(self->table, key, TAG_SELECTIVE);
    if (entry && entry->search.depth >= depth && settles_window(entry, ply, alpha, beta))
        return shift_plies(entry->search.score, -ply);
    for (int i = 0; entry && i < list->count; i++)
        if (list->moves[i].cell == entry->search.move)
            list->moves[i].score = INFINITE_SCORE;

    rated_move best = {NO_CELL, -INFINITE_SCORE};
    for (int rank = 0; rank < list->count && best.score < beta &&
                       rank < (best.score > -SLOWEST_WIN ? MOST_MOVES : MOST_IF_LOST);
         rank++) {
        const int16_t cell = pick_move(list, rank).cell;
        int score = search_move(self, cell, rank, larger(alpha, best.score), beta, depth - 1, ply);
        if (self->budget->slice_over)
            return 0;
        if (score > best.score)
            best = (rated_move){cell, (int16_t)score};
    }
    entry = ttt_table_claim(self->table, key, TAG_SELECTIVE, depth);
    record_score(entry, best, depth, ply, alpha, beta);
    return best.score;
}

/* ---- The root ---- */

static int score_general_root(void *search, int cell, int rank, bool may_skip, int alpha, int beta,
                              int depth) {
    (void)may_skip;
    searcher *self = search;
    const game_board *board = &self->counts.board;
    const int winner = winner_after(board, cell);
    return winner ? shift_plies(final_score(board->turn, winner), -1)
                  : search_move(self, cell, rank, alpha, beta, depth - 1, 0);
}

void ttt_general_search(searcher *self, const game_board *board, move_list *list, int depth,
                        bool rate_all) {
    ttt_counts_load(&self->counts, board);
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = 0;
    const root root = root_of(self, board, score_general_root, self);
    for (int step = 1; step <= depth && !self->budget->slice_over; step++) {
        if (rate_all)
            rate_every_move(root, list, step, step == 1);
        else
            improve_first_move(root, list, -INFINITE_SCORE, INFINITE_SCORE, step);
    }
}

void ttt_general_moves(searcher *self, const game_board *board, move_list *list) {
    enum { URGENT = 10000 }; /* more than any promise */
    line_counts *counts = &self->counts;
    ttt_counts_load(counts, board);
    int16_t moves[TTT_MAX_CELLS];
    list->count = legal_moves(board, moves);
    for (int i = 0; i < list->count; i++) {
        const int cell = moves[i], winner = winner_after(board, cell),
                  waiter = opponent_of(board->turn);
        int score = ttt_counts_promise(counts, cell);
        if (winner)
            score += winner == waiter ? -2 * URGENT : 2 * URGENT;
        else if (ttt_winner_after(board, cell, waiter) == waiter)
            score += URGENT;
        /* The middle columns of a wide board have as many lines each. Open in the central one. */
        if (traits_of(board->game).falls && counts->free_count == cell_count(board->game))
            score -= abs(2 * (cell % board->game.cols) - board->game.cols + 1);
        list->moves[i] = (rated_move){(int16_t)cell, (int16_t)score};
    }
    sort_moves(list);
}

int ttt_general_forced_move(searcher *self, const move_list *ranked) {
    move_list *needed = &self->lists[0];
    if (ttt_counts_moves(&self->counts, needed))
        return ranked->moves[0].cell;
    return needed->count == 1 ? needed->moves[0].cell : -1;
}
