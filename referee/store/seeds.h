/* Whether the seeds in a results file still have to be kept secret. */
#pragma once

#include "referee/store/store.h"

/* For `serve`, before its first match. A chosen seed gives its dice again with any other file. */
bool store_note_seed_source(struct store *store, bool is_chosen, struct error *err);

/* Those of which matches can be shown, because no match with their dice can still be played. */
enum public_seeds {
    PUBLIC_SEEDS_NONE,
    PUBLIC_SEEDS_COUNTING, /* an entry that has left may come back to finish its rotations */
    PUBLIC_SEEDS_ALL,
};

bool store_get_public_seeds(struct store *store, enum public_seeds *seeds, struct error *err);
