#include "common/sandbox/bot_process.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LINE_MAX_BYTES = 16 * 1024,
    PIPE_BYTES = 64 * 1024,
};

static void release_handle(struct bot_process *process)
{
    if (--process->open_handles == 0)
        process->events->on_closed(process);
}

static void on_watch_closed(uv_handle_t *handle)
{
    release_handle(handle->data);
}

static void close_watch(struct descriptor_watch *watch)
{
    if (!watch->is_open)
        return;
    watch->is_open = false;
    uv_close((uv_handle_t *)&watch->poll, on_watch_closed);
    close(watch->descriptor);
}

static void open_watch(struct bot_process *process, struct descriptor_watch *watch, int descriptor,
                       uv_poll_cb on_readable)
{
    /* It fails only when the kernel is out of memory, and then no verdict could be trusted. */
    if (uv_poll_init(process->loop, &watch->poll, descriptor) != 0)
        abort();
    watch->descriptor = descriptor;
    watch->is_open = true;
    watch->poll.data = process;
    process->open_handles++;
    uv_poll_start(&watch->poll, UV_READABLE, on_readable);
}

void bot_process_drain_log(struct bot_process *process)
{
    static char bytes[PIPE_BYTES];
    if (!process->log.is_open)
        return;
    ssize_t count = read(process->log.descriptor, bytes, sizeof bytes);
    if (count > 0)
        process->events->on_output(process, (struct span){bytes, (size_t)count});
    else if (count == 0)
        close_watch(&process->log);
}

static void on_log_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    bot_process_drain_log(poll->data);
}

static void on_call_waiting(uv_poll_t *poll, int status, int events)
{
    (void)events;
    struct bot_process *process = poll->data;
    if (status < 0 || !guard_answer(&process->guard, process->listener.descriptor))
        close_watch(&process->listener);
}

static void read_reports(struct bot_process *process)
{
    struct launch_report report;
    int listener;
    while (process->reports.is_open) {
        errno = 0;
        if (!spawn_read_report(process->reports.descriptor, &report, &listener)) {
            if (errno != EAGAIN)
                close_watch(&process->reports);
            return;
        }
        if (listener >= 0)
            open_watch(process, &process->listener, listener, on_call_waiting);
        process->events->on_report(process, &report);
    }
}

static void on_report_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    read_reports(poll->data);
}

static void on_exited(uv_poll_t *poll, int poll_status, int events)
{
    (void)poll_status;
    (void)events;
    struct bot_process *process = poll->data;
    read_reports(process);

    /* The clock goes with the reaping, and the peak comes with it. */
    int status = 0;
    struct rusage remains = {0};
    meter_sample(&process->meter);
    spawn_kill(&process->spawned);
    wait4(process->spawned.pid, &status, 0, &remains);
    meter_add_remains(&process->meter, &remains);
    meter_close(&process->meter);
    process->has_exited = true;

    bot_process_drain_log(process);
    line_stream_drain(&process->lines);
    process->events->on_exit(process, status);
    line_stream_close(&process->lines);
    close_watch(&process->log);
    close_watch(&process->reports);
    close_watch(&process->listener);
    close_watch(&process->exit);
}

static struct bot_process *process_of(struct line_stream *lines)
{
    return CONTAINER_OF(lines, struct bot_process, lines);
}

static void on_line(struct line_stream *lines, struct span line)
{
    struct bot_process *process = process_of(lines);
    read_reports(process);
    process->events->on_line(process, line);
}

static void on_long_line(struct line_stream *lines)
{
    process_of(lines)->events->on_long_line(process_of(lines));
}

static void on_lines_closed(struct line_stream *lines, enum line_stream_end end)
{
    struct bot_process *process = process_of(lines);
    if (!process->has_exited)
        process->events->on_hang_up(process, end);
    release_handle(process);
}

static void sample_before_exec(struct guard *guard)
{
    meter_sample(&CONTAINER_OF(guard, struct bot_process, guard)->meter);
}

static void abandon(const struct spawned *spawned)
{
    spawn_kill(spawned);
    waitpid(spawned->pid, NULL, 0);
    close(spawned->socket);
    close(spawned->log);
    close(spawned->reports);
    close(spawned->exit_watch);
}

bool bot_process_start(struct bot_process *process, uv_loop_t *loop,
                       const struct spawn_request *request, const struct bot_process_events *events,
                       struct error *err)
{
    static const struct line_stream_events line_events = {on_line, on_long_line, on_lines_closed};
    struct spawned *spawned = &process->spawned;
    if (!spawn_bot(request, spawned, err))
        return false;
    if (!meter_open(&process->meter, spawned->pid, spawned->is_supervised)) {
        error_from_errno(err, ERROR_SYSTEM, "cannot meter a process");
        meter_close(&process->meter);
        abandon(spawned);
        return false;
    }
    process->events = events;
    process->loop = loop;
    process->guard.pid = spawned->pid;
    process->guard.before_exec = sample_before_exec;

    uv_pipe_init(loop, &process->lines.pipe, 0);
    uv_pipe_open(&process->lines.pipe, spawned->socket);
    process->open_handles = 1;
    size_t longest_line = request->entry->longest_line;
    line_stream_init(&process->lines, longest_line ? longest_line : LINE_MAX_BYTES, &line_events);
    line_stream_start(&process->lines);
    open_watch(process, &process->log, spawned->log, on_log_readable);
    open_watch(process, &process->reports, spawned->reports, on_report_readable);
    open_watch(process, &process->exit, spawned->exit_watch, on_exited);
    return true;
}

void bot_process_kill(struct bot_process *process)
{
    if (!process->has_exited)
        spawn_kill(&process->spawned);
}
