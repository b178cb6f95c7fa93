#include "referee/server/connection.h"

#include "referee/runner/table.h"
#include "referee/server/client.h"
#include "referee/server/server_log.h"

#include <netinet/tcp.h>
#include <stdlib.h>

enum {
    /* Closing with input unread resets the connection, which can destroy our last message. */
    LINGER_MS = 500,
    MOST_REFUSALS_IN_A_ROW = 100,
    MOST_PER_ADDRESS = 1000,
    MESSAGE_BURST = 20000,
    MESSAGES_PER_MS = 1,
    /* A link that is cut sends no word of it. */
    KEEPALIVE_SECONDS = 10,
    UNACKNOWLEDGED_MS = 20000,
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
    connection->server->loop->outgoing.length = 0;
    return &connection->server->loop->outgoing;
}

void connection_end_message(struct connection *connection)
{
    const struct buffer *line = &connection->server->loop->outgoing;
    connection_send(connection, (struct span){line->bytes, line->length});
}

static void free_connection(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct connection, timer));
}

static void retire(struct connection *connection)
{
    connection->server->connection_count--;
    if (connection->peer)
        peer_leave(&connection->server->peers, connection->peer);
    uv_close((uv_handle_t *)&connection->timer, free_connection);
}

static void on_linger_over(uv_timer_t *timer)
{
    line_stream_close(&CONTAINER_OF(timer, struct connection, timer)->lines);
}

static void send_refusal(struct connection *connection, enum refusal refusal, const char *message)
{
    server_message_write_refusal(refusal, message, connection_begin_message(connection));
    connection_end_message(connection);
}

void connection_dismiss(struct connection *connection, enum refusal refusal, const char *message)
{
    if (connection->lines.is_finishing)
        return;
    if (refusal != REFUSAL_SHUTTING_DOWN && refusal != REFUSAL_TOURNAMENT_OVER)
        server_log_line(connection->server->log, "closing %s: %s", connection->address, message);
    send_refusal(connection, refusal, message);
    line_stream_finish(&connection->lines);
    uv_timer_start(&connection->timer, on_linger_over, LINGER_MS, 0);
    if (connection->client)
        client_stop_waiting(connection->client);
}

void connection_refuse(struct connection *connection, enum refusal refusal, const char *message)
{
    send_refusal(connection, refusal, message);
    if (++connection->refusals_in_a_row == MOST_REFUSALS_IN_A_ROW)
        connection_dismiss(connection, REFUSAL_TOO_MANY_ERRORS,
                           "100 messages in a row were refused");
}

static void on_penalty_served(uv_timer_t *timer)
{
    struct connection *connection = CONTAINER_OF(timer, struct connection, timer);
    connection->is_serving_penalty = false;
    if (connection->is_closed)
        retire(connection);
    else
        connection_dismiss(connection, REFUSAL_BAD_PASSWORD,
                           "that name is not on the roster, or the password is wrong");
}

void connection_penalise(struct connection *connection)
{
    connection->is_serving_penalty = true;
    uv_timer_start(&connection->timer, on_penalty_served, PEER_PENALTY_MS, 0);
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

static void on_match_request(struct connection *connection, const struct client_message *message)
{
    bool is_bare_action = message->type == CLIENT_ACTION && !message->action.match &&
                          message->action.turn == CLIENT_ABSENT;
    /* The match may have ended while the answer was on its way. */
    bool is_late = connection->client->has_played && !is_bare_action;
    if (is_seated(connection))
        table_receive(&connection->client->seat, message);
    else if (!is_late)
        reject(connection, "that message belongs in a match, and you are in none; send `join`");
}

static void dispatch(struct connection *connection, const struct client_message *message)
{
    if (message->type == CLIENT_PING) {
        server_message_write_pong(connection_begin_message(connection));
        connection_end_message(connection);
    } else if (message->type == CLIENT_PONG) {
        return;
    } else if (message->type == CLIENT_HELLO && !connection->client) {
        client_greet(connection, message);
        if (connection->client)
            uv_timer_stop(&connection->timer);
    } else if (!connection->client) {
        connection_refuse(connection, REFUSAL_HELLO_REQUIRED,
                          "begin with {\"type\":\"hello\",\"protocol\":1,\"name\":\"...\"}");
    } else if (message->type == CLIENT_HELLO) {
        reject(connection, "it said `hello` a second time");
    } else if (message->type == CLIENT_JOIN) {
        client_join(connection->client, message);
    } else if (message->type == CLIENT_LEAVE) {
        client_leave(connection->client);
    } else {
        on_match_request(connection, message);
    }
}

/* Answers are never limited: each message of a match that is sent adds one to the allowance. */
static bool admits_message(struct connection *connection)
{
    uint64_t now_ms = uv_now(connection->server->loop->uv);
    connection->messages_allowed +=
        (int64_t)(now_ms - connection->allowance_raised_ms) * MESSAGES_PER_MS;
    connection->allowance_raised_ms = now_ms;
    if (connection->messages_allowed > MESSAGE_BURST)
        connection->messages_allowed = MESSAGE_BURST;
    if (connection->messages_allowed-- > 0)
        return !connection->is_serving_penalty;
    if (is_seated(connection))
        table_fault(&connection->client->seat, VERDICT_DISCONNECT,
                    "it sent messages too fast, so its connection was closed");
    connection_dismiss(connection, REFUSAL_TOO_FAST,
                       "over 1000 messages a second were sent that answer nothing");
    return false;
}

static void on_line(struct line_stream *lines, struct span line)
{
    struct connection *connection = connection_of(lines);
    if (!admits_message(connection))
        return;
    unsigned refusals_before = connection->refusals_in_a_row;
    struct client_message message;
    struct error err;
    if (client_message_parse(line, &message, &err)) {
        dispatch(connection, &message);
        client_message_free(&message);
    } else {
        reject(connection, err.text);
    }
    if (connection->refusals_in_a_row == refusals_before)
        connection->refusals_in_a_row = 0;
}

static void on_long_line(struct line_stream *lines)
{
    struct error err;
    client_message_refuse_long_line(&err);
    if (admits_message(connection_of(lines)))
        reject(connection_of(lines), err.text);
}

static void on_closed(struct line_stream *lines, enum line_stream_end end)
{
    struct connection *connection = connection_of(lines);
    LIST_REMOVE(connection, link);
    connection->is_closed = true;
    if (end == LINE_STREAM_NOT_READING)
        server_log_line(connection->server->log, "closed %s: it does not read what it is sent",
                        connection->address);
    if (end == LINE_STREAM_NOT_READING && is_seated(connection))
        table_fault(&connection->client->seat, VERDICT_DISCONNECT,
                    "it stopped reading its messages, so its connection was closed");
    if (connection->client)
        client_lose_connection(connection->client);
    /* Hanging up is no way around a penalty. */
    if (!connection->is_serving_penalty || connection->server->is_stopping)
        retire(connection);
}

static void on_hello_overdue(uv_timer_t *timer)
{
    /* After a stall of ours, its `hello` may be lying unread. */
    struct connection *connection = CONTAINER_OF(timer, struct connection, timer);
    line_stream_drain(&connection->lines);
    if (!connection->client && !connection->is_serving_penalty)
        connection_dismiss(connection, REFUSAL_HELLO_TIMEOUT, "no `hello` was accepted in time");
}

static void note_peer(struct connection *connection)
{
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    uv_tcp_getpeername(&connection->lines.tcp, (struct sockaddr *)&peer, &size);
    address_format(&peer, connection->address);
}

static struct connection *make_connection(struct server *server)
{
    static const struct line_stream_events events = {on_line, on_long_line, on_closed};
    struct connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->server = server;
    connection->messages_allowed = MESSAGE_BURST;
    connection->allowance_raised_ms = uv_now(server->loop->uv);
    LIST_INSERT_HEAD(&server->connections, connection, link);
    server->connection_count++;
    uv_timer_init(server->loop->uv, &connection->timer);
    line_stream_init(&connection->lines, CLIENT_MESSAGE_MAX_BYTES, &events);
    return connection;
}

static const char *find_excess(const struct connection *connection)
{
    const struct server *server = connection->server;
    size_t most_per_address = (size_t)server->config->most_per_address;
    if (most_per_address == 0)
        most_per_address = peer_is_this_machine(connection->peer) ? SIZE_MAX : MOST_PER_ADDRESS;
    if (server->connection_count > server->most_connections)
        return "the referee has too many connections";
    if (connection->peer->connections > most_per_address)
        return "the referee has too many connections from your address";
    return NULL;
}

static void await_hello(struct connection *connection)
{
    struct server *server = connection->server;
    connection->peer = peer_arrive(&server->peers, connection->address);
    const char *excess = find_excess(connection);
    if (excess) {
        /* No lingering: its descriptor is wanted back at once. */
        connection_dismiss(connection, REFUSAL_LIMIT, excess);
        line_stream_close(&connection->lines);
        return;
    }
    uv_timer_start(&connection->timer, on_hello_overdue, (uint64_t)server->config->hello_ms, 0);
    line_stream_start(&connection->lines);
    if (server->is_stopping)
        connection_dismiss(connection, REFUSAL_SHUTTING_DOWN, SERVER_SHUTTING_DOWN);
}

static void tune_socket(uv_tcp_t *socket)
{
    uv_os_fd_t descriptor;
    unsigned patience_ms = UNACKNOWLEDGED_MS;
    uv_tcp_nodelay(socket, 1);
    uv_tcp_keepalive(socket, 1, KEEPALIVE_SECONDS);
    if (uv_fileno((uv_handle_t *)socket, &descriptor) == 0)
        setsockopt(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, &patience_ms, sizeof patience_ms);
}

/* One port takes both kinds, so that a client of the wrong kind can be told what to do. */
static void on_first_byte(struct line_stream *lines, char byte)
{
    struct connection *connection = connection_of(lines);
    const struct server *server = connection->server;
    if (byte == TLS_FIRST_BYTE && server->certificate)
        tls_accept(lines, server->certificate->credentials);
    else if (byte == TLS_FIRST_BYTE)
        connection_dismiss(connection, REFUSAL_BAD_PROTOCOL, "this referee does not use TLS");
    else if (server_needs_tls(server->config) && !address_is_loopback(connection->address))
        connection_dismiss(connection, REFUSAL_BAD_PROTOCOL,
                           "this referee needs TLS and a password from other machines; use the "
                           "command that it prints, with an up-to-date `player` or guest.py");
}

void connection_accept(struct server *server)
{
    struct connection *connection = make_connection(server);
    uv_tcp_init(server->loop->uv, &connection->lines.tcp);
    if (uv_accept((uv_stream_t *)&server->listener, &connection->lines.stream) != 0) {
        line_stream_close(&connection->lines);
        return;
    }
    connection->lines.on_first_byte = on_first_byte;
    note_peer(connection);
    tune_socket(&connection->lines.tcp);
    await_hello(connection);
}

void connection_adopt(struct server *server, int descriptor, const char *peer)
{
    struct connection *connection = make_connection(server);
    uv_pipe_init(server->loop->uv, &connection->lines.pipe, 0);
    uv_pipe_open(&connection->lines.pipe, descriptor);
    snprintf(connection->address, sizeof connection->address, "%s", peer);
    await_hello(connection);
}
