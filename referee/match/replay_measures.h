/* Takes a game's measures from a record. */
#pragma once

#include "common/games/measures.h"
#include "referee/match/replay.h"

/*
 * It plays the decisions again, and fails unless they make a whole game. Unlike replay_verify it
 * compares nothing else, which would take several times as long.
 */
bool replay_measure(const struct recorded *record, const struct measures *measures,
                    struct readings *readings, struct error *err);
