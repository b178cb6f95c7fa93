#include "referee/web/channels.h"

#include "common/base/index.h"
#include "common/base/writer.h"
#include "referee/daemon/connection.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#define NO_SUCH_CHANNEL "there is no such channel; open a new one"

enum {
    ID_BYTES = 32,
    UNOPENED_MS = 20000,
    /* Only a failed write shows that the reader of a quiet stream has left. */
    HEARTBEAT_MS = 500,
    READ_BYTES = 16 * 1024,
};

struct channel {
    char id[2 * ID_BYTES + 1]; /* first, because it is the key of the index */
    LIST_ENTRY(channel) link;
    struct channels *channels;
    int socket;
    uv_poll_t poll;
    uv_timer_t timer;
    unsigned open_handles;
    struct http_stream stream;
    struct http_call *listener; /* NULL until the stream is opened */
    struct buffer unsent;
    bool is_in_mid_line;
};

static int compare_ids(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct channel *channel = handle->data;
    if (--channel->open_handles > 0)
        return;
    buffer_free(&channel->unsent);
    free(channel);
}

static void close_channel(struct channel *channel)
{
    index_remove(&channel->channels->by_id, channel, compare_ids);
    LIST_REMOVE(channel, link);
    channel->channels->count--;
    uv_close((uv_handle_t *)&channel->poll, on_handle_closed);
    uv_close((uv_handle_t *)&channel->timer, on_handle_closed);
    close(channel->socket);
}

static void on_never_opened(uv_timer_t *timer)
{
    close_channel(timer->data);
}

static void on_gone(struct http_stream *stream)
{
    close_channel(CONTAINER_OF(stream, struct channel, stream));
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct channel *channel = poll->data;
    uv_poll_stop(poll);
    http_wake(channel->listener);
}

static void on_heartbeat(uv_timer_t *timer)
{
    struct channel *channel = timer->data;
    if (channel->unsent.length == 0 && !channel->is_in_mid_line)
        buffer_append_text(&channel->unsent, ":\n\n");
    http_wake(channel->listener);
}

static void add_events(struct channel *channel, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline ? newline + 1 : end;
        if (!channel->is_in_mid_line)
            buffer_append_text(&channel->unsent, "data: ");
        buffer_append(&channel->unsent, bytes, (size_t)(next - bytes));
        if (newline)
            buffer_append_char(&channel->unsent, '\n');
        channel->is_in_mid_line = !newline;
        bytes = next;
    }
}

static ssize_t read_events(struct http_stream *stream, char *bytes, size_t room)
{
    struct channel *channel = CONTAINER_OF(stream, struct channel, stream);
    if (channel->unsent.length == 0) {
        char lines[READ_BYTES];
        ssize_t length = recv(channel->socket, lines, sizeof lines, 0);
        if (length < 0 && errno == EAGAIN) {
            uv_poll_start(&channel->poll, UV_READABLE, on_readable);
            return 0;
        }
        if (length <= 0)
            return -1;
        add_events(channel, lines, (size_t)length);
    }
    size_t given = channel->unsent.length < room ? channel->unsent.length : room;
    memcpy(bytes, channel->unsent.bytes, given);
    buffer_drop_front(&channel->unsent, given);
    return (ssize_t)given;
}

size_t channels_most(void)
{
    return http_most_connections() / 2;
}

static struct channel *add_channel(struct channels *channels, int socket)
{
    struct channel *channel = alloc_zeroed(1, sizeof *channel);
    unsigned char random[ID_BYTES];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(channel->id, sizeof channel->id, random, sizeof random);
    channel->channels = channels;
    channel->socket = socket;
    channel->stream = (struct http_stream){read_events, on_gone};
    uv_poll_init(channels->server->hall->loop, &channel->poll, socket);
    uv_timer_init(channels->server->hall->loop, &channel->timer);
    channel->poll.data = channel->timer.data = channel;
    channel->open_handles = 2;
    uv_timer_start(&channel->timer, on_never_opened, UNOPENED_MS, 0);
    index_add(&channels->by_id, channel, compare_ids);
    LIST_INSERT_HEAD(&channels->list, channel, link);
    channels->count++;
    return channel;
}

void channels_create(struct channels *channels, struct http_call *call)
{
    int ends[2];
    if (!channels->server || channels->server->is_stopping) {
        http_refuse(call, HTTP_FORBIDDEN, "nobody can join here");
        return;
    }
    if (channels->count >= channels_most() ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0) {
        http_refuse(call, HTTP_TOO_MANY, "too many browsers are playing; try again in a moment");
        return;
    }
    char peer[ADDRESS_TEXT_SIZE];
    http_peer(call, peer);
    connection_adopt(channels->server, ends[0], peer);

    struct buffer answer = {0};
    writer_begin_object(&answer);
    writer_string_field(&answer, "channel", add_channel(channels, ends[1])->id);
    writer_end_object(&answer);
    http_answer(call, &answer);
}

void channels_listen(struct channels *channels, const char *id, struct http_call *call)
{
    struct channel *channel = index_find(&channels->by_id, id, compare_ids);
    if (!channel || channel->listener) {
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
        return;
    }
    channel->listener = call;
    buffer_append_text(&channel->unsent, ":\n\n");
    uv_timer_start(&channel->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    http_answer_events(call, &channel->stream);
}

static void pass_on(struct channel *channel, struct span message, struct http_call *call)
{
    struct buffer text = {0};
    buffer_append(&text, message.bytes, message.length);
    buffer_append_char(&text, '\n');
    ssize_t sent = send(channel->socket, text.bytes, text.length, MSG_NOSIGNAL);
    if (sent == (ssize_t)text.length) {
        text.length = 0;
        buffer_append_text(&text, "{}");
        http_answer(call, &text);
    } else if (sent < 0 && errno == EAGAIN) {
        http_refuse(call, HTTP_TOO_MANY, "the referee has not read your earlier messages yet");
    } else {
        /* Half a message would spoil the next, so the daemon sees a hang-up instead. */
        shutdown(channel->socket, SHUT_WR);
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    }
    buffer_free(&text);
}

void channels_post(struct channels *channels, const char *id, struct http_call *call)
{
    struct channel *channel = index_find(&channels->by_id, id, compare_ids);
    struct span message = http_body(call);
    if (!channel)
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    else if (message.length == 0 || memchr(message.bytes, '\n', message.length))
        http_refuse(call, HTTP_BAD_REQUEST, "send one message, on one line, without its end");
    else
        pass_on(channel, message, call);
}

void channels_stop(struct channels *channels)
{
    for (struct channel *channel = LIST_FIRST(&channels->list), *next; channel; channel = next) {
        next = LIST_NEXT(channel, link);
        if (!channel->listener)
            close_channel(channel);
    }
}
