/* A position as the expert sees it: a state without its history, copied at every node. */
#pragma once

#include "client/bots/cachex/expert_sets.h"
#include "common/base/prng.h"
#include "common/games/cachex/cachex.h"

/* What stays the same for a whole match. */
struct expert_terrain {
    struct hex_set hexes;
    struct hex_set sides[2][2];     /* by seat */
    int16_t merits[2][CACHEX_GRID]; /* what a seat's stone gains by standing on that hex */
    uint64_t keys[2][CACHEX_GRID];
};

struct expert_position {
    const struct expert_terrain *terrain;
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

/* A little luck goes into the merits, so that games differ with the seed. */
void expert_terrain_draw(struct expert_terrain *terrain, unsigned size, struct prng *prng);

struct expert_position expert_position_of(const struct cachex_state *state,
                                          const struct expert_terrain *terrain);
/* The move must be legal. */
void expert_position_play(struct expert_position *position, game_move move);
/* No rule allows this, but a search may ask what would happen. */
void expert_position_pass(struct expert_position *position);
