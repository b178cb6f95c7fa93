/*
 * What all the tables on one loop share: a fair clock, and a heartbeat that tells each when a
 * deadline has passed.
 */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

struct hall_alarm {
    LIST_ENTRY(hall_alarm) link;
    int64_t at_ns; /* its owner may change it at any time */
    /* Called at every heartbeat from then on, after all waiting input has been read. */
    void (*ring)(struct hall_alarm *alarm);
};

struct match;

struct hall {
    uv_loop_t *loop;
    uv_timer_t heartbeat;
    uv_prepare_t before_poll;
    uv_check_t after_poll;
    LIST_HEAD(, hall_alarm) alarms;
    bool beat_is_due;

    uint64_t real_ns;
    int64_t fair_ns;
    int64_t woke_at_ns; /* when this pass of the loop should have begun, or -1 */
    int64_t last_busy_ns;
    int schedstat_file;
    int64_t waited_ns; /* for a core, in all */

    struct buffer outgoing; /* for building one message at a time */

    /* Optional: takes over each match whose table has gone, and frees it. */
    void (*inherit_match)(void *heir, struct match *match);
    void *heir;
};

void hall_open(struct hall *hall, uv_loop_t *loop);
/* The loop must run once more before the hall is freed. */
void hall_close(struct hall *hall);

void hall_add_alarm(struct hall *hall, struct hall_alarm *alarm);
void hall_remove_alarm(struct hall *hall, struct hall_alarm *alarm);

/* A monotonic time that stands still while the referee is stopped or starved. */
int64_t hall_now_ns(struct hall *hall);
/* How long input that is being read at `now_ns` may have lain unread while we were busy. */
int64_t hall_lateness_ns(const struct hall *hall, int64_t now_ns);
