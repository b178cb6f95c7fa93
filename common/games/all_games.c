/* Alone in its file, so that a test can link another list in its place. */
#include "common/games/cachex/cachex.h"
#include "common/games/chutes/chutes.h"
#include "common/games/goats/goats.h"
#include "common/games/registry.h"

const struct game *const all_games[] = {
    &cachex_game,
    &goats_game,
    &chutes_game,
    NULL,
};
