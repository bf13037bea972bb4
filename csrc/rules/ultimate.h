/* Ultimate on bitboards, for the games that claim it. Playouts, the search and the prover all make
 * their moves here. A set of a small board's places, or of the small boards, is nine bits. */
#ifndef TTT_ULTIMATE_H
#define TTT_ULTIMATE_H

#include "base/platform.h"
#include "rules/game.h"

enum { PLACES = 9, ALL_PLACES = (1 << PLACES) - 1, ANY_BOARD = PLACES, SQUARES = PLACES * PLACES };

static inline int cell_in(int small_board, int place) {
    static const uint8_t OFFSETS[PLACES] = {0, 1, 2, 9, 10, 11, 18, 19, 20};
    return 3 * OFFSETS[small_board] + OFFSETS[place];
}

static inline int small_board_of(int cell) { return cell / (3 * PLACES) * 3 + cell % PLACES / 3; }
static inline int place_of(int cell) { return cell / PLACES % 3 * 3 + cell % 3; }

/* A cell is bit 0 for X and bit 1 for O, so one sum gathers a column for both. */
static ALWAYS_INLINE unsigned places_of(const game_board *board, int small_board, int player) {
    const uint8_t *top = &board->cells[cell_in(small_board, 0)];
    unsigned places = 0;
    for (int col = 0; col < 3; col++) {
        const int column = top[col] + 8 * top[PLACES + col] + 64 * top[2 * PLACES + col];
        places |= (unsigned)(column >> (player - TTT_X) & 0111) << col;
    }
    return places;
}

/* For each set of places: the third place of every line in which it has the other two. */
extern const uint16_t ttt_third_places[ALL_PLACES + 1];

/* For each set: its places, four bits each from the lowest, and their number in the top four. */
extern const uint64_t ttt_place_lists[ALL_PLACES + 1];

static inline bool has_three(unsigned places) { return ttt_third_places[places] & places; }
static inline int count_places(unsigned places) { return (int)(ttt_place_lists[places] >> 60); }

static inline int nth_place(unsigned places, int n) {
    return ttt_place_lists[places] >> 4 * n & 15;
}

/* Arrays of two go by side: 0 for X, and 1 for O. */
typedef struct {
    /* A closed board forgets its marks. Its winner has every place, and both do if it is drawn. */
    uint16_t marks[2][PLACES];
    uint16_t won[2];
    uint16_t threats[2]; /* the boards that one more mark would win */
    uint16_t hopes[2];   /* those that are won, or still can be */
    uint16_t open;       /* none, once the game is over */
    uint16_t playable;
    uint8_t side; /* to move */
    bool majority;
} ultimate;

/* Of an unfinished board. */
ultimate ttt_ultimate_of(const game_board *board);

static inline unsigned free_places(const ultimate *at, int board) {
    return ALL_PLACES ^ (at->marks[0][board] | at->marks[1][board]);
}

static inline unsigned winning_places(const ultimate *at, int side, int board) {
    return ttt_third_places[at->marks[side][board]] & free_places(at, board);
}

/* No game outlasts these. */
static inline int open_cells(const ultimate *at) {
    int count = 0;
    for (int board = 0; board < PLACES; board++)
        count += count_places(free_places(at, board));
    return count;
}

/* Brings the sets of boards up to date with the marks in one, where only `side` may have a line. */
static ALWAYS_INLINE void review_board(ultimate *at, int side, int board) {
    const unsigned bit = 1u << board, is_won = has_three(at->marks[side][board]);
    if (is_won || !free_places(at, board)) {
        at->marks[side][board] = ALL_PLACES;
        at->marks[!side][board] = is_won ? 0 : ALL_PLACES;
        at->won[side] |= (uint16_t)(is_won << board);
        at->open &= (uint16_t)(has_three(at->won[side]) ? 0 : ~bit);
    }
    for (int each = 0; each < 2; each++) {
        const unsigned threatens = winning_places(at, each, board) != 0;
        const unsigned hopes = has_three(ALL_PLACES ^ at->marks[!each][board]);
        at->threats[each] = (uint16_t)((at->threats[each] & ~bit) | threatens << board);
        at->hopes[each] = (uint16_t)((at->hopes[each] & ~bit) | hopes << board);
    }
}

static ALWAYS_INLINE void ultimate_play(ultimate *at, int board, int place) {
    at->marks[at->side][board] |= (uint16_t)(1u << place);
    review_board(at, at->side, board);
    at->playable = at->open >> place & 1 ? (uint16_t)(1u << place) : at->open;
    at->side ^= 1;
}

/* False if no play at all can make `side` the winner. Once the game is over: has it won? */
static inline bool may_win(const ultimate *at, int side) {
    const unsigned boards = at->open ? at->hopes[side] : at->won[side];
    return has_three(boards) || (at->majority && !has_three(at->won[!side]) &&
                                 count_places(boards) > count_places(at->won[!side]));
}

/* The boards in which one mark gives `side` three boards in a row. */
static inline unsigned fatal_boards(const ultimate *at, int side) {
    return ttt_third_places[at->won[side]] & at->threats[side];
}

static inline bool has_line_to_make(const ultimate *at) {
    return fatal_boards(at, at->side) & at->playable;
}

/* For a side with no line to make: its moves in a board, less some that let the other make one. */
static inline unsigned safe_places(const ultimate *at, int board) {
    const unsigned fatal = fatal_boards(at, !at->side);
    return free_places(at, board) & (!fatal || fatal >> board & 1 ? ALL_PLACES : at->open & ~fatal);
}

#endif
