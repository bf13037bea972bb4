#include "search/line_counts.h"

enum { MOST_PROMISE = 8000 };

/* A line's weight, by its gaps. Longer ones gain a point for each mark. */
static const int LINE_WEIGHTS[TTT_MAX_SIDE + 1] = {0, 400, 120, 28, 7};

/* Changes a line of `side` from so many gaps to so many. Either may be DEAD_LINE. */
static inline void change_line(line_counts *self, int side, int line, int from, int to) {
    const int k = self->board.game.k;
    const line_sum change = self->line_terms[to] - self->line_terms[from];
    self->live[side][from]--;
    self->live[side][to]++;
    for (const int16_t *cell = &self->line_cells[line * k], *end = cell + k; cell < end; cell++)
        self->sums[side][*cell] += change;
}

/* Adds the mark of `side` on `cell` to its lines, or takes it off them. */
static ALWAYS_INLINE void enter_mark(line_counts *self, int side, int cell, bool adds) {
    const int k = self->board.game.k;
    for (int i = self->index.first[cell]; i < self->index.first[cell + 1]; i++) {
        const int line = self->index.through[i];
        uint8_t *marks = self->marks[line];
        const int own_gaps = k - (adds ? marks[side]++ : --marks[side]);
        const int other_gaps = k - marks[!side];
        if (other_gaps == k)
            change_line(self, side, line, own_gaps - !adds, own_gaps - adds);
        if (own_gaps == k)
            change_line(self, !side, line, adds ? other_gaps : DEAD_LINE,
                        adds ? DEAD_LINE : other_gaps);
    }
    self->free_count += adds ? -1 : 1;
    toggle_key(&self->key, 2 * cell + side);
}

void ttt_counts_load(line_counts *self, const game_board *board) {
    const game game = board->game;
    copy_board(&self->board, board);
    self->free_count = cell_count(game);
    self->key = (table_key){0, 0};
    if (board->turn == TTT_O)
        toggle_key(&self->key, TURN_FEATURE);
    memset(self->live, 0, sizeof self->live);
    memset(self->sums, 0, sizeof self->sums);
    self->line_terms[DEAD_LINE] = 0;
    for (int gaps = 0; gaps <= game.k; gaps++)
        self->line_terms[gaps] = (line_sum)(LINE_WEIGHTS[gaps] + game.k - gaps + 1) |
                                 (line_sum)(gaps == 2) << 32 | (line_sum)(gaps == 1) << 48;
    ttt_index_lines(game, &self->index);
    int line = 0;
    for (line_walk walk = {.game = game}; next_line(&walk); line++) {
        memcpy(&self->line_cells[line * game.k], walk.line, game.k * sizeof *walk.line);
        for (int side = 0; side < 2; side++) {
            self->marks[line][side] = 0;
            change_line(self, side, line, DEAD_LINE, game.k);
        }
    }
    for (int cell = 0; cell < cell_count(game); cell++)
        if (board->cells[cell])
            enter_mark(self, board->cells[cell] - TTT_X, cell, true);
}

void ttt_counts_play(line_counts *self, int cell) {
    enter_mark(self, side_to_move(self), cell, true);
    toggle_key(&self->key, TURN_FEATURE);
    if (traits_of(self->board.game).k_in_a_row) {
        place(&self->board, cell);
    } else {
        memcpy(self->states[self->free_count], self->board.state, TTT_STATE_BYTES);
        ttt_play(&self->board, cell);
    }
}

void ttt_counts_undo(line_counts *self, int cell) {
    if (!traits_of(self->board.game).k_in_a_row) {
        memcpy(self->board.state, self->states[self->free_count], TTT_STATE_BYTES);
        self->board.winner = self->board.is_over = 0;
    }
    toggle_key(&self->key, TURN_FEATURE);
    take_back(&self->board, cell);
    enter_mark(self, side_to_move(self), cell, false);
}

table_key ttt_counts_key(const line_counts *self) {
    table_key key = self->key;
    for (int i = 0; self->board.state[i]; i++)
        toggle_key(&key, TURN_FEATURE + 1 + 256 * i + (uint8_t)self->board.state[i]);
    return key;
}

int ttt_counts_promise(const line_counts *self, int cell) {
    const int side = side_to_move(self);
    const int own = weight_in(self->sums[side][cell]);
    const int promise = smaller(own + own / 4 + weight_in(self->sums[!side][cell]), MOST_PROMISE);
    return traits_of(self->board.game).line_loses ? -promise : promise;
}

static int list_alone(move_list *list, int cell, int score) {
    list->count = 1;
    list->moves[0] = (rated_move){(int16_t)cell, 0};
    return score;
}

/* The move that wins, or else the one that must block, or NO_CELL. `score` gets what is decided. */
static int find_forced_move(const line_counts *self, int *score) {
    const game_board *board = &self->board;
    const int me = side_to_move(self);
    int block = NO_CELL;
    for (int cell = 0; cell < cell_count(board->game); cell++) {
        if (!is_last_gap(self->sums[0][cell] | self->sums[1][cell]) ||
            !is_playable(board->game, board->cells, cell))
            continue;
        if (counts_make_line(self, me, cell)) {
            *score = win_in(1);
            return cell;
        }
        if (counts_make_line(self, !me, cell)) {
            *score = block == NO_CELL ? 0 : loss_in(2);
            block = cell;
        }
    }
    return block;
}

/* With no cut but that of the moves that end the game. */
static int list_by_rules(const line_counts *self, move_list *list) {
    int16_t moves[TTT_MAX_CELLS];
    const int count = legal_moves(&self->board, moves);
    list->count = 0;
    for (int i = 0; i < count; i++) {
        const int winner = winner_after(&self->board, moves[i]);
        if (winner == self->board.turn)
            return list_alone(list, moves[i], win_in(1));
        if (!winner)
            list->moves[list->count++] =
                (rated_move){moves[i], (int16_t)ttt_counts_promise(self, moves[i])};
    }
    return list->count ? 0 : list_alone(list, moves[0], loss_in(1));
}

int ttt_counts_moves(const line_counts *self, move_list *list) {
    const game game = self->board.game;
    const ttt_traits traits = traits_of(game);
    const int me = side_to_move(self);
    int first = 0, end = cell_count(game), score = 0, losing = NO_CELL;
    assert(!has_ended(self));
    if (!traits.k_in_a_row)
        return list_by_rules(self, list);
    if (!traits.line_loses && (self->live[0][1] || self->live[1][1])) {
        const int forced = find_forced_move(self, &score);
        if (score)
            return list_alone(list, forced, score);
        if (forced != NO_CELL)
            end = (first = forced) + 1;
    }
    bool has_idle_move = false;
    list->count = 0;
    for (int cell = first; cell < end; cell++) {
        if (!is_playable(game, self->board.cells, cell))
            continue;
        if (traits.line_loses ? counts_make_line(self, me, cell)
                              : traits.falls && cell >= game.cols &&
                                    counts_make_line(self, !me, cell - game.cols)) {
            losing = cell;
            continue;
        }
        /* Cells in no live line are all the same move, unless a mark there bears another. */
        const bool is_idle = !traits.falls && !(self->sums[0][cell] | self->sums[1][cell]);
        if (!is_idle || !has_idle_move)
            list->moves[list->count++] =
                (rated_move){(int16_t)cell, (int16_t)ttt_counts_promise(self, cell)};
        has_idle_move |= is_idle;
    }
    return list->count ? 0 : list_alone(list, losing, loss_in(traits.line_loses ? 1 : 2));
}
