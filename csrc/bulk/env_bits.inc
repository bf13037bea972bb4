/* The layout of env_bits.c for one size of `word`. The positions are a word for each side to move,
 * and then one for each other side. The loops over a block have no branch, so that compilers put
 * many games in a vector, and are compiled a second time for AVX2. */

static word *SIZED(movers)(const ttt_env *env) { return env->positions; }
static word *SIZED(waiters)(const ttt_env *env) { return SIZED(movers)(env) + env->count; }

static size_t SIZED(prepare)(ttt_env *env) {
    find_directions(env);
    return 2 * sizeof(word);
}

static void SIZED(store)(const ttt_env *env, size_t number, const game_board *board) {
    word marks[TTT_O + 1] = {0};
    for (int cell = 0; cell < cell_count(board->game); cell++)
        marks[board->cells[cell]] |= (word)((word)1 << cell);
    SIZED(movers)(env)[number] = marks[board->turn];
    SIZED(waiters)(env)[number] = marks[opponent_of(board->turn)];
}

static void SIZED(load)(const ttt_env *env, size_t number, game_board *board) {
    const word mover = SIZED(movers)(env)[number], waiter = SIZED(waiters)(env)[number];
    const word x = env->players[number] > 0 ? mover : waiter, o = (word)((mover | waiter) ^ x);
    for (int cell = 0; cell < cell_count(board->game); cell++)
        board->cells[cell] = (uint8_t)((x >> cell & 1) * TTT_X + (o >> cell & 1) * TTT_O);
}

static bool SIZED(reply)(const ttt_env *env, block block, uint16_t *actions) {
    const game game = game_of(env);
    const tablebase *table = is_table(game) && marks_never_hurt(game) ? tablebase_of(game) : NULL;
    if (!table && env->opponent > 0)
        return false;
    const uint64_t floor = floor_of(game);
    for (size_t i = 0, number = block.first; i < block.count; i++, number++) {
        if (actions[i] == NO_ACTION)
            continue;
        const uint64_t mover = SIZED(movers)(env)[number], waiter = SIZED(waiters)(env)[number];
        const uint64_t taken = mover | waiter, moves = ~taken & (taken >> game.cols | floor);
        const small_position at = {table, (unsigned)mover, (unsigned)waiter};
        uint64_t *dice = &env->random_states[number];
        actions[i] = action_of(env, table ? ttt_small_choose(at, env->opponent, dice)
                                          : random_bit(moves, dice));
    }
    return true;
}

static ALWAYS_INLINE word SIZED(all_if)(bool condition) { return (word)(0 - (word)condition); }

/* Told that the shift is short, compilers keep to lanes of this size. */
static ALWAYS_INLINE word SIZED(down)(word bits, int shift) {
    return (word)(bits >> (shift & (BITS - 1)));
}

static ALWAYS_INLINE void SIZED(clear_block)(const ttt_env *env, block block,
                                             const uint8_t *restrict chosen) {
    word *restrict movers = SIZED(movers)(env) + block.first;
    word *restrict waiters = SIZED(waiters)(env) + block.first;
    for (size_t i = 0; i < block.count; i++) {
        movers[i] &= SIZED(all_if)(!chosen[i]);
        waiters[i] &= SIZED(all_if)(!chosen[i]);
    }
}

/* Finds the last cells of the lines in `marks`. Vectors of 16 bits multiply better than they shift.
 */
static ALWAYS_INLINE void SIZED(find_lines)(const ttt_env *env, size_t count,
                                            const word *restrict marks, word *restrict lines) {
    memset(lines, 0, count * sizeof *lines);
    for (int d = 0; d < env->directions; d++) {
        const ttt_direction way = env->ways[d];
        for (size_t i = 0; i < count; i++) {
            word runs = marks[i];
            for (int n = 0; n < DOUBLINGS; n++)
                runs &= (word)(BITS == 16 ? (unsigned)runs * way.factors[n]
                                          : (word)(runs << way.shifts[n]));
            lines[i] |= runs & (word)way.line_ends;
        }
    }
}

static ALWAYS_INLINE void SIZED(play_block)(const ttt_env *env, block block,
                                            const uint16_t *restrict actions,
                                            int8_t *restrict rewards) {
    const game game = game_of(env);
    const word all = (word)all_cells(game), floor = (word)floor_of(game);
    const word first = (word)first_action(env);
    word *restrict movers = SIZED(movers)(env) + block.first;
    word *restrict waiters = SIZED(waiters)(env) + block.first;
    word moved[BLOCK_GAMES], lines[BLOCK_GAMES]; /* the mover's marks, or none without a move */
    for (size_t i = 0; i < block.count; i++)
        moved[i] =
            (word)(first << (actions[i] & (BITS - 1))) & SIZED(all_if)(actions[i] != NO_ACTION);
    for (size_t i = 0; i < block.count; i++) {
        const word mover = movers[i], waiter = waiters[i], taken = mover | waiter;
        const word move = moved[i] & (word)~taken & (SIZED(down)(taken, game.cols) | floor);
        const word if_moved = SIZED(all_if)(move), swap = (mover ^ waiter) & if_moved;
        moved[i] = (mover | move) & if_moved;
        movers[i] = mover ^ swap;
        waiters[i] = waiter ^ swap ^ move;
    }
    SIZED(find_lines)(env, block.count, moved, lines);

    enum { MOVED = 1, FULL = 2, LINE = 4 };
    uint8_t events[BLOCK_GAMES];
    for (size_t i = 0; i < block.count; i++)
        events[i] = (uint8_t)((SIZED(all_if)(moved[i]) & MOVED) | (SIZED(all_if)(lines[i]) & LINE) |
                              (SIZED(all_if)((word)(movers[i] | waiters[i]) == all) & FULL));
    int8_t *restrict players = env->players + block.first;
    uint8_t *restrict is_over = env->is_over + block.first;
    const int8_t for_line = traits_of(game).line_loses ? -1 : 1;
    for (size_t i = 0; i < block.count; i++) {
        const uint8_t has_moved = events[i] & MOVED, has_line = events[i] / LINE;
        const uint8_t forfeits = (uint8_t)(actions[i] != NO_ACTION) & (has_moved ^ 1);
        rewards[i] = (int8_t)((-has_line & for_line) - forfeits);
        is_over[i] |= forfeits | (uint8_t)(events[i] > MOVED);
        players[i] = (int8_t)(players[i] ^ -2 * has_moved); /* 1 and -1 swap */
    }
}

/* Writes whole pieces, so it runs on past its last game by up to 32 bytes. */
static ALWAYS_INLINE void SIZED(observe_block)(const ttt_env *env, block block,
                                               uint8_t *restrict pairs, uint8_t *restrict legal,
                                               bool has_avx2) {
    const game game = game_of(env);
    const int cells = cell_count(game), actions = action_count(env);
    /* A column is open while its top cell is free. */
    const word floor = (word)(env->by_columns ? all_cells(game) : floor_of(game));
    const word *restrict movers = SIZED(movers)(env) + block.first;
    const word *restrict waiters = SIZED(waiters)(env) + block.first;
    const uint8_t *restrict is_over = env->is_over + block.first;
    word moves[BLOCK_GAMES];
    uint32_t halves[BITS / 16][BLOCK_GAMES];
    for (size_t i = 0; i < block.count; i++) {
        const word taken = movers[i] | waiters[i];
        moves[i] =
            (word)~taken & (SIZED(down)(taken, game.cols) | floor) & SIZED(all_if)(!is_over[i]);
    }
    for (int at = 0; at < BITS && at < cells; at += 16)
        for (size_t i = 0; i < block.count; i++)
            halves[at / 16][i] = (uint32_t)(movers[i] >> at & 0xffff) | (uint32_t)(waiters[i] >> at)
                                                                            << 16;
    for (size_t i = 0; i < block.count; i++, pairs += 2 * cells)
        for (int at = 0; at < BITS && (!at || at < cells); at += 16)
            if (has_avx2)
                write_pairs_avx2(pairs + 2 * at, halves[at / 16][i]);
            else
                write_pairs(pairs + 2 * at, halves[at / 16][i], cells - at);
    for (size_t i = 0; i < block.count; i++, legal += actions)
        for (int at = 0; at < BITS && (!at || at < actions); at += 16)
            write_sixteen(legal + at, (uint16_t)(moves[i] >> at));
}

static ALWAYS_INLINE void SIZED(observe_all)(const ttt_env *env, uint8_t *pairs, uint8_t *legal,
                                             bool has_avx2) {
    enum { LAST_GAMES = 16 }; /* give the others room to run on, and go through spare memory */
    const size_t width = 2 * (size_t)cell_count(game_of(env)), actions = (size_t)action_count(env);
    const size_t end = env->count > LAST_GAMES ? env->count - LAST_GAMES : 0,
                 last = env->count - end;
    for (size_t first = 0; first < end; first += BLOCK_GAMES)
        SIZED(observe_block)(env, block_at(first, end), pairs + first * width,
                             legal + first * actions, has_avx2);
    uint8_t spare_pairs[LAST_GAMES * 2 * BITS], spare_legal[LAST_GAMES * BITS];
    SIZED(observe_block)(env, (block){end, last}, spare_pairs, spare_legal, false);
    memcpy(pairs + end * width, spare_pairs, last * width);
    memcpy(legal + end * actions, spare_legal, last * actions);
}

static void SIZED(observe)(const ttt_env *env, uint8_t *pairs, uint8_t *legal) {
    SIZED(observe_all)(env, pairs, legal, false);
}

static AVX2 void SIZED(clear_avx2)(const ttt_env *env, block block, const uint8_t *chosen) {
    SIZED(clear_block)(env, block, chosen);
}

static AVX2 void SIZED(play_avx2)(const ttt_env *env, block block, const uint16_t *actions,
                                  int8_t *rewards) {
    SIZED(play_block)(env, block, actions, rewards);
}

static AVX2 void SIZED(observe_avx2)(const ttt_env *env, uint8_t *pairs, uint8_t *legal) {
    SIZED(observe_all)(env, pairs, legal, true);
}

static const env_layout SIZED(layouts)[] = {
    {SIZED(prepare), SIZED(clear_block), SIZED(store), SIZED(load), SIZED(play_block), SIZED(reply),
     SIZED(observe)},
    {SIZED(prepare), SIZED(clear_avx2), SIZED(store), SIZED(load), SIZED(play_avx2), SIZED(reply),
     SIZED(observe_avx2)}};

#undef BITS
#undef word
#undef SIZED
