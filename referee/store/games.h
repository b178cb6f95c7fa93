/* The games of a results file that staff wrote. It holds their descriptions, and no code. */
#pragma once

#include "referee/store/store.h"

/* Notes the rules, and refuses others under the same name. A built-in game always passes. */
bool store_require_rules(struct store *store, const struct game *game, struct error *err);
/* Lets game_find give each of them, to be shown and not played. Call it before any thread runs. */
bool store_offer_games(const char *path, struct error *err);
