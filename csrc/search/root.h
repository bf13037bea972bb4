/* One pass over the root's moves, as every timed search makes it at each depth. */
#ifndef TTT_ROOT_H
#define TTT_ROOT_H

#include "search/searcher.h"

enum { NO_SCORE = -INFINITE_SCORE - 1 };

/* Searches a move, `depth` plies deep. One of a `rank` above 0 is expected to fail, and may be cut
 * short or, while not all moves before it lose, be skipped with NO_SCORE. */
typedef int root_scorer(void *search, int cell, int rank, bool may_skip, int alpha, int beta,
                        int depth);

typedef struct {
    root_scorer *score;
    void *search;
    const budget *budget;
    best_so_far *best; /* NULL if nobody watches this position */
} root;

static inline root root_of(searcher *searcher, const game_board *board, root_scorer *score,
                           void *search) {
    best_so_far *best = &searcher->best;
    return (root){score, search, searcher->budget, best->board == board ? best : NULL};
}

static inline void report_best(root root, rated_move move, int depth) {
    if (root.best && depth >= root.best->depth)
        *root.best = (best_so_far){root.best->board, move, depth};
}

/* Each move that beats alpha goes to the front with its score, so a pass that is cut short still
 * leaves the best known move there. Returns the best score. */
static inline int improve_first_move(root root, move_list *list, int alpha, int beta, int depth) {
    int best = -INFINITE_SCORE;
    for (int rank = 0; rank < list->count && alpha < beta; rank++) {
        const int16_t cell = list->moves[rank].cell;
        const int score =
            root.score(root.search, cell, rank, best > -SLOWEST_WIN, alpha, beta, depth);
        if (root.budget->slice_over)
            break;
        best = larger(best, score);
        if (score > alpha) {
            alpha = score;
            for (int slot = rank; slot > 0; slot--)
                list->moves[slot] = list->moves[slot - 1];
            list->moves[0] = (rated_move){cell, (int16_t)score};
            report_best(root, list->moves[0], depth);
        }
    }
    return best;
}

/* Takes in a pass that has given `scores` to the first `rated` moves, and sorts them. Scores swing
 * with the depth, towards whoever moved last. So each is averaged with the one before, and a pass
 * that is cut short gives only its wins and losses: its others would not compare. */
static inline void merge_ratings(move_list *list, const int16_t *scores, int rated, bool is_first) {
    int lowest = INFINITE_SCORE;
    for (int i = 0; i < rated; i++)
        lowest = smaller(lowest, scores[i]);
    for (int i = 0; i < list->count; i++) {
        int16_t *score = &list->moves[i].score;
        if (is_first) /* a move that there is never time to rate goes behind the others */
            *score = i < rated ? scores[i] : (int16_t)smaller(*score, lowest - 1);
        else if (i < rated && (is_decisive(scores[i]) || is_decisive(*score)))
            *score = scores[i];
        else if (rated == list->count)
            *score = (int16_t)((*score + scores[i]) / 2);
    }
    sort_moves(list);
}

static inline void rate_every_move(root root, move_list *list, int depth, bool is_first) {
    int16_t scores[TTT_MAX_CELLS];
    int rated = 0;
    for (; rated < list->count; rated++) {
        scores[rated] = (int16_t)root.score(root.search, list->moves[rated].cell, 0, false,
                                            -INFINITE_SCORE, INFINITE_SCORE, depth);
        if (root.budget->slice_over)
            break;
    }
    merge_ratings(list, scores, rated, is_first);
    if (rated && (is_first || rated == list->count))
        report_best(root, list->moves[0], depth);
}

#endif
