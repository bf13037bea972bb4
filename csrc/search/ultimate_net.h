/* The network that rates Ultimate's positions and moves. It all uses integers.
 *
 * Each feature of a position adds a row of weights to the sums of the side that has it, and another
 * to those of the other side. The sums, clipped and squared, are the one hidden layer. The network
 * looks at all eight images of the board with the same weights, so those are few. */
#ifndef TTT_ULTIMATE_NET_H
#define TTT_ULTIMATE_NET_H

#include "base/score.h"
#include "rules/ultimate.h"

/* What a side has in a small board, as bits. A feature's number is PLACES * bit + board. */
enum {
    MARK_BITS = 0,
    WINNING_PLACE_BITS = PLACES,
    THREAT_BIT = 2 * PLACES,
    NO_HOPE_BIT,
    WON_BIT,
    CLOSED_BIT,
    LIVE_BIT,        /* it lies in a line of boards that the side can still make */
    THIRD_BOARD_BIT, /* winning it would win the game */
    FATAL_BIT,       /* and one mark would do so */
    SIDE_BITS
};

/* One more feature gives the board to play in, and the rule for a full board. */
enum {
    FIRST_TURN = PLACES * SIDE_BITS,
    TURNS = 2 * (ANY_BOARD + 1),
    FEATURES = FIRST_TURN + TURNS
};

enum { IMAGES = 8, LANES = 32, PRIORS_PER_LOGIT = 64 };

/* Here a move is a square, which is the number of its mark's feature. */
static inline int square_in(int board, int place) { return PLACES * place + board; }
static inline int square_of(int cell) { return square_in(small_board_of(cell), place_of(cell)); }
static inline int cell_at(int square) { return cell_in(square % PLACES, square / PLACES); }

typedef struct {
    _Alignas(CACHE_LINE) int16_t sums[2][IMAGES][LANES]; /* by side */
    int16_t hidden[2][IMAGES][LANES];                    /* the side to move's first */
    uint64_t features[PLACES];                           /* X's bits, and then O's */
    ultimate at;
    int count;
    rated_move moves[SQUARES];
} ultimate_node;

/* Room for the nodes of the longest game, wherever it starts within a cache line. */
typedef struct {
    char bytes[(SQUARES + 2) * sizeof(ultimate_node)];
} ultimate_path;

static inline int turn_feature(const ultimate *at) {
    const int board = at->playable & (at->playable - 1) ? ANY_BOARD : lowest_bit(at->playable);
    return FIRST_TURN + (ANY_BOARD + 1) * at->majority + board;
}

/* Returns the path's first node, which it sets to an unfinished board and rates. */
ultimate_node *ttt_ultimate_root(ultimate_path *path, const game_board *board);

/* Sets the next node's position, and no more of it. */
static inline ultimate_node *make_child(ultimate_node *node, int square) {
    node[1].at = node->at;
    ultimate_play(&node[1].at, square % PLACES, square / PLACES);
    return node + 1;
}

/* Rates an unfinished child of a rated node, for its side to move. */
int ttt_ultimate_rate(ultimate_node *child, int square);

/* Scores each of a rated node's `moves` by how likely it is to be the best. */
void ttt_ultimate_priors(ultimate_node *node);

/* Lists the moves in `node->moves`: all of them, or those that safe_places leaves. */
static inline void list_squares(ultimate_node *node, bool all) {
    const ultimate *at = &node->at;
    node->count = 0;
    for (unsigned boards = at->playable; boards; boards &= boards - 1) {
        const int board = lowest_bit(boards);
        for (unsigned places = all ? free_places(at, board) : safe_places(at, board); places;
             places &= places - 1)
            node->moves[node->count++].cell = (int16_t)square_in(board, lowest_bit(places));
    }
}

#endif
