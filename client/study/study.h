/* A study: who plays, under which settings and how often, and what came of it. */
#pragma once

#include "client/study/lineup.h"
#include "client/study/sweep.h"
#include "common/games/tally.h"

enum {
    STUDY_LEAST_SEEDS = 5,
};

struct study_point {
    struct settings settings;
    unsigned players;
    size_t seeds;          /* each is played once for each player, with the seats rotated */
    struct tally *tallies; /* one for each contender */
};

/* It begins zeroed. Its owner fills in the first group, and study_lay_out the second. */
struct study {
    const struct game *game;
    const char *seed;
    struct lineup lineup;
    struct sweep sweep;

    struct measures measures;
    struct study_point *points;
    size_t point_count;
};

/* Plans at least `games` at each point of the sweep. Fails if any point cannot be played. */
bool study_lay_out(struct study *study, const struct settings *base, size_t games,
                   struct error *err);
void study_free(struct study *study);

static inline size_t study_games_at(const struct study_point *point)
{
    return point->seeds * point->players;
}

size_t study_count_games(const struct study *study);
struct estimate study_estimate(const struct study *study, size_t point, unsigned contender,
                               size_t measure);
