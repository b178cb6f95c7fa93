/* The matches of a trial. Each follows from its trial and a number, so it can be played again. */
#pragma once

#include "common/games/trials.h"
#include "referee/match/timeline.h"

struct situations {
    bool met[TRIAL_MAX_SITUATIONS];
    unsigned count;
};

/* False past the game's last. A game without trials of its own is tried in each seat. */
bool trial_at(const struct game *game, unsigned index, struct trial *trial);
unsigned trial_bot_seat(const struct game *game, const struct trial *trial, unsigned number);
/* Its position when the bots come in. The caller frees it. */
struct timeline *trial_timeline(const struct game *game, const struct trial *trial,
                                unsigned number);

/*
 * The number of a match for the given round of a trial. Of many candidates it is the one whose dice
 * promise the most situations that have not been met.
 */
unsigned trial_choose_match(const struct game *game, const struct trial *trial, unsigned round,
                            const struct situations *met);
/* Returns whether the open turn of `state` is a new situation. */
bool trial_note_situation(const struct trial *trial, const void *state, struct situations *met);
