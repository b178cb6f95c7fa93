/* Every roll, with its odds and its claims, laid out for a search. */
#pragma once

#include "common/games/goats/claims.h"

enum {
    GOATS_THROWS = GOATS_DIE_SIDES * GOATS_DIE_SIDES * GOATS_DIE_SIDES * GOATS_DIE_SIDES,
    GOATS_SORTED_ROLLS = 126,
    GOATS_MOST_DIFFERENT_CLAIMS = 64,
};

struct goats_sorted_roll {
    uint8_t ways; /* how many of the throws it stands for */
    uint8_t claim_count;
    uint8_t claims[GOATS_MAX_CLAIMS]; /* indexes into goats_rolls.claims */
};

struct goats_rolls {
    struct goats_sorted_roll sorted[GOATS_SORTED_ROLLS];
    unsigned claim_count;
    game_move claims[GOATS_MOST_DIFFERENT_CLAIMS]; /* each that some roll allows, once */
};

void goats_list_rolls(struct goats_rolls *rolls);
