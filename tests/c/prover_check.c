/* Checks the prover against plain minimax, on random positions.
 *
 *     prover_check POSITIONS SEED [MOST_FREE_CELLS]
 *
 * The minimax has its own rules, tries every move and shares no code with the prover.
 *
 * Some cuts seldom matter on boards that minimax can finish. So each shape also gets larger
 * positions, where minimax looks one ply ahead and asks the prover, with another table, from there.
 * A wrong cut makes the prover contradict itself at the position where it is made. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Another build of the prover, whose zones can be seen and so checked as well. */
#define WORDS 7
#define SIZED(name) name##_in_view
#include "prover/dfpn.inc"
#include "prover/quiet_wins.h"

enum { MOST_FREE = 18, WON = 100, UNSEEN = 0, POSITIONS_PER_SHAPE = 8 };
enum { LARGE_PER_SHAPE = 4, LARGE_FREE_PER_K = 6, MOST_LARGE_CELLS = 81, LARGE_GAME_PLIES = 12 };
enum { MOST_OPENING_MARKS = 7, IMAGES_TO_ASK = 4 };

/* The position under test, and a memo with a slot for each filling of its free cells.
 * A slot has a score for either side to move. */
static game_board board;
static int free_total, free_cells[TTT_MAX_CELLS];
static size_t place_value[MOST_FREE + 1];
static uint8_t (*memo)[2];
static bool is_large;
static void *scratch;
static table second_table;
static uint64_t random_state, questions, won, zones, large_questions, quiet_wins;

static int between(int low, int high) { return low + random_below(&random_state, high - low + 1); }

/* The cell that is `n` steps on, or -1. A cube's layers lie one under another. */
static int stepped(int cell, const int step[3], int n) {
    const int cols = board.game.cols, rows = board.game.rules == TTT_CUBE ? cols : board.game.rows;
    int layer = cell / cols / rows + n * step[0], row = cell / cols % rows + n * step[1];
    int col = cell % cols + n * step[2];
    if (board.game.rules == TTT_TORUS)
        return (row + rows) % rows * cols + (col + cols) % cols;
    bool inside = layer >= 0 && layer < board.game.rows / rows && row >= 0 && row < rows &&
                  col >= 0 && col < cols;
    return inside ? (layer * rows + row) * cols + col : -1;
}

static bool would_win(int cell, int player) {
    /* The steps that come after (0, 0, 0) in order: four within a layer, and nine out of it. */
    for (int code = 14; code < (board.game.rules == TTT_CUBE ? 27 : 18); code++) {
        const int step[3] = {code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1};
        int run = 1;
        for (int way = -1; way <= 1; way += 2)
            for (int n = way, next; run < board.game.k && (next = stepped(cell, step, n)) >= 0 &&
                                    board.cells[next] == player;
                 n += way)
                run++;
        if (run == board.game.k)
            return true;
    }
    return false;
}

static int best_score(size_t slot, int player);

/* WON - plies for a win, plies - WON for a loss, and 0 for a draw. */
static int move_score(size_t slot, int player, int index) {
    size_t next = slot + place_value[index] * (size_t)player;
    int cell = free_cells[index];
    if (would_win(cell, player))
        return WON - 1;
    board.cells[cell] = (uint8_t)player;
    int score = -best_score(next, TTT_X + TTT_O - player);
    board.cells[cell] = TTT_NOBODY;
    return score - (score > 0) + (score < 0);
}

static int best_score(size_t slot, int player) {
    uint8_t *known = &memo[slot][player == TTT_X];
    if (*known == UNSEEN) {
        int best = -WON;
        for (int index = 0; index < free_total; index++)
            if (!board.cells[free_cells[index]]) {
                int score = move_score(slot, player, index);
                best = score > best ? score : best;
            }
        *known = (uint8_t)((best == -WON ? 0 : best) + WON);
    }
    return *known - WON;
}

static void choose_shape(void) {
    static const int sides[][4] = {{1, 2, 3, 20}, {3, 4, 3, 9}, {4, 6, 4, 6},  {4, 6, 4, 6},
                                   {6, 8, 6, 8},  {3, 3, 3, 5}, {5, 20, 9, 20}};
    const int *range = sides[between(0, 6)];
    int rows = between(range[0], range[1]), cols = between(range[2], range[3]);
    int longer = rows > cols ? rows : cols, k = between(0, 3) ? between(3, 5) : between(2, 6);
    bool turned = between(0, 1);
    board = (game_board){.game = {.rows = (uint8_t)(turned ? cols : rows),
                                  .cols = (uint8_t)(turned ? rows : cols),
                                  .k = (uint8_t)(k < longer && between(0, 49) ? k : longer)}};
    const int kind = between(0, 7);
    if (kind == 0)
        board.game = between(0, 3) ? (game){16, 4, 4, TTT_CUBE} : (game){9, 3, 3, TTT_CUBE};
    else if (kind <= 2 && board.game.k <= rows && board.game.k <= cols)
        board.game.rules = TTT_TORUS;
}

/* Lists the free cells and picks a side to move. False if there are none, or too many. */
static bool finish_position(int most_free) {
    free_total = 0;
    for (int cell = 0; cell < board.game.rows * board.game.cols; cell++)
        if (!board.cells[cell])
            free_cells[free_total++] = cell;
    board.turn = (uint8_t)between(TTT_X, TTT_O);
    return free_total >= 1 && free_total <= most_free;
}

/* Fills all but a few cells. Those lie near one track_place, so that their lines cross, and
 * some boards are mirrored, so that symmetry comes into play. */
static bool choose_position(int most_free) {
    int cells = board.game.rows * board.game.cols,
        wanted = between(0, 3) ? most_free : between(1, most_free);
    int centre = between(0, cells - 1), x_share = between(0, 1) ? 50 : between(20, 80);
    int mirror = between(0, 9);
    bool kept[TTT_MAX_CELLS] = {false};
    for (int tries = 0, count = 0; count < wanted && count < cells; tries++) {
        int cell = between(0, cells - 1), reach = 1 + tries / (2 * cells);
        if (!kept[cell] && abs(cell / board.game.cols - centre / board.game.cols) <= reach + 1 &&
            abs(cell % board.game.cols - centre % board.game.cols) <= reach + 1)
            count += kept[cell] = true;
    }
    memset(board.cells, TTT_NOBODY, sizeof board.cells);
    for (int cell = 0; cell < cells; cell++) {
        int image = mirror == 0   ? cells - 1 - cell
                    : mirror == 1 ? cell + board.game.cols - 1 - 2 * (cell % board.game.cols)
                                  : cell;
        int player = between(1, 100) <= x_share ? TTT_X : TTT_O;
        if (image < cell)
            player = board.cells[image];
        else if (kept[cell])
            player = TTT_NOBODY;
        else if (would_win(cell, player))
            player = TTT_X + TTT_O - player;
        if (player && !would_win(cell, player))
            board.cells[cell] = (uint8_t)player;
    }
    /* Most fillings leave a win in one, which tests little. Take its marks away. */
    for (int cell = 0; cell < cells; cell++)
        for (int player = TTT_X; player <= TTT_O; player++)
            if (!board.cells[cell] && would_win(cell, player) && between(0, 9) &&
                !would_win(cell, TTT_X + TTT_O - player))
                board.cells[cell] = (uint8_t)(TTT_X + TTT_O - player);
    return finish_position(most_free);
}

/* Would a mark here leave the player a win in one? */
static bool would_threaten(int cell, int player) {
    bool threatens = would_win(cell, player);
    board.cells[cell] = (uint8_t)player;
    for (int other = 0; other < board.game.rows * board.game.cols && !threatens; other++)
        threatens = !board.cells[other] && would_win(other, player);
    board.cells[cell] = TTT_NOBODY;
    return threatens;
}

/* Fills a small board without making a threat. What is left are longer lines that cross,
 * which is where pairings and rings decide. */
static bool choose_quiet_position(int most_free) {
    int cells = board.game.rows * board.game.cols, left = cells, x_share = between(10, 90);
    memset(board.cells, TTT_NOBODY, sizeof board.cells);
    for (int tries = 0; left > most_free && tries < 8 * cells; tries++) {
        int cell = between(0, cells - 1), player = between(1, 100) <= x_share ? TTT_X : TTT_O;
        if (!board.cells[cell] && !would_threaten(cell, player)) {
            board.cells[cell] = (uint8_t)player;
            left--;
        }
    }
    return finish_position(most_free);
}

static size_t memo_slot(void) {
    size_t slot = 0;
    for (int index = 0; index < free_total; index++)
        slot += place_value[index] * board.cells[free_cells[index]];
    return slot;
}

static verdict good_for(int player, question asked) {
    return player == asked.attacker ? ATTACKER_WINS : ATTACKER_FAILS;
}

static verdict verdict_after(int index, question asked) {
    if (!is_large) {
        int score = move_score(memo_slot(), board.turn, index);
        score = asked.attacker == board.turn ? score : -score;
        return score > 0 && WON - score <= asked.horizon ? ATTACKER_WINS : ATTACKER_FAILS;
    }
    if (would_win(free_cells[index], board.turn))
        return good_for(board.turn, asked);
    game_board child = board;
    place(&child, free_cells[index]);
    if (asked.horizon == 1 || !memchr(child.cells, TTT_NOBODY, (size_t)cell_count(child.game)))
        return ATTACKER_FAILS;
    budget budget;
    ttt_budget_start(&budget, NULL, NULL);
    int move;
    return ttt_prove(scratch, &second_table, &budget,
                     (question){&child, asked.attacker, asked.horizon - 1, NULL}, &move);
}

static verdict true_verdict(question asked) {
    verdict found = ATTACKER_FAILS;
    for (int index = 0; index < free_total; index++)
        if (!board.cells[free_cells[index]] &&
            (found = verdict_after(index, asked)) == good_for(board.turn, asked))
            break;
    return found;
}

static void fail(const char *fault, question asked, int move) {
    for (int cell = 0; cell < board.game.rows * board.game.cols; cell++)
        printf("%s%c", cell && cell % board.game.cols == 0 ? "/" : "", ".XO"[board.cells[cell]]);
    printf(" rules=%d k=%d turn=%c attacker=%c horizon=%d move=%d: %s\n", board.game.rules,
           board.game.k, ".XO"[board.turn], ".XO"[asked.attacker], asked.horizon, move, fault);
    exit(EXIT_FAILURE);
}

/* The verdict must stand when the loser is given the cells outside the zone, and one spare. */
static void check_zone(finding found, question asked) {
    const game_board before = board;
    int winner = wins(&found, ATTACKER) ? asked.attacker : opponent_of(asked.attacker);
    bool sound = true, spare_left = true;
    for (int i = 0, first = between(0, free_total - 1); i < free_total; i++) {
        int cell = free_cells[(first + i) % free_total];
        bool is_spare = spare_left && holds(found.spares, cell);
        if (board.cells[cell] || (holds(found.zone, cell) && !is_spare))
            continue;
        spare_left &= !is_spare;
        sound &= !would_win(cell, opponent_of(winner));
        board.cells[cell] = (uint8_t)opponent_of(winner);
    }
    sound = sound && true_verdict(asked) == good_for(winner, asked);
    board = before;
    zones++;
    if (!sound)
        fail("the zone is too small", asked, found.move);
}

static void check_move(question asked, int move) {
    for (int index = 0; index < free_total; index++)
        if (free_cells[index] == move && !board.cells[move] &&
            verdict_after(index, asked) == good_for(board.turn, asked))
            return;
    fail("the move does not keep the verdict", asked, move);
}

/* The search for quiet wins may miss one, but each that it finds must come within its plies. */
static void check_quiet_win(table *table, int attacker) {
    static searcher searcher;
    if (board.game.rules != TTT_PLAIN)
        return;
    budget budget;
    ttt_budget_start(&budget, &(ttt_limits){.nodes = 2000}, NULL);
    searcher.table = table;
    searcher.budget = &budget;
    const forced_win found = ttt_quiet_win(&searcher, scratch, &board, attacker == board.turn);
    const question asked = {&board, attacker, found.plies, NULL};
    quiet_wins += found.plies > 0;
    if (found.plies && attacker == board.turn)
        check_move(asked, found.move);
    else if (found.plies && true_verdict(asked) != ATTACKER_WINS)
        fail("the quiet win is none", asked, found.move);
}

static void check_question(table *table, question asked) {
    budget budget;
    ttt_budget_start(&budget, NULL, NULL);
    verdict found = UNDECIDED;
    int move = -1;
    bool in_view = between(0, 1);
    for (uint64_t slice = between(0, 2) ? ANY_NODES : 1; !found; slice += slice / 2 + 1) {
        ttt_budget_slice(&budget, 1, slice);
        found = (in_view ? prove : ttt_prove)(scratch, table, &budget, asked, &move);
    }
    questions++;
    large_questions += is_large;
    won += found == ATTACKER_WINS;
    if (in_view)
        check_zone(((prover *)scratch)->path[0].found, asked);
    if (found != true_verdict(asked))
        fail("wrong verdict", asked, move);
    if (found == good_for(board.turn, asked))
        check_move(asked, move);
    if (asked.horizon == NO_HORIZON)
        check_quiet_win(table, asked.attacker);
}

/* Makes a random move, unless it would end the game. */
static bool play_on(void) {
    int cell = free_cells[between(0, free_total - 1)];
    if (board.cells[cell] || would_win(cell, board.turn))
        return false;
    place(&board, cell);
    return memchr(board.cells, TTT_NOBODY, (size_t)cell_count(board.game));
}

/* Asks about the position and those of a random game from it, so that the table is warm. */
static void check_position(table *table) {
    is_large = false;
    memset(memo, UNSEEN, place_value[free_total] * sizeof *memo);
    do {
        int plies = WON - abs(best_score(memo_slot(), board.turn));
        int horizons[] = {NO_HORIZON, between(1, free_total), plies, plies - 1, plies - 2,
                          plies + 1};
        for (int i = 0, first = between(0, 11); i < 12; i++) {
            int turn = (first + i) % 12;
            question asked = {&board, TTT_X + turn % 2, horizons[turn / 2], NULL};
            if (asked.horizon >= 1 && (plies < WON || turn < 4))
                check_question(table, asked);
        }
    } while (play_on());
}

/* An opening's proof is stored for its mirror images too, each with its own move and zone. */
static void check_images(table *table) {
    for (int i = 0; i < IMAGES_TO_ASK; i++) {
        const game_board before = board;
        const int symmetry = between(0, symmetry_count(board.game) - 1);
        for (int cell = 0; cell < cell_count(board.game); cell++)
            board.cells[mirror_cell(board.game, symmetry, cell)] = before.cells[cell];
        for (int index = 0; index < free_total; index++)
            free_cells[index] = mirror_cell(board.game, symmetry, free_cells[index]);
        for (int attacker = TTT_X; attacker <= TTT_O; attacker++)
            check_question(table, (question){&board, attacker, NO_HORIZON, NULL});
    }
}

static void check_large_position(table *table) {
    is_large = true;
    ttt_table_clear(&second_table);
    if (cell_count(board.game) - free_total <= MOST_OPENING_MARKS)
        check_images(table);
    for (int ply = 0; ply < LARGE_GAME_PLIES && (!ply || play_on()); ply++)
        for (int attacker = TTT_X; attacker <= TTT_O; attacker++)
            check_question(table, (question){&board, attacker,
                                             between(0, 3) ? NO_HORIZON : between(3, 11), NULL});
}

int main(int argc, char **argv) {
    int most_free = argc > 3 ? atoi(argv[3]) : 10;
    if (argc < 3 || most_free < 1 || most_free > MOST_FREE) {
        fputs("usage: prover_check POSITIONS SEED [MOST_FREE_CELLS]\n", stderr);
        return EXIT_FAILURE;
    }
    long positions = atol(argv[1]), checked = 0;
    random_state = strtoull(argv[2], NULL, 10);
    for (int i = 0; i <= most_free; i++)
        place_value[i] = i ? 3 * place_value[i - 1] : 1;
    memo = malloc(place_value[most_free] * sizeof *memo);
    if (!memo || !ttt_table_init(&second_table, 1 << 22))
        return EXIT_FAILURE;
    while (checked < positions) {
        choose_shape();
        table table;
        scratch = malloc(prover_bytes(board.game));
        if (!scratch || !ttt_table_init(&table, between(0, 1) ? 4096 : 1 << 22))
            return EXIT_FAILURE;
        for (int i = 0; i < POSITIONS_PER_SHAPE && checked < positions; i++)
            if ((i % 2 && board.game.rows * board.game.cols <= 64 ? choose_quiet_position
                                                                  : choose_position)(most_free)) {
                check_position(&table);
                checked++;
            }
        /* A torus has so many more lines that as many free cells could take minutes. */
        const int large = LARGE_FREE_PER_K * (board.game.rules == TTT_TORUS ? 3 : board.game.k);
        for (int i = 0; i < LARGE_PER_SHAPE && cell_count(board.game) <= MOST_LARGE_CELLS; i++)
            if (choose_quiet_position(large - between(0, 6)))
                check_large_position(&table);
        ttt_table_free(&table);
        free(scratch);
    }
    printf("%ld positions, %llu questions (%llu larger), %llu wins, %llu zones, %llu quiet wins: "
           "all agree\n",
           checked, (unsigned long long)questions, (unsigned long long)large_questions,
           (unsigned long long)won, (unsigned long long)zones, (unsigned long long)quiet_wins);
    ttt_table_free(&second_table);
    free(memo);
    return EXIT_SUCCESS;
}
