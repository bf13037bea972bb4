/* Retrograde analysis: link each position to those after it, and work back from the ends. What is
 * never reached that way is a draw, so a game may have loops. */
#include "engine/tablebase.h"

#include <stdlib.h>

#include "base/score.h"

shared_word ttt_tablebases[RULE_SET_COUNT][TTT_TABLE_CELLS][TTT_TABLE_CELLS][TTT_TABLE_CELLS];

/* A chance of 1. It is 8!, which the numbers of replies along any game of 3 by 3 divide. */
enum { CERTAIN = 40320 };

typedef struct {
    int first_link;
    uint16_t moves, blocks; /* as bits */
    uint16_t chance;        /* of a win for the side to move, against random replies */
} vertex;

typedef struct {
    game game;
    tablebase *table;
    int count, link_count, open_count;
    vertex *vertices;
    int *links; /* the position after each move, in the order of their cells */
    int *open;  /* the positions whose score is not known yet */
} graph;

/* ---- Linking ---- */

static void add_ending(graph *self, int number, int score) {
    self->table->entries[number].score = (int16_t)score;
    self->table->entries[number].outcome = (uint8_t)outcome_of(score);
    self->vertices[number].chance = score > 0 ? CERTAIN : 0;
}

/* The caller adds its links next. */
static vertex *add_choice(graph *self, int number) {
    self->open[self->open_count++] = number;
    self->vertices[number].first_link = self->link_count;
    return &self->vertices[number];
}

static void set_numbered(int number, game_board *board) {
    if (traits_of(board->game).has_state)
        rules_of(board->game)->position_at(number, board);
    else
        for (int cell = 0; cell < cell_count(board->game); cell++, number /= 3)
            board->cells[cell] = (uint8_t)(number % 3);
}

static void link_by_rules(graph *self) {
    game_board board = {.game = self->game}, child;
    for (int number = 0; number < self->count; number++) {
        set_numbered(number, &board);
        if (ttt_judge(&board, TTT_X) || board.turn != TTT_X)
            continue;
        if (board.is_over) {
            add_ending(self, number, final_score(TTT_X, board.winner));
            continue;
        }
        vertex *at = add_choice(self, number);
        int16_t moves[TTT_MAX_CELLS];
        for (int i = 0, count = legal_moves(&board, moves); i < count; i++) {
            at->moves |= (uint16_t)(1 << moves[i]);
            if (ttt_winner_after(&board, moves[i], TTT_O) == TTT_O)
                at->blocks |= (uint16_t)(1 << moves[i]);
            play_on_copy(&child, &board, moves[i]);
            self->links[self->link_count++] =
                (int)(tablebase_probe(self->table, &child) - self->table->entries);
        }
    }
}

static void find_lines(tablebase *table, game game) {
    for (unsigned marks = 0; marks <= table->all_cells; marks++) {
        uint8_t cells[TTT_TABLE_CELLS];
        for (int cell = 0; cell < cell_count(game); cell++)
            cells[cell] = marks >> cell & 1;
        table->has_line[marks] = ttt_has_line(game, cells, TTT_X);
        for (unsigned rest = marks; rest && table->has_line[marks]; rest &= rest - 1)
            table->gaps[marks ^ 1u << lowest_bit(rest)] |= (uint16_t)(1u << lowest_bit(rest));
    }
}

static void link_marks(graph *self, small_position at) {
    const tablebase *table = at.table;
    const ttt_traits traits = traits_of(self->game);
    const unsigned taken = at.mover | at.waiter, free = small_free(at);
    const unsigned unsupported = traits.falls ? free >> self->game.cols : 0;
    if (table->has_line[at.mover] || taken & unsupported)
        return;
    if (table->has_line[at.waiter] || !free) {
        const int winner = table->has_line[at.waiter] ? winner_by_line(self->game, TTT_O) : 0;
        add_ending(self, small_number_of(at), final_score(TTT_X, winner));
        return;
    }
    vertex *choice = add_choice(self, small_number_of(at));
    choice->moves = (uint16_t)(free & ~unsupported);
    choice->blocks = traits.line_loses ? 0 : table->gaps[at.waiter];
    for (unsigned moves = choice->moves; moves; moves &= moves - 1)
        self->links[self->link_count++] =
            small_number_of((small_position){table, at.waiter, at.mover | 1u << lowest_bit(moves)});
}

/* The same links, several times as fast: the first call of all waits for this. */
static void link_by_bitboards(graph *self) {
    const unsigned all = self->table->all_cells;
    find_lines(self->table, self->game);
    for (unsigned mover = 0; mover <= all; mover++) {
        unsigned waiter = 0;
        do
            link_marks(self, (small_position){self->table, mover, waiter});
        while ((waiter = (waiter - 1) & all & ~mover));
    }
}

/* ---- Solving ---- */

/* Scores the open positions that end in just so many plies. False if there are none. */
static bool score_layer(graph *self, int plies) {
    tablebase_entry *entries = self->table->entries;
    const int count = self->open_count;
    self->open_count = 0;
    for (int i = 0; i < count; i++) {
        const vertex *at = &self->vertices[self->open[i]];
        const int *link = &self->links[at->first_link];
        int lowest = INFINITE_SCORE;
        for (unsigned moves = at->moves; moves; moves &= moves - 1)
            lowest = smaller(lowest, entries[*link++].score);
        if (plies_of(lowest) < plies)
            entries[self->open[i]].score = (int16_t)score_before(lowest);
        else
            self->open[self->open_count++] = self->open[i];
    }
    return self->open_count < count;
}

/* For the side that has just moved, against a random reply. */
static int chance_before(const graph *self, int number) {
    const vertex *at = &self->vertices[number];
    if (!at->moves)
        return self->table->entries[number].score < 0 ? CERTAIN : 0;
    int sum = 0, replies = 0;
    for (unsigned moves = at->moves; moves; moves &= moves - 1)
        sum += self->vertices[self->links[at->first_link + replies++]].chance;
    return sum / replies;
}

/* Of the moves that keep the score, the best is one that blocks, then the one that most often beats
 * a random opponent, then the lowest. */
static void rank_moves(graph *self, int number) {
    tablebase_entry *entries = self->table->entries, *entry = &entries[number];
    vertex *at = &self->vertices[number];
    const int *link = &self->links[at->first_link];
    int best_rank = -1;
    entry->best_move = -1;
    for (unsigned moves = at->moves; moves; moves &= moves - 1, link++) {
        const int cell = lowest_bit(moves), score = score_before(entries[*link].score);
        entry->outcome = (uint8_t)outcome_of(entry->score);
        if (outcome_of(score) == entry->outcome)
            entry->optimal |= (uint16_t)(1 << cell);
        if (score != entry->score)
            continue;
        entry->perfect |= (uint16_t)(1 << cell);
        const int rank = (at->blocks >> cell & 1) << 16 | chance_before(self, *link);
        if (rank > best_rank) {
            best_rank = rank;
            entry->best_move = (int8_t)cell;
            at->chance = (uint16_t)rank;
        }
    }
}

static void fill(graph *self) {
    tablebase *table = self->table;
    table->all_cells = (uint16_t)((1 << cell_count(self->game)) - 1);
    for (int bit = 1, digit = 1; bit < CELL_SETS; bit *= 2, digit *= 3)
        for (int lower = 0; lower < bit; lower++)
            table->ternary[bit | lower] = (uint16_t)(table->ternary[lower] + digit);
    (traits_of(self->game).k_in_a_row ? link_by_bitboards : link_by_rules)(self);
    for (int plies = 1; score_layer(self, plies); plies++)
        continue;
    /* More marks give a higher number, so the chances two plies on are known in time. */
    for (int number = self->count; number--;)
        rank_moves(self, number);
}

/* Threads that come first together each fill a table, and one of those is kept. Nobody waits for a
 * lock, so a fork in the middle cannot hang the child. */
const tablebase *ttt_build_tablebase(game game) {
    graph self = {.game = game, .count = 1};
    for (int cell = 0; cell < cell_count(game); cell++)
        self.count *= 3;
    if (traits_of(game).has_state)
        self.count = rules_of(game)->position_count;
    const size_t count = (size_t)self.count;
    self.table = calloc(1, sizeof(tablebase) + count * sizeof(tablebase_entry));
    self.vertices = calloc(count, sizeof(vertex));
    self.open = malloc(count * (1 + TTT_TABLE_CELLS) * sizeof(int));
    const bool has_memory = self.table && self.vertices && self.open;
    if (has_memory) {
        self.links = self.open + count;
        fill(&self);
    }
    if (!has_memory || !shared_replace(tablebase_slot(game), 0, (uintptr_t)self.table))
        free(self.table);
    free(self.vertices);
    free(self.open);
    return (const tablebase *)shared_load(tablebase_slot(game));
}
