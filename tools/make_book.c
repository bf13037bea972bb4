/* Makes the Connect Four book (book.h) with the solver alone.
 *
 *     make_book JOURNAL TABLE_MB MARKS EXTRA_POSITIONS > book_lines.inc
 *
 * It solves every position with so many MARKS, and the earlier ones follow from them. Then,
 * costliest first, it solves the positions one move after those that it has solved. Each score is
 * added to the journal as soon as it is known, and a later run goes on from there. */
#include <inttypes.h>

#include "connect4.h"

enum { CELLS = 6 * 7, MOST_POSITIONS = 1 << 21 };

typedef struct {
    uint32_t number; /* plus one; 0 if the slot is free */
    int score;
    bits mover, other;
    uint64_t nodes; /* that it took */
    int depth;      /* all that follows it is solved, up to so many marks */
} record;

static record records[MOST_POSITIONS]; /* a hash table */
static long extras;
static int full_marks;
static FILE *journal;

static int marks_in(const record *record) { return size_of(record->mover | record->other); }

static record *record_for(bits mover, bits other) {
    const uint32_t number = ttt_book_number(mover, other) + 1;
    size_t slot = spread(number) % MOST_POSITIONS;
    while (records[slot].number && records[slot].number != number)
        slot = (slot + 1) % MOST_POSITIONS;
    return &records[slot];
}

static void remember(bits mover, bits other, int score, uint64_t nodes) {
    record *slot = record_for(mover, other);
    extras += !slot->number && size_of(mover | other) > full_marks;
    *slot = (record){ttt_book_number(mover, other) + 1, score, mover, other, nodes, 0};
}

/* ---- One position ---- */

/* A side's wins all leave an odd number of cells free, or all an even number. */
static bool is_possible(const c4_node *at, int score) {
    return !score || (score > 0) == ((at->free - score) % 2 == 0);
}

static int next_possible(const c4_node *at, int score, int way) {
    return is_possible(at, score + way) ? score + way : score + 2 * way;
}

/* The questions next to the score cost most, and two of them must be asked. So the first is next to
 * a guess, and the steps from there grow. */
static int exact_score(const c4_node *at, int guess) {
    int low = 1 - at->free, high = at->free - 2;
    for (int step = 0; low < high; step++) {
        int goal = clamp(guess, low + 1, high);
        goal += !is_possible(at, goal);
        if (ask(*at, goal, ANY_NODES) == MEETS)
            guess = (low = goal) + 1 + step / 2 * 2;
        else
            guess = (high = next_possible(at, goal, -1)) - step / 2 * 2;
    }
    return low;
}

/* A score is most like those of the positions that differ by where one mark stands. */
static int guess_score(const c4_node *at) {
    const c4_grid *grid = &solver->grid;
    const bits taken = at->mover.marks | at->other.marks;
    move_list scores = {0};
    for (bits tops = taken & ~(taken >> 1); tops; tops = rest_of(tops)) {
        const bits top = first_of(tops);
        for (bits moves = landing_cells(grid, taken ^ top); moves; moves = rest_of(moves)) {
            const bits change = top | first_of(moves);
            const record *like = top == change ? NULL
                                 : top & at->mover.marks
                                     ? record_for(at->mover.marks ^ change, at->other.marks)
                                     : record_for(at->mover.marks, at->other.marks ^ change);
            if (like && like->number)
                scores.moves[scores.count++].score = (int16_t)like->score;
        }
    }
    sort_moves(&scores);
    return scores.moves[scores.count / 2].score; /* 0 if there is none */
}

static int solve(const c4_node *at) {
    const uint64_t before = solver_budget.nodes;
    const int score = exact_score(at, guess_score(at));
    const uint64_t nodes = solver_budget.nodes - before;
    remember(at->mover.marks, at->other.marks, score, nodes);
    fprintf(journal, "%" PRIx64 " %" PRIx64 " %d %" PRIu64 ";\n", at->mover.marks, at->other.marks,
            score, nodes);
    require(!fflush(journal), "cannot write the journal");
    return score;
}

/* ---- Which positions ---- */

/* Depth first, so that the table is warm from positions that lead to the same ones. */
static int score_of(const c4_node *at, int depth) {
    if (wins_at_once(at)) { /* it needs no entry, but the mover may miss his win */
        bits misses = CELLS - at->free < depth ? moves_at(&solver->grid, at) : 0;
        for (misses &= ~at->mover.threats; misses; misses = rest_of(misses)) {
            const c4_node next = after(at, first_of(misses));
            score_of(&next, depth);
        }
        return at->free;
    }
    const record *known = record_for(at->mover.marks, at->other.marks);
    if (CELLS - at->free == depth)
        return known->number ? known->score : solve(at);
    if (known->depth >= depth)
        return known->score;
    int best = -CELLS;
    for (bits moves = moves_at(&solver->grid, at); moves; moves = rest_of(moves)) {
        const c4_node next = after(at, first_of(moves));
        best = larger(best, -score_of(&next, depth));
    }
    record *own = record_for(at->mover.marks, at->other.marks);
    require(!own->number || own->score == best, "two scores disagree");
    remember(at->mover.marks, at->other.marks, best, own->nodes);
    own->depth = depth;
    return best;
}

/* Each round takes the positions that cost at least half as much as those of the one before. */
static void solve_extras(long wanted) {
    for (uint64_t least = UINT64_MAX; least; least /= 2)
        for (record *one = records; one < records + MOST_POSITIONS && extras < wanted; one++)
            if (one->nodes >= least && marks_in(one) < MOST_BOOK_MARKS) {
                const c4_node at = node_of(&solver->grid, one->mover, one->other, 0);
                score_of(&at, marks_in(one) + 1);
            }
}

/* ---- Files ---- */

/* A run that was killed may have left half a line. */
static void read_journal(const char *path) {
    require((journal = fopen(path, "a+")), "cannot open the journal");
    rewind(journal);
    for (char line[100], end; fgets(line, sizeof line, journal);) {
        record read;
        if (sscanf(line, "%" SCNx64 " %" SCNx64 " %d %" SCNu64 "%c", &read.mover, &read.other,
                   &read.score, &read.nodes, &end) == 5 &&
            end == ';')
            remember(read.mover, read.other, read.score, read.nodes);
    }
    fputc('\n', journal);
}

static int by_number(const void *a, const void *b) {
    const uint32_t first = ((const record *)a)->number, second = ((const record *)b)->number;
    return (first > second) - (first < second);
}

static int write_entry(char *text, uint32_t skip, int score) {
    int length = 0;
    for (uint32_t rest = skip; rest; rest /= BOOK_BASE)
        length++;
    for (int place = length; place--; skip /= BOOK_BASE)
        text[place] = (char)(BOOK_ZERO + skip % BOOK_BASE);
    text[length] = (char)(BOOK_DRAW + (score + (score > 0) - (score < 0)) / 2);
    return length + 1;
}

static void print_book(void) {
    qsort(records, MOST_POSITIONS, sizeof *records, by_number);
    printf("/* Made by tools/make_book.sh. */\n/* clang-format off */\n"
           "static const char BOOK_LINES[][BOOK_LINE] = {\n\"");
    uint32_t next = 0;
    int used = 0;
    for (const record *one = records; one < records + MOST_POSITIONS; one++) {
        if (!one->number)
            continue;
        char text[8];
        int length = write_entry(text, one->number - 1 - next, one->score);
        if (used + length >= BOOK_LINE) {
            printf("\",\n\"");
            length = write_entry(text, one->number - 1, one->score);
            used = 0;
        }
        for (int i = 0; i < length; i++) /* two question marks could start a trigraph */
            printf(text[i] == '\\' || text[i] == '?' ? "\\%c" : "%c", text[i]);
        used += length;
        next = one->number;
    }
    printf("\"};\n");
}

int main(int argc, char **argv) {
    require(argc == 5, "usage: make_book JOURNAL TABLE_MB MARKS EXTRA_POSITIONS");
    require(atol(argv[4]) < MOST_POSITIONS / 2, "too many positions");
    full_marks = atoi(argv[3]);
    require(0 <= full_marks && full_marks <= 8, "MARKS must be from 0 to 8");
    make_solver(strtoul(argv[2], NULL, 10));
    start_solver(solver, grid_of(6, 7, 4), &solver_table, &solver_budget, false);
    read_journal(argv[1]);
    const c4_node empty = node_of(&solver->grid, 0, 0, 0);
    score_of(&empty, full_marks);
    solve_extras(atol(argv[4]));
    print_book();
    return 0;
}
