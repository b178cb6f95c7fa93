/* One TCP connection to the daemon: its lines, its greeting, and its refusals. */
#pragma once

#include "common/io/line_stream.h"
#include "protocol/server_message.h"
#include "referee/server/peer_limits.h"
#include "referee/server/server.h"

struct connection {
    LIST_ENTRY(connection) link;
    struct server *server;
    struct client *client; /* NULL until `hello`, and after it has been replaced */
    struct line_stream lines;
    uv_timer_t timer; /* for `hello`, and later for a lingering close */
    struct peer *peer;
    unsigned refusals_in_a_row;
    bool is_serving_penalty;
    bool is_closed;
    int64_t messages_allowed; /* that answer nothing */
    uint64_t allowance_raised_ms;
    char address[ADDRESS_TEXT_SIZE];
};

void connection_accept(struct server *server);
/* Takes over one end of a local socket, as if `peer` (HOST:PORT) had connected. */
void connection_adopt(struct server *server, int descriptor, const char *peer);
void connection_send(struct connection *connection, struct span line);
/* Sends what was built in the loop's outgoing buffer, which this gives emptied. */
struct buffer *connection_begin_message(struct connection *connection);
void connection_end_message(struct connection *connection);

/* Sends an error, and leaves the connection open. */
void connection_refuse(struct connection *connection, enum refusal refusal, const char *message);
/* Sends an error, and closes. */
void connection_dismiss(struct connection *connection, enum refusal refusal, const char *message);
/* Hears nothing more, and closes it after the penalty for a wrong password. */
void connection_penalise(struct connection *connection);
void connections_refuse_all(struct server *server, enum refusal refusal, const char *message);
