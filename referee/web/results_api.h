/*
 * The answers that come from the results file, with what is worth remembering between them. All of
 * it blocks. No query is long, because the file's writer must wait for each.
 */
#pragma once

#include "common/games/game.h"
#include "referee/store/browse.h"
#include "referee/store/search.h"

struct results_api;

/* The file is opened when it is first needed. */
struct results_api *results_api_new(const char *path);
void results_api_free(struct results_api *api);
/* Borrowed. NULL if it cannot be opened. */
struct store *results_api_store(struct results_api *api, struct error *err);

/* The overview's fields "finished", "revision", "decision", "format" and "standings". */
bool results_api_write_summary(struct results_api *api, uint32_t first_revision, struct buffer *out,
                               struct error *err);
bool results_api_write_matches(struct results_api *api, const struct match_filter *filter,
                               uint64_t from, uint64_t limit, struct buffer *out,
                               struct error *err);
/*
 * Standings that are no older than `asked_at_ns`, by uv_hrtime. It writes nothing for a game in
 * which no match counts.
 */
bool results_api_write_standings(struct results_api *api, const struct game *game,
                                 uint64_t asked_at_ns, struct buffer *out, struct error *err);

/* A finished match's fields in a list. */
void results_api_write_listing(const json_t *record, enum stored_status status, struct buffer *out);
