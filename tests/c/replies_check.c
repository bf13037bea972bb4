/* Checks that the search for quiet wins answers every reply before it records a win.
 *
 *     replies_check POSITIONS SEED
 *
 * The reply that looks worst hardly ever saves a game, so outcomes would not show that it was
 * skipped. Here another build of the search is watched as it plays. */
#include "base/random.h"
#include "expect.h"
#include "prover/forcing.h"
#include "prover/threat_space.h"
#include "rules/symmetry.h"

static searcher watched;
static uint64_t random_state;
static int zones, whole_boards;

/* The line in hand. */
static struct {
    game_board board;
    bool is_tried[TTT_MAX_CELLS], has_zone;
    move_list zone;
} line[MAX_PLY + 1];

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

static void arrive_at(int ply, const game_board *board) {
    memset(&line[ply], 0, sizeof *line);
    line[ply].board = *board;
}

static void watch_play(position *position, int cell) {
    game_board board = line[position->ply].board;
    if (cell != PASS) {
        line[position->ply].is_tried[cell] = true;
        board.cells[cell] = (uint8_t)(TTT_X + position->side);
    }
    ttt_position_play(position, cell);
    arrive_at(position->ply, &board);
}

/* A zone may always be missing. The search then takes the way that only hard positions need. */
static int watch_zone(threat_space *threats, move_list *list) {
    const int ply = watched.position.ply, plies = between(0, 1) ? ttt_list_zone(threats, list) : 0;
    line[ply].has_zone = plies;
    line[ply].zone = *list;
    return plies;
}

static void expect_all_replies_tried(const position *position) {
    const game_board *board = &line[position->ply].board;
    const bool *is_tried = line[position->ply].is_tried;
    move_list forced;
    const bool is_forced = list_forced_moves(position, &forced);
    if (is_forced || line[position->ply].has_zone) {
        const move_list *needed = is_forced ? &forced : &line[position->ply].zone;
        for (int i = 0; i < needed->count; i++)
            EXPECT(is_tried[needed->moves[i].cell]);
        zones += !is_forced;
        return;
    }
    int16_t twin[TTT_MAX_CELLS];
    ttt_twin_cells(board, twin);
    for (int cell = 0; cell < position->cells; cell++)
        EXPECT(board->cells[cell] || is_tried[twin[cell]]);
    whole_boards++;
}

/* Where the defender is to move, nothing but a win is recorded. */
static table_entry *watch_claim(table *table, table_key key, int tag, int effort) {
    if ((key.high ^ watched.position.now->key.high) != (uint64_t)watched.position.side)
        expect_all_replies_tried(&watched.position);
    return ttt_table_claim(table, key, tag, effort);
}

#define ttt_position_play watch_play
#define ttt_list_zone watch_zone
#define ttt_table_claim watch_claim
#define ttt_quiet_win watched_quiet_win
#define ttt_quiet_win_bytes watched_bytes
#define ttt_known_winning_move watched_winning_move
#include "prover/quiet_wins.c"

/* Slices end at any node, and the next goes on from whatever the table has kept. */
static void check_position(void) {
    static quest scratch;
    game_board board = {.turn = (uint8_t)between(TTT_X, TTT_O)};
    EXPECT(!ttt_game_init(&board.game, TTT_PLAIN, between(7, 10), between(7, 10), 4));
    for (int marks = between(0, 2); marks; marks--) {
        const int cell = between(0, cell_count(board.game) - 1);
        if (is_legal(&board, cell))
            ttt_play(&board, cell);
    }
    table table;
    budget budget;
    EXPECT(ttt_table_init(&table, between(0, 3) ? 1 << 20 : 4096));
    ttt_budget_start(&budget, NULL, NULL);
    watched.table = &table;
    watched.budget = &budget;
    const bool attacks = between(0, 1);
    for (int slice = between(1, 100), plies = 0; slice < 4000 && !plies; slice *= 3) {
        ttt_budget_slice(&budget, 1, (uint64_t)slice);
        arrive_at(0, &board);
        plies = watched_quiet_win(&watched, &scratch, &board, attacks).plies;
    }
    ttt_table_free(&table);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    random_state = scramble(strtoull(argv[2], NULL, 10));
    const int positions = atoi(argv[1]);
    for (int i = 0; i < positions; i++)
        check_position();
    EXPECT(zones && whole_boards);
    printf("%d zones, %d whole boards: all answered\n", zones, whole_boards);
    return 0;
}
