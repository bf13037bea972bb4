/* Plays the engine against itself, and writes the turns that the weights are fitted to.
 *
 *     self_play KIND GAMES NODES SEED > games.bin
 *
 * KIND is "even" or "lopsided". Even play on a small board or with a long line ends in draws, which
 * teach nothing. So lopsided games are played there, in which O wastes moves until it is behind. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "engine/engine.h"
#include "search/negamax.h"
#include "turns.h"

enum { LONGEST_GAME = 100, RANDOM_MARKS = 4, SLIPS_IN_100 = 12, CLEAR_LEAD = 400 };
enum { WASTED_IN_100 = 40, SLIGHT_LEAD = 100 };

typedef struct {
    bool is_lopsided;
    uint64_t random;
    turn turn;
} progress;

static void take_turn(ttt_engine *engine, const game_board *board, void *context) {
    progress *game = context;
    turn *turn = &game->turn;
    const position *position = &engine->searcher.position;
    move_list moves;
    list_moves(engine, board, &moves);
    turn->played = moves.moves[0].cell;
    turn->best = -1;
    if (own_threats(position) & (MAKES_LINE | MAKES_FORK) || enemy_threats(position) & MAKES_LINE)
        return;
    const int choices = smaller(moves.count, turn->marks < RANDOM_MARKS ? 40 : 12);
    const int16_t slip = moves.moves[random_below(&game->random, choices)].cell;
    if (turn->marks < RANDOM_MARKS) {
        turn->played = turn->marks ? slip : (int16_t)random_below(&game->random, position->cells);
        return;
    }
    estimate_moves(engine, board, &moves, MAX_DEPTH, false);
    turn->best = moves.moves[0].cell;
    turn->score = moves.moves[0].score;
    turn->played = turn->best;
    if (enemy_threats(position) & MAKES_FORK)
        return;
    const int roll = random_below(&game->random, 100);
    if (game->is_lopsided && board->turn == TTT_O && turn->score > -SLIGHT_LEAD) {
        if (roll < WASTED_IN_100)
            turn->played = moves.moves[random_below(&game->random, moves.count)].cell;
    } else if (roll < (turn->score > CLEAR_LEAD ? 3 : 1) * SLIPS_IN_100) {
        turn->played = slip; /* a search meets far more poor moves than a good game does */
    }
}

/* Mostly k = 6, and else 9 by 9 with k = 5. */
static game pick_lopsided_game(uint64_t *random) {
    const bool is_small = random_below(random, 4) == 0;
    const uint8_t side = (uint8_t)(is_small ? 9 : 13 + random_below(random, 7));
    return (game){side, side, is_small ? 5 : 6, TTT_PLAIN};
}

/* Mostly 15 by 15 with k = 5. */
static game pick_even_game(uint64_t *random) {
    const int kind = random_below(random, 32);
    const int side = kind < 25 ? 15 : kind < 27 ? 9 : 10 + random_below(random, 10);
    return (game){(uint8_t)side, (uint8_t)side, kind < 30 ? 5 : 6, TTT_PLAIN};
}

int main(int argc, char **argv) {
    ttt_engine *engine;
    if (argc != 5 || (strcmp(argv[1], "even") && strcmp(argv[1], "lopsided")) ||
        ttt_engine_new(&engine, 16 << 20)) {
        fputs("usage: self_play even|lopsided GAMES NODES SEED > games.bin\n", stderr);
        return 2;
    }
    const ttt_limits limits = {.nodes = strtoull(argv[3], NULL, 10)};
    progress game = {.is_lopsided = !strcmp(argv[1], "lopsided"),
                     .random = scramble(strtoull(argv[4], NULL, 10))};
    for (int games = atoi(argv[2]); games > 0; games--) {
        game_board board = {(game.is_lopsided ? pick_lopsided_game : pick_even_game)(&game.random),
                            .turn = TTT_X};
        game.turn = (turn){.side = board.game.rows, .k = board.game.k};
        const int longest = smaller(LONGEST_GAME, cell_count(board.game) * 3 / 4);
        for (bool won = false; !won && game.turn.marks < longest; game.turn.marks++) {
            ttt_engine_run(engine, &board, &limits, take_turn, &game);
            fwrite(&game.turn, sizeof game.turn, 1, stdout);
            won = winner_after(&board, game.turn.played);
            place(&board, game.turn.played);
        }
    }
    ttt_engine_free(engine);
    return 0;
}
