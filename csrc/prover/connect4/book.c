#include "prover/connect4/book.h"

#include "prover/connect4/book_lines.inc"

enum { BOOK_ROWS = 6, BOOK_COLS = 7 };

static uint32_t binomial(int n, int k) {
    uint32_t ways = 1;
    for (int i = 0; i < k && ways; i++)
        ways = ways * (uint32_t)(n - i) / (uint32_t)(i + 1);
    return ways;
}

/* The place of a set among those of its size, in rising order. */
static uint32_t rank_of_set(uint32_t set) {
    uint32_t rank = 0;
    for (int count = 1; set; set &= set - 1)
        rank += binomial(lowest_bit(set), count++);
    return rank;
}

/* Read column by column, a position is two sets: where the columns end, and which marks are the
 * mover's. This packs both into a word, so that a position can be compared with its image. */
static uint64_t read_columns(uint64_t mover, uint64_t taken, bool backwards) {
    uint32_t ends = 0, movers = 0;
    for (int col = 0, marks = 0; col < BOOK_COLS; col++) {
        const int shift = (backwards ? BOOK_COLS - 1 - col : col) * (BOOK_ROWS + 1);
        const uint32_t column = (uint32_t)(taken >> shift) & ((1 << BOOK_ROWS) - 1);
        movers |= ((uint32_t)(mover >> shift) & column) << marks;
        marks += lowest_bit(~column);
        ends |= (uint32_t)(col < BOOK_COLS - 1) << (marks + col);
    }
    return (uint64_t)ends << 32 | movers;
}

uint32_t ttt_book_number(uint64_t mover, uint64_t other) {
    const uint64_t taken = mover | other;
    const uint64_t forwards = read_columns(mover, taken, false);
    const uint64_t backwards = read_columns(mover, taken, true);
    const uint64_t sets = forwards < backwards ? forwards : backwards;
    const int marks = count_bits(taken);
    /* Fewer marks have fewer shapes and fewer colourings, so their numbers all come before. */
    const uint32_t shape =
        binomial(marks + BOOK_COLS - 1, BOOK_COLS) + rank_of_set((uint32_t)(sets >> 32));
    return shape * binomial(marks, marks / 2) + rank_of_set((uint32_t)sets);
}

static uint32_t read_skip(const char **text) {
    uint32_t skip = 0;
    for (; **text >= BOOK_ZERO; ++*text)
        skip = skip * BOOK_BASE + (uint32_t)(**text - BOOK_ZERO);
    return skip;
}

static const char *line_for(uint32_t number) {
    size_t first = 0;
    for (size_t end = sizeof BOOK_LINES / sizeof *BOOK_LINES; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        const char *text = BOOK_LINES[middle];
        *(read_skip(&text) <= number ? &first : &end) = middle;
    }
    return BOOK_LINES[first];
}

bool ttt_book_score(uint64_t mover, uint64_t other, int *score) {
    const int marks = count_bits(mover | other);
    if (marks > MOST_BOOK_MARKS || count_bits(mover) != marks / 2)
        return false;
    const uint32_t number = ttt_book_number(mover, other);
    const char *text = line_for(number);
    for (uint32_t next = 0; *text && next <= number; next++, text++) {
        next += read_skip(&text);
        if (next == number) {
            const int lead = *text - BOOK_DRAW;
            /* The side that started wins with an odd number of cells free, and the other even. */
            const int odd = (marks % 2 == 0) != (lead > 0);
            *score = lead > 0 ? 2 * lead - odd : lead < 0 ? 2 * lead + odd : 0;
            return true;
        }
    }
    return false;
}
