#include "client/bots/goats/expert_rolls.h"

#include <assert.h>

static uint8_t number_claim(struct goats_rolls *rolls, game_move claim)
{
    for (unsigned i = 0; i < rolls->claim_count; i++) {
        if (rolls->claims[i] == claim)
            return (uint8_t)i;
    }
    assert(rolls->claim_count < GOATS_MOST_DIFFERENT_CLAIMS);
    rolls->claims[rolls->claim_count] = claim;
    return (uint8_t)rolls->claim_count++;
}

/* 4!, divided by the factorial of the length of each run of equal dice. */
static uint8_t ways_to_throw(const uint8_t *dice)
{
    unsigned ways = 1;
    unsigned run = 1;
    for (unsigned die = 1; die < GOATS_DICE; die++) {
        run = dice[die] == dice[die - 1] ? run + 1 : 1;
        ways = ways * (die + 1) / run;
    }
    return (uint8_t)ways;
}

/* Counts upwards, like an odometer whose digits never fall from left to right. */
static void next_sorted_roll(uint8_t *dice)
{
    unsigned die = GOATS_DICE - 1;
    while (die > 0 && dice[die] == GOATS_DIE_SIDES)
        die--;
    memset(&dice[die], dice[die] + 1, GOATS_DICE - die);
}

void goats_list_rolls(struct goats_rolls *rolls)
{
    uint8_t dice[GOATS_DICE] = {1, 1, 1, 1};
    rolls->claim_count = 0;
    for (unsigned i = 0; i < GOATS_SORTED_ROLLS; i++) {
        struct goats_sorted_roll *roll = &rolls->sorted[i];
        game_move claims[GOATS_MAX_CLAIMS];
        roll->ways = ways_to_throw(dice);
        roll->claim_count = (uint8_t)goats_list_claims(dice, claims);
        for (unsigned claim = 0; claim < roll->claim_count; claim++)
            roll->claims[claim] = number_claim(rolls, claims[claim]);
        next_sorted_roll(dice);
    }
}
