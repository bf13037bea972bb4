#include "search/ultimate_net.h"

#include <string.h>

#include "search/nnue.h"
#include "search/ultimate_weights.h"

/* What stands for 1 in a sum, and in a rating. tools/fit_ultimate.py has the same. */
enum { SUM_ONE = 512, RATING_ONE = 1024 };

static ALWAYS_INLINE unsigned live_boards(const ultimate *at, int side) {
    return ttt_third_places[at->hopes[side]] & at->hopes[side];
}

static ALWAYS_INLINE uint64_t side_features(const ultimate *at, int side, int board) {
    const unsigned live = (live_boards(at, side) >> board & 1) << LIVE_BIT;
    if (!(at->open >> board & 1))
        return live | 1u << CLOSED_BIT | (at->won[side] >> board & 1u) << WON_BIT;
    const unsigned threat = at->threats[side] >> board & 1, hope = at->hopes[side] >> board & 1;
    const unsigned third = hope & ttt_third_places[at->won[side]] >> board;
    return live | (unsigned)at->marks[side][board] << MARK_BITS |
           winning_places(at, side, board) << WINNING_PLACE_BITS | threat << THREAT_BIT |
           (hope ^ 1) << NO_HOPE_BIT | third << THIRD_BOARD_BIT | (third & threat) << FATAL_BIT;
}

static ALWAYS_INLINE void add_row(int16_t *restrict sums, const int16_t *restrict row,
                                  int16_t sign) {
    VECTOR_LOOP
    for (int i = 0; i < LANES; i++)
        sums[i] = (int16_t)(sums[i] + sign * row[i]);
}

static ALWAYS_INLINE void copy_and_add(int16_t *restrict sums, const int16_t *restrict before,
                                       const int16_t *restrict row) {
    VECTOR_LOOP
    for (int i = 0; i < LANES; i++)
        sums[i] = (int16_t)(before[i] + row[i]);
}

static ALWAYS_INLINE void update_features(ultimate_node *node, int board) {
    const uint64_t now = side_features(&node->at, 0, board) | side_features(&node->at, 1, board)
                                                                  << SIDE_BITS;
    for (uint64_t changed = now ^ node->features[board]; changed; changed &= changed - 1) {
        const int bit = lowest_bit(changed), side = bit >= SIDE_BITS;
        const uint8_t *images = FEATURE_IMAGES[PLACES * (bit - side * SIDE_BITS) + board];
        const int16_t sign = now >> bit & 1 ? 1 : -1;
        for (int image = 0; image < IMAGES; image++) {
            add_row(node->sums[side][image], FEATURE_ROWS[images[image]][0], sign);
            add_row(node->sums[!side][image], FEATURE_ROWS[images[image]][1], sign);
        }
    }
    node->features[board] = now;
}

static ALWAYS_INLINE int16_t high_product(int16_t a, int16_t b) { return (int16_t)(a * b >> 16); }

static ALWAYS_INLINE void activate(int16_t *restrict hidden, const int16_t *restrict sums,
                                   const int16_t *restrict row) {
    VECTOR_LOOP
    for (int i = 0; i < LANES; i++) {
        int16_t sum = (int16_t)(sums[i] + row[i]);
        sum = sum < 0 ? 0 : sum;
        sum = sum > SUM_ONE - 1 ? SUM_ONE - 1 : sum;
        sum = (int16_t)(sum * (32768 / SUM_ONE));
        hidden[i] = high_product(sum, sum);
    }
}

/* The hidden layer times the row of `rows` for each image of a feature. Row 0 is for `first`. */
static ALWAYS_INLINE int weigh(const ultimate_node *node, const int16_t (*rows)[2][LANES],
                               int feature, int first) {
    const int16_t *row[IMAGES];
    for (int image = 0; image < IMAGES; image++)
        row[image] = rows[FEATURE_IMAGES[feature][image] - first][0];
    int total = 0;
    VECTOR_LOOP
    for (int i = 0; i < LANES; i++) {
        int16_t lane = IMAGES; /* each product is rounded down, by a half on average */
        for (int image = 0; image < IMAGES; image++)
            lane = (int16_t)(lane + high_product(node->hidden[0][image][i], row[image][i]) +
                             high_product(node->hidden[1][image][i], row[image][LANES + i]));
        total += lane;
    }
    return total;
}

/* The node's sums are right but for these boards. */
static ALWAYS_INLINE int rate_node(ultimate_node *node, unsigned boards) {
    for (; boards; boards &= boards - 1)
        update_features(node, lowest_bit(boards));
    const int turn = turn_feature(&node->at);
    for (int half = 0; half < 2; half++)
        for (int image = 0; image < IMAGES; image++)
            activate(node->hidden[half][image], node->sums[half ^ node->at.side][image],
                     FEATURE_ROWS[FEATURE_IMAGES[turn][image]][half]);
    return weigh(node, VALUE_ROWS, turn, FIRST_TURN) * SCORE_PER_LOGIT / RATING_ONE;
}

static ALWAYS_INLINE int rate_child(ultimate_node *child, int square) {
    const ultimate_node *parent = child - 1;
    const int mover = parent->at.side;
    /* The new mark's rows are added on the way, which is quicker than a plain copy. */
    for (int half = 0; half < 2; half++)
        for (int image = 0; image < IMAGES; image++)
            copy_and_add(child->sums[half ^ mover][image], parent->sums[half ^ mover][image],
                         FEATURE_ROWS[FEATURE_IMAGES[square][image]][half]);
    memcpy(child->features, parent->features, sizeof child->features);
    child->features[square % PLACES] |= (uint64_t)1 << (SIDE_BITS * mover + square / PLACES);
    const ultimate *now = &child->at, *before = &parent->at;
    const unsigned touched =
        (ttt_third_places[now->won[mover]] ^ ttt_third_places[before->won[mover]]) |
        (live_boards(now, !mover) ^ live_boards(before, !mover));
    return rate_node(child, 1u << square % PLACES | touched);
}

static ALWAYS_INLINE void rate_squares(ultimate_node *node) {
    for (rated_move *move = node->moves; move < node->moves + node->count; move++)
        move->score =
            (int16_t)(weigh(node, PRIOR_ROWS, move->cell, 0) / (RATING_ONE / PRIORS_PER_LOGIT));
}

static AVX2 int rate_child_avx2(ultimate_node *child, int square) {
    return rate_child(child, square);
}

static AVX2 void rate_squares_avx2(ultimate_node *node) { rate_squares(node); }

int ttt_ultimate_rate(ultimate_node *child, int square) {
    return ttt_has_avx2() ? rate_child_avx2(child, square) : rate_child(child, square);
}

void ttt_ultimate_priors(ultimate_node *node) {
    if (ttt_has_avx2())
        rate_squares_avx2(node);
    else
        rate_squares(node);
}

ultimate_node *ttt_ultimate_root(ultimate_path *path, const game_board *board) {
    ultimate_node *root = (void *)(path->bytes + -(uintptr_t)path->bytes % CACHE_LINE);
    *root = (ultimate_node){.at = ttt_ultimate_of(board)};
    rate_node(root, ALL_PLACES);
    return root;
}
