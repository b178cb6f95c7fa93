/* A fast, repeatable generator (SplitMix64) for bots and tests. Never for a match's dice. */
#pragma once

#include "common/base/chance.h"

struct prng {
    struct chance chance; /* lets a search roll its own dice */
    uint64_t state;
};

struct prng prng_seeded(uint64_t seed);

static inline uint64_t prng_next(struct prng *prng)
{
    prng->state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = prng->state;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

/* From 0 to bound - 1. The bias is below bound / 2^32. */
static inline uint32_t prng_below(struct prng *prng, uint32_t bound)
{
    return (uint32_t)((prng_next(prng) >> 32) * bound >> 32);
}
