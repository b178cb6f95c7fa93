/* What the library's opaque types hold. For the library, and for the house bots built with it. */
#pragma once

#include "client/lib/include/referee/client.h"
#include "common/base/prng.h"
#include "common/games/game.h"

/* Unlikely values, so that a stray pointer is not taken for a position. */
enum position_kind {
    POSITION_OF_MATCH = 0x706F7331,
    POSITION_COPY,
    POSITION_FREED,
};

struct referee_position {
    enum position_kind kind;
    const struct game *game;
    size_t state_size;
    void *state;
    struct prng dice; /* for the rolls that a search imagines */
    struct referee_position *next_freed;
};

struct referee_match {
    const struct game *game;
    struct settings settings;
    unsigned seat;
    uint32_t seed;
    int64_t memory_kb;
    const struct referee_position *position;
};

struct referee_turn {
    const struct referee_match *match;
    const struct referee_position *position;
    int64_t cpu_left_ms;
    int64_t wall_left_ms;
};

/* A bot's moves are the game's with a mark, so that an index is never played as a move. */
enum {
    MOVE_MARK = 0x4D560000,
    MOVE_CODE_MASK = 0xFFFF,
};

static inline referee_move move_marked(game_move move)
{
    return MOVE_MARK | move;
}

static inline game_move move_unmarked(referee_move move)
{
    return move & MOVE_CODE_MASK;
}

static inline bool move_is_marked(referee_move move)
{
    return move == move_marked(move_unmarked(move));
}
