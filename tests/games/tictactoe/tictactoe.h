/* The game of docs/adding-a-game.md. Only the tests know it. */
#pragma once

#include "common/games/game.h"

extern const struct game tictactoe_game;
