/* Players of different skill. Each may notice a win, then a threat, and may then
 * think; failing all that it makes a casual move. */
#include "levels.h"

#include "choice.h"
#include "heuristic.h"
#include "random.h"
#include "search.h"

typedef struct {
    int wins, blocks, thinks; /* how often, in a hundred */
    int depth;                /* how far it looks when it thinks; on 3 by 3, to the end */
    int choices; /* on a large board, a casual move is one of so many with the best line scores */
} skill;

/* Up to here a casual move is any free cell. The line scores alone play so well on a small board
 * that the upper levels would hardly ever lose. */
enum { MOST_CELLS_OF_SMALL_BOARD = 49 };

static const skill SKILLS[] = {
    [TTT_LEVEL_RANDOM] = {0, 0, 0, 0, TTT_MAX_CELLS}, [TTT_LEVEL_EASY] = {75, 50, 0, 0, 8},
    [TTT_LEVEL_MEDIUM] = {100, 80, 40, 2, 4},         [TTT_LEVEL_HARD] = {100, 100, 85, 4, 2},
    [TTT_LEVEL_PERFECT] = {100, 100, 100, 0, 0},
};

typedef enum { TAKE_WIN, BLOCK, THINK, PLAY_CASUALLY } intent;

static intent decide(int level, bool can_win, bool must_block, uint64_t *random) {
    const skill *skill = &SKILLS[level];
    if (can_win && random_below(random, 100) < skill->wins)
        return TAKE_WIN;
    if (must_block && random_below(random, 100) < skill->blocks)
        return BLOCK;
    return random_below(random, 100) < skill->thinks ? THINK : PLAY_CASUALLY;
}

int ttt_classic_choose(const classic_table *table, unsigned mover, unsigned waiter, int level,
                       uint64_t *random) {
    unsigned options[] = {[PLAY_CASUALLY] = CLASSIC_FULL & ~(mover | waiter)};
    options[THINK] = table->answers[classic_index(table, mover, waiter)].perfect;
    for (unsigned free = options[PLAY_CASUALLY]; free && level; free &= free - 1) {
        unsigned move = 1u << lowest_bit(free);
        options[TAKE_WIN] |= table->has_line[mover | move] ? move : 0;
        options[BLOCK] |= table->has_line[waiter | move] ? move : 0;
    }
    unsigned cells = options[decide(level, options[TAKE_WIN], options[BLOCK], random)];
    for (int skipped = random_below(random, count_bits(cells)); skipped > 0; skipped--)
        cells &= cells - 1;
    return lowest_bit(cells);
}

typedef struct {
    int level;
    uint64_t random;
    int *cell;
} request;

static int casual_move(const ttt_board *board, move_list *shuffled, int choices, uint64_t *random) {
    rated_move *moves = shuffled->moves;
    if (cell_count(board) <= MOST_CELLS_OF_SMALL_BOARD || choices >= shuffled->count)
        return moves[0].cell;
    uint64_t scores[TTT_MAX_CELLS];
    ttt_line_scores(board, scores);
    int place = random_below(random, choices), best = 0;
    for (int ranked = 0; ranked <= place; ranked++) {
        int top = ranked;
        for (int i = ranked + 1; i < shuffled->count; i++)
            if (scores[moves[i].cell] > scores[moves[top].cell])
                top = i;
        best = moves[top].cell;
        moves[top] = moves[ranked];
    }
    return best;
}

static int thought_move(ttt_engine *engine, const ttt_board *board, move_list *shuffled,
                        int level) {
    if (level == TTT_LEVEL_PERFECT)
        return ttt_choose_best(engine, board, shuffled);
    /* What earlier searches left would make it stronger, and a seed's moves differ. */
    ttt_table_clear(&engine->table);
    sort_moves(shuffled);
    ttt_search(engine, board, shuffled, SKILLS[level].depth, false);
    return shuffled->moves[0].cell;
}

static void choose_task(ttt_engine *engine, const ttt_board *board, void *context) {
    request *request = context;
    const position *position = &engine->position;
    move_list moves;
    ttt_list_moves(engine, board, &moves);
    for (int i = moves.count - 1; i > 0; i--) {
        int other = random_below(&request->random, i + 1);
        rated_move swapped = moves.moves[i];
        moves.moves[i] = moves.moves[other];
        moves.moves[other] = swapped;
    }
    intent intent = decide(request->level, own_threats(position) & MAKES_LINE,
                           enemy_threats(position) & MAKES_LINE, &request->random);
    if (intent == THINK) {
        *request->cell = thought_move(engine, board, &moves, request->level);
    } else if (intent == PLAY_CASUALLY) {
        *request->cell =
            casual_move(board, &moves, SKILLS[request->level].choices, &request->random);
    } else {
        moves.count = 0;
        ttt_add_threats(position, position->side ^ (intent == BLOCK), MAKES_LINE, &moves);
        *request->cell = moves.moves[random_below(&request->random, moves.count)].cell;
    }
}

ttt_error ttt_choose_move(ttt_engine *engine, const ttt_board *board, int level, uint64_t seed,
                          const ttt_limits *limits, int *cell) {
    if (!cell || level < TTT_LEVEL_RANDOM || level > TTT_LEVEL_PERFECT || !limits_are_valid(limits))
        return TTT_ERR_ARGUMENT;
    ttt_error error = ttt_check_unfinished(board);
    if (error)
        return error;
    /* The marks join the seed, so that one seed for a whole game does not repeat one luck. */
    request request = {level, seed, cell};
    for (int i = 0; i < cell_count(board); i++)
        request.random = scramble(request.random + board->cells[i]);
    if (!is_classic(board))
        return ttt_engine_run(engine, board, or_one_second(limits), choose_task, &request);
    const classic_table *table = ttt_classic();
    if (!table)
        return TTT_ERR_MEMORY;
    *cell =
        ttt_classic_choose(table, classic_marks(board, board->turn),
                           classic_marks(board, opponent_of(board->turn)), level, &request.random);
    return TTT_OK;
}
