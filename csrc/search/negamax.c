#include "search/negamax.h"

#include "search/evaluate.h"
#include "search/quiescence.h"
#include "search/root.h"

enum { NO_MOVE = -1 };

/* Depth is counted in sixteenths, so that a move can cost more or less than a ply. */
enum { PLY = 16 };

/* What makes the search selective. docs/internals/search.md gives each step's worth in matches. */
enum {
    DEFENCE_COST = 10,    /* the depth that an answer to a three takes */
    SAFE_LEAD = 50,       /* an estimate this far above beta is trusted, */
    SAFE_LEAD_A_PLY = 60, /* with this much more for each ply of depth */
    CUT_BY_PRIOR = 10,    /* the depth lost for 16 points of prior below the best, */
    CUT_BY_RANK = 9,      /* and for each doubling of a move's rank */
    CUT_BY_DEPTH = 8,     /* 64ths by which those grow for each doubling of the depth */
    SKIP_BEYOND = 32,     /* a move whose cut passes the depth by this much is skipped, */
    LAST_HOPES = 20,      /* but not among the first so many, while all so far lose */
    LEAST_SHORTFALL = 70, /* moves this near the best in plain prior are listed at any depth, */
    MOST_SHORTFALL = 130, /* and none beyond this */
    FIRST_WINDOW = 40,    /* around the last depth's score */
    ROOT_SKIP = 40,       /* as SKIP_BEYOND */
    STEPS_TO_CONFIRM = 4, /* depths in a row that end in a win or a loss */
};

typedef struct {
    searcher *searcher;

    bool doubts;   /* a side that seems lost tries more moves, the deeper the search */
    bool is_rated; /* the network's last position is the one in hand */
    int top_root_prior;
    int16_t root_priors[TTT_MAX_CELLS];
} search;

/* About 16 log2(n + 1). */
static int doublings(int n) {
    int whole = 0;
    while ((n + 1) >> (whole + 1))
        whole++;
    return 16 * whole + (16 * (n + 1) >> whole) - 16;
}

/* How much less deep a move is tried first, for being `shortfall` less urgent than the best. */
static int cut_for(int shortfall, int rank, int depth) {
    int cut = (shortfall * CUT_BY_PRIOR + doublings(rank) * CUT_BY_RANK) / 16;
    return cut + cut * doublings(depth / PLY) * CUT_BY_DEPTH / 1024;
}

/* The search stops at the horizon, where a VCF can still overturn a low estimate. It
 * stops earlier if the estimate is far above a null window. Gives the score, or NO_SCORE. */
static int static_score(cached_eval seen, int ply, int alpha, int beta, int depth) {
    if (depth > 0)
        return beta - alpha == 1 && !is_decisive(beta) && !seen.must_defend &&
                       seen.estimate >= beta + SAFE_LEAD + SAFE_LEAD_A_PLY * depth / PLY
                   ? seen.estimate
                   : NO_SCORE;
    if (seen.vcf_plies > 0)
        return win_in(ply + seen.vcf_plies);
    return seen.estimate >= beta || !seen.vcf_plies ? seen.estimate : NO_SCORE;
}

/* Is the move known to score no more than alpha, without being played? */
static bool fails_statically(search *search, int cell, int alpha, int depth, int *score) {
    searcher *searcher = search->searcher;
    const table_key key = key_after(&searcher->position, cell);
    const cached_eval seen = *eval_slot(&searcher->evals, key);
    if (seen.check != eval_check(&searcher->evals, key))
        return false;
    *score = -static_score(seen, searcher->position.ply + 1, -alpha - 1, -alpha, depth);
    return *score <= alpha && spend_node(searcher->budget);
}

static int negamax(search *search, int alpha, int beta, int depth);

static int score_move(search *search, int cell, int alpha, int beta, int depth) {
    position *position = &search->searcher->position;
    ttt_position_play(position, cell);
    int score = -negamax(search, -beta, -alpha, depth);
    ttt_position_undo(position);
    return score;
}

/* The same for a move that is expected to fail. It must beat alpha at less
 * depth, and then at full depth, before its true score is asked for. */
static int score_late_move(search *search, int cell, int alpha, int beta, int depth, int cut) {
    position *position = &search->searcher->position;
    int score;
    if (fails_statically(search, cell, alpha, depth - cut, &score))
        return score;
    ttt_position_play(position, cell);
    score = -negamax(search, -alpha - 1, -alpha, depth - cut);
    if (score > alpha && depth > 0 && cut > 0)
        score = -negamax(search, -alpha - 1, -alpha, depth);
    if (score > alpha && depth > 0 && score < beta)
        score = -negamax(search, -beta, -alpha, depth);
    ttt_position_undo(position);
    return score;
}

/* Returns the highest prior. */
static int list_candidates(const search *search, int depth, bool doubts, int favourite,
                           move_list *list) {
    position *position = &search->searcher->position;
    const int shortfall = smaller(LEAST_SHORTFALL + depth / 2, MOST_SHORTFALL);
    ttt_list_candidates(position, doubts ? ANY_SHORTFALL : shortfall, favourite, list);
    if (list->count > 1) {
        if (!search->is_rated)
            ttt_evaluate(position);
        ttt_refine_priors(position, list);
    }
    int top_prior = -INFINITE_SCORE;
    for (rated_move *move = list->moves; move < list->moves + list->count; move++) {
        top_prior = larger(top_prior, move->score);
        move->score = move->cell == favourite ? INFINITE_SCORE : move->score;
    }
    return top_prior;
}

/* Tries the candidates, `*move` first, and leaves the best of them there. */
static int try_moves(search *search, int alpha, int beta, int depth, int *move) {
    position *position = &search->searcher->position;
    move_list *list = &search->searcher->lists[position->ply];
    const bool defends = enemy_threats(position) & MAKES_FORK;
    const bool doubts = search->doubts && alpha <= -SLOWEST_WIN;
    const int top_prior = list_candidates(search, depth, doubts, *move, list);
    if (!list->count && !defends)
        return 0; /* neither side can make a line any more */

    const int hopes = doubts ? LAST_HOPES + depth / 4 : LAST_HOPES;
    const int left = depth - (defends ? DEFENCE_COST : PLY);
    int best = loss_in(position->ply + 4);
    for (int rank = 0; rank < list->count && alpha < beta; rank++) {
        rated_move next = pick_move(list, rank);
        int cut = rank ? cut_for(top_prior - next.score, rank, depth) : 0;
        if (rank && !defends && cut > depth + SKIP_BEYOND && (best > -SLOWEST_WIN || rank >= hopes))
            break;
        int score = rank ? score_late_move(search, next.cell, alpha, beta, left, cut)
                         : score_move(search, next.cell, alpha, beta, left);
        if (search->searcher->budget->slice_over)
            break;
        if (score > alpha || *move == NO_MOVE)
            *move = next.cell;
        best = larger(best, score);
        alpha = larger(alpha, score);
    }
    return best;
}

static int recall_or_try_moves(search *search, int alpha, int beta, int depth) {
    searcher *searcher = search->searcher;
    const table_key key = searcher->position.now->key;
    const int ply = searcher->position.ply;
    int move = NO_MOVE;
    bucket space;
    const table_entry *entry = table_read(searcher->table, key, TAG_SELECTIVE, &space);
    if (entry) {
        int score = shift_plies(entry->search.score, -ply);
        if (settles_window(entry, ply, alpha, beta) &&
            (entry->search.depth >= depth || (is_decisive(score) && !search->doubts)))
            return score;
        move = entry->search.move;
    }
    int score = try_moves(search, alpha, beta, depth, &move);
    if (searcher->budget->slice_over)
        return 0;
    table_entry found = {.key = key, .tag = TAG_SELECTIVE, .effort = (uint8_t)(depth / PLY)};
    record_score(&found, (rated_move){(int16_t)move, (int16_t)score}, depth, ply, alpha, beta);
    ttt_table_write(searcher->table, &found);
    return score;
}

/* As static_score, for the position in hand, of which it first learns what it needs. */
static int evaluate_node(search *search, int alpha, int beta, int depth) {
    searcher *searcher = search->searcher;
    position *position = &searcher->position;
    const table_key key = position->now->key;
    if (depth > 0)
        table_prefetch(searcher->table, key);
    cached_eval *seen = eval_slot(&searcher->evals, key);
    const uint32_t check = eval_check(&searcher->evals, key);
    search->is_rated = seen->check != check;
    if (search->is_rated)
        *seen = (cached_eval){check, (int16_t)ttt_evaluate(position), NOT_TRIED,
                              enemy_threats(position) & MAKES_FORK};
    if (depth <= 0 && seen->estimate < beta && seen->vcf_plies == NOT_TRIED)
        seen->vcf_plies = (int8_t)ttt_vcf_plies(searcher);
    return static_score(*seen, position->ply, alpha, beta, depth);
}

/* The score for the side to move, in a game that is not over. At or below alpha
 * it is only an upper bound, and at or above beta a lower one. It means nothing
 * once the budget's slice is over. */
static int negamax(search *search, int alpha, int beta, int depth) {
    searcher *searcher = search->searcher;
    position *position = &searcher->position;
    const int ply = position->ply;

    /* 1. Forced play takes no depth: win, else block, else fork. */
    if (own_threats(position) & MAKES_LINE)
        return win_in(ply + 1);
    if (!spend_node(searcher->budget) || ply == MAX_PLY)
        return 0;
    if (enemy_threats(position) & MAKES_LINE) {
        move_list *blocks = &searcher->lists[ply];
        blocks->count = 0;
        ttt_add_threats(position, !position->side, MAKES_LINE, blocks);
        return blocks->count > 1 ? loss_in(ply + 2)
                                 : score_move(search, blocks->moves[0].cell, alpha, beta, depth);
    }
    if (own_threats(position) & MAKES_FORK)
        return win_in(ply + 3);

    /* 2. No end is nearer than these, so a window beyond them needs no search. */
    if (alpha >= win_in(ply + 5))
        return win_in(ply + 5);
    if (beta <= loss_in(ply + 4))
        return loss_in(ply + 4);

    /* 3. Settle for an estimate, or search on. */
    const int score = evaluate_node(search, alpha, beta, depth);
    return score != NO_SCORE ? score : recall_or_try_moves(search, alpha, beta, depth);
}

/* Where a line or a fork can be made, the rules rank the moves better than any prior. */
static bool is_urgent(const position *position) {
    return (own_threats(position) | enemy_threats(position)) & (MAKES_FORK | MAKES_LINE);
}

/* Every second thread starts half a ply ahead, so that they part ways. */
static int depth_at(const searcher *searcher, int plies) {
    return plies * PLY + searcher->worker % 2 * PLY / 2;
}

static int score_root_move(void *context, int cell, int rank, bool may_skip, int alpha, int beta,
                           int plies) {
    search *search = context;
    const int depth = depth_at(search->searcher, plies);
    const position *position = &search->searcher->position;
    /* A mistake costs most at the root, so it cuts less. */
    const int cut =
        cut_for(search->top_root_prior - search->root_priors[cell], rank, depth) * 3 / 4;
    if (may_skip && cut > depth + ROOT_SKIP && !is_urgent(position))
        return NO_SCORE;
    return position->threats[position->side][cell] & MAKES_LINE ? win_in(1)
           : rank ? score_late_move(search, cell, alpha, beta, depth - PLY, cut)
                  : score_move(search, cell, alpha, beta, depth - PLY);
}

/* Aspiration: a narrow window round the last score is quicker. It widens until the score fits. */
static void find_best_move(root root, move_list *list, int plies) {
    int score = list->moves[0].score, width = plies > 4 ? FIRST_WINDOW : 2 * INFINITE_SCORE;
    for (; !root.budget->slice_over; width *= 3) {
        int alpha = larger(score - width, -INFINITE_SCORE);
        int beta = smaller(score + width, INFINITE_SCORE);
        score = improve_first_move(root, list, alpha, beta, plies);
        if (alpha < score && score < beta)
            return;
    }
}

/* Asks the network about each move, and gives all of them one score to start from. */
static void prepare_root(search *search, move_list *list) {
    position *position = &search->searcher->position;
    const bool resumes = search->searcher->resumes;
    const int last_score = list->moves[0].score, estimate = ttt_evaluate(position);
    rate_by_prior(position, list);
    ttt_refine_priors(position, list);
    if (!resumes && !is_urgent(position))
        sort_moves(list);
    for (int i = 0; i < list->count; i++) {
        search->root_priors[list->moves[i].cell] = list->moves[i].score;
        search->top_root_prior = larger(search->top_root_prior, list->moves[i].score);
        list->moves[i].score = (int16_t)(resumes ? last_score : estimate);
    }
}

void ttt_search(searcher *searcher, const game_board *board, move_list *list, int depth,
                bool rate_all) {
    if (!list->count)
        return;
    search search = {.searcher = searcher,
                     .doubts = searcher->resumes || rate_all,
                     .top_root_prior = -INFINITE_SCORE};
    const root root = root_of(searcher, board, score_root_move, &search);
    ttt_position_load(&searcher->position, board);
    searcher->evals.round++;
    prepare_root(&search, list);
    const int first_step = searcher->resumes ? larger(searcher->finished_depth / PLY, 1) : 1;
    searcher->finished_depth = 0;
    for (int step = first_step, decisive = 0; step <= depth && decisive < STEPS_TO_CONFIRM;
         step++) {
        if (rate_all)
            rate_every_move(root, list, step, step == 1);
        else
            find_best_move(root, list, step);
        if (searcher->budget->slice_over)
            return;
        searcher->finished_depth = depth_at(searcher, step);
        decisive = is_decisive(list->moves[0].score) && !search.doubts ? decisive + 1 : 0;
    }
}

rated_move ttt_search_in_hand(searcher *searcher, int plies, rated_move last) {
    search search = {.searcher = searcher};
    const position *position = &searcher->position;
    const bool must_block = enemy_threats(position) & MAKES_LINE;
    const table_entry *entry = table_find(searcher->table, position->now->key, TAG_SELECTIVE);
    int score = last.score, move = last.cell == NO_MOVE && entry ? entry->search.move : last.cell;
    if (must_block) {
        move_list *blocks = &searcher->lists[position->ply];
        blocks->count = 0;
        ttt_add_threats(position, !position->side, MAKES_LINE, blocks);
        move = blocks->moves[0].cell;
    }
    for (int width = 2 * FIRST_WINDOW; spend_node(searcher->budget); width *= 4) {
        const int alpha = larger(score - width, -INFINITE_SCORE);
        const int beta = smaller(score + width, INFINITE_SCORE);
        search.is_rated = false;
        score = must_block ? negamax(&search, alpha, beta, plies * PLY)
                           : try_moves(&search, alpha, beta, plies * PLY, &move);
        if (is_decisive(score) || (alpha < score && score < beta))
            break;
    }
    return (rated_move){(int16_t)move, (int16_t)score};
}
