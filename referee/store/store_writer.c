#include "referee/store/store_writer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

enum {
    /* A commit costs several syncs, so quick matches share one. A kill loses no more than this. */
    GATHERING_MS = 100,
    RETRY_MS = 500,
    MOST_JOBS_WAITING = 1000,
};

struct store_writer {
    struct store *store;
    uv_thread_t thread;
    struct store_jobs batch; /* the thread's alone */
    atomic_size_t unwritten;
    atomic_bool has_failed;

    uv_mutex_t lock; /* for the rest */
    uv_cond_t changed;
    struct store_jobs waiting;
    bool is_closing;
    bool is_blocked;
    struct error failure;
};

bool store_jobs_write(struct store_jobs *jobs, struct store *store, struct error *err)
{
    bool written = store_begin(store, err);
    struct store_job *job;
    STAILQ_FOREACH (job, jobs, link)
        written = written && job->write(job, store, err);
    return store_end(store, written, err);
}

size_t store_jobs_release(struct store_jobs *jobs)
{
    size_t count = 0;
    for (struct store_job *job = STAILQ_FIRST(jobs), *next; job; job = next, count++) {
        next = STAILQ_NEXT(job, link);
        job->release(job);
    }
    STAILQ_INIT(jobs);
    return count;
}

static void drop_tried(struct store_writer *writer)
{
    struct store_jobs held = STAILQ_HEAD_INITIALIZER(held);
    struct store_jobs dropped = STAILQ_HEAD_INITIALIZER(dropped);
    for (struct store_job *job; (job = STAILQ_FIRST(&writer->batch));) {
        STAILQ_REMOVE_HEAD(&writer->batch, link);
        job->has_failed = job->is_tried_once;
        struct store_jobs *list = job->has_failed ? &dropped : &held;
        STAILQ_INSERT_TAIL(list, job, link);
    }
    STAILQ_CONCAT(&writer->batch, &held);
    writer->unwritten -= store_jobs_release(&dropped);
}

static void write_batch(struct store_writer *writer)
{
    struct error err;
    bool written = store_jobs_write(&writer->batch, writer->store, &err);
    uv_mutex_lock(&writer->lock);
    if (!written) {
        writer->failure = err;
        writer->has_failed = true;
        drop_tried(writer);
    }
    writer->is_blocked = !written && !STAILQ_EMPTY(&writer->batch);
    uv_mutex_unlock(&writer->lock);
    if (written)
        writer->unwritten -= store_jobs_release(&writer->batch);
}

static void write_until_closed(void *argument)
{
    struct store_writer *writer = argument;
    for (bool is_last = false; !is_last;) {
        uv_mutex_lock(&writer->lock);
        while (STAILQ_EMPTY(&writer->waiting) && !writer->is_blocked && !writer->is_closing)
            uv_cond_wait(&writer->changed, &writer->lock);
        uint64_t pause_ms = writer->is_blocked ? RETRY_MS : GATHERING_MS;
        if (!writer->is_closing)
            uv_cond_timedwait(&writer->changed, &writer->lock, pause_ms * NS_PER_MS);
        STAILQ_CONCAT(&writer->batch, &writer->waiting);
        is_last = writer->is_closing;
        uv_mutex_unlock(&writer->lock);
        if (!STAILQ_EMPTY(&writer->batch))
            write_batch(writer);
    }
}

struct store_writer *store_writer_open(struct store *store, struct error *err)
{
    struct store_writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->store = store;
    STAILQ_INIT(&writer->batch);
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
    if (STAILQ_EMPTY(&writer->waiting) && !writer->is_blocked)
        uv_cond_signal(&writer->changed);
    STAILQ_INSERT_TAIL(&writer->waiting, job, link);
    uv_mutex_unlock(&writer->lock);
}

struct note_job {
    struct store_job job;
    const char *name;
    char *value;
};

static bool write_note(struct store_job *job, struct store *store, struct error *err)
{
    const struct note_job *note = CONTAINER_OF(job, struct note_job, job);
    return store_set_note(store, note->name, note->value, err);
}

static void free_note(struct store_job *job)
{
    struct note_job *note = CONTAINER_OF(job, struct note_job, job);
    free(note->value);
    free(note);
}

void store_writer_set_note(struct store_writer *writer, const char *name, char *value)
{
    struct note_job *note = alloc_zeroed(1, sizeof *note);
    note->job = (struct store_job){.write = write_note, .release = free_note};
    note->name = name;
    note->value = value;
    store_writer_add(writer, &note->job);
}

bool store_writer_has_failed(struct store_writer *writer)
{
    return writer->has_failed;
}

bool store_writer_is_blocked(struct store_writer *writer, struct error *cause)
{
    uv_mutex_lock(&writer->lock);
    bool is_blocked = writer->is_blocked;
    if (is_blocked)
        *cause = writer->failure;
    uv_mutex_unlock(&writer->lock);
    return is_blocked;
}

bool store_writer_is_idle(struct store_writer *writer)
{
    return writer->unwritten == 0;
}

bool store_writer_is_behind(struct store_writer *writer)
{
    return writer->unwritten > MOST_JOBS_WAITING;
}

bool store_writer_close_holding(struct store_writer *writer, struct store_jobs *held,
                                struct error *err)
{
    uv_mutex_lock(&writer->lock);
    writer->is_closing = true;
    uv_cond_signal(&writer->changed);
    uv_mutex_unlock(&writer->lock);
    uv_thread_join(&writer->thread);

    STAILQ_CONCAT(held, &writer->batch);
    bool is_whole = !writer->has_failed;
    if (!is_whole)
        *err = writer->failure;
    uv_cond_destroy(&writer->changed);
    uv_mutex_destroy(&writer->lock);
    free(writer);
    return is_whole;
}

bool store_writer_close(struct store_writer *writer, struct error *err)
{
    struct store_jobs held = STAILQ_HEAD_INITIALIZER(held);
    bool is_whole = store_writer_close_holding(writer, &held, err);
    store_jobs_release(&held);
    return is_whole;
}
