/*
 * Requests that are answered off the loop, one at a time. What a queue's jobs share needs no
 * lock, because `prepare` runs only while its thread is idle.
 */
#pragma once

#include "referee/web/http.h"

#include <sys/queue.h>

enum job_outcome {
    JOB_ANSWERED,
    JOB_NOT_FOUND, /* `error` says what */
    JOB_FAILED,    /* `error` says why, to staff alone */
    JOB_AGAIN,     /* after the others that wait */
    JOB_LATER,     /* in a moment, unless it has waited too long */
};

struct work_job;

struct job_kind {
    /* Optional: on the loop, to copy what the work needs of it. */
    void (*prepare)(void *context, struct work_job *job);
    /* On another thread. */
    enum job_outcome (*work)(void *context, struct work_job *job);
};

struct paging {
    uint64_t from;
    uint64_t limit;
};

struct work_job {
    STAILQ_ENTRY(work_job) link;
    const struct job_kind *kind;
    struct http_call *call;
    char *subject; /* a match's id, or a game's name */
    struct paging paging;
    uint64_t asked_at_ns; /* by uv_hrtime */
    struct buffer answer; /* empty at each `prepare` */
    char *download;       /* if the answer is no JSON: the name to save it under */
    struct error error;
};

STAILQ_HEAD(job_queue, work_job);

struct work_queue {
    void *context;
    unsigned rest_per_work;
    bool shares_answers; /* all its jobs ask the same, so one answer serves all that waited */
    struct job_queue waiting;
    struct job_queue postponed;
    size_t count;
    uv_work_t work;
    uv_timer_t rest;
    uv_timer_t retry;
    struct work_job *current;
    uint64_t began_at_ns;
    enum job_outcome outcome;
    uint64_t rest_owed_ns;
    struct error last_failure;
    bool is_stopped;
};

/* After each job it rests `rest_per_work` times as long, to leave the cores to the bots. */
void work_queue_open(struct work_queue *queue, uv_loop_t *loop, void *context,
                     unsigned rest_per_work);
void work_queue_add(struct work_queue *queue, const struct job_kind *kind, struct http_call *call,
                    const char *subject, struct paging paging);
/* Refuses those that wait. The context must last until the loop has ended. */
void work_queue_stop(struct work_queue *queue);
