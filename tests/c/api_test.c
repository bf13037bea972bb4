/* Holds every public call to the header: it checks its arguments, and changes nothing on error. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "expect.h"
#include "fastttt.h"

/* All that a call may write to. */
static struct {
    ttt_board board;
    ttt_status status;
    ttt_cell_list list;
    ttt_solution solution;
    ttt_analysis analysis;
    ttt_tally tally;
    ttt_engine *engine;
    uint64_t count;
    int cell;
} out, before;

#define REFUSED(call, error)                                                                       \
    (memcpy(&before, &out, sizeof out), EXPECT((call) == (error)),                                 \
     EXPECT(memcmp(&before, &out, sizeof out) == 0))

static ttt_board parsed(const char *notation) {
    ttt_board board;
    EXPECT(ttt_board_parse(&board, notation, 0, TTT_NOBODY) == TTT_OK);
    return board;
}

static ttt_board empty(int side) {
    ttt_board board;
    EXPECT(ttt_board_init(&board, side, side, 0, NULL, TTT_NOBODY) == TTT_OK);
    return board;
}

static void every_error_has_its_own_message(void) {
    const char *unknown = ttt_strerror(-1);
    for (int error = TTT_OK; error <= TTT_ERR_NOT_SENT; error++)
        for (int other = -1; other < error; other++)
            EXPECT(strcmp(ttt_strerror(error), ttt_strerror(other)) != 0);
    EXPECT(strcmp(ttt_strerror(TTT_ERR_NOT_SENT + 1), unknown) == 0);
    EXPECT(strcmp(ttt_strerror(INT_MIN), unknown) == 0);
    EXPECT(strcmp(ttt_strerror(INT_MAX), unknown) == 0);
}

static void bad_sizes_are_refused(void) {
    const int sides[] = {INT_MIN, -1, 0, TTT_MAX_SIDE + 1, 256 + 3, INT_MAX};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        REFUSED(ttt_board_init(&out.board, sides[i], 3, 3, NULL, 0), TTT_ERR_SIZE);
        REFUSED(ttt_board_init(&out.board, 3, sides[i], 0, NULL, 0), TTT_ERR_SIZE);
    }
    const int ks[] = {INT_MIN, -1, 1, 5, 256 + 3, INT_MAX};
    for (size_t i = 0; i < sizeof ks / sizeof *ks; i++)
        REFUSED(ttt_board_init(&out.board, 3, 4, ks[i], NULL, 0), TTT_ERR_K);
    REFUSED(ttt_board_init(&out.board, 2, 9, 0, NULL, 0), TTT_ERR_K_NEEDED);
    REFUSED(ttt_board_init(&out.board, 3, 3, 3, (const uint8_t[9]){3}, 0), TTT_ERR_MARK);
    REFUSED(ttt_board_init(&out.board, 3, 3, 3, NULL, -1), TTT_ERR_ARGUMENT);
    REFUSED(ttt_board_init(&out.board, 3, 3, 3, NULL, 3), TTT_ERR_ARGUMENT);
    REFUSED(ttt_board_init(NULL, 3, 3, 3, NULL, 0), TTT_ERR_ARGUMENT);
}

static void bad_text_is_refused(void) {
    const struct {
        const char *notation;
        ttt_error error;
    } cases[] = {
        {NULL, TTT_ERR_ARGUMENT},
        {"", TTT_ERR_SIZE},
        {"/", TTT_ERR_SIZE},
        {"XO.X", TTT_ERR_K_NEEDED},
        {"XO...", TTT_ERR_SIZE},
        {"XO./../...", TTT_ERR_SIZE},
        {"...//...", TTT_ERR_SIZE},
        {"XO?/.../...", TTT_ERR_MARK},
        {"\xff../.../...", TTT_ERR_MARK},
        {"XX./.../...", TTT_ERR_COUNTS},
        {"XXX/OOO/...", TTT_ERR_TWO_WINNERS},
        {"XXX../OO.OO/..XXX/O....", TTT_ERR_SEPARATE_LINES},
        {"XXX/OO./OO.", TTT_ERR_WINNER_BEHIND},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int k = cases[i].error == TTT_ERR_K_NEEDED ? 0 : 3;
        REFUSED(ttt_board_parse(&out.board, cases[i].notation, k, TTT_NOBODY), cases[i].error);
    }
    static char long_text[100 * 100 + 1];
    memset(long_text, '.', sizeof long_text - 1);
    REFUSED(ttt_board_parse(&out.board, long_text, 0, TTT_NOBODY), TTT_ERR_SIZE);
    REFUSED(ttt_board_parse(NULL, ".........", 0, TTT_NOBODY), TTT_ERR_ARGUMENT);
}

static void searches_refuse(const ttt_board *board, const ttt_limits *limits, ttt_error error) {
    REFUSED(ttt_perft(board, 1, limits, &out.count), error);
    REFUSED(ttt_playouts(board, 1, 0, limits, &out.tally), error);
    REFUSED(ttt_best_move(NULL, board, limits, &out.cell), error);
    REFUSED(ttt_solve(NULL, board, limits, &out.solution), error);
    REFUSED(ttt_analyze(NULL, board, limits, &out.analysis), error);
    for (int level = TTT_LEVEL_RANDOM; level <= TTT_LEVEL_PERFECT; level++)
        REFUSED(ttt_choose_move(NULL, board, level, 0, limits, &out.cell), error);
}

static void all_refuse(ttt_board *board, ttt_error error) {
    REFUSED(ttt_board_status(board, &out.status), error);
    REFUSED(ttt_board_moves(board, &out.list), error);
    REFUSED(ttt_board_play(board, 8), error);
    REFUSED(ttt_board_canonical(board), error);
    REFUSED(ttt_heuristic_move(board, &out.cell), error);
    searches_refuse(board, NULL, error);
}

static void boards_filled_in_wrongly_are_refused(int side) {
    ttt_board *board = &out.board;
    const struct {
        uint8_t *field, value;
        ttt_error error;
    } cases[] = {
        {&board->rows, 0, TTT_ERR_SIZE},     {&board->cols, 255, TTT_ERR_SIZE},
        {&board->k, 0, TTT_ERR_K},           {&board->k, 21, TTT_ERR_K},
        {&board->turn, 0, TTT_ERR_ARGUMENT}, {&board->turn, 3, TTT_ERR_ARGUMENT},
        {&board->cells[0], 3, TTT_ERR_MARK}, {&board->cells[side * side - 1], 255, TTT_ERR_MARK},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        *board = empty(side);
        *cases[i].field = cases[i].value;
        all_refuse(board, cases[i].error);
    }
    *board = empty(side);
    memset(board->cells, TTT_X, board->k);
    all_refuse(board, TTT_ERR_ARGUMENT); /* the winner is to move */
    memset(board->cells + side, TTT_O, board->k);
    all_refuse(board, TTT_ERR_TWO_WINNERS);
}

static void bad_arguments_are_refused(int side) {
    ttt_board board = empty(side);
    const ttt_error error = TTT_ERR_ARGUMENT;
    REFUSED(ttt_board_status(&board, NULL), error);
    REFUSED(ttt_board_moves(&board, NULL), error);
    REFUSED(ttt_perft(&board, 1, NULL, NULL), error);
    REFUSED(ttt_perft(&board, -1, NULL, &out.count), error);
    REFUSED(ttt_playouts(&board, 1, 0, NULL, NULL), error);
    REFUSED(ttt_best_move(NULL, &board, NULL, NULL), error);
    REFUSED(ttt_heuristic_move(&board, NULL), error);
    REFUSED(ttt_choose_move(NULL, &board, TTT_LEVEL_EASY, 0, NULL, NULL), error);
    REFUSED(ttt_dial_move(NULL, &board, -0.1, 0, NULL, &out.cell), error);
    REFUSED(ttt_dial_move(NULL, &board, 1.1, 0, NULL, &out.cell), error);
    REFUSED(ttt_choose_move(NULL, &board, -1, 0, NULL, &out.cell), error);
    REFUSED(ttt_choose_move(NULL, &board, TTT_LEVEL_PERFECT + 1, 0, NULL, &out.cell), error);
    REFUSED(ttt_solve(NULL, &board, NULL, NULL), error);
    REFUSED(ttt_analyze(NULL, &board, NULL, NULL), error);
    searches_refuse(&board, &(ttt_limits){.seconds = -1}, error);
    searches_refuse(&board, &(ttt_limits){.seconds = NAN}, error);
}

static void illegal_moves_are_refused(void) {
    out.board = parsed("X../.../...");
    REFUSED(ttt_board_play(&out.board, 0), TTT_ERR_OCCUPIED);
    REFUSED(ttt_board_play(&out.board, -1), TTT_ERR_CELL);
    REFUSED(ttt_board_play(&out.board, 9), TTT_ERR_CELL);
    REFUSED(ttt_board_play(&out.board, INT_MAX), TTT_ERR_CELL);
}

static void other_rules_name_what_they_refuse(void) {
    const struct {
        int rules;
        const char *notation;
        int k;
        ttt_error error;
    } cases[] = {
        {TTT_PLAIN - 1, ".../.../...", 3, TTT_ERR_RULES},
        {100, ".../.../...", 3, TTT_ERR_RULES},
        {TTT_CUBE, ".../.../...", 3, TTT_ERR_CUBE_SIZE},
        {TTT_TORUS, "..../..../....", 4, TTT_ERR_TORUS_K},
        {TTT_GRAVITY, ".../X../...", 3, TTT_ERR_FLOATING},
        {TTT_GRAVITY, "X../.../...", 3, TTT_ERR_UPSIDE_DOWN},
        {TTT_GRAVITY, "OXO./XXX./OOXO", 3, TTT_ERR_BURIED_LINE},
        {TTT_ULTIMATE, ".../.../...", 3, TTT_ERR_ONE_SIZE},
        {TTT_VANISHING, "XO./X../...", 3, TTT_ERR_STATE_NEEDED},
        {TTT_VANISHING, "XOX/XOO/OX.", 3, TTT_ERR_KEPT_MARKS},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int rules = cases[i].rules;
        const ttt_error error = cases[i].error;
        REFUSED(ttt_board_parse_under(rules, &out.board, cases[i].notation, cases[i].k, 0), error);
        /* Each is a good plain board. */
        EXPECT(ttt_board_parse(&out.board, cases[i].notation, cases[i].k, 0) == TTT_OK);
        out.board.rules = (uint8_t)rules;
        REFUSED(ttt_board_status(&out.board, &out.status), error);
        REFUSED(ttt_board_play(&out.board, 8), error);
        REFUSED(ttt_best_move(NULL, &out.board, NULL, &out.cell), error);
        REFUSED(ttt_solve(NULL, &out.board, NULL, &out.solution), error);
    }
    REFUSED(ttt_board_init_under(256 + TTT_MISERE, &out.board, 3, 3, 3, NULL, 0), TTT_ERR_RULES);
    EXPECT(!strcmp(ttt_rules_name(TTT_GRAVITY), "gravity") && !ttt_rules_name(-1));
    EXPECT(ttt_board_init_under(TTT_GRAVITY, &out.board, 3, 3, 3, NULL, 0) == TTT_OK);
    REFUSED(ttt_board_play(&out.board, 4), TTT_ERR_FLOATING);
    EXPECT(ttt_best_move(NULL, &out.board, NULL, &out.cell) == TTT_OK && out.cell >= 6);
}

static void a_finished_game_has_no_move(const char *notation, ttt_outcome outcome) {
    out.board = parsed(notation);
    REFUSED(ttt_board_play(&out.board, 8), TTT_ERR_GAME_OVER);
    REFUSED(ttt_best_move(NULL, &out.board, NULL, &out.cell), TTT_ERR_GAME_OVER);
    REFUSED(ttt_heuristic_move(&out.board, &out.cell), TTT_ERR_GAME_OVER);
    REFUSED(ttt_choose_move(NULL, &out.board, 0, 0, NULL, &out.cell), TTT_ERR_GAME_OVER);
    EXPECT(ttt_board_moves(&out.board, &out.list) == TTT_OK && out.list.count == 0);
    EXPECT(ttt_solve(NULL, &out.board, NULL, &out.solution) == TTT_OK);
    EXPECT(out.solution.outcome == outcome && out.solution.move == -1);
    EXPECT(ttt_analyze(NULL, &out.board, NULL, &out.analysis) == TTT_OK);
    EXPECT(out.analysis.outcome == outcome && out.analysis.best_move == -1);
    EXPECT(out.analysis.move_count == 0);
}

static void engines_check_their_arguments(void) {
    REFUSED(ttt_engine_new(NULL, 0), TTT_ERR_ARGUMENT);
    REFUSED(ttt_engine_new(&out.engine, SIZE_MAX), TTT_ERR_MEMORY);
    REFUSED(ttt_engine_clear(NULL), TTT_ERR_ARGUMENT);
    REFUSED(ttt_engine_stop(NULL), TTT_ERR_ARGUMENT);
    ttt_engine_free(NULL);

    /* A stop with no search running must not end the next one. */
    ttt_board board = empty(4);
    EXPECT(ttt_engine_new(&out.engine, 0) == TTT_OK);
    EXPECT(ttt_engine_stop(out.engine) == TTT_OK);
    EXPECT(ttt_solve(out.engine, &board, NULL, &out.solution) == TTT_OK);
    EXPECT(out.solution.outcome == TTT_DRAW);
    EXPECT(ttt_engine_clear(out.engine) == TTT_OK);
    ttt_engine_free(out.engine);
}

static int give_up(void *calls, uint64_t nodes, double seconds) {
    EXPECT(nodes > 0 && seconds > 0);
    ++*(int *)calls;
    return 0;
}

static void limits_end_long_calls(void) {
    ttt_board board = empty(15);
    int calls = 0;
    const ttt_limits ways[] = {
        {.seconds = 0.01}, {.nodes = 100}, {.keep_going = give_up, .context = &calls}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        REFUSED(ttt_perft(&board, 12, &ways[i], &out.count), TTT_ERR_STOPPED);
        REFUSED(ttt_playouts(&board, UINT64_MAX, 0, &ways[i], &out.tally), TTT_ERR_STOPPED);
        EXPECT(ttt_solve(NULL, &board, &ways[i], &out.solution) == TTT_OK);
        EXPECT(out.solution.outcome == TTT_UNKNOWN && out.solution.move == -1);
    }
    EXPECT(calls >= 3);
}

static void three_by_three_is_exact_under_any_limit(void) {
    ttt_board board = parsed("XO./.X./...");
    ttt_limits limits = {.seconds = 1e-300, .nodes = 1};
    EXPECT(ttt_best_move(NULL, &board, &limits, &out.cell) == TTT_OK && out.cell == 8);
    EXPECT(ttt_analyze(NULL, &board, &limits, &out.analysis) == TTT_OK);
    EXPECT(out.analysis.outcome == TTT_LOSS && out.analysis.plies == 4);
    EXPECT(out.analysis.moves[0].reason == TTT_REASON_BLOCK);
}

/* No run can be too long here, so the search for quiet wins takes its turns. */
static void exact_lines_may_span_the_board(void) {
    const char *notation = "XXXXXX.../X...XXXXX/...X.XXXX/XX....X.X/..XX.XX../X.X.XXXXX/"
                           "...XXX.XX/.XX.....X/X.XXXXXX.";
    const ttt_limits limits = {.nodes = 3000};
    EXPECT(ttt_board_parse_under(TTT_EXACT, &out.board, notation, 9, TTT_X) == TTT_OK);
    EXPECT(ttt_solve(NULL, &out.board, &limits, &out.solution) == TTT_OK);
}

static void the_book_is_on_until_it_is_turned_off(void) {
    ttt_engine *engine;
    ttt_board board;
    ttt_solution solution;
    const ttt_limits few = {.nodes = 1000};
    EXPECT(ttt_engine_new(&engine, 0) == TTT_OK);
    EXPECT(ttt_board_init_under(TTT_GRAVITY, &board, 6, 7, 4, NULL, TTT_NOBODY) == TTT_OK);
    EXPECT(ttt_solve(engine, &board, &few, &solution) == TTT_OK);
    EXPECT(solution.outcome == TTT_WIN && solution.move == 38);
    EXPECT(ttt_engine_set_book(NULL, 0) == TTT_ERR_ARGUMENT);
    EXPECT(ttt_engine_set_book(engine, 0) == TTT_OK);
    EXPECT(ttt_solve(engine, &board, &few, &solution) == TTT_OK);
    EXPECT(solution.outcome == TTT_UNKNOWN);
    ttt_engine_free(engine);
}

int main(void) {
    memset(&out, 0xa5, sizeof out);
    every_error_has_its_own_message();
    bad_sizes_are_refused();
    bad_text_is_refused();
    all_refuse(NULL, TTT_ERR_ARGUMENT);
    /* The 3 by 3 table, narrow boards and wide boards take different paths. */
    for (int side = 3; side <= 11; side += 4) {
        boards_filled_in_wrongly_are_refused(side);
        bad_arguments_are_refused(side);
    }
    illegal_moves_are_refused();
    other_rules_name_what_they_refuse();
    a_finished_game_has_no_move("XXX/OO./...", TTT_LOSS);
    a_finished_game_has_no_move("XOX/XOO/OXX", TTT_DRAW);
    a_finished_game_has_no_move("XXXX/OOO./..../....", TTT_LOSS);
    engines_check_their_arguments();
    the_book_is_on_until_it_is_turned_off();
    limits_end_long_calls();
    three_by_three_is_exact_under_any_limit();
    exact_lines_may_span_the_board();
    puts("the public calls keep their promises");
    return EXIT_SUCCESS;
}
