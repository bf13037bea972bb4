/* The opening book of Connect Four on 6x7: exact scores (node.inc), by tools/make_book.sh.
 *
 * Each position has a number, which its mirror image shares. The book is lines of text that list
 * positions in rising order. An entry is how many numbers to skip, in digits that are left out for
 * none, and then a character for the score. Each line counts from 0, so it can be read alone. */
#ifndef TTT_CONNECT4_BOOK_H
#define TTT_CONNECT4_BOOK_H

#include "base/platform.h"

enum { MOST_BOOK_MARKS = 13 };

/* A score's character is BOOK_DRAW, plus or minus one more than the winner's unplayed marks. */
enum { BOOK_DRAW = '5', BOOK_ZERO = 'H', BOOK_BASE = '~' + 1 - BOOK_ZERO, BOOK_LINE = 128 };

/* Of the bitboards (grid.inc) of a position with at most MOST_BOOK_MARKS, where turns were taken.
 */
uint32_t ttt_book_number(uint64_t mover, uint64_t other);

/* False if the book lacks the position, which may be any on 6x7. */
bool ttt_book_score(uint64_t mover, uint64_t other, int *score);

#endif
