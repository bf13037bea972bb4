/* A position on the prover's path, and what the search has found out about it.
 *
 * The defender "wins" whenever the attacker does not. Every cut rests on one
 * fact: an extra mark never hurts its owner, so passing is never better than
 * moving, and a cell in no live line is as good as a pass. */
#ifndef TTT_DFPN_NODE_H
#define TTT_DFPN_NODE_H

#include "prover/live_lines.h"
#include "prover/prove.h"

enum { ATTACKER, DEFENDER };
enum { NO_MOVE = -1, UNLIMITED = TTT_MAX_CELLS };

/* A guess at the work left in proving that a side wins: the attacker's is the proof number, and the
 * defender's the disproof number. It is zero for the winner, and only once there is a proof. */
typedef uint32_t proof_number;
#define INFINITE_PROOF ((proof_number)INT32_MAX)
#define NO_LIMIT UINT32_MAX

typedef struct {
    proof_number numbers[2];
    /* The rest is for a proven position. */
    int move; /* one that wins for the side to move, or NO_MOVE if any will do or none does */
    /* The relevance zone: the cells that the proof rests on. It stands if the loser is given any or
     * all of the others, so a move that is refuted takes with it every other move outside the zone.
     */
    bitboard zone;
    bitboard spares; /* cells of the zone, of which the loser may be given one more */
} finding;

static inline finding won_by(int side, int move, bitboard zone) {
    finding found = {{INFINITE_PROOF, INFINITE_PROOF}, move, zone, NO_CELLS};
    found.numbers[side] = 0;
    return found;
}

static inline bool wins(const finding *found, int side) { return !found->numbers[side]; }

static inline bool is_proven(const finding *found) {
    return wins(found, ATTACKER) || wins(found, DEFENDER);
}

typedef struct {
    proof_number numbers[2];
    int cell;
} option;

typedef enum {
    LEAF,  /* judged without a move */
    BLOCK, /* the one move that does not lose at once is tried */
    CHOICE /* every option is tried that needs to be */
} node_kind;

typedef struct {
    /* The position. Pairs are by side. */
    int mover, depth;
    int moves_left[2]; /* within the horizon, or UNLIMITED */
    bitboard marks[2];
    line_list lines[2];
    line_list expired[2]; /* the lines that have just become too long for `moves_left` */
    line_summary summary[2];

    /* The search, which leaves the node when it is proven or a number reaches its limit. */
    proof_number limits[2];
    node_kind kind;
    finding found;
    int move;      /* being tried */
    bitboard zone; /* what the proof rests on so far, should the mover lose */

    /* Of a choice. */
    table_key key;
    uint64_t first_node;
    int effort;
    bitboard open;     /* the moves that are not refuted yet */
    bitboard unlisted; /* the moves that are not options yet: most nodes need only a few */
    bitboard mirrored; /* those that never will be, for symmetry */
    int count, current;
    int width;                          /* how many options have been tried, on any visit */
    int recalled;                       /* how many of those this visit has looked at again */
    int32_t best_promise, least_to_win; /* the logarithm of the mover's cost, by that move */
    proof_number to_refute;             /* the other side's, for each move that is not tried yet */
    int32_t promise[BITBOARD_CELLS];
    option options[BITBOARD_CELLS];
    int16_t better[BITBOARD_CELLS]; /* for each cell in `dominated`, one that is as good */
    bitboard dominated;
} node;

static inline bitboard live_cells(const node *at) {
    return either(at->summary[ATTACKER].cells, at->summary[DEFENDER].cells);
}

/* Lines lie one list after another in an arena. A node has at most one line for each side, free
 * cell and direction, or two where a track is a loop. A line expires only once along a path. */
static inline size_t arena_lines(game game) {
    const int cells = cell_count(game), laps = 1 + traits_of(game).wraps;
    return (size_t)(laps * direction_count(game) * ((cells + 2) * (cells + 2) + 2 * cells));
}

/* Ends the setting up of a node, whose lines end at `space`. */
static inline void apply_horizon(node *at, bitboard *space) {
    for (int side = ATTACKER; side <= DEFENDER; side++) {
        at->expired[side] = at->moves_left[side] < TTT_MAX_SIDE
                                ? take_long_lines(&at->lines[side], at->moves_left[side], space)
                                : (line_list){space, 0};
        space = end_of(at->expired[side]);
    }
}

static void set_up_root(node *root, question asked, bitboard *arena) {
    const game_board *board = asked.board;
    root->mover = board->turn == asked.attacker ? ATTACKER : DEFENDER;
    root->depth = 0;
    root->limits[ATTACKER] = root->limits[DEFENDER] = NO_LIMIT;
    /* The defender's moves count only up to the attacker's last. */
    int attacker_starts = root->mover == ATTACKER, moves = (asked.horizon + attacker_starts) / 2;
    bool unlimited = asked.horizon >= size_of(cells_of(board, TTT_NOBODY));
    root->moves_left[ATTACKER] = unlimited ? UNLIMITED : moves;
    root->moves_left[DEFENDER] = unlimited ? UNLIMITED : moves - attacker_starts;
    for (int side = ATTACKER; side <= DEFENDER; side++) {
        int player = side == ATTACKER ? asked.attacker : opponent_of(asked.attacker);
        root->marks[side] = cells_of(board, player);
        root->lines[side] = live_lines(asked, player, arena);
        if (side == DEFENDER && !marks_never_hurt(board->game))
            root->lines[side].count = 0; /* see ttt_prove */
        arena = end_of(root->lines[side]);
    }
    apply_horizon(root, arena);
}

/* Sets up the position after the move that `from` is trying. */
static inline void set_up_child(node *child, const node *from) {
    int me = from->mover, you = !me;
    bitboard move = only(from->move);
    assert(!meet(move, either(from->marks[ATTACKER], from->marks[DEFENDER])));
    assert(!meet(move, from->summary[me].winning)); /* the game goes on */
    child->mover = you;
    child->depth = from->depth + 1;
    child->moves_left[me] = from->moves_left[me] - (from->moves_left[me] != UNLIMITED);
    child->moves_left[you] = from->moves_left[you];
    child->marks[me] = either(from->marks[me], move);
    child->marks[you] = from->marks[you];
    child->lines[me] = lines_after_move(from->lines[me], move, end_of(from->expired[DEFENDER]));
    child->lines[you] = lines_after_block(from->lines[you], move, end_of(child->lines[me]));
    apply_horizon(child, end_of(child->lines[you]));
}

#endif
