/*
 * Games between house strategies in this process, without clocks. Luck is drawn as the referee
 * draws it, so `referee play` with the same seed plays the same game.
 */
#pragma once

#include "client/bots/strategy.h"
#include "common/base/dice.h"

struct local_seat {
    const struct strategy *strategy;
    uint32_t seed;
    struct prng prng;
    struct strategy_turn turn;
};

struct local_game {
    const struct game *game;
    const struct settings *settings;
    const char *seed;
    void *opening;
    void *state;
    struct dice *dice;
    game_move legal[GAME_MAX_MOVES];
    struct local_seat seats[GAME_MAX_PLAYERS];
};

/* Draws the setup. The settings and the seed must outlive the game. Fill every seat next. */
struct local_game *local_game_new(const struct game *game, const struct settings *settings,
                                  const char *seed);
void local_game_free(struct local_game *local);
/* Gives the seat to a strategy that remembers nothing. The options must outlive the game. */
void local_game_seat(struct local_game *local, unsigned index, const struct strategy *strategy,
                     const int64_t *options);
/* Goes back to the first turn, with the same dice to come. */
void local_game_rewind(struct local_game *local);
/* Plays a turn and gives its move, or skips it and returns false. */
bool local_game_step(struct local_game *local, game_move *move);
