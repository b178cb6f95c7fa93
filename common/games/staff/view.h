/*
 * The state of a staff's game, as far as it is known outside its rules: what a spectator sees.
 * Each event holds the changes to it, so a match can be followed without running anything.
 */
#pragma once

#include "common/games/game.h"

struct staff_view {
    struct progress progress;
    /* "to_move", "state", any "board" and, at the end, "scores". It is replaced, never changed. */
    json_t *seen;
};

/* A game that has only the functions which show such a state. */
extern const struct game staff_view_functions;

/* Checks `seen`, and makes it the view. The turns and the forfeits must be counted already. */
bool staff_view_update(const struct game *game, struct staff_view *view, const json_t *seen,
                       struct error *err);
/* Whether the referee ends the match after so many turns and these forfeits, whatever the rules. */
bool staff_view_is_cut_off(const struct game *game, const struct progress *progress);
