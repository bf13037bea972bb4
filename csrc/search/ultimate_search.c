/* Alpha-beta in which a move uses up depth by how unlikely the network finds it. */
#include "search/ultimate_search.h"

#include "search/root.h"

/* Depths are in the units of a prior. */
enum {
    DEPTH_STEP = 64,     /* from one pass to the next */
    FORCED_COST = 16,    /* of an only move */
    LIKELIEST_COST = 64, /* of the first of several. Each other adds what its prior lacks. */
    GAP_WEIGHT = 16,
    DEEPEST_DEBT = 100, /* a move that would overdraw the depth by more is not tried */
    TABLE_DEPTH = 65,   /* shallower nodes are quicker to search than to look up */
    SAFE_LEAD = 60,     /* a rating so far above beta, and so much more for each step, will hold */
    SAFE_LEAD_A_STEP = 50,
};

static int search_node(searcher *self, ultimate_node *node, int square, int alpha, int beta,
                       int depth, int ply);

/* A move after the first is tried with a null window and `less` depth, until it beats alpha. */
static int search_square(searcher *self, ultimate_node *node, int square, bool is_first, int less,
                         int alpha, int beta, int depth, int ply) {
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

/* Tries the listed moves, starting with `hint` if that is among them. */
static rated_move search_squares(searcher *self, ultimate_node *node, int hint, int alpha, int beta,
                                 int depth, int ply) {
    int top_prior = -INFINITE_SCORE;
    depth -= node->count > 1 ? LIKELIEST_COST : FORCED_COST;
    ttt_ultimate_priors(node);
    for (rated_move *move = node->moves; move < node->moves + node->count; move++) {
        top_prior = larger(top_prior, move->score);
        move->score = move->cell == hint ? INFINITE_SCORE : move->score;
    }
    rated_move best = {NO_CELL, -INFINITE_SCORE};
    while (node->count && best.score < beta && !self->budget->slice_over) {
        const rated_move move = take_likeliest(node);
        const int less = (top_prior - move.score) * GAP_WEIGHT / 16;
        if (depth - less < -DEEPEST_DEBT && best.score > -SLOWEST_WIN)
            break;
        const int score = search_square(self, node, move.cell, best.cell == NO_CELL, less,
                                        larger(alpha, best.score), beta, depth, ply);
        if (score > best.score)
            best = (rated_move){move.cell, (int16_t)score};
    }
    return best;
}

/* The score of the node that a move to `square` has made. */
static int search_node(searcher *self, ultimate_node *node, int square, int alpha, int beta,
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

    table_key key = {0};
    if (depth >= TABLE_DEPTH)
        table_prefetch(self->table, key = ultimate_key(at, 0));
    const int rating = clamp(ttt_ultimate_rate(node, square), low, high);
    if (depth <= 0 || (beta - alpha == 1 && !is_decisive(beta) &&
                       rating - SAFE_LEAD - SAFE_LEAD_A_STEP * depth / DEPTH_STEP >= beta))
        return rating;
    list_squares(node, false);
    if (!node->count)
        return loss_in(ply + 2);
    if (depth < TABLE_DEPTH)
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

typedef struct {
    searcher *searcher;
    ultimate_node *node;
    int16_t gaps[SQUARES]; /* how far each move's prior is below the highest */
} ultimate_root;

static int score_ultimate_root(void *search, int cell, int rank, bool may_skip, int alpha, int beta,
                               int depth) {
    (void)may_skip;
    const ultimate_root *root = search;
    const int square = square_of(cell);
    return search_square(root->searcher, root->node, square, !rank, root->gaps[square] / 2, alpha,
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
    ultimate_root search = {self, rate_root_moves(self, board), {0}};
    for (const int top = take_likeliest(search.node).score; search.node->count;) {
        const rated_move move = search.node->moves[--search.node->count];
        search.gaps[move.cell] = (int16_t)(top - move.score);
    }
    for (int i = 0; i < list->count; i++)
        list->moves[i].score = 0;
    const root root = {score_ultimate_root, &search, self->budget};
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
