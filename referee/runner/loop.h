/*
 * What all the tables on one loop share: a fair clock, and a heartbeat that tells each when a
 * deadline has passed.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/io/stop_signals.h"

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

#define LOOP_STOPPED "the referee was stopped"

struct loop_deadline {
    LIST_ENTRY(loop_deadline) link;
    int64_t at_ns; /* its owner may change it at any time */
    /* Called at every heartbeat from then on, after all waiting input has been read. */
    void (*expired)(struct loop_deadline *deadline);
};

struct match;

struct loop {
    uv_loop_t *uv;
    uv_timer_t heartbeat;
    uv_prepare_t before_poll;
    uv_check_t after_poll;
    LIST_HEAD(, loop_deadline) deadlines;
    bool beat_is_due;
    struct stop_signals signals;
    void (*on_stop)(struct loop *loop);

    uint64_t real_ns;
    int64_t fair_ns;
    int64_t woke_at_ns; /* when this pass of the loop should have begun, or -1 */
    int64_t last_busy_ns;
    int schedstat_file;
    int64_t waited_ns; /* for a core, in all */

    struct buffer outgoing; /* for building one message at a time */

    /* Optional: takes over each match whose table has gone, and frees it. */
    void (*keep_match)(void *keeper, struct match *match);
    void *keeper;
};

/* `on_stop` hears each SIGINT, SIGTERM and SIGHUP. */
void loop_open(struct loop *loop, void (*on_stop)(struct loop *loop));
/* Runs until nothing is left to do, and closes the loop. */
void loop_finish(struct loop *loop);

void loop_add_deadline(struct loop *loop, struct loop_deadline *deadline);
void loop_remove_deadline(struct loop *loop, struct loop_deadline *deadline);

/* A monotonic time that stands still while the referee is stopped or starved. */
int64_t loop_now_ns(struct loop *loop);
/* How long input that is being read at `now_ns` may have lain unread while we were busy. */
int64_t loop_lateness_ns(const struct loop *loop, int64_t now_ns);
