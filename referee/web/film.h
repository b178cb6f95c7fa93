/*
 * A match as spectators see it: its frames, made from a copy of its events. It shares nothing with
 * the match, so the work can be done on any thread.
 */
#pragma once

#include "referee/match/audience.h"
#include "referee/match/replay.h"

struct film;

/* These two only copy, and are quick enough for the loop. */
struct film *film_of_match(const struct match *match);
/* Takes in what has happened since. False if there was too much: develop it, and call again. */
bool film_follow(struct film *film, const struct match *match, int64_t now_ns,
                 struct audience audience);
/* Works through what was taken in. Call it before writing. */
void film_develop(struct film *film);

/* Developed already. NULL if the record does not hold. */
struct film *film_of_record(const struct recorded *record, struct audience audience,
                            struct error *err);
void film_free(struct film *film);

const char *film_id(const struct film *film);
size_t film_bytes(const struct film *film);

/* Each writes one answer of docs/web-api.md. */
void film_write_match(const struct film *film, struct buffer *out);
/* It adds no frame once `most_bytes` have been written. */
void film_write_frames(const struct film *film, uint64_t from, uint64_t limit, size_t most_bytes,
                       struct buffer *out);

/* The id under which a record is shown: its own, if that can be part of a path. Borrowed. */
const char *film_record_id(const json_t *record);
