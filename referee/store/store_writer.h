/* Writes to a store from a thread of its own, so that the loop never waits for the disk. */
#pragma once

#include "referee/store/store.h"

#include <sys/queue.h>

/* Something to write. Its owner embeds it. */
struct store_job {
    STAILQ_ENTRY(store_job) link;
    /* On the writer's thread, within a transaction. */
    bool (*write)(struct store_job *job, struct store *store, struct error *err);
    /* On the writer's thread too, written or not. */
    void (*release)(struct store_job *job);
};

/* Copies the match. */
struct store_job *store_job_for_match(const struct stored_match *match);

struct store_writer;

/* The store is the writer's alone until store_writer_close. */
struct store_writer *store_writer_open(struct store *store, struct error *err);
/* Takes the job over. */
void store_writer_add(struct store_writer *writer, struct store_job *job);
/* Copies the match. */
void store_writer_add_match(struct store_writer *writer, const struct stored_match *match);
/* Once a write has failed, nothing more is written. */
bool store_writer_has_failed(struct store_writer *writer);
/* Whether so much is waiting that no more should be made. */
bool store_writer_is_behind(struct store_writer *writer);
/* Writes what is waiting. False if anything was lost. */
bool store_writer_close(struct store_writer *writer, struct error *err);
