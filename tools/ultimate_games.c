/* Writes samples from games of Ultimate that the search plays against itself, for fit_ultimate.py.
 *
 *     ultimate_games GAMES NODES SEED >samples */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/heuristic.h"
#include "search/entries.h"
#include "search/ultimate_search.h"

enum { LONGEST_OPENING = 8, PLIES_PER_SLIP = 24, GAMES_PER_GREEDY = 4, LONGEST_GREED = 40 };

/* How much of a position's value comes from what followed, rather than from its own search. */
static const double HINDSIGHT = 0.8;

typedef struct {
    uint32_t features[2][PLACES]; /* the side to move's first */
    uint16_t moves[PLACES];
    uint8_t turn_feature, best_square;
    float value; /* the expected score */
} sample;

static sample describe(const ultimate_node *node, rated_move best) {
    sample made = {.turn_feature = (uint8_t)turn_feature(&node->at),
                   .best_square = (uint8_t)square_of(best.cell),
                   .value = (float)(1 / (1 + exp(-(double)best.score / SCORE_PER_LOGIT)))};
    for (int board = 0; board < PLACES; board++) {
        for (int half = 0; half < 2; half++)
            made.features[half][board] =
                node->features[board] >> SIDE_BITS * (half ^ node->at.side) & ~(~0u << SIDE_BITS);
        if (node->at.playable >> board & 1)
            made.moves[board] = (uint16_t)safe_places(&node->at, board);
    }
    return made;
}

/* A few random moves open each game, and now and then one interrupts it. In some games a side
 * starts by the rule of thumb, as people do. Such slips say nothing of the position before. */
static void play_game(searcher *self, int rules, uint64_t nodes, uint64_t *random) {
    game_board board = {.game = {PLACES, PLACES, 3, (uint8_t)rules}};
    sample samples[SQUARES];
    bool slipped[SQUARES];
    const int greedy = random_below(random, 2 * GAMES_PER_GREEDY) + TTT_X; /* most are no player */
    const int greed = random_below(random, LONGEST_GREED);
    int plies = 0;
    ttt_judge(&board, TTT_X);
    ttt_table_clear(self->table);
    for (const int opening = random_below(random, LONGEST_OPENING) + 1; !board.is_over; plies++) {
        move_list list;
        ttt_ultimate_moves(self, &board, &list);
        ttt_budget_start(self->budget, &(ttt_limits){.nodes = nodes}, NULL);
        ttt_ultimate_search(self, &board, &list, SQUARES, false);
        const ultimate_node *root = ttt_ultimate_root(&self->ultimate, &board);
        if (has_line_to_make(&root->at)) /* the network is never asked about these */
            break;
        samples[plies] = describe(root, list.moves[0]);
        const bool slips = plies < opening || !random_below(random, PLIES_PER_SLIP);
        int cell = list.moves[slips ? random_below(random, list.count) : 0].cell;
        if (!slips && board.turn == greedy && plies < greed)
            cell = ttt_rule_of_thumb(&board);
        slipped[plies] = cell != list.moves[0].cell;
        ttt_play(&board, cell);
    }
    for (int ply = plies - 2; ply >= 0; ply--)
        if (!slipped[ply])
            samples[ply].value +=
                (float)(HINDSIGHT * (1 - samples[ply + 1].value - samples[ply].value));
    fwrite(samples, sizeof *samples, (size_t)plies, stdout);
}

int main(int argc, char **argv) {
    static table table;
    static budget budget;
    static searcher searcher = {.table = &table, .budget = &budget};
    if (argc != 4 || !ttt_table_init(&table, 1 << 18))
        return 2;
    uint64_t random = scramble(strtoull(argv[3], NULL, 10));
    for (int games = atoi(argv[1]); games > 0; games--)
        play_game(&searcher, games % 3 ? TTT_ULTIMATE_MAJORITY : TTT_ULTIMATE,
                  strtoull(argv[2], NULL, 10), &random);
    return 0;
}
