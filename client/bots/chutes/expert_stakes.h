/* Weighs treasure against the race, by what each does for the chance of winning this game. */
#pragma once

#include "client/bots/chutes/expert_table.h"

/* What one unit of each thing adds to the chance that the seat to move wins. */
struct chutes_stakes {
    double piece;   /* in hand, or in prospect */
    double finish;  /* in prospect; below 0 while it had better put the end off */
    double freedom; /* a token that is not held, and so can take a roll that others dislike */
    int64_t pieces_to_win; /* that it must still collect before finishing wins; may be 0 */
};

struct chutes_stakes chutes_stakes_of(const struct chutes_table *table,
                                      const struct chutes_state *state);
