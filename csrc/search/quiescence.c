#include "search/quiescence.h"

#include "search/evaluate.h"

enum { MOST_FOURS = 12, USEFUL_FOURS = ANY_FOUR & ~MAKES_LONE_FOUR };

/* `fours` is how many more the attacker may make, and `last` is his latest. */
static int vcf_plies(searcher *searcher, int fours, int last);

/* Plays the attacker's move, and the block that it forces. */
static int vcf_plies_by(searcher *searcher, int cell, int fours, int last) {
    position *position = &searcher->position;
    ttt_position_play(position, cell);
    move_list *blocks = &searcher->lists[position->ply];
    blocks->count = 0;
    if (!(own_threats(position) & MAKES_LINE) && position->ply < MAX_PLY)
        ttt_add_threats(position, !position->side, MAKES_LINE, blocks);
    int rest = blocks->count > 1;
    if (blocks->count == 1) {
        ttt_position_play(position, blocks->moves[0].cell);
        rest = vcf_plies(searcher, fours, last);
        ttt_position_undo(position);
    }
    ttt_position_undo(position);
    return rest ? rest + 2 : 0;
}

static int vcf_plies(searcher *searcher, int fours, int last) {
    position *position = &searcher->position;
    move_list *list = &searcher->lists[position->ply];
    const int own = own_threats(position);
    const bool must_block = enemy_threats(position) & MAKES_LINE;
    if (own & MAKES_LINE || (own & MAKES_FORK && !must_block))
        return own & MAKES_LINE ? 1 : 3;
    if (position->ply == MAX_PLY || !spend_node(searcher->budget))
        return 0;
    list->count = 0;
    if (must_block) {
        ttt_add_threats(position, !position->side, MAKES_LINE, list);
        return list->count > 1 ? 0 : vcf_plies_by(searcher, list->moves[0].cell, fours, last);
    }
    if (!(own & USEFUL_FOURS) || !fours)
        return 0;
    ttt_add_threats(position, position->side, USEFUL_FOURS, list);
    rate_by_prior(position, list);
    sort_moves(list);
    int plies = 0;
    for (int i = 0; i < list->count && !plies; i++) {
        const int cell = list->moves[i].cell;
        if (last == PASS || in_line(position, cell, last))
            plies = vcf_plies_by(searcher, cell, fours - 1, cell);
    }
    return plies;
}

int ttt_vcf_plies(searcher *searcher) { return vcf_plies(searcher, MOST_FOURS, PASS); }
