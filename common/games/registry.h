/* The games that can be played: those of this build, and those that this run was given. */
#pragma once

#include "common/games/game.h"

/* The built-in ones. Ends with NULL. */
extern const struct game *const all_games[];

/* Adds a game that staff wrote, before any other thread runs. It borrows the paths of its files. */
bool game_offer(const struct game *game, const char *folder, const char *path, struct error *err);
/* The built-in games, and then those that were offered. NULL past the last. */
const struct game *game_at(size_t index);
/* NULL, with an error that lists the games, if there is no such game. */
const struct game *game_find(const char *name, struct error *err);
