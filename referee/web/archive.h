/*
 * The answers that come from the results file, with what is worth remembering between them. All of
 * it blocks. No query is long, because the file's writer must wait for each.
 */
#pragma once

#include "common/games/game.h"
#include "referee/store/store.h"

struct archive;

/* The file is opened when it is first needed. */
struct archive *archive_new(const char *path);
void archive_free(struct archive *archive);
/* Borrowed. NULL if it cannot be opened. */
struct store *archive_store(struct archive *archive, struct error *err);

/* The overview's fields "finished", "revision" and "standings". */
bool archive_write_summary(struct archive *archive, struct buffer *out, struct error *err);
bool archive_write_matches(struct archive *archive, uint64_t from, uint64_t limit,
                           struct buffer *out, struct error *err);
/*
 * Standings that are no older than `asked_at_ns`, by uv_hrtime. It writes nothing for a game in
 * which no match counts.
 */
bool archive_write_standings(struct archive *archive, const struct game *game, uint64_t asked_at_ns,
                             struct buffer *out, struct error *err);

/* A finished match's fields in a list. */
void archive_write_listing(const json_t *record, struct buffer *out);
