/* Lists the positions that play can reach: of all arrangements with the right number of marks for
 * each side, those whose moves can be taken back without meeting a line. */
#include "count/reachable.h"

#include <string.h>

#include "base/platform.h"
#include "rules/symmetry.h"

enum { MAX_CELLS = TTT_POSITIONS_MAX_CELLS };

/* A bit for each set of cells. */
typedef struct {
    uint8_t bits[(1 << MAX_CELLS) / 8];
} family;

static bool is_among(const family *sets, unsigned set) {
    return sets->bits[set / 8] >> set % 8 & 1;
}

static void include(family *sets, unsigned set) { sets->bits[set / 8] |= (uint8_t)(1 << set % 8); }

typedef struct {
    int size, symmetries, last_mover;
    int drop;       /* under gravity, from a cell to the one below it; otherwise past the board */
    bool any_order; /* marks without a line can be played in any order */
    uint8_t mirror[8 * MAX_CELLS][MAX_CELLS];
    family with_line;
    family dead_ends; /* the cells left where taking back failed, for the arrangement in hand */
    bool has_dead_ends;
    int left[3];       /* how many cells are yet to be empty, X and O */
    unsigned taken[3]; /* and which already are */
    int8_t row[MAX_CELLS];
    int8_t *rows;
    size_t count;
} listing;

static void find_sets_with_line(game game, family *with_line) {
    for (line_walk walk = {.game = game}; next_line(&walk);) {
        unsigned line = 0, others = (1u << cell_count(game)) - 1;
        for (int i = 0; i < game.k; i++)
            line |= 1u << walk.line[i];
        for (int end = -1; traits_of(game).exact && end <= game.k; end += game.k + 1)
            others &= walk.line[end] == NO_CELL ? ~0u : ~(1u << walk.line[end]);
        others &= ~line;
        include(with_line, line);
        for (unsigned more = others; more; more = (more - 1) & others)
            include(with_line, line | more);
    }
}

/* Can play reach these marks, where those in `last` are of the side that has just moved? */
static bool can_take_back(listing *list, unsigned last, unsigned other) {
    const unsigned all = last | other;
    if (!all)
        return true;
    if (is_among(&list->with_line, other) || is_among(&list->dead_ends, all))
        return false;
    for (unsigned tops = last & ~(all << list->drop); tops; tops &= tops - 1) {
        const unsigned before = last ^ 1u << lowest_bit(tops);
        if (!is_among(&list->with_line, before) &&
            (list->any_order || can_take_back(list, other, before)))
            return true;
    }
    if (!list->any_order) {
        include(&list->dead_ends, all);
        list->has_dead_ends = true;
    }
    return false;
}

static bool is_reachable(listing *list) {
    if (list->has_dead_ends)
        memset(&list->dead_ends, 0, sizeof list->dead_ends);
    list->has_dead_ends = false;
    const int last = list->last_mover;
    return can_take_back(list, list->taken[last], list->taken[opponent_of(last)]);
}

static bool is_canonical(const listing *list) {
    for (int symmetry = 1; symmetry < list->symmetries; symmetry++) {
        int order = 0; /* as unsigned bytes, empty comes before X and X before O */
        for (int cell = 0; cell < list->size && !order; cell++)
            order = (uint8_t)list->row[list->mirror[symmetry][cell]] - (uint8_t)list->row[cell];
        if (order < 0)
            return false;
    }
    return true;
}

/* Where more marks never undo a line: must the game have ended before this side had its marks? */
static bool is_past_the_end(listing *list, int side) {
    const unsigned marks = list->taken[side];
    return is_among(&list->with_line, marks) &&
           (side != list->last_mover || !can_take_back(list, marks, 0));
}

/* Fills the cells from `cell` on in every way. */
static void fill_from(listing *list, int cell) {
    if (cell == list->size) {
        if (!is_canonical(list) || !is_reachable(list))
            return;
        if (list->rows)
            memcpy(list->rows + list->count * (size_t)cell, list->row, (size_t)cell);
        list->count++;
        return;
    }
    const bool bears_a_mark = cell >= list->drop && list->row[cell - list->drop];
    for (int mark = bears_a_mark ? TTT_X : TTT_NOBODY; mark <= TTT_O; mark++) {
        if (!list->left[mark])
            continue;
        list->row[cell] = (int8_t)(mark == TTT_O ? -1 : mark);
        list->taken[mark] ^= 1u << cell;
        list->left[mark]--;
        if (!list->any_order || !mark || !is_past_the_end(list, mark))
            fill_from(list, cell + 1);
        list->left[mark]++;
        list->taken[mark] ^= 1u << cell;
    }
}

size_t ttt_positions(int rules, int rows, int cols, int k, int marks, bool unique, int8_t *found) {
    game game;
    const int size = ttt_game_init(&game, rules, rows, cols, k) ? 0 : cell_count(game);
    if (!size || size > MAX_CELLS || marks < 0 || marks > size || !traits_of(game).k_in_a_row)
        return 0;
    const ttt_traits traits = traits_of(game);
    listing list = {.size = size,
                    .symmetries = unique ? symmetry_count(game) : 1,
                    .last_mover = marks % 2 ? TTT_X : TTT_O,
                    .drop = traits.falls ? cols : size,
                    .any_order = !traits.falls && !traits.exact,
                    .left = {size - marks, (marks + 1) / 2, marks / 2},
                    .rows = found};
    for (int symmetry = 0; symmetry < list.symmetries; symmetry++)
        for (int cell = 0; cell < size; cell++)
            list.mirror[symmetry][cell] = (uint8_t)mirror_cell(game, symmetry, cell);
    find_sets_with_line(game, &list.with_line);
    fill_from(&list, 0);
    return list.count;
}
