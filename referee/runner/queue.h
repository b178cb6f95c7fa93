/*
 * Runs jobs, several at once, on its owner's loop. A job is a match, or a scenario of a check.
 * One that comes out void is tried again, three times in all.
 *
 * A shutdown, or a batch system at its time limit, signals the bots as well as the referee, and the
 * bots may die first. So a job with a crash counts only once the referee has outlived it for a
 * moment. It takes no slot meanwhile.
 */
#pragma once

#include "referee/runner/loop.h"

struct job;

struct job_type {
    /* Begins a try, which later ends in job_finish or job_void. False for "not yet". */
    bool (*begin)(struct job *job);
    /* Makes the try void. */
    void (*stop)(struct job *job);
    /* A try was void, and not because the queue stopped it. */
    void (*on_void)(struct job *job, const char *detail, bool was_last_try);
    /* The queue has done with the job: keep its result if it counts, and free it. */
    void (*end)(struct job *job, bool counts);
};

/* Its owner embeds it, and sets only the kind. */
struct job {
    const struct job_type *kind;
    struct queue *queue;
    TAILQ_ENTRY(job) link;
    unsigned tries;
    bool is_running;
    uint64_t counts_at_ns;
};

enum job_supply {
    JOB_GIVEN,
    JOB_NOT_YET, /* ask again when a job ends, and in a moment */
    JOB_NO_MORE,
    JOB_BREAK_OFF, /* and the unfinished jobs are not wanted either */
};

/* Its owner sets the first group, and zeroes the rest. */
struct queue {
    struct loop *loop;
    unsigned slots;
    /* The source, which is asked whenever a slot is free. */
    enum job_supply (*next)(void *owner, struct job **job);
    /* Optional: several times a second. */
    void (*on_tick)(struct queue *queue);
    void *owner;

    uv_timer_t ticker;
    TAILQ_HEAD(, job) active, crashed;
    unsigned active_count;
    bool is_exhausted;
    bool is_broken_off;
    bool is_stopped;
    bool is_closed; /* it has let go of the loop, and may be freed */
};

/* It closes itself once the source has no more, and every job has ended. */
void queue_open(struct queue *queue);
/* The source, or a job that could not begin, may be ready now. */
void queue_wake(struct queue *queue);
/* For a signal: breaks off, and lets no recent crash count. */
void queue_stop(struct queue *queue);

void job_finish(struct job *job, bool has_crash);
void job_void(struct job *job, const char *detail);

/*
 * How many matches may run at once: `wanted`, or the cores for 0, but no more than the descriptors
 * and the free memory allow when each has `players` bots of `memory_kb`.
 */
unsigned queue_fit_slots(unsigned wanted, unsigned players, int64_t memory_kb);
