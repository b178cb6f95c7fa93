/* Plays a record again from its seed and its decisions, and holds the rest against the outcome. */
#pragma once

#include "common/games/measures.h"
#include "referee/match/record.h"

/* A record as it was read. Pointers are borrowed from `root`. */
struct recorded {
    json_t *root;
    const struct game *game;
    struct settings settings;
    const char *seed; /* NULL if it was withheld */
    const json_t *events;
};

/* Fails on what is no record at all. On success, call recorded_free. */
bool recorded_parse(struct span text, struct recorded *record, struct error *err);
void recorded_free(struct recorded *record);
/* Completes an opening state that was made from the record's seed, unless that drew the setup. */
bool recorded_read_setup(const struct recorded *record, void *state, struct error *err);

/*
 * Fails with the first thing that does not hold. Without a seed, the setup and the rolls are taken
 * as recorded, and so are the positions of a game that staff wrote. On success `result` borrows
 * from the record.
 */
bool replay_verify(const struct recorded *record, struct result *result, struct error *err);
/* The match as it stood before `turn` (once it no longer waits), or NULL. The caller frees it. */
struct timeline *replay_until(const struct recorded *record, uint32_t turn, struct error *err);
/* For a verified record of a game that staff wrote: a timeline that asks its rules for it all. */
struct timeline *replay_whole(const struct recorded *record, struct error *err);
/* Fails with the first thing in which the record differs from that timeline, once it is answered.
 */
bool replay_compare(const struct recorded *record, const struct timeline *timeline,
                    struct error *err);
/*
 * Takes a game's measures, and fails unless the events make a whole game. Unlike replay_verify it
 * compares nothing else, which would take several times as long.
 */
bool replay_measure(const struct recorded *record, const struct measures *measures,
                    struct readings *readings, struct error *err);
