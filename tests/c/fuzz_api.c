/* Reads bytes as a run of public calls, and checks each answer against the others.
 * With -DTTT_LIBFUZZER it is a libFuzzer target. Without, it draws its inputs from a seed. */
#include <stdbool.h>
#include <string.h>

#include "base/random.h"
#include "expect.h"
#include "fastttt.h"

enum { MOST_CALLS = 24, LONGEST_INPUT = 256 };

static const uint8_t *input, *input_end;
static ttt_engine *engine;
static int rules;          /* of each new board, until it is drawn again */
static ttt_outcome proven; /* for out.board, by any call so far */

/* All that a call may write to. */
static struct {
    ttt_board board;
    ttt_status status;
    ttt_cell_list list;
    ttt_solution solution;
    ttt_analysis analysis;
    ttt_tally tally;
    uint64_t count;
    int cell;
} out, before;

static int byte(void) { return input < input_end ? *input++ : 0; }

/* Mostly from `least` to `most`, and now and then far outside. */
static int number(int least, int most) {
    static const int wild[] = {-1, 0, 21, 259, 400, INT32_MIN, INT32_MAX};
    int drawn = byte();
    return drawn >= 249 ? wild[drawn - 249] : least + drawn % (most - least + 1);
}

/* Node limits keep every run short and repeatable. A large board's nodes are slow. */
static ttt_limits some_limits(void) {
    int drawn = byte(), slowness = 1 + out.board.rows * out.board.cols / 65 * 4;
    return (ttt_limits){.seconds = drawn == 255 ? -1 : 0,
                        .nodes = (uint64_t)(1 + drawn * drawn / 16 / slowness)};
}

static bool succeeded(ttt_error error) {
    EXPECT(strcmp(ttt_strerror((int)error), "unknown error") && error != TTT_ERR_MEMORY &&
           error != TTT_ERR_BUSY);
    EXPECT(!error || memcmp(&before, &out, sizeof out) == 0);
    return !error;
}

static ttt_board after(int cell) {
    ttt_board board = out.board;
    EXPECT(ttt_board_play(&board, cell) == TTT_OK);
    return board;
}

static int winner_after(int cell) {
    ttt_board board = after(cell);
    ttt_status status;
    EXPECT(ttt_board_status(&board, &status) == TTT_OK);
    return status.winner;
}

static bool wins_at_once(int cell) { return winner_after(cell) == out.board.turn; }

static void expect_any_win_is_taken(int cell) {
    ttt_cell_list moves;
    EXPECT(ttt_board_moves(&out.board, &moves) == TTT_OK);
    if (!wins_at_once(cell))
        for (int i = 0; i < moves.count; i++)
            EXPECT(!wins_at_once(moves.cells[i]));
}

/* No two proofs may disagree: neither about this board, nor about the one after `move`. */
static void expect_consistent(ttt_outcome outcome, int move) {
    if (!outcome)
        return;
    EXPECT(outcome <= TTT_WIN && (!proven || proven == outcome));
    proven = outcome;
    if (move < 0)
        return;
    ttt_board board = after(move);
    ttt_solution reply;
    EXPECT(ttt_solve(engine, &board, &(ttt_limits){.nodes = 500}, &reply) == TTT_OK);
    EXPECT(!reply.outcome || reply.outcome + outcome == TTT_WIN + TTT_LOSS);
}

static void make_board(void) {
    uint8_t cells[TTT_MAX_CELLS] = {0};
    int most = byte() % 4 ? 8 : TTT_MAX_SIDE;
    int rows = number(1, most), cols = number(1, most);
    int k = number(0, byte() % 8 ? 5 : TTT_MAX_SIDE), player = number(0, 2);
    if (rules == TTT_CUBE && byte() % 4) {
        k = cols = number(3, 4) % 5;
        rows = cols * cols;
    }
    if (rules >= TTT_ULTIMATE && byte() % 4) {
        rows = cols = rules == TTT_VANISHING ? 3 : 9;
        k = 3;
    }
    const bool is_picky = rules == TTT_GRAVITY || rules >= TTT_ULTIMATE;
    for (int marks = byte() % (is_picky ? 2 : 16); marks; marks--) {
        int cell = byte() * most * most / 256;
        cells[cell] = (uint8_t)number(0, 2);
    }
    succeeded(ttt_board_init_under(rules, &out.board, rows, cols, k, cells, player));
}

static void parse_board(void) {
    char text[2 * TTT_MAX_CELLS] = "";
    for (int runs = byte() % 24, length = 0; runs; runs--) {
        int drawn = byte();
        size_t repeats = (size_t)(drawn < 128 ? 1 : drawn % 23);
        memset(text + length, drawn > 250 ? byte() : "....XOxo//:4"[drawn % 12], repeats);
        length += (int)repeats;
    }
    int k = number(0, 5), player = number(0, 2);
    succeeded(ttt_board_parse_under(rules, &out.board, text, k, player));
}

static void write_by_hand(void) {
    int offset = byte();
    const int rules_and_state = (int)offsetof(ttt_board, rules) + offset % (1 + TTT_STATE_BYTES);
    offset = offset < 64 ? offset % 4 : offset < 96 ? rules_and_state : offset - 92;
    const bool is_state = offset >= (int)offsetof(ttt_board, state);
    ((uint8_t *)&out.board)[offset] = (uint8_t)(is_state ? number('0', '9') : number(0, 8));
}

static void play_any_cell(void) { succeeded(ttt_board_play(&out.board, number(0, 248))); }

/* Stops short of a win, as a finished game leaves the searches nothing to do. */
static void play_on(void) {
    uint64_t seed = (uint64_t)byte();
    int plies = byte();
    while (plies-- && ttt_board_moves(&out.board, &out.list) == TTT_OK && out.list.count > 2) {
        int cell = out.list.cells[random_below(&seed, out.list.count)];
        if (winner_after(cell))
            break;
        out.board = after(cell);
    }
}

static void judge(void) {
    if (!succeeded(ttt_board_status(&out.board, &out.status)))
        return;
    EXPECT(ttt_board_moves(&out.board, &out.list) == TTT_OK);
    EXPECT(!out.status.is_over == (out.list.count > 0));
    EXPECT(!out.status.winner == (out.status.winning_cells.count < out.board.k));
    for (int i = 0; i < out.status.winning_cells.count; i++)
        EXPECT((out.board.cells[out.status.winning_cells.cells[i]] == out.status.winner) ==
               (out.board.rules != TTT_MISERE));
}

static void turn_to_canonical(void) {
    if (!succeeded(ttt_board_canonical(&out.board)))
        return;
    ttt_board again = out.board;
    EXPECT(ttt_board_canonical(&again) == TTT_OK);
    EXPECT(memcmp(again.cells, out.board.cells, (size_t)(again.rows * again.cols)) == 0);
}

static void count_games(void) {
    ttt_limits limits = some_limits();
    int depth = number(0, 4);
    if (succeeded(ttt_perft(&out.board, depth, &limits, &out.count)) && depth == 1)
        EXPECT(ttt_board_moves(&out.board, &out.list) == TTT_OK &&
               out.count == (uint64_t)out.list.count);
}

static void play_out(void) {
    ttt_limits limits = some_limits();
    uint64_t games = (uint64_t)byte();
    if (succeeded(ttt_playouts(&out.board, games, (uint64_t)byte(), &limits, &out.tally)))
        EXPECT(out.tally.x_wins + out.tally.o_wins + out.tally.draws == games);
}

static void find_heuristic_move(void) {
    if (succeeded(ttt_heuristic_move(&out.board, &out.cell)))
        expect_any_win_is_taken(out.cell);
}

static void find_best_move(void) {
    ttt_limits limits = some_limits();
    if (succeeded(ttt_best_move(engine, &out.board, &limits, &out.cell)))
        expect_any_win_is_taken(out.cell);
}

static void choose_move(void) {
    ttt_limits limits = some_limits();
    int level = number(TTT_LEVEL_RANDOM, TTT_LEVEL_PERFECT);
    const uint64_t seed = (uint64_t)byte();
    const double on_dial = (level + (level < TTT_LEVEL_PERFECT) * (double)seed / 256) / 4;
    if (!succeeded(seed % 2 ? ttt_choose_move(engine, &out.board, level, seed, &limits, &out.cell)
                            : ttt_dial_move(engine, &out.board, on_dial, seed, &limits, &out.cell)))
        return;
    after(out.cell);
    if (level >= TTT_LEVEL_MEDIUM)
        expect_any_win_is_taken(out.cell);
}

static void solve(void) {
    ttt_limits limits = some_limits();
    if (!succeeded(ttt_solve(engine, &out.board, &limits, &out.solution)))
        return;
    bool is_always_exact =
        out.board.cols == 3 && out.board.rows == (out.board.rules == TTT_CUBE ? 9 : 3);
    EXPECT(is_always_exact ? out.solution.outcome : out.solution.nodes <= limits.nodes);
    EXPECT(out.solution.outcome || out.solution.move == -1);
    expect_consistent(out.solution.outcome, out.solution.move);
}

static void analyze(void) {
    ttt_limits limits = some_limits();
    const ttt_analysis *found = &out.analysis;
    if (!succeeded(ttt_analyze(engine, &out.board, &limits, &out.analysis)))
        return;
    EXPECT(ttt_board_moves(&out.board, &out.list) == TTT_OK && found->move_count == out.list.count);
    EXPECT(found->best_move == (found->move_count ? found->moves[0].cell : -1));
    expect_consistent(found->outcome, found->best_move);

    ttt_board board = out.board;
    bool seen[TTT_MAX_CELLS] = {0};
    for (int i = 0; i < found->move_count; i++) {
        ttt_move_analysis move = found->moves[i];
        EXPECT(wins_at_once(move.cell) == (move.reason == TTT_REASON_WIN));
        EXPECT(!seen[move.cell] && move.reason <= TTT_REASON_QUIET);
        seen[move.cell] = true;
        EXPECT(!proven || move.outcome <= proven);
        const bool is_win = move.plies % 2 != (board.rules == TTT_MISERE);
        EXPECT(move.plies == -1 || board.rules == TTT_ULTIMATE_MAJORITY ||
               move.outcome == (is_win ? TTT_WIN : TTT_LOSS));
    }
    for (int i = 0; i < found->line.count; i++)
        EXPECT(ttt_board_play(&board, found->line.cells[i]) == TTT_OK);
}

static void find_winning_moves(void) {
    ttt_limits limits = some_limits();
    const int within = number(1, 9);
    if (!succeeded(ttt_winning_moves(engine, &out.board, within, &limits, &out.list)))
        return;
    for (int i = 0; i < out.list.count; i++) {
        EXPECT(within > 1 || wins_at_once(out.list.cells[i]));
        expect_consistent(TTT_WIN, out.list.cells[i]);
    }
}

static void review(void) {
    enum { MOST_MOVES = 12 };
    ttt_limits limits = some_limits();
    ttt_board end = out.board;
    ttt_cell_list legal;
    ttt_move_review reviews[MOST_MOVES];
    int moves[MOST_MOVES], count = 0, turning_points = 0;
    while (count < MOST_MOVES && !ttt_board_moves(&end, &legal) && legal.count) {
        moves[count] = legal.cells[byte() % legal.count];
        EXPECT(ttt_board_play(&end, moves[count++]) == TTT_OK);
    }
    if (!succeeded(ttt_review(engine, &out.board, moves, count, &limits, reviews)) || !count)
        return;
    expect_consistent(reviews[0].outcome_before, reviews[0].best_move);
    for (int i = 0; i < count; i++) {
        EXPECT(0 <= reviews[i].expected_after && reviews[i].expected_before <= 1);
        turning_points += reviews[i].is_turning_point;
    }
    EXPECT(turning_points <= 1);
}

static void change_rules(void) { rules = number(TTT_PLAIN, TTT_VANISHING); }

static void stop_or_clear(void) {
    EXPECT((byte() % 2 ? ttt_engine_stop(engine) : ttt_engine_clear(engine)) == TTT_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(void) = {make_board,
                                          make_board,
                                          parse_board,
                                          write_by_hand,
                                          play_any_cell,
                                          play_on,
                                          play_on,
                                          judge,
                                          turn_to_canonical,
                                          count_games,
                                          play_out,
                                          find_heuristic_move,
                                          find_best_move,
                                          choose_move,
                                          solve,
                                          analyze,
                                          stop_or_clear,
                                          change_rules,
                                          find_winning_moves,
                                          review};
    input = data;
    input_end = data + size;
    proven = TTT_UNKNOWN;
    rules = byte() % 2 ? TTT_PLAIN : byte() % (TTT_VANISHING + 1);
    EXPECT(ttt_board_init(&out.board, 3, 3, 3, NULL, TTT_NOBODY) == TTT_OK);
    EXPECT(ttt_engine_new(&engine, (size_t)byte() * 1000) == TTT_OK);
    for (int i = 0; i < MOST_CALLS && input < input_end; i++) {
        void (*call)(void) = calls[(size_t)byte() % (sizeof calls / sizeof *calls)];
        memcpy(&before, &out, sizeof out);
        call();
        if (call != turn_to_canonical && memcmp(&before.board, &out.board, sizeof out.board) != 0)
            proven = TTT_UNKNOWN;
    }
    ttt_engine_free(engine);
    return 0;
}

#ifndef TTT_LIBFUZZER
int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: fuzz_api INPUTS SEED\n", stderr);
        return EXIT_FAILURE;
    }
    long inputs = atol(argv[1]);
    uint64_t seed = strtoull(argv[2], NULL, 10);
    for (long i = 0; i < inputs; i++) {
        uint8_t data[LONGEST_INPUT];
        for (int at = 0; at < LONGEST_INPUT; at++)
            data[at] = (uint8_t)random_next(&seed);
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    printf("%ld random runs of calls: no fault\n", inputs);
    return EXIT_SUCCESS;
}
#endif
