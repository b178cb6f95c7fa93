#pragma once

#include "common/base/prng.h"

/* Between 0 and 1, and never either. */
static inline double uniform(struct prng *prng)
{
    return ((double)(prng_next(prng) >> 12) + 0.5) * 0x1p-52;
}
