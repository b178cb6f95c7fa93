#include "common/io/progress.h"

#include "common/base/budget.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum {
    BAR_WIDTH = 24,
    BAR_EVERY_MS = 200,
    LINE_EVERY_MS = 10000,
};

struct progress_meter progress_begin(const char *unit, size_t total, size_t done)
{
    const char *terminal = getenv("TERM");
    return (struct progress_meter){
        .unit = unit,
        .total = total,
        .done = done,
        .done_before = done,
        .began_ns = uv_hrtime(),
        .shown_ns = uv_hrtime(),
        .is_bar = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
    };
}

static void append_duration(struct buffer *out, double seconds)
{
    long whole = (long)seconds;
    if (whole >= 3600)
        buffer_printf(out, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
    else if (whole >= 60)
        buffer_printf(out, "%ld min %02ld s", whole / 60, whole % 60);
    else
        buffer_printf(out, "%ld s", whole);
}

static void print(const struct progress_meter *meter, bool is_last)
{
    AUTO(buffer) line = {0};
    if (meter->is_bar) {
        size_t filled = meter->total ? meter->done * BAR_WIDTH / meter->total : BAR_WIDTH;
        buffer_append_text(&line, "\033[K[");
        buffer_repeat(&line, '#', filled);
        buffer_repeat(&line, '.', BAR_WIDTH - filled);
        buffer_append_text(&line, "] ");
    }
    buffer_printf(&line, "%zu/%zu %s", meter->done, meter->total, meter->unit);

    double seconds = (double)(uv_hrtime() - meter->began_ns) / NS_PER_SECOND;
    double rate = (double)(meter->done - meter->done_before) / seconds;
    if (rate > 0) {
        buffer_printf(&line, rate >= 1 ? ", %.1f a second, " : ", %.1f a minute, ",
                      rate >= 1 ? rate : rate * 60);
        append_duration(&line, is_last ? seconds : (double)(meter->total - meter->done) / rate);
        buffer_append_text(&line, is_last ? " in all" : " left");
    }
    /* The cursor waits at the line's start, so that a warning writes over the bar. */
    fprintf(stderr, "%s%c", buffer_text(&line), meter->is_bar && !is_last ? '\r' : '\n');
}

void progress_show(struct progress_meter *meter)
{
    uint64_t every_ns = (uint64_t)(meter->is_bar ? BAR_EVERY_MS : LINE_EVERY_MS) * NS_PER_MS;
    if (uv_hrtime() - meter->shown_ns < every_ns)
        return;
    meter->shown_ns = uv_hrtime();
    print(meter, false);
}

void progress_end(struct progress_meter *meter)
{
    print(meter, true);
}
