#include "bounds.h"

#include "heuristic.h"
#include "prove.h"
#include "threats.h"

enum { MOST_CELLS_WITHIN_REACH = 64 };

static int free_count(const ttt_board *board) {
    int count = 0;
    for (int cell = 0; cell < cell_count(board); cell++)
        count += !board->cells[cell];
    return count;
}

bool ttt_within_reach(const ttt_board *board) {
    return free_count(board) <= MOST_CELLS_WITHIN_REACH;
}

/* The side to move wins on odd plies, and loses on even ones. No game outlasts the free cells. */
static int win_or_draw(int plies, int free) { return plies <= free ? win_in(plies) : 0; }

bounds ttt_first_bounds(const ttt_board *board) {
    int free = free_count(board), winning = ttt_winning_cell(board, board->turn);
    if (winning >= 0)
        return (bounds){win_in(1), win_in(1), winning};
    /* Whoever starts cannot lose: an extra mark never hurts, so he could steal a winning plan. */
    int low = free == cell_count(board) ? 0 : -win_or_draw(2, free);
    return (bounds){low, win_or_draw(3, free), -1};
}

/* Records whether a side wins within `plies`, which are odd for the mover and even for the other.
 */
static void learn(bounds *known, int plies, verdict verdict, int move, int free) {
    if (verdict == UNDECIDED)
        return;
    bool about_mover = plies % 2;
    int score = verdict == ATTACKER_WINS ? win_in(plies) : win_or_draw(plies + 2, free);
    score = about_mover ? score : -score;
    if (about_mover != (verdict == ATTACKER_WINS)) {
        known->high = smaller(known->high, score);
    } else if (score > known->low) {
        known->low = score;
        known->move = move;
    }
}

static verdict ask(ttt_engine *engine, const ttt_board *board, bounds *known, int plies) {
    int free = free_count(board), move = -1;
    int attacker = plies % 2 ? board->turn : opponent_of(board->turn);
    question question = {board, attacker, plies + 2 > free ? NO_HORIZON : plies};
    verdict verdict = ttt_prove(engine->prover, &engine->table, &engine->budget, question, &move);
    learn(known, plies, verdict, move, free);
    return verdict;
}

static void look_for_threats(ttt_engine *engine, const ttt_board *board, bounds *known,
                             bool for_mover, int kinds) {
    ttt_position_load(&engine->position, board);
    forced_win found = ttt_find_forced_win(engine, for_mover, kinds);
    if (found.plies)
        learn(known, found.plies, ATTACKER_WINS, found.move, engine->position.free_count);
}

static void narrow_outcome(ttt_engine *engine, const ttt_board *board, bounds *known, double until,
                           uint64_t nodes) {
    budget *budget = &engine->budget;
    int free = free_count(board);
    /* On one word the prover is quick enough to find these by itself. */
    for (int step = 0; step < 3 && !is_narrow(board) && !proven_outcome(*known); step++) {
        ttt_budget_slice(budget, until, 16 * nodes);
        look_for_threats(engine, board, known, step < 2, step ? ANY_FOUR | ANY_THREE : ANY_FOUR);
    }
    if (known->low <= 0 && known->high > 0) {
        ttt_budget_slice(budget, until, nodes);
        ask(engine, board, known, free - (free + 1) % 2);
    }
    if (known->low < 0 && known->high >= 0) {
        ttt_budget_slice(budget, until, nodes);
        ask(engine, board, known, free - free % 2);
    }
}

/* Asks about the quickest end that is still possible, since short horizons are the cheap ones. */
static void narrow_plies(ttt_engine *engine, const ttt_board *board, bounds *known, double until,
                         uint64_t nodes) {
    ttt_budget_slice(&engine->budget, until, nodes);
    while (!is_settled(*known))
        if (!ask(engine, board, known, plies_of(known->low > 0 ? known->high : known->low)))
            return;
}

void ttt_narrow_bounds(ttt_engine *engine, const ttt_board *board, bounds *known, double until,
                       uint64_t nodes) {
    (proven_outcome(*known) ? narrow_plies : narrow_outcome)(engine, board, known, until, nodes);
}

void ttt_prove_outcome(ttt_engine *engine, const ttt_board *board, bounds *known, double until) {
    for (uint64_t nodes = FIRST_ROUND_NODES;
         !proven_outcome(*known) && budget_lasts(&engine->budget, until); nodes *= 2)
        narrow_outcome(engine, board, known, until, nodes);
}

void ttt_prove_plies(ttt_engine *engine, const ttt_board *board, bounds *known, double until) {
    narrow_plies(engine, board, known, until, ANY_NODES);
}

reach ttt_move_reaches(ttt_engine *engine, const ttt_board *board, int cell, int score,
                       double until) {
    ttt_board child = *board;
    place(&child, cell);
    int free = free_count(&child), limit = score_after(score);
    bounds known = {0};
    if (ttt_completes_line(board, cell, board->turn))
        return REACHES;
    if (free)
        known = ttt_first_bounds(&child);
    if (known.low <= limit && limit < known.high) {
        ttt_budget_slice(&engine->budget, until, ANY_NODES);
        int longest_win = free - (free + 1) % 2;
        ask(engine, &child, &known,
            limit < 0   ? plies_of(limit)
            : limit > 0 ? plies_of(limit) - 2
                        : longest_win);
    }
    return known.high <= limit ? REACHES : known.low > limit ? FALLS_SHORT : NOT_KNOWN;
}
