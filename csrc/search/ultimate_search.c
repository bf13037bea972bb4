/* Alpha-beta in which a move uses up depth by how unlikely the network finds it. */
#include "search/ultimate_search.h"

#include <stdlib.h>

#include "search/root.h"

/* Depths are in the units of a prior. */
enum {
    DEPTH_STEP = 64,     /* from one pass to the next */
    LIKELIEST_COST = 52, /* of the likeliest move, if the next is as likely */
    LEAST_COST = 18,     /* if it stands alone */
    DEEPEST_DEBT = 180,  /* a move that would overdraw the depth by more is not tried */
    TABLE_DEPTH = 60,    /* shallower nodes are quicker to search than to look up */
    SAFE_LEAD = 30,      /* a rating above beta by this and by the depth is taken to hold */
    FULL_HISTORY = 1024,
    HISTORY_PER_PRIOR = 24
};

typedef struct {
    table *table;
    budget *budget;
    ultimate_node *root;
    int16_t root_gaps[SQUARES];  /* how far each move's prior is below the highest */
    int16_t history[2][SQUARES]; /* by side: has a move lately done better than its prior said? */
} ultimate_search;

static int search_node(ultimate_search *self, ultimate_node *node, int square, int alpha, int beta,
                       int depth, int ply);

/* A move after the first is tried with a null window and `less` depth, until it beats alpha. */
static int search_square(ultimate_search *self, ultimate_node *node, int square, bool is_first,
                         int less, int alpha, int beta, int depth, int ply) {
    ultimate_node *child = make_child(node, square);
    if (!is_first) {
        const int score =
            -search_node(self, child, square, -alpha - 1, -alpha, depth - less, ply + 1);
        if (score <= alpha || depth <= 0 || (!less && score >= beta))
            return score;
    }
    return -search_node(self, child, square, -beta, -alpha, depth, ply + 1);
}

static rated_move take_likeliest(ultimate_node *node) {
    rated_move *top = node->moves;
    for (rated_move *move = top + 1; move < node->moves + node->count; move++)
        top = move->score > top->score ? move : top;
    const rated_move taken = *top;
    *top = node->moves[--node->count];
    return taken;
}

static void move_history(int16_t *history, int towards, int slowness) {
    *history = (int16_t)(*history + (towards - *history) / slowness);
}

/* Tries the listed moves, starting with `hint` if that is among them. */
static rated_move search_squares(ultimate_search *self, ultimate_node *node, int hint, int alpha,
                                 int beta, int depth, int ply) {
    int16_t *history = self->history[node->at.side];
    int top = -INFINITE_SCORE, second = -INFINITE_SCORE;
    ttt_ultimate_priors(node);
    for (rated_move *move = node->moves; move < node->moves + node->count; move++) {
        const int prior = move->score + history[move->cell] / HISTORY_PER_PRIOR;
        second = larger(second, smaller(top, prior));
        top = larger(top, prior);
        move->score = (int16_t)(move->cell == hint ? INFINITE_SCORE : prior);
    }
    depth -= larger(LEAST_COST, LIKELIEST_COST - (top - second) / 2);
    rated_move best = {NO_CELL, -INFINITE_SCORE};
    while (node->count && best.score < beta && !self->budget->slice_over) {
        const rated_move move = take_likeliest(node);
        const bool is_first = best.cell == NO_CELL;
        const int less = (top - move.score) * 3 / 2;
        if (depth - less < -DEEPEST_DEBT && best.score > -SLOWEST_WIN)
            break;
        const int score = search_square(self, node, move.cell, is_first, less,
                                        larger(alpha, best.score), beta, depth, ply);
        if (is_first && score <= alpha)
            move_history(&history[move.cell], -FULL_HISTORY, 16);
        else if (!is_first && score >= beta)
            move_history(&history[move.cell], FULL_HISTORY, 8);
        if (score > best.score)
            best = (rated_move){move.cell, (int16_t)score};
    }
    return best;
}

/* The score of the node that a move to `square` has made. */
static int search_node(ultimate_search *self, ultimate_node *node, int square, int alpha, int beta,
                       int depth, int ply) {
    const ultimate *at = &node->at;
    const int high = may_win(at, at->side) ? win_in(ply) : 0;
    const int low = may_win(at, !at->side) ? loss_in(ply) : 0;
    if (!at->open)
        return high + low;
    if (has_line_to_make(at))
        return win_in(ply + 1);
    if (high <= alpha || low >= beta || high == low || !spend_node(self->budget))
        return high <= alpha ? high : low;

    const bool uses_table = depth >= TABLE_DEPTH;
    table_key key = {0};
    if (uses_table)
        table_prefetch(self->table, key = ultimate_key(at, 0));
    const int rating = clamp(ttt_ultimate_rate(node, square), low, high);
    if (beta - alpha == 1 && !is_decisive(beta)) /* the further off it is, the less is in doubt */
        depth = rating - beta >= SAFE_LEAD + depth ? 0 : depth - abs(rating - beta) / 4;
    if (depth <= 0)
        return rating;
    list_squares(node, false);
    if (!node->count)
        return loss_in(ply + 2);
    if (!uses_table)
        return search_squares(self, node, NO_CELL, alpha, beta, depth, ply).score;

    const table_entry *entry = table_find(self->table, key, TAG_SELECTIVE);
    if (entry && entry->search.depth >= depth && settles_window(entry, ply, alpha, beta))
        return shift_plies(entry->search.score, -ply);
    const int hint = entry ? entry->search.move : NO_CELL;
    rated_move best = search_squares(self, node, hint, alpha, beta, depth, ply);
    best.cell = best.score > alpha ? best.cell : (int16_t)hint;
    if (!self->budget->slice_over)
        record_score(ttt_table_claim(self->table, key, TAG_SELECTIVE, depth / DEPTH_STEP), best,
                     depth, ply, alpha, beta);
    return best.score;
}

/* ---- The root ---- */

static int score_ultimate_root(void *search, int cell, int rank, bool may_skip, int alpha, int beta,
                               int depth) {
    (void)may_skip;
    ultimate_search *self = search;
    const int square = square_of(cell);
    return search_square(self, self->root, square, !rank, self->root_gaps[square] * 3 / 4, alpha,
                         beta, (depth - 1) * DEPTH_STEP, 0);
}

static ultimate_node *rate_root_moves(searcher *self, const game_board *board) {
    ultimate_node *node = ttt_ultimate_root(&self->ultimate, board);
    list_squares(node, true);
    ttt_ultimate_priors(node);
    return node;
}

void ttt_ultimate_search(searcher *self, const game_board *board, move_list *list, int depth,
                         bool rate_all) {
    enum { WINDOW = 30 };
    ultimate_search search = {self->table, self->budget, .root = rate_root_moves(self, board)};
    for (const int top = take_likeliest(search.root).score; search.root->count;) {
        const rated_move move = search.root->moves[--search.root->count];
        search.root_gaps[move.cell] = (int16_t)(top - move.score);
    }
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = 0;
    const root root = root_of(self, board, score_ultimate_root, &search);
    for (int step = 1; step <= depth && list->count && !self->budget->slice_over; step++) {
        if (rate_all) {
            rate_every_move(root, list, step, step == 1);
            continue;
        }
        const int low = list->moves[0].score - WINDOW, high = low + 2 * WINDOW;
        const int score = step > 3 ? improve_first_move(root, list, low, high, step) : low;
        if (score <= low || score >= high)
            improve_first_move(root, list, -INFINITE_SCORE, INFINITE_SCORE, step);
    }
}

void ttt_ultimate_moves(searcher *self, const game_board *board, move_list *list) {
    enum { URGENT = 20000 }; /* more than any prior */
    ultimate_node *node = rate_root_moves(self, board);
    list->count = node->count;
    for (int i = 0; i < node->count; i++) {
        const rated_move move = node->moves[i];
        const ultimate *next = &make_child(node, move.cell)->at;
        const int result = next->open ? -has_line_to_make(next)
                                      : may_win(next, !next->side) - may_win(next, next->side);
        list->moves[i] =
            (rated_move){(int16_t)cell_at(move.cell), (int16_t)(URGENT * result + move.score)};
    }
    sort_moves(list);
}

int ttt_ultimate_forced_move(searcher *self, const move_list *ranked) {
    (void)self, (void)ranked;
    return -1; /* a win at once is the first thing that is proven */
}
