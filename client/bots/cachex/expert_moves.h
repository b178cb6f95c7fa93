/* Hands a search the moves of a position, the most promising first. */
#pragma once

#include "client/bots/cachex/expert_survey.h"

enum {
    EXPERT_NO_MOVE = 1, /* a wall */
};

/* Which moves have refuted others so far. All zero to begin with. */
struct expert_lessons {
    int16_t records[2][CACHEX_GRID]; /* by seat and move */
    uint8_t replies[2][CACHEX_GRID]; /* by seat and the hex that was just played */
};

struct expert_moves {
    size_t count;
    size_t taken;
    int32_t ranked[CACHEX_MAX_SIZE * CACHEX_MAX_SIZE + 1]; /* rank * CACHEX_GRID + move */
};

/* The hexes worth a stone: all, unless the opponent is about to win. Then there may be none. */
struct hex_set expert_playable_hexes(const struct cachex_position *position,
                                     const struct expert_survey *survey);
/* Lists `hexes`, and the steal if it is legal. `favourite` comes first if it is among them. */
void expert_moves_list(struct expert_moves *moves, struct hex_set hexes,
                       const struct cachex_position *position, const struct expert_survey *survey,
                       const struct expert_lessons *lessons, game_move favourite);
/* EXPERT_NO_MOVE after the last. */
game_move expert_moves_take(struct expert_moves *moves);
/* Notes that the move last taken was a refutation, and that those before it were not. */
void expert_lessons_learn(struct expert_lessons *lessons, const struct expert_moves *moves,
                          const struct cachex_position *position, int depth);
