/*
 * Lines over a socket, on the libuv loop. Sending never blocks, and never calls back: whatever goes
 * wrong is told later, by on_closed.
 */
#pragma once

#include "common/base/lines.h"

#include <uv.h>

enum line_stream_end {
    LINE_STREAM_CLOSED_HERE,
    LINE_STREAM_HUNG_UP,
    LINE_STREAM_NOT_READING, /* the other side let too much pile up */
};

struct line_stream;

struct line_stream_events {
    void (*on_line)(struct line_stream *stream, struct span line);
    void (*on_long_line)(struct line_stream *stream);
    /* The last call. The owner may free the stream in it. */
    void (*on_closed)(struct line_stream *stream, enum line_stream_end end);
};

/* Stands between the lines and the socket, as TLS does. */
struct line_filter {
    void (*receive)(struct line_filter *filter, struct span bytes); /* to line_stream_deliver */
    void (*send)(struct line_filter *filter, struct span bytes);    /* to line_stream_write */
    void (*finish)(struct line_filter *filter);
    void (*free)(struct line_filter *filter);
};

/* Its owner embeds it, zeroed, and initialises one of the handles. */
struct line_stream {
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
    };
    const struct line_stream_events *events;
    /* Optional. It is called before that byte is used, so it may set a filter. */
    void (*on_first_byte)(struct line_stream *stream, char byte);
    struct line_filter *filter;
    struct line_splitter splitter;
    size_t largest_send;
    enum line_stream_end end;
    bool is_finishing;
    bool is_output_closed;
};

/* After the handle is initialised. From then on the stream must be closed. */
void line_stream_init(struct line_stream *stream, size_t line_limit,
                      const struct line_stream_events *events);
/* After the handle is connected. */
void line_stream_start(struct line_stream *stream);
/* Reads no more until line_stream_start. The lines that were already read are still delivered. */
void line_stream_pause(struct line_stream *stream);

void line_stream_send(struct line_stream *stream, struct span bytes);
/* Reads what has arrived, now. */
void line_stream_drain(struct line_stream *stream);
/* Whether the end of file is all that is left to read. */
bool line_stream_has_hung_up(const struct line_stream *stream);
/* Whether part of a line has come, and its end has not. */
bool line_stream_is_in_mid_line(const struct line_stream *stream);

/* Sends what is queued and then end of file. Input is ignored, until the other side closes. */
void line_stream_finish(struct line_stream *stream);
/* At once. Safe to call twice. */
void line_stream_close(struct line_stream *stream);

/* For a filter. */
void line_stream_deliver(struct line_stream *stream, struct span input);
void line_stream_write(struct line_stream *stream, struct span bytes);
