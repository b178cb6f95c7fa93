#include "referee/store/seeds.h"

#include "referee/store/merge.h"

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
    AUTO_FREE char *kind = NULL;
    if (!store_get_term(store, "kind", &kind, err))
        return false;
    if (kind && strcmp(kind, "serve") == 0)
        *seeds = PUBLIC_SEEDS_ALL;
    return !kind || strcmp(kind, "tournament") != 0 || get_of_tournament(store, seeds, err);
}
