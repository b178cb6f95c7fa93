/* `referee check-game`: seeded random games, which try a game's rules before any bot meets them. */
#pragma once

#include "referee/rules/source.h"

struct trial_summary {
    unsigned games;
    unsigned cut_off; /* by most_turns */
    uint32_t fewest_turns;
    uint32_t most_turns;
    size_t most_legal;
    unsigned wins[GAME_MAX_PLAYERS]; /* outright */
};

/* Plays every game twice, in two processes. Fails with the first flaw, and the game's seed. */
bool trial_play(const struct game *game, const struct settings *settings, unsigned games,
                struct trial_summary *summary, struct error *err);
