#include "common/io/line_stream.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>

enum {
    READ_BYTES = 16 * 1024,
    DRAIN_MAX_READS = 32, /* more than a socket holds */
    /* libuv would queue without limit. A few large messages in a row are fair. */
    BACKLOG_BYTES = 1 << 20,
    BACKLOG_LARGEST_SENDS = 3,
};

struct queued_write {
    uv_write_t request;
    char bytes[];
};

static struct line_stream *stream_of(void *handle)
{
    return CONTAINER_OF(handle, struct line_stream, handle);
}

void line_stream_init(struct line_stream *stream, size_t line_limit,
                      const struct line_stream_events *events)
{
    stream->events = events;
    stream->splitter.limit = line_limit;
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct line_stream *stream = stream_of(handle);
    line_splitter_free(&stream->splitter);
    if (stream->filter)
        stream->filter->free(stream->filter);
    stream->filter = NULL;
    stream->events->on_closed(stream, stream->end);
}

static void close_because(struct line_stream *stream, enum line_stream_end end)
{
    if (uv_is_closing(&stream->handle))
        return;
    stream->end = end;
    stream->is_finishing = true;
    stream->is_output_closed = true;
    uv_close(&stream->handle, on_handle_closed);
}

void line_stream_close(struct line_stream *stream)
{
    close_because(stream, LINE_STREAM_CLOSED_HERE);
}

void line_stream_deliver(struct line_stream *stream, struct span input)
{
    while (!stream->is_finishing) {
        struct span line;
        enum line_status status = line_splitter_next(&stream->splitter, &input, &line);
        if (status == LINE_WANTS_MORE)
            return;
        if (status == LINE_COMPLETE)
            stream->events->on_line(stream, line);
        else
            stream->events->on_long_line(stream);
    }
}

static void receive(struct line_stream *stream, struct span input)
{
    if (stream->on_first_byte && input.length > 0) {
        stream->on_first_byte(stream, input.bytes[0]);
        stream->on_first_byte = NULL;
    }
    if (stream->filter)
        stream->filter->receive(stream->filter, input);
    else
        line_stream_deliver(stream, input);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    /* One serves all streams: each read is used up before the next is made. */
    static char bytes[READ_BYTES];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *handle, ssize_t count, const uv_buf_t *buffer)
{
    if (count < 0)
        close_because(stream_of(handle), LINE_STREAM_HUNG_UP);
    else
        receive(stream_of(handle), (struct span){buffer->base, (size_t)count});
}

void line_stream_start(struct line_stream *stream)
{
    if (uv_read_start(&stream->stream, lend_buffer, on_read) != 0)
        close_because(stream, LINE_STREAM_HUNG_UP);
}

void line_stream_pause(struct line_stream *stream)
{
    uv_read_stop(&stream->stream);
}

void line_stream_drain(struct line_stream *stream)
{
    char bytes[READ_BYTES];
    for (int reads = 0; reads < DRAIN_MAX_READS && !stream->is_finishing; reads++) {
        uv_os_fd_t descriptor;
        if (uv_fileno(&stream->handle, &descriptor) != 0)
            return;
        ssize_t count = recv(descriptor, bytes, sizeof bytes, MSG_DONTWAIT);
        if (count <= 0)
            return;
        receive(stream, (struct span){bytes, (size_t)count});
    }
}

bool line_stream_has_hung_up(const struct line_stream *stream)
{
    uv_os_fd_t descriptor;
    char next;
    if (uv_fileno(&stream->handle, &descriptor) != 0)
        return true;
    ssize_t count = recv(descriptor, &next, 1, MSG_PEEK | MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno == ECONNRESET);
}

bool line_stream_is_in_mid_line(const struct line_stream *stream)
{
    return stream->splitter.partial.length > 0 && !stream->splitter.partial_was_given;
}

/* A failed write does not close the stream: the other side's last words may still be unread. */
static void on_written(uv_write_t *request, int status)
{
    if (status < 0)
        stream_of(request->handle)->is_output_closed = true;
    free(CONTAINER_OF(request, struct queued_write, request));
}

static void enqueue(struct line_stream *stream, const char *bytes, size_t length)
{
    size_t backlog = uv_stream_get_write_queue_size(&stream->stream);
    if (backlog > BACKLOG_BYTES + BACKLOG_LARGEST_SENDS * stream->largest_send) {
        close_because(stream, LINE_STREAM_NOT_READING);
        return;
    }
    struct queued_write *write = alloc_resize(NULL, 1, sizeof *write + length);
    memcpy(write->bytes, bytes, length);
    uv_buf_t buffer = {.base = write->bytes, .len = length};
    if (uv_write(&write->request, &stream->stream, &buffer, 1, on_written) != 0) {
        stream->is_output_closed = true;
        free(write);
    }
}

void line_stream_write(struct line_stream *stream, struct span bytes)
{
    if (stream->is_output_closed || bytes.length == 0)
        return;
    uv_buf_t buffer = {.base = (char *)bytes.bytes, .len = bytes.length};
    int written = uv_try_write(&stream->stream, &buffer, 1);
    if (written == UV_EAGAIN)
        written = 0;
    if (written < 0)
        stream->is_output_closed = true;
    else if ((size_t)written < bytes.length)
        enqueue(stream, bytes.bytes + written, bytes.length - (size_t)written);
}

void line_stream_send(struct line_stream *stream, struct span bytes)
{
    if (bytes.length > stream->largest_send)
        stream->largest_send = bytes.length;
    if (!stream->filter)
        line_stream_write(stream, bytes);
    else if (!stream->is_output_closed)
        stream->filter->send(stream->filter, bytes);
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    (void)status;
    free(request);
}

void line_stream_finish(struct line_stream *stream)
{
    if (stream->is_finishing)
        return;
    if (stream->filter)
        stream->filter->finish(stream->filter);
    stream->is_finishing = true;
    stream->is_output_closed = true;
    uv_shutdown_t *request = alloc_zeroed(1, sizeof *request);
    if (uv_shutdown(request, &stream->stream, on_shut_down) != 0) {
        free(request);
        line_stream_close(stream);
    }
}
