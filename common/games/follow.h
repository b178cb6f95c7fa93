/* Applies a match's events again: for a client, a viewer, a replay or a measure. */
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
/* Fails if a roll was asked for that is not shown. */
bool shown_rolls_check(const struct shown_rolls *rolls, struct error *err);

/* Whether an event comes before the first turn or after the last, as only a forfeit can. */
bool game_is_outside_turns(const void *state, const json_t *event);

struct recorded_turn {
    bool is_skipped;
    game_move move;
};

/* Opens the turn of an event that is no forfeit, and reads what the caller is to play in it. */
bool game_read_turn(const struct game *game, void *state, const json_t *event,
                    struct chance *chance, struct recorded_turn *turn, struct error *err);
/* Applies one event of the protocol, with the rolls that `chance` gives. All JSON is borrowed. */
bool game_apply_event(const struct game *game, void *state, const json_t *event,
                      struct chance *chance, struct error *err);
/* The same with the rolls that the event shows, for those who do not know the seed. */
bool game_follow_event(const struct game *game, void *state, const json_t *event,
                       struct error *err);
/* Opens the next turn with the roll that `shown` holds: a `turn` message's state. */
bool game_follow_roll(const struct game *game, void *state, const json_t *shown, struct error *err);
