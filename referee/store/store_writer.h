/* Writes to a store from a thread of its own, so that the loop never waits for the disk. */
#pragma once

#include "referee/store/store.h"

#include <sys/queue.h>

/* Something to write. Its owner embeds it. */
struct store_job {
    STAILQ_ENTRY(store_job) link;
    /* Within a transaction. It is called again if that is taken back. */
    bool (*write)(struct store_job *job, struct store *store, struct error *err);
    /* On any thread, written or not. */
    void (*release)(struct store_job *job);
    /* Somebody waits to hear of it, so it is not held: it is released with `has_failed` set. */
    bool is_tried_once;
    bool has_failed;
};

STAILQ_HEAD(store_jobs, store_job);

/* In one transaction. */
bool store_jobs_write(struct store_jobs *jobs, struct store *store, struct error *err);
/* Empties the list, and returns how many it held. */
size_t store_jobs_release(struct store_jobs *jobs);

struct store_writer;

/*
 * The store is the writer's alone until it is closed. What cannot be written is held, and tried
 * again until it can.
 */
struct store_writer *store_writer_open(struct store *store, struct error *err);
/* Takes the job over. */
void store_writer_add(struct store_writer *writer, struct store_job *job);
/* `name` is a literal, and `value` is taken over. */
void store_writer_set_note(struct store_writer *writer, const char *name, char *value);
/* Whether any write has failed, even one that succeeded later. */
bool store_writer_has_failed(struct store_writer *writer);
/* Whether the latest write failed. If so, it sets *cause. */
bool store_writer_is_blocked(struct store_writer *writer, struct error *cause);
/* Whether all that was added has been written. */
bool store_writer_is_idle(struct store_writer *writer);
/* Whether so much is waiting that no more should be made. */
bool store_writer_is_behind(struct store_writer *writer);
/* Writes what is waiting. False if any write has failed. */
bool store_writer_close(struct store_writer *writer, struct error *err);
/* The same, but it adds what could not be written to `held`. */
bool store_writer_close_holding(struct store_writer *writer, struct store_jobs *held,
                                struct error *err);
