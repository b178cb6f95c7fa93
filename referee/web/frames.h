/*
 * A match as spectators see it: its frames, made from a copy of its events. It shares nothing with
 * the match, so the work can be done on any thread.
 */
#pragma once

#include "referee/match/audience.h"
#include "referee/match/replay.h"
#include "referee/store/browse.h"

struct frames;

/* These two only copy, and are quick enough for the loop. */
struct frames *frames_of_match(const struct match *match);
/* Takes in what has happened since. False if there was too much: update it, and call again. */
bool frames_follow(struct frames *frames, const struct match *match, int64_t now_ns,
                   struct audience audience);
/* Works through what was taken in. Call it before writing. */
void frames_update(struct frames *frames);

/* Updated already. NULL if the record does not hold. */
struct frames *frames_of_record(const struct recorded *record, struct audience audience,
                                struct error *err);
void frames_free(struct frames *frames);

const char *frames_id(const struct frames *frames);
bool frames_has_result(const struct frames *frames);
size_t frames_bytes(const struct frames *frames);

/* Each writes one answer of docs/web-api.md. */
void frames_write_match(const struct frames *frames, struct buffer *out);
/* It adds no frame once `most_bytes` have been written. */
void frames_write(const struct frames *frames, enum stored_status status, uint64_t from,
                  uint64_t limit, size_t most_bytes, struct buffer *out);

/* The field "counts". */
void frames_write_counts(enum stored_status status, struct buffer *out);
/* The field "summary". `game` may be NULL. */
void frames_write_summary(const struct result *result, const struct game *game, struct buffer *out);
/* Makes it the result of a match that the host has voided. */
void frames_void_result(struct result *result);
/* What verifying this record leaves in doubt, or NULL. */
const char *frames_record_warning(const struct recorded *record);
/* The id under which a record is shown: its own, if that can be part of a path. Borrowed. */
const char *frames_record_id(const json_t *record);
