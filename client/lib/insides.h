/* What the library's opaque types hold. For the library, and for the house bots built with it. */
#pragma once

#include "client/lib/include/referee/client.h"
#include "common/base/prng.h"
#include "common/games/game.h"

struct referee_position {
    const struct game *game;
    size_t state_size;
    void *state;
    struct prng dice; /* for the rolls that a search imagines */
};

struct referee_match {
    const struct game *game;
    struct settings settings;
    unsigned seat;
    uint32_t seed;
};

struct referee_turn {
    const struct referee_match *match;
    const struct referee_position *position;
    int64_t cpu_left_ms;
    int64_t wall_left_ms;
};
