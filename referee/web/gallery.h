/*
 * Answers the requests about one match, wherever it is: at a table, in the results file, or between
 * the two. The latest matches are kept as their tables left them, which covers the wait for the
 * file's writer.
 */
#pragma once

#include "referee/daemon/hall.h"
#include "referee/match/audience.h"
#include "referee/web/lane.h"

struct gallery;

/* In a tournament a void match is not stored, but played again under the same id. */
struct gallery *gallery_new(struct hall *hall, const char *store_path, bool is_tournament,
                            struct audience audience);
void gallery_free(struct gallery *gallery);

/* For one lane, whose context is the gallery. The subject is a match's id. */
extern const struct errand_kind gallery_match;
extern const struct errand_kind gallery_frames;
extern const struct errand_kind gallery_record;
