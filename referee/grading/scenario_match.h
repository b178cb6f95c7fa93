/* The matches of a scenario. Each follows from its scenario and a number, so it can be played
 * again. */
#pragma once

#include "common/games/scenarios.h"
#include "referee/match/timeline.h"

struct situations {
    bool met[SCENARIO_MAX_SITUATIONS];
    unsigned count;
};

/* False past the game's last. A game without scenarios of its own is tried in each seat. */
bool scenario_at(const struct game *game, unsigned index, struct scenario *scenario);
unsigned scenario_bot_seat(const struct game *game, const struct scenario *scenario,
                           unsigned number);
/* Its position when the bots come in. The caller frees it. */
struct timeline *scenario_timeline(const struct game *game, const struct scenario *scenario,
                                   unsigned number);

/*
 * The number of a match for the given round of a scenario. Of many candidates it is the one whose
 * dice promise the most situations that have not been met.
 */
unsigned scenario_choose_match(const struct game *game, const struct scenario *scenario,
                               unsigned round, const struct situations *met);
/* Returns whether the open turn of `state` is a new situation. */
bool scenario_note_situation(const struct scenario *scenario, const void *state,
                             struct situations *met);
