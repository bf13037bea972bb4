#include "rules/game.h"

#include "base/score.h"

const ttt_traits *ttt_traits_of(int rules) {
    return rules >= 0 && rules < RULE_SET_COUNT ? &RULE_SETS[rules]->traits : NULL;
}

const char *ttt_rules_name(int rules) {
    return ttt_traits_of(rules) ? ttt_traits_of(rules)->name : NULL;
}

ttt_error ttt_game_init(game *made, int rules, int rows, int cols, int k) {
    if (!ttt_traits_of(rules))
        return TTT_ERR_RULES;
    if (rows < 1 || rows > TTT_MAX_SIDE || cols < 1 || cols > TTT_MAX_SIDE)
        return TTT_ERR_SIZE;
    const int bounded_k = k ? clamp(k, 1, TTT_MAX_SIDE + 1) : 0;
    game game = {(uint8_t)rows, (uint8_t)cols, (uint8_t)bounded_k, (uint8_t)rules};
    const ttt_error error = rules_of(game)->fit(&game);
    if (!error)
        *made = game;
    return error;
}
