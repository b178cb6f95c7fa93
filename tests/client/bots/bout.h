/*
 * A game between house strategies, in this process. Its luck is drawn as the referee draws it, so
 * `referee play` with the same seed plays the same game.
 */
#pragma once

#include "client/bots/strategy.h"
#include "common/base/dice.h"
#include "common/entry/house.h"

struct bout_seat {
    const struct strategy *strategy;
    struct prng prng;
    int64_t options[HOUSE_MAX_OPTIONS]; /* unset at the start */
    int64_t cpu_budget_ms;              /* NO_LIMIT at the start; runs down if the bout is timed */
    void *memory;
    double cpu_seconds; /* spent choosing, if the bout is timed */
};

struct bout {
    const struct game *game;
    struct settings settings;
    void *state;
    struct dice *dice;
    struct bout_seat seats[GAME_MAX_PLAYERS];
    bool is_timed;
    uint64_t fingerprint; /* of every move so far */
};

/* One strategy for each seat. Call bout_free afterwards. */
struct bout bout_start(const struct game *game, const struct settings *settings,
                       const struct strategy *const *strategies, const char *seed);
/* Plays or skips one turn. Aborts if the strategy's move is not legal. */
void bout_step(struct bout *bout);
void bout_free(struct bout *bout);
