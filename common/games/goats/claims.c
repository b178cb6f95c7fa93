#include "common/games/goats/claims.h"

#include <assert.h>
#include <stdatomic.h>

enum {
    ALL_DICE = (1 << GOATS_DICE) - 1, /* a group of dice has a bit for each */
    SORTED_ROLLS = 126,
};

/*
 * Each roll's claims are worked out when it first comes up, so that a short-lived process pays
 * only for the rolls that it sees. Threads that race here store the same values.
 */
static struct known_roll {
    _Atomic uint16_t count; /* 0 until the claims are stored */
    _Atomic uint16_t claims[GOATS_MAX_CLAIMS];
} known_rolls[SORTED_ROLLS];

static bool group_makes(const uint8_t *dice, unsigned group, unsigned sum)
{
    unsigned least = 0;
    unsigned most = 0;
    for (unsigned die = 0; die < GOATS_DICE; die++) {
        if (!(group >> die & 1))
            continue;
        /* The dice are sorted, so the one that may not be turned comes first. */
        bool may_turn = die > 0 && dice[die] == 1;
        least += dice[die];
        most += may_turn ? GOATS_DIE_SIDES : dice[die];
    }
    return least <= sum && sum <= most;
}

/* Whether the unused dice make the claim's sums from `index` on. */
static bool dice_make(const uint8_t *dice, unsigned unused, game_move claim, unsigned index)
{
    unsigned sum = goats_claim_sum(claim, index);
    if (sum == 0)
        return true;
    for (unsigned group = unused; group; group = (group - 1) & unused) {
        if (group_makes(dice, group, sum) && dice_make(dice, unused & ~group, claim, index + 1))
            return true;
    }
    return false;
}

/* Stores a legal claim of `length` sums and all that begin with it. Returns the new count. */
static size_t store_claims_from(const uint8_t *dice, game_move claim, unsigned length,
                                struct known_roll *known, size_t count)
{
    assert(count < GOATS_MAX_CLAIMS);
    known->claims[count++] = (uint16_t)claim;
    if (length == GOATS_DICE)
        return count;
    unsigned least = length ? goats_claim_sum(claim, length - 1) : GOATS_LOWEST_SUM;
    for (unsigned sum = least; sum <= GOATS_HIGHEST_SUM; sum++) {
        game_move longer = claim | sum << goats_claim_shift(length);
        if (dice_make(dice, ALL_DICE, longer, 0))
            count = store_claims_from(dice, longer, length + 1, known, count);
    }
    return count;
}

/* Numbers the sorted rolls without gaps, by the combinatorial number system. */
static unsigned roll_index(const uint8_t *dice)
{
    static const uint8_t weights[GOATS_DICE][GOATS_DIE_SIDES] = {
        {0, 1, 2, 3, 4, 5},
        {0, 1, 3, 6, 10, 15},
        {0, 1, 4, 10, 20, 35},
        {0, 1, 5, 15, 35, 70},
    };
    unsigned index = 0;
    for (unsigned die = 0; die < GOATS_DICE; die++)
        index += weights[die][dice[die] - 1];
    return index;
}

size_t goats_list_claims(const uint8_t dice[static GOATS_DICE],
                         game_move claims[static GOATS_MAX_CLAIMS])
{
    struct known_roll *known = &known_rolls[roll_index(dice)];
    size_t count = known->count;
    if (count == 0) {
        count = store_claims_from(dice, GOATS_PASS, 0, known, 0);
        known->count = (uint16_t)count;
    }
    for (size_t i = 0; i < count; i++)
        claims[i] = atomic_load_explicit(&known->claims[i], memory_order_relaxed);
    return count;
}
