/* Fits the plain priors to the searches' choices in games of self_play.c, as a softmax over the
 * candidate moves. The network adds to these, so fit it again afterwards.
 *
 *     fit_priors games.bin... > priors.h */
#include "samples.h"
#include "search/crosses.h"

enum { ROUNDS = 400000, IDLE_CROSS = 0x1111, IDLE_PRIOR = 8 };
static const float RATE = 0.03f;

/* A pair of shapes starts from what each is worth alone, so that a rare one gets a sensible prior.
 */
typedef struct {
    float alone[DIRECTIONS][SHAPES], pairs[SHAPES][SHAPES];
} terms;

static terms of_side[2]; /* the mover's crosses, and then the other side's */
static cross sorted[CROSSES];

static float logit_of(const terms *terms, cross cross) {
    cross = sorted[cross];
    float logit = terms->pairs[shape_in(cross, 0)][shape_in(cross, 1)];
    for (int place = 0; place < DIRECTIONS; place++)
        logit += terms->alone[place][shape_in(cross, place)];
    return logit;
}

static void nudge(terms *terms, cross cross, float step) {
    cross = sorted[cross];
    terms->pairs[shape_in(cross, 0)][shape_in(cross, 1)] += step;
    for (int place = 0; place < DIRECTIONS; place++)
        terms->alone[place][shape_in(cross, place)] += step;
}

/* Returns the nats that it took to name the best move. */
static float learn_from(const sample *sample, float rate) {
    float odds[TTT_MAX_CELLS], total = 0;
    for (int c = 0; c < sample->count; c++) {
        const cross *crosses = sample->cells[c].crosses;
        const float logit = logit_of(&of_side[0], crosses[0]) + logit_of(&of_side[1], crosses[1]);
        total += odds[c] = sample->cells[c].prior < 0 ? 0 : expf(logit);
    }
    for (int c = 0; c < sample->count; c++)
        for (int side = 0; side < 2; side++)
            nudge(&of_side[side], sample->cells[c].crosses[side],
                  rate * ((float)(c == sample->best) - odds[c] / total));
    return logf(total / odds[sample->best]);
}

static const char *const NAMES[FIVE] = {"DEAD",       "ONE",        "OPEN_ONE",   "TWO",
                                        "OPEN_TWO",   "WIDE_TWO",   "WIDEST_TWO", "THREE",
                                        "OPEN_THREE", "WIDE_THREE", "FOUR",       "OPEN_FOUR"};

/* Only differences matter, so count from an idle cell, and keep that above zero. */
static long pair_prior(const terms *terms, int first, int second) {
    const float logit =
        terms->pairs[first][second] + terms->alone[0][first] + terms->alone[1][second];
    return IDLE_PRIOR + lroundf(PRIOR_PER_LOGIT * (logit - logit_of(terms, IDLE_CROSS)));
}

static void print_priors(void) {
    puts("/* Move priors, fitted to self-play: see docs/internals/search.md. A cross's priors are "
         "the sum of "
         "three terms:\n"
         " * [0] when its owner is to move, and [1] when the other side is. */\n"
         "#ifndef TTT_PRIORS_H\n#define TTT_PRIORS_H\n\n#include \"search/shapes.h\"\n\n"
         "static const int16_t STRONGEST_TWO[SHAPES][SHAPES][2] = {");
    for (int first = DEAD; first < FIVE; first++) /* a five is played, never weighed */
        for (int second = DEAD; second <= first; second++)
            printf("    [%s][%s] = {%ld, %ld},\n", NAMES[first], NAMES[second],
                   pair_prior(&of_side[0], first, second), pair_prior(&of_side[1], first, second));
    for (int place = 2; place < DIRECTIONS; place++) {
        printf("};\n\nstatic const int16_t %s[SHAPES][2] = {\n", place == 2 ? "THIRD" : "FOURTH");
        for (int shape = DEAD; shape < FIVE; shape++)
            printf("    [%s] = {%ld, %ld},\n", NAMES[shape],
                   lroundf(PRIOR_PER_LOGIT * of_side[0].alone[place][shape]),
                   lroundf(PRIOR_PER_LOGIT * of_side[1].alone[place][shape]));
    }
    puts("};\n\n#endif");
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: fit_priors games.bin... > priors.h\n", stderr);
        return 2;
    }
    const sample_list samples = read_samples(argv + 1, true);
    for (int unsorted = 0; unsorted < CROSSES; unsorted++)
        sorted[unsorted] = sorted_cross((cross)unsorted);
    uint64_t random = 0;
    float nats = 0;
    for (int step = 0; step < ROUNDS; step++) {
        const sample *sample = &samples.all[random_next(&random) % (uint64_t)samples.count];
        if (sample->best >= 0)
            nats += 1e-4f * (learn_from(sample, RATE * (1 - (float)step / ROUNDS)) - nats);
    }
    fprintf(stderr, "%.3f nats a move\n", nats);
    print_priors();
    return 0;
}
