/* The page as one file that opens from disk, with the API's answers inside it. */
#pragma once

#include "referee/match/replay.h"
#include "referee/web/results_api.h"

/* Set `path` and `is_private`, and zero the rest. */
struct offline_page {
    const char *path;
    bool is_private;       /* for staff, and not for anybody */
    const char *start;     /* the view that opens first; NULL for the first match */
    struct store *store;   /* borrowed; NULL without a results file */
    struct buffer answers; /* JSON fields */
    struct buffer summary; /* of the overview; empty without a results file */
    struct buffer listings;
    struct string_list matches;
};

/* Before any work. `flag` gave the path, and `source` is the file that the page is made from. */
bool offline_check_path(const struct offline_page *page, const char *flag, const char *source,
                        struct error *err);
/* Of every game that has any. */
bool offline_add_standings(struct offline_page *page, struct results_api *results_api,
                           struct error *err);
/* Fails if the record does not hold. A match that is there already is left out. */
bool offline_add_match(struct offline_page *page, const struct recorded *record,
                       bool is_seed_public, struct error *err);
/* `title` may be NULL. */
bool offline_save(const struct offline_page *page, const char *title, struct error *err);
void offline_free(struct offline_page *page);
