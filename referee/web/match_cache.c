#include "referee/web/match_cache.h"

#include "referee/runner/table.h"
#include "referee/store/browse.h"
#include "referee/web/frames.h"
#include "referee/web/results_api.h"

#include <stdlib.h>

enum {
    /* Twice what the file's writer may fall behind in a tournament. */
    MOST_RECENT = 2048,
    MOST_RECENT_BYTES = 64 << 20,
    MOST_MATCHES = 256,
    MOST_FRAMES_BYTES = 64 << 20,
    MOST_PAGE_BYTES = 1 << 20,
    STATUS_PATIENCE_MS = 200,
};

struct cached_match {
    struct frames *frames;
    /* NULL for a record. It is only compared: it may have been freed. */
    const struct match *source;
};

struct match_cache {
    struct loop *loop;
    bool is_tournament;
    struct audience audience;

    /* The loop's alone. */
    struct match *recent[MOST_RECENT]; /* a ring */
    size_t oldest;
    size_t recent_count;
    size_t recent_bytes;
    bool has_stale_matches;

    /* The work queue's. */
    struct results_api *results;
    struct store *impatient_store;
    struct cached_match matches[MOST_MATCHES]; /* the last used first */
    size_t match_count;
    struct frames *current; /* NULL if it is to be looked for in the file */
    bool is_caught_up;
    bool is_record_due;
};

static size_t match_bytes(const struct match *match)
{
    const struct timeline *timeline = match->timeline;
    size_t copies = timeline->game->rules ? 1 : 1 + timeline->players;
    return copies * timeline->events.capacity + match->turn_times.capacity +
           timeline->game->state_size(&timeline->settings);
}

static bool will_be_played_again(const struct match_cache *cache, const struct match *match)
{
    return cache->is_tournament && match->void_detail;
}

static void forget_oldest(struct match_cache *cache)
{
    struct match *match = cache->recent[cache->oldest];
    cache->recent_bytes -= match_bytes(match);
    cache->oldest = (cache->oldest + 1) % MOST_RECENT;
    cache->recent_count--;
    /* The next attempt has its id, and could get its address too. */
    cache->has_stale_matches = cache->has_stale_matches || will_be_played_again(cache, match);
    match_free(match);
}

static void keep_match(void *context, struct match *match)
{
    struct match_cache *cache = context;
    while (cache->recent_count == MOST_RECENT || cache->recent_bytes > MOST_RECENT_BYTES)
        forget_oldest(cache);
    cache->recent[(cache->oldest + cache->recent_count++) % MOST_RECENT] = match;
    cache->recent_bytes += match_bytes(match);
}

struct match_cache *match_cache_new(struct loop *loop, struct store *store, bool is_tournament,
                                    struct audience audience)
{
    struct match_cache *cache = alloc_zeroed(1, sizeof *cache);
    cache->loop = loop;
    cache->is_tournament = is_tournament;
    cache->audience = audience;
    cache->results = results_api_new(store_path(store));
    cache->impatient_store = store;
    store_set_patience(store, STATUS_PATIENCE_MS);
    loop->keep_match = keep_match;
    loop->keeper = cache;
    return cache;
}

static void keep_matches(struct match_cache *cache, size_t count)
{
    while (cache->match_count > count)
        frames_free(cache->matches[--cache->match_count].frames);
}

void match_cache_free(struct match_cache *cache)
{
    while (cache->recent_count > 0)
        forget_oldest(cache);
    keep_matches(cache, 0);
    results_api_free(cache->results);
    store_close(cache->impatient_store);
    free(cache);
}

static const struct match *find_match(const struct match_cache *cache, const char *id)
{
    for (struct table *table = table_first(cache->loop); table; table = table_next(table)) {
        if (table->match->phase != MATCH_NEW && strcmp(table->match->id, id) == 0)
            return table->match;
    }
    for (size_t i = cache->recent_count; i-- > 0;) {
        const struct match *match = cache->recent[(cache->oldest + i) % MOST_RECENT];
        if (strcmp(match->id, id) == 0)
            return match;
    }
    return NULL;
}

/* Puts it in the first place, and moves those before `place` back. */
static struct frames *put_first(struct match_cache *cache, size_t place, struct cached_match cached)
{
    memmove(&cache->matches[1], &cache->matches[0], place * sizeof cached);
    cache->matches[0] = cached;
    return cached.frames;
}

static struct frames *find_frames(struct match_cache *cache, const char *id,
                                  const struct match *source)
{
    for (size_t i = 0; i < cache->match_count; i++) {
        struct cached_match cached = cache->matches[i];
        if (cached.source == source && strcmp(frames_id(cached.frames), id) == 0)
            return put_first(cache, i, cached);
    }
    return NULL;
}

static struct frames *add_frames(struct match_cache *cache, struct frames *frames,
                                 const struct match *source)
{
    return put_first(cache, cache->match_count++, (struct cached_match){frames, source});
}

/* Keeps the frames that were used last, and leaves room for one more. */
static void trim(struct match_cache *cache)
{
    size_t kept = 0;
    for (size_t bytes = 0;
         kept < cache->match_count && kept < MOST_MATCHES - 1 && bytes < MOST_FRAMES_BYTES; kept++)
        bytes += frames_bytes(cache->matches[kept].frames);
    keep_matches(cache, kept);
}

static void prepare_frames(void *context, struct work_job *job)
{
    struct match_cache *cache = context;
    if (cache->has_stale_matches)
        keep_matches(cache, 0);
    cache->has_stale_matches = false;
    const struct match *match = find_match(cache, job->subject);
    cache->current = find_frames(cache, job->subject, match);
    if (match && !cache->current)
        cache->current = add_frames(cache, frames_of_match(match), match);
    cache->is_caught_up =
        !match || frames_follow(cache->current, match, loop_now_ns(cache->loop), cache->audience);
}

/* If it is answered, call recorded_free. */
static enum job_outcome read_record(struct match_cache *cache, struct work_job *job,
                                    struct recorded *record)
{
    struct store *store = results_api_store(cache->results, &job->error);
    int64_t number;
    if (!store || !store_get_number(store, job->subject, &number, &job->error))
        return JOB_FAILED;
    if (number == 0) {
        error_set(&job->error, ERROR_INPUT, "there is no match %.64s", job->subject);
        return JOB_NOT_FOUND;
    }
    struct buffer text = {0};
    bool is_read = store_get_numbered(store, number, &text, &job->error) &&
                   recorded_parse((struct span){text.bytes, text.length}, record, &job->error);
    buffer_free(&text);
    return is_read ? JOB_ANSWERED : JOB_FAILED;
}

static enum job_outcome load_frames(struct match_cache *cache, struct work_job *job)
{
    struct recorded record;
    enum job_outcome outcome = read_record(cache, job, &record);
    if (outcome != JOB_ANSWERED)
        return outcome;
    cache->current = frames_of_record(&record, cache->audience, &job->error);
    recorded_free(&record);
    if (!cache->current)
        return JOB_FAILED;
    add_frames(cache, cache->current, NULL);
    return JOB_ANSWERED;
}

static enum job_outcome update(struct match_cache *cache, struct work_job *job)
{
    enum job_outcome outcome = JOB_ANSWERED;
    if (cache->current)
        frames_update(cache->current);
    else
        outcome = load_frames(cache, job);
    trim(cache);
    return outcome;
}

static enum job_outcome answer_match(void *context, struct work_job *job)
{
    struct match_cache *cache = context;
    enum job_outcome outcome = update(cache, job);
    if (outcome == JOB_ANSWERED)
        frames_write_match(cache->current, &job->answer);
    return outcome;
}

/* Unknown while the file is locked, which must not hold up the matches that are in memory. */
static enum stored_status find_status(struct match_cache *cache)
{
    struct error ignored;
    struct store *store = cache->impatient_store;
    int64_t number;
    enum stored_status status;
    bool is_known = frames_has_result(cache->current) &&
                    store_get_number(store, frames_id(cache->current), &number, &ignored) &&
                    store_get_status(store, number, &status, &ignored);
    return is_known ? status : STORED_NOWHERE;
}

static enum job_outcome answer_frames(void *context, struct work_job *job)
{
    struct match_cache *cache = context;
    enum job_outcome outcome = update(cache, job);
    if (!cache->is_caught_up)
        return JOB_AGAIN;
    if (outcome == JOB_ANSWERED)
        frames_write(cache->current, find_status(cache), job->paging.from, job->paging.limit,
                     MOST_PAGE_BYTES, &job->answer);
    return outcome;
}

static void prepare_record(void *context, struct work_job *job)
{
    struct match_cache *cache = context;
    const struct match *match = find_match(cache, job->subject);
    cache->is_record_due =
        match && match->phase == MATCH_OVER && !will_be_played_again(cache, match);
}

static enum job_outcome answer_record(void *context, struct work_job *job)
{
    struct match_cache *cache = context;
    struct recorded record;
    enum job_outcome outcome = read_record(cache, job, &record);
    if (outcome == JOB_ANSWERED) {
        if (!audience_write_record(cache->audience, record.root, &job->answer, &job->error))
            outcome = JOB_FAILED;
        recorded_free(&record);
    }
    if (outcome != JOB_NOT_FOUND)
        return outcome;
    error_set(&job->error, ERROR_INPUT, "there is no finished match %.64s", job->subject);
    return cache->is_record_due ? JOB_LATER : JOB_NOT_FOUND;
}

const struct job_kind match_cache_match = {prepare_frames, answer_match};
const struct job_kind match_cache_frames = {prepare_frames, answer_frames};
const struct job_kind match_cache_record = {prepare_record, answer_record};
