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
};

struct cached_match {
    struct frames *frames;
    const struct match
        *source; /* NULL for a record. It is only compared: it may have been freed. */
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

    /* The lane's. */
    struct results_api *results_api;
    struct cached_match matches[MOST_MATCHES]; /* the last used first */
    size_t match_count;
    struct frames *current; /* NULL if it is to be looked for in the file */
    bool is_caught_up;
    bool is_record_due;
};

static size_t match_bytes(const struct match *match)
{
    const struct timeline *timeline = match->timeline;
    return timeline->events.capacity + match->turn_times.capacity +
           timeline->game->state_size(&timeline->settings);
}

static bool will_be_played_again(const struct match_cache *match_cache, const struct match *match)
{
    return match_cache->is_tournament && match->void_detail;
}

static void forget_oldest(struct match_cache *match_cache)
{
    struct match *match = match_cache->recent[match_cache->oldest];
    match_cache->recent_bytes -= match_bytes(match);
    match_cache->oldest = (match_cache->oldest + 1) % MOST_RECENT;
    match_cache->recent_count--;
    /* The next attempt has its id, and could get its address too. */
    match_cache->has_stale_matches =
        match_cache->has_stale_matches || will_be_played_again(match_cache, match);
    match_free(match);
}

static void inherit_match(void *heir, struct match *match)
{
    struct match_cache *match_cache = heir;
    while (match_cache->recent_count == MOST_RECENT ||
           match_cache->recent_bytes > MOST_RECENT_BYTES)
        forget_oldest(match_cache);
    match_cache->recent[(match_cache->oldest + match_cache->recent_count++) % MOST_RECENT] = match;
    match_cache->recent_bytes += match_bytes(match);
}

struct match_cache *match_cache_new(struct loop *loop, const char *store_path, bool is_tournament,
                                    struct audience audience)
{
    struct match_cache *match_cache = alloc_zeroed(1, sizeof *match_cache);
    match_cache->loop = loop;
    match_cache->is_tournament = is_tournament;
    match_cache->audience = audience;
    match_cache->results_api = results_api_new(store_path);
    loop->inherit_match = inherit_match;
    loop->heir = match_cache;
    return match_cache;
}

static void keep_matches(struct match_cache *match_cache, size_t count)
{
    while (match_cache->match_count > count)
        frames_free(match_cache->matches[--match_cache->match_count].frames);
}

void match_cache_free(struct match_cache *match_cache)
{
    while (match_cache->recent_count > 0)
        forget_oldest(match_cache);
    keep_matches(match_cache, 0);
    results_api_free(match_cache->results_api);
    free(match_cache);
}

static const struct match *find_match(const struct match_cache *match_cache, const char *id)
{
    for (struct table *table = table_first(match_cache->loop); table; table = table_next(table)) {
        if (strcmp(table->match->id, id) == 0)
            return table->match;
    }
    for (size_t i = match_cache->recent_count; i-- > 0;) {
        const struct match *match = match_cache->recent[(match_cache->oldest + i) % MOST_RECENT];
        if (strcmp(match->id, id) == 0)
            return match;
    }
    return NULL;
}

/* Puts it in the first place, and moves those before `place` back. */
static struct frames *put_first(struct match_cache *match_cache, size_t place,
                                struct cached_match shelved)
{
    memmove(&match_cache->matches[1], &match_cache->matches[0], place * sizeof shelved);
    match_cache->matches[0] = shelved;
    return shelved.frames;
}

static struct frames *find_frames(struct match_cache *match_cache, const char *id,
                                  const struct match *source)
{
    for (size_t i = 0; i < match_cache->match_count; i++) {
        struct cached_match shelved = match_cache->matches[i];
        if (shelved.source == source && strcmp(frames_id(shelved.frames), id) == 0)
            return put_first(match_cache, i, shelved);
    }
    return NULL;
}

static struct frames *shelve(struct match_cache *match_cache, struct frames *frames,
                             const struct match *source)
{
    return put_first(match_cache, match_cache->match_count++,
                     (struct cached_match){frames, source});
}

/* Keeps the film that was used last, and leaves room for one more. */
static void clear_shelf(struct match_cache *match_cache)
{
    size_t kept = 0;
    for (size_t bytes = 0;
         kept < match_cache->match_count && kept < MOST_MATCHES - 1 && bytes < MOST_FRAMES_BYTES;
         kept++)
        bytes += frames_bytes(match_cache->matches[kept].frames);
    keep_matches(match_cache, kept);
}

static void prepare_frames(void *context, struct work_job *job)
{
    struct match_cache *match_cache = context;
    if (match_cache->has_stale_matches)
        keep_matches(match_cache, 0);
    match_cache->has_stale_matches = false;
    const struct match *match = find_match(match_cache, job->subject);
    match_cache->current = find_frames(match_cache, job->subject, match);
    if (match && !match_cache->current)
        match_cache->current = shelve(match_cache, frames_of_match(match), match);
    match_cache->is_caught_up =
        !match || frames_follow(match_cache->current, match, loop_now_ns(match_cache->loop),
                                match_cache->audience);
}

/* If it is answered, call recorded_free. */
static enum job_outcome read_record(struct match_cache *match_cache, struct work_job *job,
                                    struct recorded *record)
{
    struct store *store = results_api_store(match_cache->results_api, &job->error);
    int64_t number;
    if (!store || !store_get_number(store, job->subject, &number, &job->error))
        return JOB_FAILED;
    if (number == 0) {
        error_set(&job->error, ERROR_INPUT, "there is no match %.64s", job->subject);
        return JOB_NOT_FOUND;
    }
    struct buffer text = {0};
    bool counts;
    bool is_read = store_get_numbered(store, number, &counts, &text, &job->error) &&
                   recorded_parse((struct span){text.bytes, text.length}, record, &job->error);
    buffer_free(&text);
    return is_read ? JOB_ANSWERED : JOB_FAILED;
}

static enum job_outcome load_frames(struct match_cache *match_cache, struct work_job *job)
{
    struct recorded record;
    enum job_outcome outcome = read_record(match_cache, job, &record);
    if (outcome != JOB_ANSWERED)
        return outcome;
    match_cache->current = frames_of_record(&record, match_cache->audience, &job->error);
    recorded_free(&record);
    if (!match_cache->current)
        return JOB_FAILED;
    shelve(match_cache, match_cache->current, NULL);
    return JOB_ANSWERED;
}

static enum job_outcome update(struct match_cache *match_cache, struct work_job *job)
{
    enum job_outcome outcome = JOB_ANSWERED;
    if (match_cache->current)
        frames_update(match_cache->current);
    else
        outcome = load_frames(match_cache, job);
    clear_shelf(match_cache);
    return outcome;
}

static enum job_outcome answer_match(void *context, struct work_job *job)
{
    struct match_cache *match_cache = context;
    enum job_outcome outcome = update(match_cache, job);
    if (outcome == JOB_ANSWERED)
        frames_write_match(match_cache->current, &job->answer);
    return outcome;
}

static enum job_outcome answer_frames(void *context, struct work_job *job)
{
    struct match_cache *match_cache = context;
    enum job_outcome outcome = update(match_cache, job);
    if (!match_cache->is_caught_up)
        return JOB_AGAIN;
    if (outcome == JOB_ANSWERED)
        frames_write(match_cache->current, job->paging.from, job->paging.limit, MOST_PAGE_BYTES,
                     &job->answer);
    return outcome;
}

static void prepare_record(void *context, struct work_job *job)
{
    struct match_cache *match_cache = context;
    const struct match *match = find_match(match_cache, job->subject);
    match_cache->is_record_due =
        match && match->phase == MATCH_OVER && !will_be_played_again(match_cache, match);
}

static enum job_outcome answer_record(void *context, struct work_job *job)
{
    struct match_cache *match_cache = context;
    struct recorded record;
    enum job_outcome outcome = read_record(match_cache, job, &record);
    if (outcome == JOB_ANSWERED) {
        if (!audience_write_record(match_cache->audience, record.root, &job->answer, &job->error))
            outcome = JOB_FAILED;
        recorded_free(&record);
    }
    if (outcome != JOB_NOT_FOUND)
        return outcome;
    error_set(&job->error, ERROR_INPUT, "there is no finished match %.64s", job->subject);
    return match_cache->is_record_due ? JOB_LATER : JOB_NOT_FOUND;
}

const struct job_kind match_cache_match = {prepare_frames, answer_match};
const struct job_kind match_cache_frames = {prepare_frames, answer_frames};
const struct job_kind match_cache_record = {prepare_record, answer_record};
