/* Checks every search against brute force under every rule set, on random positions.
 *
 *     rules_check POSITIONS SEED
 *
 * The brute force tries every move and cuts nothing. It takes its moves and winners from rules/,
 * which tests/csrc/test_rules.py holds to the reference. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "engine/engine.h"
#include "expect.h"
#include "prover/exhaustive.h"
#include "prover/ultimate_prover.h"
#include "prover/vct.h"

/* A third build of the prover, whose moves can be followed. */
#define WORDS 7
#define SIZED(name) name##_in_view
#include "prover/dfpn.inc"

enum { MOST_FREE = 10, FILLINGS = 59049, PERFT_DEPTH = 3 };
enum { MOST_FREE_FOR_THREATS = 36, LONGEST_THREAT_CHECKED = 7, MOST_FREE_IN_LONG_ENDING = 17 };

static uint64_t random_state;
static ttt_engine *engine;
static int outcomes[RULE_SET_COUNT][TTT_WIN + 1], threat_wins, long_threat_wins;

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

/* ---- Positions ---- */

static game choose_game(int rules) {
    for (game made;;) {
        const int most = between(0, 7) ? 6 : 12, side = between(3, 4);
        const int rows = between(1, most), cols = between(2, most), k = between(2, 5);
        if (rules == TTT_CUBE ? !ttt_game_init(&made, rules, side * side, side, side)
                              : !ttt_game_init(&made, rules, rows, cols, k))
            return made;
    }
}

/* Would a mark here make a line, or leave a cell that makes one? */
static bool is_sharp(game_board *board, int cell, int player) {
    int16_t ends[2 * CUBE_DIRECTIONS];
    bool sharp = false;
    board->cells[cell] = (uint8_t)player;
    for (int i = ttt_run_ends(board->game, board->cells, cell, player, ends); i--;)
        sharp |= ttt_completes_line(board->game, board->cells, ends[i], player);
    board->cells[cell] = TTT_NOBODY;
    return sharp;
}

/* Random marks hardly ever make a run that is too long to win, as they pass through one that wins.
 */
static void lay_long_run(game_board *board) {
    const int k = board->game.k, player = between(TTT_X, TTT_O);
    int seen = 0;
    for (line_walk walk = {.game = board->game}; next_line(&walk);)
        if (walk.line[k] != NO_CELL && !between(0, seen++)) {
            memset(board->cells, TTT_NOBODY, sizeof board->cells);
            for (int i = 0; i <= k; i++)
                board->cells[walk.line[i]] = (uint8_t)player;
        }
}

/* Fills the board without making a line, and at first without threatening one. */
static bool choose_position(game_board *board, int rules, int most_free) {
    *board = (game_board){choose_game(rules), .turn = (uint8_t)between(TTT_X, TTT_O)};
    const int cells = cell_count(board->game), wanted = most_free - between(0, 1) * between(0, 8);
    if (traits_of(board->game).exact && between(0, 1))
        lay_long_run(board);
    for (int tries = 0, left = free_count(board); left > wanted && tries < 40 * cells; tries++) {
        const int cell = between(0, cells - 1), player = between(TTT_X, TTT_O);
        if (is_playable(board->game, board->cells, cell) &&
            !ttt_completes_line(board->game, board->cells, cell, player) &&
            (tries > 20 * cells || !is_sharp(board, cell, player))) {
            board->cells[cell] = (uint8_t)player;
            left--;
        }
    }
    return free_count(board) && free_count(board) <= most_free;
}

static int count_open_cells(const game_board *board) {
    game_board anywhere = *board;
    int16_t moves[TTT_MAX_CELLS];
    strcpy(anywhere.state, "any");
    return legal_moves(&anywhere, moves);
}

/* Holds Ultimate's bitboards to its rules, over every move of a position. */
static void check_ultimate_move(const game_board *board, const int16_t *moves, int count) {
    const ultimate at = ttt_ultimate_of(board);
    int listed = 0;
    for (int small = 0; small < PLACES; small++)
        listed += (at.playable >> small & 1) * count_places(free_places(&at, small));
    EXPECT(listed == count && open_cells(&at) == count_open_cells(board));
    bool makes_line = false;
    for (int i = 0; i < count; i++) {
        const int small = small_board_of(moves[i]), place = place_of(moves[i]);
        EXPECT(at.playable >> small & free_places(&at, small) >> place & 1);
        ultimate next = at;
        game_board child;
        ultimate_play(&next, small, place);
        play_on_copy(&child, board, moves[i]);
        makes_line |= has_three(next.won[at.side]);
        EXPECT(child.is_over == !next.open);
        if (child.is_over) {
            EXPECT(child.winner == may_win(&next, 0) * TTT_X + may_win(&next, 1) * TTT_O);
            continue;
        }
        const ultimate loaded = ttt_ultimate_of(&child);
        EXPECT(!memcmp(&next, &loaded, sizeof next));
        EXPECT(safe_places(&at, small) >> place & 1 || has_line_to_make(&next));
    }
    EXPECT(has_line_to_make(&at) == makes_line);
}

/* Plays a random game of Ultimate that no side wins early, and takes a position near its end. */
static bool play_to_position(game_board *board, int rules, int most_free) {
    static game_board boards[TTT_MAX_CELLS + 1];
    const ttt_traits *traits = ttt_traits_of(rules);
    int plies = 0;
    boards[0] = (game_board){0};
    EXPECT(!ttt_game_init(&boards[0].game, rules, traits->usual_rows, traits->usual_cols, 0));
    EXPECT(!ttt_judge(&boards[0], between(TTT_X, TTT_O)));
    for (int16_t moves[TTT_MAX_CELLS]; !boards[plies].is_over; plies++) {
        const int count = legal_moves(&boards[plies], moves);
        for (int tries = 0; tries < 4 && (!tries || boards[plies + 1].is_over); tries++)
            play_on_copy(&boards[plies + 1], &boards[plies], moves[between(0, count - 1)]);
        check_ultimate_move(&boards[plies], moves, count);
        game_board judged = boards[plies + 1];
        EXPECT(!ttt_judge(&judged, judged.turn));
        EXPECT(!memcmp(&judged, &boards[plies + 1], board_bytes(judged.game)));
    }
    *board = boards[plies - between(1, most_free)];
    return count_open_cells(board) <= most_free;
}

static ttt_board public_board(const game_board *board) {
    ttt_board made;
    ttt_write_board(board, &made);
    return made;
}

/* ---- Outcomes and plies ---- */

static int16_t memo[FILLINGS]; /* by the filling of the first position's free cells */
static int place_values[TTT_MAX_CELLS];

static int true_score(const game_board *board, int slot);

static int true_move_score(const game_board *board, int slot, int cell) {
    game_board child;
    play_on_copy(&child, board, cell);
    return score_before(true_score(&child, slot + board->turn * place_values[cell]));
}

static int true_score(const game_board *board, int slot) {
    if (board->is_over)
        return final_score(board->turn, board->winner);
    if (memo[slot] != -1 && !traits_of(board->game).has_state)
        return memo[slot];
    int16_t moves[TTT_MAX_CELLS];
    int best = -INFINITE_SCORE;
    for (int i = legal_moves(board, moves); i--;)
        best = larger(best, true_move_score(board, slot, moves[i]));
    return memo[slot] = (int16_t)best;
}

static void expect_score(ttt_outcome outcome, int plies, int score) {
    EXPECT(outcome == outcome_of(score) && plies == (score ? plies_of(score) : -1));
}

static void check_answers(game_board *board) {
    int fillings = 1;
    memset(place_values, 0, sizeof place_values);
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if (!board->cells[cell] && !traits_of(board->game).has_state)
            fillings = 3 * (place_values[cell] = fillings);
    memset(memo, -1, (size_t)fillings * sizeof *memo);
    const int rules = board->game.rules, score = true_score(board, 0);
    const ttt_board asked = public_board(board);
    const ttt_limits none = {0}, few_nodes = {.nodes = (uint64_t)between(1, 300)};
    outcomes[rules][outcome_of(score)]++;

    /* What is cut short may prove less, but nothing false. */
    static ttt_analysis found;
    EXPECT(!ttt_analyze(engine, &asked, &few_nodes, &found));
    for (const ttt_move_analysis *move = found.moves; move < found.moves + found.move_count; move++)
        EXPECT(!move->outcome ||
               move->outcome == outcome_of(true_move_score(board, 0, move->cell)));

    ttt_solution solution;
    EXPECT(!ttt_solve(engine, &asked, NULL, &solution));
    EXPECT(solution.outcome == outcome_of(score));
    EXPECT(outcome_of(true_move_score(board, 0, solution.move)) == solution.outcome);
    int cell;
    EXPECT(!ttt_best_move(engine, &asked, &none, &cell));
    EXPECT(true_move_score(board, 0, cell) == score);
    EXPECT(!ttt_analyze(engine, &asked, &none, &found));
    expect_score(found.outcome, found.plies, score);
    EXPECT(!score || found.line.count == found.plies);
    for (const ttt_move_analysis *move = found.moves; move < found.moves + found.move_count; move++)
        expect_score(move->outcome, move->plies, true_move_score(board, 0, move->cell));
}

/* ---- Endings of Ultimate that are too long for that ---- */

/* Its prover must agree with the one for any game, which cuts nothing here. */
static verdict expect_same_verdict(ttt_engine *in_use, void *scratch, question question) {
    int move, other_move;
    const verdict found =
        ttt_prove_ultimate(in_use->prover, &in_use->table, &in_use->budget, question, &move);
    EXPECT(found && found == ttt_prove_exhaustively(scratch, &in_use->table, &in_use->budget,
                                                    question, &other_move));
    if ((found == ATTACKER_WINS) != (question.attacker == question.board->turn))
        return found;
    game_board child;
    EXPECT(is_legal(question.board, move));
    play_on_copy(&child, question.board, move);
    question.board = &child;
    if (child.is_over || !--question.horizon)
        EXPECT((child.winner == question.attacker) == (found == ATTACKER_WINS));
    else
        EXPECT(found == ttt_prove_exhaustively(scratch, &in_use->table, &in_use->budget, question,
                                               &other_move));
    return found;
}

static void check_long_ending(ttt_engine *in_use, const game_board *board, void *context) {
    (void)context;
    void *scratch = malloc(ttt_exhaustive_bytes(board->game));
    EXPECT(scratch);
    for (int attacker = TTT_X; attacker <= TTT_O; attacker++) {
        question question = {board, attacker, NO_HORIZON, NULL};
        if (expect_same_verdict(in_use, scratch, question) == ATTACKER_FAILS)
            continue;
        for (question.horizon = 1; expect_same_verdict(in_use, scratch, question) != ATTACKER_WINS;)
            question.horizon++;
    }
    free(scratch);
}

/* ---- Perft, on the moves that each search makes ---- */

static uint64_t perft_of_position(position *at, int depth) {
    uint64_t count = 0;
    for (int cell = 0; cell < at->cells; cell++) {
        count += !at->taken[cell] && depth == 1;
        if (at->taken[cell] || depth == 1 || at->threats[at->side][cell] & MAKES_LINE)
            continue;
        ttt_position_play(at, cell);
        count += perft_of_position(at, depth - 1);
        ttt_position_undo(at);
    }
    return count;
}

static uint64_t perft_of_counts(line_counts *at, int depth) {
    uint64_t count = 0;
    for (int cell = 0; cell < cell_count(at->board.game); cell++) {
        const bool is_move = is_legal(&at->board, cell);
        count += is_move && depth == 1;
        if (!is_move || depth == 1 ||
            (traits_of(at->board.game).k_in_a_row && counts_make_line(at, side_to_move(at), cell)))
            continue;
        ttt_counts_play(at, cell);
        count += perft_of_counts(at, depth - 1);
        ttt_counts_undo(at, cell);
    }
    return count;
}

static uint64_t perft_of_prover(node *at, bitboard free, int depth) {
    if (depth == 1)
        return (uint64_t)size_of(free);
    uint64_t count = 0;
    at->summary[at->mover] = summarise(at->lines[at->mover]);
    for (bitboard moves = without(free, at->summary[at->mover].winning); any(moves);) {
        at->move = pop_cell(&moves);
        set_up_child(at + 1, at);
        count += perft_of_prover(at + 1, without(free, only(at->move)), depth - 1);
    }
    return count;
}

/* A table key forgets whose a mark is if it is in no live line. So one that spoils a line must be
 * in one.
 */
static void check_sums(const line_counts *at) {
    const game_board *board = &at->board;
    for (line_walk walk = {.game = board->game}; next_line(&walk);) {
        int marks[3] = {0};
        for (int i = 0; i < board->game.k; i++)
            marks[board->cells[walk.line[i]]]++;
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < board->game.k && !marks[TTT_O - side]; i++)
                EXPECT(at->sums[side][walk.line[i]]);
    }
}

static void check_perft(ttt_engine *in_use, const game_board *board, void *context) {
    (void)context;
    const int depth = PERFT_DEPTH + 2 * (free_count(board) <= MOST_FREE);
    const ttt_board asked = public_board(board);
    searcher *searcher = &in_use->searcher;
    uint64_t count;
    EXPECT(!ttt_perft(&asked, depth, NULL, &count));
    ttt_counts_load(&searcher->counts, board);
    EXPECT(perft_of_counts(&searcher->counts, depth) == count);
    check_sums(&searcher->counts);
    if (traits_of(board->game).straight_lines) {
        ttt_position_load(&searcher->position, board);
        EXPECT(perft_of_position(&searcher->position, depth) == count);
    }
    if (marks_never_hurt(board->game)) {
        prover *scratch = malloc(prover_bytes(board->game));
        EXPECT(scratch);
        set_up_root(scratch->path, (question){board, board->turn, NO_HORIZON, NULL},
                    scratch->arena);
        EXPECT(perft_of_prover(scratch->path, cells_of(board, TTT_NOBODY), depth) == count);
        free(scratch);
    }
}

/* ---- The threat search, with too many free cells for a full minimax ---- */

static forced_win find_threats(const game_board *board, bool attacker_moves) {
    ttt_position_load(&engine->searcher.position, board);
    return ttt_vct_win(&engine->searcher, attacker_moves, ANY_FOUR | ANY_THREE);
}

/* Every defence is tried. So is every attack, after the one that the threat search offers. */
static bool wins_within(game_board *board, int attacker, int plies) {
    const bool attacks = board->turn == attacker;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if (wins_on(board, cell, board->turn))
            return attacks;
    if (plies < 2 || !free_count(board))
        return false;
    const forced_win offer = attacks ? find_threats(board, true) : (forced_win){0, 0};
    for (int i = offer.plies ? -1 : 0; i < cell_count(board->game); i++) {
        const int cell = i < 0 ? offer.move : i;
        if (board->cells[cell])
            continue;
        place(board, cell);
        const bool won = wins_within(board, attacker, plies - 1);
        take_back(board, cell);
        if (won == attacks)
            return won;
    }
    return !attacks;
}

static void check_threats(ttt_engine *in_use, const game_board *given, void *context) {
    (void)in_use, (void)context;
    game_board board = *given;
    for (int attacker = TTT_X; attacker <= TTT_O; attacker++) {
        const forced_win found = find_threats(&board, attacker == board.turn);
        if (found.plies < 3 || found.plies > LONGEST_THREAT_CHECKED)
            continue;
        threat_wins++;
        long_threat_wins += found.plies > 4;
        game_board next = board;
        if (attacker == board.turn)
            place(&next, found.move);
        EXPECT(wins_within(&next, attacker, found.plies - (attacker == board.turn)));
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || ttt_engine_new(&engine, 1 << 20))
        return 2;
    random_state = scramble(strtoull(argv[2], NULL, 10));
    for (int i = atoi(argv[1]); i > 0; i--) {
        const int rules = i % RULE_SET_COUNT;
        game_board board;
        if (ttt_traits_of(rules)->marks_leave) /* no search serves it */
            continue;
        if (!ttt_traits_of(rules)->k_in_a_row) {
            while (!play_to_position(&board, rules, MOST_FREE - 1))
                continue;
            check_answers(&board);
            ttt_engine_run(engine, &board, NULL, check_perft, NULL);
            while (!play_to_position(&board, rules, MOST_FREE_IN_LONG_ENDING))
                continue;
            ttt_engine_run(engine, &board, NULL, check_long_ending, NULL);
            continue;
        }
        while (!choose_position(&board, rules, MOST_FREE))
            continue;
        check_answers(&board);
        ttt_engine_run(engine, &board, NULL, check_perft, NULL);
        while (!choose_position(&board, rules, MOST_FREE_FOR_THREATS))
            continue;
        ttt_engine_run(engine, &board, NULL, check_perft, NULL);
        for (int more = 0; more < 8 && traits_of(board.game).straight_lines; more++)
            if (choose_position(&board, rules, between(12, MOST_FREE_FOR_THREATS)) &&
                free_count(&board) >= MOST_FREE)
                ttt_engine_run(engine, &board, NULL, check_threats, NULL);
    }
    ttt_engine_free(engine);
    for (int rules = TTT_PLAIN; rules < RULE_SET_COUNT; rules++) {
        const int *seen = outcomes[rules];
        EXPECT(ttt_traits_of(rules)->marks_leave ||
               (seen[TTT_WIN] && seen[TTT_LOSS] + seen[TTT_DRAW]));
        printf("rules %d: %d wins, %d draws, %d losses\n", rules, seen[TTT_WIN], seen[TTT_DRAW],
               seen[TTT_LOSS]);
    }
    EXPECT(long_threat_wins > 0);
    printf("%d wins by threats, %d of them long: all agree\n", threat_wins, long_threat_wins);
    return 0;
}
