/* Fits the network of csrc/search/nnue.h to games of self_play.c, by Adam: its score to the
 * searches' scores, and its priors to their choices. The last 2% of the positions are held out.
 *
 *     fit_nnue PASSES games.bin... > weights.h */

#include <string.h>

#include "samples.h"

enum { BATCH = 256, BOTH = 2 * CHANNELS };
static const float FIRST_RATE = 0.004f, DECAY = 0.03f;
static const float CHOICE_SHARE = 0.15f; /* what a choice counts for, beside a score */
static const float TOP_SUM = (float)HIGHEST_SUM / SUM_UNIT;
static const float INPUT_PER_SUM = (float)SUM_UNIT / 2 / NEURON_UNIT;

/* A pattern's row is its own plus its shape's, so that a rare pattern gets sensible weights. */
typedef struct {
    float rows[PATTERNS][BOTH], shape_rows[SHAPES][BOTH];
    /* Each layer is its weights, and then its biases. */
    float first[NEURONS * (INPUTS + 1)], second[NEURONS * (NEURONS + 1)];
    float move[BOTH * (NEURONS + 1)], score[NEURONS + 1];
} parts;

enum { PARAMETERS = sizeof(parts) / sizeof(float) };

typedef union {
    _Alignas(CACHE_LINE) parts parts;
    float flat[PARAMETERS];
} parameters;

static parameters net, slopes, means, squares;
static _Alignas(
    CACHE_LINE) float rows[2][PATTERNS][BOTH]; /* the waiter's have their halves swapped */
static _Alignas(CACHE_LINE) float by_row[2][PATTERNS][BOTH];
static shape shapes[PATTERNS];

static void find_shapes(void) {
    const uint64_t windows = 1 << (2 * PATTERNED_K - 1), middle = 1 << (PATTERNED_K - 1);
    for (shape shape = DEAD; shape < SHAPES; shape++)
        shapes[shape] = shape;
    for (uint64_t own = 0; own < windows; own++)
        for (uint64_t blocked = 0; blocked < windows; blocked++)
            if (!(own & blocked) && !((own | blocked) & middle))
                shapes[pattern_of(own, blocked, false)] =
                    ttt_shape(own, blocked, PATTERNED_K, false);
}

/* An idle cell's sums stay below zero, so that it adds nothing, however large the board. */
static void make_rows(void) {
    for (int p = 0; p < PATTERNS; p++)
        for (int i = 0; i < BOTH; i++) {
            const float shared = net.parts.shape_rows[shapes[p]][i];
            if (shapes[p] < TWO)
                net.parts.rows[p][i] = fminf(net.parts.rows[p][i], -shared);
            rows[0][p][i] = rows[1][p][i ^ CHANNELS] = net.parts.rows[p][i] + shared;
        }
}

static inline void run_layer(const float *layer, const float *inputs, int width, float lowest,
                             float *outputs, int count) {
    for (int n = 0; n < count; n++) {
        float sum = layer[count * width + n];
        for (int i = 0; i < width; i++)
            sum += layer[n * width + i] * inputs[i];
        outputs[n] = fmaxf(sum, lowest);
    }
}

/* Adds to the slopes of a layer's weights and inputs. A `gate` of 0 stops an output's slope. */
static inline void blame_layer(const float *layer, float *restrict by_weight, const float *inputs,
                               float *restrict by_input, int width, const float *by_output,
                               const float *gates, int count) {
    for (int n = 0; n < count; n++) {
        if (gates && gates[n] <= 0)
            continue;
        by_weight[count * width + n] += by_output[n];
        for (int i = 0; i < width; i++) {
            by_weight[n * width + i] += by_output[n] * inputs[i];
            by_input[i] += by_output[n] * layer[n * width + i];
        }
    }
}

/* What the network makes of one sample. */
static _Alignas(CACHE_LINE) float activities[TTT_MAX_CELLS][BOTH];
static float inputs[INPUTS], first[NEURONS], second[NEURONS], interest[BOTH];
static float win_chance, move_chances[TTT_MAX_CELLS];

static void look_at_cells(const sample *sample) {
    float totals[BOTH] = {0};
    for (int c = 0; c < sample->count; c++) {
        const sampled_cell cell = sample->cells[c];
        for (int i = 0; i < BOTH; i++) {
            float sum = 0;
            for (int d = 0; d < DIRECTIONS; d++)
                sum += rows[0][cell.patterns[d][0]][i] + rows[1][cell.patterns[d][1]][i];
            totals[i] += activities[c][i] = fminf(fmaxf(sum, 0), TOP_SUM);
        }
    }
    for (int i = 0; i < BOTH; i++)
        inputs[i] = totals[i] * INPUT_PER_SUM;
    for (int i = 0; i < 2 * THREAT_KINDS; i++)
        inputs[BOTH + i] = (float)(sample->threats[i / THREAT_KINDS] >> i % THREAT_KINDS & 1);
}

static void predict(const sample *sample) {
    look_at_cells(sample);
    run_layer(net.parts.first, inputs, INPUTS, 0, first, NEURONS);
    run_layer(net.parts.second, first, NEURONS, 0, second, NEURONS);
    run_layer(net.parts.score, second, NEURONS, -30, &win_chance, 1);
    run_layer(net.parts.move, first, NEURONS, -30, interest, BOTH);
    win_chance = chance_of(win_chance);
    if (sample->best < 0)
        return;
    for (int c = 0; c < sample->count; c++) {
        float logit = (float)sample->cells[c].prior / PRIOR_PER_LOGIT;
        for (int i = 0; i < BOTH; i++)
            logit += activities[c][i] * interest[i];
        move_chances[c] = sample->cells[c].prior < 0 ? -20 : fminf(fmaxf(logit, -20), 40);
    }
    float total = sample->idle_odds;
    for (int c = 0; c < sample->count; c++)
        total += move_chances[c] = expf(move_chances[c]);
    for (int c = 0; c < sample->count; c++)
        move_chances[c] /= total;
}

static void blame(const sample *sample) {
    float by_input[INPUTS] = {0}, by_first[NEURONS] = {0}, by_second[NEURONS] = {0};
    float by_interest[BOTH] = {0}, by_move[TTT_MAX_CELLS], by_score = win_chance - sample->chance;
    for (int c = 0; c < sample->count; c++) {
        by_move[c] = sample->best < 0 ? 0 : CHOICE_SHARE * (move_chances[c] - (c == sample->best));
        for (int i = 0; i < BOTH; i++)
            by_interest[i] += by_move[c] * activities[c][i];
    }
    parts *of = &net.parts, *by = &slopes.parts;
    blame_layer(of->score, by->score, second, by_second, NEURONS, &by_score, NULL, 1);
    blame_layer(of->second, by->second, first, by_first, NEURONS, by_second, second, NEURONS);
    blame_layer(of->move, by->move, first, by_first, NEURONS, by_interest, NULL, BOTH);
    blame_layer(of->first, by->first, inputs, by_input, INPUTS, by_first, first, NEURONS);
    for (int c = 0; c < sample->count; c++) {
        float by_sum[BOTH];
        for (int i = 0; i < BOTH; i++) {
            const float slope = by_input[i] * INPUT_PER_SUM + by_move[c] * interest[i];
            by_sum[i] = ((activities[c][i] > 0) & (activities[c][i] < TOP_SUM)) ? slope : 0;
        }
        for (int d = 0; d < DIRECTIONS; d++)
            for (int waiting = 0; waiting < 2; waiting++) {
                float *row = by_row[waiting][sample->cells[c].patterns[d][waiting]];
                for (int i = 0; i < BOTH; i++)
                    row[i] += by_sum[i];
            }
    }
}

static void take_step(float rate) {
    const float most = (float)HIGHEST_WEIGHT / WEIGHT_UNIT;
    for (int p = 0; p < PATTERNS; p++)
        for (int i = 0; i < BOTH; i++) {
            slopes.parts.rows[p][i] = by_row[0][p][i] + by_row[1][p][i ^ CHANNELS];
            slopes.parts.shape_rows[shapes[p]][i] += slopes.parts.rows[p][i];
        }
    memset(by_row, 0, sizeof by_row);
    for (int i = 0; i < PARAMETERS; i++) {
        const float slope = slopes.flat[i];
        means.flat[i] += 0.1f * (slope - means.flat[i]);
        squares.flat[i] += 0.005f * (slope * slope - squares.flat[i]);
        const float step = means.flat[i] / sqrtf(squares.flat[i] + 1e-4f) + DECAY * net.flat[i];
        net.flat[i] = fminf(fmaxf(net.flat[i] - rate * step, -most), most);
        slopes.flat[i] = 0;
    }
    make_rows();
}

static void report(const sample *samples, int count) {
    float squared = 0, nats = 0, choices = 0;
    for (const sample *sample = samples; sample < samples + count; sample++) {
        predict(sample);
        squared += (win_chance - sample->chance) * (win_chance - sample->chance);
        nats -= sample->best < 0 ? 0 : logf(move_chances[sample->best]);
        choices += sample->best >= 0;
    }
    fprintf(stderr, "mean squared error %.4f, and %.3f nats a move\n", squared / (float)count,
            nats / choices);
}

static void randomize(float *weights, int count, float most, uint64_t *random) {
    for (int i = 0; i < count; i++)
        weights[i] = most * (float)(random_below(random, 201) - 100) / 100;
}

static void fit(sample_list samples, int passes) {
    uint64_t random = 0;
    randomize(net.parts.shape_rows[TWO], (SHAPES - TWO) * BOTH, 0.3f, &random);
    randomize(net.parts.first, NEURONS * INPUTS, 0.1f, &random);
    randomize(net.parts.second, NEURONS * NEURONS, 0.3f, &random);
    randomize(net.parts.score, NEURONS, 0.2f, &random);
    make_rows();
    const int seen = samples.count - samples.count / 50, steps = passes * (seen / BATCH);
    for (int step = 1; step <= steps; step++) {
        for (int i = 0; i < BATCH; i++) {
            const sample *sample = &samples.all[random_next(&random) % (uint64_t)seen];
            predict(sample);
            blame(sample);
        }
        take_step(FIRST_RATE * fminf((float)step / 200, 1 - (float)step / (float)steps));
        if (step % (seen / BATCH) == 0)
            report(samples.all + seen, samples.count - seen);
    }
}

static void print_numbers(const float *numbers, int count, float unit, const char *end) {
    for (int i = 0; i < count; i++)
        printf("%s%ld%s", i ? "" : "{", lroundf(numbers[i] * unit), i + 1 < count ? "," : end);
}

static void print_layer(const char *name, const float *layer, int width, int count) {
    printf("\nstatic const _Alignas(CACHE_LINE) int16_t %s_WEIGHTS[] = {\n", name);
    for (int i = 0; i < count * width; i++)
        printf("%ld,%s", lroundf(layer[i] * WEIGHT_UNIT), (i + 1) % 16 ? "" : "\n");
    printf("};\nstatic const int16_t %s_BIASES[] = ", name);
    print_numbers(layer + count * width, count, NEURON_UNIT, "};\n");
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: fit_nnue PASSES games.bin... > weights.h\n", stderr);
        return 2;
    }
    const sample_list samples = read_samples(argv + 2, false);
    find_shapes();
    fit(samples, atoi(argv[1]));
    printf(
        "/* Written by tools/fit_nnue.c from %d positions of self-play. */\n"
        "#ifndef TTT_NNUE_WEIGHTS_H\n#define TTT_NNUE_WEIGHTS_H\n\n#include \"search/nnue.h\"\n\n"
        "/* clang-format off */\n"
        "static const _Alignas(CACHE_LINE) int16_t ROWS[PATTERNS][2][CHANNELS] = {\n",
        samples.count);
    for (int p = 0; p < PATTERNS; p++) {
        putchar('{');
        print_numbers(rows[0][p], CHANNELS, SUM_UNIT, "},\n");
        print_numbers(rows[0][p] + CHANNELS, CHANNELS, SUM_UNIT, "}},\n");
    }
    puts("};");
    print_layer("FIRST", net.parts.first, INPUTS, NEURONS);
    print_layer("SECOND", net.parts.second, NEURONS, NEURONS);
    print_layer("SCORE", net.parts.score, NEURONS, 1);
    print_layer("MOVE", net.parts.move, NEURONS, BOTH);
    puts("\n#endif");
    return 0;
}
