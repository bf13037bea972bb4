#ifndef TTT_PROGRESS_H
#define TTT_PROGRESS_H

#include "engine/bounds.h"

enum { LONGEST_ESTIMATED_LINE = 10 };

/* The move that the timed searches so far expect on an unfinished board, or -1. */
int ttt_recall_reply(const ttt_engine *engine, const game_board *board);

#endif
