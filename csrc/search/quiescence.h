/* What the negamax still searches at its horizon: a VCF (victory by continuous fours). */
#ifndef TTT_QUIESCENCE_H
#define TTT_QUIESCENCE_H

#include "search/searcher.h"

/* The plies in which the side to move wins by connected fours, or 0 if this look finds none. */
int ttt_vcf_plies(searcher *searcher);

#endif
