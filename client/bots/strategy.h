/* A house bot's way of choosing. It sees a state rebuilt from the protocol, and nothing else. */
#pragma once

#include "common/base/prng.h"
#include "common/games/game.h"

struct strategy_turn {
    const struct game *game;
    const struct settings *settings;
    const void *state; /* with this seat's turn open */
    const game_move *legal;
    size_t legal_count; /* at least 1 */
    struct prng *prng;  /* seeded from the bot's seed at the start of the match */
};

struct strategy {
    const struct game *game; /* NULL for one that plays every game */
    const char *name;        /* as in the game's house_bots */
    game_move (*choose)(const struct strategy_turn *turn);
};
