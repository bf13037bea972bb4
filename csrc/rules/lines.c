#include "rules/lines.h"

#include <string.h>

#include "base/platform.h"
#include "base/score.h"

/* A game's extent. The compiler makes faster copies of the loops for a plane without wrapping. */
typedef struct {
    int layers, rows, cols, directions;
    bool wraps;
} space;

static inline space plane_of(game game) {
    return (space){1, game.rows, game.cols, DIRECTIONS, false};
}

static inline space space_of(game game) {
    const ttt_traits traits = traits_of(game);
    if (traits.layered)
        return (space){game.cols, game.cols, game.cols, CUBE_DIRECTIONS, false};
    return (space){1, game.rows, game.cols, DIRECTIONS, traits.wraps};
}

static inline bool is_plane(space space) { return space.layers == 1 && !space.wraps; }

static inline point point_of(space space, int cell) {
    int row = cell / space.cols, layer = space.layers == 1 ? 0 : row / space.rows;
    return (point){layer, row - layer * space.rows, cell % space.cols};
}

static inline int cell_at(space space, point at) {
    return (at.layer * space.rows + at.row) * space.cols + at.col;
}

static inline int wrapped(int index, int length) {
    return index < 0 ? length - 1 : index == length ? 0 : index;
}

/* Takes one step forwards or, with a `way` of -1, back. Returns the cell there, or NO_CELL. */
static ALWAYS_INLINE int advance(space space, point *at, int direction, int way) {
    const point by = STEPS[direction];
    *at = (point){at->layer + way * by.layer, at->row + way * by.row, at->col + way * by.col};
    if (space.wraps)
        *at = (point){0, wrapped(at->row, space.rows), wrapped(at->col, space.cols)};
    else if ((unsigned)at->layer >= (unsigned)space.layers ||
             (unsigned)at->row >= (unsigned)space.rows || (unsigned)at->col >= (unsigned)space.cols)
        return NO_CELL;
    return cell_at(space, *at);
}

/* ---- Listing lines ---- */

/* How many cells there are from an index to the edge, in steps of `by`. */
static inline int room_on_axis(int index, int length, int by) {
    return by > 0 ? length - index : by < 0 ? index + 1 : TTT_MAX_SIDE;
}

static inline int room_from(space space, point at, point by) {
    return smaller(room_on_axis(at.layer, space.layers, by.layer),
                   smaller(room_on_axis(at.row, space.rows, by.row),
                           room_on_axis(at.col, space.cols, by.col)));
}

/* Each of these two lays out the track from a point, and returns how many lines it has. It has
 * none unless it starts there: at an edge or, if it is a loop, at its lowest cell. */
static ALWAYS_INLINE int lay_straight(int16_t *cells, space space, int k, point at, int direction) {
    const point by = STEPS[direction];
    if (room_from(space, at, (point){-by.layer, -by.row, -by.col}) > 1)
        return 0;
    const int length = room_from(space, at, by), step = cell_at(space, by);
    for (int i = 0, cell = cell_at(space, at); i < length && length >= k; i++, cell += step)
        cells[i] = (int16_t)cell;
    cells[-1] = cells[length] = NO_CELL;
    return length - k + 1;
}

static int lay_loop(int16_t *cells, space space, int k, point at, int direction) {
    const int start = cell_at(space, at);
    int length = 0, cell = start;
    do {
        cells[length++] = (int16_t)cell;
    } while ((cell = advance(space, &at, direction, 1)) > start);
    if (cell != start)
        return 0;
    cells[-1] = cells[length - 1];
    memcpy(cells + length, cells, (size_t)k * sizeof *cells);
    return length == k ? 1 : length;
}

static ALWAYS_INLINE bool next_track_in(space space, line_walk *walk) {
    int16_t *cells = walk->track + 1;
    point at = walk->start;
    for (int d = walk->direction; d < space.directions; d++, at.layer = 0)
        for (; at.layer < space.layers; at.layer++, at.row = 0)
            for (; at.row < space.rows; at.row++, at.col = 0)
                for (; at.col < space.cols; at.col++) {
                    const int lines = space.wraps ? lay_loop(cells, space, walk->game.k, at, d)
                                                  : lay_straight(cells, space, walk->game.k, at, d);
                    if (lines <= 0)
                        continue;
                    walk->direction = d;
                    walk->start = (point){at.layer, at.row, at.col + 1};
                    walk->line = cells;
                    walk->lines_left = lines - 1;
                    return true;
                }
    return false;
}

bool ttt_next_track(line_walk *walk) {
    const space space = space_of(walk->game);
    return is_plane(space) ? next_track_in(plane_of(walk->game), walk) : next_track_in(space, walk);
}

void ttt_index_lines(game game, line_index *index) {
    uint16_t next[TTT_MAX_CELLS] = {0};
    for (line_walk walk = {.game = game}; next_line(&walk);)
        for (int i = 0; i < game.k; i++)
            next[walk.line[i]]++;
    index->first[0] = 0;
    for (int cell = 0; cell < cell_count(game); cell++) {
        index->first[cell + 1] = (uint16_t)(index->first[cell] + next[cell]);
        next[cell] = index->first[cell];
    }
    index->count = 0;
    for (line_walk walk = {.game = game}; next_line(&walk); index->count++)
        for (int i = 0; i < game.k; i++)
            index->through[next[walk.line[i]]++] = (uint16_t)index->count;
}

void ttt_weigh_cells(const game_board *board, line_weights weights, int64_t sums[TTT_MAX_CELLS]) {
    const int k = board->game.k;
    memset(sums, 0, (size_t)cell_count(board->game) * sizeof *sums);
    for (line_walk walk = {.game = board->game}; next_line(&walk);) {
        int marks[3] = {0};
        for (int i = 0; i < k; i++)
            marks[board->cells[walk.line[i]]]++;
        const int64_t weight = (marks[TTT_O] ? 0 : weights[TTT_X][marks[TTT_X]]) +
                               (marks[TTT_X] ? 0 : weights[TTT_O][marks[TTT_O]]);
        for (int i = 0; i < k; i++)
            sums[walk.line[i]] += weight;
    }
}

/* ---- Finding lines of marks ---- */

typedef struct {
    int length; /* counted up to k, since a loop may have no end */
    int end;    /* the cell after it, or NO_CELL */
} run;

/* The marks of `player` that follow a point without a gap. */
static ALWAYS_INLINE run run_from(space space, int k, const uint8_t *cells, int player, point at,
                                  int direction, int way) {
    run run = {0, 0};
    while ((run.end = advance(space, &at, direction, way)) != NO_CELL && cells[run.end] == player &&
           ++run.length < k)
        continue;
    return run;
}

static ALWAYS_INLINE bool completes_in(space space, game game, const uint8_t *cells, int cell,
                                       int player) {
    const point at = point_of(space, cell);
    for (int d = 0; d < space.directions; d++) {
        int length = 1 + run_from(space, game.k, cells, player, at, d, 1).length +
                     run_from(space, game.k, cells, player, at, d, -1).length;
        if (length >= game.k && (length == game.k || !traits_of(game).exact))
            return true;
    }
    return false;
}

bool ttt_completes_line(game game, const uint8_t *cells, int cell, int player) {
    const space space = space_of(game);
    return is_plane(space) ? completes_in(plane_of(game), game, cells, cell, player)
                           : completes_in(space, game, cells, cell, player);
}

/* Are there k marks in a row on a plane? With a word for each row, it tries all columns at once. */
static bool has_run(game game, const uint8_t *cells, int player) {
    uint32_t rows[TTT_MAX_SIDE], found = 0;
    for (int row = 0; row < game.rows; row++) {
        uint32_t marks = 0;
        for (int col = 0; col < game.cols; col++)
            marks = 2 * marks + (*cells++ == player);
        rows[row] = marks;
    }
    for (int d = 0; d < DIRECTIONS; d++)
        for (int row = 0; row + (game.k - 1) * STEPS[d].row < game.rows; row++) {
            uint32_t run = rows[row];
            for (int i = 1; i < game.k && run; i++)
                run = run << 1 >> (1 + STEPS[d].col) & rows[row + i * STEPS[d].row];
            found |= run;
        }
    return found;
}

/* The same with the whole board in one word. The cells are 0, 1 and 2. */
static bool has_run_in_64_bits(game game, const uint8_t *cells, int player) {
    const int count = cell_count(game), k = game.k;
    uint64_t marks = 0, first_column = 0;
    int cell = 0;
    for (const uint8_t *at = cells; cell + 4 <= count; cell += 4, at += 4) {
        const uint32_t four =
            at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
        marks |= (uint64_t)((four >> (player - TTT_X) & 0x01010101u) * 0x10204080u >> 28) << cell;
    }
    for (; cell < count; cell++)
        marks |= (uint64_t)(cells[cell] == player) << cell;
    for (cell = 0; cell < count; cell += game.cols)
        first_column |= (uint64_t)1 << cell;
    /* Each step goes down, right, or down to either side, and none over the edge. */
    const uint64_t left = marks & ~(first_column << (game.cols - 1)), right = marks & ~first_column;
    uint64_t across = marks, down = marks, falling = marks, rising = marks;
    for (int i = 1; i < k; i++) {
        across = across >> 1 & left;
        down = down >> game.cols & marks;
        falling = falling >> (game.cols + 1) & left;
        rising = rising >> (game.cols - 1) & right;
    }
    return across | down | falling | rising;
}

bool ttt_has_line(game game, const uint8_t *cells, int player) {
    if (is_plane(space_of(game)) && !traits_of(game).exact)
        return (fits_64_bits(game) ? has_run_in_64_bits : has_run)(game, cells, player);
    for (int cell = 0; cell < cell_count(game); cell++)
        if (cells[cell] == player && ttt_completes_line(game, cells, cell, player))
            return true;
    return false;
}

int ttt_run_ends(game game, const uint8_t *cells, int cell, int player,
                 int16_t ends[2 * CUBE_DIRECTIONS]) {
    const space space = space_of(game);
    const point at = point_of(space, cell);
    int count = 0;
    for (int d = 0; d < space.directions; d++)
        for (int way = -1; way <= 1; way += 2) {
            int end = run_from(space, game.k, cells, player, at, d, way).end, seen = 0;
            while (seen < count && ends[seen] != end) /* runs may meet round a torus */
                seen++;
            if (seen == count && end != NO_CELL && end != cell && !cells[end])
                ends[count++] = (int16_t)end;
        }
    return count;
}
