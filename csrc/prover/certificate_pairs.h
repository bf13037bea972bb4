/* Spells out a pairing for a certificate. */
#ifndef TTT_CERTIFICATE_PAIRS_H
#define TTT_CERTIFICATE_PAIRS_H

#include "prover/certificate.h"
#include "prover/pairing.h"
#include "prover/plane_pairing.h"

typedef struct {
    bool is_the_planes;
    bitboard cells;  /* of the plane's pairs, if it is those */
    pairing pairing; /* if not */
} any_pairing;

static bool find_pairing(any_pairing *self, game game, line_list lines) {
    self->is_the_planes = pair_as_on_the_plane(game, lines, &self->cells);
    return self->is_the_planes || pair_lines(&self->pairing, lines, true);
}

/* Writes corners and own cells in turn, starting after the group that has no cell of its own. */
static void write_ring(ttt_text *text, const matching *found, const ring_shape *shape) {
    int own[LONGEST_RING] = {0}, bare = shape->bare;
    for (int i = 0; i < shape->length; i++)
        if (i != shape->bare)
            own[i] = lowest_cell(found->owned[shape->workers[i]]);
    if (!holds(shape->seekers_room, own[shape->seeker])) {
        own[bare] = own[shape->seeker];
        bare = shape->seeker;
    }
    ttt_write_number(text, ' ', shape->corners[bare]);
    for (int step = 1; step < shape->length; step++) {
        int i = (bare + step) % shape->length;
        ttt_write_number(text, '-', own[i]);
        ttt_write_number(text, '-', shape->corners[i]);
    }
}

static bitboard write_matching(ttt_text *text, const pairing *pairing) {
    const matching *found = &pairing->best;
    for (int group = 0; group < found->groups; group++) {
        if (is_in_ring(found, group))
            continue;
        char before = ' ';
        for (bitboard pair = found->owned[group]; any(pair); before = '-')
            ttt_write_number(text, before, pop_cell(&pair));
    }
    for (int i = 0; i < pairing->rings.count; i++)
        write_ring(text, found, &pairing->rings.shapes[i]);
    return either(found->given, found->reserved);
}

/* Writes the pairing that was found last, and returns its cells. */
static bitboard write_pairing(ttt_text *text, const any_pairing *self, game game) {
    if (!self->is_the_planes)
        return write_matching(text, &self->pairing);
    for (bitboard rest = self->cells; any(rest);) {
        const int cell = pop_cell(&rest), partner = plane_partner(game, cell);
        ttt_write_number(text, ' ', cell);
        ttt_write_number(text, '-', partner);
        rest = without(rest, only(partner));
    }
    return self->cells;
}

#endif
