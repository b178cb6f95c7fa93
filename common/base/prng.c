#include "common/base/prng.h"

#include "common/base/alloc.h"

static uint32_t draw(struct chance *chance, enum chance_stream stream, unsigned seat,
                     uint32_t bound)
{
    (void)stream;
    (void)seat;
    return prng_below(CONTAINER_OF(chance, struct prng, chance), bound);
}

struct prng prng_seeded(uint64_t seed)
{
    return (struct prng){.chance = {.draw = draw}, .state = seed};
}
