/* The order of a knockout's seeds, from the standings of an earlier results file. */
#pragma once

#include "referee/tournament/entrants.h"

/* A zeroed seeding is empty. */
struct seeding {
    struct string_list names; /* the best first */
    struct string_list bots;
    struct string_list words; /* NAME=BOT for each that is not remote */
};

/* Free it either way. */
bool seeding_read(const char *path, const struct game *game, struct seeding *seeding,
                  struct error *err);
/*
 * Leaves only the best `top` entrants (all, for 0), and gives their indexes by seed. Those that the
 * seeding lacks come last, in the order in which they were given. The caller frees the result.
 */
uint32_t *seeding_apply(const struct seeding *seeding, unsigned top, struct entrants *entrants);
void seeding_free(struct seeding *seeding);
