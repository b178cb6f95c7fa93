#include "client/lib/luck.h"

#include "client/lib/misuse.h"

#include <stdatomic.h>

static _Atomic uint64_t counter;

static uint64_t scramble(uint64_t number)
{
    struct prng prng = {.state = number};
    return prng_next(&prng);
}

void luck_seed(uint64_t seed)
{
    counter = scramble(seed);
}

uint64_t luck_next(void)
{
    return scramble(atomic_fetch_add_explicit(&counter, 1, memory_order_relaxed));
}

size_t referee_random(size_t bound)
{
    if (bound == 0)
        misuse(__func__, "the bound is 0, so there is nothing to choose from (is the game over?)");
    return (size_t)(luck_next() % bound);
}
