/* Looks a few of the seat's own turns ahead, to see how its tokens share the rolls. */
#pragma once

#include "client/bots/chutes/expert_stakes.h"

/* The best legal move. The move itself is always weighed; later turns only as effort allows. */
game_move chutes_search(const struct strategy_turn *turn, const struct chutes_table *table,
                        struct chutes_effort *effort);
