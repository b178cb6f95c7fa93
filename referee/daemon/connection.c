#include "referee/daemon/connection.h"

#include "referee/daemon/client.h"
#include "referee/daemon/lobby.h"
#include "referee/daemon/server_log.h"
#include "referee/daemon/table.h"

#include <stdlib.h>

enum {
    /* Closing with input unread resets the connection, which can destroy our last message. */
    LINGER_MS = 500,
    MOST_REFUSALS_IN_A_ROW = 100,
};

static struct connection *connection_of(struct line_stream *lines)
{
    return CONTAINER_OF(lines, struct connection, lines);
}

void connection_send(struct connection *connection, struct span line)
{
    line_stream_send(&connection->lines, line);
}

struct buffer *connection_begin_message(struct connection *connection)
{
    connection->server->hall.outgoing.length = 0;
    return &connection->server->hall.outgoing;
}

void connection_end_message(struct connection *connection)
{
    const struct buffer *line = &connection->server->hall.outgoing;
    connection_send(connection, (struct span){line->bytes, line->length});
}

static void on_linger_over(uv_timer_t *timer)
{
    line_stream_close(&CONTAINER_OF(timer, struct connection, timer)->lines);
}

static void send_refusal(struct connection *connection, enum refusal refusal, const char *message)
{
    notice_write_refusal(refusal, message, connection_begin_message(connection));
    connection_end_message(connection);
}

void connection_dismiss(struct connection *connection, enum refusal refusal, const char *message)
{
    if (connection->lines.is_finishing)
        return;
    if (refusal != REFUSAL_SHUTTING_DOWN)
        server_log_line(connection->server->log, "closing %s: %s", connection->peer, message);
    send_refusal(connection, refusal, message);
    line_stream_finish(&connection->lines);
    uv_timer_start(&connection->timer, on_linger_over, LINGER_MS, 0);
    if (connection->client)
        lobby_leave(connection->client);
}

void connection_refuse(struct connection *connection, enum refusal refusal, const char *message)
{
    send_refusal(connection, refusal, message);
    if (++connection->refusals_in_a_row == MOST_REFUSALS_IN_A_ROW)
        connection_dismiss(connection, REFUSAL_TOO_MANY_ERRORS,
                           "100 messages in a row were refused");
}

void connections_refuse_all(struct server *server, enum refusal refusal, const char *message)
{
    struct connection *connection;
    LIST_FOREACH (connection, &server->connections, link)
        connection_dismiss(connection, refusal, message);
}

static bool is_seated(const struct connection *connection)
{
    return connection->client && connection->client->seat.table;
}

static void reject(struct connection *connection, const char *detail)
{
    if (is_seated(connection))
        table_fault(&connection->client->seat, VERDICT_BAD_MESSAGE, detail);
    else
        connection_refuse(connection, REFUSAL_BAD_MESSAGE, detail);
}

static void on_match_request(struct connection *connection, const struct request *request)
{
    bool is_bare_action = request->type == REQUEST_ACTION && !request->action.match &&
                          request->action.turn == REQUEST_ABSENT;
    /* The match may have ended while the answer was on its way. */
    bool is_late = connection->client->has_played && !is_bare_action;
    if (is_seated(connection))
        table_receive(&connection->client->seat, request);
    else if (!is_late)
        reject(connection, "that message belongs in a match, and you are in none; send `join`");
}

static void dispatch(struct connection *connection, const struct request *request)
{
    if (request->type == REQUEST_PING) {
        notice_write_pong(connection_begin_message(connection));
        connection_end_message(connection);
    } else if (request->type == REQUEST_PONG) {
        return;
    } else if (request->type == REQUEST_HELLO && !connection->client) {
        client_greet(connection, request);
        if (connection->client)
            uv_timer_stop(&connection->timer);
    } else if (!connection->client) {
        connection_refuse(connection, REFUSAL_HELLO_REQUIRED,
                          "begin with {\"type\":\"hello\",\"protocol\":1,\"name\":\"...\"}");
    } else if (request->type == REQUEST_HELLO) {
        reject(connection, "it said `hello` a second time");
    } else if (request->type == REQUEST_JOIN) {
        lobby_join(connection->client, request);
    } else {
        on_match_request(connection, request);
    }
}

static void on_line(struct line_stream *lines, struct span line)
{
    struct connection *connection = connection_of(lines);
    unsigned refusals_before = connection->refusals_in_a_row;
    struct request request;
    struct error err;
    if (request_parse(line, &request, &err)) {
        dispatch(connection, &request);
        request_free(&request);
    } else {
        reject(connection, err.text);
    }
    if (connection->refusals_in_a_row == refusals_before)
        connection->refusals_in_a_row = 0;
}

static void on_long_line(struct line_stream *lines)
{
    struct error err;
    request_refuse_long_line(&err);
    reject(connection_of(lines), err.text);
}

static void free_connection(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct connection, timer));
}

static void on_closed(struct line_stream *lines, enum line_stream_end end)
{
    struct connection *connection = connection_of(lines);
    LIST_REMOVE(connection, link);
    connection->server->connection_count--;
    if (end == LINE_STREAM_NOT_READING)
        server_log_line(connection->server->log, "closed %s: it does not read what it is sent",
                        connection->peer);
    if (end == LINE_STREAM_NOT_READING && is_seated(connection))
        table_fault(&connection->client->seat, VERDICT_DISCONNECT,
                    "it stopped reading its messages, so its connection was closed");
    if (connection->client)
        client_lose_connection(connection->client);
    uv_close((uv_handle_t *)&connection->timer, free_connection);
}

static void on_hello_overdue(uv_timer_t *timer)
{
    /* After a stall of ours, its `hello` may be lying unread. */
    struct connection *connection = CONTAINER_OF(timer, struct connection, timer);
    line_stream_drain(&connection->lines);
    if (!connection->client)
        connection_dismiss(connection, REFUSAL_HELLO_TIMEOUT, "no `hello` was accepted in time");
}

static void note_peer(struct connection *connection)
{
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    uv_tcp_getpeername(&connection->lines.tcp, (struct sockaddr *)&peer, &size);
    address_format(&peer, connection->peer);
}

void connection_accept(struct server *server)
{
    static const struct line_stream_events events = {on_line, on_long_line, on_closed};
    struct connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->server = server;
    LIST_INSERT_HEAD(&server->connections, connection, link);
    server->connection_count++;
    uv_timer_init(server->hall.loop, &connection->timer);
    uv_tcp_init(server->hall.loop, &connection->lines.tcp);
    line_stream_init(&connection->lines, REQUEST_MAX_BYTES, &events);
    if (uv_accept((uv_stream_t *)&server->listener, &connection->lines.stream) != 0) {
        line_stream_close(&connection->lines);
        return;
    }
    note_peer(connection);
    if (server->connection_count > server->most_connections) {
        /* No lingering: its descriptor is wanted back at once. */
        connection_dismiss(connection, REFUSAL_LIMIT, "the referee has too many connections");
        line_stream_close(&connection->lines);
        return;
    }
    uv_tcp_nodelay(&connection->lines.tcp, 1);
    uv_timer_start(&connection->timer, on_hello_overdue, (uint64_t)server->config.hello_ms, 0);
    line_stream_start(&connection->lines);
}
