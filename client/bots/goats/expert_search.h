/* Looks a few turns ahead, over every roll. */
#pragma once

#include "client/bots/goats/expert_network.h"
#include "client/bots/goats/expert_rolls.h"
#include "client/bots/pace.h"

struct goats_search {
    const struct goats_network *network;
    const struct goats_rolls *rolls;
    struct pace pace;
    int64_t nodes; /* positions judged so far */
};

/* The position once the seat to move has made this claim, whatever its dice, and ended its turn. */
struct goats_state goats_after(const struct goats_state *state, game_move claim);

/*
 * The mean of the network's judgements `turns` turns on, from 1, when each seat answers each roll
 * with the claim that the network likes best for it. False if the pace ran out first.
 */
bool goats_look_ahead(struct goats_search *search, const struct goats_state *state, unsigned turns,
                      struct goats_chances *chances);
