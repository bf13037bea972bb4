/* Runs the network of nnue.h. The loops are plain, for compilers to put in vectors, and are
 * compiled a second time for AVX2. */
#include "search/evaluate.h"

#include <string.h>

#include "search/nnue_weights.h"
#include "search/patterns.h"

static inline cell_sums *sums_of(const network *network, int version) {
    const uintptr_t start = (uintptr_t)network->sums;
    return (cell_sums *)(start + CACHE_LINE - start % CACHE_LINE) + version;
}

static ALWAYS_INLINE int16_t activity(int16_t sum) {
    const int16_t positive = sum > 0 ? sum : 0;
    return positive < HIGHEST_SUM ? positive : HIGHEST_SUM;
}

static ALWAYS_INLINE cell_version *add_version(network *network, int cell) {
    cell_version *fresh = &network->versions[network->count];
    *fresh = network->versions[network->latest[cell]];
    fresh->cell = (uint16_t)cell;
    fresh->earlier = network->latest[cell];
    network->latest[cell] = (uint16_t)network->count++;
    return fresh;
}

/* A side's sums take the first half of its own pattern's row, and the second of the other's. */
static ALWAYS_INLINE int16_t weight_for(uint32_t patterns, int side, int channel) {
    const uint32_t x = patterns & 0xffff, o = patterns >> 16;
    return (int16_t)(ROWS[side ? o : x][0][channel] + ROWS[side ? x : o][1][channel]);
}

static ALWAYS_INLINE void refresh_accumulator(position *position, uint16_t totals[2][CHANNELS]) {
    network *network = &position->network;
    network->refresh++;
    network->count = 1;
    memset(network->latest, 0, sizeof network->latest);
    for (int cell = 0; cell < position->cells; cell++) {
        if (position->taken[cell])
            continue;
        cell_version *fresh = add_version(network, cell);
        cell_sums made = {0};
        for (int d = 0; d < DIRECTIONS; d++) {
            const uint32_t patterns = fresh->patterns[d] = patterns_at(position, cell, d);
            for (int side = 0; side < 2; side++)
                for (int i = 0; i < CHANNELS; i++)
                    made.sums[side][i] =
                        (int16_t)(made.sums[side][i] + weight_for(patterns, side, i));
        }
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < CHANNELS; i++)
                totals[side][i] = (uint16_t)(totals[side][i] + activity(made.sums[side][i]));
        *sums_of(network, network->latest[cell]) = made;
    }
}

static ALWAYS_INLINE void change_sums(const int16_t *restrict old, int16_t *restrict fresh,
                                      uint32_t before, uint32_t after, int side,
                                      uint16_t *restrict totals) {
    for (int i = 0; i < CHANNELS; i++) {
        fresh[i] = (int16_t)(old[i] + weight_for(after, side, i) - weight_for(before, side, i));
        totals[i] = (uint16_t)(totals[i] + activity(fresh[i]) - activity(old[i]));
    }
}

static ALWAYS_INLINE void follow_change(position *position, const cell_change *change,
                                        uint16_t totals[2][CHANNELS]) {
    network *network = &position->network;
    const int cell = change->cell, d = change->direction, earlier = network->latest[cell];
    const cell_sums *old = sums_of(network, earlier);
    if (position->taken[cell]) {
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < CHANNELS; i++)
                totals[side][i] = (uint16_t)(totals[side][i] - activity(old->sums[side][i]));
        add_version(network, cell);
        network->latest[cell] = 0;
        return;
    }
    const uint32_t before = network->versions[earlier].patterns[d];
    const uint32_t after = patterns_at(position, cell, d);
    if (before == after)
        return;
    cell_sums *fresh = sums_of(network, network->count);
    add_version(network, cell)->patterns[d] = after;
    change_sums(old->sums[0], fresh->sums[0], before, after, 0, totals[0]);
    change_sums(old->sums[1], fresh->sums[1], before, after, 1, totals[1]);
}

static ALWAYS_INLINE void update_accumulator(position *position) {
    network *network = &position->network;
    const accumulator_state seen = position->now->seen;
    uint16_t totals[2][CHANNELS] = {{0}}; /* a copy can stay in registers */
    if (seen.refresh && seen.refresh == network->refresh &&
        seen.versions + position->now->changes - seen.changes <= MAX_VERSIONS) {
        for (int undone = network->count - 1; undone >= seen.versions; undone--)
            network->latest[network->versions[undone].cell] = network->versions[undone].earlier;
        network->count = seen.versions;
        memcpy(totals, network->totals[seen.ply], sizeof totals);
        for (int i = seen.changes, end = position->now->changes; i < end; i++)
            follow_change(position, &position->changes[i], totals);
    } else {
        refresh_accumulator(position, totals);
    }
    memcpy(network->totals[position->ply], totals, sizeof totals);
    position->now->seen = (accumulator_state){network->refresh, network->count,
                                              position->now->changes, position->ply};
}

static ALWAYS_INLINE int32_t dot(const int16_t *a, const int16_t *b, int count) {
    int32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* `weights` has `width` for each output. No output is below `lowest`. */
static ALWAYS_INLINE void run_layer(const int16_t *inputs, int width, const int16_t *weights,
                                    const int16_t *biases, int lowest, int16_t *outputs,
                                    int count) {
    int32_t sums[2 * CHANNELS];
    for (int n = 0; n < count; n++)
        sums[n] = dot(inputs, weights + n * width, width);
    for (int n = 0; n < count; n++)
        outputs[n] = (int16_t)clamp(sums[n] / WEIGHT_UNIT + biases[n], lowest, HIGHEST_NEURON);
}

static ALWAYS_INLINE int rate_position(position *position) {
    network *network = &position->network;
    update_accumulator(position);
    static const int16_t KINDS[THREAT_KINDS] = {1, 2, 4, 8, 16, 32, 64, 128};
    int16_t inputs[INPUTS], second[NEURONS];
    for (int waiting = 0; waiting < 2; waiting++) {
        const int side = position->side ^ waiting;
        const uint16_t *totals = network->totals[position->ply][side];
        for (int i = 0; i < CHANNELS; i++)
            inputs[waiting * CHANNELS + i] = (int16_t)smaller(totals[i] / 2, HIGHEST_NEURON);
        for (int i = 0; i < THREAT_KINDS; i++)
            inputs[2 * CHANNELS + waiting * THREAT_KINDS + i] =
                position->now->threats[side] & KINDS[i] ? NEURON_UNIT : 0;
    }
    run_layer(inputs, INPUTS, FIRST_WEIGHTS, FIRST_BIASES, 0, network->neurons, NEURONS);
    run_layer(network->neurons, NEURONS, SECOND_WEIGHTS, SECOND_BIASES, 0, second, NEURONS);
    const int logit = dot(second, SCORE_WEIGHTS, NEURONS) / WEIGHT_UNIT + SCORE_BIASES[0];
    return clamp(logit * SCORE_PER_LOGIT / NEURON_UNIT, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE);
}

static ALWAYS_INLINE void rate_moves(const position *position, move_list *list) {
    const network *network = &position->network;
    int16_t interest[2 * CHANNELS];
    run_layer(network->neurons, NEURONS, MOVE_WEIGHTS, MOVE_BIASES, -HIGHEST_NEURON, interest,
              2 * CHANNELS);
    for (rated_move *move = list->moves; move < list->moves + list->count; move++) {
        const cell_sums *cell = sums_of(network, network->latest[move->cell]);
        const int16_t *own = cell->sums[position->side], *other = cell->sums[!position->side];
        int32_t sum = 0;
        for (int i = 0; i < CHANNELS; i++)
            sum += activity(own[i]) * interest[i] + activity(other[i]) * interest[CHANNELS + i];
        const int extra = sum / (SUM_UNIT * NEURON_UNIT / PRIOR_PER_LOGIT);
        move->score = (int16_t)(move->score + clamp(extra, -UINT8_MAX, UINT8_MAX));
    }
}

static AVX2 int rate_position_avx2(position *position) { return rate_position(position); }

static AVX2 void rate_moves_avx2(const position *position, move_list *list) {
    rate_moves(position, list);
}

int ttt_evaluate(position *position) {
    return ttt_has_avx2() ? rate_position_avx2(position) : rate_position(position);
}

void ttt_refine_priors(const position *position, move_list *list) {
    assert(position->now->seen.versions == position->network.count);
    if (ttt_has_avx2())
        rate_moves_avx2(position, list);
    else
        rate_moves(position, list);
}
