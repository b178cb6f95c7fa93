#include "referee/web/browser_connections.h"

#include "common/base/index.h"
#include "common/base/writer.h"
#include "referee/server/connection.h"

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

struct browser_connection {
    char id[2 * ID_BYTES + 1]; /* first, because it is the key of the index */
    LIST_ENTRY(browser_connection) link;
    struct browser_connections *browser_connections;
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
    struct browser_connection *browser_connection = handle->data;
    if (--browser_connection->open_handles > 0)
        return;
    buffer_free(&browser_connection->unsent);
    free(browser_connection);
}

static void close_channel(struct browser_connection *browser_connection)
{
    index_remove(&browser_connection->browser_connections->by_id, browser_connection, compare_ids);
    LIST_REMOVE(browser_connection, link);
    browser_connection->browser_connections->count--;
    uv_close((uv_handle_t *)&browser_connection->poll, on_handle_closed);
    uv_close((uv_handle_t *)&browser_connection->timer, on_handle_closed);
    close(browser_connection->socket);
}

static void on_never_opened(uv_timer_t *timer)
{
    close_channel(timer->data);
}

static void on_gone(struct http_stream *stream)
{
    close_channel(CONTAINER_OF(stream, struct browser_connection, stream));
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct browser_connection *browser_connection = poll->data;
    uv_poll_stop(poll);
    http_wake(browser_connection->listener);
}

static void on_heartbeat(uv_timer_t *timer)
{
    struct browser_connection *browser_connection = timer->data;
    if (browser_connection->unsent.length == 0 && !browser_connection->is_in_mid_line)
        buffer_append_text(&browser_connection->unsent, ":\n\n");
    http_wake(browser_connection->listener);
}

static void add_events(struct browser_connection *browser_connection, const char *bytes,
                       size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline ? newline + 1 : end;
        if (!browser_connection->is_in_mid_line)
            buffer_append_text(&browser_connection->unsent, "data: ");
        buffer_append(&browser_connection->unsent, bytes, (size_t)(next - bytes));
        if (newline)
            buffer_append_char(&browser_connection->unsent, '\n');
        browser_connection->is_in_mid_line = !newline;
        bytes = next;
    }
}

static ssize_t read_events(struct http_stream *stream, char *bytes, size_t room)
{
    struct browser_connection *browser_connection =
        CONTAINER_OF(stream, struct browser_connection, stream);
    if (browser_connection->unsent.length == 0) {
        char lines[READ_BYTES];
        ssize_t length = recv(browser_connection->socket, lines, sizeof lines, 0);
        if (length < 0 && errno == EAGAIN) {
            uv_poll_start(&browser_connection->poll, UV_READABLE, on_readable);
            return 0;
        }
        if (length <= 0)
            return -1;
        add_events(browser_connection, lines, (size_t)length);
    }
    size_t given =
        browser_connection->unsent.length < room ? browser_connection->unsent.length : room;
    memcpy(bytes, browser_connection->unsent.bytes, given);
    buffer_drop_front(&browser_connection->unsent, given);
    return (ssize_t)given;
}

size_t browser_connections_most(void)
{
    return http_most_connections() / 2;
}

static struct browser_connection *add_channel(struct browser_connections *browser_connections,
                                              int socket)
{
    struct browser_connection *browser_connection = alloc_zeroed(1, sizeof *browser_connection);
    unsigned char random[ID_BYTES];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(browser_connection->id, sizeof browser_connection->id, random, sizeof random);
    browser_connection->browser_connections = browser_connections;
    browser_connection->socket = socket;
    browser_connection->stream = (struct http_stream){read_events, on_gone};
    uv_poll_init(browser_connections->server->loop->uv, &browser_connection->poll, socket);
    uv_timer_init(browser_connections->server->loop->uv, &browser_connection->timer);
    browser_connection->poll.data = browser_connection->timer.data = browser_connection;
    browser_connection->open_handles = 2;
    uv_timer_start(&browser_connection->timer, on_never_opened, UNOPENED_MS, 0);
    index_add(&browser_connections->by_id, browser_connection, compare_ids);
    LIST_INSERT_HEAD(&browser_connections->list, browser_connection, link);
    browser_connections->count++;
    return browser_connection;
}

void browser_connections_create(struct browser_connections *browser_connections,
                                struct http_call *call)
{
    int ends[2];
    if (!browser_connections->server || browser_connections->server->is_stopping) {
        http_refuse(call, HTTP_FORBIDDEN, "nobody can join here");
        return;
    }
    if (browser_connections->count >= browser_connections_most() ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0) {
        http_refuse(call, HTTP_TOO_MANY, "too many browsers are playing; try again in a moment");
        return;
    }
    char peer[ADDRESS_TEXT_SIZE];
    http_peer(call, peer);
    connection_adopt(browser_connections->server, ends[0], peer);

    struct buffer answer = {0};
    writer_begin_object(&answer);
    writer_string_field(&answer, "channel", add_channel(browser_connections, ends[1])->id);
    writer_end_object(&answer);
    http_answer(call, &answer);
}

void browser_connections_listen(struct browser_connections *browser_connections, const char *id,
                                struct http_call *call)
{
    struct browser_connection *browser_connection =
        index_find(&browser_connections->by_id, id, compare_ids);
    if (!browser_connection || browser_connection->listener) {
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
        return;
    }
    browser_connection->listener = call;
    buffer_append_text(&browser_connection->unsent, ":\n\n");
    uv_timer_start(&browser_connection->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    http_answer_events(call, &browser_connection->stream);
}

static void pass_on(struct browser_connection *browser_connection, struct span message,
                    struct http_call *call)
{
    struct buffer text = {0};
    buffer_append(&text, message.bytes, message.length);
    buffer_append_char(&text, '\n');
    ssize_t sent = send(browser_connection->socket, text.bytes, text.length, MSG_NOSIGNAL);
    if (sent == (ssize_t)text.length) {
        text.length = 0;
        buffer_append_text(&text, "{}");
        http_answer(call, &text);
    } else if (sent < 0 && errno == EAGAIN) {
        http_refuse(call, HTTP_TOO_MANY, "the referee has not read your earlier messages yet");
    } else {
        /* Half a message would spoil the next, so the daemon sees a hang-up instead. */
        shutdown(browser_connection->socket, SHUT_WR);
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    }
    buffer_free(&text);
}

void browser_connections_post(struct browser_connections *browser_connections, const char *id,
                              struct http_call *call)
{
    struct browser_connection *browser_connection =
        index_find(&browser_connections->by_id, id, compare_ids);
    struct span message = http_body(call);
    if (!browser_connection)
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    else if (message.length == 0 || memchr(message.bytes, '\n', message.length))
        http_refuse(call, HTTP_BAD_REQUEST, "send one message, on one line, without its end");
    else
        pass_on(browser_connection, message, call);
}

void browser_connections_stop(struct browser_connections *browser_connections)
{
    for (struct browser_connection *browser_connection = LIST_FIRST(&browser_connections->list),
                                   *next;
         browser_connection; browser_connection = next) {
        next = LIST_NEXT(browser_connection, link);
        if (!browser_connection->listener)
            close_channel(browser_connection);
    }
}
