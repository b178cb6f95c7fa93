/* What the search bots think a position is worth. Fixed, as they are. */
#pragma once

#include "client/bots/cachex/position.h"

enum {
    SEARCH_DRAW = 0,
    SEARCH_WIN = 100000, /* less the turns that it takes, so that a sooner win is a better one */
};

struct search_verdict {
    int value;     /* for the seat that has just moved */
    bool is_final; /* searching deeper would not change it */
};

/* The position points to `terrain`, which is drawn without the bot's luck. */
struct cachex_position search_position_of(const struct cachex_state *state,
                                          struct cachex_terrain *terrain);
/* The fewest stones that the seat must add to join its sides, or far more if it is cut off. */
int search_stones_to_win(const struct cachex_position *position, unsigned seat);
struct search_verdict search_position_judge(const struct cachex_position *position);
