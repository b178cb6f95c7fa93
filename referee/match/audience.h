/*
 * Who sees what. All that leaves the referee for somebody other than staff passes through here, and
 * each function lists what may pass, so a field that is added to a record stays private.
 */
#pragma once

#include "protocol/result.h"

#define VOIDED_BY_HOST "the host made it void"

/* A zeroed one is anybody, and sees the least. */
struct audience {
    bool is_staff;
    uint32_t own_seats;    /* a bit for each seat of its own team */
    bool are_seeds_public; /* no match that shares this one's dice can still be played */
};

/* The seed, or NULL. */
const char *audience_seed(struct audience audience, const char *seed);
/* A cause that it may not see is replaced by words that say so. `shown` borrows from `result`. */
void audience_result(struct audience audience, const struct result *result, struct result *shown);
/* Writes one JSON object. Fails, and writes nothing, if the record's result cannot be read. */
bool audience_write_record(struct audience audience, const json_t *record, struct buffer *out,
                           struct error *err);
/* For a failure of the referee's own, whose text may hold paths. */
const char *audience_failure(struct audience audience, const char *cause);
