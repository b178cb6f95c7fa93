/* A position as the search bots see it, and what they think it is worth. Fixed, as they are. */
#pragma once

#include "client/bots/cachex/hex_set.h"
#include "common/games/cachex/cachex.h"

enum {
    SEARCH_DRAW = 0,
    SEARCH_WIN = 100000, /* less the turns that it takes, so that a sooner win is a better one */
};

/* A state without its history, small enough to copy at every node. */
struct search_position {
    struct cachex_board board;
    struct hex_set stones[2];
    struct hex_set empty;
    struct hex_set sides[2][2]; /* by seat */
    int stone_counts[2];
    unsigned turns_played;
    unsigned seat; /* to move */
    unsigned last_hex;
};

struct search_verdict {
    int value;     /* for the seat that has just moved */
    bool is_final; /* searching deeper would not change it */
};

struct search_position search_position_of(const struct cachex_state *state);
/* The move must be legal. */
void search_position_play(struct search_position *position, game_move move);
struct search_verdict search_position_judge(const struct search_position *position);
