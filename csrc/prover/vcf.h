/* VCF (victory by continuous fours): a win in which every move but the last threatens to win.
 *
 * Each reply is forced, so a VCF that is found is a proof. A reply may make a
 * threat of its own, and then the next link has to block it. The search is
 * short, and finding nothing proves nothing. */
#ifndef TTT_VCF_H
#define TTT_VCF_H

#include "prover/live_lines.h"

enum { LONGEST_VCF = 16 };

typedef struct {
    line_list own, other; /* the lines of the side that threatens, and of the side that replies */
    int moves_left, links_left;
    bool combines; /* may a link stand apart from the one before it? */
    bitboard threats[LONGEST_VCF][MAX_MASKS + 1]; /* room for each link's lines of two gaps */
    /* Of the VCF found: */
    bitboard cells, replies;
    int first_move;
} vcf;

/* What the threatening side can do part of the way along a VCF. */
typedef struct {
    line_list threats; /* its lines of two gaps */
    bitboard forcing;  /* the cells of those lines */
    bitboard forks;    /* the cells in two of them */
    bitboard fresh;    /* the cells of those that the last move made */
    bitboard builders; /* the cells of its lines of three gaps */
} link_choices;

static inline link_choices choices_after(line_list own, bitboard moves, bitboard replies,
                                         bitboard last, bitboard *space) {
    link_choices next = {{space, 0}, NO_CELLS, NO_CELLS, NO_CELLS, NO_CELLS};
    for (int i = 0; i < own.count; i++) {
        bitboard gaps = without(own.gaps[i], moves), beyond_two = but_lowest(but_lowest(gaps));
        bool live = !meet(gaps, replies), threat = live & !any(beyond_two);
        space[next.threats.count] = gaps;
        next.threats.count += threat;
        next.fresh = either(next.fresh, only_if(threat & meet(own.gaps[i], last), gaps));
        next.builders = either(next.builders, only_if(live & !threat & !several(beyond_two), gaps));
    }
    for (int i = 0; i < next.threats.count; i++) {
        next.forks = either(next.forks, both(next.forcing, space[i]));
        next.forcing = either(next.forcing, space[i]);
    }
    return next;
}

/* The cells where the replying side would win. */
static bitboard counter_threats(line_list other, bitboard moves, bitboard replies) {
    bitboard threats = NO_CELLS;
    for (int i = 0; i < other.count; i++) {
        bitboard gaps = without(other.gaps[i], replies);
        bool live = !meet(gaps, moves), last_gap = !several(gaps);
        threats = either(threats, only_if(live && last_gap, gaps));
    }
    return threats;
}

/* The cells that would win after a move to `cell`: two of them are enough. */
static inline bitboard wins_after(line_list threats, int cell) {
    bitboard wins = NO_CELLS;
    for (int i = 0; i < threats.count && !several(wins); i++)
        if (holds(threats.gaps[i], cell))
            wins = either(wins, without(threats.gaps[i], only(cell)));
    return wins;
}

/* `untried` leaves out the moves that failed earlier in another order, and have gained nothing
 * since. */
static bool extend_vcf(vcf *self, bitboard moves, bitboard replies, bitboard last, bitboard untried,
                       int length) {
    if (self->moves_left - length < 2 || !self->links_left || length == LONGEST_VCF)
        return false;
    self->links_left--;
    link_choices next = choices_after(self->own, moves, replies, last, self->threats[length]);
    untried = either(untried, next.fresh);
    bitboard forks = next.forks, others = both(both(next.forcing, next.builders), untried);
    if (!any(either(forks, others)))
        return false;
    bitboard blocks = length ? counter_threats(self->other, moves, replies) : NO_CELLS;
    if (several(blocks))
        return false;
    if (any(blocks)) {
        forks = both(forks, blocks);
        others = both(next.forcing, blocks);
    }
    for (others = without(others, forks); any(either(forks, others));) {
        int cell = pop_cell(any(forks) ? &forks : &others);
        bitboard played = either(moves, only(cell)), wins = wins_after(next.threats, cell);
        bitboard answered = either(replies, wins);
        untried = only_if(self->combines, without(untried, only(cell)));
        if (several(wins)) {
            self->cells = either(played, answered);
            self->replies = replies;
        } else if (!extend_vcf(self, played, answered, only(cell), untried, length + 1)) {
            continue;
        }
        self->first_move = cell;
        return true;
    }
    return false;
}

/* Looks for a VCF of at most `moves_left` moves, where neither side can win at once. It gives up
 * after trying `links` links. */
static bool find_vcf(vcf *self, line_list own, line_list other, bitboard forcing, int moves_left,
                     int links) {
    self->own = own;
    self->other = other;
    self->links_left = links;
    self->moves_left = moves_left;
    self->combines = links > LONGEST_VCF;
    return extend_vcf(self, NO_CELLS, NO_CELLS, NO_CELLS, forcing, 0);
}

/* The VCF's zone, if the replying side gets `free_moves` moves before it starts. Marks outside
 * it leave each line of that side as it is, or else never nearer than two moves from a win. */
static bitboard vcf_zone(const vcf *self, int free_moves) {
    return cover_lines(self->cells, self->other, 2 + free_moves, self->replies);
}

/* The only moves that might stop the VCF if they came first: its own cells,
 * and any that would make a threat, then or with the help of its replies. */
static bitboard vcf_defences(const vcf *self) {
    bitboard defences = self->cells;
    for (int i = 0; i < self->other.count; i++) {
        bitboard gaps = without(self->other.gaps[i], self->replies);
        defences = either(defences, only_if(!several(but_lowest(gaps)), gaps));
    }
    return defences;
}

#endif
