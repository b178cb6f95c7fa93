/*
 * Answers the requests about one match, wherever it is: at a table, in the results file, or between
 * the two. The latest matches are kept as their tables left them, which covers the wait for the
 * file's writer.
 */
#pragma once

#include "referee/match/audience.h"
#include "referee/runner/loop.h"
#include "referee/store/store.h"
#include "referee/web/work_queue.h"

struct match_cache;

/*
 * It takes over `store`, which is open for reading. In a tournament a void match is not stored, but
 * played again under the same id.
 */
struct match_cache *match_cache_new(struct loop *loop, struct store *store, bool is_tournament,
                                    struct audience audience);
void match_cache_free(struct match_cache *cache);

/* For one work queue, whose context is the cache. The subject is a match's id. */
extern const struct job_kind match_cache_match;
extern const struct job_kind match_cache_frames;
extern const struct job_kind match_cache_record;
