/* How the simple house bots choose: they rate each legal move by itself, and take the best. */
#pragma once

#include "client/bots/strategy.h"

enum {
    MERIT_CRITERIA = 4,
};

/* More is better. A criterion counts only where all before it are equal. */
struct merit {
    int64_t criteria[MERIT_CRITERIA];
};

typedef struct merit merit_function(const void *state, game_move move);

static inline int merit_compare(const struct merit *a, const struct merit *b)
{
    for (unsigned i = 0; i < MERIT_CRITERIA; i++) {
        if (a->criteria[i] != b->criteria[i])
            return a->criteria[i] > b->criteria[i] ? 1 : -1;
    }
    return 0;
}

/* Of equal moves it takes the first in `legal`, or one at random if `tie_breaker` is not NULL. */
static inline game_move merit_choose(const struct strategy_turn *turn, merit_function *merit_of,
                                     struct prng *tie_breaker)
{
    game_move best[GAME_MAX_MOVES];
    best[0] = turn->legal[0];
    uint32_t best_count = 1;
    struct merit best_merit = merit_of(turn->state, best[0]);
    for (size_t i = 1; i < turn->legal_count; i++) {
        struct merit merit = merit_of(turn->state, turn->legal[i]);
        int comparison = merit_compare(&merit, &best_merit);
        if (comparison > 0) {
            best_merit = merit;
            best_count = 0;
        }
        if (comparison >= 0)
            best[best_count++] = turn->legal[i];
    }
    return best[tie_breaker ? prng_below(tie_breaker, best_count) : 0];
}
