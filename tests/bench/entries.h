/* Simulated entries of known strength, for the formats and the ladder. */
#pragma once

#include "common/base/prng.h"
#include "referee/ratings/standings.h"

enum {
    ENTRIES = 128,
    SPREAD_ELO = 400, /* the standard deviation */
};

struct simulation {
    struct prng prng;
    double elo[ENTRIES];
    struct standings_builder *builder;
    int64_t tables;
};

void simulation_begin(struct simulation *simulation, uint64_t seed);
/* Both rotations of a table of two. */
void simulation_play(struct simulation *simulation, const uint32_t *entries, unsigned ranks[2][2]);
/* Ends it, with the ratings that the standings give. */
void simulation_rate(struct simulation *simulation, double ratings[static ENTRIES]);
/* From 0 for the highest. Equals are put in the order of their numbers, which says nothing. */
int place_of(const double values[static ENTRIES], unsigned entry);
double mean_place_error(const struct simulation *simulation, const double ratings[static ENTRIES]);
