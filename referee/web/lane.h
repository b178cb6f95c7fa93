/*
 * Requests that are answered off the loop, one at a time. What a lane's errands share needs no
 * lock, because `prepare` runs only while its thread is idle.
 */
#pragma once

#include "referee/web/http.h"

#include <sys/queue.h>

enum errand_outcome {
    ERRAND_ANSWERED,
    ERRAND_NOT_FOUND, /* `error` says what */
    ERRAND_FAILED,    /* `error` says why, to staff alone */
    ERRAND_AGAIN,     /* after the others that wait */
    ERRAND_LATER,     /* in a moment, unless it has waited too long */
};

struct errand;

struct errand_kind {
    /* Optional: on the loop, to copy what the work needs of it. */
    void (*prepare)(void *context, struct errand *errand);
    /* On another thread. */
    enum errand_outcome (*work)(void *context, struct errand *errand);
};

struct paging {
    uint64_t from;
    uint64_t limit;
};

struct errand {
    STAILQ_ENTRY(errand) link;
    const struct errand_kind *kind;
    struct http_call *call;
    char *subject; /* a match's id, or a game's name */
    struct paging paging;
    uint64_t asked_at_ns; /* by uv_hrtime */
    struct buffer answer; /* empty at each `prepare` */
    struct error error;
};

STAILQ_HEAD(errand_queue, errand);

struct lane {
    void *context;
    unsigned rest_per_work;
    struct errand_queue waiting;
    struct errand_queue postponed;
    size_t count;
    uv_work_t work;
    uv_timer_t rest;
    uv_timer_t retry;
    struct errand *current;
    enum errand_outcome outcome;
    uint64_t rest_owed_ns;
    struct error last_failure;
    bool is_stopped;
};

/* After each errand it rests `rest_per_work` times as long, to leave the cores to the bots. */
void lane_open(struct lane *lane, uv_loop_t *loop, void *context, unsigned rest_per_work);
void lane_add(struct lane *lane, const struct errand_kind *kind, struct http_call *call,
              const char *subject, struct paging paging);
/* Refuses those that wait. The context must last until the loop has ended. */
void lane_stop(struct lane *lane);
