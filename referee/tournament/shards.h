/* Joins the results files of a run's shards. */
#pragma once

#include "referee/store/store.h"

struct merge_summary {
    int64_t counted;
    int64_t planned; /* 0 if the file has no plan */
    int64_t duplicates;
};

/* Adds the other files to the first, and warns of each shard that is missing or unfinished. */
bool shards_merge(const struct string_list *paths, struct merge_summary *summary,
                  struct error *err);
