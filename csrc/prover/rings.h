/* Rings: n groups of lines that the defender can hold with 2n - 1 cells, where
 * pairs would take 2n. Each group shares a corner with the next, and all but
 * one have a cell of their own as well.
 *
 *      A  p  B
 *      .     q       the groups ApB, BqC, CrD and DA
 *      D  r  C
 *
 * The defender answers the attacker's first move in the ring with A or D, which
 * stops DA and one of its neighbours. What is left is a path of groups with at
 * most one enemy mark on it. Going outwards from that mark, each group pairs its
 * own cell with its far corner; one whose own cell is marked pairs its corners. */
#ifndef TTT_RINGS_H
#define TTT_RINGS_H

#include <string.h>

#include "base/score.h"
#include "prover/matching.h"

enum { SHORTEST_RING = 3, LONGEST_RING = 5, MOST_RINGS_TRIED = 20 };

/* What a certificate needs to spell a ring out. Corner i is shared by worker i and the next. */
typedef struct {
    int length, workers[LONGEST_RING], corners[LONGEST_RING];
    int bare, seeker;      /* the one worker seeks a cell for itself or for the other */
    bitboard seekers_room; /* where that cell is its own */
} ring_shape;

typedef struct {
    int count;
    ring_shape shapes[MOST_GROUPS / SHORTEST_RING + 1];
} ring_list;

typedef struct {
    matching *matching, *trial;
    ring_list *made;
    int length, workers[LONGEST_RING], corners[LONGEST_RING];
    int tries_left;
    group_set crossing[MOST_GROUPS]; /* for each crowded group, those whose rooms meet its own */
} ring;

/* Tries the matching with these corners set aside, and one cell for all workers but one. */
static bool close_ring(ring *self, bitboard corners) {
    bitboard rooms[LONGEST_RING], reserved = either(corners, self->matching->reserved);
    int sizes[LONGEST_RING] = {0}, smallest = 0, next = 1;
    for (int i = 0; i < self->length; i++) {
        rooms[i] = without(self->matching->room[self->workers[i]], reserved);
        sizes[i] = size_of(rooms[i]);
        if (sizes[i] < sizes[smallest]) {
            next = smallest;
            smallest = i;
        } else if (i > 0 && sizes[i] < sizes[next]) {
            next = i;
        }
    }
    if (!sizes[next])
        return false;
    self->tries_left--;
    const bitboard seekers_room = rooms[next];
    /* Either of the two smallest may go without, so they seek one cell between them. */
    rooms[next] = either(rooms[next], rooms[smallest]);
    rooms[smallest] = NO_CELLS;
    matching *trial = self->trial;
    *trial = *self->matching;
    for (int i = 0; i < self->length; i++) {
        reset_group(trial, self->workers[i], rooms[i], i != smallest);
        trial->end[self->workers[i]] = 0;
    }
    reserve(trial, corners);
    if (!adopt_if_better(self->matching, trial))
        return false;
    ring_shape *shape = &self->made->shapes[self->made->count++];
    *shape = (ring_shape){self->length, .bare = smallest, next, seekers_room};
    memcpy(shape->workers, self->workers, sizeof shape->workers);
    memcpy(shape->corners, self->corners, sizeof shape->corners);
    return true;
}

/* Goes on from the first `count` workers, and the corners between them, to the `others`. */
static bool extend_ring(ring *self, int count, bitboard corners, group_set others) {
    const bitboard *room = self->matching->room, taken = either(corners, self->matching->reserved);
    bitboard head = without(room[self->workers[0]], taken);
    bitboard tail = without(room[self->workers[count - 1]], taken);
    if (count == self->length || count == LONGEST_RING) {
        bitboard closing = both(head, tail);
        if (!any(closing))
            return false;
        self->corners[count - 1] = lowest_cell(closing);
        return close_ring(self, either(corners, only(self->corners[count - 1])));
    }
    if (!any(head) || !any(tail))
        return false;
    group_set next = both(others, self->crossing[self->workers[count - 1]]);
    if (count + 1 == self->length)
        next = both(next, self->crossing[self->workers[0]]);
    while (any(next) && self->tries_left) {
        const int group = self->workers[count] = pop_cell(&next);
        const bitboard shared = both(tail, room[group]);
        /* Each ring is met twice, once in each direction. */
        if (!any(shared) || (count + 1 == self->length && group < self->workers[1]))
            continue;
        self->corners[count - 1] = lowest_cell(shared);
        if (extend_ring(self, count + 1, either(corners, only(self->corners[count - 1])),
                        without(others, only(group))))
            return true;
    }
    return false;
}

/* The group that has the fewest rings to choose from should choose first. */
static inline int least_crossed(const ring *self, group_set groups) {
    int least = INT16_MAX * MOST_GROUPS;
    for (group_set rest = groups; any(rest);) {
        const int group = pop_cell(&rest);
        least = smaller(least, size_of(both(self->crossing[group], groups)) * MOST_GROUPS + group);
    }
    return least % MOST_GROUPS;
}

/* Lessens the shortfall by making crowded groups into rings, the shortest first. */
static void make_rings(matching *self, matching *trial, ring_list *made) {
    ring ring;
    ring.matching = self;
    ring.trial = trial;
    ring.made = made;
    group_set crowded = crowded_groups(self);
    for (group_set rest = crowded; any(rest);) {
        const int group = pop_cell(&rest);
        group_set crossing = NO_CELLS;
        for (int other = 0; other < self->groups; other++)
            crossing =
                either(crossing, only_if(meet(self->room[group], self->room[other]), only(other)));
        ring.crossing[group] = crossing;
    }
    for (ring.length = SHORTEST_RING; ring.length <= LONGEST_RING; ring.length++) {
        ring.tries_left = MOST_RINGS_TRIED;
        for (group_set rest = crowded; any(rest) && self->shortfall && ring.tries_left;) {
            ring.workers[0] = least_crossed(&ring, rest);
            rest = without(rest, only(ring.workers[0]));
            if (extend_ring(&ring, 1, NO_CELLS, rest)) {
                crowded = both(crowded, crowded_groups(self));
                rest = both(rest, crowded);
            }
        }
    }
}

#endif
