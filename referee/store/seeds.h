/* Whether the seeds in a results file still have to be kept secret. */
#pragma once

#include "referee/store/store.h"

/* A seed is public once no match that shares its dice can still be played. */
enum public_seeds {
    PUBLIC_SEEDS_NONE,     /* always, for a marking: every entry meets the same dice */
    PUBLIC_SEEDS_COUNTING, /* an entry that has left may come back to finish its rotations */
    PUBLIC_SEEDS_ALL,      /* each served match has dice of its own */
};

bool store_get_public_seeds(struct store *store, enum public_seeds *seeds, struct error *err);
