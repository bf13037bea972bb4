/* The calls behind fastttt.proof. They take unfinished boards, under rules where marks never hurt.
 */
#ifndef TTT_CERTIFY_H
#define TTT_CERTIFY_H

#include "prover/certificate_job.h"

/* cdef begin */

/* Writes `plan`, of which the caller has set the attacker and zeroed the rest. Unless the caller
 * has set the hero as well, about `most_nodes` are spent on finding who that is. If they do not
 * suffice, the hero stays TTT_NOBODY. */
ttt_error ttt_certify(ttt_engine *engine, const ttt_board *board, const ttt_limits *limits,
                      uint64_t most_nodes, struct ttt_plan *plan);

/* Lists one of each set of twin moves, the likeliest first, and the mirrors that give the rest. */
ttt_error ttt_split(const ttt_board *board, int attacker, ttt_cell_list *moves,
                    struct ttt_text *mirrors);

/* cdef end */

#endif
