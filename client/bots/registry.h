/* The code of every house bot. */
#pragma once

#include "client/bots/strategy.h"

/* NULL if the game has no such house bot. */
const struct strategy *strategy_find(const struct game *game, const char *name);
