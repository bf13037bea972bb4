#include "prover/quiet_wins.h"

#include "prover/forcing.h"
#include "prover/threat_space.h"
#include "rules/symmetry.h"
#include "search/evaluate.h"
#include "search/negamax.h"

/* These steer the search, and can change no answer. A lead is a score for the attacker. */
enum {
    LEAST_LEAD = 150,  /* of a position that is worth a try */
    CLEAR_LEAD = 1100, /* no more is asked of any */
    KEPT_SHARE = 12,   /* the sixteenths of a lead that must be left after each reply */
    NODES_FOR_THREATS = 2000,
    NODES_FOR_PASS = 50000,
    NODES_TO_DOUBT_MODEL = 10000,
    MOST_NODES_TO_DOUBT = 1 << 22
};

typedef struct {
    threat_space threats;
    searcher *searcher;
    const game_board *root;
    move_list replies[MAX_PLY + 1];
} quest;

/* What the table keeps of a position. */
typedef struct {
    forced_win win; /* its move is only advice until it has plies */
    int lead, depth;
    uint64_t nodes; /* spent on the advice */
} position_note;

/* A line is given up where the attacker's lead is below this, in a search of so many nodes. */
typedef struct {
    int lead;
    uint64_t nodes;
} demand;

static const forced_win NO_WIN = {0, PASS};

/* ---- The table ---- */

static bool recall_note(const table *table, table_key key, int attacker, position_note *note) {
    key.high ^= (uint64_t)attacker;
    const table_entry *entry = table_find(table, key, TAG_QUIET_WIN);
    if (entry)
        *note = (position_note){{entry->advice.plies, entry->advice.move},
                                entry->advice.lead,
                                entry->advice.depth,
                                (uint64_t)1 << entry->advice.log_nodes};
    return entry;
}

static forced_win known_win(const table *table, table_key key, int attacker) {
    position_note note;
    return recall_note(table, key, attacker, &note) && note.win.plies
               ? note.win
               : ttt_known_threat_space_win(table, key, attacker);
}

static forced_win store_note(const quest *self, position_note note, uint64_t first_node) {
    const searcher *searcher = self->searcher;
    table_key key = searcher->position.now->key;
    key.high ^= (uint64_t)self->threats.attacker;
    const int effort = effort_of(searcher->budget->nodes - first_node + note.nodes);
    table_entry *entry = ttt_table_claim(searcher->table, key, TAG_QUIET_WIN, effort);
    entry->advice.plies = (int16_t)note.win.plies;
    entry->advice.move = (int16_t)note.win.move;
    entry->advice.lead = (int16_t)note.lead;
    entry->advice.depth = (uint8_t)note.depth;
    entry->advice.log_nodes = (uint8_t)effort_of(note.nodes * 2 / 3);
    return note.win;
}

/* ---- The search ---- */

static forced_win press(quest *self, likeness likeness, demand floor);
static forced_win resist(quest *self, likeness likeness, demand floor);

static forced_win win_after(quest *self, int cell, likeness likeness, demand floor) {
    position *position = &self->searcher->position;
    if (position->ply + 1 == MAX_PLY)
        return NO_WIN;
    ttt_position_play(position, cell);
    const forced_win rest =
        (position->side == self->threats.attacker ? press : resist)(self, likeness, floor);
    ttt_position_undo(position);
    return rest.plies ? (forced_win){rest.plies + 1, cell} : NO_WIN;
}

/* Lists one of each set of free cells that are mirror images. */
static void list_all_replies(const quest *self, move_list *list) {
    const position *position = &self->searcher->position;
    game_board board;
    copy_board(&board, self->root);
    for (int ply = 1; ply <= position->ply; ply++) {
        if (position->plies[ply].last_move != PASS)
            board.cells[position->plies[ply].last_move] = board.turn;
        board.turn = (uint8_t)opponent_of(board.turn);
    }
    list->count = 0;
    for (int cell = 0; cell < position->cells; cell++)
        if (!board.cells[cell])
            list->moves[list->count++].cell = (int16_t)cell;
    ttt_drop_twins(&board, list);
}

/* After a quiet move, a pass is beaten first. If threats do that, only their zone is left to try.
 * Returns the plies within which a move that is not listed loses, or 0. */
static int list_replies_to_quiet_move(quest *self, likeness likeness, demand floor,
                                      move_list *list) {
    position *position = &self->searcher->position;
    ttt_position_play(position, PASS);
    const bool has_zone = ttt_threat_space_win(&self->threats, likeness, NODES_FOR_PASS).plies;
    ttt_position_undo(position);
    const int plies = has_zone ? ttt_list_zone(&self->threats, list) : 0;
    if (plies)
        return plies;
    list_all_replies(self, list);
    return list->count ? win_after(self, PASS, likeness, floor).plies : 0;
}

/* The defender is to move. His likeliest replies come first, as they may refute the last move. */
static forced_win resist(quest *self, likeness inherited, demand floor) {
    searcher *searcher = self->searcher;
    position *position = &searcher->position;
    move_list *list = &self->replies[position->ply];
    if (deciding_cell(position, list) != PASS)
        return NO_WIN;
    const forced_win known = known_win(searcher->table, position->now->key, self->threats.attacker);
    if (known.plies)
        return known;
    const uint64_t first_node = searcher->budget->nodes;
    const bool is_forced = list_forced_moves(position, list);
    int plies = is_forced ? plies_if_ignored(position)
                          : list_replies_to_quiet_move(self, inherited, floor, list);
    if (!plies)
        return NO_WIN;
    ttt_evaluate(position);
    rate_by_prior(position, list);
    ttt_refine_priors(position, list);
    sort_moves(list);
    for (int i = 0; i < list->count; i++) {
        const int cell = list->moves[i].cell;
        likeness likeness = is_forced ? inherited : (table_key){0, 0};
        if (!is_forced) /* the pass is its model */
            toggle_key(&likeness, 2 * cell + position->side);
        const int rest = win_after(self, cell, likeness, floor).plies;
        if (!rest)
            return NO_WIN;
        plies = larger(plies, rest);
    }
    return store_note(self, (position_note){.win = {plies, PASS}}, first_node);
}

/* A poor move costs the more, the smaller the lead. */
static uint64_t nodes_for_advice(int lead, demand floor) {
    if (lead < floor.lead)
        return floor.nodes;
    return is_decisive(lead) ? 0 : (uint64_t)1 << larger(20 - lead / 180, 10);
}

/* Deepens the timed search until it has had its share of nodes, and more than `least`. */
static void seek_advice(searcher *searcher, position_note *note, demand floor, uint64_t least) {
    while (note->depth < MAX_DEPTH &&
           (note->nodes <= least || note->nodes < nodes_for_advice(note->lead, floor))) {
        const uint64_t first_node = searcher->budget->nodes;
        const rated_move best = ttt_search_in_hand(
            searcher, note->depth + 1, (rated_move){(int16_t)note->win.move, (int16_t)note->lead});
        if (searcher->budget->slice_over)
            return;
        *note = (position_note){{0, best.cell},
                                best.score,
                                note->depth + 1,
                                note->nodes + searcher->budget->nodes - first_node};
    }
}

/* The attacker is to move. When a move fails, the searches that showed it are in the table, so
 * deeper advice takes them into account. */
static forced_win press(quest *self, likeness likeness, demand floor) {
    searcher *searcher = self->searcher;
    position *position = &searcher->position;
    const uint64_t first_node = searcher->budget->nodes;
    position_note note = {.win = NO_WIN};
    if (!recall_note(searcher->table, position->now->key, self->threats.attacker, &note)) {
        const forced_win model = known_win(searcher->table, model_key(position->now->key, likeness),
                                           self->threats.attacker);
        note.win = ttt_threat_space_win(&self->threats, likeness, NODES_FOR_THREATS);
        if (note.win.plies)
            return note.win;
        if (model.plies && !position->taken[model.move])
            note.win = win_after(self, model.move, likeness,
                                 (demand){larger(floor.lead, CLEAR_LEAD), NODES_TO_DOUBT_MODEL});
    }
    for (uint64_t least = 0; !note.win.plies; least = 2 * note.nodes) {
        seek_advice(searcher, &note, floor, least);
        if (note.depth)
            store_note(self, note, first_node);
        if (searcher->budget->slice_over || note.lead < floor.lead || note.win.move == PASS)
            return NO_WIN;
        const demand asked = {larger(smaller(note.lead * KEPT_SHARE / 16, CLEAR_LEAD), floor.lead),
                              note.nodes > floor.nodes ? note.nodes : floor.nodes};
        const forced_win found = win_after(self, note.win.move, likeness, asked);
        if (found.plies)
            note.win = found;
        else if (searcher->budget->slice_over || note.depth == MAX_DEPTH)
            return NO_WIN;
    }
    return store_note(self, note, first_node);
}

size_t ttt_quiet_win_bytes(void) { return sizeof(quest); }

forced_win ttt_quiet_win(searcher *searcher, void *scratch, const game_board *board,
                         bool attacker_moves) {
    assert(marks_never_hurt(board->game));
    ttt_position_load(&searcher->position, board);
    searcher->evals.round++;
    quest *self = scratch;
    self->searcher = self->threats.searcher = searcher;
    self->threats.attacker = searcher->position.side ^ !attacker_moves;
    self->root = board;
    const likeness none = {0, 0};
    const uint64_t nodes = searcher->budget->slice_nodes - searcher->budget->nodes;
    const demand floor = {LEAST_LEAD,
                          nodes / 32 < MOST_NODES_TO_DOUBT ? nodes / 32 : MOST_NODES_TO_DOUBT};
    /* A long win by threats may lie where the timed search sees no lead. */
    forced_win found = ttt_threat_space_win(&self->threats, none, nodes / 16);
    /* Nor can it tell an empty board's cells apart. */
    const bool opens = attacker_moves && free_count(board) == cell_count(board->game);
    const int centre = board->game.rows / 2 * board->game.cols + board->game.cols / 2;
    if (!found.plies)
        found = opens ? win_after(self, centre, none, floor)
                      : (attacker_moves ? press : resist)(self, none, floor);
    assert(!found.plies || found.plies % 2 == attacker_moves);
    return found;
}

int ttt_known_winning_move(const table *table, const game_board *board) {
    const forced_win known = known_win(table, key_of_board(board), board->turn - TTT_X);
    return known.plies ? known.move : -1;
}
