/* Prints what signature.py prints, from the C library. Usage: signature < calls.txt */
#include <inttypes.h>
#include <string.h>

#include "../c/expect.h"
#include "fastttt.h"

static const char *const outcomes[] = {"-1", "loss", "draw", "win"};

static int rules_named(const char *name) {
    if (strcmp(name, "plain") == 0)
        return TTT_PLAIN;
    return strcmp(name, "ultimate") == 0 ? TTT_ULTIMATE : TTT_ULTIMATE_MAJORITY;
}

static void answer(ttt_engine *engine, const char *call, const ttt_board *board,
                   const ttt_limits *limits) {
    if (strcmp(call, "best_move") == 0) {
        int cell;
        EXPECT(ttt_best_move(engine, board, limits, &cell) == TTT_OK);
        printf("move=%d\n", cell);
    } else if (strcmp(call, "solve") == 0) {
        ttt_solution found;
        EXPECT(ttt_solve(engine, board, limits, &found) == TTT_OK);
        printf("outcome=%s move=%d nodes=%" PRIu64 "\n", outcomes[found.outcome], found.move,
               found.nodes);
    } else {
        ttt_analysis found;
        EXPECT(ttt_analyze(engine, board, limits, &found) == TTT_OK);
        int64_t scores = 0;
        for (int i = 0; i < found.move_count; i++)
            scores += (int64_t)found.moves[i].score * (found.moves[i].cell + 1);
        printf("outcome=%s move=%d plies=%d scores=%" PRId64 " nodes=%" PRIu64 "\n",
               outcomes[found.outcome], found.best_move, found.plies, scores, found.nodes);
    }
}

int main(void) {
    ttt_engine *engine;
    EXPECT(ttt_engine_new(&engine, 1 << 18) == TTT_OK);
    char call[16], rules[32], player, notation[512];
    ttt_limits limits = {0};
    int k;
    while (scanf("%15s %" SCNu64 " %31s %d %c %511s", call, &limits.nodes, rules, &k, &player,
                 notation) == 6) {
        ttt_board board;
        EXPECT(ttt_board_parse_under(rules_named(rules), &board, notation, k,
                                     player == 'X' ? TTT_X : TTT_O) == TTT_OK);
        printf("%s %dx%d k=%d ", call, board.rows, board.cols, k);
        answer(engine, call, &board, &limits);
    }
    ttt_engine_free(engine);
    return EXIT_SUCCESS;
}
