#include "search/movepick.h"

#include <stdlib.h>

#include "search/evaluate.h"

/* In half cells, so that both middles of an even side are as near. */
static int off_middle(int index, int length) { return abs(2 * index - length + 1); }

/* Marks the cells that stop or put off the other side's forks, if those are the worst threat. */
static bool find_defences(const position *position, bool defends[TTT_MAX_CELLS]) {
    if (!(enemy_threats(position) & MAKES_FORK) ||
        (own_threats(position) | enemy_threats(position)) & MAKES_LINE)
        return false;
    move_list defences;
    ttt_list_defences(position, &defences);
    for (int i = 0; i < defences.count; i++)
        defends[defences.moves[i].cell] = true;
    return true;
}

void ttt_list_moves(searcher *searcher, const game_board *board, move_list *list) {
    position *position = &searcher->position;
    ttt_position_load(position, board);
    bool defends[TTT_MAX_CELLS] = {false};
    const bool must_defend = find_defences(position, defends);
    list->count = 0;
    for (int cell = 0; cell < position->cells; cell++) {
        if (position->taken[cell])
            continue;
        int own = position->threats[position->side][cell];
        int enemy = position->threats[!position->side][cell];
        int promise = own & MAKES_LINE     ? ANY_SHORTFALL + 3
                      : enemy & MAKES_LINE ? ANY_SHORTFALL + 2
                      : own & MAKES_FORK   ? ANY_SHORTFALL + 1
                                           : prior(position, cell);
        if (must_defend && !defends[cell])
            promise -= ANY_SHORTFALL + 1;
        int off_centre = off_middle(position->row[cell], position->rows) +
                         off_middle(position->col[cell], position->cols);
        int score = promise * 2 * TTT_MAX_SIDE - off_centre;
        list->moves[list->count++] = (rated_move){(int16_t)cell, (int16_t)score};
    }
    sort_moves(list);
}

int ttt_forced_move(searcher *searcher, const move_list *ranked) {
    const position *position = &searcher->position;
    if (own_threats(position) & (MAKES_LINE | MAKES_FORK) || enemy_threats(position) & MAKES_LINE)
        return ranked->moves[0].cell;
    if (!(enemy_threats(position) & MAKES_FORK))
        return -1;
    move_list *defences = &searcher->lists[0];
    ttt_list_defences(position, defences);
    return defences->count == 1 ? defences->moves[0].cell : -1;
}

int ttt_plies_to_punish(searcher *searcher, int cell) {
    position *position = &searcher->position;
    if (!(enemy_threats(position) & (MAKES_LINE | MAKES_FORK)) ||
        position->threats[position->side][cell] & MAKES_LINE)
        return 0;
    ttt_position_play(position, cell);
    const int open = own_threats(position), must_block = enemy_threats(position) & MAKES_LINE;
    ttt_position_undo(position);
    return open & MAKES_LINE ? 1 : open & MAKES_FORK && !must_block ? 3 : 0;
}

void ttt_list_candidates(const position *position, int shortfall, int favourite, move_list *list) {
    if (enemy_threats(position) & MAKES_FORK) {
        ttt_list_defences(position, list);
        rate_by_prior(position, list);
        return;
    }
    int16_t priors[TTT_MAX_CELLS], highest = 0;
    const int cells = position->cells;
    for (int cell = 0; cell < cells; cell++) {
        priors[cell] = (int16_t)prior(position, cell);
        highest = priors[cell] > highest ? priors[cell] : highest;
    }
    const int lowest = larger(highest - shortfall, 1);
    int count = 0;
    for (int cell = 0; cell < cells; cell++) {
        list->moves[count].cell = (int16_t)cell;
        count += priors[cell] >= lowest;
    }
    if (favourite >= 0 && prior(position, favourite) < lowest)
        list->moves[count++].cell = (int16_t)favourite;
    for (int i = 0; i < count; i++)
        list->moves[i].score = priors[list->moves[i].cell];
    list->count = count;
}
