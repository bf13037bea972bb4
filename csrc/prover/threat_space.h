/* Threat-space df-pn with relevance zones: wins by threats alone, however long, on open boards.
 *
 * It is guided by the timed search's priors and evaluation. Every reply that could save the
 * defender is answered, so a win that it finds is a proof. An extra mark must never hurt. */
#ifndef TTT_THREAT_SPACE_H
#define TTT_THREAT_SPACE_H

#include "prover/vct.h"

typedef struct {
    uint32_t numbers[2]; /* the proof and disproof numbers */
    int16_t move;        /* in a list, the move to it; else the attacker's, if he moves and wins */
    int16_t plies;       /* of a win: it takes no more */
} outlook;

typedef struct {
    table_key key;
    int plies; /* 0 if the slot is free */
} zone_visit;

enum { KEPT_VISITS = 1024 };

/* Only the first two need setting. */
typedef struct {
    searcher *searcher;
    int attacker; /* a side of the searcher's position */
    uint64_t last_node;
    outlook options[MAX_PLY + 1][TTT_MAX_CELLS];
    zone_visit visited[KEPT_VISITS]; /* by the walk for one zone */
} threat_space;

/* Toggles away the marks by which a position differs from its *model*, one that may be proven
 * already. The model's moves are tried first. All zeros is no model. */
typedef table_key likeness;

static inline table_key model_key(table_key key, likeness likeness) {
    return (table_key){key.low ^ likeness.low, key.high ^ likeness.high};
}

/* Searches the position in hand for about so many nodes. Asking again goes on from the table. */
forced_win ttt_threat_space_win(threat_space *self, likeness likeness, uint64_t nodes);

/* The same, if the table has it. */
forced_win ttt_known_threat_space_win(const table *table, table_key key, int attacker);

/* The defender is to move, under no threat. Lists the only moves that may do better than a pass,
 * and returns the plies within which any other loses. 0 if a pass does not lose to threats. */
int ttt_list_zone(threat_space *self, move_list *list);

#endif
