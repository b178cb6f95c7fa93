/* Weighs treasure against the race, by what each does for the chance of winning this game. */
#pragma once

#include "client/bots/chutes/expert_table.h"

/* What one unit of each thing is worth to the seat to move, in points. */
struct chutes_stakes {
    double piece;        /* in hand */
    double future_piece; /* of a prospect */
    double finish;       /* of a prospect */
    double freedom;      /* a token that is not held, and so can take a roll that others dislike */
    double defeat;       /* below 0: finishing without the most points */
    int64_t pieces_to_win; /* that it must still collect before finishing wins; may be 0 */
};

struct chutes_stakes chutes_stakes_of(const struct chutes_table *table,
                                      const struct chutes_state *state);
