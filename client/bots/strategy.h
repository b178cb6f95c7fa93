/* A house bot's way of choosing. It sees a state rebuilt from the protocol, and nothing else. */
#pragma once

#include "common/base/budget.h"
#include "common/base/prng.h"
#include "common/games/game.h"

struct strategy_turn {
    const struct game *game;
    const struct settings *settings;
    const void *state; /* with this seat's turn open */
    const game_move *legal;
    size_t legal_count; /* at least 1 */
    struct prng *prng;  /* seeded from the bot's seed at the start of the match */
    /* In the order of its house_bot's options; below 0 for one that was not given. */
    const int64_t *options;
    /* What was left when the turn began, or NO_LIMIT. */
    int64_t cpu_left_ms;
    int64_t wall_left_ms;
    int64_t memory_kb; /* its whole budget, or NO_LIMIT */
    void *memory;      /* what `begin` gave */
};

struct strategy {
    const struct game *game; /* NULL for one that plays every game */
    const char *name;        /* as in the game's house_bots */
    game_move (*choose)(const struct strategy_turn *turn);
    /* Optional, both or neither: what it keeps for one match. It keeps nothing anywhere else. */
    void *(*begin)(void);
    void (*end)(void *memory);
};
