/* The games that this build knows. */
#pragma once

#include "common/games/game.h"

/* Ends with NULL. */
extern const struct game *const all_games[];

/* NULL, with an error that lists the games, if there is no such game. */
const struct game *game_find(const char *name, struct error *err);
