/* A depth-first prover. */
#include "../prove.h"
#include "../random.h"
#include "masks.h"

typedef struct {
    table *table;
    budget *budget;
    int mask_count;
    bitboard masks[MAX_MASKS];
    uint32_t weights[BITBOARD_CELLS + 1][BITBOARD_CELLS];
} prover;

enum { CERTAIN = 1 << 20 };

static table_key key_of(const bitboard marks[2]) {
    table_key key = {0, 0};
    for (int i = 0; i < WORDS; i++) {
        key.high = scramble(key.high ^ marks[0].word[i]) + key.low;
        key.low = scramble(key.low ^ marks[1].word[i] ^ key.high);
    }
    return key;
}

/* Side 0 attacks, and has `moves_left` moves to do it in. */
static verdict search(prover *self, bitboard marks[2], bitboard free, int mover, int moves_left,
                      int depth, int *move) {
    if (!any(free))
        return ATTACKER_FAILS;
    if (!spend_node(self->budget))
        return UNDECIDED;
    verdict good = mover ? ATTACKER_FAILS : ATTACKER_WINS;
    verdict found = mover ? ATTACKER_WINS : ATTACKER_FAILS;
    int most = (size_of(free) + !mover) / 2;
    moves_left = moves_left < most ? moves_left : most;
    uint32_t *weights = self->weights[depth], potential = 0, heaviest = 0;
    bitboard wins[2] = {NO_CELLS, NO_CELLS}, moves = NO_CELLS;
    for (bitboard rest = free; any(rest);)
        weights[ *move = pop_cell(&rest)] = 0;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < self->mask_count; i++) {
            bitboard gaps = without(self->masks[i], marks[side]);
            int size = size_of(gaps);
            if (any(both(gaps, marks[!side])) || size > moves_left + (side && mover) - side)
                continue;
            if (size == 1)
                wins[side] = either(wins[side], gaps);
            moves = either(moves, gaps);
            potential += side ? 0 : CERTAIN >> size;
            while (any(gaps))
                weights[pop_cell(&gaps)] += CERTAIN >> size;
        }
    if (any(wins[mover])) {
        *move = pop_cell(&wins[mover]);
        return good;
    }
    if (any(wins[!mover]))
        moves = only(pop_cell(&wins[!mover]));
    for (bitboard rest = free; any(rest);) {
        uint32_t weight = weights[pop_cell(&rest)];
        heaviest = weight > heaviest ? weight : heaviest;
    }
    if (!potential || (!mover && potential + heaviest < CERTAIN))
        return ATTACKER_FAILS;
    table_key key = key_of(marks);
    int tag = TAG_PROOF + 2 * moves_left + mover;
    const table_entry *known = table_find(self->table, key, tag);
    if (known) {
        *move = (int)known->proof[1];
        return (verdict)known->proof[0];
    }
    while (any(moves) && found != good) {
        int best = -1, reply;
        for (bitboard rest = moves; any(rest);) {
            int cell = pop_cell(&rest);
            best = best < 0 || weights[cell] > weights[best] ? cell : best;
        }
        moves = without(moves, only(*move = best));
        bitboard next[2] = {marks[0], marks[1]};
        next[mover] = either(next[mover], only(best));
        found = search(self, next, without(free, only(best)), !mover, moves_left - !mover,
                       depth + 1, &reply);
        if (!found)
            return UNDECIDED;
    }
    table_entry *entry = ttt_table_claim(self->table, key, tag, size_of(free));
    entry->proof[0] = found;
    entry->proof[1] = (uint32_t)*move;
    return found;
}

size_t SIZED(ttt_prover_bytes)(void) { return sizeof(prover); }

verdict SIZED(ttt_prove)(void *scratch, table *table, budget *budget, question question,
                         int *move) {
    prover *self = scratch;
    const ttt_board *board = question.board;
    self->table = table;
    self->budget = budget;
    self->mask_count = win_masks(board, self->masks);
    bitboard marks[2] = {cells_of(board, question.attacker),
                         cells_of(board, opponent_of(question.attacker))};
    int mover = board->turn != question.attacker;
    return search(self, marks, cells_of(board, TTT_NOBODY), mover, (question.horizon + !mover) / 2,
                  0, move);
}
