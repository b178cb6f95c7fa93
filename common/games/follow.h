/* Keeps a state in step with a match from its events, without knowing its seed. */
#pragma once

#include "common/games/game.h"

/* Deals out the rolls that an event or a state shows. */
struct shown_rolls {
    struct chance chance;
    const struct game *game;
    const json_t *shown;
    size_t dealt[2];
    bool missing;
};

struct shown_rolls shown_rolls_in(const struct game *game, const json_t *shown);

/* Applies one event of the protocol. All JSON is borrowed. */
bool game_follow_event(const struct game *game, void *state, const json_t *event,
                       struct error *err);
/* Opens the next turn with the roll that `shown` holds: a `turn` message's state. */
bool game_follow_roll(const struct game *game, void *state, const json_t *shown, struct error *err);
