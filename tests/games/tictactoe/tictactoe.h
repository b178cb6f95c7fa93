/* The game of docs/built-in-games.md. Only the tests know it. */
#pragma once

#include "common/games/game.h"

extern const struct game tictactoe_game;
