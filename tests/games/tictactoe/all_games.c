/* Linked in place of common/games/all_games.c. */
#include "common/games/registry.h"
#include "tests/games/tictactoe/tictactoe.h"

const struct game *const all_games[] = {&tictactoe_game, NULL};
