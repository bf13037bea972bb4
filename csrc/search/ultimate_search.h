/* The timed search for Ultimate. */
#ifndef TTT_ULTIMATE_SEARCH_H
#define TTT_ULTIMATE_SEARCH_H

#include "base/random.h"
#include "search/searcher.h"

/* As ttt_list_moves, ttt_forced_move and ttt_search. */
void ttt_ultimate_moves(searcher *searcher, const game_board *board, move_list *list);
int ttt_ultimate_forced_move(searcher *searcher, const move_list *ranked);
void ttt_ultimate_search(searcher *searcher, const game_board *board, move_list *list, int depth,
                         bool rate_all);

/* `detail` is whatever else an entry depends on, in ten bits. Keys with the same third word are
 * one to one, so a false hit needs two scrambled words to agree by chance. */
static inline table_key ultimate_key(const ultimate *at, unsigned detail) {
    uint64_t words[3] = {at->playable, at->side, detail};
    for (int board = 0; board < PLACES; board++)
        words[board / 3] = words[board / 3] << 2 * PLACES |
                           (uint64_t)at->marks[0][board] << PLACES | at->marks[1][board];
    const uint64_t high = words[1] ^ scramble(words[2]);
    return (table_key){scramble(words[0] ^ scramble(high + words[2])), high};
}

#endif
