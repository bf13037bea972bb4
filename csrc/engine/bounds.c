#include "engine/bounds.h"

#include <stdlib.h>

#include "base/workers.h"
#include "prover/quiet_wins.h"

/* Where a line ends the game, a side can win only on every second ply. */
static int plies_between_wins(game game) { return traits_of(game).k_in_a_row ? 2 : 1; }

/* Could the side to move, or the other, win on this ply? */
static bool can_win_on(game game, bool for_mover, int ply) {
    return plies_between_wins(game) == 1 || (ply % 2 != traits_of(game).line_loses) == for_mover;
}

/* The last ply on which that side could win. It may be 0. */
static int last_chance(game game, bool for_mover, int free) {
    return free - !can_win_on(game, for_mover, free);
}

/* The most that a side can score, if it does not win within `plies`. No game outlasts the free
 * cells. */
static int best_after(game game, bool for_mover, int plies, int free) {
    const int next = plies + 1 + !can_win_on(game, for_mover, plies + 1);
    return next <= free ? win_in(next) : 0;
}

bounds ttt_first_bounds(const game_board *board) {
    const game game = board->game;
    const int free = free_count(board);
    int16_t moves[TTT_MAX_CELLS];
    const int count = legal_moves(board, moves);
    assert(count > 0);
    int safe = -1; /* a move that does not lose at once */
    for (int i = 0; i < count; i++) {
        const int winner = winner_after(board, moves[i]);
        if (winner == board->turn)
            return (bounds){win_in(1), win_in(1), moves[i]};
        safe = safe < 0 && !winner ? moves[i] : safe;
    }
    if (safe < 0)
        return (bounds){loss_in(1), loss_in(1), -1};
    return (bounds){can_steal_strategy(board) ? 0 : -best_after(game, false, 1, free),
                    best_after(game, true, 1, free), can_win_on(game, false, 1) ? safe : -1};
}

bounds ttt_looked_up_bounds(const ttt_engine *engine, const game_board *board) {
    int score;
    if (engine->method.proofs.look_up && engine->method.proofs.look_up(board, &score))
        return (bounds){score, score, -1};
    return ttt_first_bounds(board);
}

/* Records whether the side to move, or the other, wins within `plies`. */
static void learn(bounds *known, const game_board *board, bool for_mover, int plies,
                  verdict verdict, int move) {
    if (verdict == UNDECIDED)
        return;
    int score = verdict == ATTACKER_WINS
                    ? win_in(plies)
                    : best_after(board->game, for_mover, plies, free_count(board));
    score = for_mover ? score : -score;
    if (for_mover != (verdict == ATTACKER_WINS)) {
        known->high = smaller(known->high, score);
    } else if (score > known->low) {
        assert(is_legal(board, move));
        known->low = score;
        known->move = move;
    }
    assert(known->low <= known->high); /* no two proofs disagree */
}

/* Less work than this does not pay for starting a thread. */
enum { LEAST_NODES_FOR_WORKERS = 2048 };

typedef struct {
    ttt_engine *engine;
    question question;
    shared_word answer; /* of whichever worker has one: VERDICTS times the move, and the verdict */
} joint_question;

enum { VERDICTS = ATTACKER_FAILS + 1 };

static bool ask_as_worker(void *context, int worker, budget *budget) {
    joint_question *joint = context;
    ttt_engine *engine = joint->engine;
    void *scratch = worker ? malloc(engine->prover_bytes) : engine->prover;
    if (!scratch)
        return false;
    int move = 0;
    const verdict found = engine->method.proofs.prove(scratch, engine->searcher.table, budget,
                                                      joint->question, &move);
    if (worker)
        free(scratch);
    if (found != UNDECIDED)
        shared_store(&joint->answer, (uintptr_t)(move * VERDICTS) + found);
    return found != UNDECIDED;
}

static verdict prove(ttt_engine *engine, question question, int *move) {
    budget *budget = &engine->budget;
    if (engine->threads == 1 || !engine->method.proofs.shares_table || budget->slice_over ||
        budget->nodes < LEAST_NODES_FOR_WORKERS ||
        budget->slice_nodes - budget->nodes < LEAST_NODES_FOR_WORKERS)
        return engine->method.proofs.prove(engine->prover, engine->searcher.table, budget, question,
                                           move);
    joint_question joint = {engine, question, UNDECIDED};
    ttt_run_workers(engine->threads, engine->searcher.table, budget, ask_as_worker, &joint);
    const uintptr_t answer = shared_load(&joint.answer);
    *move = (int)(answer / VERDICTS);
    return (verdict)(answer % VERDICTS);
}

static verdict ask(ttt_engine *engine, const game_board *board, bounds *known, bool for_mover,
                   int plies) {
    const bool is_last = !best_after(board->game, for_mover, plies, free_count(board));
    const int attacker = for_mover ? board->turn : opponent_of(board->turn);
    question question = {board, attacker, is_last ? NO_HORIZON : plies, &engine->masks};
    int move = -1;
    verdict verdict = prove(engine, question, &move);
    learn(known, board, for_mover, plies, verdict, move);
    return verdict;
}

static void try_vct(ttt_engine *engine, const game_board *board, bounds *known, bool for_mover,
                    int kinds) {
    ttt_position_load(&engine->searcher.position, board);
    forced_win found = ttt_vct_win(&engine->searcher, for_mover, kinds);
    if (found.plies)
        learn(known, board, for_mover, found.plies, ATTACKER_WINS, found.move);
}

static void try_quiet_win(ttt_engine *engine, const game_board *board, bounds *known,
                          bool for_mover) {
    assert(engine->prover_bytes >= ttt_quiet_win_bytes());
    forced_win found = ttt_quiet_win(&engine->searcher, engine->prover, board, for_mover);
    if (found.plies)
        learn(known, board, for_mover,
              smaller(found.plies, last_chance(board->game, for_mover, free_count(board))),
              ATTACKER_WINS, found.move);
}

/* With no horizon, a depth-first search can lose itself behind one wrong move, the more so on a
 * large board. So it also asks each side for its quickest win that is still possible. */
static void try_quick_wins(ttt_engine *engine, const game_board *board, bounds *known, double until,
                           uint64_t nodes) {
    enum { MOST_NODES_IN_FULL = 1 << 22, LEAN = 32 };
    const uint64_t full = nodes < MOST_NODES_IN_FULL ? nodes : MOST_NODES_IN_FULL;
    nodes = is_within_reach(engine, board) || nodes / LEAN > full ? nodes / LEAN : full;
    ttt_budget_slice(&engine->budget, until, nodes);
    while (!proven_outcome(*known)) {
        const bool for_mover = known->high > -known->low;
        if (!ask(engine, board, known, for_mover, plies_of(for_mover ? known->high : known->low)))
            return;
    }
}

static void narrow_outcome(ttt_engine *engine, const game_board *board, bounds *known, double until,
                           uint64_t nodes) {
    budget *budget = &engine->budget;
    int free = free_count(board);
    const bool has_quiet_wins = seeks_quiet_wins(engine, board);
    /* The VCT finds the shortest wins, and the search for quiet wins finds long ones sooner. */
    const bool is_early = nodes <= 4 * FIRST_ROUND_NODES;
    const bool tries_vct = engine->method.has_vct && (is_early || !has_quiet_wins);
    for (int step = 0; step < 3 && tries_vct && !proven_outcome(*known); step++) {
        ttt_budget_slice(budget, until, 16 * nodes);
        try_vct(engine, board, known, step < 2, step ? ANY_FOUR | ANY_THREE : ANY_FOUR);
    }
    const uint64_t lean = is_open_board(engine, board) ? 8 : 1;
    if (known->low <= 0 && known->high > 0) {
        ttt_budget_slice(budget, until, (nodes + lean - 1) / lean);
        ask(engine, board, known, true, last_chance(board->game, true, free));
    }
    if (known->low < 0 && known->high >= 0) {
        const bool can_wait = engine->method.proofs.is_depth_first && known->high > 0;
        ttt_budget_slice(budget, until, can_wait ? nodes / 32 : (nodes + lean - 1) / lean);
        ask(engine, board, known, false, last_chance(board->game, false, free));
    }
    if (engine->method.proofs.is_depth_first)
        try_quick_wins(engine, board, known, until, nodes);
    if (has_quiet_wins && known->low <= 0 && known->high > 0 &&
        ttt_budget_slice(budget, until, 8 * lean * nodes))
        try_quiet_win(engine, board, known, true);
    if (has_quiet_wins && known->low < 0 && known->high >= 0 &&
        ttt_budget_slice(budget, until, 4 * lean * nodes))
        try_quiet_win(engine, board, known, false);
    note_proof(engine, board, *known);
}

/* Asks about the quickest end that is still possible, since short horizons are the cheap ones. */
static void narrow_plies(ttt_engine *engine, const game_board *board, bounds *known, double until,
                         uint64_t nodes) {
    ttt_budget_slice(&engine->budget, until, nodes);
    while (!is_settled(*known))
        if (!ask(engine, board, known, known->low > 0,
                 plies_of(known->low > 0 ? known->high : known->low)))
            break;
    note_proof(engine, board, *known);
}

void ttt_narrow_bounds(ttt_engine *engine, const game_board *board, bounds *known, double until,
                       uint64_t nodes) {
    (proven_outcome(*known) ? narrow_plies : narrow_outcome)(engine, board, known, until, nodes);
}

void ttt_prove_outcome(ttt_engine *engine, const game_board *board, bounds *known, double until) {
    for (uint64_t nodes = FIRST_ROUND_NODES;
         !proven_outcome(*known) && budget_lasts(&engine->budget, until); nodes *= 2)
        narrow_outcome(engine, board, known, until, nodes);
}

void ttt_insist_on_outcome(ttt_engine *engine, const game_board *board, bounds *known) {
    if (!engine->method.proofs.look_up)
        return;
    const ttt_limits limits = engine->budget.limits;
    engine->budget.all_over = engine->budget.refused; /* a stop is seen again at the next check */
    ttt_budget_lift(&engine->budget);
    ttt_prove_outcome(engine, board, known, 1);
    engine->budget.limits = limits;
}

void ttt_prove_plies(ttt_engine *engine, const game_board *board, bounds *known, double until) {
    narrow_plies(engine, board, known, until, ANY_NODES);
}

verdict ttt_wins_within(ttt_engine *engine, const game_board *board, int player, int plies) {
    if (board->is_over)
        return board->winner == player ? ATTACKER_WINS : ATTACKER_FAILS;
    const bool for_mover = player == board->turn;
    plies = last_chance(board->game, for_mover, smaller(plies, free_count(board)));
    bounds known = ttt_first_bounds(board);
    if ((for_mover ? known.high : -known.low) < win_in(plies))
        return ATTACKER_FAILS;
    if ((for_mover ? known.low : -known.high) >= win_in(plies))
        return ATTACKER_WINS;
    return budget_lasts(&engine->budget, 1) ? ask(engine, board, &known, for_mover, plies)
                                            : UNDECIDED;
}

reach ttt_move_reaches(ttt_engine *engine, const game_board *board, int cell, int score,
                       double until) {
    game_board child;
    play_on_copy(&child, board, cell);
    const int limit = score_after(score), end = final_score(child.turn, child.winner);
    bounds known = child.is_over ? (bounds){end, end, -1} : ttt_looked_up_bounds(engine, &child);
    if (known.low <= limit && limit < known.high) {
        ttt_budget_slice(&engine->budget, until, ANY_NODES);
        int longest_win = last_chance(board->game, true, free_count(&child));
        ask(engine, &child, &known, limit >= 0,
            limit < 0   ? plies_of(limit)
            : limit > 0 ? plies_of(limit) - plies_between_wins(child.game)
                        : longest_win);
    }
    return known.high <= limit ? REACHES : known.low > limit ? FALLS_SHORT : NOT_KNOWN;
}
