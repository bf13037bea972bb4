/* Prints every move on a board with its outcome and reason, best first.
 *
 *     cc hints.c $(pkg-config --cflags --libs fastttt) -o hints
 *     ./hints XO./.X./...
 */
#include <fastttt.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const outcomes[] = {
    [TTT_UNKNOWN] = "unknown", [TTT_LOSS] = "loss", [TTT_DRAW] = "draw", [TTT_WIN] = "win"};

static const char *const reasons[] = {
    [TTT_REASON_WIN] = "completes a line",  [TTT_REASON_BLOCK] = "blocks a line",
    [TTT_REASON_FORK] = "makes a fork",     [TTT_REASON_BLOCK_FORK] = "blocks a fork",
    [TTT_REASON_THREAT] = "makes a threat", [TTT_REASON_QUIET] = "quiet"};

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: hints BOARD [K]\n", stderr);
        return EXIT_FAILURE;
    }
    ttt_board board;
    ttt_analysis analysis;
    ttt_limits limits = {.seconds = 0.5};
    ttt_error error = ttt_board_parse(&board, argv[1], argc > 2 ? atoi(argv[2]) : 0, TTT_NOBODY);
    if (!error)
        error = ttt_analyze(NULL, &board, &limits, &analysis);
    if (error) {
        fprintf(stderr, "hints: %s\n", ttt_strerror((int)error));
        return EXIT_FAILURE;
    }

    printf("%c to move: %s\n", board.turn == TTT_X ? 'X' : 'O', outcomes[analysis.outcome]);
    for (int i = 0; i < analysis.move_count; i++) {
        const ttt_move_analysis *move = &analysis.moves[i];
        printf("cell %d: %s", move->cell, outcomes[move->outcome]);
        if (move->plies > 0)
            printf(" in %d", move->plies);
        printf(", %s\n", reasons[move->reason]);
    }
    return EXIT_SUCCESS;
}
