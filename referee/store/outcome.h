/* A match's result, as far as standings and marks need it. */
#pragma once

#include "common/games/game.h"
#include "protocol/verdict.h"

struct placing {
    uint32_t entry; /* its id in the store */
    unsigned rank;
    enum verdict verdict;
    int64_t score; /* in thousandths */
};

struct outcome {
    const char *match;
    const char *reason;
    int64_t dice_group; /* the same for matches that share their seed */
    unsigned players;
    struct placing seats[GAME_MAX_PLAYERS];
};
