/* Finds matches for a list. As in browse.h, no single query is long. */
#pragma once

#include "referee/store/store.h"

/* An empty text fits everything. Names are whole, in any letter case. */
struct match_filter {
    const char *name;
    const char *against; /* the name at another seat */
    const char *game;
    const char *verdict; /* at the seat of `name`; "forfeit" is any but "ok" */
};

enum {
    SEARCH_MOST_FOUND = 500,
};

struct found_matches {
    int64_t total; /* in the whole file */
    size_t count;
    int64_t numbers[SEARCH_MOST_FOUND];
};

/* Newest first. It passes over the first `from`, and keeps the next `limit`. */
bool store_search(struct store *store, const struct match_filter *filter, uint64_t from,
                  uint64_t limit, struct found_matches *found, struct error *err);
