/* Rows of 3 by 3: each becomes an index into a table, which holds its check as well as its answer.
 */
#include "base/score.h"
#include "bulk/batch.h"
#include "bulk/batch_vector.h"
#include "bulk/bytes.h"
#include "engine/tablebase.h"

enum {
    BAD_MARK_INDEX = 19683,
    NO_BOARD = INT16_MIN, /* in place of an answer, and below them all */
    /* A block stays in the first cache. Vectors do all but its last row. */
    BLOCK_ROWS = 16 * 16 + 1
};

static void fill_entry(ttt_batch_table *table, const tablebase *classic, int player, int index,
                       const uint8_t *cells) {
    game_board board;
    memset(&board, 0, offsetof(game_board, cells));
    board.game = CLASSIC;
    memcpy(board.cells, cells, TTT_TABLE_CELLS);
    if (index == BAD_MARK_INDEX || ttt_judge(&board, player)) {
        for (int question = 0; question <= TTT_BATCH_PLIES; question++)
            table->answers[question][player][index] = NO_BOARD;
        return;
    }
    const tablebase_entry *answer = tablebase_probe(classic, &board);
    table->answers[TTT_BATCH_BEST_MOVE][player][index] = answer->best_move;
    table->answers[TTT_BATCH_VALUE][player][index] = (int16_t)value_of_outcome(answer->outcome);
    table->answers[TTT_BATCH_WINNER][player][index] = (int16_t)sign_of(board.winner);
    table->answers[TTT_BATCH_OPTIMAL][player][index] = (int16_t)answer->optimal;
    table->answers[TTT_BATCH_PLIES][player][index] =
        (int16_t)(answer->score ? plies_of(answer->score) : -1);
}

ttt_error ttt_batch_table_init(ttt_batch_table *table) {
    const tablebase *classic = tablebase_of(CLASSIC);
    if (!classic)
        return TTT_ERR_MEMORY;
    table->use_vectors = HAS_NEON || ttt_has_avx2();
    for (int index = 0; index <= BAD_MARK_INDEX; index++) {
        uint8_t cells[TTT_TABLE_CELLS];
        for (int cell = 0, digits = index; cell < TTT_TABLE_CELLS; cell++, digits /= 3)
            cells[cell] = (uint8_t)(digits % 3);
        for (int player = TTT_NOBODY; player <= TTT_O; player++)
            fill_entry(table, classic, player, index, cells);
    }
    return TTT_OK;
}

static inline uint64_t four_bytes(const uint8_t *bytes) {
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24;
}

/* A row's index is its marks as digits in base 3, the first cell lowest. */
static void index_rows(const int8_t *rows, size_t count, uint16_t *indexes) {
    uint8_t marks[BLOCK_ROWS * TTT_TABLE_CELLS];
    for (size_t i = 0; i < count * TTT_TABLE_CELLS; i++)
        marks[i] = mark_of(rows[i]);
    for (size_t row = 0; row < count; row++) {
        const uint8_t *digits = marks + row * TTT_TABLE_CELLS;
        /* Each byte of the product sums four digits, times 1, 3, 9 and 27. */
        const uint64_t sums = (four_bytes(digits) | four_bytes(digits + 4) << 32) * 0x0103091b;
        indexes[row] = (uint16_t)((sums >> 24 & 255) + 81 * (sums >> 56) + 6561u * digits[8]);
    }
    if (are_marks(rows, count * TTT_TABLE_CELLS))
        return;
    for (size_t row = 0; row < count; row++)
        if (!are_marks(rows + row * TTT_TABLE_CELLS, TTT_TABLE_CELLS))
            indexes[row] = BAD_MARK_INDEX;
}

static void look_up_block(const ttt_batch_table *table, const ttt_batch *batch, size_t start,
                          size_t count, int16_t *found) {
    const int8_t *rows = batch->rows + start * TTT_TABLE_CELLS;
    uint16_t indexes[BLOCK_ROWS];
    size_t done = table->use_vectors ? ttt_index_rows_vector(rows, count, indexes) : 0;
    index_rows(rows + done * TTT_TABLE_CELLS, count - done, indexes + done);

    /* The three players' tables, as one. */
    const int16_t *answers = (const int16_t *)&table->answers[batch->question];
    enum { PLAYER_STRIDE = BAD_MARK_INDEX + 1 };
    if (batch->players) {
        for (size_t row = 0; row < count; row++) {
            int8_t mark = batch->players[start + row];
            uint16_t index = (uint16_t)(indexes[row] + PLAYER_STRIDE * mark_of(mark));
            indexes[row] = is_side(mark) ? index : BAD_MARK_INDEX;
        }
    } else {
        answers += batch->player * PLAYER_STRIDE;
    }
    size_t row = 0;
    for (; row + 4 <= count; row += 4)
        for (size_t next = row; next < row + 4; next++)
            found[next] = answers[indexes[next]];
    for (; row < count; row++)
        found[row] = answers[indexes[row]];
}

static bool are_boards(const int16_t *found, size_t count) {
    int16_t least = 0;
    for (size_t row = 0; row < count; row++)
        least = found[row] < least ? found[row] : least;
    return least != NO_BOARD;
}

static void store_block(const ttt_batch *batch, size_t start, size_t count, const int16_t *found) {
    uint8_t *bytes = batch->answers;
    if (batch->question == TTT_BATCH_BEST_MOVE || batch->question == TTT_BATCH_PLIES)
        memcpy(bytes + start * sizeof *found, found, count * sizeof *found);
    else if (batch->question == TTT_BATCH_OPTIMAL)
        for (size_t row = 0; row < count; row++) {
            uint8_t flags[16];
            write_sixteen(flags, (uint16_t)found[row]);
            memcpy(bytes + (start + row) * TTT_TABLE_CELLS, flags, TTT_TABLE_CELLS);
        }
    else
        for (size_t row = 0; row < count; row++)
            bytes[start + row] = (uint8_t)found[row];
}

ttt_error ttt_batch_look_up(const ttt_batch_table *table, ttt_batch *batch) {
    for (size_t start = 0; start < batch->count; start += BLOCK_ROWS) {
        size_t count = batch->count - start < BLOCK_ROWS ? batch->count - start : BLOCK_ROWS;
        int16_t found[BLOCK_ROWS];
        look_up_block(table, batch, start, count, found);
        if (!are_boards(found, count)) {
            batch->done = start;
            while (found[batch->done - start] != NO_BOARD)
                batch->done++;
            return TTT_ERR_ARGUMENT;
        }
        store_block(batch, start, count, found);
    }
    return TTT_OK;
}
