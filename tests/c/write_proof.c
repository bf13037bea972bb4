/* Prints the proof that an empty board is a draw, if the prover thinks so: write_proof BOARD K
 * tests/proof/test_proof.py builds it with a prover that is broken on purpose. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/certify.h"

int main(int count, char **arguments) {
    ttt_board board;
    if (count != 3 || ttt_board_parse(&board, arguments[1], atoi(arguments[2]), TTT_X))
        return 2;
    printf("{\"format\": \"fastttt-proof\", \"version\": 1, \"board\": \"%s\", \"k\": %d, "
           "\"rules\": \"plain\", \"turn\": \"X\", \"outcome\": \"draw\"}\n",
           arguments[1], board.k);
    for (int attacker = TTT_X; attacker <= TTT_O; attacker++) {
        ttt_plan plan = {.attacker = attacker};
        if (ttt_certify(NULL, &board, NULL, UINT64_MAX, &plan) || plan.state != TTT_PLAN_WRITTEN ||
            plan.hero == attacker)
            return 1;
        printf("%s%.*s", attacker == TTT_X ? "- -" : "-", (int)plan.text.length, plan.text.bytes);
        ttt_text_free(&plan.text);
    }
    return 0;
}
