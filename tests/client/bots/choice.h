/* Asks a house bot, by name, about the position of the playout. */
#pragma once

#include "tests/support/playout.h"

game_move choice_of(const char *name, uint64_t seed);
/* Each holds for many seeds. */
void assert_chooses(const char *name, const char *action);
void assert_avoids(const char *name, const char *action);
