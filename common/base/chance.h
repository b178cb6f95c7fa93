/* A source of luck: the referee's dice, a bot's own generator, or rolls read from an event. */
#pragma once

#include <stdint.h>

enum chance_stream {
    CHANCE_TURN,  /* rolled before a seat chooses */
    CHANCE_EXTRA, /* rolled because of what it chose */
    CHANCE_SETUP, /* draws the board; belongs to no seat */
};

struct chance {
    /* A uniform number from 0 to bound - 1. */
    uint32_t (*draw)(struct chance *chance, enum chance_stream stream, unsigned seat,
                     uint32_t bound);
};

static inline uint32_t chance_draw_setup(struct chance *chance, uint32_t bound)
{
    return chance->draw(chance, CHANCE_SETUP, 0, bound);
}

/* A die's face, from 1 to sides. */
static inline unsigned chance_roll(struct chance *chance, enum chance_stream stream, unsigned seat,
                                   unsigned sides)
{
    return 1 + chance->draw(chance, stream, seat, sides);
}
