/*
 * What a roll can claim in Mountain Goats.
 *
 * A claim is a move: its sums in ascending order, one hexadecimal digit each, from the left. So
 * [5, 5, 10] is 0x55A0, a pass is 0, and claims compare as the protocol orders them.
 */
#pragma once

#include "common/games/game.h"

enum {
    GOATS_DICE = 4,
    GOATS_DIE_SIDES = 6,
    GOATS_LOWEST_SUM = 5,
    GOATS_HIGHEST_SUM = 10,
    GOATS_MAX_CLAIMS = 29, /* of four ones */
    GOATS_PASS = 0,
    GOATS_BITS_PER_SUM = 4,
};

static inline unsigned goats_claim_shift(unsigned index)
{
    return (GOATS_DICE - 1 - index) * GOATS_BITS_PER_SUM;
}

/* The sum at `index`, or 0 if the claim has no more. */
static inline unsigned goats_claim_sum(game_move claim, unsigned index)
{
    if (index >= GOATS_DICE)
        return 0;
    return claim >> goats_claim_shift(index) & ((1U << GOATS_BITS_PER_SUM) - 1);
}

/* Every legal claim for these sorted dice, ascending. Safe to call from several threads. */
size_t goats_list_claims(const uint8_t dice[static GOATS_DICE],
                         game_move claims[static GOATS_MAX_CLAIMS]);
