/* Replays the games of self_play.c into the positions that the weights are fitted to. */
#ifndef TTT_SAMPLES_H
#define TTT_SAMPLES_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "search/evaluate.h"
#include "search/patterns.h"
#include "turns.h"

static const float HINDSIGHT = 0.75f; /* how much of a position's worth is how the game went on */

/* Here, [0] is the side to move. */
typedef struct {
    uint16_t patterns[DIRECTIONS][2];
    cross crosses[2];
    int16_t prior; /* -1 if the cell is no candidate */
} sampled_cell;

typedef struct {
    sampled_cell *cells; /* perhaps without the idle ones, where neither side has a two */
    int count;
    int best;        /* among those, or -1 if there is no choice to learn from */
    float idle_odds; /* of the idle candidates together, by their priors */
    float chance;    /* of winning, a draw counting half */
    uint8_t threats[2];
    int link; /* if best play led here from the last sample: 1 with its mover, or -1 */
} sample;

typedef struct {
    sample *all;
    int count;
} sample_list;

static inline void *allocate(void *old, size_t bytes) {
    void *memory = realloc(old, bytes + 1);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static inline float chance_of(float logit) { return 1 / (1 + expf(-fmaxf(logit, -30))); }

static inline sample sample_of(position *position, turn turn, int link, bool keep_idle) {
    const int mover = position->side;
    sample made = {.best = -1,
                   .chance = chance_of((float)turn.score / SCORE_PER_LOGIT),
                   .threats = {position->now->threats[mover], position->now->threats[!mover]},
                   .link = link};
    move_list defences = {0};
    bool defends[TTT_MAX_CELLS] = {false};
    if (enemy_threats(position) & MAKES_FORK)
        ttt_list_defences(position, &defences);
    for (int i = 0; i < defences.count; i++)
        defends[defences.moves[i].cell] = true;
    sampled_cell cells[TTT_MAX_CELLS];
    for (int cell = 0; cell < position->cells; cell++) {
        if (position->taken[cell])
            continue;
        sampled_cell *next = &cells[made.count];
        next->prior = (int16_t)(defends[cell] || !defences.count ? prior(position, cell) : -1);
        bool is_idle = !keep_idle;
        for (int waiting = 0; waiting < 2; waiting++) {
            const int side = mover ^ waiting;
            next->crosses[waiting] = position->prospects[cell].crosses[side];
            for (int d = 0; d < DIRECTIONS; d++) {
                next->patterns[d][waiting] =
                    (uint16_t)(patterns_at(position, cell, d) >> 16 * side);
                is_idle &= shape_in(next->crosses[waiting], d) < TWO;
            }
        }
        if (is_idle && next->prior >= 0)
            made.idle_odds += expf((float)next->prior / PRIOR_PER_LOGIT);
        if (!is_idle && cell == turn.best && next->prior >= 0 && turn.score > -SLOWEST_WIN)
            made.best = made.count;
        made.count += !is_idle;
    }
    made.cells = allocate(NULL, (size_t)made.count * sizeof *cells);
    for (int i = 0; i < made.count; i++)
        made.cells[i] = cells[i];
    return made;
}

static inline void read_games(FILE *file, sample_list *samples, bool keep_idle) {
    enum { BLOCK = 1 << 16 };
    static position position;
    game_board board = {0};
    int link = 0;
    for (turn turn; fread(&turn, sizeof turn, 1, file); place(&board, turn.played)) {
        if (!turn.marks) {
            board = (game_board){{turn.side, turn.side, turn.k, TTT_PLAIN}, .turn = TTT_X};
            link = 0;
        }
        link = -link;
        if (turn.best < 0)
            continue;
        if (samples->count % BLOCK == 0)
            samples->all =
                allocate(samples->all, (size_t)(samples->count + BLOCK) * sizeof(sample));
        ttt_position_load(&position, &board);
        samples->all[samples->count++] = sample_of(&position, turn, link, keep_idle);
        link = turn.played == turn.best;
    }
}

static inline sample_list read_samples(char **paths, bool keep_idle) {
    sample_list samples = {0};
    for (; *paths; paths++) {
        FILE *file = fopen(*paths, "rb");
        if (!file) {
            perror(*paths);
            exit(1);
        }
        read_games(file, &samples, keep_idle);
        fclose(file);
    }
    for (int i = samples.count - 1; i > 0; i--) {
        const sample *later = &samples.all[i];
        float *chance = &samples.all[i - 1].chance;
        if (later->link)
            *chance += HINDSIGHT * (0.5f + (float)later->link * (later->chance - 0.5f) - *chance);
    }
    return samples;
}

#endif
