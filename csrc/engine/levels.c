/* Players of different skill. Each may notice a win, then a threat, and may then
 * think; failing all that it makes a casual move. Last, it may check that the move
 * does not lose in short order. */
#include "engine/levels.h"

#include "base/random.h"
#include "engine/choice.h"
#include "engine/heuristic.h"
#include "search/negamax.h"

typedef struct {
    int wins, blocks, checks, thinks; /* how often, in a hundred */
    int depth;                        /* how far it looks when it thinks; in a table, to the end */
    int choices; /* a casual move is one of so many with the best line scores */
} skill;

/* Up to here a casual move is any free cell. The line scores alone play so well on a small board
 * that the upper levels would hardly ever lose. */
enum { MOST_CELLS_OF_SMALL_BOARD = 49 };

static bool is_large(game game) { return cell_count(game) > MOST_CELLS_OF_SMALL_BOARD; }

/* The dial has a notch at each tenth. docs/levels.md has these tables too. */
enum { NOTCHES = 11, ANY = TTT_MAX_CELLS, NODES_AT_NO_DEPTH = 200 };

static const skill SMALL_SKILLS[NOTCHES] = {
    {0, 0, 0, 0, 0, ANY},        {25, 15, 0, 0, 0, ANY},       {50, 30, 0, 0, 0, ANY},
    {75, 50, 0, 0, 0, ANY},      {90, 65, 0, 20, 1, ANY},      {100, 80, 0, 40, 2, ANY},
    {100, 90, 30, 55, 2, ANY},   {100, 100, 100, 75, 3, ANY},  {100, 100, 100, 85, 5, ANY},
    {100, 100, 100, 94, 8, ANY}, {100, 100, 100, 100, 0, ANY},
};

/* A long game adds up small differences in skill, so the low notches lie closer together here. */
static const skill LARGE_SKILLS[NOTCHES] = {
    {0, 0, 0, 0, 0, ANY},      {5, 3, 0, 2, 1, ANY},       {22, 12, 0, 6, 1, 220},
    {45, 35, 0, 9, 1, 85},     {80, 75, 0, 15, 1, 45},     {100, 100, 15, 24, 2, 28},
    {100, 100, 55, 42, 2, 12}, {100, 100, 100, 65, 3, 6},  {100, 100, 100, 84, 4, 3},
    {100, 100, 100, 96, 8, 2}, {100, 100, 100, 100, 0, 1},
};

/* Ultimate has few moves to choose among, and its games are seldom decided by a missed line. */
static const skill ULTIMATE_SKILLS[NOTCHES] = {
    {0, 0, 0, 0, 0, ANY},      {30, 20, 0, 6, 1, 7},       {60, 40, 0, 12, 1, 5},
    {90, 70, 0, 20, 1, 4},     {100, 90, 0, 30, 1, 3},     {100, 100, 15, 44, 2, 3},
    {100, 100, 55, 58, 2, 2},  {100, 100, 100, 74, 3, 2},  {100, 100, 100, 87, 5, 2},
    {100, 100, 100, 96, 8, 2}, {100, 100, 100, 100, 0, 1},
};

static const skill *skills_for(game game) {
    return traits_of(game).ultimate ? ULTIMATE_SKILLS
           : is_large(game)         ? LARGE_SKILLS
                                    : SMALL_SKILLS;
}

/* Between two notches, each move is made at one of them. */
static const skill *draw_skill(const skill *notches, double level, uint64_t *random) {
    const int thousandths = (int)(level * 1000 + 0.5), beyond = thousandths % 100;
    return &notches[thousandths / 100 + (beyond && random_below(random, 100) < beyond)];
}

static bool is_perfect(const skill *skill) { return skill->thinks == 100; }

/* A check looks for a loss within so many plies, the move included. */
enum { CHECKED_PLIES = 4 };

static bool will_check(const skill *skill, uint64_t *random) {
    return skill->checks == 100 || (skill->checks && random_below(random, 100) < skill->checks);
}

/* Keeps them all if none is safe. */
static unsigned safe_small_cells(small_position at, unsigned cells) {
    unsigned safe = 0;
    for (unsigned rest = cells; rest; rest &= rest - 1) {
        const unsigned move = 1u << lowest_bit(rest);
        const small_position child = {at.table, at.waiter, at.mover | move};
        safe |= small_entry(child)->score < win_in(CHECKED_PLIES - 1) ? move : 0;
    }
    return safe ? safe : cells;
}

typedef enum { TAKE_WIN, BLOCK, THINK, PLAY_CASUALLY } intent;

static intent decide(const skill *skill, bool can_win, bool must_block, uint64_t *random) {
    if (can_win && random_below(random, 100) < skill->wins)
        return TAKE_WIN;
    if (must_block && random_below(random, 100) < skill->blocks)
        return BLOCK;
    return random_below(random, 100) < skill->thinks ? THINK : PLAY_CASUALLY;
}

int ttt_small_choose(small_position at, double level, uint64_t *random) {
    const skill *skill = draw_skill(SMALL_SKILLS, level, random);

    const unsigned sees =
        skill->wins ? CELL_SETS - 1 : 0; /* a blind player draws no dice for them */
    const unsigned options[] = {[TAKE_WIN] = small_gaps(at, at.mover) & sees,
                                [BLOCK] = small_gaps(at, at.waiter) & sees,
                                [THINK] = small_entry(at)->perfect,
                                [PLAY_CASUALLY] = small_free(at)};
    const intent intent = decide(skill, options[TAKE_WIN], options[BLOCK], random);
    unsigned cells = options[intent];
    if (intent == PLAY_CASUALLY && will_check(skill, random))
        cells = safe_small_cells(at, cells);
    for (int skipped = random_below(random, count_bits(cells)); skipped > 0; skipped--)
        cells &= cells - 1;
    return lowest_bit(cells);
}

/* The marks join the seed, so that one seed for a whole game does not repeat one luck. */
static inline uint64_t seed_with_marks(uint64_t seed, game game, const uint8_t *cells) {
    for (int cell = 0; cell < cell_count(game); cell++)
        seed = scramble(seed + cells[cell]);
    return seed;
}

int ttt_small_dial_move(const game_board *board, double level, uint64_t seed) {
    if (!marks_never_hurt(board->game))
        return -1;
    seed = seed_with_marks(seed, board->game, board->cells);
    return ttt_small_choose(small_of(tablebase_of(board->game), board), level, &seed);
}

typedef struct {
    skill skill;
    uint64_t random;
    bool insists;
    int *cell;
} level_request;

static int casual_move(const game_board *board, move_list *shuffled, int choices,
                       uint64_t *random) {
    rated_move *moves = shuffled->moves;
    if (choices >= shuffled->count)
        return moves[0].cell;
    int64_t scores[TTT_MAX_CELLS];
    ttt_line_scores(board, scores);
    const int place = random_below(random, choices);
    for (int ranked = 0; ranked <= place; ranked++) {
        int top = ranked;
        for (int i = ranked + 1; i < shuffled->count; i++)
            if (scores[moves[i].cell] > scores[moves[top].cell])
                top = i;
        const rated_move best = moves[top];
        moves[top] = moves[ranked];
        moves[ranked] = best;
    }
    return moves[place].cell;
}

static int thought_move(ttt_engine *engine, const game_board *board, move_list *shuffled,
                        const skill *skill, bool insists) {
    if (is_table(board->game)) {
        const unsigned perfect = tablebase_probe(tablebase_of(board->game), board)->perfect;
        const rated_move *move = shuffled->moves;
        while (!(perfect >> move->cell & 1))
            move++;
        return move->cell;
    }
    if (is_perfect(skill))
        return ttt_choose_best(engine, board, shuffled, insists);
    sort_moves(shuffled);
    /* Some rules have far wider trees than others, and a level should be as quick under all. */
    ttt_budget_slice(&engine->budget, 1, (uint64_t)NODES_AT_NO_DEPTH << skill->depth);
    estimate_moves(engine, board, shuffled, skill->depth, false);
    return shuffled->moves[0].cell;
}

/* Wins, and then blocks, lead the moves as list_moves ranks them. */
static void list_wins(const game_board *board, const move_list *ranked, int player,
                      ttt_cell_list *wins) {
    wins->count = 0;
    for (int i = 0; i < ranked->count; i++) {
        const int16_t cell = ranked->moves[i].cell;
        if (wins_on(board, cell, player))
            wins->cells[wins->count++] = cell;
        else if (!wins_on(board, cell, opponent_of(player)))
            return;
    }
}

/* Keeps them if there is no other move. */
static void drop_blunders(const game_board *board, move_list *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (!ttt_is_blunder(board, list->moves[i].cell))
            list->moves[kept++] = list->moves[i];
    list->count = kept ? kept : list->count;
}

static bool loses_shortly(ttt_engine *engine, const game_board *board, int cell) {
    if (is_table(board->game))
        return tablebase_move_score(tablebase_of(board->game), board, cell) <=
               loss_in(CHECKED_PLIES);
    game_board child;
    play_on_copy(&child, board, cell);
    return ttt_wins_within(engine, &child, child.turn, CHECKED_PLIES - 1) == ATTACKER_WINS;
}

/* If the chosen move loses shortly, leaves only those that do not. False if no change is due. */
static bool keep_answers(ttt_engine *engine, const game_board *board, int chosen, move_list *list) {
    const budget callers = ttt_suspend_limits(engine, 0);
    int kept = 0;
    if (loses_shortly(engine, board, chosen))
        for (int i = 0; i < list->count; i++)
            if (!loses_shortly(engine, board, list->moves[i].cell))
                list->moves[kept++] = list->moves[i];
    engine->budget = callers;
    list->count = kept ? kept : list->count;
    return kept;
}

static void choose_task(ttt_engine *engine, const game_board *board, void *context) {
    level_request *request = context;
    const skill *skill = &request->skill;
    move_list moves;
    list_moves(engine, board, &moves);
    ttt_cell_list wins, blocks;
    list_wins(board, &moves, board->turn, &wins);
    list_wins(board, &moves, opponent_of(board->turn), &blocks);
    for (int i = moves.count - 1; i > 0; i--) {
        int other = random_below(&request->random, i + 1);
        rated_move swapped = moves.moves[i];
        moves.moves[i] = moves.moves[other];
        moves.moves[other] = swapped;
    }
    intent intent =
        decide(skill, wins.count, blocks.count && needs_blocks(board->game), &request->random);
    if (intent == THINK) {
        *request->cell = thought_move(engine, board, &moves, skill, request->insists);
    } else if (intent == PLAY_CASUALLY) {
        /* One's own line is seen as readily as a win, and the other side's as a threat. */
        int sees = traits_of(board->game).line_loses ? skill->wins : skill->blocks;
        if (!marks_never_hurt(board->game) && random_below(&request->random, 100) < sees)
            drop_blunders(board, &moves);
        *request->cell = casual_move(board, &moves, skill->choices, &request->random);
    } else {
        const ttt_cell_list *cells = intent == BLOCK ? &blocks : &wins;
        *request->cell = cells->cells[random_below(&request->random, cells->count)];
    }
    if (will_check(skill, &request->random) &&
        keep_answers(engine, board, *request->cell, &moves)) {
        if (intent == THINK)
            ttt_estimate_briefly(engine, board, &moves, MAX_DEPTH, false);
        *request->cell = intent == THINK
                             ? moves.moves[0].cell
                             : casual_move(board, &moves, skill->choices, &request->random);
    }
    engine->chosen = *request->cell;
}

ttt_error ttt_find_dial_move(ttt_engine *engine, const ttt_board *given, double level,
                             uint64_t seed, const ttt_limits *limits, bool insists, int *cell) {
    if (!cell || !(level >= 0 && level <= 1) || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    game_board board;
    ttt_error error = ttt_read_unfinished(given, &board);
    if (error)
        return error;
    if (is_table(board.game) && !tablebase_of(board.game))
        return TTT_ERR_MEMORY;
    if (is_table(board.game) && marks_never_hurt(board.game)) {
        *cell = ttt_small_dial_move(&board, level, seed);
        return TTT_OK;
    }
    level_request request = {
        .random = seed_with_marks(seed, board.game, board.cells), .insists = insists, .cell = cell};
    request.skill = *draw_skill(skills_for(board.game), level, &request.random);
    /* What earlier searches left would make a lower level stronger, and a seed's moves differ. */
    return (is_perfect(&request.skill) ? ttt_engine_run : ttt_engine_run_aside)(
        engine, &board, or_one_second(limits), choose_task, &request);
}

ttt_error ttt_dial_move(ttt_engine *engine, const ttt_board *board, double level, uint64_t seed,
                        const ttt_limits *limits, int *cell) {
    return ttt_find_dial_move(engine, board, level, seed, limits, !limits, cell);
}

ttt_error ttt_choose_move(ttt_engine *engine, const ttt_board *board, int level, uint64_t seed,
                          const ttt_limits *limits, int *cell) {
    static const double ON_THE_DIAL[] = {0, 0.3, 0.5, 0.7, 1};
    if (level < TTT_LEVEL_RANDOM || level > TTT_LEVEL_PERFECT)
        return TTT_ERR_ARGUMENT;
    return ttt_dial_move(engine, board, ON_THE_DIAL[level], seed, limits, cell);
}
