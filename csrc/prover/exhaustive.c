#include "prover/exhaustive.h"

#include "rules/symmetry.h"
#include "search/line_counts.h"

/* Short horizons come first, so that a quick win on a large board is not lost among long games.
 * With few free cells, the step from this horizon is to the end. */
enum { LAST_SHORT_HORIZON = 5, FEW_CELLS = 24 };

typedef struct {
    table *table;
    budget *budget;
    int attacker; /* a side */
    int move;     /* the root's best, if the verdict favours its mover; NO_CELL if any will do */
    line_counts counts;
    move_list lists[]; /* one for each ply */
} trial;

/* A win needs a line: the attacker's, or the defender's where lines lose. Is one in reach? */
static bool has_time_for_line(const trial *self, int plies) {
    const line_counts *counts = &self->counts;
    if (!traits_of(counts->board.game).k_in_a_row)
        return plies > 0 && !has_ended(counts);
    const int maker = self->attacker ^ traits_of(counts->board.game).line_loses;
    const int moves = (plies + (maker == side_to_move(counts))) / 2;
    for (int gaps = smaller(moves, counts->board.game.k); gaps > 0; gaps--)
        if (counts->live[maker][gaps])
            return true;
    return false;
}

/* Erdos and Selfridge: give each of the attacker's live lines a half for each gap. If they sum to
 * less than a half on his turn, the defender can keep it so by taking the heaviest cell. That needs
 * a free choice of cell, and a mark that cannot lose. */
static bool is_too_light(const trial *self) {
    const line_counts *counts = &self->counts;
    const game game = counts->board.game;
    if (!traits_of(game).any_free_cell || traits_of(game).line_loses)
        return false;
    int64_t sum = 0;
    for (int gaps = 1; gaps <= game.k; gaps++)
        sum += (int64_t)counts->live[self->attacker][gaps] << (game.k - gaps);
    return sum < (int64_t)1 << (game.k - 1);
}

/* A mark in none of its own side's live lines only blocks, whichever side made it. Where marks do
 * not fall, a free cell in no live line is such a block too, and only the number of those counts.
 * So the key is the same for positions that differ in nothing else. */
static table_key key_of_trial(const trial *self) {
    enum { BLOCKS = 3, CELLS_A_WORD = 32 };
    const line_counts *counts = &self->counts;
    if (!traits_of(counts->board.game).k_in_a_row) {
        table_key key = ttt_counts_key(counts);
        key.high ^= (uint64_t)self->attacker;
        return key;
    }
    const int cells = cell_count(counts->board.game);
    const line_sum bears_marks = traits_of(counts->board.game).falls;
    const uint64_t turns =
        (uint64_t)(4 * counts->free_count + 2 * self->attacker + side_to_move(counts));
    table_key key = {scramble(turns + 1), 0};
    for (int first = 0; first < cells; first += CELLS_A_WORD) {
        uint64_t word = 0;
        for (int cell = first; cell < smaller(first + CELLS_A_WORD, cells); cell++) {
            const line_sum x = counts->sums[0][cell], o = counts->sums[1][cell];
            const line_sum by_mark[] = {x | o | bears_marks, x, o};
            const uint8_t mark = counts->board.cells[cell];
            word = word << 2 | (by_mark[mark] ? mark : BLOCKS);
        }
        key.low = scramble(key.low + word);
        key.high = scramble(key.high + key.low) + word;
    }
    return key;
}

static bool forces_win(trial *self, int plies, int ply);

static bool try_every_move(trial *self, int plies, int ply) {
    line_counts *counts = &self->counts;
    const bool attacks = side_to_move(counts) == self->attacker;
    move_list *list = &self->lists[ply];
    const int decided = ttt_counts_moves(counts, list);
    if (decided) {
        self->move = list->moves[0].cell;
        return (decided > 0) == attacks && plies_of(decided) <= plies;
    }
    if (ply == 0)
        ttt_drop_twins(&counts->board, list);
    for (int rank = 0; rank < list->count && !self->budget->slice_over; rank++) {
        const int cell = pick_move(list, rank).cell;
        ttt_counts_play(counts, cell);
        const bool won = forces_win(self, plies - 1, ply + 1);
        ttt_counts_undo(counts, cell);
        self->move = cell;
        if (won == attacks)
            return won;
    }
    return !attacks;
}

/* Can the attacker force a win within `plies`? It means nothing once the slice is over. */
static bool forces_win(trial *self, int plies, int ply) {
    assert(plies <= self->counts.free_count);
    const bool attacks = side_to_move(&self->counts) == self->attacker;
    if (!has_time_for_line(self, plies) || (attacks && is_too_light(self)) ||
        !spend_node(self->budget))
        return false;

    /* An entry's score is the fewest plies known to be enough, and its depth the most known not to
     * be. It holds no move, so the root is searched again. */
    const table_key key = key_of_trial(self);
    table_entry *entry = ply ? table_find(self->table, key, TAG_EXACT) : NULL;
    if (entry && plies <= entry->search.depth)
        return false;
    if (entry && entry->search.score && plies >= entry->search.score)
        return true;

    const uint64_t first_node = self->budget->nodes;
    const bool won = try_every_move(self, plies, ply);
    if (self->budget->slice_over || !ply || self->budget->nodes == first_node)
        return won;
    entry =
        ttt_table_claim(self->table, key, TAG_EXACT, effort_of(self->budget->nodes - first_node));
    *(won ? &entry->search.score : &entry->search.depth) = (int16_t)plies;
    assert(!entry->search.score || entry->search.depth < entry->search.score);
    return won;
}

size_t ttt_exhaustive_bytes(game game) {
    return sizeof(trial) + (size_t)cell_count(game) * sizeof(move_list);
}

verdict ttt_prove_exhaustively(void *scratch, table *table, budget *budget, question question,
                               int *move) {
    trial *self = scratch;
    self->table = table;
    self->budget = budget;
    self->attacker = question.attacker - TTT_X;
    ttt_counts_load(&self->counts, question.board);
    const int free = self->counts.free_count, horizon = smaller(question.horizon, free);
    bool won = false;
    for (int plies = 0; plies < horizon && !won;) {
        plies = plies >= LAST_SHORT_HORIZON && free <= FEW_CELLS ? horizon : plies + 2;
        self->move = NO_CELL;
        won = forces_win(self, smaller(plies, horizon), 0);
        if (budget->slice_over)
            return UNDECIDED;
    }
    /* Where no line is in reach, any move will do. */
    *move = larger(self->move, 0);
    while (self->move == NO_CELL && !is_legal(question.board, *move))
        ++*move;
    return won ? ATTACKER_WINS : ATTACKER_FAILS;
}
