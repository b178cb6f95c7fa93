/* A position as the house bots see it: a state without its history, copied at every node. */
#pragma once

#include "client/bots/cachex/hex_set.h"
#include "common/base/prng.h"
#include "common/games/cachex/cachex.h"

/* What stays the same for a whole match. */
struct cachex_terrain {
    struct hex_set hexes;
    struct hex_set sides[2][2];     /* by seat */
    int16_t merits[2][CACHEX_GRID]; /* what a seat's stone gains by standing on that hex */
    uint64_t keys[2][CACHEX_GRID];
};

struct cachex_position {
    const struct cachex_terrain *terrain;
    struct hex_set stones[2];
    struct hex_set empty;
    uint64_t key; /* of the stones alone */
    int stone_counts[2];
    int merits[2];
    unsigned turns_played;
    unsigned seat; /* to move */
    unsigned last_hex;
    struct cachex_board board;
};

/* In half steps, since the centre of an even board lies between hexes. */
unsigned cachex_distance_from_centre(unsigned hex, unsigned size);
/* A little luck goes into the merits, so that the expert's games differ with the seed. */
void cachex_terrain_draw(struct cachex_terrain *terrain, unsigned size, struct prng *prng);

struct cachex_position cachex_position_of(const struct cachex_state *state,
                                          const struct cachex_terrain *terrain);
/* The move must be legal. */
void cachex_position_play(struct cachex_position *position, game_move move);
/* No rule allows this, but a search may ask what would happen. */
void cachex_position_pass(struct cachex_position *position);
