/*
 * A bot's process on the libuv loop, from its spawning until it is reaped: its pipes, its guard and
 * its meter. It reports what happens, and judges nothing.
 */
#pragma once

#include "common/base/lines.h"
#include "common/io/line_stream.h"
#include "common/sandbox/guard.h"
#include "common/sandbox/meter.h"
#include "common/sandbox/spawning.h"

struct bot_process;

struct bot_process_events {
    void (*on_report)(struct bot_process *process, const struct launch_report *report);
    void (*on_line)(struct bot_process *process, struct span line);
    void (*on_long_line)(struct bot_process *process);
    void (*on_output)(struct bot_process *process, struct span output);
    void (*on_hang_up)(struct bot_process *process, enum line_stream_end end);
    /* After all that it wrote has been delivered. `status` is as from waitpid. */
    void (*on_exit)(struct bot_process *process, int status);
    /* The last call. The owner may free the process in it. */
    void (*on_closed)(struct bot_process *process);
};

struct descriptor_watch {
    uv_poll_t poll;
    int descriptor;
    bool is_open;
};

/* Its owner embeds it, zeroed. */
struct bot_process {
    const struct bot_process_events *events;
    uv_loop_t *loop;
    struct spawned spawned;
    struct line_stream lines;
    struct descriptor_watch log;
    struct descriptor_watch reports;
    struct descriptor_watch listener;
    struct descriptor_watch exit;
    struct guard guard;
    struct meter meter;
    unsigned open_handles;
    bool has_exited;
};

/* If it fails, no event follows. */
bool bot_process_start(struct bot_process *process, uv_loop_t *loop,
                       const struct spawn_request *request, const struct bot_process_events *events,
                       struct error *err);
/* Delivers what waits in its log. */
void bot_process_drain_log(struct bot_process *process);
/* on_exit and on_closed follow. Safe to call twice. */
void bot_process_kill(struct bot_process *process);
