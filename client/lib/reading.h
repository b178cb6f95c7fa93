/* Reads the referee's lines at little cost, for all of it is charged to the bot's budgets. */
#pragma once

#include "common/base/lines.h"
#include "common/games/game.h"

/*
 * The message, less what the library does not need. `game` is NULL before the match's start.
 * A board's list of tiles is left empty, and `tiles` is set to the text that was inside it.
 */
json_t *reading_parse(const struct game *game, struct span line, struct span *tiles,
                      struct error *err);
/* Adds those tiles to a state that has had the rest of its setup. */
bool reading_lay_tiles(const struct game *game, void *state, struct span tiles, struct error *err);
