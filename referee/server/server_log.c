#include "referee/server/server_log.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    BACKLOG_MAX_BYTES = 4 << 20,
    LINE_MAX_BYTES = 1024,
    CLOSING_SECONDS = 1,
    /* Waking for every line would cost a quick match more than several of its moves. */
    GATHERING_US = 20 * 1000,
};

struct server_log {
    pthread_t writer;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct buffer backlog;
    size_t lines_dropped;
    bool is_closing;
};

static void *write_until_closed(void *argument)
{
    struct server_log *log = argument;
    for (bool is_last = false; !is_last;) {
        pthread_mutex_lock(&log->lock);
        while (log->backlog.length == 0 && !log->is_closing)
            pthread_cond_wait(&log->changed, &log->lock);
        struct buffer batch = log->backlog;
        log->backlog = (struct buffer){0};
        if (log->lines_dropped > 0)
            buffer_printf(&batch, "%zu lines were dropped, because nobody read this log\n",
                          log->lines_dropped);
        log->lines_dropped = 0;
        is_last = log->is_closing;
        pthread_mutex_unlock(&log->lock);

        file_write_all(STDERR_FILENO, batch.bytes, batch.length);
        buffer_free(&batch);
        if (!is_last)
            usleep(GATHERING_US);
    }
    return NULL;
}

struct server_log *server_log_open(void)
{
    struct server_log *log = alloc_zeroed(1, sizeof *log);
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->changed, NULL);
    if (pthread_create(&log->writer, NULL, write_until_closed, log) == 0)
        return log;
    free(log);
    return NULL;
}

void server_log_line(struct server_log *log, const char *format, ...)
{
    char text[LINE_MAX_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char stamp[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S ", localtime_r(&now, &parts));

    pthread_mutex_lock(&log->lock);
    if (log->backlog.length < BACKLOG_MAX_BYTES) {
        buffer_append_text(&log->backlog, stamp);
        text_append_printable(&log->backlog, text, strlen(text), TEXT_ONE_LINE);
        buffer_append_char(&log->backlog, '\n');
    } else {
        log->lines_dropped++;
    }
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
}

void server_log_close(struct server_log *log)
{
    pthread_mutex_lock(&log->lock);
    log->is_closing = true;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += CLOSING_SECONDS;
    /* A writer that is stuck still uses the log, and ends with the process. */
    if (pthread_timedjoin_np(log->writer, NULL, &deadline) == 0)
        free(log);
}
