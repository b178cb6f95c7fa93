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
    BETWEEN_STREAMS_MS = 5000,
    /* Only a failed write shows that the reader of a quiet stream has left. */
    HEARTBEAT_MS = 500,
    READ_BYTES = 16 * 1024,
};

struct browser_connection {
    char id[2 * ID_BYTES + 1]; /* first, because it is the key of the index */
    LIST_ENTRY(browser_connection) link;
    struct browser_connections *all;
    int socket;
    uv_poll_t poll;
    uv_timer_t timer;
    unsigned open_handles;
    struct http_stream stream;
    struct http_call *listener; /* NULL while no stream is open */
    /*
     * A browser makes only six connections to a host, for all its tabs. So the page asks for brief
     * streams, each of which ends once it has said something, and leaves the channel open.
     */
    enum {
        STREAM_LASTING,
        STREAM_BRIEF,
        STREAM_BRIEF_SPOKEN,
        STREAM_BRIEF_ENDED
    } stream_state;
    struct buffer unsent;
    bool is_in_mid_line;
};

static int compare_ids(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct browser_connection *connection = handle->data;
    if (--connection->open_handles > 0)
        return;
    buffer_free(&connection->unsent);
    free(connection);
}

static void close_connection(struct browser_connection *connection)
{
    index_remove(&connection->all->by_id, connection, compare_ids);
    LIST_REMOVE(connection, link);
    connection->all->count--;
    uv_close((uv_handle_t *)&connection->poll, on_handle_closed);
    uv_close((uv_handle_t *)&connection->timer, on_handle_closed);
    close(connection->socket);
}

static void on_no_stream(uv_timer_t *timer)
{
    close_connection(timer->data);
}

static void on_gone(struct http_stream *stream)
{
    struct browser_connection *connection = CONTAINER_OF(stream, struct browser_connection, stream);
    if (connection->stream_state != STREAM_BRIEF_ENDED || connection->all->is_stopping) {
        close_connection(connection);
        return;
    }
    connection->listener = NULL;
    uv_poll_stop(&connection->poll);
    uv_timer_start(&connection->timer, on_no_stream, BETWEEN_STREAMS_MS, 0);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct browser_connection *connection = poll->data;
    uv_poll_stop(poll);
    http_wake(connection->listener);
}

static void on_heartbeat(uv_timer_t *timer)
{
    struct browser_connection *connection = timer->data;
    if (connection->unsent.length == 0 && !connection->is_in_mid_line)
        buffer_append_text(&connection->unsent, ":\n\n");
    http_wake(connection->listener);
}

static void add_events(struct browser_connection *connection, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline ? newline + 1 : end;
        if (!connection->is_in_mid_line)
            buffer_append_text(&connection->unsent, "data: ");
        buffer_append(&connection->unsent, bytes, (size_t)(next - bytes));
        if (newline)
            buffer_append_char(&connection->unsent, '\n');
        connection->is_in_mid_line = !newline;
        bytes = next;
    }
}

/* There is nothing to read just now. */
static ssize_t wait_or_end(struct browser_connection *connection)
{
    if (connection->stream_state == STREAM_BRIEF_SPOKEN && !connection->is_in_mid_line) {
        connection->stream_state = STREAM_BRIEF_ENDED;
        return -1;
    }
    uv_poll_start(&connection->poll, UV_READABLE, on_readable);
    return 0;
}

static ssize_t read_events(struct http_stream *stream, char *bytes, size_t room)
{
    struct browser_connection *connection = CONTAINER_OF(stream, struct browser_connection, stream);
    if (connection->unsent.length == 0) {
        char lines[READ_BYTES];
        ssize_t length = recv(connection->socket, lines, sizeof lines, 0);
        if (length < 0 && errno == EAGAIN)
            return wait_or_end(connection);
        if (length <= 0)
            return -1;
        add_events(connection, lines, (size_t)length);
    }
    if (connection->stream_state == STREAM_BRIEF)
        connection->stream_state = STREAM_BRIEF_SPOKEN;
    size_t given = connection->unsent.length < room ? connection->unsent.length : room;
    memcpy(bytes, connection->unsent.bytes, given);
    buffer_drop_front(&connection->unsent, given);
    return (ssize_t)given;
}

size_t browser_connections_most(void)
{
    return http_most_connections() / 2;
}

static struct browser_connection *add_connection(struct browser_connections *all, int socket)
{
    struct browser_connection *connection = alloc_zeroed(1, sizeof *connection);
    unsigned char random[ID_BYTES];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(connection->id, sizeof connection->id, random, sizeof random);
    connection->all = all;
    connection->socket = socket;
    connection->stream = (struct http_stream){read_events, on_gone};
    uv_poll_init(all->server->loop->uv, &connection->poll, socket);
    uv_timer_init(all->server->loop->uv, &connection->timer);
    connection->poll.data = connection->timer.data = connection;
    connection->open_handles = 2;
    uv_timer_start(&connection->timer, on_no_stream, UNOPENED_MS, 0);
    index_add(&all->by_id, connection, compare_ids);
    LIST_INSERT_HEAD(&all->list, connection, link);
    all->count++;
    return connection;
}

static bool refuse_if_exposed(const struct browser_connections *all, struct http_call *call)
{
    bool is_exposed = all->server->roster->count > 0 && !http_is_secure(call);
    if (is_exposed)
        http_refuse(call, HTTP_FORBIDDEN, HTTP_NOT_SECURE);
    return is_exposed;
}

void browser_connections_create(struct browser_connections *all, struct http_call *call)
{
    int ends[2];
    if (!all->server || all->server->is_stopping) {
        http_refuse(call, HTTP_FORBIDDEN, "nobody can join here");
        return;
    }
    if (refuse_if_exposed(all, call))
        return;
    if (all->count >= browser_connections_most() ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0) {
        http_refuse(call, HTTP_TOO_MANY, "too many browsers are playing; try again in a moment");
        return;
    }
    char peer[ADDRESS_TEXT_SIZE];
    http_peer(call, peer);
    connection_adopt(all->server, ends[0], peer);

    struct buffer answer = {0};
    writer_begin_object(&answer);
    writer_string_field(&answer, "channel", add_connection(all, ends[1])->id);
    writer_end_object(&answer);
    http_answer(call, &answer);
}

void browser_connections_listen(struct browser_connections *all, const char *id,
                                struct http_call *call)
{
    struct browser_connection *connection = index_find(&all->by_id, id, compare_ids);
    if (!connection || connection->listener) {
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
        return;
    }
    connection->listener = call;
    connection->stream_state = http_query(call, "brief") ? STREAM_BRIEF : STREAM_LASTING;
    if (connection->stream_state == STREAM_LASTING)
        buffer_append_text(&connection->unsent, ":\n\n");
    uv_timer_start(&connection->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    http_answer_events(call, &connection->stream);
}

static void pass_on(struct browser_connection *connection, struct span message,
                    struct http_call *call)
{
    struct buffer text = {0};
    buffer_append(&text, message.bytes, message.length);
    buffer_append_char(&text, '\n');
    ssize_t sent = send(connection->socket, text.bytes, text.length, MSG_NOSIGNAL);
    if (sent == (ssize_t)text.length) {
        text.length = 0;
        buffer_append_text(&text, "{}");
        http_answer(call, &text);
    } else if (sent < 0 && errno == EAGAIN) {
        http_refuse(call, HTTP_TOO_MANY, "the referee has not read your earlier messages yet");
    } else {
        /* Half a message would spoil the next, so the daemon sees a hang-up instead. */
        shutdown(connection->socket, SHUT_WR);
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    }
    buffer_free(&text);
}

void browser_connections_post(struct browser_connections *all, const char *id,
                              struct http_call *call)
{
    struct browser_connection *connection = index_find(&all->by_id, id, compare_ids);
    struct span message = http_body(call);
    if (connection && refuse_if_exposed(all, call))
        return;
    if (!connection)
        http_refuse(call, HTTP_NOT_FOUND, NO_SUCH_CHANNEL);
    else if (message.length == 0 || memchr(message.bytes, '\n', message.length))
        http_refuse(call, HTTP_BAD_REQUEST, "send one message, on one line, without its end");
    else
        pass_on(connection, message, call);
}

void browser_connections_stop(struct browser_connections *all)
{
    all->is_stopping = true;
    for (struct browser_connection *connection = LIST_FIRST(&all->list), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, link);
        if (!connection->listener)
            close_connection(connection);
    }
}
