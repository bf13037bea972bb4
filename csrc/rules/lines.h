/* What a line is. A track is all the cells in one direction, such as a row or a diagonal, and a
 * line is k neighbours on a track. */
#ifndef TTT_LINES_H
#define TTT_LINES_H

#include "rules/game.h"

typedef struct {
    int layer, row, col;
} point;

enum { DIRECTIONS = 4, CUBE_DIRECTIONS = 13, MAX_LINES = DIRECTIONS * TTT_MAX_CELLS, NO_CELL = -1 };

/* Across, down, down to the right, down to the left; then through a cube's layers. */
static const point STEPS[CUBE_DIRECTIONS] = {
    {0, 0, 1},  {0, 1, 0}, {0, 1, 1}, {0, 1, -1}, {1, -1, -1}, {1, -1, 0}, {1, -1, 1},
    {1, 0, -1}, {1, 0, 0}, {1, 0, 1}, {1, 1, -1}, {1, 1, 0},   {1, 1, 1}};

static inline int direction_count(game game) {
    return traits_of(game).layered ? CUBE_DIRECTIONS : DIRECTIONS;
}

/* Visits every line once, along each track in turn:
 *
 *     for (line_walk walk = {.game = game}; next_line(&walk);) */
typedef struct {
    game game;
    /* The line's k cells. Before and after them are the cells beyond its ends, or NO_CELL. */
    const int16_t *line;
    int lines_left; /* on this track */
    int direction;
    point start; /* where to look for the next track */
    int16_t track[TTT_MAX_CELLS + TTT_MAX_SIDE + 2];
} line_walk;

bool ttt_next_track(line_walk *walk);

static inline bool next_line(line_walk *walk) {
    if (!walk->lines_left)
        return ttt_next_track(walk);
    walk->lines_left--;
    walk->line++;
    return true;
}

/* The lines through each cell, numbered in the order of a walk. */
typedef struct {
    int count;
    uint16_t first[TTT_MAX_CELLS + 1]; /* a cell's lines are from here to the next cell's first */
    uint16_t through[MAX_LINES * TTT_MAX_SIDE];
} line_index;

void ttt_index_lines(game game, line_index *index);

/* Gives each cell the sum of the weights of its lines. A line has a weight for each side that can
 * still make it, by how many marks it has there. */
typedef int64_t line_weights[TTT_O + 1][TTT_MAX_SIDE + 1];
void ttt_weigh_cells(const game_board *board, line_weights weights, int64_t sums[TTT_MAX_CELLS]);

/* Would a mark of `player` on `cell` be part of a line? */
bool ttt_completes_line(game game, const uint8_t *cells, int cell, int player);

/* Is any mark of `player` part of a line? */
bool ttt_has_line(game game, const uint8_t *cells, int player);

/* Lists the free cells that end the runs of `player` through `cell`, and returns how many there
 * are. Only they can become a line's last gap by a mark on `cell`. */
int ttt_run_ends(game game, const uint8_t *cells, int cell, int player,
                 int16_t ends[2 * CUBE_DIRECTIONS]);

#endif
