#include "prover/certificate.h"

#include <stdlib.h>
#include <string.h>

#include "rules/symmetry.h"

void ttt_text_free(ttt_text *text) {
    free(text->bytes);
    *text = (ttt_text){0};
}

static void append_bytes(ttt_text *text, const char *bytes, size_t count) {
    if (text->length + count > text->capacity) {
        size_t capacity = 2 * (text->length + count);
        char *larger = realloc(text->bytes, capacity);
        if (!larger) {
            text->out_of_memory = true;
            return;
        }
        text->bytes = larger;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
}

void ttt_write_word(ttt_text *text, const char *word) { append_bytes(text, word, strlen(word)); }

void ttt_write_number(ttt_text *text, char before, int number) {
    char digits[12], *const end = digits + sizeof digits, *first = end;
    do
        *--first = (char)(number == NO_CELL ? '-' : '0' + number % 10);
    while (number /= 10);
    if (before)
        *--first = before;
    append_bytes(text, first, (size_t)(end - first));
}

static bool is_useful_mirror(const game_board *board, int symmetry, const bool *answered) {
    bool useful = false;
    for (int cell = 0; cell < cell_count(board->game); cell++) {
        int image = mirror_cell(board->game, symmetry, cell);
        if (board->cells[image] != board->cells[cell])
            return false;
        useful |= answered[cell] && !answered[image];
    }
    return useful;
}

void ttt_write_mirrors(ttt_text *text, const game_board *board, bool answered[TTT_MAX_CELLS]) {
    for (int symmetry = 1; symmetry < symmetry_count(board->game); symmetry++) {
        if (!is_useful_mirror(board, symmetry, answered))
            continue;
        bool before[TTT_MAX_CELLS];
        memcpy(before, answered, sizeof before);
        ttt_write_word(text, "mirror");
        for (int cell = 0; cell < cell_count(board->game); cell++) {
            int image = mirror_cell(board->game, symmetry, cell);
            ttt_write_number(text, ' ', image);
            answered[image] |= before[cell];
        }
        ttt_write_word(text, "\n");
    }
}

/* A line's weight halves with each gap. The defender's lines count for less, until they force. */
static int rank_weight(int gaps, bool is_attackers, bool is_movers) {
    if (gaps == 1)
        return is_movers ? INT16_MAX : INT16_MAX / 4;
    return (is_attackers || gaps == 2 ? 1024 : 256) >> gaps;
}

void ttt_rank_cells(const game_board *board, int attacker, move_list *list) {
    const int k = board->game.k;
    line_weights weights;
    for (int side = TTT_X; side <= TTT_O; side++)
        for (int marks = 0; marks <= k; marks++)
            weights[side][marks] = rank_weight(k - marks, side == attacker, side == board->turn);
    int64_t sums[TTT_MAX_CELLS];
    ttt_weigh_cells(board, weights, sums);
    list->count = 0;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if (!board->cells[cell])
            list->moves[list->count++] =
                (rated_move){(int16_t)cell, (int16_t)smaller((int)sums[cell], INT16_MAX)};
    sort_moves(list);
}
