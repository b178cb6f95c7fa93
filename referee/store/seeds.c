#include "referee/store/seeds.h"

#include "referee/store/browse.h"
#include "referee/store/merge.h"

#include <stdlib.h>

/* 1 if every match had a random seed of its own. A file that does not say so may hold others. */
#define RANDOM_SEEDS_NOTE "random seeds"

bool store_note_seed_source(struct store *store, bool is_chosen, struct error *err)
{
    if (is_chosen)
        return store_set_count(store, RANDOM_SEEDS_NOTE, 0, err);
    int64_t stored;
    return store_get_last_number(store, &stored, err) &&
           (stored > 0 || store_set_count(store, RANDOM_SEEDS_NOTE, 1, err));
}

static bool get_served(struct store *store, enum public_seeds *seeds, struct error *err)
{
    int64_t are_random;
    if (!store_get_count(store, RANDOM_SEEDS_NOTE, &are_random, err))
        return false;
    *seeds = are_random ? PUBLIC_SEEDS_ALL : PUBLIC_SEEDS_NONE;
    return true;
}

/* The plan counts the matches of every shard, and those that a resubmission has to play again. */
static bool get_of_tournament(struct store *store, enum public_seeds *seeds, struct error *err)
{
    int64_t planned;
    int64_t counted;
    if (!store_get_count(store, "planned", &planned, err) ||
        !store_count_matches(store, &counted, err))
        return false;
    *seeds = planned > 0 && counted >= planned ? PUBLIC_SEEDS_COUNTING : PUBLIC_SEEDS_NONE;
    return true;
}

bool store_get_public_seeds(struct store *store, enum public_seeds *seeds, struct error *err)
{
    *seeds = PUBLIC_SEEDS_NONE;
    char *kind;
    if (!store_get_term(store, "kind", &kind, err))
        return false;
    bool is_read = true;
    if (kind && strcmp(kind, "serve") == 0)
        is_read = get_served(store, seeds, err);
    else if (kind && strcmp(kind, "tournament") == 0)
        is_read = get_of_tournament(store, seeds, err);
    free(kind);
    return is_read;
}
