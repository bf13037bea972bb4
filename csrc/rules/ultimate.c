#include "rules/ultimate.h"

/* clang-format off */
#define SETS_8(f, n) f(n##0), f(n##1), f(n##2), f(n##3), f(n##4), f(n##5), f(n##6), f(n##7)
#define SETS_64(f, n) SETS_8(f, n##0), SETS_8(f, n##1), SETS_8(f, n##2), SETS_8(f, n##3), \
                      SETS_8(f, n##4), SETS_8(f, n##5), SETS_8(f, n##6), SETS_8(f, n##7)
/* Applies `f` to each number of three octal digits: a digit is a row. */
#define EVERY_SET(f) SETS_64(f, 00), SETS_64(f, 01), SETS_64(f, 02), SETS_64(f, 03), \
                     SETS_64(f, 04), SETS_64(f, 05), SETS_64(f, 06), SETS_64(f, 07)

#define HAS(set, place) ((set) >> (place) & 1)
#define THIRD(set, a, b, c) (HAS(set, b) * HAS(set, c) << a | HAS(set, a) * HAS(set, c) << b | \
                             HAS(set, a) * HAS(set, b) << c)
#define THIRDS(s) (THIRD(s, 0, 1, 2) | THIRD(s, 3, 4, 5) | THIRD(s, 6, 7, 8) | THIRD(s, 0, 3, 6) | \
                   THIRD(s, 1, 4, 7) | THIRD(s, 2, 5, 8) | THIRD(s, 0, 4, 8) | THIRD(s, 2, 4, 6))

#define PUSH(set, place, list) ((list) << 4 * HAS(set, place) | place * HAS(set, place))
#define COUNT(set) (((set) * 0x200040008001ull & 0x111111111111111ull) % 15)
#define LIST(s) (COUNT(s) << 60 | PUSH(s, 0, PUSH(s, 1, PUSH(s, 2, PUSH(s, 3, PUSH(s, 4, \
                 PUSH(s, 5, PUSH(s, 6, PUSH(s, 7, PUSH(s, 8, 0ull))))))))))
/* clang-format on */

const uint16_t ttt_third_places[] = {EVERY_SET(THIRDS)};
const uint64_t ttt_place_lists[] = {EVERY_SET(LIST)};

ultimate ttt_ultimate_of(const game_board *board) {
    ultimate at = {.open = ALL_PLACES,
                   .side = board->turn == TTT_O,
                   .majority = traits_of(board->game).majority};
    for (int cell = 0; cell < SQUARES; cell++)
        if (board->cells[cell])
            at.marks[board->cells[cell] - TTT_X][small_board_of(cell)] |=
                (uint16_t)(1u << place_of(cell));
    for (int small_board = 0; small_board < PLACES; small_board++)
        review_board(&at, has_three(at.marks[1][small_board]), small_board);
    at.playable = board->state[0] == 'a' ? at.open : (uint16_t)(1u << (board->state[0] - '0'));
    return at;
}
