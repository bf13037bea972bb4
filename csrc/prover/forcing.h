/* What fours and threes force, in the searcher's position. */
#ifndef TTT_FORCING_H
#define TTT_FORCING_H

#include "search/position.h"

/* Lists the moves that do not lose at once. False if the other side has no threat to limit them. */
static inline bool list_forced_moves(const position *position, move_list *list) {
    list->count = 0;
    if (enemy_threats(position) & MAKES_LINE) {
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        list->count = list->count == 1;
    } else if (enemy_threats(position) & MAKES_FORK) {
        ttt_list_defences(position, list);
    }
    return enemy_threats(position) & (MAKES_LINE | MAKES_FORK);
}

/* Within which any other move loses. */
static inline int plies_if_ignored(const position *position) {
    return enemy_threats(position) & MAKES_LINE ? 2 : 4;
}

/* A cell where the side to move wins, or makes two winning cells with nothing to block; or PASS. */
static inline int deciding_cell(const position *position, move_list *space) {
    const int own = own_threats(position);
    space->count = 0;
    if (own & MAKES_LINE || !(enemy_threats(position) & MAKES_LINE))
        ttt_add_threats(position, position->side, own & MAKES_LINE ? MAKES_LINE : MAKES_FORK,
                        space);
    return space->count ? space->moves[0].cell : PASS;
}

#endif
