#include "referee/store/store_writer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

enum {
    /* A commit costs several syncs, so quick matches share one. A kill loses no more than this. */
    GATHERING_MS = 100,
    MOST_JOBS_WAITING = 1000,
};

STAILQ_HEAD(job_queue, store_job);

struct store_writer {
    struct store *store;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    struct job_queue waiting;
    atomic_size_t unwritten;
    bool is_closing;
    atomic_bool has_failed;
    struct error failure;
};

static void write_batch(struct store_writer *writer, struct job_queue *batch)
{
    struct error *err = &writer->failure;
    if (!writer->has_failed && !STAILQ_EMPTY(batch)) {
        bool written = store_begin(writer->store, err);
        struct store_job *job;
        STAILQ_FOREACH (job, batch, link)
            written = written && job->write(job, writer->store, err);
        writer->has_failed = !store_end(writer->store, written, err);
    }
    for (struct store_job *job = STAILQ_FIRST(batch), *next; job; job = next) {
        next = STAILQ_NEXT(job, link);
        job->release(job);
        writer->unwritten--;
    }
}

static void write_until_closed(void *argument)
{
    struct store_writer *writer = argument;
    for (bool is_last = false; !is_last;) {
        struct job_queue batch = STAILQ_HEAD_INITIALIZER(batch);
        uv_mutex_lock(&writer->lock);
        while (STAILQ_EMPTY(&writer->waiting) && !writer->is_closing)
            uv_cond_wait(&writer->changed, &writer->lock);
        if (!writer->is_closing)
            uv_cond_timedwait(&writer->changed, &writer->lock, GATHERING_MS * NS_PER_MS);
        STAILQ_CONCAT(&batch, &writer->waiting);
        is_last = writer->is_closing;
        uv_mutex_unlock(&writer->lock);
        write_batch(writer, &batch);
    }
}

struct store_writer *store_writer_open(struct store *store, struct error *err)
{
    struct store_writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->store = store;
    STAILQ_INIT(&writer->waiting);
    if (uv_mutex_init(&writer->lock) == 0 && uv_cond_init(&writer->changed) == 0 &&
        uv_thread_create(&writer->thread, write_until_closed, writer) == 0)
        return writer;
    free(writer);
    error_set(err, ERROR_SYSTEM, "cannot start a thread to write the results");
    return NULL;
}

void store_writer_add(struct store_writer *writer, struct store_job *job)
{
    writer->unwritten++;
    uv_mutex_lock(&writer->lock);
    if (STAILQ_EMPTY(&writer->waiting))
        uv_cond_signal(&writer->changed);
    STAILQ_INSERT_TAIL(&writer->waiting, job, link);
    uv_mutex_unlock(&writer->lock);
}

/* A match, with all that it points to. */
struct match_job {
    struct store_job job;
    struct stored_match match;
    char bytes[];
};

static bool write_match(struct store_job *job, struct store *store, struct error *err)
{
    return store_put_match(store, &CONTAINER_OF(job, struct match_job, job)->match, err);
}

static void free_match(struct store_job *job)
{
    free(CONTAINER_OF(job, struct match_job, job));
}

static const char *keep(char **room, const char *bytes, size_t length)
{
    char *kept = *room;
    if (length > 0)
        memcpy(kept, bytes, length);
    *room += length;
    return kept;
}

struct store_job *store_job_for_match(const struct stored_match *match)
{
    const struct outcome *outcome = &match->outcome;
    size_t id_size = strlen(outcome->match) + 1;
    size_t size = id_size + match->record.length;
    for (unsigned seat = 0; seat < outcome->players; seat++)
        size += match->logs[seat].length;

    /* The game's name and the reason are literals. */
    struct match_job *copy = alloc_resize(NULL, 1, sizeof *copy + size);
    char *room = copy->bytes;
    copy->job = (struct store_job){.write = write_match, .release = free_match};
    copy->match = *match;
    copy->match.outcome.match = keep(&room, outcome->match, id_size);
    copy->match.record.bytes = keep(&room, match->record.bytes, match->record.length);
    for (unsigned seat = 0; seat < outcome->players; seat++)
        copy->match.logs[seat].bytes =
            keep(&room, match->logs[seat].bytes, match->logs[seat].length);
    return &copy->job;
}

void store_writer_add_match(struct store_writer *writer, const struct stored_match *match)
{
    store_writer_add(writer, store_job_for_match(match));
}

bool store_writer_has_failed(struct store_writer *writer)
{
    return writer->has_failed;
}

bool store_writer_is_behind(struct store_writer *writer)
{
    return writer->unwritten > MOST_JOBS_WAITING;
}

bool store_writer_close(struct store_writer *writer, struct error *err)
{
    uv_mutex_lock(&writer->lock);
    writer->is_closing = true;
    uv_cond_signal(&writer->changed);
    uv_mutex_unlock(&writer->lock);
    uv_thread_join(&writer->thread);

    bool is_whole = !writer->has_failed;
    if (!is_whole)
        *err = writer->failure;
    uv_cond_destroy(&writer->changed);
    uv_mutex_destroy(&writer->lock);
    free(writer);
    return is_whole;
}
