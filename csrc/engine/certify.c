#include "engine/certify.h"

#include "engine/bounds.h"
#include "prover/certificate.h"
#include "prover/quiet_wins.h"
#include "rules/symmetry.h"

typedef struct {
    ttt_engine *engine;
    ttt_plan *plan;
    uint64_t most_nodes;
} commission;

/* Who has his way if the attacker's win is put to the prover, or TTT_NOBODY. */
static int ask_for_hero(const commission *job, const game_board *board, uint64_t nodes, int *move) {
    ttt_engine *engine = job->engine;
    const question question = {board, job->plan->attacker, NO_HORIZON, &engine->masks};
    ttt_budget_slice(&engine->budget, 1, nodes);
    const verdict verdict =
        ttt_prove(engine->prover, &engine->table, &engine->budget, question, move);
    if (verdict == UNDECIDED)
        return TTT_NOBODY;
    return verdict == ATTACKER_WINS ? question.attacker : opponent_of(question.attacker);
}

/* The win may be one that only the other searches can find. */
static int search_for_win(ttt_engine *engine, const game_board *board) {
    bounds known = ttt_first_bounds(board);
    known.low = larger(known.low, 0);
    ttt_prove_outcome(engine, board, &known, 1);
    return known.low > 0 ? known.move : NO_CELL;
}

static int advise(void *context, const game_board *board, bool without_search) {
    const commission *job = context;
    const bool must_win = job->plan->hero == job->plan->attacker;
    int move = NO_CELL;
    const int hero = ask_for_hero(job, board, without_search || must_win ? 1 : ANY_NODES, &move);
    if (hero || without_search || !must_win)
        return hero == job->plan->hero ? move : NO_CELL;
    return search_for_win(job->engine, board);
}

/* The shortest win by threats halves a proof, beside the first that the search came upon. */
static int advise_on_open_board(void *context, const game_board *board, bool without_search) {
    enum { VCT_NODES = 3000 };
    ttt_engine *engine = ((const commission *)context)->engine;
    ttt_budget_slice(&engine->budget, 1, VCT_NODES);
    ttt_position_load(&engine->searcher.position, board);
    const forced_win shortest = ttt_vct_win(&engine->searcher, true, ANY_FOUR | ANY_THREE);
    const int move = shortest.plies ? shortest.move : ttt_known_winning_move(&engine->table, board);
    return move != NO_CELL || without_search ? move : search_for_win(engine, board);
}

/* Most of the work goes to the one question, unless the board is open. The rest lets the other
 * searches find a win. */
static int find_hero(const commission *job, const game_board *board) {
    const int attacker = job->plan->attacker;
    budget *budget = &job->engine->budget;
    bounds known = ttt_first_bounds(board);
    for (uint64_t nodes = FIRST_ROUND_NODES;; nodes *= 2) {
        const int least = attacker == board->turn ? known.low : -known.high;
        const int most = attacker == board->turn ? known.high : -known.low;
        if (least > 0 || most <= 0)
            return least > 0 ? attacker : opponent_of(attacker);
        if (budget->all_over || budget->nodes >= job->most_nodes)
            return TTT_NOBODY;
        const bool is_open = is_open_board(job->engine, board);
        int move, hero = ask_for_hero(job, board, is_open ? nodes / 64 : nodes, &move);
        if (hero)
            return hero;
        ttt_narrow_bounds(job->engine, board, &known, 1, is_open ? nodes : nodes / 16);
    }
}

static void certify_task(ttt_engine *engine, const game_board *board, void *context) {
    commission *job = context;
    job->engine = engine;
    if (!job->plan->hero)
        job->plan->hero = find_hero(job, board);
    if (!job->plan->hero)
        return;
    const bool is_open_win = job->plan->hero == job->plan->attacker && is_open_board(engine, board);
    const adviser adviser = {is_open_win ? advise_on_open_board : advise, job, &engine->budget,
                             engine->table.capacity * sizeof(bucket)};
    (fits_64_bits(board->game) ? ttt_write_plan_64 : ttt_write_plan_448)(board, adviser, job->plan);
}

ttt_error ttt_certify(ttt_engine *engine, const ttt_board *given, const ttt_limits *limits,
                      uint64_t most_nodes, ttt_plan *plan) {
    game_board board;
    ttt_error error = ttt_read_unfinished(given, &board);
    if (error)
        return error;
    assert(marks_never_hurt(board.game));
    commission job = {engine, plan, most_nodes};
    error = ttt_engine_run(engine, &board, limits, certify_task, &job);
    return plan->text.out_of_memory ? TTT_ERR_MEMORY : error;
}

ttt_error ttt_split(const ttt_board *given, int attacker, ttt_cell_list *moves, ttt_text *mirrors) {
    game_board board;
    ttt_error error = ttt_read_unfinished(given, &board);
    if (error)
        return error;
    move_list ranked;
    int16_t twin[TTT_MAX_CELLS];
    bool listed[TTT_MAX_CELLS] = {0};
    ttt_rank_cells(&board, attacker, &ranked);
    ttt_twin_cells(&board, twin);
    moves->count = 0;
    for (int i = 0; i < ranked.count; i++) {
        const int16_t cell = ranked.moves[i].cell;
        listed[cell] = twin[cell] == cell;
        if (listed[cell])
            moves->cells[moves->count++] = cell;
    }
    ttt_write_mirrors(mirrors, &board, listed);
    return mirrors->out_of_memory ? TTT_ERR_MEMORY : TTT_OK;
}
