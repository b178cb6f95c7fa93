/*
 * Finds the captures on a board. A diamond is four hexes with two diagonals, and whoever completes
 * one diagonal while the opponent holds the other takes that pair.
 */
#pragma once

#include "client/bots/cachex/position.h"

/* What one seat can do to the other's stones. */
struct expert_attacks {
    struct hex_set captures; /* where a stone would capture */
    struct hex_set victims;  /* the stones that it could take */
    struct hex_set threats;  /* where a stone would threaten to capture */
};

struct expert_attacks expert_attacks_of(const struct cachex_position *position, unsigned seat);
