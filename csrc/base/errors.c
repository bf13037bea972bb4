#include "fastttt.h"

const char *ttt_strerror(int error) {
    static const char *const messages[] = {
        [TTT_OK] = "no error",
        [TTT_ERR_ARGUMENT] = "an argument is NULL or out of range",
        [TTT_ERR_SIZE] = "a board is a rectangle of 1 to 20 rows and 1 to 20 columns",
        [TTT_ERR_K] = "k must be from 2 to the longer side",
        [TTT_ERR_K_NEEDED] = "a board with a side below 3 needs k",
        [TTT_ERR_MARK] = "a cell is not X, O or empty",
        [TTT_ERR_COUNTS] = "one side is two or more marks ahead; name the player to move",
        [TTT_ERR_TWO_WINNERS] = "both sides have a line",
        [TTT_ERR_SEPARATE_LINES] = "no single move completes all the winner's lines",
        [TTT_ERR_WINNER_BEHIND] = "the winner has fewer marks than the loser",
        [TTT_ERR_CELL] = "the cell is off the board",
        [TTT_ERR_OCCUPIED] = "the cell is taken",
        [TTT_ERR_GAME_OVER] = "the game is over",
        [TTT_ERR_MEMORY] = "out of memory",
        [TTT_ERR_BUSY] = "the engine is in another search",
        [TTT_ERR_STOPPED] = "stopped before the count was whole",
        [TTT_ERR_RULES] = "the rules are unknown, or not served by this call",
        [TTT_ERR_CUBE_SIZE] = "a cube is 9 rows of 3 with k = 3, or 16 rows of 4 with k = 4",
        [TTT_ERR_TORUS_K] = "on a torus, k must be from 2 to the shorter side",
        [TTT_ERR_FLOATING] = "a mark cannot float above a free cell under gravity",
        [TTT_ERR_UPSIDE_DOWN] =
            "the marks float because the board is upside down: row 0 is the top",
        [TTT_ERR_BURIED_LINE] = "marks lie on top of the line, so play went on after it was made",
        [TTT_ERR_FORBIDDEN] = "the rules do not allow a move on that cell now",
        [TTT_ERR_ONE_SIZE] = "ultimate is 9 by 9 and vanishing is 3 by 3, both with k = 3",
        [TTT_ERR_STATE_NEEDED] =
            "the marks leave the active small board, or their own order, in doubt",
        [TTT_ERR_STATE] =
            "the active small board, or the order of the marks, does not fit the board",
        [TTT_ERR_TURN] = "by the order of the marks, the other side is to move",
        [TTT_ERR_SMALL_BOARD] = "play went on in a small board after it was won",
        [TTT_ERR_KEPT_MARKS] = "the sides take turns, and keep at most three marks each",
        [TTT_ERR_NOT_SENT] = "a side did not play in the small board that it was sent to",
    };
    int known = (int)(sizeof messages / sizeof *messages);
    return error >= 0 && error < known ? messages[error] : "unknown error";
}
