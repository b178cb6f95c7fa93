/* The remote entries of a campaign, and the order of play that their coming and going allows. */
#pragma once

#include "referee/tournament/remote_entrants.h"
#include "referee/tournament/run.h"

struct remote_order {
    struct remote_entrants remote_entrants;
    unsigned remote_count;
    /* For each pending fixture, so that none is derived just to see who plays in it. */
    struct pending_seats {
        unsigned players;
        uint32_t seats[GAME_MAX_PLAYERS];
    } * pending;
};

void remote_order_init(struct remote_order *order, struct tournament_run *run);
/*
 * Moves a fixture that can begin now to place `next` among the pending ones, or returns false.
 * The games of the absent come last, to give them the longest chance.
 */
bool remote_order_choose(struct remote_order *order, struct tournament_run *run, size_t next);
void remote_order_free(struct remote_order *order);
